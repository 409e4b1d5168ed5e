package formats

import (
	"hash/maphash"
	"sync"

	"bionic/internal/numerics"
)

// interner numbers names, and is safe for concurrent use. Cache misses are most
// of the time taken to read a large list of named edges. So a look-up costs one
// where a map[string] costs three, and those of a batch overlap. For that, names
// are told apart by 96 bits of randomly seeded hash: among 10^8 of them, two
// agree once in 10^13 runs.
type interner struct {
	seeds [2]maphash.Seed
	mu    sync.RWMutex
	// slots is a table with open addressing, at most two thirds full.
	slots []slot
	// text holds the names one after another, and ends says where each ends.
	text []byte
	ends []int
}

type slot struct {
	hash  uint64
	check uint32
	// number counts from 1, so that 0 is an empty slot.
	number int32
}

func newInterner() *interner {
	return &interner{seeds: [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}, slots: make([]slot, 16)}
}

// batch holds one goroutine's names until they are numbered together.
type batch struct {
	in      *interner
	text    []byte
	waiting []request
}

// request is a name in a batch's text, and the place for its code.
type request struct {
	slot
	from, to int
	code     *int32
}

const batchSize = 512

// add sets code to minus the name's number, no later than the next flush.
func (b *batch) add(name []byte, code *int32) {
	key := slot{hash: maphash.Bytes(b.in.seeds[0], name), check: uint32(maphash.Bytes(b.in.seeds[1], name))}
	b.waiting = append(b.waiting, request{key, len(b.text), len(b.text) + len(name), code})
	if b.text = append(b.text, name...); len(b.waiting) == batchSize {
		b.flush()
	}
}

func (b *batch) flush() {
	in, unknown := b.in, b.waiting[:0]
	in.mu.RLock()
	// With no branch to wait on, these loads all go to memory at once.
	for i := range b.waiting {
		b.waiting[i].number = in.slots[b.waiting[i].hash&uint64(len(in.slots)-1)].number
	}
	for _, r := range b.waiting {
		if *r.code = -in.find(r.slot).number; *r.code == 0 {
			unknown = append(unknown, r)
		}
	}
	in.mu.RUnlock()
	if len(unknown) > 0 {
		in.mu.Lock()
		for _, r := range unknown {
			*r.code = -in.insert(r.slot, b.text[r.from:r.to])
		}
		in.mu.Unlock()
	}
	b.text, b.waiting = b.text[:0], b.waiting[:0]
}

// find returns the slot of a name, or the empty one where it belongs.
func (in *interner) find(key slot) *slot {
	for i := key.hash; ; i++ {
		if at := &in.slots[i&uint64(len(in.slots)-1)]; at.number == 0 || at.hash == key.hash && at.check == key.check {
			return at
		}
	}
}

// insert returns the number of a name, which it adds if it is new.
func (in *interner) insert(key slot, name []byte) int32 {
	if old := in.slots; 3*len(in.ends) >= 2*len(old) {
		in.slots = numerics.Allocate[slot](2 * len(old))
		for _, at := range old {
			if at.number != 0 {
				*in.find(at) = at
			}
		}
	}
	at := in.find(key)
	if at.number == 0 {
		in.text = append(in.text, name...)
		in.ends = append(in.ends, len(in.text))
		*at = slot{key.hash, key.check, int32(len(in.ends))}
	}
	return at.number
}

// names returns the names by number, once no more are being added.
func (in *interner) names() []string {
	return appendCut(make([]string, 0, len(in.ends)), string(in.text), in.ends)
}

// appendCut cuts text into strings that share its memory, and appends them to parts.
func appendCut(parts []string, text string, ends []int) []string {
	start := 0
	for _, end := range ends {
		parts, start = append(parts, text[start:end]), end
	}
	return parts
}
