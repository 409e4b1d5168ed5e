package representation

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"bionic/internal/numerics"
	"bionic/metrics"
)

// Noise in the responses raises the participation ratio and lowers the slope.
// Geometry can be compared only between equal numbers of stimuli.

// ParticipationRatio is (Σλ)² / Σλ² for the eigenvalues λ of the units'
// covariance (Gao et al. 2017): about how many dimensions the responses fill.
func (l *Layer) ParticipationRatio() (float64, error) {
	if err := l.needGram(); err != nil {
		return 0, err
	}
	return float64(l.gram.Rows*l.gram.Rows) / dot(l.gram.Data, l.gram.Data), nil
}

// Slope is minus the least-squares slope of ln λ on ln rank, over ranks 11 to
// min(500, stimuli/2, units/2), after Stringer et al. 2019. It needs ten ranks,
// and costs O(stimuli³).
func (l *Layer) Slope(ctx context.Context) (float64, error) {
	const first, fewest = 11, 10
	if err := l.needGram(); err != nil {
		return 0, err
	}
	n := l.gram.Rows
	last := min(500, n/2, l.Units/2)
	if last-first+1 < fewest {
		return 0, metrics.Undefinedf("the slope needs %d stimuli and as many units", 2*(first+fewest-1))
	}
	upper := make([][]float64, n)
	for i := range upper {
		upper[i] = make([]float64, n-i)
		for j, k := range l.gram.Row(i)[i:] {
			upper[i][j] = float64(k)
		}
	}
	values, err := numerics.Eigenvalues(ctx, upper)
	if err != nil {
		return 0, err
	}
	slices.Reverse(values)
	if values[last-1] < 1e-7*values[0] {
		return 0, metrics.Undefinedf("the responses fill fewer than %d dimensions, to within rounding", last)
	}
	var x, y []float64
	for rank := first; rank <= last; rank++ {
		x, y = append(x, math.Log(float64(rank))), append(y, math.Log(values[rank-1]))
	}
	_, slope := stat.LinearRegression(x, y, nil, false)
	return -slope, nil
}

// Sparseness is (1 − mean(x)²/mean(x²)) / (1 − 1/n) over n stimuli, averaged over
// the units that ever respond (Vinje and Gallant 2000). It needs responses of 0 or more.
func (l *Layer) Sparseness() (float64, error) {
	if err := l.needGram(); err != nil {
		return 0, err
	}
	if l.negative {
		return 0, metrics.Undefined("some responses are negative")
	}
	return l.sparseness / float64(l.active), nil
}
