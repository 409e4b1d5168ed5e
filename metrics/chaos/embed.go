package chaos

import (
	"context"
	"fmt"
	"math"
)

const (
	// fallbackDim serves where no embedding is found.
	fallbackDim = 4
	// coarseDelay is the longest delay of a series that counts as coarsely sampled.
	coarseDelay = 12
	// dimPeriods is how much of a long series chooses the dimension, since each
	// one tried needs an index of its own.
	dimPeriods = 1000
)

// Rule is a way to choose an embedding.
type Rule string

// The rules.
const (
	ByFalseNeighbours Rule = "false-neighbours" // with the delay by mutual information
	ByCao             Rule = "cao"              // with the delay by mutual information
	ByCC              Rule = "cc"
)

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
		if e, a.NoEmbedding = s.unfold(ctx, e, o); failed(a.NoEmbedding) {
			return a.NoEmbedding
		}
	}
	a.Embedding = e
	a.Steps = given(o.Steps, max(o.Fit.To, a.usualSteps(a.Method, n)))
	return nil
}

// usualSteps is how far to follow neighbours in a series of n samples.
func (a *Analysis) usualSteps(method Method, n int) int {
	period := max(int(math.Ceil(a.MeanPeriod)), a.Embedding.Theiler)
	if method == Transverse {
		// Weak chaos takes many turns to show, and a short series has few to spare.
		return min(max(30, 15*period), n/4)
	}
	return min(max(30, 10*period), n/10)
}

// unfold gives e a dimension. With an error, that is the fallback.
func (s Series) unfold(ctx context.Context, e Embedding, o Options) (_ Embedding, err error) {
	if e.Dim, err = s.dim(ctx, o.Rule, e); err == nil {
		return e, nil
	}
	// In a coarsely sampled flow, the first minimum of the information can fall
	// between samples, and the delay found is then the second.
	if shorter := e; o.Delay == Auto && e.Delay > 1 && e.Delay <= coarseDelay {
		var again error
		shorter.Delay /= 2
		if shorter.Dim, again = s.dim(ctx, o.Rule, shorter); again == nil || failed(again) {
			return shorter, again
		}
	}
	e.Dim = fallbackDim
	return e, err
}

func given(setting, otherwise int) int {
	if setting == Auto {
		return otherwise
	}
	return setting
}

// dim applies a rule to the series, or to the middle of a long one.
func (s Series) dim(ctx context.Context, rule Rule, e Embedding) (int, error) {
	if most := max(longSeries, dimPeriods*min(max(e.Theiler, 4*e.Delay), len(s.x))); len(s.x) > most {
		s.x = s.x[(len(s.x)-most)/2:][:most]
	}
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
