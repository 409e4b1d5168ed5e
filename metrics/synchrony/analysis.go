package synchrony

import "slices"

// Analysis is all that [Analyze] finds.
type Analysis struct {
	Verdict Verdict
	// Reason is one sentence for the verdict.
	Reason string
	// Aligned says that the verdict rests on the channels' common phase, and not on the surrogates.
	Aligned bool

	// Band is the one used, or zero. Peaked says that it was found around a peak
	// of the spectrum; with no peak, it lies in the middle of the power.
	Band   Band
	Peaked bool
	// Trim is the samples cut from each end of each trial, and Samples those left.
	Trim, Samples int
	// Kept lists the channels that have a phase. The others are Constant, or Quiet:
	// in the band, they pass 1% of their peak amplitude only briefly.
	Kept, Constant, Quiet []int

	// Undefined, if set, says why there is no phase to measure. The rest is then unset.
	Undefined error
	// Chosen is for [Options.Measure], and may be one of the other two.
	PLV, CiPLV, Chosen *Estimate
	// Order is the Kuramoto order parameter at each time: the length of the mean
	// of the channels' unit phasors. N independent phases give about √(π/4N). Its
	// SD over time is the metastability (Shanahan 2010).
	Order []float64
	// Course is the mean over pairs of the chosen measure in each window, or at
	// each time of a trial. CourseAt has the sample, from 0, in the middle of each.
	Course, CourseAt []float64
}

// Estimate is one measure of all pairs of the kept channels.
type Estimate struct {
	Measure Measure
	// Pairs is in the order (0, 1), (0, 2) … (1, 2) …; see [Analysis.Pair].
	Pairs []float64
	Mean  float64
	// Test is nil if there was none.
	Test *Test
}

// Pair returns the place of two channels in [Estimate.Pairs] and [Test.PairP]. It
// is false if they are the same, or either has no phase.
func (a *Analysis) Pair(i, j int) (index int, ok bool) {
	first, hasFirst := slices.BinarySearch(a.Kept, min(i, j))
	second, hasSecond := slices.BinarySearch(a.Kept, max(i, j))
	return pairIndex(len(a.Kept), first, second), hasFirst && hasSecond && i != j
}

// At returns one cell of an estimate's symmetric matrix. It is false if either
// channel has no phase. A channel is locked to itself with no lag, so the
// diagonal is 1 for PLV and PPC, and 0 for the rest.
func (a *Analysis) At(e *Estimate, i, j int) (value float64, ok bool) {
	if i == j {
		_, ok = slices.BinarySearch(a.Kept, i)
		return oneIf(e.Measure == PLV || e.Measure == PPC), ok
	}
	index, ok := a.Pair(i, j)
	if !ok {
		return 0, false
	}
	return e.Pairs[index], true
}
