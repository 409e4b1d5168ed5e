// Package graphfile reads the formats that can only be graphs (GraphML, GEXF,
// GML, Pajek and Matrix Market), and turns adjacency matrices into graphs.
package graphfile

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"

	"bionic/metrics"
)

const (
	// maxDepth bounds the nesting of XML elements and GML lists.
	maxDepth = 100
	// maxUnlisted bounds the nodes that a header may claim beyond those that its edges could touch.
	maxUnlisted = 1_000_000
)

// Parsed is a graph and how it was read.
type Parsed struct {
	Graph *metrics.Graph
	Notes []string
	// Stored is the graph's GraphML attribute named [StoredKey], if it has one.
	Stored string
}

// StoredKey names the GraphML attribute in which our own files keep what the format has no place for.
const StoredKey = "bionic"

func (p *Parsed) note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

// Parser reads a graph. Weight names the edge attribute that holds the
// weights, and may be empty.
type Parser func(ctx context.Context, src *io.SectionReader, weight string) (*Parsed, error)

// Detect returns the format that a file's start shows, or a nil parser.
func Detect(start []byte) (format string, parse Parser) {
	text := bytes.ToLower(bytes.TrimSpace(start))
	if bytes.HasPrefix(bytes.TrimLeft(text, "% "), []byte("matrixmarket")) {
		return "Matrix Market", readMatrixMarket
	}
	for len(text) > 0 && (text[0] == '%' || text[0] == '#') {
		text = bytes.TrimSpace(afterLine(text))
	}
	begins := func(prefix string) bool { return bytes.HasPrefix(text, []byte(prefix)) }
	switch {
	case begins("<") && bytes.Contains(text, []byte("<gexf")):
		return "GEXF", readGEXF
	case begins("<?xml"), begins("<graphml"), begins("<!"):
		return "GraphML", readGraphML
	case begins("*vertices"), begins("*network"):
		return "Pajek", readPajek
	case isGML(text):
		return "GML", readGML
	}
	return "", nil
}

func afterLine(text []byte) []byte {
	if end := bytes.IndexAny(text, "\r\n"); end >= 0 {
		return text[end:]
	}
	return nil
}

// FillWeights marks g as weighted if any edge has a weight, and gives 1 to
// those whose weight is NaN. It returns a note if only some were.
func FillWeights(g *metrics.Graph) (notes []string) {
	missing := 0
	for i := range g.Edges {
		if math.IsNaN(g.Edges[i].Weight) {
			g.Edges[i].Weight = 1
			missing++
		}
	}
	if g.Weighted = missing < len(g.Edges); g.Weighted && missing > 0 {
		return []string{fmt.Sprintf("Edges without a weight (%d of %d) have weight 1.", missing, len(g.Edges))}
	}
	return nil
}

// CheckNodes refuses a count of nodes that a header claims, far beyond what the file lists.
func CheckNodes(nodes int, edges int64) error {
	if nodes < 0 || nodes > math.MaxInt32 || int64(nodes) > maxUnlisted+2*edges {
		return fmt.Errorf("the header claims %d nodes, and the limit is %d more than the edges can touch", nodes, maxUnlisted)
	}
	return nil
}
