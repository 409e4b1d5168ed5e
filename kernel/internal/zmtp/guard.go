package zmtp

import (
	"encoding/binary"
	"fmt"
)

// The framing of ZMTP 3.0 (https://rfc.zeromq.org/spec/23/): a greeting, then
// frames, each a flag byte, a size of one or eight bytes, and a body.
const (
	greetingSize = 64
	flagMore     = 1
	flagLong     = 2
	maxFrames    = 256
)

// guard follows the frame headers in what a peer sends, so that an oversized
// message is refused before zmq4 allocates what its header claims.
type guard struct {
	limit uint64 // on the bytes of one message

	skip   uint64 // bytes before the next header
	header []byte // the part of that header seen so far
	size   uint64 // of the latest message, as far as its headers have come
	frames int    // in an unfinished message
}

func newGuard(limit int) guard {
	return guard{limit: uint64(limit), skip: greetingSize}
}

// follow takes the next bytes of the stream, cut anywhere.
func (g *guard) follow(data []byte) error {
	for len(data) > 0 {
		if g.skip > 0 {
			n := min(g.skip, uint64(len(data)))
			g.skip, data = g.skip-n, data[n:]
			continue
		}
		g.header, data = append(g.header, data[0]), data[1:]
		switch long := g.header[0]&flagLong != 0; {
		case !long && len(g.header) == 2:
			g.skip = uint64(g.header[1])
		case long && len(g.header) == 9:
			g.skip = binary.BigEndian.Uint64(g.header[1:])
		default:
			continue
		}
		if err := g.admitFrame(); err != nil {
			return err
		}
	}
	return nil
}

func (g *guard) admitFrame() error {
	if g.frames == 0 {
		g.size = 0
	}
	if g.skip > g.limit-g.size {
		return fmt.Errorf("a message is over the limit of %d bytes", g.limit)
	}
	g.size += g.skip
	if g.frames++; g.frames > maxFrames {
		return fmt.Errorf("a message has more than %d frames", maxFrames)
	}
	if g.header[0]&flagMore == 0 {
		g.frames = 0
	}
	g.header = g.header[:0]
	return nil
}

// encode frames a message. Unlike zmq4's piecewise writes, the result is one
// system call, and all subscribers can share it.
func encode(frames [][]byte) []byte {
	size := 0
	for _, frame := range frames {
		size += 9 + len(frame)
	}
	wire := make([]byte, 0, size)
	for i, frame := range frames {
		var flags byte
		if i < len(frames)-1 {
			flags = flagMore
		}
		if len(frame) > 255 {
			wire = binary.BigEndian.AppendUint64(append(wire, flags|flagLong), uint64(len(frame)))
		} else {
			wire = append(wire, flags, byte(len(frame)))
		}
		wire = append(wire, frame...)
	}
	return wire
}
