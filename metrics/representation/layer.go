package representation

import (
	"context"
	"fmt"
	"math"

	"bionic/internal/numerics"
	"bionic/internal/parallel"
	"bionic/internal/progress"
	"bionic/internal/refuse"
	"bionic/metrics"
)

// RDM is the dissimilarity of each pair of stimuli above the diagonal, row by row.
type RDM []float32

// Stimuli returns the number of stimuli.
func (d RDM) Stimuli() int { return int(math.Round((1 + math.Sqrt(1+8*float64(len(d)))) / 2)) }

// Between returns the dissimilarity of stimuli i and j, of n.
func (d RDM) Between(i, j, n int) float64 {
	if i, j = min(i, j), max(i, j); i == j {
		return 0
	}
	return float64(d[i*(2*n-i-1)/2+j-i-1])
}

// Layer is all that the measures need of a layer's responses. One that has only
// a name and an RDM serves for RSA alone.
type Layer struct {
	Name  string
	Units int
	// RDM is 1 − Pearson's r over the units (Kriegeskorte, Mur and Bandettini
	// 2008). Where it is nil, NoRDM says why.
	RDM   RDM
	NoRDM error

	// gram is XXᵀ for units centred over the stimuli, scaled to a mean diagonal of 1.
	// It is empty if no unit varies.
	gram numerics.Matrix
	// sparseness sums over the active units, unless a response is negative.
	sparseness float64
	active     int
	negative   bool
}

// Summarise returns each layer of the responses, or one called name if they have
// no layers. The cost is O(stimuli² × units), in memory of O(stimuli²).
func Summarise(ctx context.Context, name string, r *metrics.Responses) ([]*Layer, error) {
	n, units := r.Size()
	if n < 4 || units == 0 {
		return nil, refuse.Input("%s has responses of %d units to %d stimuli; it needs a unit and 4 stimuli", name, units, n)
	}
	spans := r.Layers
	if spans == nil {
		spans = []metrics.Layer{{Name: name, Size: units}}
	}
	work := fmt.Sprintf("comparing %d stimuli in %d layers", n, len(spans))
	if err := refuse.IfTooLarge(work, float64(n)*float64(n)*float64(8+6*len(spans)), "take fewer layers with --layers, or fewer --stimuli"); err != nil {
		return nil, err
	}
	layers, first := make([]*Layer, len(spans)), 0
	sums := newSums(n, units)
	task := progress.Start(ctx, "comparing stimuli", units)
	defer task.End()
	for i, span := range spans {
		layers[i] = &Layer{Name: span.Name, Units: span.Size}
		sums.reset()
		for from := first; from < first+span.Size; from += blockUnits {
			count := min(blockUnits, first+span.Size-from)
			if err := sums.add(ctx, r, from, count, layers[i]); err != nil {
				return nil, err
			}
			task.Add(count)
		}
		if err := sums.finish(ctx, layers[i]); err != nil {
			return nil, err
		}
		first += span.Size
	}
	return layers, nil
}

const (
	// blockUnits are multiplied in float32; the blocks are summed in float64.
	blockUnits = 4096
	// tileStimuli is the side of a piece of parallel work.
	tileStimuli = 192
)

// sums accumulates a layer's moments, with c the responses less each unit's mean μ.
type sums struct {
	block numerics.Matrix
	// gram is Σ cᵢcⱼ, on and above the diagonal.
	gram []float64
	// along is Σ cᵢμ, and total is Σ cᵢ.
	along, total []float64
	// mean is Σ μ, and meanSquared Σ μ².
	mean, meanSquared float64
}

func newSums(n, units int) *sums {
	return &sums{block: numerics.NewMatrix(n, min(units, blockUnits)+16), gram: numerics.Allocate[float64](n * n)}
}

func (s *sums) reset() {
	clear(s.gram)
	s.along, s.total = make([]float64, s.block.Rows), make([]float64, s.block.Rows)
	s.mean, s.meanSquared = 0, 0
}

func (s *sums) add(ctx context.Context, r *metrics.Responses, from, units int, layer *Layer) error {
	n := s.block.Rows
	block := s.block.Slice(0, 0, n, units)
	means, largest, err := s.read(ctx, r, from, block, layer)
	if err != nil || largest == 0 {
		return err
	}
	// A power of two keeps products within float32, and changes no digit.
	_, exponent := math.Frexp(largest)
	scale := math.Ldexp(1, -exponent)
	err = parallel.For(ctx, n, func(i int) error {
		var along, total float64
		row := block.Row(i)[:len(means)]
		for u, mean := range means {
			c := float64(row[u]) - mean
			along, total, row[u] = along+c*mean, total+c, float32(c*scale)
		}
		s.along[i], s.total[i] = s.along[i]+along, s.total[i]+total
		return nil
	})
	if err != nil {
		return err
	}
	scratch := func() numerics.Matrix { return numerics.NewMatrix(n, tileStimuli) }
	strips := (n + tileStimuli - 1) / tileStimuli
	return parallel.Each(ctx, strips, scratch, func(product numerics.Matrix, strip int) error {
		left := (strips - 1 - strip) * tileStimuli // the tallest first
		width := min(tileStimuli, n-left)
		product = product.Slice(0, 0, left+width, width)
		numerics.Gemm(numerics.ABt, 1, block.Slice(0, 0, left+width, units), block.Slice(left, 0, width, units), 0, product)
		for i := range product.Rows {
			sums, unscale := s.gram[i*n+left:][:width], 1/(scale*scale)
			for j, x := range product.Row(i) {
				sums[j] += float64(x) * unscale
			}
		}
		return nil
	})
}

