package wiring

import (
	"slices"
)

func transpose(c *call) *tensor {
	order := c.integers(noInput, "perm")
	if len(order) == 0 {
		order = upTo(c.input(0).rank())
		slices.Reverse(order)
	}
	return c.transposed(c.input(0), order...)
}

func expand(c *call) *tensor {
	return c.broadcast(c.input(0), c.commonShape(c.input(0).shape, c.integers(1, "shape")))
}

func tile(c *call) *tensor {
	x, shape := c.input(0), c.integers(1, "")
	c.require(len(shape) == x.rank(), "the repeats %v do not suit the shape %v", shape, x.shape)
	c.count(shape)
	for axis := range shape {
		shape[axis] *= x.shape[axis]
	}
	return c.remap(x, shape, 0, func(axis, i int) int { return i % x.shape[axis] })
}

func concat(c *call) *tensor { return c.concatenate(c.axis(1, c.input(0).rank()), c.all()...) }

func (t *tracer) concatenate(axis int, parts ...*tensor) *tensor {
	shape, constant := with(parts[0].shape, axis, 0), true
	for _, x := range parts {
		t.require(x.rank() == len(shape) && slices.Equal(with(x.shape, axis, shape[axis]), shape),
			"the shapes %v and %v cannot be joined along axis %d", parts[0].shape, x.shape, axis)
		shape[axis] += x.shape[axis]
		constant = constant && x.constant()
	}
	y := &tensor{shape: shape, kind: parts[0].kind}
	if constant {
		y.values = interleave(t, shape, axis, parts, t.dense)
	} else {
		y.ids = interleave(t, shape, axis, parts, t.sources)
	}
	return y
}

func interleave[T int32 | float64](t *tracer, shape []int, axis int, parts []*tensor, elements func(*tensor) []T) []T {
	all, start := allocate[T](t, t.count(shape)), 0
	for _, x := range parts {
		own, run, whole := elements(x), product(x.shape[axis:]), product(shape[axis:])
		for i := 0; i*run < len(own); i++ {
			copy(all[i*whole+start:], own[i*run:][:run])
		}
		start += run
	}
	return all
}

// along remaps one axis of x to the given size.
func (t *tracer) along(x *tensor, axis, size int, from func(i int) int) *tensor {
	return t.remap(x, with(x.shape, axis, size), 0, func(other, i int) int {
		if other == axis {
			return from(i)
		}
		return i
	})
}

func splitUp(c *call) *tensor {
	x, sizes := c.input(0), c.integers(1, "split")
	axis, n := c.axis(0, x.rank()), len(c.outputs)
	if len(sizes) == 0 {
		sizes = c.chunks(x.shape[axis], (x.shape[axis]+n-1)/n)
	}
	return c.results(c.parts(x, axis, sizes)...)
}

// chunks returns the sizes of the pieces of a whole, of which the last may be short.
func (t *tracer) chunks(whole, each int) (sizes []int) {
	t.require(each > 0 && whole/each <= mostSteps, "it cannot split %d into pieces of %d", whole, each)
	for ; whole > 0; whole -= each {
		sizes = append(sizes, min(each, whole))
	}
	return sizes
}

func (t *tracer) parts(x *tensor, axis int, sizes []int) (parts []*tensor) {
	start := 0
	for _, size := range sizes {
		t.charge(256)
		t.require(start+size <= x.shape[axis], "its sizes come to more than axis %d of the shape %v", axis, x.shape)
		parts = append(parts, t.along(x, axis, size, func(i int) int { return start + i }))
		start += size
	}
	return parts
}

func slice(c *call) *tensor {
	x, starts, ends, steps := c.input(0), c.integers(1, "starts"), c.integers(2, "ends"), c.integers(4, "")
	axes := c.axes(3, x.rank(), len(starts))
	if len(steps) == 0 {
		steps = slices.Repeat([]int{1}, len(axes))
	}
	c.require(len(starts) == len(axes) && len(ends) == len(axes) && len(steps) == len(axes) && !slices.Contains(steps, 0),
		"it cannot slice the axes %v from %v to %v by %v", axes, starts, ends, steps)
	for j, axis := range axes {
		dim, step := x.shape[axis], steps[j]
		start, end := clamp(starts[j], dim, 0, dim), clamp(ends[j], dim, 0, dim)
		size := (end - start + step - 1) / step
		if step < 0 {
			start, end = clamp(starts[j], dim, 0, dim-1), clamp(ends[j], dim, -1, dim-1)
			size = (end - start + step + 1) / step
		}
		x = c.along(x, axis, max(0, size), func(i int) int { return start + i*step })
	}
	return x
}

func pad(c *call) *tensor {
	x, pads, mode := c.input(0), c.integers(1, "pads"), c.text("mode", "constant")
	axes := c.axes(3, x.rank(), x.rank())
	c.require(len(pads) == 2*len(axes), "the pads %v do not suit the shape %v", pads, x.shape)
	if !slices.Contains([]string{"constant", "reflect", "edge", "wrap"}, mode) {
		c.refuse("the wiring of the mode %q is not known", mode)
	}
	shape, before := slices.Clone(x.shape), make([]int, x.rank())
	for j, axis := range axes {
		before[axis] = pads[j]
		shape[axis] += pads[j] + pads[len(axes)+j]
	}
	return c.remap(x, shape, c.number(2, "value", 0), func(axis, i int) int {
		return padded(mode, i-before[axis], max(1, x.shape[axis]))
	})
}

// padded returns the place that stands for i, on an axis of the given size.
func padded(mode string, i, size int) int {
	switch mode {
	case "edge":
		return min(max(i, 0), size-1)
	case "wrap":
		return (i%size + size) % size
	case "reflect":
		period := max(1, 2*size-2)
		i = padded("wrap", i, period)
		return min(i, period-i)
	}
	return i
}

func trilu(c *call) *tensor {
	x, diagonal, upper := c.input(0), whole(c.number(1, "", 0)), c.integer("upper", 1) != 0
	c.require(x.rank() >= 2, "a tensor of shape %v is no matrix", x.shape)
	matrix := x.shape[x.rank()-2:]
	kept := c.computed(matrix, x.kind, func(i int) float64 {
		above := i%matrix[1] - i/matrix[1] - diagonal
		return truth(above == 0 || above > 0 == upper)
	})
	return c.choose(kept, x, scalar(0))
}

func (c *call) blocks() (x *tensor, n, channels, height, width, block int) {
	x, block = c.input(0), c.integer("blocksize", 0)
	c.require(x.rank() == 4 && 0 < block && block < 1<<15, "blocks of %d do not suit the shape %v", block, x.shape)
	return x, x.shape[0], x.shape[1], x.shape[2], x.shape[3], block
}

func depthToSpace(c *call) *tensor {
	x, n, channels, height, width, b := c.blocks()
	if channels /= b * b; c.text("mode", "DCR") == "DCR" {
		x = c.transposed(c.reshaped(x, n, b, b, channels, height, width), 0, 3, 4, 1, 5, 2)
	} else {
		x = c.transposed(c.reshaped(x, n, channels, b, b, height, width), 0, 1, 4, 2, 5, 3)
	}
	return c.reshaped(x, n, channels, height*b, width*b)
}

func spaceToDepth(c *call) *tensor {
	x, n, channels, height, width, b := c.blocks()
	x = c.transposed(c.reshaped(x, n, channels, height/b, b, width/b, b), 0, 3, 5, 1, 2, 4)
	return c.reshaped(x, n, channels*b*b, height/b, width/b)
}
