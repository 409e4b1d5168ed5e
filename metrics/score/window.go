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

// chooseWindows takes one second where the rate and the length allow it, and
// otherwise goes by the traces' own rhythm.
func chooseWindows(ctx context.Context, channels [][]float64, rate float64) (Windows, error) {
	samples := len(channels[0])
	longest := float64(longestWindow(samples))
	length := math.Round(rate)
	timed := shortestWindow <= length && length <= longest
	if !timed {
		spectrum, err := logSpectrum(ctx, evenly(channels, 8))
		if err != nil {
			return Windows{}, err
		}
		length = min(max(ownSecond(spectrum), shortestWindow), longest)
	}
	w := Windows{Channels: len(channels), Length: int(length), Timed: timed}
	w.Count = min(2*samples/w.Length-1, mostWindows)
	return w, nil
}

// ownSecond returns the samples that stand for a second in traces with no rate:
// the usual number, changed as little as will hold 7 to 11 cycles of their rhythm,
// as a second does of theta or alpha, and keep the band clear of any low-pass filter.
func ownSecond(spectrum []float64) float64 {
	periods, levels := perOctave(spectrum)
	peak, tallest := 0, 0.0
	for i := octave; i+octave < len(levels); i++ {
		// What a filter has all but removed may ripple, and is no rhythm.
		audible := levels[i] > slices.Max(levels)-math.Log(1000)
		// A rhythm that would mean an unusual rate must be plainer, or the knee of a high-pass filter would pass.
		unusual := max(0, math.Abs(math.Log2(10*periods[i]/usualWindow))-1)
		if height := levels[i] - max(levels[i-octave], levels[i+octave]) - 0.4*unusual*unusual; audible && height > tallest {
			peak, tallest = i, height
		}
	}
	if tallest == 0 {
		return usualWindow
	}
	length := max(usualWindow, 7*periods[peak])
	if faint := slices.IndexFunc(levels[peak:], func(level float64) bool { return level < levels[peak]-math.Log(30) }); faint >= 0 {
		length = max(length, HighestCycles*periods[peak+faint])
	}
	return min(length, 11*periods[peak])
}

// octave is the steps that perOctave takes to halve the period.
const octave = 8

// perOctave returns the log of the power per octave at ever shorter periods, in
// samples. Medians keep mains hum out of it.
func perOctave(spectrum []float64) (periods, levels []float64) {
	const width = 1.2
	for bin := 8.0; bin*width < float64(len(spectrum)); bin *= math.Exp2(1.0 / octave) {
		around := slices.Sorted(slices.Values(spectrum[int(bin/width) : int(bin*width)+1]))
		periods = append(periods, 2*float64(len(spectrum)-1)/bin)
		levels = append(levels, stat.Quantile(0.5, stat.Empirical, around, nil)+math.Log(bin))
	}
	return periods, levels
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
