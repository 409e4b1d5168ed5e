package chaos

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"bionic/internal/parallel"
	"bionic/metrics"
)

const (
	// ccSamples is the length that the method's authors found enough.
	ccSamples = 3000
	ccDims    = 5
	// The radii are 0.5, 1, 1.5 and 2 SD. Each has 16 bits of one word, so that one addition counts for all.
	ccRadii, laneBits = 4, 16
)

// withinRadii has, for ⌊2 × distance⌋, a 1 in the lane of each radius that the distance is under.
var withinRadii = [ccRadii + 1]uint64{0x0001_0001_0001_0001, 0x0001_0001_0001_0000, 0x0001_0001_0000_0000, 0x0001_0000_0000_0000, 0}

// CC is what the C-C method chose. Window is the time that a state should
// span, in samples; it varies widely between stretches of one series.
type CC struct{ Delay, Window, Dim int }

// CC chooses a delay and a dimension together (Kim, Eykholt and Salas 1999,
// Physica D 127, 48) from the first 3,000 samples. For each lag t up to limit
// and n/15 it splits the series into t interleaved parts and averages
//
//	S(m, r, t) = C(m, r) - C(1, r)^m
//
// over them, C being the share of pairs of m-vectors within r in the maximum
// norm, for m from 2 to 5 and r from 0.5 to 2. The delay is the first minimum
// of ΔS, the range of S over r; the window is where ΔS + |mean S| is least; and
// the dimension is round(window/delay) + 1, at least 2. It is undefined if ΔS
// has no minimum.
func (s Series) CC(ctx context.Context, limit int) (CC, error) {
	head, err := NewSeries(s.x[:min(len(s.x), ccSamples)])
	if err != nil {
		return CC{}, err
	}
	limit = max(0, min(limit, len(head.x)/15))
	spread, total := make([]float64, limit), make([]float64, limit)
	err = parallel.For(ctx, limit, func(i int) error {
		var mean float64
		mean, spread[i] = head.ccStatistics(i + 1)
		total[i] = spread[i] + math.Abs(mean)
		return nil
	})
	if err != nil {
		return CC{}, err
	}
	for i := 1; i+1 < limit; i++ {
		if spread[i] < spread[i-1] && spread[i] <= spread[i+1] {
			delay, window := i+1, floats.MinIdx(total)+1
			return CC{delay, window, max(2, int(math.Round(float64(window)/float64(delay)))+1)}, nil
		}
	}
	return CC{}, metrics.Undefinedf("the C-C statistic has no minimum up to lag %d, so there is no delay", limit)
}

// ccStatistics returns the mean of S and ΔS at one lag.
func (s Series) ccStatistics(lag int) (mean, spread float64) {
	var statistic [ccDims - 1][ccRadii]float64
	for start := range lag {
		c := correlationSums(thin(s.x[start:], lag))
		for m := 2; m <= ccDims; m++ {
			for r := range ccRadii {
				statistic[m-2][r] += (c[m-1][r] - math.Pow(c[0][r], float64(m))) / float64(lag)
			}
		}
	}
	for _, row := range statistic {
		mean += floats.Sum(row[:]) / ccRadii / (ccDims - 1)
		spread += (floats.Max(row[:]) - floats.Min(row[:])) / (ccDims - 1)
	}
	return mean, spread
}

// correlationSums returns C(m, r) of x at delay 1. Two m-vectors are close when
// m successive pairs of values are, so it walks the diagonals of the pairs.
func correlationSums(x []float64) (c [ccDims][ccRadii]float64) {
	for apart := 1; apart < len(x); apart++ {
		var run1, run2, run3, run4, n1, n2, n3, n4, n5 uint64
		for i, v := range x[apart:] {
			near := withinRadii[min(int(2*math.Abs(v-x[i])), ccRadii)]
			n5 += near & run4
			run1, run2, run3, run4 = near, near&run1, near&run2, near&run3
			n1, n2, n3, n4 = n1+run1, n2+run2, n3+run3, n4+run4
		}
		for m, lanes := range [ccDims]uint64{n1, n2, n3, n4, n5} {
			for r := range ccRadii {
				c[m][r] += float64(uint16(lanes >> (laneBits * r)))
			}
		}
	}
	for m := range c {
		vectors := float64(len(x) - m)
		floats.Scale(2/(vectors*(vectors-1)), c[m][:])
	}
	return c
}
