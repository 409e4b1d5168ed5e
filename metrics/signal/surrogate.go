package signal

import (
	"context"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"bionic/internal/parallel"
)

// MatchEnds returns the part of x, less at most 10% at each end, whose first
// three samples best match the three that follow its last. A Fourier surrogate
// treats a series as a loop, and a jump where the ends meet would spread over
// its whole spectrum (Schreiber and Schmitz 2000, Physica D 142, 346). The
// result shares x's memory.
func MatchEnds(x []float64) []float64 {
	const compared, mostTried = 3, 2000
	cut := min(len(x)/10, mostTried)
	from, to, least := 0, len(x), math.Inf(1)
	for i := range cut {
		for j := len(x) - compared; j >= len(x)-cut; j-- {
			a, b, c := x[i]-x[j], x[i+1]-x[j+1], x[i+2]-x[j+2]
			if gap := a*a + b*b + c*c; gap < least {
				from, to, least = i, j, gap
			}
		}
	}
	return x[from:to:to]
}

// PhaseRandomized returns a series with the Fourier magnitudes of x and uniform
// random phases: linear Gaussian noise with the same mean and spectrum (Theiler
// et al. 1992, Physica D 58, 77).
func PhaseRandomized(x []float64, rng *rand.Rand) []float64 {
	if len(x) == 0 {
		return nil
	}
	bins := transform(x)
	for k := 1; 2*k < len(x); k++ {
		bins[k] *= cmplx.Rect(1, 2*math.Pi*rng.Float64())
	}
	return invert(bins, len(x))
}

// IAAFT returns count surrogates that have exactly the values of x and nearly
// its spectrum: linear noise seen through a fixed monotonic distortion
// (Schreiber and Schmitz 1996, Phys. Rev. Lett. 77, 635). Pass x through
// [MatchEnds] first. The only error is that of ctx.
func IAAFT(ctx context.Context, x []float64, count int, seed uint64) ([][]float64, error) {
	surrogates := make([][]float64, count)
	if len(x) == 0 {
		return surrogates, nil
	}
	target, sorted := transform(x), slices.Sorted(slices.Values(x))
	err := parallel.For(ctx, count, func(i int) error {
		y, order := slices.Clone(x), make([]int, len(x))
		parallel.Rand(seed, i).Shuffle(len(y), func(a, b int) { y[a], y[b] = y[b], y[a] })
		for round := 0; round < 100 && ctx.Err() == nil; round++ {
			bins := transform(y)
			for k, c := range bins {
				bins[k] = cmplx.Rect(cmplx.Abs(target[k]), cmplx.Phase(c))
			}
			floats.Argsort(invert(bins, len(y)), order)
			for rank, at := range order {
				y[at] = sorted[rank]
			}
		}
		surrogates[i] = y
		return ctx.Err()
	})
	return surrogates, err
}
