package figure

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	keySample, keyIndent, keyGap = 14, 18, 12 // points
	maxKeys                      = 2 * hues
)

// key is one entry of a legend: a line, a marker or both, or else a patch.
type key struct {
	name   string
	colour color.NRGBA
	line   draw.LineStyle
	marked bool
	shape  int
}

func (k key) width() vg.Length { return keyIndent + textWidth(k.name, tickSize) + keyGap }

func (k key) draw(p *page, at vg.Point) {
	if k.line.Width > 0 {
		p.stroke(k.line, polyline(nil, at, at.Add(point(keySample, 0))))
	}
	if k.marked {
		p.fill(k.colour, marker(nil, k.shape, at.Add(point(keySample/2, 0)), 2.4))
	} else if k.line.Width == 0 {
		p.fill(k.colour, box(at.X, at.Y-3.5, at.X+keySample, at.Y+3.5))
	}
	p.write(k.name, at.Add(point(keyIndent, 0)), tickSize, left, black)
}

// legend lists the named keys in centred rows at the top. gonum's legend lies
// over the data.
func (p *page) legend(keys []key) {
	keys = slices.DeleteFunc(slices.Clone(keys), func(k key) bool { return k.name == "" })
	if len(keys) == 0 {
		return
	}
	if len(keys) > maxKeys {
		keys = append(keys[:maxKeys], key{name: fmt.Sprintf("and %d more", len(keys)-maxKeys), colour: white})
	}
	for i := range keys {
		keys[i].name = fit(keys[i].name, tickSize, p.width()-keyIndent)
	}
	for len(keys) > 0 {
		n, width := 1, keys[0].width()-keyGap
		for ; n < len(keys) && width+keys[n].width() <= p.width(); n++ {
			width += keys[n].width()
		}
		at := point(p.Center().X-width/2, p.Max.Y-leading(tickSize)/2)
		for _, k := range keys[:n] {
			k.draw(p, at)
			at.X += k.width()
		}
		keys, p.Max.Y = keys[n:], p.Max.Y-leading(tickSize)-1
	}
	p.Max.Y -= 5
}
