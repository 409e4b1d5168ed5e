package score

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"bionic/internal/parallel"
	"bionic/metrics"
	"bionic/metrics/signal"
)

// Traces are cut into half-overlapping windows, and frequencies are counted in
// cycles a window. A window is one second, so the band is 2 to 32 Hz: above drift,
// below mains hum, and within what any EEG amplifier passes.
const (
	LowestCycles, HighestCycles = 2, 32

	shortestWindow, usualWindow = 2 * HighestCycles, 256
	// The windows fall into blocks, which are left out in turn to find the errors.
	blocks                    = 8
	mostWindows, mostChannels = 480, 64
)

// Windows says how traces were cut up.
type Windows struct {
	// Channels is how many were used: none that is constant, and at most 64, evenly spaced.
	Channels int
	// Count windows of Length samples were taken from each.
	Count, Length int
	// Timed says that a window is one second. Otherwise its length came from the traces' own rhythm.
	Timed bool
}

// usableChannels refuses traces that are not those of a running system.
func usableChannels(t *metrics.Traces) ([][]float64, error) {
	switch {
	case t == nil:
		return nil, metrics.Undefined("there are no traces")
	case t.Clock != "" && !t.Clock.Running():
		return nil, metrics.Undefinedf("the traces are over %s, not the time of a running system", t.Clock)
	case longestWindow(t.Samples()) < shortestWindow:
		return nil, metrics.Undefinedf("it needs %d samples, and there are %d", shortestWindow*(blocks+1)/2, t.Samples())
	}
	varying := slices.DeleteFunc(slices.Clone(t.Channels), signal.Constant)
	if len(varying) == 0 {
		return nil, metrics.Undefined("every channel is constant")
	}
	channels := evenly(varying, mostChannels)
	for _, x := range channels {
		if err := signal.CheckFinite(x); err != nil {
			return nil, err
		}
	}
	return channels, nil
}

// evenly returns up to most channels, evenly spaced.
func evenly(channels [][]float64, most int) [][]float64 {
	chosen := make([][]float64, min(most, len(channels)))
	for i := range chosen {
		chosen[i] = channels[i*len(channels)/len(chosen)]
	}
	return chosen
}

// longestWindow leaves a window for each block.
func longestWindow(samples int) int { return 2 * samples / (blocks + 1) }

// chooseWindows takes one second where the rate and the length allow it. Otherwise
// it takes the length nearest to the usual one that holds 7 to 12 cycles of the
// traces' rhythm, as a second does of theta or alpha.
func chooseWindows(ctx context.Context, channels [][]float64, rate float64) (Windows, error) {
	samples := len(channels[0])
	longest := float64(longestWindow(samples))
	length := math.Round(rate)
	timed := shortestWindow <= length && length <= longest
	if !timed {
		period, err := rhythmPeriod(ctx, channels)
		if err != nil {
			return Windows{}, err
		}
		if length = usualWindow; period > 0 {
			length = min(max(length, 7*period), 12*period)
		}
		length = min(max(length, shortestWindow), longest)
	}
	w := Windows{Channels: len(channels), Length: int(length), Timed: timed}
	w.Count = min(2*samples/w.Length-1, mostWindows)
	return w, nil
}

// rhythmPeriod returns, in samples, the period at which the power per octave
// stands highest above that an octave to either side, or 0 if it does so nowhere.
// Medians keep mains hum from counting as a rhythm.
func rhythmPeriod(ctx context.Context, channels [][]float64) (period float64, err error) {
	spectrum, err := logSpectrum(ctx, evenly(channels, 8))
	if err != nil {
		return 0, err
	}
	const perOctave, width = 8, 1.2
	var centres, levels []float64
	for centre := 8.0; centre*width < float64(len(spectrum)); centre *= math.Exp2(1.0 / perOctave) {
		around := slices.Sorted(slices.Values(spectrum[int(centre/width) : int(centre*width)+1]))
		centres, levels = append(centres, centre), append(levels, stat.Quantile(0.5, stat.Empirical, around, nil)+math.Log(centre))
	}
	best := 0.0
	for i := perOctave; i+perOctave < len(levels); i++ {
		// What a filter has all but removed may ripple, and is no rhythm.
		audible := levels[i] > slices.Max(levels)-math.Log(1000)
		if height := levels[i] - max(levels[i-perOctave], levels[i+perOctave]); audible && height > best {
			best, period = height, 2*float64(len(spectrum)-1)/centres[i]
		}
	}
	return period, nil
}

// logSpectrum returns the mean over the channels of the log of a fine Welch spectrum.
func logSpectrum(ctx context.Context, channels [][]float64) ([]float64, error) {
	const longestSegment = 1 << 15
	samples := min(len(channels[0]), 32*longestSegment)
	segment := min(1<<int(math.Log2(float64(samples)/4)), longestSegment)
	spectra := make([][]float64, len(channels))
	err := parallel.For(ctx, len(channels), func(c int) error {
		if x, err := signal.Standardize(channels[c][:samples]); err == nil {
			spectra[c] = signal.Welch(x, 1, segment).Power
		}
		return nil
	})
	mean := make([]float64, segment/2+1)
	for _, spectrum := range spectra {
		for k, power := range spectrum {
			mean[k] += math.Log(power+roundingPower) / float64(len(spectra))
		}
	}
	return mean, err
}
