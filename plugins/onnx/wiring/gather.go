package wiring

import "slices"

func gather(c *call) *tensor {
	x, index := c.input(0), c.input(1)
	axis := c.axis(0, x.rank())
	if x.constant() && !index.constant() && axis == 0 {
		return c.embed(x, index)
	}
	places := c.integers(1, "")
	y := c.along(x, axis, len(places), func(i int) int { return c.position("index", places[i], x.shape[axis]) })
	return c.reshaped(y, slices.Concat(x.shape[:axis], index.shape, x.shape[axis+1:])...)
}

// elements returns the elements of input 0 that input 1 picks along one axis.
func (c *call) elements() (shape []int, index []int32) {
	x, shape, places := c.input(0), c.input(1).shape, c.integers(1, "")
	axis, steps := c.axis(0, x.rank()), strides(x.shape)
	c.require(len(shape) == x.rank(), "indices of shape %v do not suit the shape %v", shape, x.shape)
	index = c.index(shape, func(other, i int) int {
		if other == axis {
			return 0
		}
		return c.position("index", i, x.shape[other]) * steps[other]
	})
	for i, place := range places {
		index[i] += int32(c.position("index", place, x.shape[axis]) * steps[axis])
	}
	return shape, index
}

// blocksAt returns the elements of input 0 that the rows of input 1 lead to.
func (c *call) blocksAt() (shape []int, index []int32) {
	x, rows, places := c.input(0), c.input(1).shape, c.integers(1, "")
	if c.integer("batch_dims", 0) != 0 {
		c.refuse("its wiring with batch_dims is not known")
	}
	c.require(len(places) > 0 && len(rows) > 0 && rows[len(rows)-1] <= x.rank(), "indices of shape %v do not suit the shape %v", rows, x.shape)
	depth, steps := rows[len(rows)-1], strides(x.shape)
	shape = slices.Concat(rows[:len(rows)-1], x.shape[depth:])
	index = allocate[int32](c.tracer, c.count(shape))[:0]
	for row := range slices.Chunk(places, depth) {
		start := 0
		for axis, place := range row {
			start += c.position("index", place, x.shape[axis]) * steps[axis]
		}
		for i := range steps[depth-1] {
			index = append(index, int32(start+i))
		}
	}
	return shape, index
}

// addressing finds elements of input 0 by the constant indices of input 1.
type addressing func(*call) (shape []int, index []int32)

func (find addressing) gather(c *call) *tensor {
	shape, index := find(c)
	return c.take(c.input(0), shape, index, 0)
}

func (find addressing) scatter(c *call) *tensor {
	if how := c.text("reduction", "none"); how != "none" {
		c.refuse("its wiring with the reduction %q is not known", how)
	}
	_, targets := find(c)
	x := c.input(0)
	both := c.concatenate(0, c.reshaped(x, x.size()), c.reshaped(c.input(2), len(targets)))
	index := c.numbered(x.shape).ids
	for i, target := range targets {
		index[target] = int32(x.size() + i)
	}
	return c.take(both, x.shape, index, 0)
}
