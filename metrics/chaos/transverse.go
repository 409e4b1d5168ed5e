package chaos

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"bionic/metrics/chaos/neighbours"
)

// reach is how many samples on each side go into an interpolated value or a derivative.
const reach = 4

// Transverse is [Series.Rosenstein] with the distance measured across the
// trajectory, for up to 4,000 evenly spaced states. Where states × steps would
// be over 10⁸ it takes fewer, down to 400: so many would share their passes.
//
// Between samples of a flow, most of the distance to the nearest neighbour lies
// along the trajectory. That part neither grows nor shrinks, so it hides the
// first stretch of the divergence and bends the rest. Here the neighbour is
// slid, by interpolation, to its closest approach, and at each step the part of
// the separation along the velocity is projected out, as a Poincaré section
// does. The exponent is the same, and the curve is straight from the start.
//
// The series is first averaged over half a delay, which lowers its noise and, as
// any finite filter does, keeps its exponents (Broomhead, Huke and Muldoon 1992,
// J. R. Stat. Soc. B 54, 373). States get three coordinates more than e has,
// which makes up for the one projected out and parts sheets that nearly touch.
func (s Series) Transverse(ctx context.Context, e Embedding, steps int) (Curve, error) {
	if _, err := s.states(e, steps); err != nil {
		return Curve{}, err
	}
	e.Dim += 3
	width := max(1, e.Delay/2)
	if _, err := s.states(e, steps+2*reach+width); err != nil {
		return Curve{}, err
	}
	s = Series{movingAverage(s.x, width)}
	inner := Series{s.x[reach : len(s.x)-reach]}
	probes, err := inner.probes(ctx, e, steps, min(4000, max(400, followed/max(1, steps))), neighbours.Query{Count: 1})
	if err != nil {
		return Curve{}, err
	}
	velocity := derivative(s.x)
	speeds := make([]float64, len(velocity)-e.span())
	sumCoordinates(speeds, floats.MulTo(make([]float64, len(velocity)), velocity, velocity), e)
	floats.AddConst(neighbours.Floor*neighbours.Floor, speeds)

	return follow(ctx, probes, steps, func() tracker {
		length := steps + 1 + e.span()
		gaps, terms, along := make([]float64, length), make([]float64, length), make([]float64, steps+1)
		return func(squared []float64, p probe) {
			i, j, shift := p.state, p.near[0].Index, 0.0
			for at := 0; at <= e.span(); at += e.Delay {
				shift += (inner.x[i+at] - inner.x[j+at]) * velocity[j+at] / speeds[j]
			}
			copy(gaps, inner.x[i:])
			for tap, weight := range interpolation(max(-1, min(shift, 1))) {
				floats.AddScaled(gaps, -weight, s.x[j+tap:][:length])
			}
			sumCoordinates(squared, floats.MulTo(terms, gaps, gaps), e)
			sumCoordinates(along, floats.MulTo(terms, gaps, velocity[i:][:length]), e)
			for k, v := range along {
				squared[k] = max(0, squared[k]-v*v/speeds[i+k])
			}
		}
	})
}

// derivative returns the central differences of order 8 of all but reach samples at each end.
func derivative(x []float64) []float64 {
	slopes := make([]float64, len(x)-2*reach)
	for k, weight := range [reach]float64{4.0 / 5, -1.0 / 5, 4.0 / 105, -1.0 / 280} {
		floats.AddScaled(slopes, weight, x[reach+k+1:][:len(slopes)])
		floats.AddScaled(slopes, -weight, x[reach-k-1:][:len(slopes)])
	}
	return slopes
}

// interpolation returns Lagrange's weights of the samples from -reach to reach for the value at shift.
func interpolation(shift float64) (weights [2*reach + 1]float64) {
	for a := range weights {
		weights[a] = 1
		for b := range weights {
			if b != a {
				weights[a] *= (shift - float64(b-reach)) / float64(a-b)
			}
		}
	}
	return weights
}

func movingAverage(x []float64, width int) []float64 {
	means, sum := make([]float64, len(x)-width+1), floats.Sum(x[:width-1])
	for i := range means {
		sum += x[i+width-1]
		means[i] = sum / float64(width)
		sum -= x[i]
	}
	return means
}
