package formats

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bionic/internal/formats/graphfile"
	"bionic/internal/formats/table"
	"bionic/internal/refuse"
	"bionic/metrics"
)

// scanNumbers passes each row's label, if the table has a label column, and its numbers to visit.
func scanNumbers(ctx context.Context, t *table.Table, labels int, blank float64, visit func(row int, label string, values []float64)) error {
	return t.Scan(ctx, func() func(*table.Row) error {
		values := make([]float64, t.Width)
		return func(row *table.Row) error {
			if labels == 0 && row.Plain(values) {
				visit(row.Index, "", values)
				return nil
			}
			cells, err := row.Cells()
			if err != nil {
				return err
			}
			for c := labels; c < len(cells); c++ {
				if len(cells[c]) == 0 {
					values[c] = blank
				} else if values[c], err = t.Number(cells[c]); err != nil {
					return fmt.Errorf("column %s: %w", columnName(t, c), err)
				}
			}
			visit(row.Index, string(bytes.Join(cells[:labels], nil)), values[labels:])
			return nil
		}
	})
}

func (r *reader) tableMatrix(ctx context.Context, t *table.Table, labels int) (*File, error) {
	n := t.Width - labels
	// Most entries of a connectome are zero, so their number is bounded by the text and not by n².
	if err := refuse.IfTooLarge(fmt.Sprintf("a %d x %d matrix", t.Rows, n), min(32*float64(t.Rows)*float64(n), 16*float64(t.Bytes()))); err != nil {
		return nil, err
	}
	rowLabels, rows := make([]string, t.Rows), make([][]metrics.Edge, t.Rows)
	err := scanNumbers(ctx, t, labels, 0, func(row int, label string, values []float64) {
		rowLabels[row], rows[row] = label, graphfile.RowEntries(row, values)
	})
	if err != nil {
		return nil, err
	}
	var columnLabels []string
	if t.Header != nil {
		columnLabels = t.Header[labels:]
	}
	if labels == 0 {
		rowLabels = nil
	}
	if t.Rows != n {
		return nil, notSquare(t.Rows, n, rowLabels, columnLabels)
	}
	entries := slices.Concat(rows...)
	names, err := r.matchLabels(entries, rowLabels, columnLabels)
	if err != nil {
		return nil, err
	}
	return r.matrix(n, entries, names)
}

func (r *reader) matrix(n int, entries []metrics.Edge, labels []string) (*File, error) {
	parsed, err := graphfile.Matrix(n, entries)
	if err != nil {
		return nil, err
	}
	parsed.Graph.Labels = labels
	r.notes = append(r.notes, parsed.Notes...)
	return &File{Graph: parsed.Graph}, nil
}

func notSquare(rows, columns int, rowLabels, columnLabels []string) error {
	return fmt.Errorf("the matrix is %d x %d, and an adjacency matrix must be square%s", rows, columns, unmatched(rowLabels, columnLabels))
}

// unmatched lists the labels that are on one side only.
func unmatched(rows, columns []string) (text string) {
	if rows == nil || columns == nil {
		return ""
	}
	if lone := absent(columns, rows); lone != nil {
		text += "; columns with no row: " + some(lone)
	}
	if lone := absent(rows, columns); lone != nil {
		text += "; rows with no column: " + some(lone)
	}
	return text
}

// absent returns the names that are not among others.
func absent(names, others []string) (lone []string) {
	at := places(others)
	for _, name := range names {
		if _, ok := at[name]; !ok {
			lone = append(lone, name)
		}
	}
	return lone
}

// some lists the first few names.
func some(names []string) string {
	const most = 8
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// matchLabels returns the nodes' labels. If the columns are in another order
// than the rows, it renumbers the entries' columns to match.
func (r *reader) matchLabels(entries []metrics.Edge, rows, columns []string) ([]string, error) {
	switch {
	case rows == nil || columns == nil:
		return slices.Concat(rows, columns), nil
	case slices.Equal(rows, columns):
		return rows, nil
	}
	at := places(rows)
	if len(at) == len(rows) && absent(rows, columns) == nil {
		for i := range entries {
			entries[i].To = int32(at[columns[entries[i].To]])
		}
		r.note("The columns were in another order than the rows, and were matched to them by label.")
		return rows, nil
	}
	counted := table.IsCounting(rows) && table.IsCounting(columns)
	for i, name := range columns {
		if _, shared := at[name]; shared && rows[i] != name && !counted {
			return nil, errors.New("the rows and columns of the matrix have different labels" + unmatched(rows, columns))
		}
	}
	r.note("Rows and columns have different labels, and were matched by position%s.", unmatched(rows, columns))
	if table.IsCounting(rows) {
		return columns, nil
	}
	return rows, nil
}
