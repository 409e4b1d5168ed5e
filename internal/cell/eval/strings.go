package eval

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"bionic/internal/cell/source"
	"bionic/internal/refuse"
)

// guardedMethods are the methods of a string whose result can be far larger than their arguments.
var guardedMethods = []string{"format", "join", "replace"}

// guardReceiver wraps a string that is about to have one of [guardedMethods] read.
func guardReceiver(v starlark.Value) starlark.Value {
	if text, ok := v.(starlark.String); ok {
		return receiver{text}
	}
	return v
}

type receiver struct{ text }

// text names the embedded field, which as String would hide the method of that name.
type text = starlark.String

func (r receiver) Attr(name string) (starlark.Value, error) {
	own, err := r.text.Attr(name)
	return &Func{Signature: name, Run: func(c *Call) (starlark.Value, error) {
		if name == "format" {
			return fillFields(string(r.text), c)
		}
		if size := resultSize(string(r.text), name, c.Args); size > shownBytes {
			if err := refuse.IfTooLarge(fmt.Sprintf("a string of length %.0f", size), 2*size); err != nil {
				return nil, err
			}
		}
		return c.forward(own)
	}}, err
}

// resultSize bounds the length that join or replace gives. It is 0 for arguments that they refuse.
func resultSize(s, method string, args starlark.Tuple) (size float64) {
	if method == "replace" && len(args) >= 2 {
		old, _ := starlark.AsString(args[0])
		with, _ := starlark.AsString(args[1])
		count := strings.Count(s, old)
		if limit := -1; len(args) == 3 && starlark.AsInt(args[2], &limit) == nil && limit >= 0 {
			count = min(count, limit)
		}
		return float64(len(s)) + float64(count)*float64(len(with))
	}
	if method == "join" && len(args) == 1 && contents(args[0]) != nil {
		for item := range starlark.Elements(args[0].(starlark.Iterable)) {
			piece, _ := starlark.AsString(item)
			size += float64(len(piece) + len(s))
		}
	}
	return size
}

// field matches a doubled brace, {name!conversion:spec}, or a stray brace.
var field = source.Pattern(`\{\{|\}\}|\{([^{}!:]*)(![rs])?(?::([^{}]*))?\}|[{}]`)

// fillFields is template.format(…), with the specifications that Starlark's own lacks.
func fillFields(template string, c *Call) (starlark.Value, error) {
	values := map[string]starlark.Value{}
	for i, arg := range c.Args {
		values[strconv.Itoa(i)] = arg
	}
	for _, pair := range c.Kwargs {
		values[string(pair[0].(starlark.String))] = pair[1]
	}
	var failure error
	next := 0
	filled := field().ReplaceAllStringFunc(template, func(match string) string {
		if match == "{{" || match == "}}" || failure != nil {
			return match[1:]
		}
		parts := field().FindStringSubmatch(match)
		name := cmp.Or(parts[1], strconv.Itoa(next))
		if parts[1] == "" {
			next++
		}
		value, ok := values[name]
		if !ok || len(match) == 1 {
			failure = refuse.Input("format: there is no value for %s; write {{ and }} for plain braces", match)
			return ""
		}
		if text, ok := value.(starlark.String); ok && parts[2] == "!r" {
			value = starlark.String(text.String())
		}
		match, failure = formatted(value, parts[3])
		return match
	})
	return starlark.String(filled), failure
}
