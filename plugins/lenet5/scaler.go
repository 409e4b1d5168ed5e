package lenet5

import (
	"math"

	"bionic/sdk"
)

// scaler takes the mean training image from an image, and divides by the
// deviation of all training pixels from it.
type scaler struct {
	levels [256]float32
	mean   []float32
}

func newScaler(train sdk.Images) (s scaler) {
	sums, squares := make([]int64, len(train.At(0))), int64(0)
	for i := range train.Len() {
		for j, pixel := range train.At(i) {
			sums[j] += int64(pixel)
			squares += int64(pixel) * int64(pixel)
		}
	}
	count, residual := float64(train.Len()), float64(squares)
	for _, sum := range sums {
		residual -= float64(sum) * float64(sum) / count
	}
	// Images that are all alike get the deviation of one grey level.
	deviation := math.Sqrt(max(1, residual/float64(len(train.Pixels))))
	for pixel := range s.levels {
		s.levels[pixel] = float32(float64(pixel) / deviation)
	}
	for _, sum := range sums {
		s.mean = append(s.mean, float32(float64(sum)/count/deviation))
	}
	return s
}

func (s *scaler) apply(scaled []float32, pixels []byte) {
	scaled, mean := scaled[:len(pixels)], s.mean[:len(pixels)]
	for j, pixel := range pixels {
		scaled[j] = s.levels[pixel] - mean[j]
	}
}
