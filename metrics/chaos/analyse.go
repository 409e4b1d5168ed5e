package chaos

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"bionic/metrics"
	"bionic/metrics/signal"
)

// Auto leaves a setting to [Analyse].
const Auto = -1

const (
	// A verdict on a series that neither settles nor repeats needs this many samples and mean periods.
	fewestSamples, fewestPeriods = 500, 20
	// regular is the K of the 0-1 test under which a series is not chaotic.
	regular = 0.1
)

// Options are the settings of [Analyse]. Start from [DefaultOptions].
type Options struct {
	// Method, if set, runs alone. Otherwise Transverse decides, and a
	// deterministic series gets every other measure too.
	Method Method
	// Rule chooses what Embedding leaves at Auto, looking for a delay up to MaxDelay.
	Rule Rule
	Embedding
	MaxDelay int
	// Steps is how far neighbours are followed. Fit, if not zero, is the range to fit.
	Steps int
	Fit   Range
	// Surrogates is their count in the test for determinism. With 0 there is
	// no test, and so no series is found chaotic or stochastic.
	Surrogates int
	Seed       uint64
}

// DefaultOptions leaves every setting to [Analyse].
func DefaultOptions() Options {
	return Options{Rule: ByFalseNeighbours, Embedding: Embedding{Auto, Auto, Auto}, MaxDelay: Auto, Steps: Auto, Surrogates: Auto, Seed: 1}
}

// Analysis is all that was found of one series.
type Analysis struct {
	Finding
	// Estimate is that of the deciding method. Its exponent is undefined if the
	// analysis ended early, or if no method was named and the series is not chaotic.
	Estimate
	// Embedding and Steps are those used. They are zero if the analysis ended before choosing them.
	Embedding Embedding
	Steps     int
	// NoEmbedding, if not nil, is why no dimension was found and 4 was used.
	NoEmbedding error
	// MeanPeriod is in samples, and 0 where it was not needed.
	MeanPeriod float64
	// Determinism is nil where the test was not run.
	Determinism *Determinism
	// ZeroOne is nil unless that test passed.
	ZeroOne *Value
	// Others and CorrelationDimension are nil unless it passed and no method was named.
	Others               []Estimate
	CorrelationDimension *Value
}

// Analyse says what kind of motion x shows. The first of these that holds decides:
//
//  1. Converging: the second half is constant, or the SD falls in each quarter to under 0.1 of the first.
//  2. Periodic: the second half repeats.
//  3. Undetermined: there are under 500 samples or 20 mean periods, or no delay is found.
//  4. Periodic: the autocorrelation returns to 0.8 after n/4 samples, and neighbours
//     stay together or one of the tests in 5 and 6 rules chaos out.
//  5. Stochastic: [Series.Determinism] fails.
//  6. Chaotic: an embedding was found, neighbours part exponentially, [Series.ZeroOne]
//     is not under 0.1, and the series comes back to its states.
//  7. Undetermined.
//
// It stops at the first three, unless o asks for Wolf's method or a given fit,
// which have a value whatever the verdict.
func Analyse(ctx context.Context, x []float64, o Options) (*Analysis, error) {
	if err := signal.CheckFinite(x); err != nil {
		return nil, err
	}
	a := &Analysis{Finding: settles(x), Estimate: Estimate{Method: cmp.Or(o.Method, Transverse)}}
	s, err := NewSeries(x)
	if err != nil {
		a.conclude(tooShort(len(x)))
	} else {
		err = a.run(ctx, s, o)
	}
	if failed(err) {
		return nil, err
	}
	if err != nil {
		a.conclude(Finding{Undetermined, err.Error()})
		a.Exponent = Value{Undefined: err}
	}
	return a, nil
}

// conclude keeps the first finding.
func (a *Analysis) conclude(f Finding) { a.Finding = cmp.Or(a.Finding, f) }

func tooShort(n int) Finding {
	if n >= fewestSamples {
		return Finding{}
	}
	return found(Undetermined, "%d samples given, and %d are needed", n, fewestSamples)
}

