package signal

import (
	"math"
	"math/cmplx"
	"math/rand/v2"

	"bionic/internal/numerics"
)

// MatchEnds returns the part of x, less at most 10% at each end, whose first
// three samples best match the three that follow its last. A Fourier surrogate
// treats a series as a loop, and a jump where the ends meet would spread over
// its whole spectrum (Schreiber and Schmitz 2000, Physica D 142, 346). It settles
// for a length whose transform is quick if the jump there is under half of a
// usual step between samples. The result shares x's memory.
func MatchEnds(x []float64) []float64 {
	n, cut := len(x), len(x)/10
	if cut < compared {
		return x
	}
	best := seam{0, n, math.Inf(1)}
	for length := numerics.FastLength(n - 2*cut); length < n; length = numerics.FastLength(length + 1) {
		best.improve(x, length, cut)
	}
	steps := 0.0
	for t := 1; t < n; t++ {
		steps += (x[t] - x[t-1]) * (x[t] - x[t-1])
	}
	if best.gap > compared*steps/float64(n)/4 {
		cut = min(cut, 2000) // The full search is quadratic in it.
		for length := n - 2*cut; length < n; length++ {
			best.improve(x, length, cut)
		}
	}
	return x[best.from:best.to:best.to]
}

// compared is how many samples are compared across a seam.
const compared = 3

// seam is a part of a series, and the summed squared mismatch where its ends meet.
type seam struct {
	from, to int
	gap      float64
}

// improve tries each part of one length that leaves out at most cut at each end.
func (s *seam) improve(x []float64, length, cut int) {
	for i := max(0, len(x)-cut-length); i <= min(cut, len(x)-compared-length); i++ {
		j := i + length
		a, b, c := x[i]-x[j], x[i+1]-x[j+1], x[i+2]-x[j+2]
		if gap := a*a + b*b + c*c; gap < s.gap {
			*s = seam{i, j, gap}
		}
	}
}

// PhaseRandomized returns a series with the Fourier magnitudes of x and uniform
// random phases: linear Gaussian noise with the same mean and spectrum (Theiler
// et al. 1992, Physica D 58, 77).
func PhaseRandomized(x []float64, rng *rand.Rand) []float64 {
	n := len(x)
	re, im := transform(x, n)
	for k := 1; 2*k < n; k++ {
		bin := complex(re[k], im[k]) * cmplx.Rect(1, 2*math.Pi*rng.Float64())
		re[k], im[k], re[n-k], im[n-k] = real(bin), imag(bin), real(bin), -imag(bin)
	}
	return invert(re, im)
}
