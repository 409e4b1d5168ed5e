package plugin

import (
	"context"
	"fmt"

	"bionic/internal/command"
	"bionic/internal/progress"
	"bionic/internal/result"
	"bionic/sdk/conformance"
)

// Check is `bionic plugin check`.
var Check = &command.Command{
	Name:    "plugin check",
	Summary: "Check that a plugin keeps the protocol, and say how to fix it",
	Help: `It checks the handshake, the description, the graph, the traces, that the same
seed gives the same output, cancellation and Advance. MODEL is a plugin's path or
a model's name, and may have parameters.`,
	Example: "plugin check reservoir",
	Args:    command.Args{Name: "MODEL", Min: 1, Max: 1},
	Options: []command.Option{command.JSON},
	Run:     check,
}

func check(ctx context.Context, call *command.Call) (*result.Result, error) {
	program, params, err := call.Loader.Program(call.Args[0].Name)
	if err != nil {
		return nil, err
	}
	config, err := program.Config()
	if err != nil {
		return nil, err
	}
	table := &result.Table{Columns: []string{"check", "outcome"}}
	r := &result.Result{Verdict: "passed", Tables: []*result.Table{table}}
	failed, task := 0, progress.Start(ctx, "checking "+program.Name, 0)
	defer task.End()
	for _, finding := range conformance.Check(ctx, config, params) {
		outcome := "passed"
		if finding.Failed() {
			failed++
			outcome = "failed"
			r.Notef("%s: %v. To fix: %s", finding.Check, finding.Err, finding.Mend)
		} else if finding.Err != nil {
			outcome = finding.Err.Error()
		}
		table.Append(finding.Check, outcome)
	}
	if failed > 0 {
		r.Verdict, r.Failure = "failed", fmt.Sprintf("%s failed %d of %d checks", program.Name, failed, len(table.Rows))
	}
	return r, ctx.Err()
}
