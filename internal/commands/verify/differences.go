package verify

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"bionic/internal/report"
	"bionic/internal/result"
)

// differences collects where a new result departs from a saved one. What only
// the new one has is no difference: a later version may measure more.
type differences struct {
	tolerance float64
	compared  int
	rows      [][]any
}

func (d *differences) between(saved, again *result.Result) error {
	var trees [2]any
	for i, r := range []*result.Result{saved, again} {
		stored, err := report.Stored(r)
		if err == nil {
			err = json.Unmarshal([]byte(stored), &trees[i])
		}
		if err != nil {
			return err
		}
	}
	d.walk("", trees[0], trees[1])
	return nil
}

// wording are the keys whose values say nothing of what was found.
var wording = []string{"provenance", "key", "undefined", "title", "columns"}

func (d *differences) walk(path string, saved, now any) {
	switch saved := saved.(type) {
	case map[string]any:
		now, _ := now.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(saved)) {
			if !slices.Contains(wording, key) {
				d.walk(path+"."+key, saved[key], now[key])
			}
		}
	case []any:
		now, _ := now.([]any)
		for i, item := range saved {
			var other any
			if i < len(now) {
				other = now[i]
			}
			d.walk(fmt.Sprintf("%s[%v]", path, label(item, i)), item, other)
		}
	default:
		if d.compared++; !d.agree(saved, now) {
			d.rows = append(d.rows, []any{strings.TrimPrefix(path, "."), words(saved), words(now)})
		}
	}
}

// label names a part by its command and target, and anything else by its place.
func label(item any, place int) any {
	if part, _ := item.(map[string]any); part["command"] != nil {
		return fmt.Sprint(part["command"], " ", part["target"])
	}
	return place
}

func (d *differences) agree(saved, now any) bool {
	x, savedNumber := saved.(float64)
	y, nowNumber := now.(float64)
	if savedNumber && nowNumber {
		return math.Abs(x-y) <= d.tolerance*max(math.Abs(x), math.Abs(y))
	}
	return words(saved) == words(now)
}

func words(value any) string {
	if value == nil {
		return "nothing"
	}
	return fmt.Sprint(value)
}
