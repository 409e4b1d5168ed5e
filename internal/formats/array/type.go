package array

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/x448/float16"
)

// Kind is a family of element types. The letters are numpy's.
type Kind byte

// The kinds.
const (
	Float    Kind = 'f'
	Signed   Kind = 'i'
	Unsigned Kind = 'u'
)

// Type says how a number is stored.
type Type struct {
	Kind      Kind
	Size      int // in bytes
	BigEndian bool
}

// Valid reports whether [Type.Decode] reads the type.
func (t Type) Valid() bool {
	switch t.Kind {
	case Float:
		return t.Size == 2 || t.Size == 4 || t.Size == 8 || t.Size == 16
	case Signed, Unsigned:
		return t.Size >= 1 && t.Size <= 8
	}
	return false
}

// Decode fills dst from the start of src, which it may overwrite.
func (t Type) Decode(dst []float64, src []byte) {
	if t.BigEndian {
		for i := range dst {
			slices.Reverse(src[i*t.Size : (i+1)*t.Size])
		}
	}
	le := binary.LittleEndian
	switch t.BigEndian = false; t {
	case Type{Kind: Float, Size: 16}:
		for i := range dst {
			dst[i] = extended(le.Uint64(src[16*i:]), le.Uint16(src[16*i+8:]))
		}
	case Type{Kind: Float, Size: 8}:
		for i := range dst {
			dst[i] = math.Float64frombits(le.Uint64(src[8*i:]))
		}
	case Type{Kind: Float, Size: 4}:
		for i := range dst {
			dst[i] = float64(math.Float32frombits(le.Uint32(src[4*i:])))
		}
	case Type{Kind: Float, Size: 2}:
		for i := range dst {
			dst[i] = half(le.Uint16(src[2*i:]))
		}
	case Type{Kind: Signed, Size: 2}:
		for i := range dst {
			dst[i] = float64(int16(le.Uint16(src[2*i:])))
		}
	case Type{Kind: Unsigned, Size: 1}:
		for i := range dst {
			dst[i] = float64(src[i])
		}
	default:
		for i := range dst {
			dst[i] = t.integer(src[i*t.Size : (i+1)*t.Size])
		}
	}
}

func (t Type) integer(littleEndian []byte) float64 {
	var bits uint64
	for _, b := range littleEndian {
		bits = bits>>8 | uint64(b)<<56
	}
	if t.Kind == Signed {
		return float64(int64(bits) >> (64 - 8*t.Size))
	}
	return float64(bits >> (64 - 8*t.Size))
}

// half widens an IEEE 754 binary16.
func half(bits uint16) float64 { return float64(float16.Frombits(bits).Float32()) }

// extended rounds an x87 80-bit number, which is numpy's longdouble on x86.
func extended(mantissa uint64, signAndExponent uint16) float64 {
	sign := 1 - 2*float64(signAndExponent>>15)
	return sign * math.Ldexp(float64(mantissa), int(signAndExponent&0x7fff)-16383-63)
}
