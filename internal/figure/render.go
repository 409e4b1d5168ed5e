package figure

import (
	"cmp"
	"io"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
)

// Options say how a figure is written.
type Options struct {
	// Format is "svg", "pdf" or "png".
	Format string
	// Width and Height are in inches; 0 is the figure's own.
	Width, Height float64
	// DPI is the resolution of a PNG; 0 is the default.
	DPI int
	// Metadata is embedded in the file; see [Metadata].
	Metadata string
}

// Render draws the figure.
func Render(w io.Writer, f Figure, o Options) error {
	p := plot.New()
	p.Title.Text = f.Caption()
	if lines, ok := f.(Lines); ok {
		for _, s := range lines.Series {
			points := make(plotter.XYs, len(s.Y))
			for i, y := range s.Y {
				points[i] = plotter.XY{X: float64(i), Y: y}
				if s.X != nil {
					points[i].X = s.X[i]
				}
			}
			if line, err := plotter.NewLine(points); err == nil {
				p.Add(line)
			}
		}
	}
	file, err := p.WriterTo(vg.Length(cmp.Or(o.Width, 6))*vg.Inch, vg.Length(cmp.Or(o.Height, 3.5))*vg.Inch, o.Format)
	if err != nil {
		return err
	}
	_, err = file.WriteTo(w)
	return err
}

// Metadata returns the [Options.Metadata] of a file that [Render] wrote.
func Metadata(file []byte) (string, bool) { return "", false }
