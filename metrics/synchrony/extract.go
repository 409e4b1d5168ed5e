package synchrony

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"bionic/internal/numerics"
	"bionic/internal/parallel"
	"bionic/internal/progress"
	"bionic/internal/refuse"
	"bionic/metrics"
	"bionic/metrics/signal"
)

// Analytic returns the analytic signal of x in a band, whose angle is its phase,
// and the samples cut from each end because the filter had not settled there.
// The mean and the linear trend are removed first. It is undefined if x is
// constant or too short.
func Analytic(x []float64, band Band, rate float64) (z []complex128, trim int, err error) {
	filter, err := signal.NewBandPass(band.Low, band.High, rate)
	if err != nil {
		return nil, 0, refuse.Input("%w", err)
	}
	if trim = filter.Settling(len(x)); signal.Constant(x) || 2*trim >= len(x) {
		return nil, 0, metrics.Undefined("the series is constant, or ends before the filter settles")
	}
	return signal.Analytic(filter.Apply(signal.Detrend(x)))[trim : len(x)-trim], trim, nil
}

// normalize brings x to a size of about 1 and, with demean, a mean of 0.
func normalize(x []float64, demean bool) {
	if demean {
		floats.AddConst(-floats.Sum(x)/float64(len(x)), x)
	}
	size := math.Sqrt(floats.Dot(x, x))
	if size < 1e-100 || size > 1e100 {
		size = floats.Norm(x, 2) // Slower, but its squares stay in range.
	}
	if size > 1e-300 {
		floats.Scale(math.Sqrt(float64(len(x)))/size, x)
	}
}

// extraction turns channels into phases.
type extraction struct {
	filter     *signal.BandPass // nil for none
	settling   int
	keepOffset bool
	// length is that of one trial, and trim what each of its ends loses.
	length, trim int
	// unit is filled for the measures of mean phase, and full for those that count leads.
	unit, full *phases
}

// run fills the phases from the channels, and says which of them oscillate.
func (e *extraction) run(ctx context.Context, channels [][]float64) (oscillates []bool, err error) {
	task := progress.Start(ctx, "phases", len(channels))
	defer task.End()
	oscillates = make([]bool, len(channels))
	type buffers struct{ re, im [2][]float64 }
	scratch := func() (b buffers) {
		for i := range 2 {
			b.re[i], b.im[i] = make([]float64, e.length), make([]float64, e.length)
		}
		return b
	}
	// Channels go in twos, which share one transform.
	err = parallel.Each(ctx, (len(channels)+1)/2, scratch, func(b buffers, pair int) error {
		two := channels[2*pair : min(2*pair+2, len(channels))]
		for trial := range max(1, e.unit.trials) {
			clear(b.im[1])
			for i, x := range two {
				e.prepare(b.re[i], x[trial*e.length:])
				copy(b.im[i], b.re[i])
			}
			numerics.Hilbert(b.im[0], b.im[1])
			for i := range two {
				row, re, im := 2*pair+i, b.re[i], b.im[i]
				oscillates[row] = oscillates[row] || e.filter == nil || e.sustained(re, im)
				e.store(row, trial, re[e.trim:e.length-e.trim], im[e.trim:e.length-e.trim])
			}
		}
		task.Add(len(two))
		return nil
	})
	return oscillates, err
}

func (e *extraction) prepare(to, from []float64) {
	copy(to, from)
	normalize(to, !e.keepOffset)
	if e.filter != nil {
		copy(to, e.filter.Apply(signal.Detrend(to)))
	}
}

// sustained reports whether a filtered series has a signal of its own for longer
// than a few events can ring. A smooth curve or a step has only that ringing and
// rounding errors, whose phase any like curve would share.
func (e *extraction) sustained(re, im []float64) bool {
	const ringing, rounding = 1e-2, 1e-6
	peak := 0.0
	for t := range re {
		if p := power(complex(re[t], im[t])); p > peak {
			peak = p
		}
	}
	floor, above := max(ringing*ringing*peak, rounding*rounding), 0.0
	for t := range re {
		above += oneIf(power(complex(re[t], im[t])) > floor)
	}
	// One event rings for two settling times. Ask for five of them or half of the
	// record, whichever is less, but always for more than one.
	n, event := float64(len(re)), 2*float64(e.settling)
	return above > min(max(min(5*event, 0.5*n), 1.25*event), 0.9*n)
}

func (e *extraction) store(row, trial int, re, im []float64) {
	if e.unit.fixed != nil {
		e.unit.fixed.Set(row, re, im)
		if e.full == nil {
			return
		}
	}
	trials := max(1, e.unit.trials)
	for t := range re {
		z := complex(re[t], im[t])
		if e.full != nil {
			e.full.exact[row][t*trials+trial] = z
		}
		if e.unit.fixed == nil {
			e.unit.exact[row][t*trials+trial] = direction(z)
		}
	}
}

// splitTrials cuts each channel into trials of one length.
func splitTrials(channels [][]float64, length int) (series [][]float64) {
	for _, x := range channels {
		series = slices.AppendSeq(series, slices.Chunk(x, length))
	}
	return series
}
