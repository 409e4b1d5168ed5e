package eval

import (
	"fmt"
	"iter"
	"strings"

	"go.starlark.net/starlark"

	"bionic/internal/refuse"
)

const (
	// maxTextItems keeps writing a value out, which cannot be interrupted, near a second.
	maxTextItems = 5_000_000
	// shownItems and shownBytes bound what a cell displays of a large value.
	shownItems = 1000
	shownBytes = 100_000
	shownDepth = 20
)

// contents returns what a list, tuple, set or dict holds, a dict's keys and
// values in turn. It returns nil for any other value.
func contents(v starlark.Value) iter.Seq[starlark.Value] {
	switch v := v.(type) {
	case *starlark.List, starlark.Tuple, *starlark.Set:
		return starlark.Elements(v.(starlark.Iterable))
	case *starlark.Dict:
		return func(yield func(starlark.Value) bool) {
			for key, value := range v.Entries() {
				if !yield(key) || !yield(value) {
					return
				}
			}
		}
	}
	return nil
}

// ancestors are the lists and dicts being walked, which alone can hold themselves.
type ancestors map[starlark.Value]bool

// within calls walk with v among the ancestors. It is false if v already was.
func (a ancestors) within(v starlark.Value, walk func()) bool {
	if _, tuple := v.(starlark.Tuple); !tuple {
		if a[v] {
			return false
		}
		a[v] = true
		defer delete(a, v)
	}
	walk()
	return true
}

// checkText refuses a value that is too deep or too large to write out. A small
// value can be: after x = [x, x] sixty times, its text has 2⁶⁰ items.
func checkText(v starlark.Value) error {
	var walk func(v starlark.Value, depth int) error
	items, bytes, above := 0, 0.0, ancestors{}
	walk = func(v starlark.Value, depth int) (err error) {
		inside := contents(v)
		switch items++; {
		case depth > maxDepth:
			return refuse.Input("the value is nested more than %d deep, too deep to write out", maxDepth)
		case items > maxTextItems:
			return refuse.Input("the value has more than %d items, too many to write out; take a slice of it", maxTextItems)
		case inside == nil:
			text, _ := v.(starlark.String)
			bytes += float64(len(text))
			return nil
		}
		above.within(v, func() {
			for item := range inside {
				if err = walk(item, depth+1); err != nil {
					return
				}
			}
		})
		return err
	}
	if err := walk(v, 0); err != nil || bytes < shownBytes {
		return err
	}
	return refuse.IfTooLarge("the value's text", 4*bytes)
}

// Text returns a value as print writes it.
func Text(v starlark.Value) (string, error) {
	if text, ok := v.(starlark.String); ok {
		return string(text), nil
	}
	if err := checkText(v); err != nil {
		return "", err
	}
	return v.String(), nil
}

// Brief returns a value as it would be typed, with "..." for what would make it very long.
func Brief(v starlark.Value) string {
	b := brief{above: ancestors{}}
	b.write(v, 0)
	return b.String()
}

type brief struct {
	strings.Builder
	above ancestors
}

func (b *brief) write(v starlark.Value, depth int) {
	if text, ok := v.(starlark.String); ok && len(text) > shownBytes {
		fmt.Fprintf(b, "%s...", starlark.String(strings.ToValidUTF8(string(text[:shownBytes]), "")))
		return
	}
	if contents(v) == nil {
		b.WriteString(v.String())
		return
	}
	brackets := map[string][2]string{"list": {"[", "]"}, "tuple": {"(", ")"}, "dict": {"{", "}"}, "set": {"set([", "])"}}[v.Type()]
	b.WriteString(brackets[0])
	if depth == shownDepth || !b.above.within(v, func() { b.items(v, depth) }) {
		b.WriteString("...")
	}
	b.WriteString(brackets[1])
}

func (b *brief) items(v starlark.Value, depth int) {
	_, dict := v.(*starlark.Dict)
	n := 0
	for item := range contents(v) {
		if dict && n%2 == 1 {
			b.WriteString(": ")
		} else if n > 0 {
			b.WriteString(", ")
		}
		if n == shownItems || b.Len() > shownBytes {
			b.WriteString("...")
			return
		}
		b.write(item, depth+1)
		n++
	}
	if _, tuple := v.(starlark.Tuple); tuple && n == 1 {
		b.WriteString(",")
	}
}
