// Package representation is the command that asks whether a model responds to stimuli as a brain does.
package representation

import (
	"context"
	"slices"

	"bionic/internal/command"
	"bionic/internal/refuse"
	"bionic/internal/result"
	"bionic/metrics"
	"bionic/metrics/representation"
)

// Options are the family's own.
type Options struct {
	Brain         string                    `help:"human-it, macaque-v4, or a file of responses or dissimilarities" value:"NAME|FILE" path:"in"`
	BrainVariable string                    `help:"the array to read, in a brain's file that holds several" value:"NAME"`
	Stimuli       string                    `help:"what the brain was shown: a folder or zip of images, or an array with the stimuli first" value:"PATH" path:"in"`
	Similarity    representation.Similarity `help:"how RSA compares dissimilarities; rho-a alone has intervals, and decides the verdict" choices:"rho-a,spearman,tau-a,cosine,whitened"`
	Bootstraps    int                       `help:"draws of the stimuli, for intervals and the verdict" default:"1000" max:"1e5"`
	Twins         int                       `help:"untrained copies of the model, as controls" default:"5" max:"100"`
}

// Family is the family's declaration.
var Family = &command.Family[Options]{
	Name:    "representation",
	Summary: "Ask whether a model responds to stimuli as a brain does",
	Help: `Each layer is set against the brain by representational similarity (RSA), and where
the brain has single units, by debiased CKA and cross-validated predictivity. The
target is a model, or an array of stimuli × units.

The verdict is above controls if some layer beats raw pixels and every layer of
the model's untrained twins; otherwise not above controls, or undetermined.

Several targets are ranked. Two with no --brain give their layer-by-layer CKA.`,
	Example:     "representation lenet5 --brain human-it",
	Kinds:       []metrics.Kind{metrics.ResponsesKind},
	Quantities:  &quantities,
	Measure:     measure,
	OwnControls: true,
	Conclude:    conclude,
	Applies: func(has []metrics.Kind, o Options) bool {
		return o.Brain != "" && slices.Contains(has, metrics.ResponsesKind)
	},
}

// Command is `bionic representation`.
var Command = Family.Command()

func measure(ctx context.Context, s command.Subject, o Options) (*result.Result, error) {
	r := new(result.Result)
	stimuli, err := o.stimuli(ctx, s, r)
	if err != nil {
		return nil, err
	}
	var study representation.Study
	other, count := o.otherModel(s), 0
	hasBrain := o.Brain != "" && !other.IsModel()
	if stimuli != nil {
		s.Shown, other.Shown = &stimuli.Shown, &stimuli.Shown
		// A brain that does not fit is refused before the model trains.
		if hasBrain {
			if study.Brain, err = o.brain(ctx, s, stimuli.Len(), r); err != nil {
				return nil, err
			}
		}
	}
	if study.Model, count, err = layersOf(ctx, s); err != nil {
		return nil, err
	}
	if !hasBrain {
		return r, o.withoutBrain(ctx, r, s, other, study.Model)
	}
	if study.Brain == nil {
		if study.Brain, err = o.brain(ctx, s, count, r); err != nil {
			return nil, err
		}
	}
	if err := o.addControls(ctx, s, &study); err != nil {
		return nil, err
	}
	analysis, err := representation.Analyse(ctx, study, representation.Options{Similarity: o.Similarity, Draws: o.Bootstraps, Seed: s.Seed})
	if err != nil {
		return nil, err
	}
	return r, o.describe(ctx, r, analysis)
}

// withoutBrain keeps the layers for [conclude], or sets them against the model that --brain names.
func (o Options) withoutBrain(ctx context.Context, r *result.Result, s, other command.Subject, layers []*representation.Layer) error {
	if r.Value = layers; o.Brain == "" {
		return nil
	}
	theirs, _, err := layersOf(ctx, other)
	if err != nil {
		return err
	}
	return align(ctx, r, [2]string{s.Target.Name, o.Brain}, layers, theirs)
}

func conclude(results []*result.Result, o Options) (*result.Result, error) {
	switch {
	case o.Brain != "" && len(results) == 1:
		return results[0], nil
	case o.Brain != "":
		return ranked(results), nil
	case len(results) != 2:
		return nil, refuse.Input("name a brain, as in --brain human-it, or two targets to set against each other")
	}
	a, b := results[0], results[1]
	r := &result.Result{Notes: a.Notes, Settings: map[string]any{"stimuli": a.Settings["stimuli"]}}
	return r, align(context.Background(), r, [2]string{a.Target, b.Target}, a.Value.([]*representation.Layer), b.Value.([]*representation.Layer))
}
