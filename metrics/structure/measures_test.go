package structure

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"bionic/metrics"
	"bionic/metrics/structure/generate"
)

// The values are from networkx 3.7, and the best Q from igraph 1.0.0's exact search.
func TestKarate(t *testing.T) {
	ctx, v := t.Context(), simple(karate())
	c := must(v.Clustering(ctx))
	near(t, "C", must(c.Mean(CountAsZero)), 0.570638, 1e-6)
	near(t, "transitivity", must(c.Transitivity()), 0.255682, 1e-6)
	near(t, "assortativity", must(v.Assortativity()), -0.475613, 1e-6)
	near(t, "squares", stat.Mean(must(v.SquareClustering(ctx)), nil), 0.234254, 1e-6)
	near(t, "rich club", v.RichClub()[4].Density, 0.488889, 1e-6)
	near(t, "Q", must(v.Modules(ctx, 20, 1)).Q, 0.419790, 1e-6)
}

const fiveArcs = "0>1 1>0 1>2 2>0 2>3"

func TestLocalClustering(t *testing.T) {
	for _, c := range []struct {
		g    *metrics.Graph
		form Form
		want []float64
	}{
		{parse(4, fiveArcs), directed, []float64{0.5, 0.5, 1.0 / 3, 0}},
		{parse(3, "0-1:1 1-2:0.5 2-0:0.25"), weighted, []float64{0.5, 0.5, 0.5}},
		{generate.Ring(600, 20), Form{}, slices.Repeat([]float64{3.0 * 18 / (4 * 19)}, 600)}, // by bits
		{generate.Ring(600, 6), Form{}, slices.Repeat([]float64{0.6}, 600)},                  // by lists
	} {
		if got := must(must(Tidy(c.g, c.form)).Clustering(t.Context())).Local(); !floats.EqualApprox(got, c.want, 1e-12) {
			t.Errorf("got %v, want %v", got, c.want)
		}
	}
}

func TestNodesTooSmallToCluster(t *testing.T) {
	c := must(simple(parse(6, "0-1 1-2 2-0")).Clustering(t.Context()))
	near(t, "counted as zero", must(c.Mean(CountAsZero)), 0.5, 0)
	near(t, "skipped", must(c.Mean(Skip)), 1, 0)
}

func TestFourCycles(t *testing.T) {
	ctx := t.Context()
	squares := must(simple(grid(3)).SquareClustering(ctx))
	near(t, "corner", squares[0], 1.0/3, 1e-12)
	near(t, "side", squares[1], 1.0/4, 1e-12)
	near(t, "centre", squares[4], 1.0/5, 1e-12)

	// The same grid, with its corners and centre as one layer and its sides as the other.
	g := parse(9, "0-5 0-6 1-5 1-7 2-6 2-8 3-7 3-8 4-5 4-6 4-7 4-8")
	g.Layers = []metrics.Layer{{Size: 5}, {Size: 4}}
	near(t, "grid", must(simple(g).BipartiteClustering(ctx, 0, 1)), 0.4, 1e-12)

	full := simple(generate.Layered(3, 4))
	near(t, "K(3,4)", must(full.BipartiteClustering(ctx, 0, 1)), 1, 1e-12)
	near(t, "K(3,4) squares", stat.Mean(must(full.SquareClustering(ctx)), nil), 1, 1e-12)
	undefined(t, "one hub", errorOf(simple(generate.Layered(1, 4)).BipartiteClustering(ctx, 0, 1)), "no path of three")
}

func TestAssortativity(t *testing.T) {
	near(t, "star", must(simple(generate.Star(9)).Assortativity()), -1, 1e-12)
	undefined(t, "ring", errorOf(simple(generate.Ring(9, 4)).Assortativity()), "never varies")
}

func TestTriads(t *testing.T) {
	got := must(must(Tidy(parse(4, fiveArcs), directed)).Triads(t.Context()))
	if want := (Census{Triad102: 1, Triad021D: 1, Triad021C: 1, Triad120C: 1}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestModulesOfAnAsymmetricMatrix(t *testing.T) {
	g := parse(6, "0>1 1>2 2>0 3>4 4>5 5>3 2>3")
	for form, q := range map[Form]float64{{}: 5.0 / 14, directed: 18.0 / 49} {
		m := must(must(Tidy(g, form)).Modules(t.Context(), 20, 1))
		near(t, "Q", m.Q, q, 1e-12)
		if !slices.Equal(m.Of, []int32{0, 0, 0, 1, 1, 1}) || m.Count != 2 {
			t.Errorf("%+v: got %+v", form, m)
		}
	}
}

func TestModulesAreConnected(t *testing.T) {
	for _, form := range allForms {
		v := must(Tidy(withWeights(generate.Random(300, 500, true, seeded(1)), seeded(2)), form))
		m := must(v.Modules(t.Context(), 2, 1))
		for module := range int32(m.Count) {
			members := slices.DeleteFunc(allNodes(v.Nodes()), func(u int32) bool { return m.Of[u] != module })
			if pieces := len(v.induced(members).components()); pieces != 1 {
				t.Errorf("%+v: module %d is in %d pieces", form, module, pieces)
			}
		}
	}
}

// everything returns each deterministic measure, with 0 where it is undefined.
func everything(t *testing.T, v *View) []float64 {
	ctx := t.Context()
	value := func(x float64, _ error) float64 { return x }
	p, c, census := must(v.Paths(ctx)), must(v.Clustering(ctx)), must(v.Triads(ctx))
	all := append(census[:], value(p.Length()), value(p.Efficiency()), value(v.LocalEfficiency(ctx)), value(c.Mean(Skip)),
		value(c.Transitivity()), value(v.Assortativity()), floats.Sum(must(v.SquareClustering(ctx))))
	for _, club := range v.RichClub() {
		all = append(all, club.Density)
	}
	return all
}

func TestRenumberingChangesNoMeasure(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		n := rapid.IntRange(0, 16).Draw(r, "nodes")
		rng := seeded(rapid.Uint64().Draw(r, "seed"))
		g := &metrics.Graph{Nodes: n, Directed: true, Weighted: true}
		for range rng.IntN(n*n + 1) { // with loops, repeats, zeros and signs
			g.Edges = append(g.Edges, metrics.Edge{From: rng.Int32N(int32(n)), To: rng.Int32N(int32(n)), Weight: float64(rng.IntN(7) - 3)})
		}
		density, renumbered := rng.Float64(), generate.Renumbered(g, rng)
		form := rapid.SampledFrom(allForms).Draw(r, "form")
		for _, pair := range [][2]*metrics.Graph{{g, renumbered}, {must(ToDensity(g, density)), must(ToDensity(renumbered, density))}} {
			want, got := everything(t, must(Tidy(pair[0], form))), everything(t, must(Tidy(pair[1], form)))
			if !floats.EqualApprox(got, want, 1e-12) || floats.HasNaN(got) {
				r.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}
