package score

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"bionic/internal/parallel"
	"bionic/metrics"
)

// Estimate is a figure from 0 to 1, and its 95% interval.
type Estimate struct{ Value, Low, High float64 }

// Score is a degree and its parts. Each part is in one of the two maps.
type Score struct {
	// Degree is the mean of Parts, and means nothing if there are none.
	Degree  Estimate
	Parts   map[Part]Estimate
	Missing map[Part]metrics.Undefined
}

// intervalDraws is the number of redrawn scores that an interval is read from.
const intervalDraws = 400

// Score sets a profile against the references. For the intervals, each reading is
// redrawn within its error and one group of references is left out, many times over.
func (r *References) Score(p *Profile, seed uint64) Score {
	s := Score{Parts: map[Part]Estimate{}, Missing: map[Part]metrics.Undefined{}}
	maps.Copy(s.Missing, p.Missing)
	bands := r.Bands()
	for _, x := range Indices {
		if _, known := bands[x.Name]; !known && s.Missing[x.Part] == "" {
			s.Missing[x.Part] = metrics.Undefined("no reference has " + x.Name)
		}
	}
	variants, rng := r.bandsLessEachGroup(), parallel.Rand(seed, -1)
	// In each series, the first is the figure itself and the rest are redrawn.
	degree := make([]float64, 1+intervalDraws)
	for _, part := range Parts {
		if s.Missing[part] != "" {
			continue
		}
		series := []float64{p.nearness(part, bands, func() float64 { return 0 })}
		for i := range intervalDraws {
			series = append(series, p.nearness(part, variants[i%len(variants)], rng.NormFloat64))
		}
		for i, value := range series {
			degree[i] += value
		}
		s.Parts[part] = summarise(series, 1)
	}
	s.Degree = summarise(degree, float64(max(len(s.Parts), 1)))
	return s
}

// bandsLessEachGroup keeps the band of an index that only the group left out has.
func (r *References) bandsLessEachGroup() (variants []map[string]Band) {
	for _, group := range r.Groups() {
		bands := r.Bands()
		maps.Copy(bands, r.Without(group).Bands())
		variants = append(variants, bands)
	}
	return variants
}

// nearness returns the geometric mean over a part's indices, so that one which is
// far off cannot be made up for by the rest. Each reading moves by shift errors.
func (p *Profile) nearness(part Part, bands map[string]Band, shift func() float64) float64 {
	product, count := 1.0, 0.0
	for _, x := range Indices {
		if reading := p.Readings[x.Name]; x.Part == part {
			product *= x.Nearness(reading.Value+shift()*reading.Error, bands[x.Name])
			count++
		}
	}
	return math.Pow(product, 1/count)
}

func summarise(series []float64, divisor float64) Estimate {
	value, redrawn := series[0], slices.Sorted(slices.Values(series[1:]))
	low, high := stat.Quantile(0.025, stat.Empirical, redrawn, nil), stat.Quantile(0.975, stat.Empirical, redrawn, nil)
	return Estimate{value / divisor, min(low, value) / divisor, max(high, value) / divisor}
}

// Standings returns the figures by which to rank several scores: each one's mean
// over all the parts that any of them has, where a missing part counts as 0. So a
// target never gains on another by leaving a part out. Scores that cover the same
// parts stand at their degrees.
func Standings(scores []Score) []Estimate {
	covered := map[Part]Estimate{}
	for _, s := range scores {
		maps.Copy(covered, s.Parts)
	}
	standings := make([]Estimate, len(scores))
	for i, s := range scores {
		share := float64(len(s.Parts)) / float64(max(len(covered), 1))
		standings[i] = Estimate{s.Degree.Value * share, s.Degree.Low * share, s.Degree.High * share}
	}
	return standings
}
