package score

import (
	"context"
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/floats"

	"bionic/internal/numerics"
	"bionic/internal/parallel"
	"bionic/metrics/signal"
)

// roundingPower keeps the log finite where a series of size 1 has no power at all.
const roundingPower = 1e-30

// bins has a value for each whole number of cycles a window. Those under LowestCycles are unused.
type bins[T any] [HighestCycles + 1]T

// frame is the spectrum of one window of one channel. A flat window, such as
// the padding at the end of a file, leaves it zero.
type frame struct {
	live     bool
	logPower bins[float64]
	phasor   bins[complex128]
}

// frames returns the spectra of the detrended, Hann-tapered windows, by channel and then by time.
func frames(ctx context.Context, channels [][]float64, w Windows) ([][]frame, error) {
	taper := make([]float64, w.Length)
	for i := range taper {
		taper[i] = 1 - math.Cos(2*math.Pi*float64(i)/float64(w.Length))
	}
	all := make([][]frame, len(channels))
	for c := range all {
		all[c] = make([]frame, w.Count)
	}
	scratch := func() []float64 { return make([]float64, w.Length) }
	return all, parallel.Each(ctx, len(channels)*w.Count, scratch, func(spare []float64, i int) error {
		x, t := channels[i/w.Count], i%w.Count
		from := t * (len(x) - w.Length) / (w.Count - 1)
		all[i/w.Count][t].fill(x[from:from+w.Length], taper, spare)
		return nil
	})
}

func (f *frame) fill(x, taper, im []float64) {
	// Each window is scaled by itself, so that an artefact counts no more than any other second.
	x, err := signal.Standardize(x)
	if f.live = err == nil; !f.live {
		return
	}
	re := signal.Detrend(x)
	floats.Mul(re, taper)
	clear(im)
	numerics.FFT(re, im)
	for k := LowestCycles; k <= HighestCycles; k++ {
		power := re[k]*re[k] + im[k]*im[k] + roundingPower
		size := math.Sqrt(power)
		f.logPower[k], f.phasor[k] = math.Log(power), complex(re[k]/size, im[k]/size)
	}
}

// sums adds up some windows of all channels.
type sums struct {
	windows, live float64
	logPower      bins[float64]
	// pairs has one entry for each two channels.
	pairs []pairSums
}

// pairSums adds up a pair's phase differences, as unit phasors, over the windows in which both are live.
type pairSums struct {
	live    float64
	phasors bins[complex128]
}

func newSums(channels int) *sums { return &sums{pairs: make([]pairSums, channels*(channels-1)/2)} }

// addWindow adds the frames at one time.
func (s *sums) addWindow(all [][]frame, t int) {
	s.windows++
	pairs := s.pairs
	for c := range all {
		a := &all[c][t]
		if a.live {
			s.live++
			floats.Add(s.logPower[:], a.logPower[:])
		}
		for other := range c {
			if b, pair := &all[other][t], &pairs[other]; a.live && b.live {
				pair.live++
				for k := range pair.phasors {
					pair.phasors[k] += a.phasor[k] * cmplx.Conj(b.phasor[k])
				}
			}
		}
		pairs = pairs[c:]
	}
}

func (s *sums) add(other *sums) {
	s.windows, s.live = s.windows+other.windows, s.live+other.live
	floats.Add(s.logPower[:], other.logPower[:])
	for i := range s.pairs {
		s.pairs[i].live += other.pairs[i].live
		for k, sum := range &other.pairs[i].phasors {
			s.pairs[i].phasors[k] += sum
		}
	}
}

// spectrum returns the mean log power.
func (s *sums) spectrum() (mean bins[float64]) {
	floats.ScaleTo(mean[:], 1/max(s.live, 1), s.logPower[:])
	return mean
}

// consistency returns each pair's pairwise phase consistency at k cycles (Vinck et
// al. 2010): the squared PLV less what chance gives, so that it does not depend on
// the number of windows. A flat window counts as unlocked.
func (s *sums) consistency(k int) []float64 {
	ppc := make([]float64, len(s.pairs))
	for i := range s.pairs {
		sum := s.pairs[i].phasors[k]
		ppc[i] = (real(sum)*real(sum) + imag(sum)*imag(sum) - s.pairs[i].live) / (s.windows * (s.windows - 1))
	}
	return ppc
}
