package wiring

import (
	"math"
	"slices"

	"bionic/plugins/onnx/format"
)

const unfolded = "it cannot be computed on a constant; export the model with its constants folded"

// passOn is an operator that leaves each element with its node: an activation
// or a normalisation, whose other inputs are settings. Fold computes it on a
// constant, and is nil if that is not provided for.
func passOn(fold func(float64) float64) operator {
	return func(c *call) *tensor {
		x := c.input(0)
		switch {
		case !x.constant():
			return c.join(slices.DeleteFunc(slices.Clone(c.inputs), func(x *tensor) bool { return x == nil || x.constant() }))
		case fold == nil:
			c.refuse(unfolded)
		}
		return c.mapped(x, fold)
	}
}

func (t *tracer) mapped(x *tensor, f func(float64) float64) *tensor {
	y := t.computed([]int{len(x.values)}, x.kind, func(i int) float64 { return f(x.values[i]) })
	y.shape = x.shape
	return y
}

// arithmetic is an operator that combines elements at the same place.
type arithmetic struct {
	fold func(a, b float64) float64
	// cuts, if set, reports whether a constant hides the element that it meets. It
	// is asked only of constants that have a zero somewhere, as every mask does.
	cuts func(constant float64) bool
}

func addition() arithmetic {
	// Exporters write an attention mask's minus infinity as -10000 or less.
	return arithmetic{func(a, b float64) float64 { return a + b }, func(x float64) bool { return x <= -1e4 }}
}

func multiplication() arithmetic {
	return arithmetic{func(a, b float64) float64 { return a * b }, func(x float64) bool { return x == 0 }}
}

func (t *tracer) plus(a, b *tensor) *tensor  { return t.combine(addition(), a, b) }
func (t *tracer) times(a, b *tensor) *tensor { return t.combine(multiplication(), a, b) }

func (op arithmetic) apply(c *call) *tensor {
	operands := c.all()
	if len(operands) == 2 && c.integer("broadcast", 0) != 0 && c.attributes["axis"] != nil {
		// Before opset 7, the second operand could be aligned at any axis.
		a, b := operands[0], operands[1]
		ones := slices.Repeat([]int{1}, max(0, a.rank()-b.rank()-c.axis(0, a.rank())))
		operands = []*tensor{a, c.reshaped(b, slices.Concat(b.shape, ones)...)}
	}
	return c.combine(op, operands...)
}

func (t *tracer) combine(op arithmetic, operands ...*tensor) *tensor {
	var shape []int
	var constants, branches []*tensor
	for _, x := range operands {
		if shape = t.commonShape(shape, x.shape); x.constant() {
			constants = append(constants, x)
		} else {
			branches = append(branches, x)
		}
	}
	if branches == nil {
		return t.fold(op.fold, shape, constants)
	}
	y := t.broadcast(t.join(branches), shape)
	for _, x := range constants {
		if op.cuts != nil && slices.Contains(x.values, 0) && slices.ContainsFunc(x.values, op.cuts) {
			y = t.choose(t.mapped(x, func(v float64) float64 { return truth(op.cuts(v)) }), scalar(0), y)
		}
	}
	return y
}

func (t *tracer) fold(f func(a, b float64) float64, shape []int, constants []*tensor) *tensor {
	y := t.broadcast(constants[0], shape)
	for _, x := range constants[1:] {
		a, b := y, t.broadcast(x, shape)
		y = t.computed([]int{max(len(a.values), len(b.values))}, a.kind, func(i int) float64 {
			if product(shape) == 0 {
				return 0
			}
			return f(a.at(i), b.at(i))
		})
		y.shape = shape
	}
	return y
}

func where(c *call) *tensor {
	if condition := c.input(0); !condition.constant() {
		return c.combine(arithmetic{}, condition, c.input(1), c.input(2))
	}
	return c.choose(c.input(0), c.input(1), c.input(2))
}

// choose takes from a where a constant condition holds, and elsewhere from b.
func (t *tracer) choose(condition, a, b *tensor) *tensor {
	shape := t.commonShape(condition.shape, t.commonShape(a.shape, b.shape))
	size := t.count(shape)
	condition, a, b = t.broadcast(condition, shape), t.broadcast(a, shape), t.broadcast(b, shape)
	both := t.concatenate(0, t.reshaped(a, size), t.reshaped(b, size))
	index := allocate[int32](t, size)
	for i := range index {
		if index[i] = int32(i); condition.at(i) == 0 {
			index[i] += int32(size)
		}
	}
	return t.take(both, shape, index, 0)
}

func divide(c *call) *tensor {
	y := arithmetic{fold: func(a, b float64) float64 { return a / b }}.apply(c)
	return c.converted(y, y.kind)
}

func modulo(c *call) *tensor {
	if c.integer("fmod", 0) != 0 {
		return arithmetic{fold: math.Mod}.apply(c)
	}
	return arithmetic{fold: func(a, b float64) float64 { return a - b*math.Floor(a/b) }}.apply(c)
}

func mean(c *call) *tensor { return c.times(addition().apply(c), scalar(1/float64(len(c.inputs)))) }

func clip(c *call) *tensor {
	if !c.input(0).constant() {
		return passOn(nil)(c)
	}
	low, high := c.number(1, "min", math.Inf(-1)), c.number(2, "max", math.Inf(1))
	return c.mapped(c.input(0), func(x float64) float64 { return min(max(x, low), high) })
}

func cast(c *call) *tensor     { return c.converted(c.input(0), format.Type(c.integer("to", 0))) }
func castLike(c *call) *tensor { return c.converted(c.input(0), c.input(1).kind) }

func (t *tracer) converted(x *tensor, kind format.Type) *tensor {
	if !x.constant() {
		return x
	}
	y := *x
	if _, _, integer := kind.Range(); integer {
		y = *t.mapped(x, math.Trunc)
	} else if kind == format.Bool {
		y = *t.mapped(x, func(v float64) float64 { return truth(v != 0) })
	} else if kind == format.Float {
		y = *t.mapped(x, func(v float64) float64 { return float64(float32(v)) })
	}
	y.kind = kind
	return &y
}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
