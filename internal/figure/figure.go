// Package figure describes figures as plain data and draws them with
// gonum/plot. Making a figure costs nothing until it is drawn.
package figure

import "bionic/metrics"

// Figure is one picture.
type Figure interface {
	// Caption says in a few words what the figure shows.
	Caption() string
}

// Axis labels a scale. Unit may be empty.
type Axis struct {
	Label, Unit string
	Log         bool
}

// Style is how a series is drawn.
type Style int

// The styles.
const (
	Line Style = iota
	Dashed
	Points
	LinePoints
)

// Series is one curve. A nil X counts from 0. Low and High, if set, bound an
// interval around each point.
type Series struct {
	Name      string
	X, Y      []float64
	Low, High []float64
	Style     Style
}

// Band shades a stretch of the x axis, such as a fitted range.
type Band struct {
	Label    string
	From, To float64
}

// Lines plots curves on shared axes.
type Lines struct {
	Title  string
	X, Y   Axis
	Series []Series
	Bands  []Band
}

// Matrix shows a square table of values between named things as colours.
// NaN marks an undefined cell.
type Matrix struct {
	Title string
	// Of says what the rows and columns are, such as "channel".
	Of       string
	Names    []string
	At       func(row, column int) float64
	Scale    Axis
	Min, Max float64
}

// Null sets a measured value against its values on nulls or surrogates.
type Null struct {
	Title    string
	X        Axis
	Value    float64
	NullName string
	Samples  []float64
}

// Topology draws a graph layer by layer.
type Topology struct {
	Title string
	Graph *metrics.Graph
}

// Traces draws channels one above another, with the stimulus marked.
type Traces struct {
	Title  string
	Traces *metrics.Traces
}

func (f Lines) Caption() string    { return f.Title }
func (f Matrix) Caption() string   { return f.Title }
func (f Null) Caption() string     { return f.Title }
func (f Topology) Caption() string { return f.Title }
func (f Traces) Caption() string   { return f.Title }
