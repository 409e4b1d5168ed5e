package wiring

import (
	"math"
	"slices"

	"bionic/plugins/onnx/format"
)

func identity(c *call) *tensor { return c.input(0) }

func constant(c *call) *tensor {
	if stored := c.attribute("value").Tensor; stored != nil {
		return c.load(stored)
	}
	for name, kind := range map[string]format.Type{"value_int": format.Int64, "value_float": format.Float} {
		if c.attributes[name] != nil {
			return c.converted(scalar(c.number(noInput, name, 0)), kind)
		}
		if c.attributes[name+"s"] != nil {
			return list(c.numbers(noInput, name+"s"), kind)
		}
	}
	c.refuse("it holds no dense numbers")
	return nil
}

func constantOfShape(c *call) *tensor {
	value := scalar(0)
	if stored := c.attribute("value").Tensor; stored != nil {
		value = c.reshaped(c.load(stored))
	}
	return c.broadcast(value, c.integers(0, ""))
}

// noise is an activation that no node feeds.
func noise(c *call) *tensor {
	shape := c.integers(noInput, "shape")
	if like := c.optional(0); like != nil {
		shape = like.shape
	}
	return &tensor{shape: shape, ids: c.sources(c.broadcast(scalar(0), shape))}
}

func shapeOf(c *call) *tensor {
	shape := c.input(0).shape
	bound := func(name string, usual int) int { return clamp(c.integer(name, usual), len(shape), 0, len(shape)) }
	start := bound("start", 0)
	return list(shape[start:max(start, bound("end", len(shape)))], format.Int64)
}

// clamp counts a negative place from the end of size, and keeps it from low to high.
func clamp(place, size, low, high int) int {
	if place < 0 {
		place += size
	}
	return min(max(place, low), high)
}

func sizeOf(c *call) *tensor { return c.converted(scalar(float64(c.input(0).size())), format.Int64) }

func rangeOf(c *call) *tensor {
	start, end, step := c.number(0, "", 0), c.number(1, "", 0), c.number(2, "", 1)
	shape := []int{max(0, whole(math.Ceil((end-start)/step)))}
	return c.computed(shape, c.input(0).kind, func(i int) float64 { return start + float64(i)*step })
}

func reshape(c *call) *tensor {
	x, shape := c.input(0), c.integers(1, "shape")
	for axis, dim := range shape {
		if dim == 0 && axis < x.rank() && c.integer("allowzero", 0) == 0 {
			shape[axis] = x.shape[axis]
		}
	}
	if open := slices.Index(shape, -1); open >= 0 {
		shape[open] = x.size() / max(1, c.count(with(shape, open, 1)))
	}
	return c.reshaped(x, shape...)
}

func flatten(c *call) *tensor {
	x := c.input(0)
	axis := clamp(c.integer("axis", 1), x.rank(), 0, x.rank())
	return c.reshaped(x, product(x.shape[:axis]), product(x.shape[axis:]))
}

func squeeze(c *call) *tensor {
	x := c.input(0)
	axes := c.axes(1, x.rank(), 0)
	var shape []int
	for axis, dim := range x.shape {
		if !slices.Contains(axes, axis) && (len(axes) > 0 || dim != 1) {
			shape = append(shape, dim)
		}
	}
	return c.reshaped(x, shape...)
}

func unsqueeze(c *call) *tensor {
	shape, added := slices.Clone(c.input(0).shape), len(c.integers(1, "axes"))
	c.require(added <= mostAxes, "it adds %d axes", added)
	for _, axis := range slices.Sorted(slices.Values(c.axes(1, len(shape)+added, 0))) {
		shape = slices.Insert(shape, axis, 1)
	}
	return c.reshaped(c.input(0), shape...)
}
