package figure

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// strokePiece is how many parts of a path are rasterised at once.
const strokePiece = 24

// raster is a canvas that strokes long paths in pieces. The rasteriser searches
// a row of pixels at each crossing, so a dense curve in one piece takes seconds.
type raster struct {
	*vgimg.Canvas
	// Pieces would show in a line that is either of these.
	dashed, faded bool
}

func (r *raster) SetLineDash(pattern []vg.Length, offset vg.Length) {
	r.dashed = len(pattern) > 0
	r.Canvas.SetLineDash(pattern, offset)
}

func (r *raster) SetColor(c color.Color) {
	r.faded = c != nil && color.AlphaModel.Convert(c) != color.Alpha{A: 0xFF}
	r.Canvas.SetColor(c)
}

func (r *raster) Stroke(path vg.Path) {
	curved := func(part vg.PathComp) bool { return part.Type != vg.MoveComp && part.Type != vg.LineComp }
	if r.dashed || r.faded || slices.ContainsFunc(path, curved) {
		r.Canvas.Stroke(path)
		return
	}
	for from := 0; from < len(path)-1; from += strokePiece {
		piece := slices.Clone(path[from:min(from+strokePiece+1, len(path))])
		piece[0].Type = vg.MoveComp
		r.Canvas.Stroke(piece)
	}
}
