package wiring

import (
	"math"
	"slices"
)

// resize is Resize and Upsample. The nearest neighbour only moves data, and so by
// unit does interpolation, which stays within a map. By neuron it makes a layer.
func resize(c *call) *tensor {
	x := c.input(0)
	c.require(x.size() > 0 && x.rank() > 0, "its input has the shape %v", x.shape)
	if c.integer("antialias", 0) != 0 || c.text("keep_aspect_ratio_policy", "stretch") != "stretch" {
		c.refuse("its wiring with antialias or keep_aspect_ratio_policy is not known")
	}
	shape, scales := c.resized(x)
	source := c.coordinates(x.shape, shape, scales)
	mode := c.text("mode", "nearest")
	if mode == "nearest" || !c.ByNeuron && !x.constant() {
		round := c.rounding()
		return c.remap(x, shape, 0, func(axis, i int) int { return padded("edge", whole(round(source(axis, i))), x.shape[axis]) })
	}
	if x.constant() {
		c.refuse(unfolded)
	}
	taps, first := 2, 0
	if mode == "cubic" {
		taps = 4
	}
	for first < x.rank()-1 && scales[first] == 1 {
		first++
	}
	return c.windowed(x, noAxis, &window{
		in: x.shape[first:], out: shape[first:], kernel: slices.Repeat([]int{taps}, x.rank()-first),
		from: func(axis, i, k int) int {
			at := source(first+axis, i)
			if at != math.Floor(at) { // a whole place is read alone
				at = math.Floor(at) + float64(k+1-taps/2)
			}
			return padded("edge", whole(at), x.shape[first+axis])
		},
	})
}

// oldResize reports whether the operator is of the form before opset 11.
func (c *call) oldResize() bool { return c.node.Op == "Upsample" || c.model.Opset < 11 }

func (c *call) resized(x *tensor) (shape []int, scales []float64) {
	given, sizes, axes := c.numbers(2, ""), c.integers(3, ""), c.axes(noInput, x.rank(), x.rank())
	if c.oldResize() {
		given = c.numbers(1, "scales")
	}
	c.require(len(given) == len(axes) || len(sizes) == len(axes), "the scales %v and sizes %v do not suit the shape %v", given, sizes, x.shape)
	shape, scales = slices.Clone(x.shape), slices.Repeat([]float64{1}, x.rank())
	for j, axis := range axes {
		if dim := float64(x.shape[axis]); len(sizes) == len(axes) {
			shape[axis], scales[axis] = sizes[j], float64(sizes[j])/dim
		} else {
			shape[axis], scales[axis] = whole(float64(float32(dim*given[j]))), given[j]
		}
	}
	return shape, scales
}

// coordinates returns where a place of the output lies in the input.
func (c *call) coordinates(in, out []int, scales []float64) func(axis, i int) float64 {
	mode := c.text("coordinate_transformation_mode", "half_pixel")
	if c.oldResize() {
		mode = "asymmetric"
	}
	if !slices.Contains([]string{"half_pixel", "pytorch_half_pixel", "tf_half_pixel_for_nn", "align_corners", "asymmetric"}, mode) {
		c.refuse("its wiring in the mode %q is not known", mode)
	}
	return func(axis, i int) float64 {
		switch place := float64(i); {
		case scales[axis] == 1:
			return place
		case mode == "asymmetric":
			return place / scales[axis]
		case mode == "align_corners":
			return place * float64(in[axis]-1) / float64(max(1, out[axis]-1))
		case mode == "tf_half_pixel_for_nn":
			return (place + 0.5) / scales[axis]
		case mode == "pytorch_half_pixel" && out[axis] == 1:
			return 0
		default:
			return (place+0.5)/scales[axis] - 0.5
		}
	}
}

func (c *call) rounding() func(float64) float64 {
	switch mode := c.text("nearest_mode", "round_prefer_floor"); {
	case mode == "floor" || c.oldResize():
		return math.Floor
	case mode == "ceil":
		return math.Ceil
	case mode == "round_prefer_ceil":
		return func(x float64) float64 { return math.Floor(x + 0.5) }
	}
	return func(x float64) float64 { return math.Ceil(x - 0.5) }
}
