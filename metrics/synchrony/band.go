package synchrony

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"bionic/internal/numerics"
	"bionic/internal/parallel"
	"bionic/metrics/signal"
)

// Band is a range of frequencies: in Hz, or in cycles a sample where there is no rate.
type Band struct{ Low, High float64 }

// Text gives the band with its unit, for traces of this rate, which is 0 for none.
func (b Band) Text(rate float64) string {
	if rate > 0 {
		return fmt.Sprintf("%g-%g Hz", b.Low, b.High)
	}
	return fmt.Sprintf("%g-%g cycles a sample", b.Low, b.High)
}

func (b Band) centre() float64 { return (b.Low + b.High) / 2 }

// bandAround returns 0.75 to 1.25 times a frequency in cycles a sample. Rounding
// makes it short to quote, and the same for a rescaled signal.
func bandAround(frequency, rate float64) Band {
	round := func(f float64) float64 {
		f, _ = strconv.ParseFloat(strconv.FormatFloat(f*rate, 'g', 3, 64), 64)
		return f
	}
	return Band{round(0.75 * frequency), round(min(1.25*frequency, 0.49))}
}

// spectrum has the mean share of a series' power in each bin, from frequency 0 to
// half the rate.
type spectrum []float64

// meanSpectrum gives each series the same weight, whatever its unit.
func meanSpectrum(ctx context.Context, series [][]float64, of func(x []float64) signal.Spectrum) (spectrum, error) {
	sums := make([]spectrum, min(len(series), 8))
	err := parallel.For(ctx, len(sums), func(part int) error {
		for i := part; i < len(series) && ctx.Err() == nil; i += len(sums) {
			x := slices.Clone(series[i])
			normalize(x, true)
			power := of(x).Power
			if sums[part] == nil {
				sums[part] = make(spectrum, len(power))
			}
			if total := floats.Sum(power); total > 0 {
				floats.AddScaled(sums[part], 1/(total*float64(len(series))), power)
			}
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	for _, sum := range sums[1:] {
		floats.Add(sums[0], sum)
	}
	return sums[0], nil
}

// findRhythm returns the frequency to take phases at, in cycles a sample, and
// whether the spectrum has a peak there. The highest bin will not do: a brain's
// spectrum falls with frequency, so that is a drift. Frequencies below slowest
// cannot be measured; one is returned only if it plainly is the rhythm. Mains, if
// not 0, is the rate of a recording that may carry hum at 50 or 60 Hz.
func findRhythm(ctx context.Context, series [][]float64, slowest, mains float64) (frequency float64, peaked bool, err error) {
	n := len(series[0])
	// A short record is taken whole, so that a rhythm of a few cycles still shows.
	segment := min(n, numerics.FastLength(max(n/2, 800)))
	s, err := meanSpectrum(ctx, series, func(x []float64) signal.Spectrum { return signal.Welch(signal.Detrend(x), 1, segment) })
	if err != nil {
		return 0, false, err
	}
	bins := float64(segment)
	if mains > 0 {
		s.dropHum(bins / mains)
	}
	var best peak
	for bin := 4.0; bin < 0.45*bins; bin *= 1.03 {
		// Channels are often alike, so more than a few smooth the spectrum no further.
		p := s.peakAt(bin, min(len(series), 4))
		if p.share > best.share && (p.bin >= slowest*bins || p.share > 0.4) {
			best = p
		}
	}
	if best.share > 0 {
		return best.bin / bins, true, nil
	}
	return min(s.middle(slowest*bins)/bins, 0.3), false, nil
}

// peak is a rhythm's frequency, in bins, and its share of the power.
type peak struct{ bin, share float64 }

// around returns the bins within 15% of one, and the number of the first.
func (s spectrum) around(bin float64) (part []float64, first int) {
	first = min(int(math.Round(bin/1.15)), len(s)-1)
	return s[first:min(int(math.Round(bin*1.15))+1, len(s))], first
}

// peakAt sets the power around a bin against the power law through its flanks,
// at 1.5 times lower and higher. The share is 0 unless it stands clear of them.
func (s spectrum) peakAt(bin float64, independent int) peak {
	level := func(bin float64) float64 {
		part, _ := s.around(bin)
		return floats.Sum(part) / float64(len(part))
	}
	centre, below := level(bin), level(bin/1.5)
	above := below
	if 1.5*bin < float64(len(s)) {
		above = level(1.5 * bin)
	}
	part, first := s.around(bin)
	// The mean of a few bins has a long tail, and a false peak there would leave few cycles to test.
	background, chance := math.Sqrt(below*above), max(4/math.Sqrt(float64(len(part)*independent)), 14/float64(len(part)))
	if centre <= max(below, above, (1.2+chance)*background) {
		return peak{}
	}
	var excess, moment float64
	for i, power := range part {
		excess += max(0, power-background)
		moment += max(0, power-background) * float64(first+i)
	}
	return peak{moment / excess, (centre - background) * float64(len(part))}
}

// middle returns the power-weighted geometric mean of the bins from lowest up.
func (s spectrum) middle(lowest float64) float64 {
	var total, moment float64
	for bin := int(lowest) + 1; bin < len(s); bin++ {
		total += s[bin]
		moment += s[bin] * math.Log(float64(bin))
	}
	if total == 0 {
		return lowest
	}
	return math.Exp(moment / total)
}

// dropHum levels the bins at 50 and 60 Hz and their harmonics, where they fit.
func (s spectrum) dropHum(binsPerHertz float64) {
	reach := int(0.5*binsPerHertz) + 2
	for _, mains := range []float64{50, 60} {
		for hum := mains * binsPerHertz; hum < float64(len(s)); hum += max(mains*binsPerHertz, 1) {
			from := max(int(hum)-reach, 0)
			for bin := from; bin < min(int(hum)+reach+1, len(s)); bin++ {
				s[bin] = min(s[bin], s[from])
			}
		}
	}
}

// slowShare returns the series' mean share of power in fewer than [leastCycles].
func slowShare(ctx context.Context, series [][]float64) (float64, error) {
	s, err := meanSpectrum(ctx, series, func(x []float64) signal.Spectrum { return signal.Periodogram(x, 1) })
	return floats.Sum(s[:min(leastCycles, len(s))]), err
}
