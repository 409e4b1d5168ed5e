package target

import (
	"context"

	"bionic/internal/formats"
	"bionic/internal/result"
	"bionic/metrics"
)

// value is a target that is already in memory.
type value struct {
	Target
	options Options
}

func (v value) offer(context.Context, *Origin) (Offer, error) {
	return Offer{v.Graph != nil, v.Traces != nil}, nil
}

func (v value) graph(_ context.Context, origin *Origin) (*metrics.Graph, error) {
	if v.Graph == nil {
		return nil, lacks(v.Name, formats.Graph)
	}
	v.credit(origin)
	return v.Graph, nil
}

func (v value) traces(_ context.Context, origin *Origin) (*metrics.Traces, error) {
	if v.Traces == nil {
		return nil, lacks(v.Name, formats.Traces)
	}
	v.credit(origin)
	return recorded(v.Name, v.Traces, v.options, origin)
}

func (v value) system(_ context.Context, origin *Origin) (*metrics.System, error) {
	if v.System == nil {
		return nil, lacksSystem(v.Name)
	}
	v.credit(origin)
	return v.System, nil
}

func (v value) credit(origin *Origin) {
	origin.Inputs = append(origin.Inputs, result.Input{Kind: "value", Name: v.Name})
}
