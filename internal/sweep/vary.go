package sweep

import (
	"encoding/csv"
	"slices"
	"strings"

	"bionic/internal/refuse"
)

// axis is one thing that is varied: a model's parameter or the command's option.
type axis struct {
	name   string
	values []string
	option bool
}

// parseAxis reads NAME=V,V…, where the values are a line of CSV. Dashes before
// the name say that it is an option.
func parseAxis(text string) (axis, error) {
	name, list, _ := strings.Cut(text, "=")
	reader := csv.NewReader(strings.NewReader(list))
	reader.LazyQuotes, reader.TrimLeadingSpace = true, true
	lines, err := reader.ReadAll()
	a := axis{name: strings.TrimLeft(name, "-"), option: strings.HasPrefix(name, "-")}
	if err != nil || len(lines) != 1 || a.name == "" || slices.Contains(lines[0], "") {
		return a, refuse.Input("--vary is %q; give a name and its values, as in channels=20,50,100", text)
	}
	a.values = lines[0]
	return a, nil
}

// combination returns the n-th choice of one value an axis. The last axis turns fastest.
func combination(axes []axis, n int) []string {
	values := make([]string, len(axes))
	for i, a := range slices.Backward(axes) {
		values[i], n = a.values[n%len(a.values)], n/len(a.values)
	}
	return values
}

// columns names the axes in the tables, apart from the columns that are always there.
func columns(axes []axis) []string {
	names := make([]string, 0, len(axes))
	for _, a := range axes {
		name := a.name
		for slices.Contains(slices.Concat([]string{targetColumn}, runColumns(), summaryColumns(), names), name) {
			name = "varied_" + name
		}
		names = append(names, name)
	}
	return names
}
