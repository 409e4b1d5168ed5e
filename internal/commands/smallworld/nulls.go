package smallworld

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"bionic/internal/result"
	"bionic/metrics/structure"
)

// onNulls returns a measure's values on nulls of a view, or none if there are no
// nulls to be had. A null on which it is undefined gives the zero T.
func onNulls[T any](ctx context.Context, a *analysis, v *structure.View, kind structure.Null,
	of func(context.Context, *structure.View) (T, error),
) ([]T, error) {
	if a.nulls == 0 {
		return nil, nil
	}
	ensemble, err := structure.OnNulls(ctx, v, kind, a.nulls, a.call.Seed(),
		func(ctx context.Context, null *structure.View, _ *rand.Rand) (T, error) {
			value, err := of(ctx, null)
			return value, failure(err)
		})
	if err != nil || ensemble.Frozen {
		return nil, err
	}
	return ensemble.Values, nil
}

// against sets a measure beside its values on nulls, with the p-value of its
// being so high. It leaves the measure alone if there are none.
func against(m result.Measure, kind structure.Null, values []float64) result.Measure {
	if len(values) == 0 || !m.Defined() {
		return m
	}
	// Weights can make a measure as large or as small as they are, so all is relative to its size.
	asHigh := floats.Count(func(x float64) bool { return x >= m.Value-1e-12*math.Abs(m.Value) }, values)
	null := result.Null{Kind: string(kind), Count: len(values), Mean: stat.Mean(values, nil)}
	null.P = float64(asHigh+1) / float64(len(values)+1)
	if len(values) > 1 {
		deviations := make([]float64, len(values))
		for i, x := range values {
			deviations[i] = x - null.Mean
		}
		null.SD = floats.Norm(deviations, 2) / math.Sqrt(float64(len(values)-1)) // which cannot overflow
	}
	return m.Against(null)
}

// cell is a value of a table beside the same cell of its nulls.
type cell struct {
	value float64
	null  *result.Null
}

func cellOf[T any](value float64, nulls []T, pick func(T) float64) cell {
	values := make([]float64, len(nulls))
	for i, null := range nulls {
		values[i] = pick(null)
	}
	return cell{value, against(result.Number("", "", value), "", values).Null}
}

// The methods give nil, an empty cell, for what is undefined.

func (c cell) mean() any {
	if c.null == nil {
		return nil
	}
	return c.null.Mean
}

func (c cell) ratio() any {
	if c.null == nil || c.null.Mean == 0 {
		return nil
	}
	return c.value / c.null.Mean
}

func (c cell) z() any {
	if c.null == nil || c.null.SD <= 1e-12*c.null.Mean {
		return nil
	}
	return (c.value - c.null.Mean) / c.null.SD
}
