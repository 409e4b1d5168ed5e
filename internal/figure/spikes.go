package figure

import (
	"fmt"
	"math"
	"slices"

	"bionic/metrics"
)

// Raster returns the raster plot of as many of the first spikes as can be told apart.
func Raster(title string, s *metrics.Spikes) Lines {
	const mostUnits, mostSpikes = 200, 4000
	units := spread(len(s.Times), mostUnits)
	var firsts []float64
	end := math.Inf(1)
	for _, unit := range units {
		before, _ := slices.BinarySearch(s.Times[unit], end)
		firsts = append(firsts, s.Times[unit][:min(before, mostSpikes+1)]...)
		if slices.Sort(firsts); len(firsts) > mostSpikes {
			firsts, end = firsts[:mostSpikes+1], firsts[mostSpikes]
		}
	}
	if len(firsts) > mostSpikes {
		title += ", from the start"
	}
	dots := Series{Style: Points, X: []float64{}}
	for _, unit := range units {
		for _, time := range s.Times[unit] {
			if time > end {
				break
			}
			dots.X, dots.Y = append(dots.X, time), append(dots.Y, float64(unit+1))
		}
	}
	f := Lines{Name: "raster", Title: title, X: Axis{Label: "time", Unit: "s"}, Y: Axis{Label: "unit"}, Series: []Series{dots}}
	if len(units) < len(s.Times) {
		f.Y.Label = fmt.Sprintf("unit (%d of %d shown)", len(units), len(s.Times))
	}
	return f
}
