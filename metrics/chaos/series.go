package chaos

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"

	"bionic/internal/numerics"
	"bionic/metrics"
	"bionic/metrics/chaos/neighbours"
	"bionic/metrics/signal"
)

// longSeries is the length, in samples, past which work is spared where that changes little.
const longSeries = 200_000

// Series is a finite series scaled to mean 0 and SD 1, so that no measure of it
// depends on its unit or offset. Make one with [NewSeries].
type Series struct{ x []float64 }

// NewSeries scales a copy of x. It is undefined for a constant x, and refuses
// one that holds NaN or infinity.
func NewSeries(x []float64) (Series, error) {
	if err := signal.CheckFinite(x); err != nil {
		return Series{}, err
	}
	scaled, err := signal.Standardize(x)
	return Series{scaled}, err
}

// MeanPeriod returns, in samples, the inverse of the mean frequency,
//
//	P = Σ p(f) / Σ f p(f),
//
// where p is the power at each frequency f > 0 (Rosenstein, Collins and De Luca
// 1993, Physica D 65, 117). Unlike the spectrum's peak, it survives a trend.
func (s Series) MeanPeriod() float64 {
	x := s.x
	if n := len(x); n > longSeries {
		// A few zeros barely move the mean frequency, and spare an awkward length most of its memory.
		x = append(x[:n:n], make([]float64, numerics.FastLength(n)-n)...)
	}
	spectrum := signal.Periodogram(x, 1)
	return floats.Sum(spectrum.Power[1:]) / floats.Dot(spectrum.Frequencies, spectrum.Power)
}

// Embedding says how a series is unfolded into the states
// Y(i) = (x[i], x[i+Delay], …, x[i+(Dim-1) Delay]) (Takens 1981).
type Embedding struct {
	Dim, Delay int
	// Theiler is the window, in samples, within which two states are the same
	// pass and not neighbours (Theiler 1986, Phys. Rev. A 34, 2427).
	Theiler int
}

// span is the samples from a state's first coordinate to its last.
func (e Embedding) span() int { return (e.Dim - 1) * e.Delay }

// states counts the states that can be followed for ahead samples. It is
// undefined if no two of them can be neighbours.
func (s Series) states(e Embedding, ahead int) (int, error) {
	if e.Dim < 1 || e.Delay < 1 || e.Theiler < 0 || ahead < 0 {
		return 0, metrics.Undefinedf("dimension %d and delay %d must be at least 1, and Theiler window %d and steps %d at least 0",
			e.Dim, e.Delay, e.Theiler, ahead)
	}
	needed := float64(e.Dim-1)*float64(e.Delay) + float64(ahead) + float64(e.Theiler) + 2 // A float cannot overflow.
	if float64(len(s.x)) < needed {
		return 0, metrics.Undefinedf("%d samples given, and dimension %d, delay %d, a Theiler window of %d and %d steps need at least %.0f",
			len(s.x), e.Dim, e.Delay, e.Theiler, ahead, needed)
	}
	return len(s.x) - e.span() - ahead, nil
}

// index returns a search over the states that can be followed for ahead samples, and their count.
func (s Series) index(ctx context.Context, e Embedding, ahead int) (*neighbours.Index, int, error) {
	count, err := s.states(e, ahead)
	if err != nil {
		return nil, 0, err
	}
	index, err := neighbours.New(ctx, s.x, e.Dim, e.Delay, count)
	return index, count, err
}

// distance is Euclid's, between states i and j.
func (s Series) distance(e Embedding, i, j int) float64 {
	sum := 0.0
	for at := 0; at <= e.span(); at += e.Delay {
		gap := s.x[i+at] - s.x[j+at]
		sum += gap * gap
	}
	return math.Sqrt(sum)
}

const errNoNeighbours = metrics.Undefined("no state has a neighbour outside the Theiler window")

// failed reports whether err is a failure, and not merely a value that is undefined.
func failed(err error) bool { return err != nil && !errors.As(err, new(metrics.Undefined)) }
