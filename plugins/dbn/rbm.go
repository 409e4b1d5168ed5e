package dbn

import (
	"cmp"
	"context"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas/blas32"

	"bionic/internal/numerics"
	"bionic/plugins/internal/layered"
)

// rbm is a restricted Boltzmann machine between two layers of a stack, whose
// weights and hidden biases it trains in place.
type rbm struct {
	stack *layered.Stack
	// below is the number of its visible layer.
	below       int
	visibleBias numerics.Matrix
	// The Gibbs chain's states for one batch. visible ends in a column of ones.
	visible, hidden numerics.Matrix
}

func newRBM(stack *layered.Stack, below, batch int) *rbm {
	// gonum sums in an order that depends on alignment, which only the smallest allocations leave to chance.
	batch = max(batch, 4)
	return &rbm{stack, below, numerics.NewMatrix(1, stack.Sizes[below]),
		layered.WithOnes(batch, stack.Sizes[below]), numerics.NewMatrix(batch, stack.Sizes[below+1])}
}

// contrast takes one step of CD-1 (Hinton 2002) from the stack's activity, v₀
// below and h₀ above:
//
//	v₁ = σ(W·sample(h₀) + a),  h₁ = σ(Wᵀ·v₁ + b),  W += rate·mean(v₀h₀ᵀ - v₁h₁ᵀ),
//
// with a and b moving by v₀ - v₁ and h₀ - h₁. It returns the mean of (v₀ - v₁)².
func (r *rbm) contrast(ctx context.Context, rate float32, rng *rand.Rand) (float64, error) {
	v0, h0, weights := r.stack.LayerWithOnes(r.below), r.stack.Layer(r.below+1), r.stack.Weights[r.below]
	rows, units := v0.Rows, r.visibleBias.Cols
	v1, h1 := r.visible.Slice(0, 0, rows, units+1), r.hidden.Slice(0, 0, rows, h0.Cols)
	reconstruction, ones := v1.Slice(0, 0, rows, units), v1.Slice(0, units, rows, 1)
	var failure error
	multiply := func(form numerics.Form, alpha float32, a, b numerics.Matrix, beta float32, c numerics.Matrix) {
		failure = cmp.Or(failure, numerics.ParallelGemm(ctx, form, alpha, a, b, beta, c))
	}

	for i := range rows {
		sample(h1.Row(i), h0.Row(i), rng)
		copy(reconstruction.Row(i), r.visibleBias.Data)
	}
	multiply(numerics.ABt, 1, h1, r.stack.Links(r.below), 1, reconstruction)
	for i := range rows {
		numerics.Sigmoid(reconstruction.Row(i))
	}
	multiply(numerics.AB, 1, v1, weights, 0, h1)
	numerics.Sigmoid(h1.Data)

	step := rate / float32(rows)
	multiply(numerics.AtB, step, v0, h0, 1, weights)
	multiply(numerics.AtB, -step, v1, h1, 1, weights)
	squares := subtract(reconstruction, v0)
	multiply(numerics.AtB, -step, ones, reconstruction, 1, r.visibleBias)
	return squares / float64(rows*units), failure
}

// sample sets each state to 1 with its probability, to within 2⁻¹⁶, and otherwise to 0.
func sample(states, probabilities []float32, rng *rand.Rand) {
	var random uint64
	for i, p := range probabilities {
		if i%4 == 0 {
			random = rng.Uint64()
		}
		// The sign bit of the difference spares a branch that cannot be predicted.
		states[i] = float32(uint32(int32(random&0xffff)-int32(p*0x1p16)) >> 31)
		random >>= 16
	}
}

// subtract takes the first columns of b from a, and returns the sum of the squared differences.
func subtract(a, b numerics.Matrix) (squares float64) {
	for i := range a.Rows {
		difference := blas32.Vector{N: a.Cols, Inc: 1, Data: a.Row(i)}
		blas32.Axpy(-1, blas32.Vector{N: a.Cols, Inc: 1, Data: b.Row(i)}, difference)
		squares += float64(blas32.Dot(difference, difference))
	}
	return squares
}
