package dbn

import (
	"context"

	"bionic/internal/numerics"
	"bionic/plugins/internal/features"
	"bionic/plugins/internal/layered"
	"bionic/sdk"
)

// sharpness spreads the standard scores, so that most inputs lie near 0 or 1 as
// the states of binary units do.
const sharpness = 2

// inputs returns local binary patterns for an input layer of their size, and
// principal components for any other. A visible unit is a probability, so each
// feature is standardised and passed through the sigmoid.
func inputs(ctx context.Context, req *sdk.Request, count int) (splits [2]numerics.Matrix, err error) {
	if count == features.LBPSize {
		splits[layered.Train], splits[layered.Test], err = features.LBP(ctx, req)
	} else {
		splits[layered.Train], splits[layered.Test], err = features.PCA(ctx, req, count)
	}
	if err != nil {
		return splits, err
	}
	layered.Standardise(splits)
	for _, split := range splits {
		for i := range split.Data {
			split.Data[i] *= sharpness
		}
		numerics.Sigmoid(split.Data)
	}
	return splits, nil
}
