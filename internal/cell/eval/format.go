package eval

import (
	"cmp"
	"fmt"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"bionic/internal/cell/source"
	"bionic/internal/refuse"
)

var (
	// formatSpec is the part of Python's format specification that fmt also has.
	formatSpec = source.Pattern(`^([<>]?)([+ ]?0?)(\d{0,3}(?:\.\d{1,3})?)([dxXoeEfgGs%]?)$`)
	conversion = source.Pattern(`%([-+ 0]*\d{0,3}(?:\.\d{1,3})?)(.)`)
)

func format(c *Call) (starlark.Value, error) {
	var (
		value starlark.Value
		spec  string
	)
	if err := c.Unpack("value", &value, "spec?", &spec); err != nil {
		return nil, err
	}
	text, err := formatted(value, spec)
	return starlark.String(text), err
}

// formatted writes a value by one of Python's format specifications.
func formatted(value starlark.Value, spec string) (string, error) {
	parts := formatSpec().FindStringSubmatch(spec)
	if parts == nil {
		return "", refuse.Input(`format: unknown format %q; examples: ".3f", "+.2e", "05d", ".1%%", "<10"`, spec)
	}
	align, flags, verb := parts[1], parts[2]+parts[3], parts[4]
	_, number := starlark.AsFloat(value)
	if align == "<" || align == "" && !number {
		flags = "-" + flags
	}
	if verb == "" && number && strings.Contains(flags, ".") {
		verb = "g"
	}
	return convert(value, flags, cmp.Or(verb, "s"))
}

// convert writes a value by a printf verb with its flags, width and precision.
func convert(value starlark.Value, flags, verb string) (string, error) {
	if verb == "s" {
		text, err := Text(value)
		return fmt.Sprintf("%"+flags+"s", text), err
	}
	x, number := starlark.AsFloat(value)
	switch {
	case !number:
		return "", refuse.Input("the format %s%s needs a number, and got %s", flags, verb, value.Type())
	case verb == "%":
		return fmt.Sprintf("%"+flags+"f%%", 100*x), nil
	case strings.Contains("gG", verb) && !strings.Contains(flags, "."):
		return fmt.Sprintf("%"+flags+".6"+verb, x), nil
	case strings.Contains("eEfgG", verb):
		return fmt.Sprintf("%"+flags+verb, x), nil
	}
	n, err := starlark.NumberToInt(value)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%"+flags+verb, n.BigInt()), nil
}

// interpolate is template % values, with the widths and precisions that
// Starlark's own operator lacks. It writes those values, and leaves it the rest.
func interpolate(template string, values starlark.Value) (starlark.Value, error) {
	if err := checkText(values); err != nil {
		return nil, err
	}
	args, ok := values.(starlark.Tuple)
	if !ok {
		args = starlark.Tuple{values}
	}
	args = append(starlark.Tuple{}, args...)
	var failure error
	i := -1
	plain := conversion().ReplaceAllStringFunc(template, func(spec string) string {
		flags, verb := spec[1:len(spec)-1], spec[len(spec)-1:]
		if verb != "%" {
			i++
		}
		if flags == "" || !strings.Contains("dxXoeEfgGs", verb) || i >= len(args) {
			return spec
		}
		text, err := convert(args[i], flags, verb)
		args[i], failure = starlark.String(text), cmp.Or(failure, err)
		return "%s"
	})
	if failure != nil {
		return nil, failure
	}
	if plain != template {
		values = args
	}
	return starlark.Binary(syntax.PERCENT, starlark.String(plain), values)
}
