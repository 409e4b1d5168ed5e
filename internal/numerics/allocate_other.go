//go:build !linux

package numerics

// Allocate is make([]T, n) for data that may be large.
func Allocate[T any](n int) []T { return make([]T, n) }
