package figure

import (
	"cmp"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The hues are Okabe and Ito's, which colour-blind readers can tell apart, less
// their yellow, which is faint on white.
var (
	blue      = color.NRGBA{0x00, 0x72, 0xB2, 0xFF}
	vermilion = color.NRGBA{0xD5, 0x5E, 0x00, 0xFF}
	green     = color.NRGBA{0x00, 0x9E, 0x73, 0xFF}
	purple    = color.NRGBA{0xCC, 0x79, 0xA7, 0xFF}
	orange    = color.NRGBA{0xE6, 0x9F, 0x00, 0xFF}
	sky       = color.NRGBA{0x56, 0xB4, 0xE9, 0xFF}
	black     = color.NRGBA{0x1A, 0x1A, 0x1A, 0xFF}
	grey      = color.NRGBA{0x66, 0x66, 0x66, 0xFF}
	silver    = color.NRGBA{0xD9, 0xD9, 0xD9, 0xFF}
	white     = color.NRGBA{0xFF, 0xFF, 0xFF, 0xFF}
)

const hues = 7

func hue(i int) color.NRGBA {
	return [hues]color.NRGBA{blue, vermilion, green, purple, orange, sky, black}[i%hues]
}

// faded returns the colour with an opacity from 0 to 1.
func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(math.Round(255 * opacity))
	return c
}

// tint mixes white with a share of the colour. Unlike a faded colour, it is the
// same in every format and wherever it overlaps itself.
func tint(c color.NRGBA, share float64) color.NRGBA { return mix(white, c, share) }

func mix(a, b color.NRGBA, share float64) color.NRGBA {
	between := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + share*(float64(b)-float64(a)))) }
	return color.NRGBA{between(a.R, b.R), between(a.G, b.G), between(a.B, b.B), 0xFF}
}

// viridis maps 0 to 1 onto matplotlib's colour map of that name, at nine stops.
func viridis(t float64) color.NRGBA {
	stops := [...]color.NRGBA{
		{0x44, 0x01, 0x54, 0xFF}, {0x47, 0x2D, 0x7B, 0xFF}, {0x3B, 0x52, 0x8B, 0xFF},
		{0x2C, 0x72, 0x8E, 0xFF}, {0x21, 0x91, 0x8C, 0xFF}, {0x28, 0xAE, 0x80, 0xFF},
		{0x5E, 0xC9, 0x62, 0xFF}, {0xAD, 0xDC, 0x30, 0xFF}, {0xFD, 0xE7, 0x25, 0xFF},
	}
	t = clamp(t, 0, 1) * float64(len(stops)-1)
	i := min(int(t), len(stops)-2)
	return mix(stops[i], stops[i+1], t-float64(i))
}

// blues maps 0 to 1 from light to dark, all of which show on white.
func blues(t float64) color.NRGBA { return mix(tint(sky, 0.7), color.NRGBA{0x08, 0x30, 0x6B, 0xFF}, t) }

func clamp[T cmp.Ordered](x, low, high T) T { return max(low, min(x, high)) }

func pen(c color.NRGBA, width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: width}
}

func point(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

func distance(a, b vg.Point) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }

func box(x0, y0, x1, y1 vg.Length) vg.Path {
	return vg.Rectangle{Min: point(x0, y0), Max: point(x1, y1)}.Path()
}

// polyline appends a line through the points to the path.
func polyline(path vg.Path, points ...vg.Point) vg.Path {
	for i, pt := range points {
		if i == 0 {
			path.Move(pt)
		} else {
			path.Line(pt)
		}
	}
	return path
}

// The first two markers. Markers differ in shape so that they survive printing in grey.
const (
	circle = iota
	square
)

// marker appends the shape numbered kind to the path.
func marker(path vg.Path, kind int, at vg.Point, radius vg.Length) vg.Path {
	around := func(angle, distance float64) vg.Point {
		sin, cos := math.Sincos(angle)
		return at.Add(point(vg.Length(cos), vg.Length(sin)).Scale(radius * vg.Length(distance)))
	}
	shape := [...]struct {
		corners     int
		turn, reach float64
	}{circle: {4, 0, 1}, square: {4, 0.125, 1.25}, {3, 0.25, 1.35}, {4, 0, 1.25}, {3, 0.75, 1.35}}[kind%5]
	start := 2 * math.Pi * shape.turn
	path.Move(around(start, shape.reach))
	for i := 1; i <= shape.corners; i++ {
		angle := start + 2*math.Pi*float64(i)/float64(shape.corners)
		if kind%5 == circle {
			// A quarter circle's Bézier handles, in polar form.
			const lean, far = 0.5046, 1.1424
			path.CubeTo(around(angle-math.Pi/2+lean, far), around(angle-lean, far), around(angle, 1))
		} else {
			path.Line(around(angle, shape.reach))
		}
	}
	path.Close()
	return path
}
