package chaos

import (
	"context"
	"fmt"

	"bionic/metrics"
)

// Method is a way to estimate the largest exponent from a series.
type Method string

// The methods. Each is described at the method of [Series] of the same name.
const (
	Transverse Method = "transverse"
	Rosenstein Method = "rosenstein"
	Kantz      Method = "kantz"
	Wolf       Method = "wolf"
)

// Value is a number, or the reason that there is none.
type Value struct {
	Number    float64
	Undefined error
}

// value keeps a measure that is defined or undefined, and passes any failure on.
func value(number float64, err error) (*Value, error) {
	if failed(err) {
		return nil, err
	}
	return &Value{number, err}, nil
}

// Estimate is what one method gave.
type Estimate struct {
	Method Method
	// Exponent is in nats a sample.
	Exponent Value
	// Curve is the divergence and Fit the line through it, where there is one. Wolf's method has neither.
	Curve Curve
	Fit   *Fit
	// Running is the course of Wolf's estimate, and Reach its bound on neighbours.
	Running []float64
	Reach   float64
	// Doubt, if not nil, says why the divergence is not shown to be exponential.
	Doubt error
}

// Estimate runs one method, following neighbours for steps samples. With the
// zero Range it chooses the range to fit, and gives an exponent only where the
// divergence is exponential; any other range always gives its slope.
func (s Series) Estimate(ctx context.Context, method Method, e Embedding, steps int, over Range) (Estimate, error) {
	est := Estimate{Method: method}
	var err error
	switch method {
	case Transverse:
		est.Curve, err = s.Transverse(ctx, e, steps)
	case Rosenstein:
		est.Curve, err = s.Rosenstein(ctx, e, steps)
	case Kantz:
		est.Curve, err = s.Kantz(ctx, e, steps)
	case Wolf:
		est.Reach = WolfReach
		est.Running, err = s.Wolf(ctx, e, WolfReach)
	default:
		err = fmt.Errorf("unknown method %q", method)
	}
	switch {
	case failed(err):
		return Estimate{}, err
	case err != nil:
		est.Exponent.Undefined, est.Doubt = err, err
	case method == Wolf:
		est.Exponent.Number = est.Running[len(est.Running)-1]
		est.Doubt = metrics.Undefined("Wolf's exponent is positive on noise too, so it decides nothing")
	default:
		est.fit(over)
	}
	return est, nil
}

func (est *Estimate) fit(over Range) {
	var fit Fit
	var err error
	switch {
	case over != Range{}:
		fit, err = est.Curve.Fit(over)
		est.Doubt = fit.Check()
	case est.Method == Transverse:
		fit, err = est.Curve.transverseFit()
	default:
		fit, err = est.Curve.fitBetween(0.25, 0.7)
	}
	if err != nil {
		est.Exponent.Undefined, est.Doubt = err, err
		return
	}
	est.Fit, est.Exponent.Number = &fit, fit.Slope
}
