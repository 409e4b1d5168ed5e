//go:build !amd64 || purego

package numerics

import "testing"

func atEachLevel(t *testing.T, test func(*testing.T)) { test(t) }
