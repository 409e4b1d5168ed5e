package synchrony

import (
	"fmt"
	"math"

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
	// A test at the level Alpha errs more often than that in half of all batches of
	// inputs. At surePValue, it does so in 1 of 400 batches of 200. A p-value between
	// the two needs an excess of sureSDs, which chance gives to 0.6% of pairs.
	surePValue, sureSDs = 0.02, 3
	// alignedPValue is the level of the test for a common phase.
	alignedPValue = 0.005
)

// judge gives the verdict on the PLV. Slow is the share of power in a trend, which
// is 0 after a filter.
func (j *job) judge(slow float64) (Verdict, string) {
	plv, t := j.found.PLV, j.found.PLV.Test
	if t == nil || len(t.Means) < leastSurrogates {
		return Undetermined, fmt.Sprintf("a mean PLV of %.3f means little without a test, which needs at least %d surrogates", plv.Mean, leastSurrogates)
	}
	chance, sd := stat.MeanStdDev(t.Means, nil)
	excess, locked := plv.Mean-chance, plv.Mean >= lockedPLV
	numbers := fmt.Sprintf("the mean PLV is %.3f against %.3f on surrogates (p = %.2g)", plv.Mean, chance, t.P)
	sure := t.P <= max(surePValue, 1/float64(1+len(t.Means))) || t.P <= Alpha && t.Blocks == 0 && excess >= sureSDs*sd
	// A steady rhythm keeps most of its PLV in any surrogate, so its excess is small however tight the locking.
	passes := sure && (excess >= leastExcess || t.Blocks > 0 && locked)
	order := stat.Mean(j.found.Order, nil)
	aligned := locked && j.Trials == 0 && !j.keepOffset && rayleigh(order, len(j.found.Kept)) <= alignedPValue
	switch {
	case slow > 0.5 || (passes || aligned) && slow > max(excess, 0.02):
		return Undetermined, fmt.Sprintf("%.0f%% of the unfiltered power is in trends of under %d cycles, and a shared trend is not synchrony; use a band", 100*slow, leastCycles)
	case passes:
		return Synchronous, numbers
	case aligned:
		j.found.Aligned = true
		return Synchronous, fmt.Sprintf("the mean PLV is %.3f, and the %d channels keep one phase (order %.3f), which clocks would do only if started together (Rayleigh p < %g)",
			plv.Mean, len(j.found.Kept), order, alignedPValue)
	case sure:
		return NotSynchronous, fmt.Sprintf("%s, an excess of under %g", numbers, leastExcess)
	case !locked && t.P <= Alpha:
		return NotSynchronous, fmt.Sprintf("%s, and a verdict needs p ≤ %g", numbers, surePValue)
	case !locked:
		return NotSynchronous, numbers + ", which chance explains"
	case j.Trials > 0:
		return Undetermined, numbers + ": the trials are too few or too alike to tell coupling from a shared onset"
	}
	return Undetermined, numbers + ": locked, but not separable from independent clocks of equal frequency in a record of this length"
}

// rayleigh returns the chance that n independent phases have an order parameter
// this high, exp(-n R²). Where that is small, it errs on the high side.
func rayleigh(order float64, n int) float64 { return math.Exp(-float64(n) * order * order) }
