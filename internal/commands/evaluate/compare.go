package evaluate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"bionic/internal/command"
	"bionic/internal/parallel"
	"bionic/internal/report"
	"bionic/internal/result"
	"bionic/internal/target"
)

// Compare is `bionic compare`.
var Compare = &command.Command{
	Name:    "compare",
	Summary: "Evaluate several targets side by side",
	Help: `With no target it compares the paper's four models: bp, dbn, lenet5 and kiii.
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
	if err := checkAll(ctx, call, targets); err != nil {
		return nil, err
	}
	r := &result.Result{Parts: make([]*result.Result, len(targets))}
	err := parallel.For(ctx, len(targets), func(i int) (err error) {
		r.Parts[i], err = call.Part(ctx, Command, targets[i], nil)
		return err
	})
	if err != nil {
		return nil, err
	}
	r.Tables = []*result.Table{sideBySide(r.Parts), reasons(r.Parts)}
	for _, evaluation := range r.Parts {
		if data, used := evaluation.Settings["data"]; used {
			r.Set("data", data)
		}
		if budget, short := evaluation.Settings["budget"]; short {
			r.Notef("%s ran on a short budget: %s", evaluation.Target, budget)
		}
	}
	if call.Int(command.Seeds.Name) > 1 {
		r.Notef("values are means over %d seeds ± half their 95%% interval", call.Int(command.Seeds.Name))
	}
	return r, nil
}

// checkAll finds a wrong name or parameter before any model starts to train.
func checkAll(ctx context.Context, call *command.Call, targets []target.Target) error {
	options, err := call.TargetOptions()
	if err != nil {
		return err
	}
	faults := make([]error, len(targets))
	err = parallel.For(ctx, len(targets), func(i int) error {
		_, _, faults[i] = call.Loader.Offers(ctx, targets[i], options)
		return nil
	})
	return cmp.Or(err, cmp.Or(faults...))
}

// sideBySide has a column a target, and rows for each test's verdict and key measures.
func sideBySide(evaluations []*result.Result) *result.Table {
	table := &result.Table{Columns: []string{"test"}}
	var tests []string
	rows := map[string][][]any{}
	set := func(test, label string, column int, cell any) {
		if rows[test] == nil {
			tests = append(tests, test)
		}
		i := slices.IndexFunc(rows[test], func(row []any) bool { return row[0] == label })
		if i < 0 {
			i = len(rows[test])
			rows[test] = append(rows[test], append([]any{label}, make([]any, len(evaluations))...))
		}
		rows[test][i][1+column] = cell
	}
	for column, evaluation := range evaluations {
		table.Columns = append(table.Columns, evaluation.Target)
		for _, test := range evaluation.Parts {
			set(test.Command, test.Command, column, test.Verdict)
			if clock, timed := test.Settings["clock"]; timed {
				set(test.Command, "clock", column, fmt.Sprint(clock))
			}
			for _, m := range test.Measures {
				if m.Key {
					set(test.Command, label(m), column, cell(m, evaluation.Settings["seeds"] != nil))
				}
			}
		}
	}
	for _, test := range tests {
		table.Rows = append(table.Rows, rows[test]...)
	}
	return table
}

// label has the unit, so that values in different units never share a row.
func label(m result.Measure) string {
	if m.Unit == "" {
		return m.Name
	}
	return m.Name + " (" + m.Unit + ")"
}

func cell(m result.Measure, withInterval bool) any {
	switch {
	case !m.Defined():
		return "undefined"
	case withInterval && m.Interval != nil:
		return report.Cell(m.Value) + " ± " + report.Cell((m.Interval[1]-m.Interval[0])/2)
	}
	return m.Value
}

func reasons(evaluations []*result.Result) *result.Table {
	table := &result.Table{Title: "Why", Columns: []string{"target", "test", "reason"}}
	for _, evaluation := range evaluations {
		for _, test := range evaluation.Parts {
			table.Append(evaluation.Target, test.Command, test.Reason)
		}
	}
	return table
}
