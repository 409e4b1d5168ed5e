package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"bionic/metrics/signal"
)

func (Portrait) size() (width, height float64) { return 4.2, 4 }

func (f Portrait) draw(p *page) {
	if f.Y == nil {
		f = f.delayed()
	}
	orbit := Series{X: f.X, Y: f.Y}
	x, y := newScale(f.XAxis).cover(f.X...), newScale(f.YAxis).cover(f.Y...)
	if x.empty() || y.empty() {
		p.blank()
		return
	}
	p.axes(x.pad(0.05), y.pad(0.05), func(p *plane) {
		path := orbit.points(p, orbit.Y)
		// Lines between the far-apart points of a map would hide its attractor.
		if orbit.len() > maxVertices || meanStep(path) > p.width()/5 {
			p.scatter(blue, circle, path)
			return
		}
		var line vg.Path
		joined := false
		for pt, shown := range path {
			if shown && joined {
				line.Line(pt)
			} else if shown {
				line.Move(pt)
			}
			joined = shown
		}
		p.stroke(pen(blue, clamp(30/vg.Length(math.Sqrt(float64(len(line)))), 0.25, 1)), line)
		if meanStep(path) == 0 { // a fixed point has no line
			p.scatter(blue, circle, path)
		}
	})
}

// delayed returns the portrait of X against its own future.
func (f Portrait) delayed() Portrait {
	delay := f.Delay
	if delay <= 0 {
		delay = decorrelation(f.X)
	}
	f.XAxis.Label = cmp.Or(f.XAxis.Label, "x")
	if f.YAxis.Label == "" {
		f.YAxis = f.XAxis
		f.YAxis.Label = fmt.Sprintf("%s at sample t + %d", f.XAxis.Label, delay)
		f.XAxis.Label += " at sample t"
	}
	delay = min(delay, len(f.X))
	f.X, f.Y = f.X[:len(f.X)-delay], f.X[delay:]
	return f
}

// decorrelation returns the lag at which the autocorrelation first falls to
// 1 - 1/e (Rosenstein, Collins and De Luca 1993, Physica D 65, 117), or else 1.
func decorrelation(x []float64) int {
	x = x[:min(len(x), 1<<16)]
	correlation, _ := signal.Autocorrelation(x, len(x)/4) // nil if undefined
	return max(1, slices.IndexFunc(correlation, func(r float64) bool { return r < 1-1/math.E }))
}

func meanStep(path points) vg.Length {
	var previous vg.Point
	length, count := 0.0, 0.0
	for pt, shown := range path {
		if !shown {
			continue
		}
		if count++; count > 1 {
			length += distance(pt, previous)
		}
		previous = pt
	}
	return vg.Length(length / max(count-1, 1))
}
