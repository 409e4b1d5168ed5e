// Package layered is what bp, dbn and lenet5 share: their parameters, fully
// connected layers, the order of batches, traces and the training loop.
package layered

import (
	"fmt"
	"strconv"
	"strings"

	"bionic/sdk"
)

// Schedule holds a model's defaults for training, and its short budget.
type Schedule struct {
	Epochs, Batch int
	Rate          float64
	// Each of these is an int, or nil to keep the default.
	QuickEpochs, QuickBatch any
}

// MaxEpochs keeps every count of steps within an int.
const MaxEpochs = 1e7

// Params declares the parameters that [NewJob] reads.
func (s Schedule) Params() []sdk.Param {
	return []sdk.Param{
		{Name: "epochs", Help: "passes over the training images", Default: s.Epochs, Quick: s.QuickEpochs, Min: 1, Max: MaxEpochs},
		{Name: "batch", Help: "the most images in one weight update", Default: s.Batch, Quick: s.QuickBatch, Min: 1, Max: 1e9},
		{Name: "learning_rate", Help: "step size of backpropagation", Default: s.Rate, Min: 0, Max: 100},
		{Name: "sample", Help: "record each neuron's mean over every batch, or over every epoch", Default: "batch", Choices: []string{"batch", "epoch"}},
	}
}

// LayersParam declares the parameter that [Sizes] reads.
func LayersParam(usual string) sdk.Param {
	return sdk.Param{Name: "layers", Default: usual,
		Help: "neurons in each layer, from input to output, joined by dashes; classes stands for the data's class count"}
}

// Sizes returns the layers that req asks for.
func Sizes(req *sdk.Request) ([]int, error) {
	classes := 40 // ORL's, for a graph drawn with no data
	if req.Data != nil {
		classes = len(req.Data.Classes)
	}
	text := strings.ReplaceAll(req.Params.Text("layers"), "classes", strconv.Itoa(classes))
	parsed, err := sdk.Param{Name: "layers", Default: []int{}, Min: 1, Max: 1e12}.Parse(text)
	sizes, _ := parsed.([]int)
	if err == nil && len(sizes) < 2 {
		return nil, sdk.Invalidf("layers is %s; give at least an input and an output layer, as in 7-100-40", text)
	}
	return sizes, err
}

// Layers names the layers of a fully connected net: input, hidden1, …, output.
func Layers(sizes []int) []sdk.Layer {
	layers := make([]sdk.Layer, len(sizes))
	for i, size := range sizes {
		layers[i] = sdk.Layer{Name: fmt.Sprint("hidden", i), Size: size}
	}
	layers[0].Name, layers[len(layers)-1].Name = "input", "output"
	return layers
}

// UsualNeurons returns what is recorded unless the user chooses: the first eight
// of each of the two layers above the input.
func UsualNeurons(layers []sdk.Layer) []string {
	var usual []string
	for _, layer := range layers[1:min(3, len(layers))] {
		usual = append(usual, layer.Name+":1-8")
	}
	return usual
}
