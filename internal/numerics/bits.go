package numerics

import "math/bits"

//go:generate go run -C _gen ./bits -out ../bits_amd64.s -stubs ../bits_stubs_amd64.go -pkg numerics

// SetSize is the number of bits in a [Set].
const SetSize = 512

// Set is a set of small numbers that fills one cache line.
type Set [SetSize / 64]uint64

// Add puts i modulo SetSize in the set.
func (s *Set) Add(i uint) { s[i%SetSize/64] |= 1 << (i % 64) }

func spreadGo(next, seen, frontier []Set, start []int, from []int32) (count int) {
	for row := range seen {
		old := &seen[row]
		// Separate variables stay in registers, and an array does not.
		a, b, c, d, e, f, g, h := old[0], old[1], old[2], old[3], old[4], old[5], old[6], old[7]
		for i, node := range from[start[row]:start[row+1]] {
			if i%8 == 0 && a&b&c&d&e&f&g&h == ^uint64(0) {
				break
			}
			s := &frontier[node]
			a, b, c, d, e, f, g, h = a|s[0], b|s[1], c|s[2], d|s[3], e|s[4], f|s[5], g|s[6], h|s[7]
		}
		for w, word := range [...]uint64{a, b, c, d, e, f, g, h} {
			gained := word ^ old[w]
			next[row][w], old[w] = gained, word
			count += bits.OnesCount64(gained)
		}
	}
	return count
}

func commonGo(row, matrix []Set, stride int, nodes []int32) (count int) {
	for _, node := range nodes {
		other := matrix[int(node)*stride:][:len(row)]
		for i := range row {
			for w, word := range &row[i] {
				count += bits.OnesCount64(word & other[i][w])
			}
		}
	}
	return count
}
