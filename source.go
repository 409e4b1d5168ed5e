// Package bionic holds the source that the binary writes out for plugin authors,
// since the module has no public address to fetch it from.
package bionic

import "embed"

// GoSDK is the Go SDK's source, with the module's requirements and licence.
//
//go:embed go.mod go.sum LICENSE sdk/*.go sdk/client sdk/conformance sdk/sdktest sdk/wire
var GoSDK embed.FS
