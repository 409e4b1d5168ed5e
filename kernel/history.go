package kernel

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const (
	// History is not stored between runs, so this run is always the first.
	historySession = 1
	historyBytes   = 4 << 20
)

// history holds the latest cells, oldest first, in about historyBytes.
type history struct {
	entries []entry
	size    int
}

type entry struct {
	line          int
	input, output string
}

func (e entry) size() int { return 64 + len(e.input) + len(e.output) }

func (h *history) add(e entry) {
	h.entries, h.size = append(h.entries, e), h.size+e.size()
	for h.size > historyBytes && len(h.entries) > 1 {
		h.size -= h.entries[0].size()
		h.entries[0], h.entries = entry{}, h.entries[1:]
	}
}

type historyRequest struct {
	Access               string `json:"hist_access_type"`
	Output, Unique       bool
	Session, Start, Stop int
	N                    int
	Pattern              string
}

func (h *history) request(_ context.Context, m *message) (object, error) {
	request := historyRequest{N: -1, Pattern: "*"}
	if err := m.read(&request); err != nil {
		return nil, err
	}
	entries, err := h.find(request)
	rows := make([][3]any, len(entries))
	for i, e := range entries {
		rows[i] = [3]any{historySession, e.line, e.input}
		if request.Output && e.output != "" {
			rows[i][2] = []any{e.input, e.output}
		} else if request.Output {
			rows[i][2] = []any{e.input, nil}
		}
	}
	return object{"history": rows}, err
}

func (h *history) find(r historyRequest) ([]entry, error) {
	switch r.Access {
	case "tail":
		return last(h.entries, r.N), nil
	case "range":
		current := r.Session == 0 || r.Session == historySession
		return slices.DeleteFunc(slices.Clone(h.entries), func(e entry) bool {
			return !current || e.line < r.Start || r.Stop > 0 && e.line >= r.Stop
		}), nil
	case "search":
		found, err := h.search(r.Pattern, r.Unique)
		return last(found, r.N), err
	}
	return nil, &Error{Name: "BadRequest", Value: fmt.Sprintf("hist_access_type is %q; use tail, range or search", r.Access)}
}

// search matches a glob in which * and ? stand for any characters, slashes and
// line ends among them. With unique it keeps the latest of equal cells.
func (h *history) search(glob string, unique bool) (found []entry, err error) {
	pattern, err := regexp.Compile("(?s)^" + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(glob)) + "$")
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, e := range slices.Backward(h.entries) {
		if !seen[e.input] && pattern.MatchString(e.input) {
			found, seen[e.input] = append(found, e), unique
		}
	}
	slices.Reverse(found)
	return found, nil
}

// last returns the last n entries, or all if n is negative.
func last(entries []entry, n int) []entry {
	if n < 0 || n > len(entries) {
		return entries
	}
	return entries[len(entries)-n:]
}
