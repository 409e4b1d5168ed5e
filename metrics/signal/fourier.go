package signal

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"bionic/internal/numerics"
)

// transform returns the Fourier transform of x, padded with zeros to length n.
func transform(x []float64, n int) (re, im []float64) {
	re, im = make([]float64, n), make([]float64, n)
	copy(re, x)
	numerics.FFT(re, im)
	return re, im
}

// invert returns the real part of the inverse transform, in re's memory.
func invert(re, im []float64) []float64 {
	numerics.FFT(im, re)
	floats.Scale(1/float64(len(re)), re)
	return re
}

// mirror returns the bin of frequency -k in a transform of length n.
func mirror(k, n int) int {
	if k == 0 {
		return 0
	}
	return n - k
}

// Analytic returns the analytic signal x + iH(x), H the Hilbert transform
// (Marple 1999, IEEE Trans. Signal Process. 47, 2600), as scipy.signal.hilbert
// does. Its angle is a phase only where x oscillates about 0 in a narrow band.
func Analytic(x []float64) []complex128 {
	h := slices.Clone(x)
	numerics.Hilbert(h, make([]float64, len(x)))
	z := make([]complex128, len(x))
	for i := range z {
		z[i] = complex(x[i], h[i])
	}
	return z
}
