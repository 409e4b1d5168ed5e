package representation

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"bionic/internal/numerics"
	"bionic/internal/parallel"
	"bionic/internal/progress"
	"bionic/metrics"
)

const (
	folds = 5
	// penalties are from 0.001 to 1,000 in half decades, times the mean diagonal of the training Gram matrix.
	penalties = 13
)

func penalty(step int) float64 { return math.Pow(10, float64(step)/2-3) }

// Predictivity is how well ridge regression from the layer predicts each neuron
// on stimuli that it was not fitted to, after Schrimpf et al. 2018. Neurons has a
// row for each stimulus. Stimulus i is in fold i mod 5. Each fold centres on its
// training rows and picks its penalty by their leave-one-out error: the first
// tries all 13, and the others go downhill from each of its minima. Pearson's r is
// averaged over folds, where a constant gives 0, and then over the neurons that
// ever vary. The cost is O(stimuli³).
func (l *Layer) Predictivity(ctx context.Context, neurons [][]float32) (float64, error) {
	if err := l.needGram(); err != nil {
		return 0, err
	}
	if len(neurons) < 4*folds {
		return 0, metrics.Undefinedf("predictivity needs %d stimuli", 4*folds)
	}
	varying := 0
	for u, first := range neurons[0] {
		for _, row := range neurons {
			if row[u] != first {
				varying++
				break
			}
		}
	}
	const fitsInSearch = 3
	task := progress.Start(ctx, "predictivity", penalties+fitsInSearch*(folds-1))
	defer task.End()
	first, scan := newFold(l.gram, neurons, 0), make([]fit, penalties)
	err := parallel.Each(ctx, penalties, first.workspace, func(space numerics.Matrix, step int) error {
		scan[step] = first.ridge(space, penalty(step))
		task.Add(1)
		return nil
	})
	if err != nil {
		return 0, err
	}
	var minima []int
	for step := range scan {
		if scan[step].loss <= min(scan[max(step-1, 0)].loss, scan[min(step+1, penalties-1)].loss) {
			minima = append(minima, step)
		}
	}
	sums := make([]float64, folds)
	sums[0] = first.test(slices.MinFunc(scan, byLoss))
	err = parallel.For(ctx, folds-1, func(k int) error {
		f := newFold(l.gram, neurons, k+1)
		sums[k+1] = f.test(f.search(minima))
		task.Add(fitsInSearch)
		return nil
	})
	return floats.Sum(sums) / float64(folds*varying), err
}

func byLoss(a, b fit) int { return cmp.Compare(a.loss, b.loss) }

// downhill returns the step of the nearest minimum of the loss.
func downhill(step int, at func(step int) fit) int {
	for _, way := range []int{1, -1} {
		for next := step + way; 0 <= next && next < penalties && at(next).loss < at(step).loss; next += way {
			step = next
		}
	}
	return step
}

// search returns the best fit that lies downhill of any of the steps.
func (f fold) search(steps []int) fit {
	space, tried := f.workspace(), map[int]fit{}
	at := func(step int) fit {
		if _, done := tried[step]; !done {
			tried[step] = f.ridge(space, penalty(step))
		}
		return tried[step]
	}
	var found []fit
	for _, step := range steps {
		found = append(found, at(downhill(step, at)))
	}
	return slices.MinFunc(found, byLoss)
}

// fold is one split of the stimuli, centred on its training rows.
type fold struct {
	// gram is among the training rows, and cross from each test row to them.
	gram, cross numerics.Matrix
	// train and held are the neurons' responses.
	train, held numerics.Matrix
}

func newFold(gram numerics.Matrix, neurons [][]float32, k int) fold {
	var train, held []int
	for i := range neurons {
		if i%folds == k {
			held = append(held, i)
		} else {
			train = append(train, i)
		}
	}
	n := float64(len(train))
	means, grand, diagonal := make([]float64, len(neurons)), 0.0, 0.0
	for i := range means {
		row := gram.Row(i)
		for _, j := range train {
			means[i] += float64(row[j])
		}
		if means[i] /= n; i%folds != k {
			grand, diagonal = grand+means[i]/n, diagonal+float64(row[i])/n
		}
	}
	scale := 1 / max(diagonal-grand, 1e-6) // to a mean diagonal of 1
	centres := make([]float64, len(neurons[0]))
	for _, i := range train {
		for u, y := range neurons[i] {
			centres[u] += float64(y) / n
		}
	}
	gather := func(rows []int) (k, y numerics.Matrix) {
		k, y = numerics.NewMatrix(len(rows), len(train)), numerics.NewMatrix(len(rows), len(centres))
		for a, i := range rows {
			from, into := gram.Row(i), k.Row(a)
			for b, j := range train {
				into[b] = float32((float64(from[j]) - means[i] - means[j] + grand) * scale)
			}
			for u, centre := range centres {
				y.Row(a)[u] = float32(float64(neurons[i][u]) - centre)
			}
		}
		return k, y
	}
	var f fold
	f.gram, f.train = gather(train)
	f.cross, f.held = gather(held)
	return f
}

// test sums Pearson's r over the neurons.
func (f fold) test(best fit) (sum float64) {
	if best.weights.Rows == 0 {
		return 0
	}
	predicted := numerics.NewMatrix(f.held.Rows, f.held.Cols)
	numerics.Gemm(numerics.AB, 1, f.cross, best.weights, 0, predicted)
	x, y := make([]float64, f.held.Rows), make([]float64, f.held.Rows)
	for u := range f.held.Cols {
		for i := range x {
			x[i], y[i] = float64(predicted.Row(i)[u]), float64(f.held.Row(i)[u])
		}
		if r := stat.Correlation(x, y, nil); !math.IsNaN(r) {
			sum += r
		}
	}
	return sum
}

// PredictivityCeiling is the neurons' mean of √(2h/(1+h)), where h, floored at 0,
// correlates the means of their odd and their even repeats (Spearman-Brown).
func PredictivityCeiling(brain *metrics.Responses) (float64, error) {
	if len(brain.Repeats) < 2 {
		return 0, metrics.Undefined("its ceiling needs repeats of the stimuli")
	}
	stimuli, units := brain.Size()
	var roots []float64
	for u := range units {
		var odd, even []float64
		for i := range stimuli {
			var sums, counts [2]float64
			for r, repeat := range brain.Repeats {
				if x := float64(repeat[i][u]); !math.IsNaN(x) {
					sums[r%2], counts[r%2] = sums[r%2]+x, counts[r%2]+1
				}
			}
			if counts[0] > 0 && counts[1] > 0 {
				odd, even = append(odd, sums[0]/counts[0]), append(even, sums[1]/counts[1])
			}
		}
		if h := max(stat.Correlation(odd, even, nil), 0); !math.IsNaN(h) {
			roots = append(roots, math.Sqrt(2*h/(1+h)))
		}
	}
	if roots == nil {
		return 0, metrics.Undefined("no neuron varies in both halves of the repeats")
	}
	return stat.Mean(roots, nil), nil
}
