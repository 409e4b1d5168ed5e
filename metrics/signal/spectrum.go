package signal

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"bionic/internal/numerics"
	"bionic/metrics"
)

// Spectrum is a one-sided power spectral density, from frequency 0 to half the
// rate, in the series' unit squared per unit of frequency.
type Spectrum struct {
	Frequencies, Power []float64
}

// Periodogram returns the spectrum of the demeaned x with no window, as
// scipy.signal.periodogram does. It is empty if x is.
func Periodogram(x []float64, rate float64) Spectrum {
	window := make([]float64, len(x))
	floats.AddConst(1, window)
	return averagedSpectrum(x, rate, window)
}

// Welch returns the mean spectrum of half-overlapping, demeaned, Hann-windowed
// segments of x (Welch 1967, IEEE Trans. Audio Electroacoust. 15, 70), as
// scipy.signal.welch does. A segment longer than x is cut to fit. The spectrum
// is empty if that leaves fewer than 2 samples.
func Welch(x []float64, rate float64, segment int) Spectrum {
	if segment = min(segment, len(x)); segment < 2 {
		return Spectrum{}
	}
	window := make([]float64, segment)
	for i := range window {
		window[i] = (1 - math.Cos(2*math.Pi*float64(i)/float64(segment))) / 2
	}
	return averagedSpectrum(x, rate, window)
}

func averagedSpectrum(x []float64, rate float64, window []float64) Spectrum {
	n := len(window)
	if n == 0 {
		return Spectrum{}
	}
	s := Spectrum{make([]float64, n/2+1), make([]float64, n/2+1)}
	hop := n - n/2
	segments := (len(x)-n)/hop + 1
	re, im := make([]float64, n), make([]float64, n)
	load := func(piece []float64, segment int) {
		if clear(piece); segment < segments {
			copy(piece, x[segment*hop:])
			floats.AddConst(-floats.Sum(piece)/float64(n), piece)
			floats.Mul(piece, window)
		}
	}
	// One transform takes two real segments: its powers at k and -k add up to twice theirs.
	for segment := 0; segment < segments; segment += 2 {
		load(re, segment)
		load(im, segment+1)
		numerics.FFT(re, im)
		for k := range s.Power {
			j := mirror(k, n)
			s.Power[k] += re[k]*re[k] + im[k]*im[k] + re[j]*re[j] + im[j]*im[j]
		}
	}
	floats.Scale(1/(2*float64(segments)*rate*floats.Dot(window, window)), s.Power)
	for k := range s.Power {
		s.Frequencies[k] = float64(k) * rate / float64(n)
		if k > 0 && 2*k < n {
			s.Power[k] *= 2
		}
	}
	return s
}

// Autocorrelation returns, for each lag k from 0 to min(maxLag, n-1),
//
//	r(k) = Σ y(t) y(t+k) / Σ y(t)²,
//
// where y is x less its mean. The upper sum has n-k terms, so r falls towards 0
// at long lags; multiply by n/(n-k) to undo that. It is undefined for a
// [Constant] series.
func Autocorrelation(x []float64, maxLag int) ([]float64, error) {
	if maxLag < 0 {
		return nil, metrics.Undefinedf("the longest lag is %d, and must be 0 or more", maxLag)
	}
	y, err := Standardize(x)
	if err != nil {
		return nil, err
	}
	maxLag = min(maxLag, len(x)-1)
	re, im := transform(y, numerics.FastLength(len(x)+maxLag))
	for k := range re {
		re[k], im[k] = re[k]*re[k]+im[k]*im[k], 0
	}
	r := invert(re, im)[:maxLag+1]
	floats.Scale(1/r[0], r)
	return r, nil
}
