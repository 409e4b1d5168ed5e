package representation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"bionic/internal/parallel"
	"bionic/internal/progress"
	"bionic/internal/refuse"
	"bionic/metrics"
)

// The verdicts, beside [metrics.Undetermined].
const (
	AboveControls    metrics.Verdict = "above controls"
	NotAboveControls metrics.Verdict = "not above controls"
)

// FewestStimuli is how many stimuli a verdict needs.
const FewestStimuli = 20

// Study is a model and a brain that met the same stimuli, and the controls.
type Study struct {
	Brain *metrics.Responses
	Model []*Layer
	// Pixels is the stimuli themselves, and each of Twins the model's layers with
	// untrained weights. Without both there are scores and no verdict.
	Pixels *Layer
	Twins  [][]*Layer
}

// Options are the settings of [Analyse].
type Options struct {
	// Similarity is what RSA reports. Only [RhoA] has intervals, and it alone decides the verdict.
	Similarity Similarity
	// Draws is the size of the bootstrap. With 0 there is none, and no verdict.
	Draws int
	Seed  uint64
}

// DefaultOptions returns the command's defaults.
func DefaultOptions() Options { return Options{Similarity: RhoA, Draws: 1000, Seed: 1} }

// Value is a measure, or why there is none.
type Value struct {
	metrics.Estimate
	Undefined error
}

func valueOf(x float64, undefined error) Value {
	return Value{metrics.Estimate{Value: x, Low: math.NaN(), High: math.NaN()}, undefined}
}

// Score is one layer against the brain. Only RSA has an interval; the others' ends are NaN.
type Score struct {
	*Layer
	RSA, CKA, Predictivity Value

	rho   float64
	draws Resampled
}

// Analysis is the outcome of [Analyse].
type Analysis struct {
	Verdict metrics.Verdict
	Reason  string
	// Brain has the subjects' mean RDM, and the responses where there are any.
	Brain           *Layer
	Subjects, Draws int
	// Layers, Pixels and Twins follow the study's. Best is the layer of highest RSA.
	Layers       []*Score
	Best, Pixels *Score
	Twins        [][]*Score
	// Margins has each layer's lead over the control that it beats least, in standard errors.
	Margins []float64
	// Threshold is the margin that some layer must exceed.
	Threshold float64
	// AcrossSubjects says that a layer also passes when the subjects are drawn too.
	AcrossSubjects bool

	CeilingLow, CeilingHigh, PredictivityCeiling Value
}

// Analyse scores each layer and each control against the brain, as far as the brain's data allow.
func Analyse(ctx context.Context, study Study, o Options) (*Analysis, error) {
	a := &Analysis{PredictivityCeiling: valueOf(PredictivityCeiling(study.Brain))}
	subjects, err := a.takeBrain(ctx, study.Brain)
	if err != nil {
		return nil, err
	}
	var all []*Score
	enter := func(layers ...*Layer) (scores []*Score) {
		for _, layer := range layers {
			scores = append(scores, &Score{Layer: layer})
		}
		all = append(all, scores...)
		return scores
	}
	a.Layers = enter(study.Model...)
	if study.Pixels != nil {
		a.Pixels = enter(study.Pixels)[0]
	}
	for _, twin := range study.Twins {
		a.Twins = append(a.Twins, enter(twin...))
	}
	if err := a.score(ctx, all, subjects, study.Brain, o.Similarity); err != nil {
		return nil, err
	}
	if err := a.chooseBest(); err != nil {
		return nil, err
	}
	low, high, undefined := o.Similarity.Ceilings(subjects)
	a.CeilingLow, a.CeilingHigh = valueOf(low, undefined), valueOf(high, undefined)
	all = slices.DeleteFunc(all, func(s *Score) bool { return s.RDM == nil })
	if a.Draws = o.Draws; o.Draws > 1 {
		if err := a.resample(ctx, all, subjects, o); err != nil {
			return nil, err
		}
	}
	a.judge(slices.DeleteFunc(all, func(s *Score) bool { return slices.Contains(a.Layers, s) }), o)
	return a, nil
}

func (a *Analysis) takeBrain(ctx context.Context, brain *metrics.Responses) (subjects []RDM, err error) {
	if len(brain.Subjects) == 0 {
		whole := *brain
		whole.Layers = nil
		layers, err := Summarise(ctx, "the brain", &whole)
		if err != nil {
			return nil, err
		}
		if a.Brain, a.Subjects = layers[0], 1; a.Brain.RDM == nil {
			return nil, refuse.Input("%v", a.Brain.NoRDM)
		}
		return []RDM{a.Brain.RDM}, nil
	}
	a.Brain, a.Subjects = &Layer{Name: "the brain", RDM: make(RDM, len(brain.Subjects[0]))}, len(brain.Subjects)
	for i, own := range brain.Subjects {
		if length := dot(own, own); len(own) != len(a.Brain.RDM) || len(own) < 6 || !(length < math.Inf(1)) || slices.Min(own) == slices.Max(own) {
			return nil, refuse.Input("the dissimilarities of subject %d must be finite, differ from each other, and be of the same 4 or more stimuli as the first's", i+1)
		}
		for p, x := range own {
			a.Brain.RDM[p] += x / float32(a.Subjects)
		}
		subjects = append(subjects, own)
	}
	return subjects, nil
}

