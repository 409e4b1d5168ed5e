package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

func (Null) size() (width, height float64) { return 5, 2.8 }

// draw shows a histogram of the samples, and the value as an upright line.
func (f Null) draw(p *page) {
	x := newScale(f.X).cover(f.Samples...).cover(f.Value)
	if x.empty() {
		p.blank()
		return
	}
	x.pad(0.06)
	var places []float64
	for _, sample := range f.Samples {
		if x.shows(sample) {
			places = append(places, x.share(sample))
		}
	}
	start, width, counts := histogram(places)
	y := newScale(Axis{Label: "count"}).cover(0, 1.08*slices.Max(append(counts, 1)))
	y.whole = true

	var keys []key
	if len(places) > 0 {
		keys = append(keys, key{name: fmt.Sprintf("%s (n = %d)", cmp.Or(f.NullName, "null"), len(places)), colour: tint(blue, 0.6)})
	}
	if x.shows(f.Value) {
		keys = append(keys, key{name: "measured: " + number(f.Value), line: pen(vermilion, 1.6)})
	}
	p.legend(keys)
	p.axes(x, y, func(p *plane) {
		for i, count := range counts {
			from := start + float64(i)*width
			p.fill(tint(blue, 0.6), box(p.X(from)+0.2, p.Min.Y, p.X(from+width)-0.2, p.yAt(count)))
		}
		if x.shows(f.Value) {
			p.stroke(pen(vermilion, 1.6), polyline(nil, point(p.xAt(f.Value), p.Min.Y), point(p.xAt(f.Value), p.Max.Y)))
		}
	})
}

// histogram bins places on an axis that runs from 0 to 1, by Rice's rule, in bins
// no narrower than can be seen.
func histogram(places []float64) (start, width float64, counts []float64) {
	if len(places) == 0 {
		return 0, 0, nil
	}
	const narrowest = 0.008
	low, high := slices.Min(places), slices.Max(places)
	width = max((high-low)/math.Ceil(2*math.Cbrt(float64(len(places)))), narrowest)
	counts = make([]float64, max(1, int(math.Ceil((high-low)/width-1e-9))))
	start = (low + high - width*float64(len(counts))) / 2
	for _, place := range places {
		counts[clamp(int((place-start)/width), 0, len(counts)-1)]++
	}
	return start, width, counts
}
