package target

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"bionic/internal/refuse"
)

// Spec writes a model and its parameters as a target's name, such as
// "kiii:channels=30,wiring=paper". The model may have parameters already; those
// given here take their place.
func Spec(model string, params map[string]string) string {
	name, written := splitSpec(model)
	pairs := slices.DeleteFunc(splitParams(written), func(pair string) bool {
		param, _, _ := strings.Cut(pair, "=")
		_, replaced := params[param]
		return replaced
	})
	for _, param := range slices.Sorted(maps.Keys(params)) {
		pairs = append(pairs, param+"="+params[param])
	}
	if len(pairs) == 0 {
		return name
	}
	return name + ":" + strings.Join(pairs, ",")
}

// splitSpec cuts at the first colon that does not belong to a path, as a drive's does.
func splitSpec(spec string) (name, params string) {
	if at := regexp.MustCompile(`:(\w+=|[^/\\:]*$)`).FindStringIndex(spec); at != nil {
		return spec[:at[0]], spec[at[0]+1:]
	}
	return spec, ""
}

// splitParams cuts only at commas that begin a parameter, so a value may hold others.
func splitParams(params string) []string {
	var pairs []string
	for field := range strings.SplitSeq(params, ",") {
		if len(pairs) > 0 && !strings.Contains(field, "=") {
			pairs[len(pairs)-1] += "," + field
		} else if field != "" {
			pairs = append(pairs, strings.TrimLeft(field, " "))
		}
	}
	return pairs
}

func parseParams(name, params string) (map[string]string, error) {
	given := map[string]string{}
	for _, pair := range splitParams(params) {
		param, value, paired := strings.Cut(pair, "=")
		if !paired {
			return nil, refuse.Input("%s: %q has no value; write parameters as %s:NAME=VALUE,NAME=VALUE", name, pair, name)
		}
		if _, twice := given[param]; twice {
			return nil, refuse.Input("%s: %s is given twice", name, param)
		}
		given[param] = value
	}
	return given, nil
}
