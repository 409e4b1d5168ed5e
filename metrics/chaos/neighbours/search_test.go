package neighbours_test

import (
	"context"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"bionic/internal/parallel"
	"bionic/metrics/chaos/neighbours"
	"bionic/metrics/signal"
)

// exhaustive returns the distances that a search must find, by trying every state.
func exhaustive(x []float64, dim, delay, count, i int, q neighbours.Query) (distances []float64) {
	norm, gap := 2.0, make([]float64, dim)
	if q.Maximum {
		norm = math.Inf(1)
	}
	for j := range count {
		for axis := range gap {
			gap[axis] = x[i+axis*delay] - x[j+axis*delay]
		}
		d := floats.Norm(gap, norm)
		if max(i-j, j-i) > q.Theiler && d > neighbours.Floor && (q.Within == 0 || d < q.Within) &&
			(q.Accept == nil || q.Accept(neighbours.Match{Index: j, Distance: d})) {
			distances = append(distances, d)
		}
	}
	slices.Sort(distances)
	return distances[:min(len(distances), q.Count)]
}

// tester is a *testing.T or a *rapid.T.
type tester interface {
	rapid.TB
	Context() context.Context
}

func agree(t tester, x []float64, dim, delay int, q neighbours.Query, states []int) {
	count := len(x) - (dim-1)*delay
	index, err := neighbours.New(t.Context(), x, dim, delay, count)
	if err != nil {
		t.Fatal(err)
	}
	searcher := index.Searcher(q)
	for _, i := range states {
		var got []float64
		for _, m := range searcher.Nearest(i % count) {
			got = append(got, m.Distance)
		}
		if want := exhaustive(x, dim, delay, count, i%count, q); !floats.EqualApprox(got, want, 1e-12) {
			t.Fatalf("state %d: distances %v, want %v", i%count, got, want)
		}
	}
}

func TestSearchIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := signal.AR1Noise(rapid.IntRange(30, 400).Draw(t, "n"), 0.9, parallel.Rand(rapid.Uint64().Draw(t, "seed"), 0))
		if rapid.Bool().Draw(t, "quantised") {
			for i, v := range x {
				x[i] = math.Round(16*v) / 16
			}
		}
		q := neighbours.Query{
			Count: rapid.IntRange(1, 4).Draw(t, "count"), Theiler: rapid.IntRange(0, 40).Draw(t, "theiler"),
			Within: rapid.SampledFrom([]float64{0, 0.3}).Draw(t, "within"), Maximum: rapid.Bool().Draw(t, "maximum"),
		}
		if rapid.Bool().Draw(t, "filtered") {
			q.Accept = func(m neighbours.Match) bool { return m.Index%3 > 0 }
		}
		agree(t, x, rapid.IntRange(1, 6).Draw(t, "dim"), rapid.IntRange(1, 5).Draw(t, "delay"), q, []int{0, 1, 2, 3, 20, 21, 399, 7})
	})
}

func TestSearchIsExactWhereTheIndexIsBuiltInPieces(t *testing.T) {
	x := signal.AR1Noise(40_000, 0.9, parallel.Rand(1, 0))
	agree(t, x, 3, 2, neighbours.Query{Count: 2, Theiler: 10}, []int{0, 1, 17_000, 39_990})
}

func TestCopiesOfAStateAreNotNeighbours(t *testing.T) {
	x := slices.Repeat([]float64{0, 1, 3}, 5000)
	agree(t, x, 2, 1, neighbours.Query{Count: 3, Theiler: 5}, []int{0, 1, 2, 9000})
}

func TestVectorsMustLieInTheSeries(t *testing.T) {
	if _, err := neighbours.New(t.Context(), make([]float64, 10), 3, 2, 7); err == nil {
		t.Error("7 vectors that each span 5 samples were taken from 10")
	}
}
