package criticality

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"

	"bionic/metrics"
	"bionic/metrics/signal"
)

// PermutationEntropy returns the entropy of the orderings of order successive
// samples, over its largest value ln(order!) (Bandt and Pompe 2002, Phys. Rev.
// Lett. 88, 174102). It is 0 for a monotonic series and near 1 for white noise.
// Of two equal samples, the later counts as the larger.
//
// It is undefined for a constant series, an order outside 2 to 8, or fewer than
// 10 samples for each ordering. The cost is O(len(x)·order²).
func PermutationEntropy(x []float64, order int) (float64, error) {
	if order < 2 || order > 8 {
		return 0, metrics.Undefinedf("the order is %d; allowed: 2 to 8", order)
	}
	counts := make([]float64, combin.NumPermutations(order, order))
	if len(x) < 10*len(counts) {
		return 0, metrics.Undefinedf("it needs %d samples, and there are %d", 10*len(counts), len(x))
	}
	if signal.Constant(x) {
		return 0, metrics.Undefined("the series is constant")
	}
	for t := range len(x) - order + 1 {
		counts[lehmerCode(x[t:t+order])]++
	}
	floats.Scale(1/floats.Sum(counts), counts)
	return max(0, stat.Entropy(counts)) / math.Log(float64(len(counts))), nil
}

// lehmerCode numbers the ordering of a window, from 0 to len(window)! − 1.
func lehmerCode(window []float64) (code int) {
	for i, x := range window {
		code *= len(window) - i
		for _, later := range window[i+1:] {
			// Adding every time leaves no branch, which noise would defeat.
			var smaller int
			if later < x {
				smaller = 1
			}
			code += smaller
		}
	}
	return code
}
