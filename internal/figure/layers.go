package figure

import (
	"cmp"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/plot/vg"

	"bionic/metrics"
)

// A layer is drawn as a column of dots. One of up to wholeLayer nodes has a dot
// for each; a larger one shares up to tallestLayer dots, so the picture's size
// does not depend on the number of edges.
const (
	wholeLayer   = 22
	tallestLayer = 32
	maxDots      = 480
)

// A link's course through the layers.
type course int

const (
	forward course = iota
	feedback
	mutual
	lateral
)

func (c course) colour() color.NRGBA {
	return [...]color.NRGBA{blue, vermilion, purple, green}[c]
}

type dot struct {
	layer, nodes int
	at           vg.Point
}

// diagram is a layered graph with its nodes gathered into dots.
type diagram struct {
	layers   []metrics.Layer
	directed bool
	dots     []dot
	heights  []int     // the dots of each layer
	edges    []float64 // from each dot to each
}

func (f Topology) size() (width, height float64) {
	if f.Graph == nil || layersOf(f.Graph) == nil {
		return 5.2, 5.2
	}
	return clamp(1+0.7*float64(len(layersOf(f.Graph))), 4.5, 9), 4.4
}

func (f Topology) draw(p *page) {
	g := f.Graph
	if g == nil || g.Nodes <= 0 {
		p.blank()
		return
	}
	layers := layersOf(g)
	if layers == nil || len(layers) > maxDots {
		drawNetwork(p, g)
		return
	}
	d := newDiagram(g, layers)
	if len(d.dots) < g.Nodes {
		p.note("%s A square is a run of %ss; fainter links are sparser.", census(g), cmp.Or(g.NodeKind, "node"))
	} else {
		p.note("%s", census(g))
	}
	p.legend(d.keys())
	d.drawLabels(p)
	spacing := d.arrange(p)
	d.drawLinks(p)
	d.drawDots(p, clamp(0.36*spacing, 0.8, 4))
}

func census(g *metrics.Graph) string {
	return humanize.Comma(int64(g.Nodes)) + " " + cmp.Or(g.NodeKind, "node") + "s, " + humanize.Comma(int64(len(g.Edges))) + " links."
}

func newDiagram(g *metrics.Graph, layers []metrics.Layer) *diagram {
	d := &diagram{layers: layers, directed: g.Directed}
	largest := slices.MaxFunc(layers, func(a, b metrics.Layer) int { return a.Size - b.Size }).Size
	dotOf := make([]int32, 0, g.Nodes)
	for i, layer := range layers {
		height := layer.Size
		if height > wholeLayer && largest > tallestLayer {
			share := math.Log(float64(height)/wholeLayer) / math.Log(float64(largest)/wholeLayer)
			height = min(height, wholeLayer+int(math.Round(share*(tallestLayer-wholeLayer))))
		}
		height = min(height, maxDots/len(layers))
		first := len(d.dots)
		d.dots, d.heights = append(d.dots, slices.Repeat([]dot{{layer: i}}, height)...), append(d.heights, height)
		for node := range layer.Size {
			dotOf = append(dotOf, int32(first+node*height/layer.Size))
			d.dots[dotOf[len(dotOf)-1]].nodes++
		}
	}
	d.edges = make([]float64, len(d.dots)*len(d.dots))
	for edge := range links(g) {
		d.edges[int(dotOf[edge.From])*len(d.dots)+int(dotOf[edge.To])]++
	}
	return d
}

// link describes what joins dot a to a later dot b. Density is the share of their
// pairs of nodes that are linked.
func (d *diagram) link(a, b int) (c course, density float64) {
	there, back := d.edges[a*len(d.dots)+b], d.edges[b*len(d.dots)+a]
	switch {
	case d.dots[a].layer == d.dots[b].layer:
		c = lateral
	case !d.directed || back == 0:
		c = forward
	case there == 0:
		c = feedback
	default:
		c = mutual
	}
	return c, min(1, max(there, back)/float64(d.dots[a].nodes*d.dots[b].nodes))
}

// bundle is all the links of one course between two layers.
type bundle struct {
	from, to int
	course   course
}

// bundles counts the lines of each bundle, and finds the density of its densest.
func (d *diagram) bundles() (lines map[bundle]int, densest map[bundle]float64) {
	lines, densest = map[bundle]int{}, map[bundle]float64{}
	for a := range d.dots {
		for b := a + 1; b < len(d.dots); b++ {
			if c, density := d.link(a, b); density > 0 {
				in := bundle{d.dots[a].layer, d.dots[b].layer, c}
				lines[in], densest[in] = lines[in]+1, max(densest[in], density)
			}
		}
	}
	return lines, densest
}

