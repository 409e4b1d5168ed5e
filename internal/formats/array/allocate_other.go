//go:build !linux

package array

// Allocate is make([]T, n) for data that may be large.
func Allocate[T any](n int) []T { return make([]T, n) }
