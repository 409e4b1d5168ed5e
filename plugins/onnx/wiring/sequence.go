package wiring

import "slices"

func sequence(items []*tensor) *tensor { return &tensor{shape: []int{0}, items: items} }

func sequenceConstruct(c *call) *tensor { return sequence(c.all()) }

func sequenceAt(c *call) *tensor {
	items := c.input(0).items
	return items[c.position("item", whole(c.number(1, "", 0)), len(items))]
}

func splitToSequence(c *call) *tensor {
	x, given := c.input(0), c.optional(1)
	axis, sizes := c.axis(0, x.rank()), c.integers(1, "")
	if given == nil || given.rank() == 0 {
		sizes = c.chunks(x.shape[axis], whole(c.number(1, "", 1)))
	}
	items := c.parts(x, axis, sizes)
	if given == nil && c.integer("keepdims", 1) == 0 {
		for i, item := range items {
			items[i] = c.reshaped(item, slices.Delete(slices.Clone(x.shape), axis, axis+1)...)
		}
	}
	return sequence(items)
}

func concatFromSequence(c *call) *tensor {
	items := slices.Clone(c.input(0).items)
	c.require(len(items) > 0, "its sequence is empty")
	if c.integer("new_axis", 0) != 0 {
		for i, item := range items {
			items[i] = c.reshaped(item, slices.Insert(slices.Clone(item.shape), c.axis(0, item.rank()+1), 1)...)
		}
	}
	return c.concatenate(c.axis(0, items[0].rank()), items...)
}

func reverseSequence(c *call) *tensor {
	x, lengths := c.input(0), c.integers(1, "")
	time := c.position("axis", c.integer("time_axis", 0), min(2, x.rank()))
	c.require(x.rank() >= 2 && len(lengths) == x.shape[1-time], "%d lengths do not suit the shape %v", len(lengths), x.shape)
	steps, index := strides(x.shape), c.numbered(x.shape).ids
	for i := range index {
		at, length := i/steps[time]%x.shape[time], min(x.shape[time], lengths[i/steps[1-time]%len(lengths)])
		if at < length {
			index[i] += int32((length - 1 - 2*at) * steps[time])
		}
	}
	return c.take(x, x.shape, index, 0)
}
