//go:build !linux

package refuse

import "math"

func addressSpaceLeft() uint64 { return math.MaxUint64 }
