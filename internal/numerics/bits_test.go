package numerics

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// randomSets mixes empty, sparse and full sets.
func randomSets(n int, rng *rand.Rand) []Set {
	sets := make([]Set, n)
	for i := range sets {
		for range []int{0, 3, 300, 10_000}[rng.IntN(4)] {
			sets[i].Add(rng.Uint())
		}
	}
	return sets
}

func randomRows(count, below int, rng *rand.Rand) []int32 {
	rows := make([]int32, count)
	for i := range rows {
		rows[i] = rng.Int32N(int32(below))
	}
	return rows
}

func TestSpreadMatchesItsTwin(t *testing.T) {
	atEachLevel(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 2))
		for rows := range 30 {
			start := []int{rng.IntN(3)}
			for r := range rows {
				start = append(start, start[r]+rng.IntN(20))
			}
			frontier, from := randomSets(40, rng), randomRows(start[rows], 40, rng)
			// The last set of each is a guard against stray writes.
			next, seen := randomSets(rows+1, rng), randomSets(rows+1, rng)
			wantNext, wantSeen := slices.Clone(next), slices.Clone(seen)
			want := spreadGo(wantNext, wantSeen[:rows], frontier, start, from)
			got := Spread(next, seen[:rows], frontier, start, from)
			if got != want || !slices.Equal(next, wantNext) || !slices.Equal(seen, wantSeen) {
				t.Fatalf("%d rows: the sets differ, or the count: got %d, want %d", rows, got, want)
			}
		}
	})
}

func TestCommonMatchesItsTwin(t *testing.T) {
	atEachLevel(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(3, 4))
		const stride = 5
		for i := range 60 {
			row, matrix, nodes := randomSets(i%(stride+1), rng), randomSets(7*stride, rng), randomRows(i/6, 7, rng)
			if got, want := Common(row, matrix, stride, nodes), commonGo(row, matrix, stride, nodes); got != want {
				t.Fatalf("%d sets against %d rows: got %d, want %d", len(row), len(nodes), got, want)
			}
		}
	})
}
