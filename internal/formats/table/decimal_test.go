package table

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"
)

// agrees checks that decimal gives strconv's bits for whatever it accepts.
func agrees(t *testing.T, text string) (accepted bool) {
	got, end := decimal([]byte(text), 0, '.')
	if end == 0 {
		return false
	}
	if want, err := strconv.ParseFloat(text[:end], 64); err != nil || math.Float64bits(got) != math.Float64bits(want) {
		t.Fatalf("%q: got %v, and strconv gives %v, %v", text, got, want, err)
	}
	return true
}

func TestDecimalRoundsAsStrconvDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		value := (1 + 9*rng.Float64()) * math.Pow10(rng.IntN(16)-8)
		// Nineteen digits of the point midway between two floats are the hardest to round.
		midway := new(big.Float).SetPrec(100).Add(big.NewFloat(value), big.NewFloat(math.Nextafter(value, 0)))
		for _, text := range []string{
			strconv.FormatFloat(-value, 'g', -1, 64),
			strconv.FormatFloat(value, 'f', 6, 64) + ",123456789",
			midway.SetMantExp(midway, -1).Text('e', 18),
		} {
			if !agrees(t, text) {
				t.Fatalf("%q was declined", text)
			}
		}
	}
}

func FuzzDecimal(f *testing.F) {
	for _, seed := range []string{"-0.0", ".5", "5.", "9007199254740993", "0.000000000000000000012345", "1e-27", "18446744073709551616.5", "-.e1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { agrees(t, text) })
}
