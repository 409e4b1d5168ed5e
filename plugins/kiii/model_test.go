package kiii

import (
	"reflect"
	"strings"
	"testing"

	"bionic/sdk"
	"bionic/sdk/client"
	"bionic/sdk/sdktest"
)

// darkAndBright has fewer images and pixels than the model has channels.
func darkAndBright() *sdk.Dataset {
	return &sdk.Dataset{
		Width: 2, Height: 1, Classes: []string{"dark", "bright"},
		Train: sdk.Images{Pixels: []byte{0, 0, 20, 20, 230, 230, 250, 250}, Labels: []int{0, 0, 1, 1}},
		Test:  sdk.Images{Pixels: []byte{255, 255, 10, 10}, Labels: []int{1, 0}},
	}
}

func TestATinyDataSet(t *testing.T) {
	got := scalars(t, &sdk.Request{Params: sdk.Params{"channels": 5}, Data: darkAndBright()})
	if want := map[string]float64{"accuracy": 1, "accuracy_without_learning": 1, "accuracy_from_inputs": 1}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestLearningChangesOnlyLateralM1Weights(t *testing.T) {
	for _, wiring := range []string{"standard", "paper"} {
		weights := func(learn bool) map[[2]string]float64 {
			params := sdk.Params{"channels": 8, "wiring": wiring, "learn": learn}
			req := &sdk.Request{Params: params, Data: darkAndBright(), Samples: 1}
			graph := record(t, req).Graph
			if !learn { // then a run sends none
				graph, _ = sdktest.Start(t, Model{}).Graph(t.Context(), req)
			}
			byEnds := map[[2]string]float64{}
			graph.Visit(func(from, to int32, weight float64) { byEnds[[2]string{graph.Labels[from], graph.Labels[to]}] = weight })
			return byEnds
		}
		before, after := weights(false), weights(true)
		for ends, weight := range after {
			if weight != before[ends] && (!strings.HasPrefix(ends[0], "M1") || !strings.HasPrefix(ends[1], "M1")) {
				t.Errorf("%s: the weight of %v changed", wiring, ends)
			}
		}
		if len(before) != len(after) || reflect.DeepEqual(before, after) {
			t.Errorf("%s: %d edges became %d, or none changed", wiring, len(before), len(after))
		}
	}
}

func TestSeeds(t *testing.T) {
	run := func(seed uint64) [][]float64 {
		return record(t, &sdk.Request{Params: sdk.Params{"learn": false, "settle": 200}, Seed: seed, Samples: 50}).Channels
	}
	first := run(1)
	if len(first) != 20 || !reflect.DeepEqual(first, run(1)) || reflect.DeepEqual(first, run(2)) || reflect.DeepEqual(first[0], first[1]) {
		t.Error("want 20 distinct channels that repeat with the seed and differ between seeds")
	}
}

func TestRefusals(t *testing.T) {
	plugin := sdktest.Start(t, Model{})
	for want, req := range map[string]*sdk.Request{
		"each of the 20 channels": {Stimuli: []sdk.Stimulus{{To: 9, Values: []float64{1, 2}}}},
		"1e+300":                  {Stimuli: []sdk.Stimulus{{To: 9, Values: []float64{1e300}}}},
		"ask for more samples":    {Stimuli: []sdk.Stimulus{{From: 9000, To: 9001}}},
		"M1 has neurons 1-20":     {Record: []string{"M1:21"}},
		"need a data set":         {},
		"memory":                  {Params: sdk.Params{"channels": 100_000}, Data: darkAndBright(), MemoryLimit: 1e9},
	} {
		if _, err := plugin.Run(t.Context(), req, client.RunOptions{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
