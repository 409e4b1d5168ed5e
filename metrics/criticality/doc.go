// Package criticality looks for the signs of a network near a critical point:
// a branching ratio near 1, avalanches that follow power laws, and fluctuations
// with no typical scale. None of them proves criticality alone.
//
// [Events] pools channels into activity, from which [BranchingRatio] and
// [FitAvalanches] work, and [Judge] weighs those two. [DFA], [Aperiodic] and
// [PermutationEntropy] describe one series. All input must be finite.
package criticality

// Estimate is a value and its 95% interval.
type Estimate struct{ Value, Low, High float64 }

func around(value, margin float64) Estimate { return Estimate{value, value - margin, value + margin} }

// z95 is the standard normal's two-sided 95% point.
const z95 = 1.959964
