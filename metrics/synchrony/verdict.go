package synchrony

import (
	"fmt"

	"gonum.org/v1/gonum/stat"
)

// Verdict is the answer to "are these signals synchronous?".
type Verdict string

// The verdicts.
const (
	Synchronous    Verdict = "synchronous"
	NotSynchronous Verdict = "not synchronous"
	Undetermined   Verdict = "undetermined"
)

const (
	// leastCycles is the fewest cycles that a phase is measured over.
	leastCycles = 10
	// leastExcess is how far the mean PLV must pass the surrogates' to matter.
	leastExcess = 0.05
	// lockedPLV is a mean PLV that is too high to call "not synchronous".
	lockedPLV = 0.5
	// leastSurrogates is the fewest that can give a p-value of Alpha.
	leastSurrogates = 19
)

// judge gives the verdict on a PLV. Slow is the share of power in a trend, which
// is 0 after a filter.
func judge(plv *Estimate, overTrials bool, slow float64) (Verdict, string) {
	t := plv.Test
	if t == nil || len(t.Means) < leastSurrogates {
		return Undetermined, fmt.Sprintf("a mean PLV of %.3f means little without a test, which needs at least %d surrogates", plv.Mean, leastSurrogates)
	}
	chance := stat.Mean(t.Means, nil)
	excess := plv.Mean - chance
	numbers := fmt.Sprintf("the mean PLV is %.3f against %.3f on surrogates (p = %.2g)", plv.Mean, chance, t.P)
	// A steady rhythm keeps most of its PLV in any surrogate, so its excess is small however tight the locking.
	steady := t.Blocks > 0 && plv.Mean >= lockedPLV
	passes := t.P <= Alpha && (excess >= leastExcess || steady)
	switch {
	case slow > 0.5 || passes && slow > max(excess, 0.02):
		return Undetermined, fmt.Sprintf("%.0f%% of the unfiltered power is in trends of under %d cycles, and a shared trend is not synchrony; use a band", 100*slow, leastCycles)
	case passes:
		return Synchronous, numbers
	case t.P <= Alpha:
		return NotSynchronous, fmt.Sprintf("%s, an excess of under %g", numbers, leastExcess)
	case plv.Mean < lockedPLV:
		return NotSynchronous, numbers + ", which chance explains"
	case overTrials:
		return Undetermined, numbers + ": the trials are too few or too alike to tell coupling from a shared onset"
	}
	return Undetermined, numbers + ": locked, but not separable from independent clocks of equal frequency in a record of this length"
}
