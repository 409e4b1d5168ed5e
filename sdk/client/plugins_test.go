//go:build unix

package client_test

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"bionic/sdk"
	"bionic/sdk/client"
)

// TestMain lets the test binary be a plugin, in the mode that its argument names.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "be" {
		os.Exit(m.Run())
	}
	switch mode := os.Args[2]; mode {
	case "chatty":
		fmt.Println("loading libfoo")
	case "newer":
		fmt.Println("1|2|unix|/nowhere|grpc")
	case "older":
		fmt.Println("1|0|unix|/nowhere|grpc")
	case "remote":
		fmt.Println("1|1|tcp|localhost:1|grpc")
	case "stillborn":
		fmt.Fprintln(os.Stderr, "no module named torch")
		os.Exit(3)
	case "mute":
	case "host":
		beHost(os.Args[3])
	default:
		sdk.Serve(ramp{mode})
		return
	}
	time.Sleep(time.Minute)
}

// beHost runs a plugin that prints the ids of its processes, until it is killed.
func beHost(mode string) {
	plugin, err := client.Launch(context.Background(), client.Config{Command: []string{os.Args[0], "be", mode}, Output: os.Stdout})
	if err == nil {
		_, err = plugin.Run(context.Background(), &sdk.Request{}, client.RunOptions{})
	}
	panic(err)
}

func config(mode string) client.Config {
	return client.Config{Name: mode, Command: []string{os.Args[0], "be", mode}}
}

func launch(t testing.TB, config client.Config) *client.Plugin {
	t.Helper()
	plugin, err := client.Launch(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(plugin.Close)
	return plugin
}

// ramp is a model whose every output has a closed form, unless its mode is a fault.
type ramp struct{ mode string }

func (ramp) Describe() sdk.Description {
	return sdk.Description{Name: "ramp", Params: []sdk.Param{{Name: "size", Default: 4, Min: 1, Max: 1e7}}}
}

func (r ramp) Graph(_ context.Context, req *sdk.Request, graph *sdk.Graph) error {
	in, out := graph.AddLayer("in", req.Params.Int("size")), graph.AddLabelled("out", "x", "y", "z")
	weights := make([]float32, in.Size*out.Size)
	for i := range weights {
		weights[i] = float32(i)
	}
	graph.ConnectAll(in, out, weights)
	for i := range in.Size {
		graph.Connect(out.At(0), in.At(i), -float64(i))
	}
	switch r.mode {
	case "dangling":
		graph.Connect(0, 99, 1)
	case "dangling-block":
		graph.ConnectAll(in, sdk.Nodes{First: 5, Size: 9}, nil)
	case "nan":
		graph.Connect(0, 1, math.NaN())
	case "endless":
		for graph.Err() == nil {
			graph.Connect(0, 1, 1)
		}
	}
	return nil
}

func (r ramp) Run(_ context.Context, req *sdk.Request, rec *sdk.Recorder) error {
	neurons, err := req.Select([]sdk.Layer{{Name: "in", Size: req.Params.Int("size")}}, "in")
	rec.Begin(neurons, sdk.Seconds, 100)
	sample := make([]float64, len(neurons))
	r.misbehave(rec, sample)
	for step := 0; err == nil && (step < cmp.Or(req.Samples, 10) || r.mode == "endless"); step++ {
		for i, neuron := range neurons {
			sample[i] = float64(step*1000 + neuron.Index)
		}
		err = rec.Sample(sample)
	}
	if req.Data != nil {
		rec.Scalar("last pixel", float64(req.Data.Test.At(req.Data.Test.Len() - 1)[0]))
	}
	return err
}

func (r ramp) misbehave(rec *sdk.Recorder, sample []float64) {
	if strings.HasPrefix(r.mode, "parent") {
		child := exec.Command("sleep", "60")
		if err := child.Start(); err != nil {
			panic(err)
		}
		fmt.Println(os.Getpid(), child.Process.Pid)
		time.Sleep(100 * time.Millisecond) // for the line to leave before it stops
	}
	switch r.mode {
	case "crash":
		os.Exit(7)
	case "panic":
		_ = sample[len(sample)]
	case "hang", "parent":
		time.Sleep(time.Minute)
	case "stop", "parent-stopped":
		_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
		time.Sleep(time.Minute)
	case "flood":
		for line := strings.Repeat("x", 1<<16); ; {
			fmt.Print(line)
		}
	case "nan":
		sample[2] = math.NaN()
		_ = rec.Sample(sample)
	case "ragged":
		_ = rec.Sample(sample[1:])
	case "oversize":
		rec.Scalar(strings.Repeat("x", 5<<20), 1)
	case "spy":
		rec.Scalar(os.Getenv("JPY_SESSION_NAME")+"|"+os.Getenv("ORDINARY"), 1)
	}
}

// System adds the number of each step to every variable.
func (r ramp) System(_ context.Context, req *sdk.Request) (*sdk.System, error) {
	req.Progress("training", 1, 2)
	meeting := make(chan struct{})
	return &sdk.System{
		State: make([]float64, req.Params.Int("size")), Clock: sdk.Steps, Concurrent: r.mode == "paired",
		Advance: func(_ context.Context, state []float64, from, steps int) error {
			if r.mode == "paired" { // Each call waits for another.
				select {
				case meeting <- struct{}{}:
				case <-meeting:
				}
			}
			if state[0] < 0 {
				panic("a negative state")
			}
			for step := from; step < from+steps; step++ {
				for i := range state {
					state[i] += float64(step)
				}
			}
			return nil
		},
	}, nil
}
