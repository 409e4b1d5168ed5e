//go:build !linux

package atomicfile

var openDraft = openNamed
