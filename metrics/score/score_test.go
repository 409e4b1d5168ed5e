package score_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bionic/metrics/score"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.4f, want %.4f ± %g", what, got, want, tolerance)
	}
}

func TestNearnessFallsOnBothSides(t *testing.T) {
	x, band := score.Index{Floor: 0, Ceiling: 1}, score.Band{Low: 0.2, High: 0.6}
	for value, want := range map[float64]float64{0: 1.0 / 17, 0.1: 0.5, 0.2: 1, 0.6: 1, 0.7: 16.0 / 17, 0.8: 0.5, 1: 1.0 / 17} {
		near(t, "nearness", x.Nearness(value, band), want, 1e-12)
	}
	near(t, "nearness beside a band that reaches the floor", x.Nearness(-0.025, score.Band{High: 1}), 0.5, 1e-12)
}

func TestScoreFollowsTheFormula(t *testing.T) {
	references := &score.References{Entries: []score.Reference{{Values: map[string]float64{
		score.Locking: 0.5, score.Spread: 0.2, score.Slope: 1, score.Rhythm: 6,
	}}}}
	s := references.Score(&score.Profile{Readings: map[string]score.Reading{
		score.Locking: {Value: 0.75}, score.Spread: {Value: 0.1}, score.Slope: {Value: 2, Error: 0.1}, score.Rhythm: {Value: 6},
	}}, 1)
	near(t, "synchrony", s.Parts[score.Synchrony].Value, 0.5, 1e-12)
	near(t, "degree", s.Degree.Value, (0.5+math.Sqrt(1.0/17))/2, 1e-12)
	// The slope's own interval is 2 ± 0.196.
	near(t, "low end of dynamics", s.Parts[score.Dynamics].Low, 1/math.Sqrt(1+math.Pow(2*1.196, 4)), 0.02)
	near(t, "high end of dynamics", s.Parts[score.Dynamics].High, 1/math.Sqrt(1+math.Pow(2*0.804, 4)), 0.03)
	if s.Missing[score.Structure] == "" {
		t.Error("structure was scored with no references for it")
	}
}

func anyScore(t *rapid.T) map[score.Part]score.Estimate {
	values := rapid.MapOf(rapid.SampledFrom(score.Parts), rapid.Float64Range(0, 1)).Draw(t, "parts")
	parts := map[score.Part]score.Estimate{}
	for part, value := range values {
		parts[part] = score.Estimate{Value: value}
	}
	return parts
}

// lead returns how far the first stands above the second.
func lead(all []map[score.Part]score.Estimate) float64 {
	scores := make([]score.Score, len(all))
	for i, parts := range all {
		scores[i].Parts = parts
		for _, part := range parts {
			scores[i].Degree.Value += part.Value / float64(len(parts))
		}
	}
	standings := score.Standings(scores)
	return standings[0].Value - standings[1].Value
}

func TestLeavingOutAPartNeverWins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := rapid.SliceOfN(rapid.Custom(anyScore), 2, 4).Draw(t, "targets")
		before := lead(all)
		delete(all[0], rapid.SampledFrom(score.Parts).Draw(t, "left out"))
		if after := lead(all); before <= 0 && after > 1e-12 {
			t.Fatalf("a lead of %g became %g", before, after)
		}
	})
}

func TestBuiltinReferencesAreCitedAndSurviveLosingAGroup(t *testing.T) {
	references := score.Builtin()
	for _, entry := range references.Entries {
		if entry.Citation == "" || len(entry.SHA256) != 64 {
			t.Errorf("%s lacks a citation or a checksum", entry.Name)
		}
	}
	for _, group := range references.Groups() {
		if bands := references.Without(group).Bands(); len(bands) != len(score.Indices) {
			t.Errorf("without %s there are only the bands %v", group, bands)
		}
	}
}

func TestBadReferencesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`[1]`:           "not a reference table",
		`{"format": 2}`: "format is 2",
		`{"format": 1}`: "no entries",
		`{"format": 1, "entries": [{"name": "a", "values": {"sigma": 2}}]}`:              "must be one or more of the indices",
		`{"format": 1, "entries": [{"name": "a", "values": {"spectral_slope": 1e300}}]}`: "which no network has",
	} {
		if _, err := score.ParseReferences([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", text, err, want)
		}
	}
}
