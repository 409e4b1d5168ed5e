package wiring

import (
	"math"
	"slices"

	"bionic/plugins/onnx/format"
)

const (
	mostElements = math.MaxInt32
	mostAxes     = 16
	// none is the source of an element that no node feeds, such as padding.
	none = -1
	// outside is an offset that stays negative whatever offsets are added to it.
	outside = -1 << 40
)

// tensor is a constant or an activation, in row-major order. It never changes,
// so tensors share their slices.
type tensor struct {
	shape []int
	// values are a constant's. If all are equal there may be only one.
	values []float64
	kind   format.Type
	// ids has, for each element of an activation, the id of its node, or none.
	ids []int32
	// summarises is set on a statistic, such as a mean, to the ids that it is of.
	summarises []int32
	// items are set on a sequence, which is otherwise an empty constant.
	items []*tensor
}

func (x *tensor) constant() bool { return x.ids == nil }
func (x *tensor) rank() int      { return len(x.shape) }
func (x *tensor) size() int      { return product(x.shape) }

func (x *tensor) at(i int) float64 {
	if len(x.values) == 1 {
		return x.values[0]
	}
	return x.values[i]
}

func scalar(value float64) *tensor { return &tensor{values: []float64{value}, kind: format.Float} }

func list[T int | float64](values []T, kind format.Type) *tensor {
	x := &tensor{shape: []int{len(values)}, kind: kind}
	for _, value := range values {
		x.values = append(x.values, float64(value))
	}
	return x
}

func product(shape []int) int {
	n := 1
	for _, dim := range shape {
		n *= dim
	}
	return n
}

func strides(shape []int) []int {
	steps := make([]int, len(shape))
	for axis := range shape {
		steps[axis] = product(shape[axis+1:])
	}
	return steps
}

// count returns the number of elements of a shape, once it has checked it.
func (t *tracer) count(shape []int) int {
	t.require(len(shape) <= mostAxes, "a tensor has %d axes, and the limit is %d", len(shape), mostAxes)
	n := 1.0
	for _, dim := range shape {
		t.require(dim >= 0, "a tensor would have the shape %v", shape)
		if n *= float64(max(dim, 1)); n > mostElements {
			t.refuse("a tensor of shape %v is past the limit of %d elements", shape, mostElements)
		}
	}
	return product(shape)
}

// computed returns the constant whose element i is value(i).
func (t *tracer) computed(shape []int, kind format.Type, value func(i int) float64) *tensor {
	values := allocate[float64](t, t.count(shape))
	for i := range values {
		values[i] = value(i)
	}
	return &tensor{shape: shape, values: values, kind: kind}
}

// dense returns a value for each element of a constant.
func (t *tracer) dense(x *tensor) []float64 {
	if len(x.values) == x.size() {
		return x.values
	}
	return t.computed(x.shape, x.kind, x.at).values
}

// sources returns an id for each element, even of a constant.
func (t *tracer) sources(x *tensor) []int32 {
	if !x.constant() {
		return x.ids
	}
	ids := allocate[int32](t, x.size())
	for i := range ids {
		ids[i] = none
	}
	return ids
}

func (t *tracer) reshaped(x *tensor, shape ...int) *tensor {
	t.require(t.count(shape) == x.size(), "a tensor of shape %v cannot take the shape %v", x.shape, shape)
	y := *x
	y.shape = shape
	return &y
}

// take returns the tensor whose element i is x's element index[i], or the
// constant fill where that is negative. It takes index over.
func (t *tracer) take(x *tensor, shape []int, index []int32, fill float64) *tensor {
	if x.constant() {
		return t.computed(shape, x.kind, func(i int) float64 {
			if index[i] < 0 {
				return fill
			}
			return x.at(int(index[i]))
		})
	}
	for i, from := range index {
		if from >= 0 {
			index[i] = x.ids[from]
		}
	}
	return &tensor{shape: shape, ids: index, summarises: x.summarises}
}

// index returns, for each element of shape, the sum over its axes of
// offset(axis, its place on that axis); or none if one of them is outside.
func (t *tracer) index(shape []int, offset func(axis, i int) int) []int32 {
	index := allocate[int32](t, t.count(shape))
	if len(index) == 0 {
		return index
	}
	// Each axis, from the last, repeats the block that the later ones made.
	block := 1
	for axis, dim := range slices.Backward(shape) {
		for i := dim - 1; i >= 0; i-- {
			shift, to := offset(axis, i), index[i*block:]
			for j, inner := range index[:block] {
				if to[j] = inner + int32(shift); inner < 0 || shift < 0 {
					to[j] = none
				}
			}
		}
		block *= dim
	}
	return index
}

// remap moves x along each axis by itself: place i takes x's place from(axis, i),
// or fill if x has no such place.
func (t *tracer) remap(x *tensor, shape []int, fill float64, from func(axis, i int) int) *tensor {
	steps := strides(x.shape)
	return t.take(x, shape, t.index(shape, func(axis, i int) int {
		if i = from(axis, i); i < 0 || i >= x.shape[axis] {
			return outside
		}
		return i * steps[axis]
	}), fill)
}

// strided returns the view of x that has the given shape and steps.
func (t *tracer) strided(x *tensor, shape, steps []int) *tensor {
	if t.count(shape); len(x.values) == 1 {
		return &tensor{shape: shape, values: x.values, kind: x.kind}
	}
	return t.take(x, shape, t.index(shape, func(axis, i int) int { return i * steps[axis] }), 0)
}

func (t *tracer) transposed(x *tensor, order ...int) *tensor {
	same := upTo(x.rank())
	t.require(slices.Equal(slices.Sorted(slices.Values(order)), same), "%v is no order of %d axes", order, x.rank())
	if slices.Equal(order, same) {
		return x
	}
	return t.strided(x, pick(x.shape, order), pick(strides(x.shape), order))
}

// flipped swaps the last two axes.
func (t *tracer) flipped(x *tensor) *tensor {
	n := x.rank()
	t.require(n >= 2, "a tensor of shape %v is no matrix", x.shape)
	return t.transposed(x, append(upTo(n-2), n-1, n-2)...)
}

func pick(from, places []int) []int {
	picked := make([]int, len(places))
	for i, place := range places {
		picked[i] = from[place]
	}
	return picked
}

// commonShape is the shape that NumPy's broadcasting gives.
func (t *tracer) commonShape(a, b []int) []int {
	if len(a) < len(b) {
		a, b = b, a
	}
	shape := slices.Clone(a)
	for i, dim := range b {
		axis := len(a) - len(b) + i
		t.require(dim == a[axis] || dim == 1 || a[axis] == 1, "the shapes %v and %v do not agree", a, b)
		if dim != 1 {
			shape[axis] = dim
		}
	}
	return shape
}

func (t *tracer) broadcast(x *tensor, shape []int) *tensor {
	t.require(slices.Equal(t.commonShape(x.shape, shape), shape), "the shape %v does not spread to %v", x.shape, shape)
	if x.size() == t.count(shape) {
		return t.reshaped(x, shape...)
	}
	steps := make([]int, len(shape))
	for axis, step := range strides(x.shape) {
		if x.shape[axis] > 1 {
			steps[len(shape)-x.rank()+axis] = step
		}
	}
	return t.strided(x, shape, steps)
}

// with returns shape with another size on one axis.
func with(shape []int, axis, size int) []int {
	shape = slices.Clone(shape)
	shape[axis] = size
	return shape
}
