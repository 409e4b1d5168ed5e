package format

import (
	"math"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
	"pgregory.net/rapid"
)

func message(number protowire.Number, parts ...[]byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), slices.Concat(parts...))
}

func varint(number protowire.Number, x int) []byte {
	return protowire.AppendVarint(protowire.AppendTag(nil, number, protowire.VarintType), uint64(x))
}

// valuesOf reads a model whose one initializer has the given fields.
func valuesOf(fields ...[]byte) ([]float64, error) {
	model, err := Parse(message(7, message(5, fields...)))
	if err != nil {
		return nil, err
	}
	return model.Graph.Initializers[0].Values("", func(float64) error { return nil })
}

func TestTypes(t *testing.T) {
	for kind, c := range map[Type]struct {
		raw  []byte
		want []float64
	}{
		Float16:  {[]byte{0x00, 0xc0, 0xff, 0x7b, 0x01, 0x00, 0x00, 0x7c}, []float64{-2, 65504, 0x1p-24, math.Inf(1)}},
		BFloat16: {[]byte{0xc0, 0x3f}, []float64{1.5}},
		Int4:     {[]byte{0x8f, 0x07}, []float64{-1, -8, 7}},
		Uint4:    {[]byte{0x8f}, []float64{15, 8}},
		Int16:    {[]byte{0xfe, 0xff}, []float64{-2}},
	} {
		if got, err := valuesOf(varint(1, len(c.want)), varint(2, int(kind)), message(9, c.raw)); !slices.Equal(got, c.want) {
			t.Errorf("type %d: got %v, %v; want %v", kind, got, err, c.want)
		}
	}
}

func TestListsReadAlikePackedOrNot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var want []float64
		var fields []byte
		for _, x := range rapid.SliceOf(rapid.Int32()).Draw(t, "values") {
			field := varint(5, int(x))
			if rapid.Bool().Draw(t, "packed") {
				field = message(5, field[1:])
			}
			want, fields = append(want, float64(x)), append(fields, field...)
		}
		if got, err := valuesOf(fields, varint(1, len(want)), varint(2, int(Int32))); err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}

func TestDamageIsNamed(t *testing.T) {
	var nested []byte
	for range 50 {
		nested = message(1, message(5, message(6, nested)))
	}
	for want, data := range map[string][]byte{
		"no graph": nil, "cut short": message(7, varint(1, 1))[:3], "nested over": message(7, nested),
	} {
		if _, err := Parse(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for want, size := range map[string]int{"needs 4000000000 bytes, and it has 4": 1e9, "negative": -1} {
		if _, err := valuesOf(varint(1, size), varint(2, int(Float)), message(9, make([]byte, 4))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
