package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

func (Lines) size() (width, height float64) { return 6, 3.4 }

func (f Lines) draw(p *page) {
	x, y := newScale(f.X), newScale(f.Y)
	x.whole = true
	for _, s := range f.Series {
		for i := range s.len() {
			if x.shows(s.x(i)) && y.shows(s.Y[i]) {
				x.cover(s.x(i))
				x.whole = x.whole && s.x(i) == math.Trunc(s.x(i))
				y.cover(s.Y[i])
			}
		}
		y.cover(s.Low...).cover(s.High...)
	}
	if x.empty() {
		p.blank()
		return
	}
	keys := make([]key, len(f.Series))
	for i, s := range f.Series {
		keys[i] = s.key(i)
	}
	bandKeys, shades := f.bandKeys()
	p.legend(slices.Concat(keys, bandKeys))
	p.axes(x.pad(0.02), y.pad(0.05), func(p *plane) {
		for _, band := range f.Bands {
			p.shade(band.From, band.To, shades[band.Label])
		}
		for i, s := range f.Series {
			s.drawIntervals(p, keys[i].colour)
		}
		for i, s := range f.Series {
			if keys[i].line.Width > 0 {
				p.curve(keys[i].line, s.points(p, s.Y))
			}
			if s.Style == Points || s.Style == LinePoints && s.len() <= maxMarkers {
				p.scatter(keys[i].colour, keys[i].shape, s.points(p, s.Y))
			}
		}
	})
}

// bandKeys gives each label of a band one key and its colour.
func (f Lines) bandKeys() (keys []key, shades map[string]color.NRGBA) {
	shades = map[string]color.NRGBA{}
	for _, band := range f.Bands {
		if _, seen := shades[band.Label]; !seen {
			shades[band.Label] = tint([]color.NRGBA{orange, grey, sky}[len(keys)%3], 0.2)
			keys = append(keys, key{name: band.Label, colour: shades[band.Label]})
		}
	}
	return keys, shades
}

func (s Series) len() int {
	if s.X == nil {
		return len(s.Y)
	}
	return min(len(s.X), len(s.Y))
}

func (s Series) x(i int) float64 {
	if s.X == nil {
		return float64(i)
	}
	return s.X[i]
}

// key returns the look of the series numbered i. Once the hues run out, dots tell
// the lines apart.
func (s Series) key(i int) key {
	k := key{name: s.Name, colour: hue(i), shape: i, marked: s.Style == Points || s.Style == LinePoints}
	if s.Style != Points {
		k.line = pen(k.colour, 1.2)
	}
	if s.Style == Dashed {
		k.line.Dashes = []vg.Length{5, 2.5}
	} else if i/hues%2 == 1 {
		k.line.Dashes = []vg.Length{1.5, 1.5}
	}
	return k
}

func (s Series) points(p *plane, y []float64) points {
	return func(yield func(vg.Point, bool) bool) {
		for i := range s.len() {
			if !yield(p.at(s.x(i), y[i])) {
				return
			}
		}
	}
}

// drawIntervals gives markers error bars, and a line a ribbon.
func (s Series) drawIntervals(p *plane, colour color.NRGBA) {
	if len(s.Low) < s.len() || len(s.High) < s.len() {
		return
	}
	bars := s.Style == Points || s.len() == 1 || s.Style == LinePoints && s.len() <= 40
	var path vg.Path
	for _, run := range s.intervals(p) {
		if bars || len(run) == 1 {
			for _, bar := range run {
				path = polyline(path, point(bar.x, bar.low), point(bar.x, bar.high))
			}
			continue
		}
		outline := make([]vg.Point, 2*len(run))
		for i, bar := range run {
			outline[i], outline[len(outline)-1-i] = point(bar.x, bar.low), point(bar.x, bar.high)
		}
		p.fill(faded(colour, 0.22), polyline(nil, outline...))
	}
	p.stroke(pen(colour, 0.8), path)
}

type interval struct{ x, low, high vg.Length }

// intervals returns the unbroken runs of intervals from left to right, merged
// within each column.
func (s Series) intervals(p *plane) (runs [][]interval) {
	columns := make([]struct {
		interval
		filled, gap bool
	}, int(p.width()/column)+1)
	for i := range s.len() {
		if !p.x.shows(s.x(i)) {
			continue
		}
		bar := interval{p.xAt(s.x(i)), p.yAt(s.Low[i]), p.yAt(s.High[i])}
		switch c := &columns[clamp(int((bar.x-p.Min.X)/column), 0, len(columns)-1)]; {
		case !finite(float64(bar.low + bar.high)):
			c.gap = true
		case c.filled:
			c.low, c.high = min(c.low, bar.low), max(c.high, bar.high)
		default:
			c.interval, c.filled = bar, true
		}
	}
	broken := true
	for _, c := range columns {
		if c.filled && broken {
			runs = append(runs, nil)
		}
		if c.filled {
			runs[len(runs)-1] = append(runs[len(runs)-1], c.interval)
		}
		broken = !c.filled && (broken || c.gap)
	}
	return runs
}
