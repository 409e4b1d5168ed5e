package eval

import (
	"context"
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"bionic/internal/refuse"
)

// span is all that Starlark's own range value can do.
type span interface {
	starlark.Sliceable
	starlark.Iterable
	starlark.Container
	starlark.Comparable
}

// limitedRange makes a range that may end up in a list: one that would fit.
func (s *Scope) limitedRange(c *Call) (starlark.Value, error) {
	value, err := c.forward(starlark.Universe["range"])
	if err != nil {
		return nil, err
	}
	n := starlark.Len(value)
	err = refuse.IfTooLarge(fmt.Sprintf("a list of %d numbers", n), float64(n)*ItemBytes)
	return storedRange{value.(span), s}, err
}

// storedRange lets an interrupt stop a builtin, such as max, that runs through it.
type storedRange struct {
	span
	scope *Scope
}

func (r storedRange) Iterate() starlark.Iterator {
	return interruptible{r.span.Iterate(), r.scope.running}
}

func (r storedRange) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	return r.span.CompareSameType(op, other.(storedRange).span, depth)
}

func (r storedRange) Slice(start, end, step int) starlark.Value {
	return storedRange{r.span.Slice(start, end, step).(span), r.scope}
}

type interruptible struct {
	starlark.Iterator
	ctx context.Context
}

func (i interruptible) Next(item *starlark.Value) bool {
	abortIfDone(i.ctx)
	return i.Iterator.Next(item)
}

// loopRange calls its first argument, whatever "range" means, with the others.
func loopRange(c *Call) (starlark.Value, error) {
	f := c.Args[0]
	if builtin, ok := f.(*Func); ok && builtin.Name() == "range" {
		f = starlark.Universe["range"]
	}
	return starlark.Call(c.Thread, f, c.Args[1:], c.Kwargs)
}
