package wire

import (
	"errors"
	"slices"
)

// SendPieces sends packed data in pieces of at most [ChunkBytes].
func SendPieces(packed []byte, send func(piece []byte) error) error {
	for piece := range slices.Chunk(packed, ChunkBytes) {
		if err := send(piece); err != nil {
			return err
		}
	}
	return nil
}

// Fill receives pieces until packed is full.
func Fill(packed []byte, receive func() (piece []byte, err error)) error {
	for len(packed) > 0 {
		piece, err := receive()
		if err != nil {
			return err
		}
		if len(piece) == 0 || len(piece) > len(packed) {
			return errors.New("the pieces of a state or of the pixels do not add up to the size announced")
		}
		packed = packed[copy(packed, piece):]
	}
	return nil
}
