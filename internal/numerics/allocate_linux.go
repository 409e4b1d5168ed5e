package numerics

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Allocate is make([]T, n) for data that may be large. It asks for huge pages,
// as numpy does, which halves the time taken to fill fresh memory.
func Allocate[T any](n int) []T {
	values := make([]T, n)
	if size := n * int(unsafe.Sizeof(values[0])); size >= 4<<20 {
		start := unsafe.Pointer(&values[0])
		toPage := int(-uintptr(start) % uintptr(os.Getpagesize()))
		_ = unix.Madvise(unsafe.Slice((*byte)(start), size)[toPage:], unix.MADV_HUGEPAGE) // only a hint
	}
	return values
}
