package metrics

import "strconv"

// Clock says what passes between two samples. Synchrony over training is not
// the synchrony of a running system, so every report names its clock.
type Clock string

// The clocks.
const (
	Seconds       Clock = "seconds"        // time, at a known rate
	Steps         Clock = "steps"          // time, at no known rate
	Inputs        Clock = "inputs"         // successive inputs to a fixed network
	TrainingSteps Clock = "training steps" // weight updates
	Epochs        Clock = "epochs"         // passes over the training set
)

// Training reports whether the clock counts learning and not running.
func (c Clock) Training() bool { return c == TrainingSteps || c == Epochs }

// Running reports whether the clock is the time of a running system.
func (c Clock) Running() bool { return c == Seconds || c == Steps }

// Traces is a set of signals sampled together.
type Traces struct {
	// Channels holds one series a channel, all of one length.
	Channels [][]float64
	// Names has one name a channel. A model's are "layer:neuron", from 1.
	Names []string
	Clock Clock
	// Rate is in samples a second when Clock is Seconds, and otherwise 0.
	Rate float64
	// Unit is the unit of the values, such as "uV". It may be empty.
	Unit string
	// Stimuli are the stretches during which a stimulus was on.
	Stimuli []Span
}

// NewTraces returns channels named "1", "2" and so on, sampled at rate, which is
// 0 where there is none.
func NewTraces(rate float64, channels ...[]float64) *Traces {
	traces := &Traces{Channels: channels, Clock: Steps, Rate: rate}
	if rate > 0 {
		traces.Clock = Seconds
	}
	for i := range channels {
		traces.Names = append(traces.Names, strconv.Itoa(i+1))
	}
	return traces
}

// Span is the samples from From up to but not including To, counted from 0.
type Span struct{ From, To int }

// Samples returns the length of each channel.
func (t *Traces) Samples() int {
	if len(t.Channels) == 0 {
		return 0
	}
	return len(t.Channels[0])
}
