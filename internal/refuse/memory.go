package refuse

import (
	"math"
	"runtime/debug"

	"github.com/dustin/go-humanize"
	"github.com/pbnjay/memory"
)

// MemoryLimit returns the bytes that one request may need: GOMEMLIMIT where it
// is set, and otherwise half of the machine's memory.
func MemoryLimit() float64 {
	if limit := debug.SetMemoryLimit(-1); limit != math.MaxInt64 {
		return float64(limit)
	}
	return float64(memory.TotalMemory() / 2)
}

// IfTooLarge refuses work, such as "PLV of 1000000 channels", whose estimated
// memory is over the limit. The estimate is a float so that it cannot overflow.
func IfTooLarge(work string, bytes float64) error {
	limit := MemoryLimit()
	if bytes <= limit {
		return nil
	}
	return Input("%s needs about %s of memory, and the limit is %s (GOMEMLIMIT sets it)",
		work, humanize.SIWithDigits(bytes, 1, "B"), humanize.SIWithDigits(limit, 1, "B"))
}
