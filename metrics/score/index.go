package score

import "math"

// Part is one of the three things that a degree is made of.
type Part string

// The parts.
const (
	Structure Part = "structure"
	Synchrony Part = "synchrony"
	Dynamics  Part = "dynamics"
)

// Parts lists them in order.
var Parts = []Part{Structure, Synchrony, Dynamics}

// Index is one number that a part is judged by.
type Index struct {
	Name, Unit string
	Part       Part
	// Floor and Ceiling are values that are plainly not a brain's: that of chance,
	// or an extreme. They set how fast nearness falls on each side of the band.
	Floor, Ceiling float64
	// Under and Over say what a value below or above the band means.
	Under, Over string
}

// The names of the indices.
const (
	Clustering = "excess_clustering"
	Modularity = "excess_modularity"
	Hubs       = "excess_inequality"
	Efficiency = "relative_efficiency"
	Locking    = "phase_locking"
	Spread     = "locking_spread"
	Slope      = "spectral_slope"
	Rhythm     = "rhythm_height"
)

// Indices lists them part by part. A change to what any of them means needs a new [Format].
var Indices = []Index{
	{Clustering, "", Structure, 0, 1, "too few triangles", "too many triangles"},
	{Modularity, "", Structure, 0, 1, "modules that are too weak", "modules that are too sharp"},
	{Hubs, "", Structure, 0, 1, "too few hubs", "hubs that hold too many of the edges"},
	{Efficiency, "", Structure, 0, 2, "paths that are too long", "paths that are too short"},
	{Locking, "", Synchrony, 0, 1, "too little synchrony", "too much synchrony"},
	{Spread, "", Synchrony, 0, 0.5, "pairs of channels that are all locked alike", "pairs of channels that are locked wholly or not at all"},
	{Slope, "", Dynamics, 0, 2, "too little slow activity", "too little fast activity"},
	{Rhythm, "dB", Dynamics, 0, 30, "too weak a rhythm", "too pure a rhythm"},
}

// Band is the range of an index in real nervous systems.
type Band struct{ Low, High float64 }

// Nearness returns
//
//	1 / (1 + (2d)⁴),
//
// where d is the distance from the band, as a share of the way from its edge to
// the floor or the ceiling. It is 1 in the band, 0.94 a quarter of the way, 0.5
// half way and 0.06 there. The way counts as at least a twentieth of that from
// floor to ceiling, since a user's band may reach either.
func (x Index) Nearness(value float64, band Band) float64 {
	least := (x.Ceiling - x.Floor) / 20
	d := max(0, (band.Low-value)/max(band.Low-x.Floor, least), (value-band.High)/max(x.Ceiling-band.High, least))
	return 1 / (1 + math.Pow(2*d, 4))
}
