package izhikevich

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"bionic/sdk"
	"bionic/sdk/client"
	"bionic/sdk/sdktest"
)

// A regular spiking neuron rests at the lower root of 0.04v² + 4.8v + 140 + I,
// and has no rest above I = 4.
func TestOneNeuron(t *testing.T) {
	for current, rest := range map[float64]float64{0: -70, 3: -65, 5: math.NaN()} {
		n, spikes := newNeuron(true, 0), 0
		for ms := range 3000 {
			if n.step(current); n.v == peak && ms > 1000 {
				spikes++
			}
		}
		if math.IsNaN(rest) != (spikes > 0) || math.Abs(n.v-rest) > 1e-6 {
			t.Errorf("current %g: %d spikes and v = %g, want rest at %g", current, spikes, n.v, rest)
		}
	}
}

func run(t *testing.T, req *sdk.Request) *client.Recording {
	recording, err := sdktest.Start(t, Model{}).Run(t.Context(), req, client.RunOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return recording
}

// The 2003 paper gives mean rates of around 8 Hz.
func TestTheDenseNetworkFiresAsPublished(t *testing.T) {
	recording := run(t, &sdk.Request{Params: sdk.Params{"wiring": "dense"}, Samples: 1000})
	if rate := recording.Scalars[0].Values[0]; rate < 6 || rate > 10 {
		t.Errorf("the mean rate is %g Hz", rate)
	}
}

func TestOnlyAStimulatedNeuronFiresWithoutNoiseOrSynapses(t *testing.T) {
	channels := run(t, &sdk.Request{
		Params: sdk.Params{"neurons": 10, "noise": 0.0, "gain": 0.0}, Samples: 200, Stimuli: []sdk.Stimulus{{From: 100, To: 200}},
	}).Channels
	if slices.Max(channels[0][:100]) == peak || slices.Max(channels[0]) != peak || slices.Max(channels[1]) == peak {
		t.Error("want spikes from the first neuron alone, and only under the stimulus")
	}
}

func TestSeeds(t *testing.T) {
	at := func(seed uint64) [][]float64 {
		return run(t, &sdk.Request{Params: sdk.Params{"neurons": 50}, Seed: seed, Samples: 20}).Channels
	}
	if !reflect.DeepEqual(at(1), at(1)) || reflect.DeepEqual(at(1), at(2)) {
		t.Error("want the same traces from one seed, and others from another")
	}
}

func TestWiringsAreSimpleAndKeepDalesLaw(t *testing.T) {
	plugin := sdktest.Start(t, Model{})
	rapid.Check(t, func(t *rapid.T) {
		size, degree := rapid.IntRange(5, 60).Draw(t, "neurons"), rapid.IntRange(1, 20).Draw(t, "degree")
		wiring := rapid.SampledFrom([]string{"random", "modular", "dense"}).Draw(t, "wiring")
		graph, err := plugin.Graph(t.Context(), &sdk.Request{Params: sdk.Params{"neurons": size, "degree": degree, "wiring": wiring}})
		if err != nil {
			t.Fatal(err)
		}
		pairs := map[[2]int32]bool{}
		graph.Visit(func(from, to int32, weight float64) {
			pairs[[2]int32{from, to}] = true
			if from == to || (weight > 0) != (int(from) < graph.Layers[0].Size) {
				t.Fatalf("the synapse from %d to %d has weight %g", from, to, weight)
			}
		})
		if wiring == "dense" {
			degree = size
		}
		if want := size * min(degree, size-1); len(pairs) != want || graph.Edges != want {
			t.Fatalf("%d synapses join %d pairs, want %d", graph.Edges, len(pairs), want)
		}
	})
}
