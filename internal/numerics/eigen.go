package numerics

import (
	"context"
	"errors"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"

	"bionic/internal/progress"
)

// Eigenvalues returns those of a symmetric matrix, in rising order. Its rows begin
// at the diagonal, and are overwritten. The reduction to tridiagonal form is
// Householder's (Golub and Van Loan, Matrix Computations, §8.3.1), with each
// reflection applied in the pass that finds the next, so that a row is read once for both.
func Eigenvalues(ctx context.Context, upper [][]float64) ([]float64, error) {
	var lapack gonum.Implementation
	n := len(upper)
	diagonal, beside := make([]float64, n), make([]float64, n)
	// The last reflection takes v·wᵀ + w·vᵀ from the matrix. The next is along x, and y is the matrix times x.
	v, w, x, y := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	reflected := func(i int) []float64 {
		floats.AddScaled(upper[i], -v[i], w[i:])
		floats.AddScaled(upper[i], -w[i], v[i:])
		return upper[i]
	}
	task := progress.Start(ctx, "eigenvalues", n*n*n/3)
	defer task.End()
	for k := range n {
		task.Add((n - k) * (n - k))
		row, next := reflected(k), k+1
		if diagonal[k] = row[0]; next == n || ctx.Err() != nil {
			break
		}
		var tau float64
		beside[k], tau = lapack.Dlarfg(n-next, row[1], row[2:], 1)
		row[1] = 1
		copy(x[next:], row[1:])
		clear(y)
		for i := next; i < n; i++ {
			y[i] += floats.Dot(reflected(i), x[i:])
			floats.AddScaled(y[i+1:], x[i], upper[i][1:])
		}
		floats.Scale(tau, y)
		floats.AddScaled(y[next:], -tau/2*floats.Dot(x[next:], y[next:]), x[next:])
		v, w, x, y = x, y, v, w
	}
	if ctx.Err() == nil && !lapack.Dsterf(n, diagonal, beside) {
		return nil, errors.New("the eigenvalues did not converge")
	}
	return diagonal, ctx.Err()
}
