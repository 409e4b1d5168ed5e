package refuse

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// addressSpaceLeft is what `ulimit -v` leaves after the gigabytes that Go and
// Starlark reserve at the start.
func addressSpaceLeft() uint64 {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit); err != nil {
		return math.MaxUint64
	}
	var pages uint64
	statm, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(statm), &pages)
	return limit.Cur - min(limit.Cur, pages*uint64(os.Getpagesize()))
}
