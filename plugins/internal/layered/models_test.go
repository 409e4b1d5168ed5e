package layered_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"bionic/internal/dataset"
	"bionic/internal/fixture"
	"bionic/plugins/bp"
	"bionic/plugins/dbn"
	"bionic/plugins/internal/layered/layeredtest"
	"bionic/plugins/lenet5"
	"bionic/sdk"
	"bionic/sdk/client"
	"bionic/sdk/sdktest"
)

var models = map[string]sdk.Model{"bp": bp.Model{}, "dbn": dbn.Model{}, "lenet5": lenet5.Model{}}

func eachModel(t *testing.T, test func(t *testing.T, name string, plugin *client.Plugin)) {
	for name, model := range models {
		t.Run(name, func(t *testing.T) { test(t, name, sdktest.Start(t, model)) })
	}
}

func run(t *testing.T, plugin *client.Plugin, req *sdk.Request) *client.Recording {
	t.Helper()
	recording, err := plugin.Run(t.Context(), req, client.RunOptions{TrainedGraph: true})
	layeredtest.Must(t, err)
	return recording
}

func scalar(recording *client.Recording, name string) []float64 {
	return recording.Scalars[slices.IndexFunc(recording.Scalars, func(s client.Scalar) bool { return s.Name == name })].Values
}

func weights(graph *client.Graph) (all []float64) {
	graph.Visit(func(_, _ int32, weight float64) { all = append(all, weight) })
	return all
}

func TestGraphSizes(t *testing.T) {
	faces, digits := layeredtest.Data(92, 112, 40, 1), layeredtest.Data(28, 28, 10, 1)
	for _, c := range []struct {
		model        string
		req          sdk.Request
		nodes, edges int
	}{
		{"bp", sdk.Request{Data: faces}, 147, 4700},
		{"bp", sdk.Request{Data: faces, Params: sdk.Params{"layers": "7-100-50-40"}}, 197, 7700},
		{"bp", sdk.Request{Data: faces, Params: sdk.Params{"layers": "10-20-5"}}, 35, 300},
		{"bp", sdk.Request{Data: digits}, 117, 1700},
		{"bp", sdk.Request{Data: digits, Params: sdk.Params{"layers": "7-100-40"}}, 147, 4700},
		{"dbn", sdk.Request{}, 1184, 108400},
		{"lenet5", sdk.Request{Data: faces}, 169, 4828},
		// Layers of 28², 6×24², 6×12², 16×8², 16×4², 84 and 10 neurons.
		{"lenet5", sdk.Request{Data: digits, ByNeuron: true}, 784 + 3456 + 864 + 1024 + 256 + 94, 3456*25 + 3456 + 1024*150 + 1024 + 256*84 + 840},
	} {
		graph, err := sdktest.Start(t, models[c.model]).Graph(t.Context(), &c.req)
		layeredtest.Must(t, err)
		if graph.Nodes != c.nodes || graph.Edges != c.edges || graph.Weighted || graph.NodeKind == "" {
			t.Errorf("%s %v has %d nodes and %d edges, want %d and %d, with a kind and no weights",
				c.model, c.req.Params, graph.Nodes, graph.Edges, c.nodes, c.edges)
		}
	}
}

func TestAccuracyOnTheFaces(t *testing.T) {
	if testing.Short() {
		t.Skip("trains three models in full")
	}
	faces, err := dataset.Load(t.Context(), fixture.Path(t, "orl/att_faces.zip"))
	layeredtest.Must(t, err)
	eachModel(t, func(t *testing.T, name string, plugin *client.Plugin) {
		least := map[string]float64{"bp": 0.8, "dbn": 0.9, "lenet5": 0.9}[name]
		for seed := range uint64(2) {
			if got := scalar(run(t, plugin, &sdk.Request{Data: &faces.Dataset, Seed: seed, Test: true}), "accuracy")[0]; got < least {
				t.Errorf("seed %d: accuracy %.3f, want at least %v", seed, got, least)
			}
		}
	})
}

func TestDefaultsLearnOtherSizesAndClassCounts(t *testing.T) {
	eachModel(t, func(t *testing.T, _ string, plugin *client.Plugin) {
		recording := run(t, plugin, &sdk.Request{Data: layeredtest.Data(27, 30, 3, 47), Test: true})
		loss, accuracy := scalar(recording, "loss"), scalar(recording, "accuracy")[0]
		if last := loss[len(loss)-1]; accuracy < 0.9 || last > loss[0]/4 {
			t.Errorf("accuracy %v; loss from %v to %v", accuracy, loss[0], last)
		}
		if layers := recording.Graph.Layers; layers[len(layers)-1] != (sdk.Layer{Name: "output", Size: 3}) || !recording.Graph.Weighted {
			t.Errorf("the trained graph has layers %v, and weights: %v", layers, recording.Graph.Weighted)
		}
	})
}

func TestSameSeedSameBytesOnAnyThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	eachModel(t, func(t *testing.T, _ string, plugin *client.Plugin) {
		outcome := func(seed uint64, threads int) []any {
			runtime.GOMAXPROCS(threads)
			r := run(t, plugin, &sdk.Request{Params: sdk.Params{"epochs": 2, "batch": 4}, Data: layeredtest.Data(20, 20, 3, 11), Seed: seed})
			return []any{r.Channels, r.Scalars, weights(r.Graph)}
		}
		if first := outcome(1, 1); !reflect.DeepEqual(first, outcome(1, 5)) || reflect.DeepEqual(first, outcome(2, 1)) {
			t.Error("a run should depend on its seed, and not on the threads")
		}
	})
}

