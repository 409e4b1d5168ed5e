package chaos_test

import (
	"testing"

	"bionic/internal/parallel"
	"bionic/metrics/chaos"
	"bionic/metrics/chaos/systems"
)

func BenchmarkRosenstein(b *testing.B) {
	x := systems.Lorenz(0.01).Series(100_000, parallel.Rand(1, 0))
	o := chaos.Options{
		Method: chaos.Rosenstein, Embedding: chaos.Embedding{Dim: 5, Delay: 10, Theiler: 100}, Steps: 50, Fit: chaos.Range{To: 49},
	}
	for b.Loop() {
		if _, err := chaos.Analyse(b.Context(), x, o); err != nil {
			b.Fatal(err)
		}
	}
}
