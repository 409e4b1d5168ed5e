// Representation times one of package representation's jobs on the arrays of an
// .npz file, and prints its best time and its answer as the peers do.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"bionic/internal/formats"
	"bionic/metrics"
	"bionic/metrics/representation"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func rows(t formats.Tensor) [][]float32 {
	return slices.Collect(slices.Chunk(t.Values, t.Shape[len(t.Shape)-1]))
}

func rdms(t formats.Tensor) (rdms []representation.RDM) {
	for _, row := range rows(t) {
		rdms = append(rdms, row)
	}
	return rdms
}

func main() {
	ctx := context.Background()
	arrays := must(formats.ReadTensors(ctx, os.Args[2], ""))
	// An array of layers × stimuli × units becomes one model's responses.
	var models []*metrics.Responses
	for _, t := range arrays {
		stimuli, model := t.Shape[len(t.Shape)-2], new(metrics.Responses)
		model.Patterns = make([][]float32, stimuli)
		for i, row := range rows(t) {
			if model.Patterns[i%stimuli] = append(model.Patterns[i%stimuli], row...); i%stimuli == 0 {
				model.Layers = append(model.Layers, metrics.Layer{Name: t.Name, Size: len(row)})
			}
		}
		models = append(models, model)
	}
	layers := func(model int) []*representation.Layer { return must(representation.Summarise(ctx, "", models[model])) }
	work := map[string]func() float64{
		"bootstrap": func() float64 {
			draws, _, err := representation.Bootstrap(ctx, rdms(arrays[0]), rdms(arrays[1]), 1000, 1)
			return stat.StdDev(must(draws, err)[0].Stimuli, nil)
		},
		"ridge": func() float64 { return must(layers(0)[0].Predictivity(ctx, rows(arrays[1]))) },
		"cka": func() float64 {
			return floats.Sum(slices.Concat(must(representation.CKAMatrix(ctx, layers(0), layers(1)))...))
		},
		"dissimilarities": func() float64 { return float64(layers(0)[0].RDM[0]) },
	}[os.Args[1]]
	var times []float64
	var answer float64
	for len(times) < 6 && floats.Sum(times) < 3 {
		start := time.Now()
		answer = work()
		times = append(times, time.Since(start).Seconds())
	}
	must(0, json.NewEncoder(os.Stdout).Encode(map[string]float64{"seconds": slices.Min(times), "answer": answer}))
}
