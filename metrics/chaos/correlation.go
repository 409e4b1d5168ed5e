package chaos

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"bionic/metrics"
	"bionic/metrics/chaos/neighbours"
)

// CorrelationDimension returns D2, the slope of ln C(r) on ln r, where C(r) is
// the share of pairs of states closer than r (Grassberger and Procaccia 1983,
// Physica D 9, 189). It takes about 3,000 evenly spaced states, and 12 levels
// of C from 0.001 to 0.03.
//
// It is undefined if the slope moves by 10% or more in the next dimension, as
// noise's does, or is over 2 log10 n, the most that n samples can show (Eckmann
// and Ruelle 1992, Physica D 56, 185).
func (s Series) CorrelationDimension(ctx context.Context, e Embedding) (float64, error) {
	d2, err := s.correlationSlope(ctx, e)
	if err != nil {
		return 0, err
	}
	e.Dim++
	next, err := s.correlationSlope(ctx, e)
	switch most := 2 * math.Log10(float64(len(s.x))); {
	case err != nil:
		return 0, err
	case math.Abs(next-d2) >= 0.1*d2:
		return 0, metrics.Undefinedf("the slope moves from %.2f to %.2f in dimension %d, so it has not settled", d2, next, e.Dim)
	case d2 >= most:
		return 0, metrics.Undefinedf("the slope is %.2f, and %d samples can show at most %.1f", d2, len(s.x), most)
	}
	return d2, nil
}

// squareBits drops all but 7 bits of a float32's fraction, so that the rest is a bin 0.4% wide in distance.
const squareBits = 16

func (s Series) correlationSlope(ctx context.Context, e Embedding) (float64, error) {
	counts, pairs, err := s.pairHistogram(ctx, e)
	if err != nil {
		return 0, err
	}
	if pairs < 10_000 {
		return 0, metrics.Undefinedf("there are %d pairs of states outside the Theiler window, and 10000 are needed", pairs)
	}
	logC := floats.Span(make([]float64, 12), math.Log(0.001), math.Log(0.03))
	logR := make([]float64, len(logC))
	bin, closer := 0, 0
	for i, level := range logC {
		for ; float64(closer) < math.Exp(level)*float64(pairs); bin++ {
			closer += counts[bin]
		}
		logR[i] = math.Log(float64(math.Float32frombits(uint32(bin)<<squareBits))) / 2
	}
	if logR[0] <= math.Log(neighbours.Floor) || logR[0] == logR[len(logR)-1] {
		return 0, metrics.Undefined("the states repeat, so their distances do not scale")
	}
	_, slope := stat.LinearRegression(logR, logC, nil, false)
	return slope, nil
}

// pairHistogram counts pairs of states by the leading bits of their squared distance.
func (s Series) pairHistogram(ctx context.Context, e Embedding) (counts []int, pairs int, err error) {
	states, err := s.states(e, 0)
	if err != nil {
		return nil, 0, err
	}
	stride := max(1, (states+1500)/3000)
	axes := make([][]float64, e.Dim)
	for axis := range axes {
		axes[axis] = thin(s.x[axis*e.Delay:][:states], stride)
	}
	counts, scratch := make([]int, 1<<(31-squareBits)), make([]float64, len(axes[0]))
	for apart := e.Theiler/stride + 1; apart < len(scratch) && ctx.Err() == nil; apart++ {
		squared := scratch[apart:]
		clear(squared)
		for _, x := range axes {
			for i, v := range x[apart:] {
				squared[i] += (v - x[i]) * (v - x[i])
			}
		}
		for _, v := range squared {
			counts[math.Float32bits(float32(v))>>squareBits]++
		}
		pairs += len(squared)
	}
	return counts, pairs, ctx.Err()
}
