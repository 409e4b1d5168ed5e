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
	// fallbackDim serves where no embedding is found.
	fallbackDim = 4
)

// Rule is a way to choose an embedding.
type Rule string

// The rules.
const (
	ByFalseNeighbours Rule = "false-neighbours" // with the delay by mutual information
	ByCao             Rule = "cao"              // with the delay by mutual information
	ByCC              Rule = "cc"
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
	// Support is nil unless the series is deterministic and no method was named.
	Support *Support
}

// Support holds the measures that describe a deterministic series and do not decide its verdict.
type Support struct {
	Estimates                     []Estimate
	ZeroOne, CorrelationDimension Value
}

// Analyse says what kind of motion x shows. The first of these that holds decides:
//
//  1. Converging: the second half is constant, or the SD falls in each quarter to under 0.1 of the first.
//  2. Periodic: the second half repeats.
//  3. Undetermined: there are under 500 samples or 20 mean periods, or no delay is found.
//  4. Periodic: neighbours do not part exponentially, and the autocorrelation returns to 0.8 after n/4 samples.
//  5. Stochastic: [Series.Determinism] fails.
//  6. Chaotic: an embedding was found, and neighbours part exponentially.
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
		a.Exponent = Value{Undefined: cmp.Or(a.Doubt, error(metrics.Undefined(a.Reason)))}
	}
	if a.Determinism != nil && a.Determinism.Passed() {
		a.Support, err = s.support(ctx, a.Embedding, a.Steps, o.Seed)
	}
	return err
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

// embed fills in what the options leave at Auto.
func (a *Analysis) embed(ctx context.Context, s Series, o Options) (err error) {
	e, n, period := o.Embedding, len(s.x), int(math.Ceil(a.MeanPeriod))
	e.Theiler = given(e.Theiler, period)
	limit := given(o.MaxDelay, min(max(200, period), n/10))
	if o.Rule == ByCC && (e.Dim == Auto || e.Delay == Auto) {
		cc, err := s.CC(ctx, limit)
		if err != nil {
			return err
		}
		e.Dim, e.Delay = given(e.Dim, cc.Dim), given(e.Delay, cc.Delay)
	}
	if e.Delay == Auto {
		if e.Delay, err = s.Delay(ctx, limit); err != nil {
			return err
		}
	}
	if e.Dim == Auto {
		if e.Dim, err = s.dim(ctx, o.Rule, e); failed(err) {
			return err
		} else if err != nil {
			e.Dim, a.NoEmbedding = fallbackDim, err
		}
	}
	a.Embedding, a.Steps = e, given(o.Steps, max(o.Fit.To, min(max(30, 10*max(period, e.Theiler)), n/10)))
	return nil
}

func given(setting, otherwise int) int {
	if setting == Auto {
		return otherwise
	}
	return setting
}

func (s Series) dim(ctx context.Context, rule Rule, e Embedding) (int, error) {
	switch rule {
	case ByFalseNeighbours:
		return s.DimByFalseNeighbours(ctx, e.Delay, e.Theiler)
	case ByCao:
		cao, err := s.Cao(ctx, e.Delay, e.Theiler)
		if err != nil {
			return 0, err
		}
		return cao.Dim()
	}
	return 0, fmt.Errorf("unknown rule %q", rule)
}

// judge makes the findings that follow from the divergence and the test for determinism.
func (a *Analysis) judge(ctx context.Context, s Series, o Options) error {
	if a.Doubt != nil {
		if r := s.recurrence(); r >= recurs {
			a.conclude(found(Periodic, "the autocorrelation returns to %.2f after a quarter of the series, so the phase is never lost", r))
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
	switch doubt := cmp.Or(a.NoEmbedding, a.Doubt); {
	case !d.Passed():
		a.conclude(found(Stochastic, "%s: this is noise, or chaos of too high a dimension to see in one series", prediction))
	case doubt != nil:
		a.conclude(found(Undetermined, "%s, as in a deterministic series, but %v", prediction, doubt))
	default:
		a.conclude(found(Chaotic, "neighbours part exponentially (R² %.3f), and %s", a.Fit.RSquared, prediction))
	}
	return nil
}

func (s Series) support(ctx context.Context, e Embedding, steps int, seed uint64) (*Support, error) {
	var sup Support
	for _, method := range []Method{Rosenstein, Kantz, Wolf} {
		est, err := s.Estimate(ctx, method, e, steps, Range{})
		if err != nil {
			return nil, err
		}
		sup.Estimates = append(sup.Estimates, est)
	}
	sup.ZeroOne.Number, sup.ZeroOne.Undefined = s.ZeroOne(ctx, seed)
	sup.CorrelationDimension.Number, sup.CorrelationDimension.Undefined = s.CorrelationDimension(ctx, e)
	for _, v := range []Value{sup.ZeroOne, sup.CorrelationDimension} {
		if failed(v.Undefined) {
			return nil, v.Undefined
		}
	}
	return &sup, nil
}
