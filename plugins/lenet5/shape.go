package lenet5

import (
	"bionic/internal/numerics"
	"bionic/sdk"
)

// The layers, in order.
const (
	input = iota
	conv1
	pool1
	conv2
	pool2
	dense
	output
)

// smallestSide leaves one pixel after two convolutions and poolings.
const smallestSide = 16

// plane is the shape of a layer. A dense neuron is a map of one pixel.
type plane struct {
	name                string
	maps, width, height int
}

func (p plane) area() int    { return p.width * p.height }
func (p plane) neurons() int { return p.maps * p.area() }

// number counts a layer's neurons map by map, and in a map row by row.
func (p plane) number(m, x, y int) int { return (m*p.height+y)*p.width + x }

// place is the inverse of number.
func (p plane) place(number int) (m, x, y int) {
	return number / p.area(), number % p.width, number / p.width % p.height
}

func (p plane) convolved(name string, maps int) plane {
	return plane{name, maps, p.width - numerics.Kernel + 1, p.height - numerics.Kernel + 1}
}

func (p plane) pooled(name string) plane { return plane{name, p.maps, p.width / 2, p.height / 2} }

// shape is the net's layers, and whether a node of theirs is a neuron or a whole map.
type shape struct {
	planes   [output + 1]plane
	byNeuron bool
}

// newShape fits the net to the request's data, or without any to the ORL faces.
func newShape(req *sdk.Request) (shape, error) {
	width, height, classes := 92, 112, 40
	if data := req.Data; data != nil {
		width, height, classes = data.Width, data.Height, len(data.Classes)
	}
	s := shape{byNeuron: req.ByNeuron}
	if min(width, height) < smallestSide {
		return s, sdk.Invalidf("two 5×5 convolutions and two poolings need images of at least %d×%d pixels, and these are %d×%d; enlarge them, or use bp or dbn",
			smallestSide, smallestSide, width, height)
	}
	p := &s.planes
	p[input] = plane{"input", 1, width, height}
	p[conv1] = p[input].convolved("conv1", 6)
	p[pool1] = p[conv1].pooled("pool1")
	p[conv2] = p[pool1].convolved("conv2", 16)
	p[pool2] = p[conv2].pooled("pool2")
	p[dense] = plane{"dense", 84, 1, 1}
	p[output] = plane{"output", classes, 1, 1}
	return s, nil
}

func (s shape) layers() []sdk.Layer {
	layers := make([]sdk.Layer, len(s.planes))
	for l, p := range s.planes {
		layers[l] = sdk.Layer{Name: p.name, Size: p.maps}
		if s.byNeuron {
			layers[l].Size = p.neurons()
		}
	}
	return layers
}
