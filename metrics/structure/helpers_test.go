package structure

import (
	"errors"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"bionic/metrics"
)

// parse reads edges such as "0-1 1-2", or arcs such as "0>1", each with an optional ":weight".
func parse(n int, text string) *metrics.Graph {
	g := &metrics.Graph{Nodes: n, Directed: strings.Contains(text, ">"), Weighted: strings.Contains(text, ":")}
	for word := range strings.FieldsSeq(text) {
		pair, weight, _ := strings.Cut(word, ":")
		from, to, _ := strings.Cut(strings.Replace(pair, ">", "-", 1), "-")
		e := metrics.Edge{From: int32(must(strconv.Atoi(from))), To: int32(must(strconv.Atoi(to))), Weight: 1}
		if weight != "" {
			e.Weight = must(strconv.ParseFloat(weight, 64))
		}
		g.Edges = append(g.Edges, e)
	}
	return g
}

// karate is Zachary's karate club (1977, J. Anthropol. Res. 33, 452).
func karate() *metrics.Graph {
	return parse(34, `0-1 0-2 0-3 0-4 0-5 0-6 0-7 0-8 0-10 0-11 0-12 0-13 0-17 0-19 0-21 0-31 1-2 1-3 1-7 1-13 1-17 1-19 1-21
		1-30 2-3 2-7 2-8 2-9 2-13 2-27 2-28 2-32 3-7 3-12 3-13 4-6 4-10 5-6 5-10 5-16 6-16 8-30 8-32 8-33 9-33 13-33 14-32 14-33
		15-32 15-33 18-32 18-33 19-33 20-32 20-33 22-32 22-33 23-25 23-27 23-29 23-32 23-33 24-25 24-27 24-31 25-31 26-29 26-33
		27-33 28-31 28-33 29-32 29-33 30-32 30-33 31-32 31-33 32-33`)
}

func grid(side int) *metrics.Graph {
	g := &metrics.Graph{Nodes: side * side}
	for u := range int32(side * side) {
		if int(u)%side > 0 {
			g.Edges = append(g.Edges, metrics.Edge{From: u - 1, To: u, Weight: 1})
		}
		if int(u) >= side {
			g.Edges = append(g.Edges, metrics.Edge{From: u - int32(side), To: u, Weight: 1})
		}
	}
	return g
}

// beside returns the graphs as the components of one, with the first's direction.
func beside(graphs ...*metrics.Graph) *metrics.Graph {
	all := &metrics.Graph{Directed: graphs[0].Directed}
	for _, g := range graphs {
		for _, e := range g.Edges {
			all.Edges = append(all.Edges, metrics.Edge{From: e.From + int32(all.Nodes), To: e.To + int32(all.Nodes), Weight: 1})
		}
		all.Nodes += g.Nodes
	}
	return all
}

func withWeights(g *metrics.Graph, rng *rand.Rand) *metrics.Graph {
	g.Weighted = true
	for i := range g.Edges {
		g.Edges[i].Weight = rng.NormFloat64()
	}
	return g
}

var (
	directed = Form{Directed: true}
	weighted = Form{Weighted: true}
	allForms = []Form{{}, directed, weighted, {Directed: true, Weighted: true}}
)

// slow skips a test that takes seconds under the race detector.
func slow(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func simple(g *metrics.Graph) *View { return must(Tidy(g, Form{})) }

func near(t testing.TB, name string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.9g, want %.9g within %g", name, got, want, tolerance)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func undefined(t testing.TB, name string, err error, cause string) {
	t.Helper()
	if !errors.As(err, new(metrics.Undefined)) || !strings.Contains(err.Error(), cause) {
		t.Errorf("%s: got error %v, want it undefined because of %q", name, err, cause)
	}
}
