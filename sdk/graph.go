package sdk

import (
	"fmt"
	"math"
	"slices"

	"bionic/sdk/wire"
)

// Graph streams a network to the host as it is drawn. Add nodes before their
// edges. Edges are directed unless [Graph.Undirected] is called.
//
// Its methods block while the host is behind. After a failure they do nothing,
// so a model needs to look at [Graph.Err] only to cut a long loop short.
type Graph struct {
	send  func(*wire.GraphChunk) error
	err   error
	nodes int
	info  wire.GraphInfo

	sources, targets []int32
	weights          []float64
}

// Nodes is a run of consecutive nodes.
type Nodes struct{ First, Size int }

// At returns the number of the run's node i, for [Graph.Connect].
func (n Nodes) At(i int) int { return n.First + i }

// Undirected says that edges have no direction.
func (g *Graph) Undirected() { g.info.Undirected = true }

// NodeKind says what a node is, such as "neuron" or "neural mass".
func (g *Graph) NodeKind(kind string) { g.info.NodeKind = kind }

// AddLayer adds size nodes, which are named "name:1" and so on.
func (g *Graph) AddLayer(name string, size int) Nodes {
	return g.add(&wire.Nodes{Layer: name, Count: int64(size)})
}

// AddLabelled adds a layer with a node for each label.
func (g *Graph) AddLabelled(name string, labels ...string) Nodes {
	first := g.nodes
	for some := range slices.Chunk(labels, 4096) {
		g.add(&wire.Nodes{Layer: name, Count: int64(len(some)), Labels: some})
	}
	return Nodes{first, len(labels)}
}

func (g *Graph) add(nodes *wire.Nodes) Nodes {
	added := Nodes{g.nodes, int(nodes.Count)}
	if g.nodes += added.Size; g.nodes > math.MaxInt32 && g.err == nil {
		g.err = Invalidf("the graph has %d nodes, and the limit is %d", g.nodes, math.MaxInt32)
	}
	g.emit(&wire.GraphChunk{Part: &wire.GraphChunk_Nodes{Nodes: nodes}})
	return added
}

// Connect adds one edge. Use weight 1 where there are no weights.
func (g *Graph) Connect(from, to int, weight float64) {
	g.sources = append(g.sources, int32(from))
	g.targets = append(g.targets, int32(to))
	g.weights = append(g.weights, weight)
	if len(g.weights) == wire.ChunkBytes/16 {
		g.flush()
	}
}

// ConnectAll adds an edge from each node of from to each node of to. Weights
// is nil, or has a row of from.Size values for each node of to.
func (g *Graph) ConnectAll(from, to Nodes, weights []float32) {
	if weights == nil {
		g.block(from, to, nil)
		return
	}
	if len(weights) != from.Size*to.Size && g.err == nil {
		g.err = fmt.Errorf("ConnectAll got %d weights, want %d × %d", len(weights), to.Size, from.Size)
	}
	// A piece is several whole rows, or part of one long row.
	const piece = wire.ChunkBytes / 4
	rows := max(1, piece/max(1, from.Size))
	for row := 0; row < to.Size && g.err == nil; row += rows {
		targets := Nodes{to.At(row), min(rows, to.Size-row)}
		for column := 0; column < from.Size; column += piece {
			sources := Nodes{from.At(column), min(piece, from.Size-column)}
			g.block(sources, targets, weights[row*from.Size+column:][:sources.Size*targets.Size])
		}
	}
}

// Err returns the first failure, such as the host having gone.
func (g *Graph) Err() error { return g.err }

func (g *Graph) block(from, to Nodes, weights []float32) {
	g.emit(&wire.GraphChunk{Part: &wire.GraphChunk_Block{Block: &wire.Block{
		FirstSource: int32(from.First), Sources: int32(from.Size),
		FirstTarget: int32(to.First), Targets: int32(to.Size),
		Weights: wire.Bytes(weights),
	}}})
}

func (g *Graph) flush() {
	if len(g.weights) > 0 {
		g.emit(&wire.GraphChunk{Part: &wire.GraphChunk_Edges{Edges: &wire.Edges{
			Sources: wire.Bytes(g.sources), Targets: wire.Bytes(g.targets), Weights: wire.Bytes(g.weights),
		}}})
	}
	g.sources, g.targets, g.weights = g.sources[:0], g.targets[:0], g.weights[:0]
}

func (g *Graph) close() error {
	g.flush()
	if g.nodes > 0 {
		g.emit(&wire.GraphChunk{Part: &wire.GraphChunk_Info{Info: &g.info}})
	}
	return g.err
}

func (g *Graph) emit(chunk *wire.GraphChunk) {
	if g.err == nil {
		g.err = g.send(chunk)
	}
}
