package kiii

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"bionic/internal/dataset"
	"bionic/internal/fixture"
	"bionic/sdk"
)

func TestOneUpdate(t *testing.T) {
	e, s := fromStart(t, exact("standard"))
	rest, _ := e.network.rested(t.Context(), e.start, restSamples)
	response, _ := s.respond(t.Context(), rest, testStimulus(20))
	for channel, want := range map[int]float64{1: 2.570498, 2: 2.802692, 5: 2.721017} {
		if got := response[channel-1]; math.Abs(got-want) > 1e-6 {
			t.Errorf("the response of channel %d is %g, want %g", channel, got, want)
		}
	}
	var active []int
	for i, sd := range response {
		if sd > activeRatio*stat.Mean(response, nil) {
			active = append(active, i+1)
		}
	}
	if want := []int{2, 3, 6, 9, 10, 12, 13, 16, 19, 20}; !slices.Equal(active, want) {
		t.Errorf("the active channels are %v, want %v", active, want)
	}
	n, err := e.network.learn(t.Context(), e.start, [][]float64{testStimulus(20)}, func(string, int, int) {})
	if err != nil {
		t.Fatal(err)
	}
	for pair, want := range map[[2]int]float64{{2, 3}: 0.127666232, {2, 1}: 0.125100391, {1, 2}: 0.126315789} {
		if got := *n.learned.at(pair[1]-1, pair[0]-1); math.Abs(got-want) > 1e-9 {
			t.Errorf("the weight into %d from %d is %.9f, want %.9f", pair[0], pair[1], got, want)
		}
	}
}

func scalars(t *testing.T, req *sdk.Request) map[string]float64 {
	req.Test, req.Samples = true, 1
	values := map[string]float64{}
	for _, scalar := range record(t, req).Scalars {
		values[scalar.Name] = scalar.Values[0]
	}
	return values
}

func TestORL(t *testing.T) {
	if testing.Short() {
		t.Skip("simulates minutes")
	}
	faces, err := dataset.Load(t.Context(), fixture.Path(t, "orl/att_faces.zip"))
	if err != nil {
		t.Fatal(err)
	}
	for wiring, right := range map[string]map[string]float64{
		"standard": {"accuracy": 107, "accuracy_without_learning": 105, "accuracy_from_inputs": 106},
		"paper":    {"accuracy": 37, "accuracy_without_learning": 37, "accuracy_from_inputs": 106},
	} {
		req := &sdk.Request{Params: exact(wiring), Data: &faces.Dataset}
		req.Params["learn"] = wiring == "standard"
		got := scalars(t, req)
		for name, want := range right {
			// The components are in float32, which may tip a near tie.
			if math.Abs(120*got[name]-want) > 1.5 {
				t.Errorf("%s: %s is %g of 120, want %g", wiring, name, 120*got[name], want)
			}
		}
	}
}
