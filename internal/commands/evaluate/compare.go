package evaluate

import (
	"context"

	"bionic/internal/command"
	"bionic/internal/commands/score"
	"bionic/internal/figure"
	"bionic/internal/parallel"
	"bionic/internal/result"
	"bionic/internal/target"
)

// Compare is `bionic compare`.
var Compare = &command.Command{
	Name:    "compare",
	Summary: "Evaluate several targets side by side",
	Help: `With no target it compares the paper's four models: bp, dbn, lenet5 and kiii.
They are ranked by score, and then each test's verdict and key measures follow.
Each target's whole evaluation is in --json and --report.`,
	Example:  "compare bp kiii",
	Args:     command.Args{Name: "TARGET", Max: command.Many},
	Options:  options,
	OwnSeeds: true,
	Run:      compare,
}

func compare(ctx context.Context, call *command.Call) (*result.Result, error) {
	targets := call.Args
	if len(targets) == 0 {
		targets = target.Named("bp", "dbn", "lenet5", "kiii")
	}
	if err := score.CheckAll(ctx, call, targets); err != nil {
		return nil, err
	}
	evaluations := make([]*result.Result, len(targets))
	err := parallel.For(ctx, len(targets), func(i int) (err error) {
		evaluations[i], err = call.Part(ctx, Command, targets[i], nil)
		return err
	})
	if err != nil {
		return nil, err
	}
	r := &result.Result{Parts: evaluations}
	var ranking *score.Ranking
	if !call.Paper() {
		if ranking, err = score.Rank(call, testsNamed(evaluations, score.Command.Name)); err != nil {
			return nil, err
		}
		r.Notes, r.Figures = ranking.Notes, []figure.Figure{ranking.Picture}
	}
	r.Tables = []*result.Table{sideBySide(evaluations, ranking, call.Int(command.Seeds.Name) > 1), reasons(evaluations, ranking)}
	score.NoteBudgets(call, r)
	return r, nil
}
