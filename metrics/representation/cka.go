package representation

import (
	"cmp"
	"context"
	"math"
	"slices"

	"bionic/internal/numerics"
	"bionic/internal/parallel"
	"bionic/internal/refuse"
)

// CKA is linear centred kernel alignment (Kornblith et al. 2019), debiased as by
// Song et al. 2012: the cosine of two Gram matrices after U-centring. Independent
// responses give 0 on average, so it may be negative. The cost is O(stimuli²).
func CKA(a, b *Layer) (float64, error) {
	if err := cmp.Or(a.needGram(), b.needGram()); err != nil {
		return 0, err
	}
	matrix, err := CKAMatrix(context.Background(), []*Layer{a}, []*Layer{b})
	if err != nil {
		return 0, err
	}
	return matrix[0][0], nil
}

// BiasedCKA is the cosine of the two centred Gram matrices. It is near 1 for any
// two layers with many more units than stimuli.
func BiasedCKA(a, b *Layer) (float64, error) {
	if err := cmp.Or(a.needGram(), b.needGram()); err != nil {
		return 0, err
	}
	return cosine(a.gram.Data, b.gram.Data), nil
}

// CKAMatrix returns [CKA] for each of rows with each of columns, with NaN where it is undefined.
func CKAMatrix(ctx context.Context, rows, columns []*Layer) ([][]float64, error) {
	layers, n := slices.Concat(rows, columns), 0
	shifts := make([][]float32, len(layers))
	for l, layer := range layers {
		if own := layer.gram.Rows; own*n > 0 && own != n {
			return nil, refuse.Input("CKA needs responses to the same stimuli, and these are to %d and to %d", n, own)
		}
		shifts[l], n = layer.uShifts(), max(n, layer.gram.Rows)
	}
	// Each part sums the products of all layers' U-centred values, over some rows' pairs above the diagonal.
	const parts = 16
	sums := make([][]float64, parts)
	err := parallel.For(ctx, parts, func(part int) error {
		centred, products := numerics.NewMatrix(len(layers), n), numerics.NewMatrix(len(layers), len(layers))
		sums[part] = make([]float64, len(products.Data))
		for i := part; i < n-1; i += parts {
			for l, shift := range shifts {
				if len(shift) == n {
					gram, row, own := layers[l].gram.Row(i)[i+1:], centred.Row(l)[:n-i-1], shift[i]
					for j, other := range shift[i+1:] {
						row[j] = gram[j] + own + other
					}
				}
			}
			later := centred.Slice(0, 0, len(layers), n-i-1)
			numerics.Gemm(numerics.ABt, 1, later, later, 0, products)
			for k, x := range products.Data {
				sums[part][k] += float64(x)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	product := func(a, b int) (sum float64) {
		for _, part := range sums {
			sum += part[a*len(layers)+b]
		}
		return sum
	}
	matrix := make([][]float64, len(rows))
	for a := range matrix {
		for b := len(rows); b < len(layers); b++ {
			matrix[a] = append(matrix[a], product(a, b)/math.Sqrt(product(a, a)*product(b, b)))
		}
	}
	return matrix, nil
}

// uShifts returns the t for which Kᵢⱼ + tᵢ + tⱼ is U-centred. That is
// Kᵢⱼ − (sᵢ + sⱼ)/(n−2) + Σs/((n−1)(n−2)), where s sums a row without its diagonal.
// The rows of K sum to 0 and its diagonal to n, so sᵢ = −Kᵢᵢ and Σs = −n.
func (l *Layer) uShifts() []float32 {
	shifts, n := make([]float32, l.gram.Rows), float32(l.gram.Rows)
	for i := range shifts {
		shifts[i] = (l.gram.Row(i)[i] - n/(n-1)/2) / (n - 2)
	}
	return shifts
}
