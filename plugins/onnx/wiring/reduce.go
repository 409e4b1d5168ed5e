package wiring

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// summary computes a reduction of one or more constants.
type summary func([]float64) float64

func sum(x []float64) float64 { return floats.Sum(x) }

// reduction returns a Reduce operator. Fold may be nil, as for [passOn].
func reduction(fold summary) operator {
	return func(c *call) *tensor {
		x, all := c.input(0), c.input(0).rank()
		if c.integer("noop_with_empty_axes", 0) != 0 {
			all = 0
		}
		return c.reduce(x, c.axes(1, x.rank(), all), c.integer("keepdims", 1) != 0, fold)
	}
}

func argument(fold func([]float64) int) operator {
	return func(c *call) *tensor {
		return c.reduce(c.input(0), []int{c.axis(0, c.input(0).rank())}, c.integer("keepdims", 1) != 0,
			func(x []float64) float64 { return float64(fold(x)) })
	}
}

func globalPool(c *call) *tensor {
	x := c.input(0)
	c.require(x.rank() > 2, "an input of shape %v has no maps", x.shape)
	c.read(x, 1)
	return c.reduce(x, upTo(x.rank())[2:], true, nil)
}

// reduce pools x over some axes.
func (t *tracer) reduce(x *tensor, axes []int, keep bool, fold summary) *tensor {
	if len(axes) == 0 {
		return x
	}
	var others, shape []int
	for axis, dim := range x.shape {
		if !slices.Contains(axes, axis) {
			others, shape = append(others, axis), append(shape, dim)
		} else if keep {
			shape = append(shape, 1)
		}
	}
	rows, width := t.transposed(x, append(others, axes...)...), product(pick(x.shape, axes))
	t.require(width > 0, "it reduces an empty tensor, of shape %v", x.shape)
	if x.constant() {
		if fold == nil {
			t.refuse(unfolded)
		}
		values := t.dense(rows)
		return t.computed(shape, x.kind, func(i int) float64 { return fold(values[i*width:][:width]) })
	}
	ids := t.read(rows, noAxis)
	y := t.merge(merging{shape: shape, fanIn: width, reads: []*tensor{x}, sources: func(i int, to []int32) []int32 {
		return append(to, ids[i*width:][:width]...)
	}})
	if y.summarises = x.ids; x.summarises != nil {
		y.summarises = x.summarises
	}
	return y
}

func cumSum(c *call) *tensor {
	x := c.input(0)
	axis := c.position("axis", whole(c.number(1, "", 0)), x.rank())
	c.require(x.size() > 0, "its input is empty")
	skip, way := min(1, max(0, c.integer("exclusive", 0))), 1
	if c.integer("reverse", 0) != 0 {
		way = -1
	}
	w := &window{in: x.shape, out: x.shape, kernel: with(slices.Repeat([]int{1}, x.rank()), axis, x.shape[axis])}
	w.from = func(along, i, k int) int {
		if along == axis {
			return i - way*(k+skip)
		}
		return i
	}
	if !x.constant() {
		return c.windowed(x, noAxis, w)
	}
	c.toil(x.size(), x.shape[axis])
	return c.computed(x.shape, x.kind, func(i int) (total float64) {
		c.check()
		w.taps(i, func(_, source int) { total += x.at(source) })
		return total
	})
}
