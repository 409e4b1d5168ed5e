package formats

import (
	"context"
	"slices"
	"strings"

	"bionic/internal/formats/table"
)

// readTable reads delimited text, or a sheet, as whatever it stands for.
func (r *reader) readTable(ctx context.Context, t *table.Table) (*File, error) {
	r.notes = append(r.notes, t.Notes...)
	if shape, found, err := r.findTriangle(t); err != nil {
		return nil, err
	} else if found {
		r.setForm(adjacency)
		return r.tableTriangle(ctx, t, shape)
	}
	labels := labelColumns(t)
	form, err := r.formOfTable(t, labels)
	if err != nil {
		return nil, err
	}
	r.setForm(form)
	switch form {
	case edgeList:
		return r.tableEdges(ctx, t)
	case adjacency:
		return r.tableMatrix(ctx, t, labels)
	case channelRows:
		return r.tableRows(ctx, t, labels)
	}
	return r.tableColumns(ctx, t)
}

// setForm adds the form to the name of the format.
func (r *reader) setForm(f form) {
	name := [...]string{"an edge list", "an adjacency matrix", "a table with a channel in each column", "a table with a channel in each row"}[f]
	if r.format != "" {
		name += " (" + r.format + ")"
	}
	r.format = name
}

func (r *reader) formOfTable(t *table.Table, labels int) (form, error) {
	g := grid{rows: t.Rows, columns: t.Width - labels, headed: t.Header != nil}
	g.ids = g.columns >= 2 && holdsIDs(t, labels) && holdsIDs(t, labels+1)
	if r.As != "" && r.As != "graph" {
		return r.formOf(g)
	}
	first, second := endColumns(t)
	_, _, namedEnds := table.NamedEnds(t.Header)
	named := func(c int) bool { return c < t.Width && !t.Numeric(c) && !holdsTimes(t, c) }
	_, declared := declaredDirection(t)
	switch {
	case labels == 1 && sharesLabels(t):
		return adjacency, nil
	case r.As == "" && r.Channels != "rows" && timeColumn(t.Header) >= 0 && !namedEnds && !named(0) && (r.Want != Graph || !g.ids):
		return channelColumns, nil
	case namedEnds && (g.ids || named(first) || named(second) || r.Want == Graph),
		r.Want == Graph && first > 0 && t.Width <= first+3 && t.Rows > 2*t.Width && second < t.Width && alike(t, first, second),
		declared && g.ids && g.columns <= 4,
		named(first) && named(second) && (r.Want == Graph || t.Width <= second+2 || r.Want == Any && t.Width == second+3),
		r.Want != Traces && named(first) && t.Width == first+2 && holdsIDs(t, first+1),
		r.Want == Graph && t.Width <= first+3 && (named(first+1) || named(first) && t.Rows > 2):
		return edgeList, nil
	case labels == 1 && g.rows == g.columns && r.Want != Traces,
		labels == 1 && r.Want == Graph && named(0):
		return adjacency, nil
	}
	return r.formOf(g)
}

// labelColumns returns 1 if the first column names the rows, and otherwise 0.
func labelColumns(t *table.Table) int {
	counted := t.Rows > 3 && t.Rows == t.Width-1 && table.IsCounting(t.Column(0))
	if t.Width > 1 && (indexColumns(t) == 1 || !t.Numeric(0) || counted || sharesLabels(t)) {
		return 1
	}
	return 0
}

// indexColumns returns 1 if the first column is the index that pandas and R
// write, and otherwise 0.
func indexColumns(t *table.Table) int {
	if len(t.Header) > 1 && slices.Contains([]string{"", "unnamed: 0", "index", "#"}, strings.ToLower(t.Header[0])) {
		return 1
	}
	return 0
}

// sharesLabels reports whether most rows are named as columns are, and the
// table is near enough to square to be meant as a matrix.
func sharesLabels(t *table.Table) bool {
	if len(t.Header) < 3 || t.Rows > 2*t.Width || t.Numeric(0) && t.Rows != t.Width-1 {
		return false
	}
	columns := places(t.Header[1:])
	shared := map[string]bool{}
	for _, row := range t.Sample {
		if _, ok := columns[row[0]]; ok {
			shared[row[0]] = true
		}
	}
	return 2*len(shared) > len(t.Sample) && t.Numeric(1)
}

// places maps each name to its place.
func places(names []string) map[string]int {
	at := make(map[string]int, len(names))
	for i, name := range names {
		at[name] = i
	}
	return at
}

// holdsIDs reports whether a column's sampled values could be node numbers.
func holdsIDs(t *table.Table, column int) bool {
	return t.Numeric(column) && !slices.ContainsFunc(t.Sample, func(row []string) bool {
		value, err := t.Number([]byte(row[column]))
		return err == nil && row[column] != "" && value < 1<<63 && !isID(value)
	})
}

func holdsTimes(t *table.Table, column int) bool {
	_, ok := clockTime(t.Sample[0][column])
	return ok
}

// declaredDirection finds a direction in a comment, as KONECT and SNAP write
// it, or in the Type column that Gephi writes.
func declaredDirection(t *table.Table) (directed, declared bool) {
	said := slices.Clone(t.Comments)
	if c := slices.IndexFunc(t.Header, func(name string) bool { return strings.EqualFold(name, "type") }); c >= 0 {
		same := func(row []string) bool { return row[c] == t.Sample[0][c] }
		if !slices.ContainsFunc(t.Sample, func(row []string) bool { return !same(row) }) {
			said = append(said, t.Sample[0][c])
		}
	}
	for _, text := range said {
		word, rest, _ := strings.Cut(strings.ToLower(text), " ")
		if strings.HasPrefix(rest, "0") || strings.Contains(rest, "false") {
			continue
		}
		switch word {
		case "sym", "bip", "undirected":
			return false, true
		case "asym", "directed":
			return true, true
		}
	}
	return false, false
}
