package wiring

import (
	"slices"
	"strings"
)

// term is a tensor with a label for each axis.
type term struct {
	*tensor
	labels []rune
}

// einsum takes its operands in pairs from the left, each pair as one contraction.
func einsum(c *call) *tensor {
	equation := strings.ReplaceAll(c.text("equation", ""), " ", "")
	left, right, explicit := strings.Cut(equation, "->")
	written := strings.Split(left, ",")
	c.require(len(written) == len(c.all()), "the equation %q does not suit %d inputs", equation, len(c.inputs))
	var terms []term
	unnamed := 0
	for i, x := range c.inputs {
		n := x.rank() - len(strings.Replace(written[i], "...", "", 1))
		labels := spell(written[i], n)
		c.require(len(labels) == x.rank(), "the term %q does not suit the shape %v", written[i], x.shape)
		if len(slices.Compact(slices.Sorted(slices.Values(labels)))) < len(labels) {
			c.refuse("the wiring of the diagonal %q is not known", written[i])
		}
		terms, unnamed = append(terms, term{x, labels}), max(unnamed, n)
	}
	if !explicit {
		right = "..."
		for _, label := range slices.Sorted(slices.Values([]rune(left))) {
			if label != ',' && strings.Count(left, string(label)) == 1 {
				right += string(label)
			}
		}
	}
	wanted, y := spell(right, unnamed), terms[0]
	for i, next := range terms[1:] {
		needed := slices.Clone(wanted)
		for _, later := range terms[i+2:] {
			needed = append(needed, later.labels...)
		}
		y = c.pair(c.sumOut(y, slices.Concat(needed, next.labels)), c.sumOut(next, slices.Concat(needed, y.labels)), needed)
	}
	y = c.sumOut(y, wanted)
	return c.transposed(y.tensor, y.axes(wanted)...)
}

// spell gives the n axes of an ellipsis labels of their own, counted from the right.
func spell(written string, n int) []rune {
	var unnamed []rune
	for i := n; i > 0; i-- {
		unnamed = append(unnamed, rune(i))
	}
	return []rune(strings.Replace(written, "...", string(unnamed), 1))
}

func (x term) axes(labels []rune) (axes []int) {
	for _, label := range labels {
		axes = append(axes, slices.Index(x.labels, label))
	}
	return axes
}

// split parts labels into those that are among others, and the rest.
func split(labels, others []rune) (among, rest []rune) {
	for _, label := range labels {
		if slices.Contains(others, label) {
			among = append(among, label)
		} else {
			rest = append(rest, label)
		}
	}
	return among, rest
}

func (c *call) sumOut(x term, needed []rune) term {
	kept, summed := split(x.labels, needed)
	if summed == nil {
		return x
	}
	return term{c.reduce(x.tensor, x.axes(summed), false, sum), kept}
}

func (c *call) pair(a, b term, needed []rune) term {
	shared, onlyA := split(a.labels, b.labels)
	_, onlyB := split(b.labels, a.labels)
	stacked, summed := split(shared, needed)
	rows := func(x term, own []rune) (*tensor, []int) {
		dims := func(labels []rune) []int { return pick(x.shape, x.axes(labels)) }
		moved := c.transposed(x.tensor, x.axes(slices.Concat(stacked, own, summed))...)
		return c.reshaped(moved, append(dims(stacked), product(dims(own)), product(dims(summed)))...), dims(own)
	}
	rowsA, dimsA := rows(a, onlyA)
	rowsB, dimsB := rows(b, onlyB)
	y := c.contract(rowsA, rowsB)
	return term{c.reshaped(y, slices.Concat(y.shape[:len(stacked)], dimsA, dimsB)...), slices.Concat(stacked, onlyA, onlyB)}
}