func TestAnEpochsSampleIsTheMeanOverItsImages(t *testing.T) {
	eachModel(t, func(t *testing.T, _ string, plugin *client.Plugin) {
		record := func(sample string) *client.Recording {
			return run(t, plugin, &sdk.Request{Params: sdk.Params{"epochs": 2, "batch": 4, "sample": sample}, Data: layeredtest.Data(20, 20, 3, 7)})
		}
		batches, epochs := record("batch"), record("epoch")
		if batches.Clock != sdk.TrainingSteps || batches.Samples != 4 || epochs.Clock != sdk.Epochs || epochs.Samples != 2 {
			t.Fatalf("%d %s and %d %s", batches.Samples, batches.Clock, epochs.Samples, epochs.Clock)
		}
		for c, channel := range batches.Channels {
			if want := (3*channel[2] + 4*channel[3]) / 7; math.Abs(epochs.Channels[c][1]-want) > 1e-12 {
				t.Errorf("%s is %v, want %v", epochs.Names[c], epochs.Channels[c][1], want)
			}
		}
	})
}

func TestAdvanceRetracesTheRun(t *testing.T) {
	for _, name := range []string{"bp", "lenet5"} {
		plugin := sdktest.Start(t, models[name])
		req := &sdk.Request{Params: sdk.Params{"epochs": 3, "batch": 4}, Data: layeredtest.Data(16, 16, 3, 11), Seed: 5}
		system, err := plugin.System(t.Context(), req)
		layeredtest.Must(t, err)
		whole, pieces := slices.Clone(system.State), slices.Clone(system.State)
		layeredtest.Must(t, system.Advance(t.Context(), [][]float64{pieces}, 0, 4))
		layeredtest.Must(t, system.Advance(t.Context(), [][]float64{whole}, 0, system.Steps))
		layeredtest.Must(t, system.Advance(t.Context(), [][]float64{pieces}, 4, system.Steps-4))
		graph := run(t, plugin, req).Graph
		var top []float64
		graph.Visit(func(_, to int32, weight float64) {
			if int(to) == graph.Nodes-1 {
				top = append(top, weight)
			}
		})
		holdsTop := func(state []float64) bool {
			return !slices.ContainsFunc(top, func(w float64) bool { return !slices.Contains(state, w) })
		}
		if !slices.Equal(whole, pieces) || !holdsTop(whole) || holdsTop(system.State) {
			t.Errorf("%s: Advance does not end where Run does", name)
		}
	}
}

func TestAnyLayersCanBeRecorded(t *testing.T) {
	for _, name := range []string{"bp", "dbn"} {
		for _, layers := range []string{"10-20-2", "1-1-2", "3-9", "500-4-300-7"} {
			req := &sdk.Request{Params: sdk.Params{"layers": layers, "epochs": 20}, Data: layeredtest.Data(9, 9, 5, 10)}
			if loss := scalar(run(t, sdktest.Start(t, models[name]), req), "loss"); loss[19] >= loss[0] {
				t.Errorf("%s %s: the loss went from %v to %v", name, layers, loss[0], loss[19])
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	data := layeredtest.Data(20, 20, 3, 6)
	for _, c := range []struct {
		model string
		req   sdk.Request
		want  string
	}{
		{"bp", sdk.Request{Data: data, Params: sdk.Params{"layers": "7"}}, "at least an input and an output"},
		{"bp", sdk.Request{Data: data, Params: sdk.Params{"layers": "7-9-5"}, Test: true}, "size is 5, but data set patterns has 3 classes"},
		{"dbn", sdk.Request{Data: data, Params: sdk.Params{"layers": "7-9-1"}}, "size is 1"},
		{"bp", sdk.Request{Data: data, Params: sdk.Params{"layers": "7-1000000-1000000-3"}, MemoryLimit: 1e9}, "GB of memory"},
		{"dbn", sdk.Request{Data: data, Params: sdk.Params{"epochs": 10000000}, MemoryLimit: 1e9}, "GB of memory"},
		{"lenet5", sdk.Request{Data: data, MemoryLimit: 1e5}, "GB of memory"},
		{"dbn", sdk.Request{Data: data, Record: []string{"hidden3"}}, "input, hidden1, hidden2, output"},
		{"lenet5", sdk.Request{Data: layeredtest.Data(15, 40, 3, 6)}, "at least 16×16 pixels, and these are 15×40"},
		{"lenet5", sdk.Request{}, "needs a data set"},
	} {
		_, err := sdktest.Start(t, models[c.model]).Run(t.Context(), &c.req, client.RunOptions{})
		if !errors.As(err, new(sdk.InvalidError)) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %v: got %v, want a refusal with %q", c.model, c.req.Params, err, c.want)
		}
	}
}

func TestAdvanceStopsWhenCancelled(t *testing.T) {
	for _, name := range []string{"bp", "lenet5"} {
		req := layeredtest.Request(t, models[name], layeredtest.Data(16, 16, 2, 4), nil)
		system, err := models[name].(sdk.Advancer).System(t.Context(), req)
		layeredtest.Must(t, err)
		ctx, cancel := context.WithCancel(t.Context())
		go cancel()
		if err := system.Advance(ctx, system.State, 0, math.MaxInt32); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
