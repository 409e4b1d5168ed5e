package signal

import "gonum.org/v1/gonum/dsp/fourier"

// transform returns bins 0 to n/2 of the Fourier transform of x.
func transform(x []float64) []complex128 {
	return fourier.NewFFT(len(x)).Coefficients(nil, x)
}

// invert undoes transform.
func invert(bins []complex128, n int) []float64 {
	x := fourier.NewFFT(n).Sequence(nil, bins)
	for i := range x {
		x[i] /= float64(n)
	}
	return x
}

// Analytic returns the analytic signal x + iH(x), H the Hilbert transform
// (Marple 1999, IEEE Trans. Signal Process. 47, 2600), as scipy.signal.hilbert
// does. Its angle is a phase only where x oscillates about 0 in a narrow band.
func Analytic(x []float64) []complex128 {
	if len(x) == 0 {
		return nil
	}
	bins := transform(x)
	for k := range bins {
		bins[k] *= -1i
	}
	bins[0] = 0
	if len(x)%2 == 0 {
		bins[len(x)/2] = 0
	}
	z := make([]complex128, len(x))
	for i, h := range invert(bins, len(x)) {
		z[i] = complex(x[i], h)
	}
	return z
}
