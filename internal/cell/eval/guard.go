package eval

import (
	"cmp"
	"fmt"
	"sort"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"bionic/internal/refuse"
)

const (
	// ItemBytes is a generous cost of one number in a list, with room for the list to grow.
	ItemBytes = 64
	// maxIntBits keeps one multiplication, or printing its product, under a second.
	maxIntBits = 1 << 21
)

// guardedBuiltins stand in for the Starlark builtins that could,
// in one step, take all memory or outlast an interrupt.
func (s *Scope) guardedBuiltins() []*Func {
	return []*Func{
		{Signature: "range(start=0, stop, step=1)", Doc: "The whole numbers from start up to but not including stop.", Run: s.limitedRange},
		{Signature: "sorted(items, key=None, reverse=False)", Doc: "A new list of the items in rising order.", Run: sorted},
		{Signature: "str(value)", Doc: "The value as text.", Run: textual(starlark.Universe["str"])},
		{Signature: "repr(value)", Doc: "The value as it would be typed.", Run: textual(starlark.Universe["repr"])},
		{Signature: "fail(*values)", Doc: "Stop the cell with an error that says the values.", Run: textual(starlark.Universe["fail"])},
		{Signature: loopRangeName, Run: loopRange},
	}
}

// wrappers are what [rewrite] puts around operands.
func wrappers() starlark.StringDict {
	return starlark.StringDict{
		receiverName:                &wrapper{wrap: guardReceiver},
		modulusName + builtinSuffix: &wrapper{wrap: (&operand{op: syntax.PERCENT}).hold},
		factorName + builtinSuffix:  &wrapper{wrap: (&operand{op: syntax.STAR}).hold},
	}
}

// wrapper is a function that is applied by indexing, which costs far less than a call.
type wrapper struct {
	starlark.NoneType
	wrap func(starlark.Value) starlark.Value
}

func (w *wrapper) Get(v starlark.Value) (starlark.Value, bool, error) { return w.wrap(v), true, nil }

// textual guards a function that writes its arguments out.
func textual(f starlark.Value) func(*Call) (starlark.Value, error) {
	return func(c *Call) (starlark.Value, error) {
		if err := checkText(c.Args); err != nil {
			return nil, err
		}
		return c.forward(f)
	}
}

// operand is the right side of a * or a %. Starlark knows no operator on it, and
// so hands the operation to its Binary method.
type operand struct {
	starlark.Value
	op syntax.Token
}

// hold makes o stand for v. One operand serves a whole scope, since the
// operator that uses it is always the next step.
func (o *operand) hold(v starlark.Value) starlark.Value {
	if _, harmless := v.(starlark.Float); harmless && o.op == syntax.STAR {
		return v
	}
	o.Value = v
	return o
}

func (o *operand) Binary(_ syntax.Token, left starlark.Value, _ starlark.Side) (starlark.Value, error) {
	right := o.Value
	o.Value = starlark.None // so that a large value can be freed
	if template, ok := left.(starlark.String); ok && o.op == syntax.PERCENT {
		return interpolate(string(template), right)
	}
	if o.op == syntax.STAR {
		if err := checkProduct(left, right); err != nil {
			return nil, err
		}
	}
	return starlark.Binary(o.op, left, right)
}

func checkProduct(x, y starlark.Value) error {
	if _, ok := y.(starlark.Int); !ok {
		x, y = y, x
	}
	count, ok := y.(starlark.Int)
	if !ok {
		return nil
	}
	if other, ok := x.(starlark.Int); ok {
		return checkBits(float64(bitLength(count) + bitLength(other)))
	}
	items, size := float64(starlark.Len(x))*float64(count.Float()), float64(ItemBytes)
	if _, text := x.(starlark.String); text {
		size = 2
	}
	if starlark.Len(x) <= 0 || items < 1<<16 {
		return nil
	}
	return refuse.IfTooLarge(fmt.Sprintf("a %s of length %.0f", x.Type(), items), items*size)
}

func bitLength(n starlark.Int) int {
	if _, small := n.Int64(); small {
		return 64
	}
	return n.BigInt().BitLen()
}

func checkBits(bits float64) error {
	if bits > maxIntBits {
		return refuse.Input("a whole number of %.0f bits is too large; the limit is %d", bits, maxIntBits)
	}
	return nil
}

// sorted is Starlark's, but stops at an interrupt.
func sorted(c *Call) (starlark.Value, error) {
	var (
		items   starlark.Iterable
		key     starlark.Callable
		reverse bool
	)
	if err := c.Unpack("items", &items, "key??", &key, "reverse?", &reverse); err != nil {
		return nil, err
	}
	type keyed struct{ key, item starlark.Value }
	ctx, pairs := c.Context(), make([]keyed, 0, max(starlark.Len(items), 0))
	var err error
	for item := range starlark.Elements(items) {
		abortIfDone(ctx)
		pair := keyed{item, item}
		if key != nil {
			if pair.key, err = starlark.Call(c.Thread, key, starlark.Tuple{item}, nil); err != nil {
				return nil, err
			}
		}
		pairs = append(pairs, pair)
	}
	before := syntax.LT
	if reverse {
		before = syntax.GT
	}
	sort.SliceStable(pairs, func(i, j int) bool {
		abortIfDone(ctx)
		less, failure := starlark.Compare(before, pairs[i].key, pairs[j].key)
		err = cmp.Or(err, failure)
		return less
	})
	list := make([]starlark.Value, len(pairs))
	for i, pair := range pairs {
		list[i] = pair.item
	}
	return starlark.NewList(list), err
}
