// Package wire is the plugin protocol: the messages of model.proto, the
// handshake, and the packing of numbers. Model authors never need it.
package wire

import (
	"unsafe"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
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
	// windowBytes bounds what a sender may be ahead of its reader: the back-pressure.
	windowBytes = 4 << 20
	bufferBytes = 256 << 10
)

// ServerOptions are a plugin's gRPC settings.
func ServerOptions() []grpc.ServerOption {
	return []grpc.ServerOption{
		grpc.MaxRecvMsgSize(MaxMessageBytes), grpc.WriteBufferSize(bufferBytes),
		grpc.InitialWindowSize(windowBytes), grpc.InitialConnWindowSize(windowBytes),
	}
}

// DialOptions are the host's gRPC settings.
func DialOptions() []grpc.DialOption {
	return []grpc.DialOption{
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(MaxMessageBytes)), grpc.WithReadBufferSize(bufferBytes),
		grpc.WithInitialWindowSize(windowBytes), grpc.WithInitialConnWindowSize(windowBytes),
	}
}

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
