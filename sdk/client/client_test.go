//go:build unix

package client_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"bionic/sdk"
	"bionic/sdk/client"
)

// Sizes here are past gRPC's 4 MiB, so that everything must go in pieces.

func TestLargeGraphArrivesWhole(t *testing.T) {
	const size = 400_000
	graph, err := launch(t, config("sound")).Graph(t.Context(), &sdk.Request{Params: sdk.Params{"size": size}})
	if err != nil {
		t.Fatal(err)
	}
	if graph.Nodes != size+3 || graph.Edges != 4*size || graph.Labels[1] != "in:2" || graph.Labels[size+1] != "y" {
		t.Fatalf("got %d nodes, %d edges, labels %q and %q", graph.Nodes, graph.Edges, graph.Labels[1], graph.Labels[size+1])
	}
	visited := 0
	graph.Visit(func(from, to int32, weight float64) {
		want := float64((to-size)*size + from)
		if from == size {
			want = -float64(to)
		}
		if visited++; weight != want {
			t.Fatalf("edge %d→%d has weight %v, want %v", from, to, weight, want)
		}
	})
	if visited != graph.Edges {
		t.Errorf("visited %d of %d edges", visited, graph.Edges)
	}
}

func TestLargeRunArrivesWhole(t *testing.T) {
	data := &sdk.Dataset{
		Width: 2000, Height: 1000,
		Train: sdk.Images{Labels: []int{0, 1}, Pixels: make([]byte, 4e6)},
		Test:  sdk.Images{Labels: []int{1}, Pixels: bytes.Repeat([]byte{9}, 2e6)},
	}
	req := &sdk.Request{Samples: 300_000, Record: []string{"in:4", "in:1-2"}, Data: data}
	run, err := launch(t, config("sound")).Run(t.Context(), req, client.RunOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(run.Names, []string{"in:4", "in:1", "in:2"}) || run.Samples != req.Samples || run.Scalars[0].Values[0] != 9 {
		t.Fatalf("got %v, %d samples, %v", run.Names, run.Samples, run.Scalars)
	}
	for c, index := range []int{3, 0, 1} {
		for step, value := range run.Channels[c] {
			if value != float64(step*1000+index) {
				t.Fatalf("sample %d of %s is %v", step, run.Names[c], value)
			}
		}
	}
}

func TestLargeStatesAdvance(t *testing.T) {
	system, err := launch(t, config("sound")).System(t.Context(), &sdk.Request{Params: sdk.Params{"size": 700_000}})
	if err != nil {
		t.Fatal(err)
	}
	states := [][]float64{system.State, slices.Repeat([]float64{100}, len(system.State))}
	if err := system.Advance(t.Context(), states, 3, 2); err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{3 + 4, 100 + 3 + 4} {
		if low, high := slices.Min(states[i]), slices.Max(states[i]); low != want || high != want {
			t.Errorf("state %d is from %v to %v, want %v", i, low, high, want)
		}
	}
}

func TestASystemReportsProgressAndMovesStatesAtOnce(t *testing.T) {
	var heard string
	req := &sdk.Request{Progress: func(stage string, done, total int) { heard = fmt.Sprint(stage, " ", done, total) }}
	system, err := launch(t, config("paired")).System(t.Context(), req)
	if err != nil || heard != "training 1 2" {
		t.Fatalf("heard %q, with the error %v", heard, err)
	}
	states := [][]float64{{0, 0, 0, 0}, {1, 1, 1, 1}}
	if err := system.Advance(t.Context(), states, 3, 2); err != nil || states[0][3] != 7 || states[1][3] != 8 {
		t.Errorf("got %v and %v", states, err)
	}
	states[1][0] = -1
	if err := system.Advance(t.Context(), states, 0, 1); err == nil || !strings.Contains(err.Error(), "a negative state") {
		t.Errorf("a panic gave %v", err)
	}
}

func TestRefusedAndCancelledCallsLeaveThePluginUsable(t *testing.T) {
	plugin := launch(t, config("sound"))
	_, err := plugin.Graph(t.Context(), &sdk.Request{Params: sdk.Params{"size": 0}})
	if want := `sound: size is "0"; allowed: a whole number from 1 to 10000000`; !errors.As(err, new(sdk.InvalidError)) || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = plugin.Run(ctx, &sdk.Request{Samples: 1 << 40}, client.RunOptions{Consume: func([]float64) error { cancel(); return nil }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gave %v", err)
	}
	if run, err := plugin.Run(t.Context(), &sdk.Request{}, client.RunOptions{}); err != nil || run.Samples != 10 {
		t.Errorf("the next run gave %v, %v", run, err)
	}
}

func TestConsumedSamplesAreNotKept(t *testing.T) {
	const channels, samples = 500, 25_000 // 100 MB
	var consumed int
	var peak uint64
	req := &sdk.Request{Params: sdk.Params{"size": channels}, Samples: samples}
	_, err := launch(t, config("sound")).Run(t.Context(), req, client.RunOptions{Consume: func(block []float64) error {
		if consumed += len(block); consumed > channels*samples*9/10 {
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			peak = max(peak, memory.HeapAlloc)
		}
		return nil
	}})
	if err != nil || consumed != channels*samples {
		t.Fatalf("consumed %d values: %v", consumed, err)
	}
	if peak > 40e6 {
		t.Errorf("the heap held %d MB near the end of a 100 MB stream", peak/1e6)
	}
}

func TestPluginsDoNotSeeJupytersVariables(t *testing.T) {
	t.Setenv("JPY_SESSION_NAME", "secret")
	t.Setenv("ORDINARY", "kept")
	run, err := launch(t, config("spy")).Run(t.Context(), &sdk.Request{}, client.RunOptions{})
	if err != nil || run.Scalars[0].Name != "|kept" {
		t.Errorf("the plugin saw %v, %v", run, err)
	}
}

func BenchmarkStream(b *testing.B) {
	const channels, samples = 1000, 25_000
	plugin := launch(b, config("sound"))
	req := &sdk.Request{Params: sdk.Params{"size": channels}, Samples: samples}
	b.SetBytes(8 * channels * samples)
	for b.Loop() {
		if _, err := plugin.Run(b.Context(), req, client.RunOptions{Consume: func([]float64) error { return nil }}); err != nil {
			b.Fatal(err)
		}
	}
}
