package formats

import (
	"hash/maphash"
	"sync"

	"bionic/internal/numerics"
)

// interner numbers names, and is safe for concurrent use. A look-up costs one
// cache miss where a map[string] costs three, which is most of the time taken
// to read a large list of named edges. For that, names are told apart by 96
// bits of randomly seeded hash: among 10^8 of them, two agree once in 10^13 runs.
type interner struct {
	seeds  [2]maphash.Seed
	shards [1 << shardBits]shard
	mu     sync.Mutex
	// text holds the names one after another, and ends says where each ends.
	text []byte
	ends []int
}

const shardBits = 4

// shard is a table with open addressing, at most two thirds full.
type shard struct {
	sync.Mutex
	slots []slot
	used  int
	_     [24]byte // a cache line each
}

type slot struct {
	hash  uint64
	check uint32
	// number counts from 1, so that 0 is an empty slot.
	number int32
}

func newInterner() *interner {
	return &interner{seeds: [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}}
}

// intern returns the number of a name, from 0.
func (in *interner) intern(name []byte) int32 {
	hash, check := maphash.Bytes(in.seeds[0], name), uint32(maphash.Bytes(in.seeds[1], name))
	s := &in.shards[hash>>(64-shardBits)]
	s.Lock()
	defer s.Unlock()
	if 3*s.used >= 2*len(s.slots) {
		s.grow()
	}
	at := s.find(hash, check)
	if at.number == 0 {
		in.mu.Lock()
		in.text = append(in.text, name...)
		in.ends = append(in.ends, len(in.text))
		*at = slot{hash, check, int32(len(in.ends))}
		in.mu.Unlock()
		s.used++
	}
	return at.number - 1
}

// find returns the slot of a name, or the empty one where it belongs.
func (s *shard) find(hash uint64, check uint32) *slot {
	for i := hash; ; i++ {
		if at := &s.slots[i&uint64(len(s.slots)-1)]; at.number == 0 || at.hash == hash && at.check == check {
			return at
		}
	}
}

func (s *shard) grow() {
	old := s.slots
	s.slots = numerics.Allocate[slot](max(16, 2*len(old)))
	for _, at := range old {
		if at.number != 0 {
			*s.find(at.hash, at.check) = at
		}
	}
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
