package wiring

import (
	"math"
	"slices"

	"bionic/plugins/onnx/format"
)

// setting returns a scale or a zero point, shaped to meet x. There may be one
// for all of x, or one for each place or block along an axis.
func (c *call) setting(i int, usual float64, x *tensor, axis int) *tensor {
	if c.optional(i) == nil {
		return scalar(usual)
	}
	s, block := c.fixed(i), c.integer("block_size", 0)
	if s.size() == 1 {
		return c.reshaped(s)
	}
	switch axis = c.position("axis", axis, x.rank()); {
	case s.rank() == 1 && block <= 0:
		return c.reshaped(s, with(slices.Repeat([]int{1}, x.rank()), axis, s.size())...)
	case s.rank() == x.rank() && block > 0:
		return c.along(s, axis, x.shape[axis], func(i int) int { return i / block })
	}
	return s
}

// real returns input i as real numbers, by the inputs that hold its scale and zero point.
func (c *call) real(i, scale, zero, axis int) *tensor {
	x := c.input(i)
	if !x.constant() {
		return x
	}
	y := c.times(c.combine(arithmetic{fold: subtract}, x, c.setting(zero, 0, x, axis)), c.setting(scale, 1, x, axis))
	y.kind = format.Float
	return y
}

func subtract(a, b float64) float64 { return a - b }

func dequantise(c *call) *tensor { return c.real(0, 1, 2, c.integer("axis", 1)) }

func quantise(c *call) *tensor {
	x, axis := c.input(0), c.integer("axis", 1)
	if !x.constant() {
		return x
	}
	kind := format.Type(c.integer("output_dtype", int(format.Uint8)))
	if zero := c.optional(2); zero != nil {
		kind = zero.kind
	}
	low, high, _ := kind.Range()
	steps := c.combine(arithmetic{fold: func(a, b float64) float64 { return math.RoundToEven(a / b) }}, x, c.setting(1, 1, x, axis))
	return c.combine(arithmetic{fold: func(a, b float64) float64 { return min(max(a+b, low), high) }}, steps, c.setting(2, 0, x, axis))
}

// quantiseByData is a normalisation, so its scale and zero point have no nodes.
func quantiseByData(c *call) *tensor { return c.results(c.input(0), scalar(1), scalar(0)) }

// quantisedConv takes the places of the weights, their scale and their zero point among the inputs.
func quantisedConv(weights, scale, zero int) operator {
	return func(c *call) *tensor {
		c.fixed(weights)
		return c.convolve(c.input(0), c.real(weights, scale, zero, 0))
	}
}

func qLinearMatMul(c *call) *tensor { return c.multiply(c.real(0, 1, 2, -2), c.real(3, 4, 5, -1)) }

func matMulInteger(c *call) *tensor {
	return c.multiply(c.real(0, noInput, 2, -2), c.real(1, noInput, 3, -1))
}
