// Faulty is a plugin that goes wrong in the way that its parameter mode names.
package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"bionic/sdk"
)

func main() { sdk.Serve(faulty{}) }

type faulty struct{}

func (faulty) Describe() sdk.Description {
	return sdk.Description{Name: "faulty", Params: []sdk.Param{
		{Name: "mode", Default: "sound"},
		{Name: "file", Default: "", Help: "the graph gets a node more for each byte of this file"},
	}}
}

func (faulty) Graph(_ context.Context, req *sdk.Request, graph *sdk.Graph) error {
	content, _ := os.ReadFile(req.Params.Text("file"))
	graph.AddLayer("all", 2+len(content))
	graph.Connect(0, 1, 1)
	switch req.Params.Text("mode") {
	case "dangling":
		graph.Connect(0, 99, 1)
	case "nan":
		graph.Connect(1, 0, math.NaN())
	case "endless":
		for {
			graph.Connect(0, 1, 1)
		}
	}
	return nil
}

func (faulty) Run(_ context.Context, req *sdk.Request, rec *sdk.Recorder) error {
	rec.Begin([]sdk.Neuron{{Name: "only"}}, sdk.Steps, 0)
	switch req.Params.Text("mode") {
	case "crash":
		fmt.Println("last words")
		os.Exit(7)
	case "panic":
		panic("oops")
	case "hang":
		time.Sleep(time.Minute)
	case "stop":
		stop()
	case "flood":
		for line := strings.Repeat("x", 1<<16); ; {
			fmt.Print(line)
		}
	case "nan":
		return rec.Sample([]float64{math.NaN()})
	case "endless":
		for { // deaf to the error that says to stop
			_ = rec.Sample([]float64{0})
		}
	case "parent":
		if err := exec.Command("sleep", "60").Start(); err != nil {
			return err
		}
		stop()
	}
	return rec.Sample([]float64{0})
}

func stop() {
	_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
	time.Sleep(time.Minute)
}
