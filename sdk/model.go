// Package sdk is all that is needed to write a model for bionic.
//
// A model describes itself and draws its graph ([Model]). If it also runs, it
// is a [Runner]; if it can be stepped from any state, which gives it true
// Lyapunov exponents, it is an [Advancer]; if it answers stimuli, a [Responder]. Its main function calls [Serve].
//
// Every call is a pure function of its [Request]: the same request must give
// the same bytes. Calls may overlap, so keep a run's state out of the model value.
package sdk

import "context"

// Model is the least that a plugin is.
type Model interface {
	Describe() Description
	// Graph writes the network as it is before [Runner.Run] has changed it.
	Graph(ctx context.Context, req *Request, graph *Graph) error
}

// Runner is a model that can be trained or simulated.
type Runner interface {
	// Run reports traces, progress and scalars to rec. It returns soon after
	// ctx ends or [Recorder.Sample] fails.
	Run(ctx context.Context, req *Request, rec *Recorder) error
}

// Advancer is a model that can be stepped on from any state.
type Advancer interface {
	System(ctx context.Context, req *Request) (*System, error)
}

// Includer is a model that reads files which refer to other files.
type Includer interface {
	// Includes returns the files that are read along with one that a parameter
	// names. Results depend on them, so the host takes their checksums too.
	Includes(file string) []string
}

// Description is what a model says of itself.
type Description struct {
	Name, Version string
	// Summary is one line.
	Summary string
	Params  []Param
	// Structure, Transmission and Learning are the qualitative columns of the
	// paper's Table 1; Transmission includes the neuron equation.
	Structure, Transmission, Learning string
	// UsesData asks for [Request.Data] in Run and System.
	UsesData bool
	// ShapedByData asks for it in Graph too, without its pixels.
	ShapedByData bool
	// Learns says that the model has been trained, or that Run trains it, and that
	// every call heeds [Request.Untrained]. Its results then stand beside its untrained twin's.
	Learns bool
	// Plasticity, if set, spares a run where only the graph is wanted.
	Plasticity Plasticity
	// Rests says that Run heeds [Request.AtRest], and Spikes that it heeds [Request.Spikes].
	Rests, Spikes bool
}

// Plasticity says what a run may change of the graph. The zero value allows anything.
type Plasticity string

// The kinds of plasticity.
const (
	PlasticWeights Plasticity = "weights" // weights change, but no link comes or goes
	NotPlastic     Plasticity = "none"
)

// Clock says what passes between two samples or steps.
type Clock string

// The clocks.
const (
	Seconds       Clock = "seconds"        // time, at a known rate
	Steps         Clock = "steps"          // time, at no known rate
	Inputs        Clock = "inputs"         // successive inputs to a fixed network
	TrainingSteps Clock = "training steps" // weight updates
	Epochs        Clock = "epochs"         // passes over the training set
)

// System is a model as a map from one state to the next.
type System struct {
	// State is where a run begins. It must include every delay variable.
	State []float64
	Clock Clock
	// Rate is in steps a second when Clock is Seconds.
	Rate float64
	// Steps is a run long enough for a steady exponent, and Interval a number of
	// steps over which nearby states stay near. Zero leaves each to the host.
	Steps, Interval int
	// Float32 says that Advance rounds the state to float32.
	Float32 bool
	// Concurrent lets calls of Advance overlap, so that states move on several cores.
	Concurrent bool
	// Advance moves state, in place, from step from to step from+steps. Input and
	// noise may depend on the step's number and the seed, and on nothing else.
	Advance func(ctx context.Context, state []float64, from, steps int) error
}
