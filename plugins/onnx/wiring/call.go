package wiring

import (
	"cmp"
	"slices"

	"bionic/plugins/onnx/format"
)

// operator returns its first output, and gives any others to [call.results].
type operator func(*call) *tensor

// call is one use of an operator.
type call struct {
	*tracer
	scope           *scope
	inputs, outputs []*tensor
	attributes      map[string]*format.Attribute
}

func (c *call) results(outputs ...*tensor) *tensor {
	copy(c.outputs, outputs)
	return c.outputs[0]
}

// optional returns input i, or nil if it is left out.
func (c *call) optional(i int) *tensor {
	if i < 0 || i >= len(c.inputs) {
		return nil
	}
	return c.inputs[i]
}

func (c *call) input(i int) *tensor {
	c.require(c.optional(i) != nil, "it lacks input %d", i+1)
	return c.inputs[i]
}

// all returns the inputs of an operator that takes one or more.
func (c *call) all() []*tensor {
	for i := range max(1, len(c.inputs)) {
		c.input(i)
	}
	return c.inputs
}

// fixed returns an input that must be a constant.
func (c *call) fixed(i int) *tensor {
	if !c.input(i).constant() {
		c.refuse("its input %d depends on the data, so its wiring is not fixed", i+1)
	}
	return c.inputs[i]
}

func (c *call) attribute(name string) format.Attribute {
	if a := c.attributes[name]; a != nil {
		return *a
	}
	return format.Attribute{}
}

func (c *call) text(name, usual string) string { return cmp.Or(c.attribute(name).Text, usual) }

func (c *call) integer(name string, usual int) int {
	if list := c.attribute(name).Ints; len(list) > 0 {
		return list[0]
	}
	return usual
}

// noInput stands for the place of a setting that is only ever an attribute.
const noInput = -1

// numbers returns a setting that is input i, or in older opsets an attribute.
func (c *call) numbers(i int, name string) []float64 {
	if c.optional(i) != nil {
		return c.dense(c.fixed(i))
	}
	a := c.attribute(name)
	list := slices.Clone(a.Floats)
	for _, x := range a.Ints {
		list = append(list, float64(x))
	}
	return list
}

func (c *call) number(i int, name string, usual float64) float64 {
	if list := c.numbers(i, name); len(list) > 0 {
		return list[0]
	}
	return usual
}

func (c *call) integers(i int, name string) []int {
	numbers := c.numbers(i, name)
	list := allocate[int](c.tracer, len(numbers))
	for j, x := range numbers {
		list[j] = whole(x)
	}
	return list
}

// whole cuts x to a size that is past every limit, and yet safe to add.
func whole(x float64) int {
	const far = 1 << 40
	if !(x < far) {
		return far
	}
	return int(max(x, -far))
}

// perAxis returns an attribute that has n values, each from low up.
func (c *call) perAxis(name string, n, low int) []int {
	list := c.integers(noInput, name)
	if len(list) == 0 {
		return slices.Repeat([]int{low}, n)
	}
	c.require(len(list) == n && slices.Min(list) >= low && slices.Max(list) < mostElements,
		"%s is %v, and should be %d numbers of at least %d", name, list, n, low)
	return list
}

// position counts a negative index from the end, and checks it.
func (t *tracer) position(what string, i, size int) int {
	if i < -size || i >= size {
		t.require(false, "%s %d is outside the %d that there are", what, i, size)
	}
	return (i + size) % size
}

func (c *call) axis(usual, rank int) int { return c.position("axis", c.integer("axis", usual), rank) }

// axes returns the distinct axes listed by input i or the attribute; if there are none, the first n.
func (c *call) axes(i, rank, n int) []int {
	axes := c.integers(i, "axes")
	if len(axes) == 0 {
		axes = upTo(min(n, rank+1))
	}
	for j, axis := range axes {
		axes[j] = c.position("axis", axis, rank)
		c.require(!slices.Contains(axes[:j], axes[j]), "it names axis %d twice", axis)
	}
	return axes
}

func upTo(n int) []int {
	list := make([]int, n)
	for i := range list {
		list[i] = i
	}
	return list
}
