package figure

import (
	"image/color"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	// column is the width, in points, within which only extremes are kept.
	column = 0.5
	// maxVertices bounds one curve. One that doubles back too often to be thinned
	// below it is drawn as a cloud.
	maxVertices = 25000
	maxMarkers  = 400
	maxSpecks   = 12000
)

// points yields places on the page, and false for a gap.
type points = iter.Seq2[vg.Point, bool]

// thin splits a curve at its gaps, and keeps the lowest and highest of each run
// of points in one column, so that no peak is lost. It gives up past maxVertices.
func thin(curve points) (pieces [][]vg.Point, ok bool) {
	var piece []vg.Point
	var first, second vg.Point // the run's extremes, in the order met
	current, total := math.NaN(), 0
	endRun := func() {
		if !math.IsNaN(current) {
			run := slices.Compact([]vg.Point{first, second})
			piece, total = append(piece, run...), total+len(run)
		}
	}
	for pt, shown := range curve {
		switch at := math.Floor(float64(pt.X / column)); {
		case total > maxVertices:
			return nil, false
		case !shown:
			if endRun(); piece != nil {
				pieces = append(pieces, piece)
			}
			piece, current = nil, math.NaN()
		case at != current:
			endRun()
			first, second, current = pt, pt, at
		case pt.Y > max(first.Y, second.Y):
			first, second = extreme(first, second, -1), pt
		case pt.Y < min(first.Y, second.Y):
			first, second = extreme(first, second, 1), pt
		}
	}
	if endRun(); piece != nil {
		pieces = append(pieces, piece)
	}
	return pieces, true
}

// extreme returns the higher point, or with sign -1 the lower.
func extreme(a, b vg.Point, sign vg.Length) vg.Point {
	if sign*b.Y > sign*a.Y {
		return b
	}
	return a
}

// sift keeps one point in each cell of a grid that is as fine as limit allows.
// An outlier has a cell of its own, so it stays.
func sift(area vg.Rectangle, all points, limit int) (kept []vg.Point, cell vg.Length) {
	size := area.Size()
	for cell = max(column, size.X/2000, size.Y/2000); ; cell *= 1.3 {
		columns, rows := int(max(size.X, 0)/cell)+1, int(max(size.Y, 0)/cell)+1
		taken := make([]bool, columns*rows)
		kept = kept[:0]
		for pt, shown := range all {
			if !shown {
				continue
			}
			i := clamp(int((pt.Y-area.Min.Y)/cell), 0, rows-1)*columns + clamp(int((pt.X-area.Min.X)/cell), 0, columns-1)
			if !taken[i] {
				if taken[i], kept = true, append(kept, pt); len(kept) > limit {
					break
				}
			}
		}
		if len(kept) <= limit {
			return kept, cell
		}
	}
}

// curve draws a line of any number of points. One between two gaps is a dot.
func (p *page) curve(style draw.LineStyle, curve points) {
	colour := style.Color.(color.NRGBA)
	pieces, ok := thin(curve)
	if !ok {
		p.scatter(colour, circle, curve)
		return
	}
	var lines, dots vg.Path
	for _, piece := range pieces {
		if len(piece) == 1 {
			dots = marker(dots, square, piece[0], style.Width)
		} else {
			lines = polyline(lines, piece...)
		}
	}
	if len(lines) > 600 { // dense lines blot at full width
		style.Width = min(style.Width, 0.55)
	}
	p.stroke(style, lines)
	p.fill(colour, dots)
}

// scatter draws any number of points: a few as markers, and many as specks.
func (p *page) scatter(colour color.NRGBA, shape int, all points) {
	kept, cell := sift(p.Rectangle, all, maxSpecks)
	var path vg.Path
	if len(kept) <= maxMarkers {
		for _, pt := range kept {
			path = marker(path, shape, pt, clamp(20/vg.Length(math.Sqrt(float64(len(kept)))), 1.2, 2.4))
		}
		p.fill(colour, path)
		return
	}
	side := max(1.3*cell, 1)
	for _, pt := range kept {
		path = polyline(path, pt.Sub(point(side/2, 0)), pt.Add(point(side/2, 0)))
	}
	p.stroke(pen(colour, side), path)
}
