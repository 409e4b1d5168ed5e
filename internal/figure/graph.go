package figure

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/plot/vg"

	"bionic/metrics"
)

// links yields the edges that join two nodes of the graph with some weight. In a
// graph without weights, that weight is 1.
func links(g *metrics.Graph) iter.Seq[metrics.Edge] {
	return func(yield func(metrics.Edge) bool) {
		for _, edge := range g.Edges {
			if !g.Weighted {
				edge.Weight = 1
			}
			inside := min(edge.From, edge.To) >= 0 && int(max(edge.From, edge.To)) < g.Nodes
			if inside && edge.Weight != 0 && !yield(edge) {
				return
			}
		}
	}
}

// layersOf returns the layers that have nodes, or nil unless there are several
// and they cover the graph.
func layersOf(g *metrics.Graph) []metrics.Layer {
	layers := slices.DeleteFunc(slices.Clone(g.Layers), func(layer metrics.Layer) bool { return layer.Size <= 0 })
	total := 0
	for _, layer := range layers {
		total += layer.Size
	}
	if len(layers) < 2 || total != g.Nodes {
		return nil
	}
	return layers
}

// nodeKinds says what the nodes are, in the plural.
func nodeKinds(g *metrics.Graph) string {
	kinds := strings.Split(cmp.Or(g.NodeKind, "node"), " or ")
	for i, kind := range kinds {
		kinds[i] = english.PluralWord(2, kind, "")
	}
	return strings.Join(kinds, " or ")
}

func census(g *metrics.Graph) string {
	return humanize.Comma(int64(g.Nodes)) + " " + nodeKinds(g) + ", " + humanize.Comma(int64(len(g.Edges))) + " links."
}

// neighbours returns each node's neighbours in the simple undirected graph.
func neighbours(g *metrics.Graph) [][]int32 {
	counts := make([]int, g.Nodes)
	for edge := range links(g) {
		counts[edge.From]++
		counts[edge.To]++
	}
	lists, room := make([][]int32, g.Nodes), make([]int32, 2*len(g.Edges))
	for node, count := range counts {
		lists[node], room = room[:0:count], room[count:]
	}
	for edge := range links(g) {
		if edge.From != edge.To {
			lists[edge.From], lists[edge.To] = append(lists[edge.From], edge.To), append(lists[edge.To], edge.From)
		}
	}
	for node, list := range lists {
		slices.Sort(list)
		lists[node] = slices.Compact(list)
	}
	return lists
}

func (Degrees) size() (width, height float64) { return 5, 3.2 }

// draw gives each degree a stem, or a point on log scales where hubs would
// squeeze the other nodes into a corner.
func (f Degrees) draw(p *page) {
	if f.Graph == nil || f.Graph.Nodes <= 0 {
		p.blank()
		return
	}
	var degrees []float64
	for _, list := range neighbours(f.Graph) {
		degrees = append(degrees, float64(len(list)))
	}
	slices.Sort(degrees)
	var tally Series
	for i, degree := range degrees {
		if i == 0 || degree != degrees[i-1] {
			tally.X, tally.Y = append(tally.X, degree), append(tally.Y, 0)
		}
		tally.Y[len(tally.Y)-1]++
	}
	kinds := nodeKinds(f.Graph)
	heavy := degrees[len(degrees)-1] > 20*max(degrees[len(degrees)/2], 1) && len(tally.X) > 10
	if heavy && tally.X[0] == 0 {
		p.note("Not shown: %.0f %s with no neighbour.", tally.Y[0], kinds)
	}
	x := newScale(Axis{Label: "degree", Unit: "neighbours", Log: heavy}).cover(0).cover(tally.X...).pad(0.03)
	y := newScale(Axis{Label: kinds, Log: heavy}).cover(0).cover(tally.Y...).pad(0.05)
	if x.whole, y.whole = true, true; !heavy {
		y.low = 0
	}
	p.axes(x, y, func(p *plane) {
		var stems vg.Path
		for top := range tally.points(p, tally.Y) {
			if !heavy {
				stems = polyline(stems, point(top.X, p.Min.Y), top)
			}
		}
		p.stroke(pen(tint(blue, 0.6), 1), stems)
		p.scatter(blue, circle, tally.points(p, tally.Y))
	})
}
