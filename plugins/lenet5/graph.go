package lenet5

import (
	"gonum.org/v1/gonum/blas/blas32"

	"bionic/internal/numerics"
	"bionic/plugins/internal/layered"
	"bionic/sdk"
)

// drawing is a graph whose nodes have been added.
type drawing struct {
	shape
	graph *sdk.Graph
	nodes []sdk.Nodes
	// trained gives the weights. If it is nil, they are all 1.
	trained *net
}

func (s shape) draw(graph *sdk.Graph, trained *net) {
	d := &drawing{shape: s, graph: graph, trained: trained}
	kind, convolution, pooling := "feature map or dense neuron", d.convolveMaps, d.poolMaps
	if s.byNeuron {
		kind, convolution, pooling = "neuron", d.convolveNeurons, d.poolNeurons
	}
	graph.NodeKind(kind)
	for _, layer := range s.layers() {
		d.nodes = append(d.nodes, graph.AddLayer(layer.Name, layer.Size))
	}
	for _, layer := range []int{conv1, conv2} {
		convolution(layer)
		pooling(layer + 1)
	}
	if trained == nil {
		graph.ConnectAll(d.nodes[pool2], d.nodes[dense], nil)
		graph.ConnectAll(d.nodes[dense], d.nodes[output], nil)
		return
	}
	layered.Connect(graph, d.nodes[pool2], d.nodes[dense], d.denseLinks())
	layered.Connect(graph, d.nodes[dense], d.nodes[output], trained.stack.Links(1))
}

// kernel returns the weights from one map of the layer below to map m, or nil if there are none.
func (d *drawing) kernel(layer, from, m int) []float32 {
	if d.trained == nil {
		return nil
	}
	return d.trained.stages[layer/2].weights.Row(m)[from*kernelArea:][:kernelArea]
}

// convolveMaps weighs a link between maps by the Euclidean norm of its kernel.
func (d *drawing) convolveMaps(layer int) {
	for m := range d.planes[layer].maps {
		for from := range d.planes[layer-1].maps {
			weight := 1.0
			if kernel := d.kernel(layer, from, m); kernel != nil {
				weight = norm(kernel, len(kernel), 1)
			}
			d.graph.Connect(d.nodes[layer-1].At(from), d.nodes[layer].At(m), weight)
		}
	}
}

func (d *drawing) poolMaps(layer int) {
	for m := range d.planes[layer].maps {
		d.graph.Connect(d.nodes[layer-1].At(m), d.nodes[layer].At(m), 1)
	}
}

func (d *drawing) convolveNeurons(layer int) {
	below, plane := d.planes[layer-1], d.planes[layer]
	for number := 0; number < plane.neurons() && d.graph.Err() == nil; number++ {
		m, x, y := plane.place(number)
		for from := range below.maps {
			d.patch(layer, number, below.number(from, x, y), numerics.Kernel, d.kernel(layer, from, m))
		}
	}
}

func (d *drawing) poolNeurons(layer int) {
	below, plane := d.planes[layer-1], d.planes[layer]
	for number := 0; number < plane.neurons() && d.graph.Err() == nil; number++ {
		m, x, y := plane.place(number)
		d.patch(layer, number, below.number(m, 2*x, 2*y), 2, nil)
	}
}

// patch links a neuron from the square of the layer below that begins at corner.
func (d *drawing) patch(layer, number, corner, side int, weights []float32) {
	to := d.nodes[layer].At(number)
	for y := range side {
		first := d.nodes[layer-1].At(corner + y*d.planes[layer-1].width)
		for x := range side {
			weight := 1.0
			if weights != nil {
				weight = float64(weights[y*side+x])
			}
			d.graph.Connect(first+x, to, weight)
		}
	}
}

// denseLinks returns a row of weights for each node of pool2. The net holds them
// pixel by pixel, and a whole map's weight is their norm.
func (d *drawing) denseLinks() numerics.Matrix {
	plane, held := d.planes[pool2], d.trained.stack.Links(0)
	links := numerics.NewMatrix(d.nodes[pool2].Size, held.Cols)
	for node := range links.Rows {
		if d.byNeuron {
			copy(links.Row(node), held.Row(node%plane.area()*plane.maps+node/plane.area()))
			continue
		}
		for j := range links.Cols {
			links.Row(node)[j] = float32(norm(held.Data[node*held.Stride+j:], plane.area(), plane.maps*held.Stride))
		}
	}
	return links
}

func norm(x []float32, count, stride int) float64 {
	return float64(blas32.Nrm2(blas32.Vector{N: count, Inc: stride, Data: x}))
}
