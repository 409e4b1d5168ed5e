package criticality

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"bionic/metrics"
	"bionic/metrics/signal"
)

// Band is where and how finely a spectrum is fitted. A Rate of 1 gives
// frequencies in cycles a sample.
type Band struct {
	Low, High, Rate float64
	// Segment is the length of Welch's window, in samples.
	Segment int
}

// NewBand returns a band whose window holds four cycles of its lowest frequency.
func NewBand(low, high, rate float64) Band {
	return Band{low, high, rate, int(math.Round(min(4*rate/low, math.MaxInt32)))}
}

// UsualBand returns 2 to 40 Hz, or, for a rate under 100 Hz, 0.008 to 0.16 cycles a sample.
func UsualBand(rate float64) Band {
	if rate >= 100 {
		return NewBand(2, 40, rate)
	}
	return Band{0.008 * rate, 0.16 * rate, rate, 512}
}

// Aperiodic fits a line to the Welch spectrum of the standardised series, on
// log axes. Minus its slope is the exponent χ of 1/f^χ. To pass under peaks it
// refits, up to 5 times, without the bins that lie over 2.5 robust standard
// deviations above the line. A knee in the spectrum makes χ depend on the band.
//
// It is undefined for a constant series, one shorter than two windows, a band of
// under 8 bins, or one with no power. The cost is O(n log Segment).
func Aperiodic(x []float64, band Band) (*Line, error) {
	line, err := spectrumLine(x, band)
	if err != nil {
		return nil, err
	}
	kept := slices.Repeat([]float64{1}, len(line.X))
	for refits := 0; refits < 5 && dropPeaks(line, kept); refits++ {
		line.fit(kept)
	}
	return line, nil
}

// spectrumLine is the fit to every bin in the band.
func spectrumLine(x []float64, band Band) (*Line, error) {
	if len(x)/2 < band.Segment {
		return nil, metrics.Undefinedf("it needs %d samples, and there are %d", 2*band.Segment, len(x))
	}
	z, err := signal.Standardize(x)
	if err != nil {
		return nil, err
	}
	line, spectrum := new(Line), signal.Welch(z, band.Rate, band.Segment)
	for i, f := range spectrum.Frequencies {
		if band.Low*(1-1e-9) <= f && f <= band.High*(1+1e-9) {
			line.X, line.Y = append(line.X, f), append(line.Y, spectrum.Power[i])
		}
	}
	if len(line.X) < 8 {
		return nil, metrics.Undefinedf("it needs 8 frequencies in its band, and there are %d", len(line.X))
	}
	if slices.Min(line.Y)*band.Rate < 1e-24 {
		return nil, metrics.Undefined("between its peaks the spectrum holds only rounding error")
	}
	line.fit(nil)
	return line, nil
}

// dropPeaks sets kept to 0 for the bins far above the line, and reports whether there were any more.
func dropPeaks(line *Line, kept []float64) (dropped bool) {
	above := func(i int) float64 { return math.Log(line.Y[i] / line.At(line.X[i])) }
	var residuals []float64
	for i := range kept {
		if kept[i] > 0 {
			residuals = append(residuals, above(i))
		}
	}
	middle := median(residuals)
	sd := 1.4826 * median(apply(residuals, func(r float64) float64 { return math.Abs(r - middle) }))
	// The bound is never below the median, so that half the bins always stay.
	for i := range kept {
		if kept[i] > 0 && above(i) > max(2.5*sd, middle) && len(residuals) >= 8 {
			kept[i], dropped = 0, true
		}
	}
	return dropped
}

func median(x []float64) float64 {
	return stat.Quantile(0.5, stat.Empirical, slices.Sorted(slices.Values(x)), nil)
}
