package signal

import (
	"context"
	"math"
	"slices"

	"bionic/internal/numerics"
	"bionic/internal/parallel"
)

const (
	iaaftRounds = 100
	// iaaftGain is the least share by which a round must cut the squared error
	// of the Fourier magnitudes for another to follow.
	iaaftGain = 0.02
)

// IAAFT returns count surrogates that have exactly the values of x and nearly
// its spectrum: linear noise seen through a fixed monotonic distortion
// (Schreiber and Schmitz 1996, Phys. Rev. Lett. 77, 635). Each starts as a
// shuffle, then takes in turn the Fourier magnitudes of x and its values by rank,
// until a round cuts the magnitudes' error by under 1%, or for 100 rounds. Pass
// x through [MatchEnds] first. The only error is that of ctx.
func IAAFT(ctx context.Context, x []float64, count int, seed uint64) ([][]float64, error) {
	surrogates := make([][]float64, count+1)
	standard, err := Standardize(x)
	if err != nil { // A constant is its own surrogate.
		for i := range surrogates {
			surrogates[i] = slices.Clone(x)
		}
		return surrogates[:count], nil
	}
	magnitudes, im := transform(standard, len(x))
	for k := range magnitudes {
		magnitudes[k] = math.Hypot(magnitudes[k], im[k])
	}
	values := slices.Sorted(slices.Values(x))
	slices.Sort(standard)

	// Surrogates are made in pairs, as the two parts of one complex series.
	err = parallel.Each(ctx, (count+1)/2, func() *ranker { return newRanker(len(x)) }, func(r *ranker, pair int) error {
		a, b, rng := slices.Clone(standard), slices.Clone(standard), parallel.Rand(seed, pair)
		for _, y := range [][]float64{a, b} {
			rng.Shuffle(len(y), func(i, j int) { y[i], y[j] = y[j], y[i] })
		}
		before := math.Inf(1)
		for round := 1; ctx.Err() == nil; round++ {
			mismatch := imposeMagnitudes(a, b, magnitudes)
			if round == iaaftRounds || mismatch >= (1-iaaftGain)*before {
				break
			}
			before = mismatch
			r.impose(a, standard)
			r.impose(b, standard)
		}
		r.impose(a, values)
		r.impose(b, values)
		surrogates[2*pair], surrogates[2*pair+1] = a, b
		return ctx.Err()
	})
	return surrogates[:count], err
}

// imposeMagnitudes gives two real series these Fourier magnitudes, times a
// constant, and returns the summed squared error that theirs had.
func imposeMagnitudes(a, b, magnitudes []float64) (mismatch float64) {
	numerics.FFT(a, b)
	for k, want := range magnitudes[:len(a)/2+1] {
		j := mirror(k, len(a))
		ar, ai, br, bi := a[k]+a[j], b[k]-b[j], b[k]+b[j], a[j]-a[k] // Twice the bins of a and b.
		hasA, hasB := math.Sqrt(ar*ar+ai*ai)+1e-100, math.Sqrt(br*br+bi*bi)+1e-100
		mismatch += (hasA/2-want)*(hasA/2-want) + (hasB/2-want)*(hasB/2-want)
		ar, ai, br, bi = ar*(want/hasA), ai*(want/hasA), br*(want/hasB), bi*(want/hasB)
		a[k], b[k], a[j], b[j] = ar-bi, ai+br, ar+bi, br-ai
	}
	numerics.FFT(b, a)
	return mismatch
}
