package value

import (
	"go.starlark.net/starlark"

	"bionic/internal/cell/eval"
	"bionic/internal/refuse"
	"bionic/metrics/structure"
)

const thresholdDoc = `The graph with only its strong edges.

Give the least magnitude of weight to keep, or the density to reach: the share
of all pairs of nodes that stay joined. Edges that tie are kept together.`

func (g *Graph) threshold(c *eval.Call) (starlark.Value, error) {
	var weight, density starlark.Value
	if err := c.Unpack("weight??", &weight, "density??", &density); err != nil {
		return nil, err
	}
	if (weight == nil) == (density == nil) {
		return nil, refuse.Input("threshold takes either weight= or density=")
	}
	if !g.graph.Weighted {
		return nil, refuse.Input("%s has no weights to threshold; a model that learns has them with graph(model, trained=True)", g.name)
	}
	by, given, prune := "weight", weight, structure.Threshold
	if density != nil {
		by, given, prune = "density", density, structure.ToDensity
	}
	level, err := finite(given)
	if err != nil {
		return nil, refuse.Input("threshold: %s: %w", by, err)
	}
	pruned, err := prune(g.graph, level)
	if err != nil {
		return nil, refuse.Input("threshold: %w", err)
	}
	return newGraph(pruned, g.then("%s %g", by, level)), nil
}
