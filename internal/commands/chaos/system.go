package chaos

import (
	"context"
	"fmt"

	"bionic/internal/command"
	"bionic/internal/result"
	"bionic/metrics"
	"bionic/metrics/chaos"
)

// fewVariables is the size up to which a whole spectrum costs little more than one exponent.
const fewVariables = 10

// ofSystem measures a runnable system by Benettin's method.
func ofSystem(ctx context.Context, call *command.Call, system *metrics.System) (*result.Result, error) {
	wanted := call.Int("spectrum")
	if wanted == 0 && len(system.State) <= fewVariables {
		wanted = len(system.State)
	}
	s, err := chaos.Benettin(ctx, system, chaos.Run{Exponents: wanted, Steps: call.Int("steps"), Seed: call.Seed()})
	if err != nil {
		return nil, err
	}
	rate := system.Rate
	if call.Float("rate") > 0 {
		rate = call.Float("rate")
	}
	c := newClock(system.Clock, rate, "step")
	r := &result.Result{Verdict: string(s.Verdict), Reason: result.Sentence(s.Reason)}
	r.Set("method", benettin)
	r.Set("variables", len(system.State))
	r.Set("steps", s.Steps)
	r.Set("interval", s.Interval)
	noteClock(r, system.Clock)
	noteUnused(r, call, "the model was run, and not analysed as series, which --method transverse would do",
		"dim", "delay", "max-delay", "embedding", "theiler", "fit", "surrogates", "record", "range", "samples")
	if len(s.Exponents) == 0 {
		r.Add(c.exponent("lyapunov", chaos.Value{Undefined: s.Missing}, 0).AsKey())
		return r, nil
	}

	largest := s.Exponents[0]
	r.Add(c.exponent("lyapunov", chaos.Value{Number: largest.Value}, largest.Margin).AsKey())
	r.Did(fmt.Sprintf("Lyapunov exponents were computed by running the model for %d steps beside perturbed copies, "+
		"renormalised every %d steps; the first tenth was discarded, and the interval came from 20 blocks of the rest.",
		s.Steps, s.Interval), benettin1980)
	addSpectrum(r, s, c, len(system.State))
	r.Figures = systemFigures(s, c)
	return r, nil
}

func addSpectrum(r *result.Result, s *chaos.Spectrum, c clock, variables int) {
	dimension, err := chaos.KaplanYorke(s.Exponents)
	switch {
	case err == nil:
		r.Did("The Kaplan-Yorke dimension was taken from the exponents.", frederickson1983)
	case s.Missing != nil:
		// The next exponent is minus infinity, which leaves no fraction.
		dimension, err = float64(len(s.Exponents)), nil
	case len(s.Exponents) == variables:
		dimension, err = float64(variables), nil
	default:
		err = fmt.Errorf("%w; --spectrum N computes more", err)
	}
	r.Add(result.Of("kaplan_yorke", "", dimension, err).AsKey())
	if s.Missing != nil {
		r.Notes = append(r.Notes, result.Sentence(s.Missing.Error()))
	}
	if len(s.Exponents) < 2 {
		return
	}
	table := &result.Table{Title: "Lyapunov spectrum, in " + c.unit(), Columns: []string{"rank", "exponent", "low", "high"}}
	for i, l := range s.Exponents {
		table.Append(i+1, l.Value*c.rate, (l.Value-l.Margin)*c.rate, (l.Value+l.Margin)*c.rate)
	}
	r.Tables = append(r.Tables, table)
}
