package chaos

import (
	"fmt"

	"gonum.org/v1/gonum/stat"

	"bionic/internal/result"
	"bionic/metrics/chaos"
)

// describe adds one channel's measures, settings and methods. The first measure is the exponent.
func describe(r *result.Result, ch channel, c clock, o chaos.Options) {
	r.Add(exponent("lyapunov", ch.Estimate, c).AsKey())
	r.Set("method", string(ch.Method))
	if ch.MeanPeriod > 0 {
		r.Add(result.Number("mean_period", c.name+"s", ch.MeanPeriod/c.rate))
	}
	if ch.Embedding.Dim == 0 {
		r.Did("The series was checked for convergence, for exact repetition and for its length, and was not embedded.")
		return
	}
	describeEmbedding(r, ch.Analysis, o)
	describeEstimate(r, ch.Analysis)
	if ch.Determinism != nil {
		describeDeterminism(r, ch.Determinism)
	}
	describeSupport(r, ch.Analysis, c)
}

func exponent(name string, est chaos.Estimate, c clock) result.Measure {
	if est.Fit == nil {
		return c.exponent(name, est.Exponent, 0)
	}
	return c.exponent(name, est.Exponent, est.Fit.Margin)
}

func describeEmbedding(r *result.Result, a *chaos.Analysis, o chaos.Options) {
	e := a.Embedding
	r.Set("dim", e.Dim)
	r.Set("delay", e.Delay)
	r.Set("theiler", e.Theiler)
	r.Did(fmt.Sprintf("The series was embedded in %d dimensions at a delay of %d samples, and neighbours had to be more than %d samples apart.",
		e.Dim, e.Delay, e.Theiler), theiler1986)
	if o.Delay == chaos.Auto && o.Rule == chaos.ByCC {
		r.Did("The delay was chosen by the C-C method.", kim1999)
	} else if o.Delay == chaos.Auto {
		r.Did("The delay was the first minimum of the mutual information, or 1 for a lag-1 autocorrelation under 0.5.", fraser1986)
	}
	if o.Dim != chaos.Auto {
		return
	}
	r.Set("embedding", string(o.Rule))
	switch {
	case a.NoEmbedding != nil:
		r.Notef("Dimension %d was used, because %v.", e.Dim, a.NoEmbedding)
	case o.Rule == chaos.ByCC:
		r.Did("The dimension was chosen by the C-C method.", kim1999)
	case o.Rule == chaos.ByCao:
		r.Did("The dimension was chosen by Cao's method.", cao1997)
	default:
		r.Did("The dimension was the least with under 1% false nearest neighbours.", kennel1992)
	}
}

func describeEstimate(r *result.Result, a *chaos.Analysis) {
	if a.Method == chaos.Wolf {
		r.Set("reach", a.Reach)
		r.Did(fmt.Sprintf("The largest Lyapunov exponent was estimated by Wolf's method, with neighbours between 0.1%% and %g%% of the range.",
			100*a.Reach), wolf1985)
		return
	}
	r.Set("steps", a.Steps)
	followed := fmt.Sprintf(" were followed for %d samples", a.Steps)
	switch a.Method {
	case chaos.Kantz:
		r.Did("Groups of up to 20 neighbours"+followed+".", kantz1994)
	case chaos.Rosenstein:
		r.Did("Nearest neighbours"+followed+".", rosenstein1993)
	default:
		r.Did("Nearest neighbours"+followed+" with three more coordinates, after averaging over half a delay, "+
			"and their distance was measured across the trajectory.", rosenstein1993)
	}
	if a.Fit == nil || a.Exponent.Undefined != nil {
		return
	}
	r.Set("fit", formatFit(a.Fit.Range))
	r.Add(result.Number("fit_r_squared", "", a.Fit.RSquared), result.Number("fit_rise", "nats", a.Fit.Rise()))
	r.Did(fmt.Sprintf("The largest Lyapunov exponent was the slope of the mean log distance from step %d to %d.", a.Fit.From, a.Fit.To))
	if a.Doubt != nil {
		r.Notef("The slope is that of the range given, but there is %v.", a.Doubt)
	}
}

func describeDeterminism(r *result.Result, d *chaos.Determinism) {
	null := result.Null{Kind: "IAAFT surrogates", Count: len(d.Null), Mean: stat.Mean(d.Null, nil), P: d.P()}
	if len(d.Null) > 1 {
		null.SD = stat.StdDev(d.Null, nil)
	}
	r.Add(result.Number("prediction_error", "SD", d.Error).Against(null), result.Number("prediction_ratio", "", d.Ratio()).AsKey())
	r.Set("surrogates", len(d.Null))
	r.Set("tested_samples", d.Samples)
	r.Set("tested_stride", d.Stride)
	r.Did(fmt.Sprintf("Determinism was tested on %d samples: the error of nearest-neighbour prediction had to be below that of "+
		"all %d IAAFT surrogates, and at most 0.7 of their median.", d.Samples, len(d.Null)), schreiber1996)
	if d.Passed() && len(d.Null) < chaos.Surrogates {
		r.Notef("With %d surrogates p cannot reach 0.05; that takes %d.", len(d.Null), chaos.Surrogates)
	}
}

func describeSupport(r *result.Result, a *chaos.Analysis, c clock) {
	if k := a.ZeroOne; k != nil {
		r.Add(result.Of("zero_one", "", k.Number, k.Undefined))
		r.Did("A K under 0.1 in the 0-1 test ruled chaos out.", gottwald2009)
	}
	if d2 := a.CorrelationDimension; d2 != nil {
		r.Add(result.Of("correlation_dimension", "", d2.Number, d2.Undefined).AsKey())
		r.Did("The correlation dimension was the slope of the correlation sum between 0.001 and 0.03.", grassberger1983)
	}
	for _, est := range a.Others {
		r.Add(exponent("lyapunov_"+string(est.Method), est, c))
		if est.Method == chaos.Kantz && a.Verdict == chaos.Chaotic && est.Exponent.Number > 1.5*a.Exponent.Number {
			r.Notef("Kantz's estimate is over half as large again; measurement noise lowers lyapunov, and its interval does not allow for that.")
		}
	}
	if len(a.Others) > 0 {
		r.Did("For comparison, the exponent was also estimated by the methods of Rosenstein, Kantz and Wolf.", rosenstein1993, kantz1994, wolf1985)
	}
}
