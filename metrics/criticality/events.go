package criticality

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"bionic/metrics/signal"
)

// AreCounts reports whether every value could be a number of events: whole, and from 0 to 1e9.
func AreCounts(channels [][]float64) bool {
	for _, channel := range channels {
		for _, x := range channel {
			if x < 0 || x > 1e9 || x != math.Trunc(x) {
				return false
			}
		}
	}
	return true
}

// Pool returns the sum at each sample of channels that hold counts.
func Pool(channels [][]float64) []float64 {
	activity := make([]float64, len(channels[0]))
	for _, channel := range channels {
		floats.Add(activity, channel)
	}
	return activity
}

// Events returns how many channels, at each sample, rise through threshold
// standard deviations above their own mean. A constant channel has no events.
func Events(channels [][]float64, threshold float64) []float64 {
	activity := make([]float64, len(channels[0]))
	for _, channel := range channels {
		z, _ := signal.Standardize(channel)
		for t := 1; t < len(z); t++ {
			if z[t] > threshold && z[t-1] <= threshold {
				activity[t]++
			}
		}
	}
	return activity
}

// MeanInterval returns the mean number of samples between events, rounded and
// at least 1. It is the usual width of a bin (Beggs and Plenz 2003).
func MeanInterval(activity []float64) int {
	events := floats.Sum(activity)
	if events == 0 {
		return 1
	}
	return max(1, int(math.Round(float64(len(activity))/events)))
}

// Bin sums activity over consecutive runs of width samples, and drops a shorter last run.
func Bin(activity []float64, width int) []float64 {
	bins := make([]float64, len(activity)/width)
	for i := range bins {
		bins[i] = floats.Sum(activity[i*width:][:width])
	}
	return bins
}