func (d *diagram) keys() []key {
	names := [...]string{"forward", "feedback", "both ways", "lateral"}
	if !d.directed {
		names[forward] = "between layers"
	}
	keys := make([]key, len(names))
	lines, _ := d.bundles()
	for b := range lines {
		keys[b.course] = key{name: names[b.course], line: pen(b.course.colour(), 1.2)}
	}
	return keys
}

func (d *diagram) columnAt(p *page, layer int) vg.Length {
	return p.X((float64(layer) + 0.5) / float64(len(d.layers)))
}

// drawLabels names the layers at the foot, on end where they would not fit across.
func (d *diagram) drawLabels(p *page) {
	pitch := p.width() / vg.Length(len(d.layers))
	across := true
	var longest vg.Length
	upright := make([]string, len(d.layers))
	for i, layer := range d.layers {
		size := humanize.Comma(int64(layer.Size))
		across = across && max(textWidth(layer.Name, tickSize), textWidth(size, tickSize)) < pitch-3
		upright[i] = fit(layer.Name+" ("+size+")", noteSize, p.height()/4)
		longest = max(longest, textWidth(upright[i], noteSize))
	}
	if !across {
		p.Min.Y += longest + 8
		for i := 0; i < len(upright); i += int(math.Ceil(float64(noteSize / pitch))) {
			p.writeTurned(upright[i], point(d.columnAt(p, i), p.Min.Y-5), noteSize, right, 90)
		}
		return
	}
	for i, layer := range d.layers {
		p.write(fit(layer.Name, tickSize, pitch), point(d.columnAt(p, i), p.Min.Y+18), tickSize, centre, black)
		p.write(humanize.Comma(int64(layer.Size)), point(d.columnAt(p, i), p.Min.Y+8), tickSize, centre, grey)
	}
	p.Min.Y += 27
}

// arrange places the dots, and returns the least room between two. Short columns
// are spaced more widely than tall ones.
func (d *diagram) arrange(p *page) vg.Length {
	tallest, next := float64(slices.Max(d.heights)), 0
	for layer, height := range d.heights {
		extent := math.Pow(float64(height)/tallest, 0.75)
		for i := range height {
			d.dots[next].at = point(d.columnAt(p, layer), p.Y(0.5+extent*(0.5-(float64(i)+0.5)/float64(height))))
			next++
		}
	}
	return min(p.height()/vg.Length(tallest), p.width()/vg.Length(len(d.layers)))
}

// drawLinks fades a bundle as it grows, so that a few feedback links stand out
// from a mass of forward ones.
func (d *diagram) drawLinks(p *page) {
	const shades = 3
	lines, densest := d.bundles()
	for c := forward; c <= lateral; c++ {
		for a, from := range d.dots {
			paths := map[float64]vg.Path{}
			for b := a + 1; b < len(d.dots); b++ {
				if kind, density := d.link(a, b); kind == c && density > 0 {
					in := bundle{from.layer, d.dots[b].layer, c}
					strength := clamp(4/math.Sqrt(float64(lines[in])), 0.2, 0.9) * math.Ceil(shades*density/densest[in]) / shades
					strength = math.Ceil(20*strength) / 20
					paths[strength] = d.route(paths[strength], p, from, d.dots[b], c)
				}
			}
			for _, strength := range slices.Sorted(maps.Keys(paths)) {
				p.stroke(pen(faded(c.colour(), strength), vg.Length(0.25+0.5*strength)), paths[strength])
			}
		}
	}
}

// route appends a link to the path: straight to the next layer, arched over the
// layers that it skips, hung below for feedback, and bowed out within a layer.
func (d *diagram) route(path vg.Path, p *page, from, to dot, c course) vg.Path {
	span := to.at.Sub(from.at)
	var bow vg.Point
	switch {
	case c == lateral:
		reach := 0.6 * p.width() / vg.Length(len(d.layers))
		bow.X = -min(reach, 40) * vg.Length(math.Sqrt(math.Abs(float64(span.Y/p.height()))))
	case c == feedback:
		bow.Y = -min(0.12*span.X, (from.at.Y+to.at.Y)/2-p.Min.Y+4)
	case to.layer > from.layer+1:
		bow.Y = min(0.12*span.X, p.Max.Y-(from.at.Y+to.at.Y)/2+4)
	default:
		return polyline(path, from.at, to.at)
	}
	path.Move(from.at)
	path.CubeTo(from.at.Add(span.Scale(0.2)).Add(bow), to.at.Sub(span.Scale(0.2)).Add(bow), to.at)
	return path
}

func (d *diagram) drawDots(p *page, radius vg.Length) {
	var path vg.Path
	for _, dot := range d.dots {
		shape := circle
		if d.heights[dot.layer] < d.layers[dot.layer].Size {
			shape = square
		}
		path = marker(path, shape, dot.at, radius)
	}
	p.fill(white, path)
	p.stroke(pen(black, min(0.7, radius/3)), path)
}
