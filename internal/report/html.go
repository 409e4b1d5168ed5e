package report

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"strings"
	"sync"

	"bionic/internal/figure"
	"bionic/internal/result"
)

//go:embed result.html
var templateText string

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"cell": Cell, "image": imageURL, "methods": Methods, "bibtex": BibTeX, "stored": Stored,
		"figures": func(v view, all bool) []figure.Figure {
			if all {
				return v.result.Figures
			}
			return v.result.Figures[:min(1, len(v.result.Figures))]
		},
		"aligns": func(table *result.Table) []string {
			return strings.Fields(alignments(table, "left ", "right "))
		},
		"section": func(v view, all bool) section { return section{v, all} },
	}).Parse(templateText))
})

// section is a view, and whether all its figures are wanted.
type section struct {
	View  view
	Whole bool
}

// HTML returns a result's key measures and key figure, with the rest folded away, for a notebook.
func HTML(r *result.Result) (string, error) {
	return render("result", section{newView(r, brief), false})
}

// Page returns one self-contained page with all of a result: every table,
// figure and part, its methods and its provenance.
func Page(r *result.Result) (string, error) {
	return render("page", struct {
		Section section
		Result  *result.Result
	}{section{newView(r, whole), true}, r})
}

// TableHTML returns a table for a notebook.
func TableHTML(table *result.Table) string {
	text, _ := render("table", table) // only a figure can fail to render
	return text
}

func render(name string, data any) (string, error) {
	var text strings.Builder
	err := templates().ExecuteTemplate(&text, name, data)
	return text.String(), err
}

// imageURL puts a figure in an img, where its SVG can neither run scripts nor
// clash with the page's ids.
func imageURL(f figure.Figure) (template.URL, error) {
	var svg bytes.Buffer
	err := figure.Render(&svg, f, figure.Options{Format: "svg"})
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes())), err
}
