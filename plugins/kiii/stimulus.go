package kiii

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"bionic/sdk"
)

// strongest bounds a stimulus, far above the 2 that already stops the oscillation.
const strongest = 100

// testStimulus is the pattern used where a request gives no values.
func testStimulus(channels int) []float64 {
	values := make([]float64, channels)
	for i := range values {
		values[i] = 0.55 + 0.05*float64(7*(i+1)%10)
	}
	return values
}

// schedule is a request's stimuli, each with a value for every channel.
type schedule []sdk.Stimulus

func newSchedule(stimuli []sdk.Stimulus, channels int) (schedule, error) {
	stimuli = slices.Clone(stimuli)
	for i, stimulus := range stimuli {
		switch len(stimulus.Values) {
		case 0:
			stimuli[i].Values = testStimulus(channels)
		case 1:
			stimuli[i].Values = slices.Repeat(stimulus.Values, channels)
		case channels:
		default:
			return nil, sdk.Invalidf("a stimulus has %d values; give one for each of the %d channels, one for all, or none",
				len(stimulus.Values), channels)
		}
		for _, value := range stimulus.Values {
			if !(math.Abs(value) <= strongest) {
				return nil, sdk.Invalidf("a stimulus is %g; allowed: -%d to %[2]d, of which 0.5 to 1 is usual", value, strongest)
			}
		}
	}
	return stimuli, nil
}

// at sets values to the sum of the stimuli that are on at a sample.
func (s schedule) at(sample int, values []float64) {
	clear(values)
	for _, stimulus := range s {
		if stimulus.From <= sample && sample < stimulus.To {
			floats.Add(values, stimulus.Values)
		}
	}
}
