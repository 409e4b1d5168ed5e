package features

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"

	"bionic/internal/parallel"
)

// negligible is the share of the largest eigenvalue that float32 rounding could account for.
const negligible = 1e-6

// leadingEigenvectors returns the unit eigenvectors of the count largest
// eigenvalues of a positive semidefinite matrix, largest first, without those
// that are negligible.
//
// It is Lanczos's method with full reorthogonalisation, then inverse iteration
// on the tridiagonal matrix. gonum's EigenSym finds all n vectors, in O(n³).
func leadingEigenvectors(ctx context.Context, a *mat.SymDense, count int) ([][]float64, error) {
	n := a.SymmetricDim()
	l := lanczos{a: a.RawSymmetric(), trace: a.Trace(), rng: parallel.Rand(0, 0)}
	if l.trace == 0 {
		return nil, nil
	}
	l.next = l.randomUnit(n, nil)
	for steps := min(2*count+30, n); ; steps = min(steps*4/3, n) {
		for len(l.basis) < steps {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			l.extend()
		}
		values, mixtures, err := l.ritzPairs(count)
		if err != nil {
			return nil, err
		}
		// A Ritz vector's residual is the last off-diagonal times its last entry.
		rough := func(mixture []float64) bool { return math.Abs(l.off[steps-1]*mixture[steps-1]) > 1e-9*values[0] }
		if steps == n || !slices.ContainsFunc(mixtures, rough) {
			return l.expand(mixtures), nil
		}
	}
}

// lanczos is an orthonormal basis in which the matrix a is tridiagonal.
type lanczos struct {
	a             blas64.Symmetric
	trace         float64
	rng           *rand.Rand
	basis         [][]float64
	next          []float64
	diagonal, off []float64
}

func (l *lanczos) extend() {
	n, v := l.a.N, l.next
	l.basis, l.next = append(l.basis, v), make([]float64, n)
	for i := range n { // Only the upper triangle is stored.
		row := l.a.Data[i*l.a.Stride:][i:n]
		l.next[i] += floats.Dot(row, v[i:])
		floats.AddScaled(l.next[i+1:], v[i], row[1:])
	}
	l.diagonal = append(l.diagonal, floats.Dot(v, l.next))
	length := orthonormalise(l.next, l.basis)
	if !(length > 1e-13*l.trace) {
		// The basis spans an invariant subspace, so start afresh outside it.
		l.next, length = l.randomUnit(n, l.basis), 0
	}
	l.off = append(l.off, length)
}

// ritzPairs returns the leading eigenvalues and eigenvectors of the tridiagonal matrix.
func (l *lanczos) ritzPairs(count int) (values []float64, vectors [][]float64, err error) {
	var lapack gonum.Implementation
	m := len(l.diagonal)
	values = slices.Clone(l.diagonal)
	solved := lapack.Dsterf(m, values, slices.Clone(l.off))
	slices.Reverse(values)
	for _, value := range values[:min(count, m)] {
		if value < negligible*values[0] {
			break
		}
		vector := l.randomUnit(m, nil)
		for range 2 {
			shifted := slices.Clone(l.diagonal)
			floats.AddConst(-value-1e-13*values[0], shifted)
			solved = solved && lapack.Dgtsv(m, 1, slices.Clone(l.off), shifted, slices.Clone(l.off), vector, 1)
			orthonormalise(vector, vectors)
		}
		vectors = append(vectors, vector)
	}
	if !solved {
		return nil, nil, errors.New("the principal components did not converge")
	}
	return values, vectors, nil
}

// expand turns mixtures of the basis into vectors.
func (l *lanczos) expand(mixtures [][]float64) [][]float64 {
	vectors := make([][]float64, len(mixtures))
	for i, mixture := range mixtures {
		vectors[i] = make([]float64, l.a.N)
		for j, share := range mixture {
			floats.AddScaled(vectors[i], share, l.basis[j])
		}
	}
	return vectors
}

func (l *lanczos) randomUnit(n int, normalTo [][]float64) []float64 {
	v := make([]float64, n)
	for i := range v {
		v[i] = l.rng.NormFloat64()
	}
	orthonormalise(v, normalTo)
	return v
}

// orthonormalise removes basis from v, in two passes against rounding, then
// scales v to length 1. It returns the length that v had been left with.
func orthonormalise(v []float64, basis [][]float64) float64 {
	for range 2 {
		for _, b := range slices.Backward(basis) {
			floats.AddScaled(v, -floats.Dot(v, b), b)
		}
	}
	length := math.Sqrt(floats.Dot(v, v))
	floats.Scale(1/length, v)
	return length
}
