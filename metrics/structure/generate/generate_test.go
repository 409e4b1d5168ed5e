package generate_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"bionic/metrics"
	"bionic/metrics/structure"
	"bionic/metrics/structure/generate"
)

func Example() {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, g := range []*metrics.Graph{generate.WattsStrogatz(100, 6, 0.1, rng), generate.Layered(7, 100, 40), generate.Star(5)} {
		fmt.Println(g.Nodes, len(g.Edges))
	}
	// Output:
	// 100 300
	// 147 4700
	// 5 4
}

func TestGraphsAreSimpleAndOfTheSizeAsked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, m := rapid.IntRange(0, 20).Draw(t, "n"), rapid.IntRange(0, 400).Draw(t, "m")
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		pairs, k := n*(n-1)/2, m%24
		for g, want := range map[*metrics.Graph]int{
			generate.Ring(n, k):                    min(pairs, n*(k/2)),
			generate.WattsStrogatz(n, k, 0.7, rng): min(pairs, n*(k/2)),
			generate.Lattice(n, m, false, rng):     min(pairs, m),
			generate.Lattice(n, m, true, rng):      min(2*pairs, m),
			generate.Random(n, m, false, rng):      min(pairs, m),
			generate.Random(n, m, true, rng):       min(2*pairs, m),
			generate.Complete(n):                   pairs,
			generate.Tree(n, k):                    max(n-1, 0),
			generate.Layered(n, k, 3):              n*k + k*3,
		} {
			v, err := structure.Tidy(g, structure.Form{Directed: true})
			if err != nil || v.Edges() != want || len(g.Edges) != want {
				t.Fatalf("want %d distinct edges, got %v (%v)", want, g.Edges, err)
			}
		}
	})
}

func TestRandomDrawsEveryPairAlike(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	const n, pairs, draws = 10, 45, 5000
	for _, m := range []int{2, 20} {
		counts := map[metrics.Edge]float64{}
		for range draws {
			for _, e := range generate.Random(n, m, false, rng).Edges {
				counts[e]++
			}
		}
		expected, chi2 := float64(draws*m)/pairs, 0.0
		for _, count := range counts {
			chi2 += (count - expected) * (count - expected) / expected
		}
		if len(counts) != pairs || chi2 > (distuv.ChiSquared{K: pairs - 1}).Quantile(0.999) {
			t.Errorf("m = %d: %d pairs were drawn, with chi-squared %.1f", m, len(counts), chi2)
		}
	}
}
