package chaos_test

import (
	"math"
	"slices"
	"testing"

	"bionic/metrics/chaos"
	"bionic/metrics/chaos/systems"
	"bionic/metrics/signal"
)

// The values for Lorenz, Hénon and noise come from an independent implementation, on other stretches.

func TestMeanPeriod(t *testing.T) {
	cosine := tabulate(1000, func(t float64) float64 { return math.Cos(2 * math.Pi * t / 40) })
	near(t, "a cosine's period", seriesOf(cosine).MeanPeriod(), 40, 1e-9)
	near(t, "Lorenz's period", seriesOf(lorenz()).MeanPeriod(), 160, 0.1)
}

func TestDelay(t *testing.T) {
	s := seriesOf(lorenz())
	between(t, "Lorenz's delay", must(s.Delay(t.Context(), 200)), 17, 21)
	between(t, "Hénon's delay", must(seriesOf(systems.Henon().Series(1000, rng())).Delay(t.Context(), 200)), 1, 1)
	_, err := s.Delay(t.Context(), 5)
	undefined(t, err, "no minimum up to lag 5; try a larger limit")
}

func TestFalseNeighbours(t *testing.T) {
	s, noise := seriesOf(lorenz()), seriesOf(signal.WhiteNoise(3000, rng()))
	for i, want := range [][2]float64{{0.98, 1}, {0.04, 0.11}, {0, 0.01}} {
		between(t, "Lorenz's share", must(s.FalseNeighbours(t.Context(), chaos.Embedding{Dim: i + 1, Delay: 19, Theiler: 160})), want[0], want[1])
	}
	for dim := 1; dim <= chaos.MaxDim; dim++ {
		between(t, "noise's share", must(noise.FalseNeighbours(t.Context(), chaos.Embedding{Dim: dim, Delay: 1, Theiler: 4})), 0.15, 1)
	}
	_, err := noise.DimByFalseNeighbours(t.Context(), 1, 4)
	undefined(t, err, "no embedding was found")
}

func TestHenonUnfoldsInTwoDimensions(t *testing.T) {
	s := seriesOf(systems.Henon().Series(5000, rng()))
	between(t, "by false neighbours", must(s.DimByFalseNeighbours(t.Context(), 1, 4)), 2, 2)
	between(t, "by Cao's method", must(must(s.Cao(t.Context(), 1, 4)).Dim()), 2, 2)
}

func TestCaoSeesNoise(t *testing.T) {
	slow(t)
	cao := must(seriesOf(signal.WhiteNoise(3000, rng())).Cao(t.Context(), 1, 4))
	for _, e2 := range cao.E2 {
		near(t, "E2", e2, 1, 0.04)
	}
	_, err := cao.Dim()
	undefined(t, err, "as for noise")
}

func TestCC(t *testing.T) {
	slow(t)
	for stretch := range slices.Chunk(systems.Lorenz(0.01).Series(12_000, rng()), 3000) {
		cc := must(seriesOf(stretch).CC(t.Context(), 200))
		between(t, "the delay", cc.Delay, 16, 19)
		between(t, "the window, which is unstable,", cc.Window, 80, 200)
	}
	_, err := seriesOf(lorenz()).CC(t.Context(), 5)
	undefined(t, err, "no minimum up to lag 5")
}

// Hénon's map is x' = 1 − 1.4x² + 0.3x₋₁, so two coordinates unfold it at any length.
func TestALongSeriesGetsItsDimensionFromAnExcerpt(t *testing.T) {
	x := []float64{0.1, 0.1}
	for i := 1; i < 250_000; i++ {
		x = append(x, 1-1.4*x[i]*x[i]+0.3*x[i-1])
	}
	o := chaos.DefaultOptions()
	o.Method, o.Surrogates = chaos.Kantz, 0
	a, err := chaos.Analyse(t.Context(), x, o)
	if err != nil || a.Embedding.Dim != 2 {
		t.Fatalf("got %+v, %v; want dimension 2", a, err)
	}
}

func TestMeanPeriodOfALongSineOfPrimeLength(t *testing.T) {
	x := make([]float64, 200_003)
	for i := range x {
		x[i] = math.Sin(2 * math.Pi * float64(i) / 37)
	}
	s, err := chaos.NewSeries(x)
	if err != nil {
		t.Fatal(err)
	}
	if got := s.MeanPeriod(); !(math.Abs(got-37) < 0.01) {
		t.Errorf("the mean period is %v, want 37", got)
	}
}
