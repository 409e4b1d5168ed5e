package wiring

import (
	"slices"
	"strings"

	"bionic/plugins/onnx/format"
	"bionic/sdk"
)

// input is what a layer of the model's inputs has besides.
//
// A file does not say which axis of an input holds its channels. So every
// element has an id, and the first layer that has channels says which share a node.
type input struct {
	shape []int
	// nodes has each element's node within the layer, once that is settled.
	nodes []int32
}

func (t *tracer) addInputs(s *scope) {
	stored := map[string]bool{}
	for _, initializer := range t.model.Graph.Initializers {
		stored[initializer.Name] = true
	}
	inputs := slices.DeleteFunc(slices.Clone(t.model.Graph.Inputs), func(v format.Value) bool { return stored[v.Name] })
	if len(t.Shapes) > len(inputs) {
		t.refuse("shape gives %d shapes, and the model has %d inputs", len(t.Shapes), len(inputs))
	}
	symbols := map[string]int{}
	for i, declared := range inputs {
		shape := t.shapeOf(i, declared, symbols)
		t.shapes = append(t.shapes, shape)
		l := t.addLayer(declared.Name, t.count(shape), 0, nil)
		l.input = &input{shape: shape}
		l.tokens = declared.Type == format.Bool || declared.Type == format.Int32 || declared.Type == format.Int64
		s.tensors[declared.Name] = t.spread(l, shape, strides(shape))
	}
	t.inputIDs = t.ids
}

// shapeOf settles the shape of input i. A symbol keeps the size that it first gets.
func (t *tracer) shapeOf(i int, declared format.Value, symbols map[string]int) []int {
	var given []int
	switch {
	case i < len(t.Shapes) && !declared.Shaped:
		return t.Shapes[i]
	case !declared.Shaped:
		t.refuse("the file gives no shape for the input %q; give one, as in shape=1-3-224-224", declared.Name)
	case i < len(t.Shapes):
		if given = t.Shapes[i]; len(given) != len(declared.Dims) {
			t.refuse("the input %q has %d axes, and its shape is given as %s", declared.Name, len(declared.Dims), sdk.Format(given))
		}
	}
	shape := make([]int, len(declared.Dims))
	for axis, dim := range declared.Dims {
		switch {
		case given != nil:
			shape[axis] = given[axis]
		case dim.Size > 0:
			shape[axis] = dim.Size
		case dim.Symbol != "" && symbols[dim.Symbol] > 0:
			shape[axis] = symbols[dim.Symbol]
		case axis == 0 && len(shape) > 1 || strings.Contains(strings.ToLower(dim.Symbol), "batch"):
			shape[axis] = 1
		default:
			shape[axis], t.guessed = t.open, true
		}
		symbols[dim.Symbol] = shape[axis]
	}
	return shape
}

func (t *tracer) inputShapes() string {
	var shapes []string
	for _, shape := range t.shapes {
		if len(shape) > 0 {
			shapes = append(shapes, sdk.Format(shape))
		}
	}
	return strings.Join(shapes, "+")
}

// noAxis says that a layer does not tell channels from places.
const noAxis = -1

// read returns the ids of x's nodes for a layer that finds its channels along axis.
func (t *tracer) read(x *tensor, axis int) []int32 {
	ids := t.sources(x)
	if t.ByNeuron || !slices.ContainsFunc(ids, t.isInput) {
		return ids
	}
	t.visitLayers(x, func(l *layer) {
		if l.input != nil {
			t.findChannels(l, x, axis)
		}
	})
	merged := allocate[int32](t, len(ids))
	for i, id := range ids {
		if merged[i] = id; t.isInput(id) {
			l := t.layerOf(id)
			merged[i] = l.first + l.input.nodes[id-l.first]
		}
	}
	return merged
}

func (t *tracer) findChannels(l *layer, x *tensor, axis int) {
	marked, known := t.channels[l.first]
	if !known && axis != noAxis {
		marked, known = varying(l, x, axis), true
		t.channels[l.first] = marked
		t.misjudged = t.misjudged || l.input.nodes != nil && !slices.Equal(marked, usualChannels(l.input.shape))
	}
	if !known {
		marked = usualChannels(l.input.shape)
	}
	if l.input.nodes == nil {
		t.settle(l, marked)
	}
}

func (t *tracer) isInput(id int32) bool { return id != none && id < t.inputIDs }

// onlyInputs reports whether x comes straight from the model's inputs.
func (t *tracer) onlyInputs(x *tensor) bool {
	return !slices.ContainsFunc(x.ids, func(id int32) bool { return id >= t.inputIDs })
}

// onlyTokens reports whether x says only which tokens are there, or are masked.
func (t *tracer) onlyTokens(x *tensor) bool {
	last := new(layer)
	for _, id := range x.ids {
		if id != none && !last.has(id) {
			if last = t.layerOf(id); !last.tokens {
				return false
			}
		}
	}
	return true
}

// usualChannels marks an image's second or last axis, whichever is shorter, and
// any other input's last.
func usualChannels(shape []int) []bool {
	marked, last := make([]bool, len(shape)), len(shape)-1
	if last >= 3 && shape[1] <= shape[last] {
		marked[1] = true
	} else if last >= 0 {
		marked[last] = true
	}
	return marked
}

// varying marks the axes of an input that vary along an axis of x.
func varying(l *layer, x *tensor, axis int) []bool {
	shape := l.input.shape
	marked := make([]bool, len(shape))
	step, steps := strides(x.shape)[axis], strides(shape)
	for i, id := range x.ids {
		if i/step%x.shape[axis] == 0 || !l.has(id) || !l.has(x.ids[i-step]) {
			continue
		}
		a, b := int(id-l.first), int(x.ids[i-step]-l.first)
		for own, dim := range shape {
			marked[own] = marked[own] || a/steps[own]%dim != b/steps[own]%dim
		}
	}
	return marked
}

// settle gives an input a node for each place on the marked axes.
func (t *tracer) settle(l *layer, marked []bool) {
	steps := make([]int, len(marked))
	l.size = 1
	for axis, dim := range slices.Backward(l.input.shape) {
		if marked[axis] {
			steps[axis] = l.size
			l.size *= dim
		}
	}
	l.input.nodes = t.index(l.input.shape, func(axis, i int) int { return i * steps[axis] })
}
