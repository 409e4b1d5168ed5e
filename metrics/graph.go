package metrics

import "strconv"

// Graph is a network as its source gave it. Edges may repeat, loop, or have
// zero or negative weight; package structure tidies them and reports how.
type Graph struct {
	Nodes    int
	Edges    []Edge
	Directed bool
	// Weighted says that the weights mean something. Without it they are all 1.
	Weighted bool
	// Labels names each node. It may be nil; see [Graph.Label].
	Labels []string
	// Layers, where the source has them, splits the nodes into consecutive runs.
	Layers []Layer
	// NodeKind says what a node is, such as "neuron". It may be empty.
	NodeKind string
}

// Edge joins two nodes, numbered from 0.
type Edge struct {
	From, To int32
	Weight   float64
}

// Layer is a named run of consecutive nodes.
type Layer struct {
	Name string
	Size int
}

// Label returns the name of node i: its label, else its place in its layer
// counted from 1 ("hidden1:3"), else its number.
func (g *Graph) Label(i int) string {
	if g.Labels != nil {
		return g.Labels[i]
	}
	for _, layer := range g.Layers {
		if i < layer.Size {
			return layer.Name + ":" + strconv.Itoa(i+1)
		}
		i -= layer.Size
	}
	return strconv.Itoa(i)
}
