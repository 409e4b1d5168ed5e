package reservoir

import (
	"math"
	"math/cmplx"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"bionic/metrics"
	"bionic/metrics/chaos"
	"bionic/sdk"
	"bionic/sdk/client"
	"bionic/sdk/sdktest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func weights(graph *client.Graph) *mat.Dense {
	w := mat.NewDense(graph.Nodes, graph.Nodes, nil)
	graph.Visit(func(from, to int32, weight float64) { w.Set(int(to), int(from), weight) })
	return w
}

func TestTheGraphIsTheNetThatRuns(t *testing.T) {
	plugin := sdktest.Start(t, Model{})
	rapid.Check(t, func(t *rapid.T) {
		size, degree := rapid.IntRange(2, 30).Draw(t, "neurons"), rapid.IntRange(1, 12).Draw(t, "degree")
		req := &sdk.Request{Seed: rapid.Uint64().Draw(t, "seed"), Samples: 2, Params: sdk.Params{
			"neurons": size, "degree": degree, "wiring": rapid.SampledFrom([]string{"random", "small-world", "ring"}).Draw(t, "wiring"),
		}}
		graph := must(plugin.Graph(t.Context(), req))
		w := weights(graph)
		if graph.Edges != size*min(degree, size-1) || w.Trace() != 0 {
			t.Fatalf("%d edges, with a trace of %g", graph.Edges, w.Trace())
		}
		var before []float64
		channels := must(plugin.Run(t.Context(), req, client.RunOptions{})).Channels
		for _, channel := range channels {
			before = append(before, channel[0])
		}
		for i, channel := range channels {
			if want := math.Tanh(floats.Dot(w.RawRowView(i), before)); !(math.Abs(channel[1]-want) < 1e-12) {
				t.Fatalf("neuron %d went to %g, want %g", i, channel[1], want)
			}
		}
	})
}

func TestGainIsTheSpectralRadius(t *testing.T) {
	for _, wiring := range []string{"random", "small-world", "ring"} {
		req := &sdk.Request{Params: sdk.Params{"neurons": 100, "gain": 0.8, "wiring": wiring}}
		var eigen mat.Eigen
		eigen.Factorize(weights(must(sdktest.Start(t, Model{}).Graph(t.Context(), req))), mat.EigenNone)
		var radius float64
		for _, value := range eigen.Values(nil) {
			radius = max(radius, cmplx.Abs(value))
		}
		if math.Abs(radius/0.8-1) > 0.002 {
			t.Errorf("%s: the radius is %g, want 0.8", wiring, radius)
		}
	}
}

func exponent(t *testing.T, seed uint64, params sdk.Params) float64 {
	s := must(sdktest.Start(t, Model{}).System(t.Context(), &sdk.Request{Params: params, Seed: seed}))
	system := &metrics.System{State: s.State, Clock: metrics.Steps, Steps: 2000, Interval: s.Interval, Advance: s.Advance}
	return must(chaos.Benettin(t.Context(), system, chaos.Run{})).Exponents[0].Value
}

// Below gain 1 the state falls to 0, where the map is W and the exponent is ln(gain).
func TestTheExponentCrossesZeroPastGainOne(t *testing.T) {
	for _, gain := range []float64{0.5, 0.95} {
		if got := exponent(t, 1, sdk.Params{"gain": gain}); math.Abs(got-math.Log(gain)) > 0.002 {
			t.Errorf("gain %g: the exponent is %g, want %g", gain, got, math.Log(gain))
		}
	}
	free, driven := exponent(t, 1, sdk.Params{}), exponent(t, 1, sdk.Params{"input": true})
	if free < 0.01 || driven >= free {
		t.Errorf("gain 1.5: the exponent is %g alone and %g driven; want chaos, which input weakens", free, driven)
	}
}
