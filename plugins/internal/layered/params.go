// Package layered is what bp, dbn and lenet5 share: their parameters, fully
// connected layers, the order of batches, traces and the training loop.
package layered

import (
	"fmt"
	"slices"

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
func LayersParam(usual []int) sdk.Param {
	return sdk.Param{Name: "layers", Default: usual, Min: 1, Max: 1e8,
		Help: "neurons in each layer, from input to output; the default's last follows the data's class count"}
}

// Sizes returns the layers that req asks for. The usual ones get an output for
// each class of the data, and any others are taken as they are.
func Sizes(req *sdk.Request, usual []int) ([]int, error) {
	sizes := slices.Clone(req.Params.Ints("layers"))
	if len(sizes) < 2 {
		return nil, sdk.Invalidf("layers is %s; give at least an input and an output layer, as in %s", sdk.Format(sizes), sdk.Format(usual))
	}
	if req.Data != nil && slices.Equal(sizes, usual) {
		sizes[len(sizes)-1] = len(req.Data.Classes)
	}
	return sizes, nil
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
