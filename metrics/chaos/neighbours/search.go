package neighbours

import "math"

// Match is a neighbour and its distance.
type Match struct {
	Index    int
	Distance float64
}

// Query says which neighbours are wanted. A neighbour j of i always has
// |i - j| > Theiler and a distance over [Floor].
type Query struct {
	// Count is the most to return, and at least 1.
	Count   int
	Theiler int
	// Within, if not 0, is a distance that neighbours must be under.
	Within float64
	// Accept, if set, can turn a neighbour down.
	Accept func(Match) bool
	// Maximum measures distance by the largest coordinate, in place of Euclid's norm.
	Maximum bool
}

// Searcher answers one kind of query, on one goroutine.
type Searcher struct {
	index *Index
	query Query
	// origin is the vector asked about, and point its coordinates.
	origin int
	point  []float64
	// gaps has, for each axis, the squared distance from point to the node in hand.
	gaps []float64
	// found is nearest first, and bound is what a newcomer must beat. Both are
	// squared distances during a search.
	found []Match
	bound float64
}

// Searcher returns a searcher for the query.
func (t *Index) Searcher(q Query) *Searcher {
	// The spare room keeps two workers' scratch space off one cache line.
	scratch := make([]float64, 2*t.dim+16)
	return &Searcher{
		index: t, query: q, point: scratch[:t.dim], gaps: scratch[t.dim : 2*t.dim], found: make([]Match, 0, q.Count+8),
	}
}

// Nearest returns the neighbours of vector i, nearest first. There may be none.
// Vector i need not be in the index. The result lasts until the next call.
func (s *Searcher) Nearest(i int) []Match {
	// Neighbours travel together, so the last answer, moved on, is a close first guess.
	guess := -1
	if s.query.Count == 1 && len(s.found) == 1 {
		guess = s.found[0].Index + i - s.origin
	}
	s.origin, s.found, s.bound = i, s.found[:0], math.Inf(1)
	if s.query.Within > 0 {
		s.bound = s.query.Within * s.query.Within
	}
	s.index.vector(s.point, i)
	if guess >= 0 && guess < len(s.index.order) {
		s.index.vector(s.gaps, guess)
		s.scan([]int32{int32(guess)}, s.gaps)
		clear(s.gaps)
	}
	s.visit(&s.index.root, 0)
	for at := range s.found {
		s.found[at].Distance = math.Sqrt(s.found[at].Distance)
	}
	return s.found
}

// visit searches a node whose squared distance from the point is at least least
// (Arya and Mount 1993, Proc. Data Compression Conf., 381).
func (s *Searcher) visit(n *node, least float64) {
	if n.halves == nil {
		dim := s.index.dim
		s.scan(s.index.order[n.from:n.to], s.index.coordinates[int(n.from)*dim:int(n.to)*dim])
		return
	}
	gap := s.point[n.axis] - n.cut
	near := math.Float64bits(gap)>>63 ^ 1
	s.visit(&n.halves[near], least)
	gap *= gap
	if gap >= s.bound {
		return
	}
	before := s.gaps[n.axis]
	if s.query.Maximum {
		least = max(least, gap)
	} else {
		least += gap - before
	}
	if least < s.bound {
		s.gaps[n.axis] = gap
		s.visit(&n.halves[near^1], least)
		s.gaps[n.axis] = before
	}
}

func (s *Searcher) scan(members []int32, coordinates []float64) {
	point, maximum := s.point, s.query.Maximum
	for at, j := range members {
		other, squared := coordinates[at*len(point):][:len(point)], 0.0
		if maximum {
			for axis, v := range point {
				squared = max(squared, (v-other[axis])*(v-other[axis]))
			}
		} else {
			for axis, v := range point {
				squared += (v - other[axis]) * (v - other[axis])
			}
		}
		if squared < s.bound {
			s.offer(int(j), squared)
		}
	}
}

func (s *Searcher) offer(j int, squared float64) {
	q := &s.query
	if max(j-s.origin, s.origin-j) <= q.Theiler || squared <= Floor*Floor {
		return
	}
	if q.Accept != nil && !q.Accept(Match{j, math.Sqrt(squared)}) {
		return
	}
	s.found = s.found[:min(len(s.found)+1, q.Count)]
	at := len(s.found) - 1
	for ; at > 0 && s.found[at-1].Distance > squared; at-- {
		s.found[at] = s.found[at-1]
	}
	s.found[at] = Match{j, squared}
	if len(s.found) == q.Count {
		s.bound = s.found[q.Count-1].Distance
	}
}
