package formats

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"bionic/internal/formats/table"
	"bionic/metrics"
)

// nodeNames gives each node of an edge list a code, on all cores at once, and
// afterwards numbers the nodes in an order that does not depend on them. A
// small whole number is its own code; other names have negative codes.
type nodeNames struct {
	// small bounds the numbers that are their own codes, and so the table that renumbers them.
	small int
	seed  maphash.Seed

	shards [64]struct {
		sync.Mutex
		codes map[string]int32
		_     [48]byte // a cache line each
	}
	mu    sync.Mutex
	names []string // by ^code
}

func newNodeNames(edges int) *nodeNames {
	return &nodeNames{small: min(2*edges+1024, 1<<31-1), seed: maphash.MakeSeed()}
}

// number returns the code of a node whose name is a whole number below 2^53.
func (n *nodeNames) number(id float64) int32 {
	if id < float64(n.small) {
		return int32(id)
	}
	var digits [20]byte
	return n.intern(strconv.AppendInt(digits[:0], int64(id), 10))
}

// name returns the code of a node. 7, 7.0 and 7e+00 are one node; 007 is another.
func (n *nodeNames) name(name []byte, t *table.Table) int32 {
	if name[0]-'0' < 10 && (len(name) == 1 || name[0] != '0' || name[1]-'0' >= 10) && isNumeral(name) {
		if id, err := t.Number(name); err == nil && id < 1<<53 && isID(id) {
			return n.number(id)
		}
	}
	if slices.ContainsFunc(name, func(c byte) bool { return c >= 0x80 }) {
		name = norm.NFC.Bytes(name) // macOS may write é as e and an accent
	}
	return n.intern(name)
}

// isNumeral rules out names, such as the cortical area 3d or 1e2, that only happen to parse.
func isNumeral(name []byte) bool {
	for i, c := range name {
		if c > '9' && (i+1 == len(name) || name[i+1] != '+') {
			return false
		}
	}
	return true
}

func (n *nodeNames) intern(name []byte) int32 {
	shard := &n.shards[maphash.Bytes(n.seed, name)%uint64(len(n.shards))]
	shard.Lock()
	defer shard.Unlock()
	code, known := shard.codes[string(name)]
	if !known {
		kept := string(name)
		n.mu.Lock()
		code, n.names = ^int32(len(n.names)), append(n.names, kept)
		n.mu.Unlock()
		if shard.codes == nil {
			shard.codes = map[string]int32{}
		}
		shard.codes[kept] = code
	}
	return code
}

// finish turns the codes in g's edges into node numbers, and sets its nodes
// and labels. Nodes are sorted by name, whole numbers first, so that the order
// of the rows makes no difference.
func (n *nodeNames) finish(g *metrics.Graph) {
	named, top := int32(len(n.names)), int32(-1)
	numbers := make([]int32, len(n.names)+n.small) // by code+named
	for _, e := range g.Edges {
		numbers[e.From+named], numbers[e.To+named] = 1, 1
		top = max(top, e.From, e.To)
	}
	small := numbers[named : named+top+1]
	if named == 0 && !slices.Contains(small, 0) {
		g.Nodes = len(small)
		return
	}
	for id, used := range small {
		if used != 0 {
			small[id], g.Labels = int32(len(g.Labels)), append(g.Labels, strconv.Itoa(id))
		}
	}
	for _, i := range sortedNames(n.names) {
		numbers[^i+named] = int32(len(g.Labels))
		g.Labels = append(g.Labels, strings.ToValidUTF8(n.names[i], "\ufffd"))
	}
	g.Nodes = len(g.Labels)
	for i := range g.Edges {
		e := &g.Edges[i]
		e.From, e.To = numbers[e.From+named], numbers[e.To+named]
	}
}

// sortedNames returns the places of names in order: whole numbers by value,
// then the rest by their bytes.
func sortedNames(names []string) []int32 {
	order, digits := make([]int32, len(names)), make([]int32, len(names))
	for i, name := range names {
		order[i], digits[i] = int32(i), 1<<30
		if !strings.ContainsFunc(name, func(r rune) bool { return r < '0' || r > '9' }) {
			digits[i] = int32(len(name))
		}
	}
	slices.SortFunc(order, func(a, b int32) int {
		return cmp.Or(cmp.Compare(digits[a], digits[b]), strings.Compare(names[a], names[b]))
	})
	return order
}
