package kiii

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/traverse"
	"pgregory.net/rapid"

	"bionic/internal/numerics"
	"bionic/sdk"
	"bionic/sdk/sdktest"
)

// The paper wiring's values are those of the paper's Table 3, where the path
// length is hops / (N(N−1)). The others come from an independent prototype.
func TestGraphsGiveTable3(t *testing.T) {
	plugin := sdktest.Start(t, Model{})
	for _, c := range []struct {
		wiring                       string
		channels, nodes, edges, hops int
		clustering                   float64
	}{
		{"paper", 20, 133, 411, 162885, 0.3922},
		{"paper", 30, 193, 601, 476605, 0.3912},
		{"paper", 50, 313, 981, 1964245, 0.3903},
		{"paper", 80, 493, 1551, 7531205, 0.3898},
		{"paper", 100, 613, 1931, 14387845, 0.3896},
		{"standard", 20, 133, 1527, 51611, 0.6846},
		{"standard", 100, 613, 31527, 1071771, 0.7956},
	} {
		if testing.Short() && c.channels > 30 {
			continue
		}
		drawn, err := plugin.Graph(t.Context(), &sdk.Request{Params: sdk.Params{"wiring": c.wiring, "channels": c.channels}})
		if err != nil {
			t.Fatal(err)
		}
		g := simple.NewDirectedGraph()
		drawn.Visit(func(from, to int32, _ float64) { g.SetEdge(simple.Edge{F: simple.Node(from), T: simple.Node(to)}) })
		hops, clustering := hopsAndClustering(g)
		if drawn.Nodes != c.nodes || drawn.Edges != c.edges || hops != c.hops || math.Abs(clustering-c.clustering) > 5e-5 {
			t.Errorf("got %d nodes, %d edges, %d hops and clustering %g, want %+v", drawn.Nodes, drawn.Edges, hops, clustering, c)
		}
	}
}

func hopsAndClustering(g *simple.DirectedGraph) (hops int, clustering float64) {
	nodes := graph.NodesOf(g.Nodes())
	for _, node := range nodes {
		new(traverse.BreadthFirst).Walk(g, node, func(_ graph.Node, depth int) bool { hops += depth; return false })
		around, links := graph.NodesOf(graph.Undirect{G: g}.From(node.ID())), 0
		for _, a := range around {
			for _, b := range around {
				if g.HasEdgeFromTo(a.ID(), b.ID()) {
					links++
				}
			}
		}
		clustering += float64(links) / float64(max(1, len(around)*(len(around)-1))*len(nodes))
	}
	return hops, clustering
}

func TestTheSimulatorRunsTheGraphThatIsDrawn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := newNetwork(rapid.IntRange(3, 12).Draw(t, "channels"), rapid.Bool().Draw(t, "paper"))
		if rapid.Bool().Draw(t, "learned") {
			n = n.plastic()
			n.learned.adapt(rapid.SliceOfN(rapid.Float64Range(1, 3), n.channels, n.channels).Draw(t, "response"))
		}
		s := newSimulator(n)
		copy(s.state, rapid.SliceOfN(rapid.Float64Range(-3, 3), n.nodes(), n.nodes()).Draw(t, "x"))
		s.gather(s.state)
		want := make([]float64, numerics.PadMasses(n.nodes()))
		for e := range n.edges {
			want[e.to] += e.weight * s.output[e.from]
		}
		if !floats.EqualApprox(s.input, want, 1e-12) {
			t.Fatalf("inputs are %v, want %v", s.input, want)
		}
	})
}

func TestLabelsAreTheChannelNames(t *testing.T) {
	plugin := sdktest.Start(t, Model{})
	req := &sdk.Request{Params: sdk.Params{"channels": 3, "learn": false}, Samples: 1, Record: cellNames[:]}
	drawn, err := plugin.Graph(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	if names := record(t, req).Names; !slices.Equal(drawn.Labels, names) {
		t.Errorf("the labels are %v, and the channels %v", drawn.Labels, names)
	}
}
