package lenet5

import "bionic/sdk"

// Activity implements [layered.Net]. A whole feature map's activity is the mean of its neurons'.
func (n *net) Activity(neuron sdk.Neuron) float64 {
	if neuron.Layer >= dense {
		return n.stack.Activity(sdk.Neuron{Layer: neuron.Layer - pool2, Index: neuron.Index})
	}
	sum := 0.0
	for i := range n.passes {
		if n.byNeuron {
			sum += float64(n.neuron(&n.passes[i], neuron.Layer, neuron.Index))
		} else {
			sum += n.mapMean(&n.passes[i], neuron.Layer, neuron.Index)
		}
	}
	return sum / float64(len(n.passes))
}

func (n *net) neuron(p *pass, layer, number int) float32 {
	m, x, y := n.planes[layer].place(number)
	if layer == conv1 || layer == conv2 {
		return n.stages[layer/2].At(p.in[layer/2], m, x, y)
	}
	values, depth := n.kept(p, layer)
	return values[(y*n.planes[layer].width+x)*depth+m]
}

func (n *net) mapMean(p *pass, layer, m int) float64 {
	plane, sum := n.planes[layer], 0.0
	if layer == conv1 || layer == conv2 {
		sum = float64(p.pooled[layer/2].Totals[m])
		// Pooling never visits an odd last row or column.
		for y := range plane.height {
			first := plane.width &^ 1
			if y == plane.height&^1 {
				first = 0
			}
			for x := first; x < plane.width; x++ {
				sum += float64(n.neuron(p, layer, plane.number(m, x, y)))
			}
		}
	} else {
		values, depth := n.kept(p, layer)
		for pixel := range plane.area() {
			sum += float64(values[pixel*depth+m])
		}
	}
	return sum / float64(plane.area())
}

// kept returns the input or a pooled layer, and its number of values a pixel.
func (n *net) kept(p *pass, layer int) (values []float32, depth int) {
	if layer == input {
		return p.in[0], 1
	}
	return p.pooled[layer/2-1].Values, n.stages[layer/2-1].OutDepth
}
