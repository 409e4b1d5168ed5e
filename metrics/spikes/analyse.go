package spikes

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"bionic/internal/parallel"
	"bionic/internal/refuse"
	"bionic/metrics"
)

// Options are the choices of an analysis. Start from [DefaultOptions].
type Options struct {
	// Bin is the width of the correlation's bins, and Window the reach of the STTC, in seconds.
	Bin, Window float64
	// PairedUnits is the most units, evenly spaced, that pairing and the STTC take.
	PairedUnits int
}

// DefaultOptions returns bins of 100 ms, a window of 20 ms and 2,000 paired units.
func DefaultOptions() Options { return Options{Bin: 0.1, Window: 0.02, PairedUnits: 2000} }

// Measure is a value, or why there is none.
type Measure struct {
	Value     float64
	Undefined metrics.Undefined
}

// set returns the error, unless it only says that the value is undefined.
func (m *Measure) set(value float64, err error) error {
	why, undefined := errors.AsType[metrics.Undefined](err)
	if *m = (Measure{value, why}); undefined {
		return nil
	}
	return err
}

// Analysis is every measure of some spikes. The methods of [Trains] define them.
type Analysis struct {
	// Trains are the active units.
	Trains *Trains

	Rate, RateSpread, LV, CV, CV2 Measure
	// Fano is of counts in 1 s.
	Fano Measure
	// Correlation is in the options' bins, and FineCorrelation in bins of 10 ms.
	Correlation, FineCorrelation Measure
	Pairing, STTC, Excess, Z     Measure

	// Verdict is the regime.
	Verdict metrics.Verdict
	Reason  string
	// InRange says whether rate spread, LV and pairing all lie in the range of real neurons.
	InRange Finding
	// Coincident says whether units fire together more than a shared slow rate explains.
	Coincident Finding
}

// Analyse measures spikes and names their regime. Too few spikes are no error,
// but leave measures undefined and the verdict [metrics.Undetermined].
func Analyse(ctx context.Context, s *metrics.Spikes, o Options) (*Analysis, error) {
	if !(o.Bin > 0 && o.Window > 0 && o.PairedUnits >= 2) {
		return nil, refuse.Input("the bin and window must be above 0, and the paired units 2 or more; they are %s",
			fmt.Sprint(o.Bin, o.Window, o.PairedUnits))
	}
	t, err := Prepare(s)
	if err != nil {
		return nil, err
	}
	a, paired := &Analysis{Trains: t}, t.AtMost(o.PairedUnits)
	jobs := []func() error{
		func() error { return a.STTC.set(paired.STTC(ctx, o.Window)) },
		func() error {
			excess, z, err := t.Excess()
			return cmp.Or(a.Excess.set(excess, err), a.Z.set(z, err))
		},
		func() error { return a.Pairing.set(paired.Pairing(ctx)) },
		func() error { return a.Correlation.set(t.Correlation(o.Bin)) },
		func() error {
			if err := t.needTimed(2); err != nil {
				return a.FineCorrelation.set(0, err)
			}
			return a.FineCorrelation.set(t.Correlation(fineBin))
		},
		func() error {
			return cmp.Or(a.Rate.set(t.Rate()), a.RateSpread.set(t.RateSpread()),
				a.LV.set(t.LV()), a.CV.set(t.CV()), a.CV2.set(t.CV2()), a.Fano.set(t.Fano(1)))
		},
	}
	// Each error has its own slot, so that the same one is reported every time.
	failures := make([]error, len(jobs))
	err = parallel.Few(ctx, len(jobs), func(i int) error { failures[i] = jobs[i](); return nil })
	if err = cmp.Or(err, cmp.Or(failures...)); err != nil {
		return nil, err
	}
	a.Verdict, a.Reason = a.regime()
	a.InRange, a.Coincident = a.inRange(), a.coincident()
	return a, nil
}