// read fills a block, and returns each unit's mean and the largest root of a unit's sum of squares.
func (s *sums) read(ctx context.Context, r *metrics.Responses, from int, block numerics.Matrix, layer *Layer) (means []float64, largest float64, err error) {
	const piece = blockUnits / 2
	means, squares := make([]float64, block.Cols), make([]float64, block.Cols)
	signs := make([]uint32, (block.Cols+piece-1)/piece)
	err = parallel.For(ctx, len(signs), func(p int) error {
		first, last := p*piece, min((p+1)*piece, block.Cols)
		for i := range block.Rows {
			row := block.Row(i)[first:last]
			if err := r.Read(i, from+first, row); err != nil {
				return err
			}
			signs[p] |= addMoments(means[first:last], squares[first:last], row)
		}
		return nil
	})
	for _, sign := range signs {
		layer.negative = layer.negative || sign>>31 == 1
	}
	n := float64(block.Rows)
	for u := range means {
		if means[u] /= n; squares[u] != 0 {
			layer.sparseness += (1 - means[u]*means[u]*n/squares[u]) / (1 - 1/n)
			layer.active++
		}
		s.mean, s.meanSquared, largest = s.mean+means[u], s.meanSquared+means[u]*means[u], max(largest, math.Sqrt(squares[u]))
	}
	return means, largest, err
}

// addMoments returns the union of the row's bits, whose top one says that a value is negative.
func addMoments(sums, squares []float64, row []float32) (bits uint32) {
	sums, squares = sums[:len(row)], squares[:len(row)]
	for u, x := range row {
		wide := float64(x)
		sums[u], squares[u], bits = sums[u]+wide, squares[u]+wide*wide, bits|math.Float32bits(x+0) // as −0 + 0 is 0
	}
	return bits
}

func (s *sums) finish(ctx context.Context, layer *Layer) error {
	n, units := s.block.Rows, float64(layer.Units)
	trace := 0.0
	for i := range n {
		trace += s.gram[i*n+i]
	}
	if !(trace > 1e-14*s.meanSquared*float64(n)) || math.IsInf(trace, 0) {
		layer.NoRDM = metrics.Undefinedf("%s answers every stimulus alike", layer.Name)
		if math.IsNaN(trace+s.mean) || math.IsInf(trace+s.mean, 0) {
			layer.NoRDM = metrics.Undefinedf("%s has responses that are not finite", layer.Name)
		}
		return nil
	}
	layer.gram = numerics.AsMatrix(n, n, numerics.Allocate[float32](n*n))
	// Pearson's covariance over units is Σ (cᵢ+μ)(cⱼ+μ), less the product of the two sums over the count.
	along, total, norms := s.along, s.total, make([]float64, n)
	for i := range norms {
		along[i], total[i] = along[i]+s.meanSquared/2, (total[i]+s.mean)/math.Sqrt(units)
		variance := s.gram[i*n+i] + 2*along[i] - total[i]*total[i]
		if norms[i] = 1 / math.Sqrt(variance); !(variance > 1e-6*s.gram[i*n+i]+1e-13*s.meanSquared) {
			layer.NoRDM = metrics.Undefinedf("all units of %s answer stimulus %d alike, so its correlations are undefined", layer.Name, i+1)
		}
	}
	rdm, unit := numerics.Allocate[float32](n*(n-1)/2), float64(n)/trace
	if layer.NoRDM == nil {
		layer.RDM = rdm
	}
	const band = 64
	return parallel.For(ctx, (n+band-1)/band, func(piece int) error {
		top, end := piece*band, min((piece+1)*band, n)
		for i := top; i < end; i++ {
			row, distances := layer.gram.Row(i), rdm[i*(2*n-i-1)/2:]
			for j := top; j <= i; j++ {
				row[j] = float32(s.gram[j*n+i] * unit)
			}
			for k, sum := range s.gram[i*n+i+1 : (i+1)*n] {
				j := i + 1 + k
				row[j], distances[k] = float32(sum*unit), float32(1-(sum+along[i]+along[j]-total[i]*total[j])*norms[i]*norms[j])
			}
		}
		numerics.Transpose(layer.gram.Slice(end, top, n-end, end-top), layer.gram.Slice(top, end, end-top, n-end))
		return nil
	})
}

// needGram is the error of a layer that has no Gram matrix.
func (l *Layer) needGram() error {
	switch {
	case l.gram.Rows > 0:
		return nil
	case l.NoRDM != nil:
		return l.NoRDM
	}
	return metrics.Undefinedf("%s has dissimilarities, and no responses of single units", l.Name)
}