func (a *Analysis) run(ctx context.Context, s Series, o Options) (err error) {
	// bare is a request for one number, with no verdict to pay for.
	bare := o.Method != "" && o.Surrogates == 0
	if !bare || o.Theiler == Auto {
		a.MeanPeriod = s.MeanPeriod()
	}
	a.screen(s)
	if a.made() && o.Method != Wolf && o.Fit == (Range{}) {
		return metrics.Undefined(a.Reason)
	}
	if err := a.embed(ctx, s, o); err != nil {
		return err
	}
	if a.Estimate, err = s.Estimate(ctx, a.Method, a.Embedding, a.Steps, o.Fit); err != nil {
		return err
	}
	if bare {
		a.conclude(untested)
	}
	if !a.made() {
		if err := a.judge(ctx, s, o); err != nil {
			return err
		}
	}
	if o.Method != "" {
		return nil
	}
	if a.Verdict != Chaotic && a.Finding != untested && o.Fit == (Range{}) {
		a.Exponent = Value{Undefined: a.withoutExponent()}
	}
	if a.Determinism != nil && a.Determinism.Passed() {
		return a.support(ctx, s)
	}
	return nil
}

// withoutExponent says why a series that is not chaotic has no exponent.
func (a *Analysis) withoutExponent() error {
	if a.Verdict == Undetermined {
		return cmp.Or(a.Doubt, a.NoEmbedding, error(metrics.Undefined(a.Reason)))
	}
	return metrics.Undefinedf("the series is %s", a.Verdict)
}

var untested = Finding{Undetermined, "with no surrogates, chaos cannot be told from noise"}

// screen makes the findings that need no embedding.
func (a *Analysis) screen(s Series) {
	n := len(s.x)
	if period := s.period(); period > 0 {
		a.conclude(found(Periodic, "the series repeats every %d samples", period))
	}
	a.conclude(tooShort(n))
	if needed := math.Ceil(fewestPeriods * a.MeanPeriod); float64(n) < needed {
		a.conclude(found(Undetermined, "the series is too short or drifts: %d samples given, and %d mean periods need %.0f", n, fewestPeriods, needed))
	}
}

// judge makes the findings that follow from the divergence and the test for determinism.
func (a *Analysis) judge(ctx context.Context, s Series, o Options) error {
	if a.Doubt != nil && !a.Curve.parting() {
		if a.conclude(s.recurs()); a.made() {
			return nil
		}
	}
	if o.Surrogates == 0 {
		a.conclude(untested)
		return nil
	}
	d, err := s.Determinism(ctx, a.Embedding, o.Surrogates, o.Seed)
	if err != nil {
		return err
	}
	a.Determinism = &d
	prediction := fmt.Sprintf("the prediction error is %.2g of the surrogates'", d.Ratio())
	if !d.Passed() {
		a.conclude(s.recurs())
		a.conclude(found(Stochastic, "%s: this is noise, or chaos of too high a dimension to see in one series", prediction))
		return nil
	}
	if a.ZeroOne, err = value(s.ZeroOne(ctx, o.Seed)); err != nil {
		return err
	}
	doubt := cmp.Or(a.Doubt, a.NoEmbedding)
	if k := a.ZeroOne; k.Undefined == nil && k.Number < regular {
		a.conclude(s.recurs())
		doubt = metrics.Undefinedf("the 0-1 test finds regular motion (K = %.2f)", k.Number)
	}
	if doubt == nil {
		if doubt = s.drift(ctx, a.Embedding); failed(doubt) {
			return doubt
		}
	}
	if doubt != nil {
		a.conclude(found(Undetermined, "%s, as in a deterministic series, but chaos is not shown (%v)", prediction, doubt))
	} else {
		a.conclude(found(Chaotic, "neighbours part exponentially (R² %.3f), and %s", a.Fit.RSquared, prediction))
	}
	return nil
}

// support adds the measures that describe a deterministic series.
func (a *Analysis) support(ctx context.Context, s Series) (err error) {
	for _, method := range []Method{Rosenstein, Kantz, Wolf} {
		est, err := s.Estimate(ctx, method, a.Embedding, min(a.Steps, a.usualSteps(method, len(s.x))), Range{})
		if err != nil {
			return err
		}
		a.Others = append(a.Others, est)
	}
	a.CorrelationDimension, err = value(s.CorrelationDimension(ctx, a.Embedding))
	return err
}
