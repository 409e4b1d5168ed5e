package format

import (
	"encoding/binary"
	"math"

	"github.com/x448/float16"
)

// Type is a TensorProto.DataType.
type Type int

// The types that can be read.
const (
	Float    Type = 1
	Uint8    Type = 2
	Int8     Type = 3
	Uint16   Type = 4
	Int16    Type = 5
	Int32    Type = 6
	Int64    Type = 7
	Bool     Type = 9
	Float16  Type = 10
	Double   Type = 11
	Uint32   Type = 12
	Uint64   Type = 13
	BFloat16 Type = 16
	Uint4    Type = 21
	Int4     Type = 22
)

// bits returns the size of a value, or 0 for a type that cannot be read.
func (t Type) bits() int {
	switch t {
	case Uint4, Int4:
		return 4
	case Uint8, Int8, Bool:
		return 8
	case Uint16, Int16, Float16, BFloat16:
		return 16
	case Float, Int32, Uint32:
		return 32
	case Int64, Uint64, Double:
		return 64
	}
	return 0
}

// Range returns the least and the greatest value of an integer type, and
// whether it is one.
func (t Type) Range() (low, high float64, integer bool) {
	span := math.Ldexp(1, t.bits())
	switch t {
	case Uint4, Uint8, Uint16, Uint32, Uint64:
		return 0, span - 1, true
	case Int4, Int8, Int16, Int32, Int64:
		return -span / 2, span/2 - 1, true
	}
	return math.Inf(-1), math.Inf(1), false
}

// at returns value i of little-endian data.
func (t Type) at(data []byte, i int) float64 {
	le := binary.LittleEndian
	switch t {
	case Float:
		return float64(math.Float32frombits(le.Uint32(data[4*i:])))
	case Double:
		return math.Float64frombits(le.Uint64(data[8*i:]))
	case Float16:
		return float64(float16.Frombits(le.Uint16(data[2*i:])).Float32())
	case BFloat16:
		return float64(math.Float32frombits(uint32(le.Uint16(data[2*i:])) << 16))
	case Uint4:
		return float64(data[i/2] >> (i % 2 * 4) & 15)
	case Int4:
		return float64(int8(data[i/2]>>(i%2*4)<<4) >> 4)
	case Int8:
		return float64(int8(data[i]))
	case Uint16:
		return float64(le.Uint16(data[2*i:]))
	case Int16:
		return float64(int16(le.Uint16(data[2*i:])))
	case Uint32:
		return float64(le.Uint32(data[4*i:]))
	case Int32:
		return float64(int32(le.Uint32(data[4*i:])))
	case Uint64:
		return float64(le.Uint64(data[8*i:]))
	case Int64:
		return float64(int64(le.Uint64(data[8*i:])))
	}
	return float64(data[i])
}
