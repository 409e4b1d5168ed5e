package paper

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"bionic/internal/figure"
	"bionic/internal/parallel"
	"bionic/internal/refuse"
	"bionic/internal/report"
	"bionic/internal/result"
)

// tableFiles name the result's tables, in order.
var tableFiles = []string{"table1", "table2", "table3", "table4", "table5", "claims", "audit"}

// prepare finds out that the folder cannot be made before the models run, not after.
func prepare(dir string) error {
	if dir == "" {
		return nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return refuse.Input("--out: %w", err)
	}
	return nil
}

func write(ctx context.Context, dir string, r *result.Result) error {
	jobs := []func() error{
		func() error { return report.Save(filepath.Join(dir, "result.json"), r) },
		func() error { return report.Save(filepath.Join(dir, "report.html"), r) },
	}
	for i, table := range r.Tables {
		for _, format := range []string{".csv", ".tex"} {
			jobs = append(jobs, func() error { return report.SaveTable(filepath.Join(dir, tableFiles[i]+format), table) })
		}
	}
	for i, f := range r.Figures {
		for _, format := range []string{"pdf", "svg", "png"} {
			path := filepath.Join(dir, fmt.Sprintf("figure%d.%s", i+1, format))
			jobs = append(jobs, func() error { return report.SaveFigure(path, f, figure.Options{}, r) })
		}
	}
	return parallel.For(ctx, len(jobs), func(i int) error { return jobs[i]() })
}
