package score

import "math"

// In little data, chance alone can carry an index into its band. So the indices
// that set a brain apart from noise count only if they pass what chance reaches.

// chanceSDs is how far above its nulls an index of structure must stand.
const chanceSDs = 3

// chanceRhythm returns the height, in dB, that noise seldom reaches, as found by
// simulation: about once in 100 long records, whose slope gives them away, and
// under once in 1,000 short ones.
//
// Locked channels share their luck, so they count as fewer, and copies as one. The
// square of locking would be exact; its fourth power spares weak rhythms in 10 s of EEG.
func (w Windows) chanceRhythm(locking float64) float64 {
	channels := float64(w.Channels)
	windows := float64(w.Count) * channels / (1 + (channels-1)*math.Pow(locking, 4))
	return 9/math.Sqrt(windows) + 17/windows
}

// chanceLocking returns what independent channels seldom reach. The consistency of
// one pair at one frequency has an SD of 1/windows. This allows 4 SDs of its mean
// over the pairs and over 4 frequencies, as few as carry a steep spectrum.
func (w Windows) chanceLocking() float64 {
	pairs := float64(w.Channels * (w.Channels - 1) / 2)
	return math.Sqrt(4 / (float64(w.Count) * math.Sqrt(4*pairs)))
}

// discount lowers an index to 0 if it is within chance.
func (p *Profile) discount(name string, chance float64) (withinChance bool) {
	reading := p.Readings[name]
	if reading.Value > chance {
		return false
	}
	if reading.Value > 0 {
		p.Readings[name] = Reading{0, reading.Error}
		p.Discounted = append(p.Discounted, Discount{name, reading.Value, chance})
	}
	return true
}

// Discount is an index that counts as 0, because chance could have given its value.
type Discount struct {
	Name          string
	Value, Chance float64
}