func (a *Analysis) score(ctx context.Context, all []*Score, subjects []RDM, brain *metrics.Responses, by Similarity) error {
	n := a.Brain.RDM.Stimuli()
	pooled, _ := RhoA.pools(subjects) // as rho-a is linear in the subjects' ranks
	task := progress.Start(ctx, "scoring layers", 100*len(all))
	defer task.End()
	return parallel.For(ctx, len(all), func(i int) error {
		ctx, done := task.Part(ctx, 100)
		defer done()
		s := all[i]
		if own := s.RDM.Stimuli(); s.RDM != nil && own != n || s.gram.Rows > 0 && s.gram.Rows != n {
			return refuse.Input("%s has responses to %d stimuli, and the brain to %d", s.Name, max(own, s.gram.Rows), n)
		}
		if s.RSA = valueOf(0, s.NoRDM); s.RDM != nil {
			s.rho = rhoOfRanks(s.RDM.ranks(), pooled) / float64(len(subjects))
			if s.RSA.Value = s.rho; by != RhoA {
				s.RSA.Value = by.Score(s.RDM, subjects)
			}
		}
		s.CKA, s.Predictivity = valueOf(CKA(a.Brain, s.Layer)), valueOf(0, a.Brain.needGram())
		if s.Predictivity.Undefined == nil {
			s.Predictivity = valueOf(s.Layer.Predictivity(ctx, brain.Patterns))
		}
		if err := s.Predictivity.Undefined; !errors.As(err, new(metrics.Undefined)) {
			return err
		}
		return nil
	})
}

func (a *Analysis) chooseBest() error {
	undefined := errors.New("the model has no layers")
	for _, s := range slices.Backward(a.Layers) {
		if undefined = cmp.Or(s.NoRDM, undefined); s.RDM != nil && (a.Best == nil || s.RSA.Value >= a.Best.RSA.Value) {
			a.Best = s
		}
	}
	if a.Best == nil {
		return refuse.Input("no layer can be compared: %v", undefined)
	}
	return nil
}

func (a *Analysis) resample(ctx context.Context, all []*Score, subjects []RDM, o Options) error {
	rdms := make([]RDM, len(all))
	for i, s := range all {
		rdms[i] = s.RDM
	}
	draws, ceiling, err := Bootstrap(ctx, rdms, subjects, o.Draws, o.Seed)
	if err != nil {
		return err
	}
	bound := func(v *Value, draws []float64) {
		if o.Similarity == RhoA && draws != nil {
			half := distuv.UnitNormal.Quantile(0.975) * stat.StdDev(draws, nil)
			v.Low, v.High = max(v.Value-half, -1), min(v.Value+half, 1)
		}
	}
	for i, s := range all {
		s.draws = draws[i]
		bound(&s.RSA, s.draws.Stimuli)
	}
	bound(&a.CeilingLow, ceiling)
	return nil
}

// judge asks whether some layer beats zero and every control, by a one-sided test
// at 5% shared among the layers.
func (a *Analysis) judge(controls []*Score, o Options) {
	a.Verdict = metrics.Undetermined
	switch n := a.Brain.RDM.Stimuli(); {
	case n < FewestStimuli:
		a.Reason = fmt.Sprintf("a verdict needs %d stimuli, and there are %d", FewestStimuli, n)
	case a.Pixels == nil || len(a.Twins) == 0:
		a.Reason = "a verdict needs raw pixels and untrained twins to compare with"
	case o.Draws < 2:
		a.Reason = "a verdict needs the bootstrap"
	}
	if a.Reason != "" {
		return
	}
	none := make([]float64, o.Draws)
	controls = append(controls, &Score{Layer: &Layer{Name: "zero"}, draws: Resampled{none, none}})
	a.Threshold = distuv.UnitNormal.Quantile(1 - 0.05/float64(len(a.Layers)))
	var leader, rival *Score
	for _, s := range a.Layers {
		margin, nearest := s.lead(controls, func(r Resampled) []float64 { return r.Stimuli })
		if s.RDM != nil && (leader == nil || margin > slices.Max(a.Margins)) {
			leader, rival = s, nearest
		}
		a.Margins = append(a.Margins, margin)
		if both, _ := s.lead(controls, func(r Resampled) []float64 { return r.Both }); a.Subjects >= 4 && min(margin, both) > a.Threshold {
			a.AcrossSubjects = true
		}
	}
	control := "the untrained " + rival.Name
	if rival == a.Pixels || rival.RDM == nil {
		control = rival.Name
	}
	scope := "in this recording"
	if a.AcrossSubjects {
		scope = "across subjects"
	} else if a.Subjects > 1 {
		scope = fmt.Sprintf("in these %d subjects", a.Subjects)
	}
	margin := slices.Max(a.Margins)
	figures := fmt.Sprintf("its rho-a is %.3f against %.3f for %s, a difference of %.1f standard errors where %.1f are needed", leader.rho, rival.rho, control, margin, a.Threshold)
	if margin > a.Threshold {
		a.Verdict, a.Reason = AboveControls, fmt.Sprintf("layer %s is nearer the brain than every control %s: %s", leader.Name, scope, figures)
	} else {
		a.Verdict, a.Reason = NotAboveControls, fmt.Sprintf("no layer beats every control, and %s comes nearest: %s", leader.Name, figures)
	}
}

// lead returns the least of (layer − control) / SE over the controls, and that control.
func (s *Score) lead(controls []*Score, draws func(Resampled) []float64) (least float64, nearest *Score) {
	if s.RDM == nil {
		return math.Inf(-1), nil
	}
	differences := make([]float64, len(s.draws.Stimuli))
	for _, control := range controls {
		for i, x := range draws(control.draws) {
			differences[i] = draws(s.draws)[i] - x
		}
		// A control that is the layer itself differs only by rounding.
		if z := (s.rho - control.rho) / max(stat.StdDev(differences, nil), 1e-4); nearest == nil || z < least {
			least, nearest = z, control
		}
	}
	return least, nearest
}
