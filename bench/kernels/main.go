// Kernels measures Jupyter kernels side by side and prints JSON: the time from
// launch to the first reply, the round trip of a cell, and the memory when idle.
//
//	go run ./bench/kernels \
//		'bionic=bin/bionic kernel run {connection_file}' \
//		'xeus-python=xpython -f {connection_file}' \
//		'ipykernel=python -m ipykernel_launcher -f {connection_file}'
//
// The client is a bare one because libzmq retries a connection only every 100 ms,
// and jupyter_client takes longer over a cell than a quick kernel does.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// summary is of one quantity over all launches.
type summary struct {
	Median float64 `json:"median"`
	Best   float64 `json:"best"`
}

type report struct {
	Name      string  `json:"name"`
	Start     summary `json:"start_ms"`
	RoundTrip summary `json:"round_trip_ms"`
	Memory    summary `json:"idle_rss_mb"`
}

type samples struct{ start, roundTrip, memory []float64 }

func main() {
	log.SetFlags(0)
	launches := flag.Int("launches", 7, "launches of each kernel")
	cells := flag.Int("cells", 100, "cells run in each launch")
	code := flag.String("code", "1 + 1", "the cell")
	if flag.Parse(); flag.NArg() == 0 || *launches < 1 || *cells < 1 {
		log.Fatal("usage: kernels [-launches N] [-cells N] [-code CELL] 'NAME=COMMAND {connection_file}'...")
	}
	reports, all := make([]report, flag.NArg()), make([]samples, flag.NArg())
	// The kernels take turns, so that a busy spell falls on them all.
	for range *launches {
		for i, arg := range flag.Args() {
			name, command, _ := strings.Cut(arg, "=")
			if err := all[i].measure(strings.Fields(command), *code, *cells); err != nil {
				log.Fatalf("%s: %v", name, err)
			}
			reports[i] = report{name, summarise(all[i].start), summarise(all[i].roundTrip), summarise(all[i].memory)}
		}
	}
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	if err := out.Encode(reports); err != nil {
		log.Fatal(err)
	}
}

func summarise(values []float64) summary {
	slices.Sort(values)
	return summary{values[len(values)/2], values[0]}
}

func milliseconds(since time.Time) float64 { return float64(time.Since(since).Microseconds()) / 1e3 }

// measure launches a kernel once.
func (s *samples) measure(argv []string, code string, cells int) error {
	slot := slices.Index(argv, "{connection_file}")
	if slot < 1 {
		return errors.New("want NAME=COMMAND, with {connection_file} as a word of the command")
	}
	c, err := newClient()
	if err != nil {
		return err
	}
	defer c.close()
	argv[slot] = c.file
	kernel := exec.Command(argv[0], argv[1:]...)
	kernel.Stderr = os.Stderr
	launched := time.Now()
	if err := kernel.Start(); err != nil {
		return err
	}
	defer func() { _, _ = kernel.Process.Kill(), kernel.Wait() }()
	if err := c.firstReply(); err != nil {
		return err
	}
	s.start = append(s.start, milliseconds(launched))

	if err := c.subscribe(); err != nil {
		return err
	}
	for i := -1; i < cells; i++ { // the first cell warms up
		sent := time.Now()
		if err := c.execute(code); err != nil {
			return err
		}
		if i >= 0 {
			s.roundTrip = append(s.roundTrip, milliseconds(sent))
		}
	}
	text, err := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(kernel.Process.Pid)).Output()
	if err != nil {
		return fmt.Errorf("ps: %w", err)
	}
	kibibytes, err := strconv.Atoi(strings.TrimSpace(string(text)))
	s.memory = append(s.memory, float64(kibibytes*1024)/1e6)
	return err
}
