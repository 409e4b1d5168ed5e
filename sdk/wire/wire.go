// Package wire is the plugin protocol: the messages of model.proto, the
// handshake, and the packing of numbers. Model authors never need it.
package wire

import (
	"unsafe"

	"github.com/hashicorp/go-plugin"
)

// Version is the protocol's version.
const Version = 1

// Handshake is what go-plugin checks before any call.
var Handshake = plugin.HandshakeConfig{
	ProtocolVersion:  Version,
	MagicCookieKey:   "BIONIC_PLUGIN",
	MagicCookieValue: "model",
}

// PluginName is the one entry of go-plugin's plugin set.
const PluginName = "model"

const (
	// ChunkBytes is the payload that senders aim at.
	ChunkBytes = 1 << 20
	// MaxMessageBytes is the most that either side accepts.
	MaxMessageBytes = 4 << 20
)

// Number is a type that travels packed.
type Number interface{ int32 | float32 | float64 }

// Bytes returns the memory of values, without copying. The protocol is
// little-endian, as is every machine that bionic is built for.
func Bytes[T Number](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(T(0))))
}

// Unpack copies packed numbers out. It is false if the last one is cut short.
func Unpack[T Number](packed []byte) ([]T, bool) {
	values := make([]T, len(packed)/int(unsafe.Sizeof(T(0))))
	return values, copy(Bytes(values), packed) == len(packed)
}
