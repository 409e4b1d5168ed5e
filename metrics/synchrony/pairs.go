package synchrony

import (
	"cmp"
	"context"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"bionic/internal/numerics"
	"bionic/internal/parallel"
	"bionic/internal/progress"
)

// pairCount returns the number of pairs of n channels.
func pairCount(n int) int { return n * (n - 1) / 2 }

// pairIndex numbers the pairs a < b of n channels: (0, 1), (0, 2) … (1, 2) ….
func pairIndex(n, a, b int) int { return pairCount(n) - pairCount(n-a) + b - a - 1 }

// tile is the pairs between two ranges of channels.
type tile struct{ a, rows, b, cols int }

func (p *phases) tiles() (tiles []tile) {
	side := 8
	if p.fixed != nil {
		side = 128 // A stretch of this many rows stays in the second-level cache.
	}
	for a := 0; a < p.channels; a += side {
		for b := a; b < p.channels; b += side {
			tiles = append(tiles, tile{a, min(side, p.channels-a), b, min(side, p.channels-b)})
		}
	}
	return tiles
}

// measureTile adds measures[i] of the tile's pairs to values[i].
func (p *phases) measureTile(t tile, products *numerics.Products, measures []Measure, values ...[]float64) {
	if p.fixed != nil {
		products.Multiply(p.fixed, t.a, t.rows, t.b, t.cols)
	}
	for a := t.a; a < t.a+t.rows; a++ {
		from, to := max(t.b, a+1), t.b+t.cols
		pair := pairIndex(p.channels, a, from)
		if p.fixed == nil {
			for b := from; b < to; b++ {
				p.measureExactly(p.exact[a], p.exact[b], pair+b-from, measures, values)
			}
			continue
		}
		means := products.Row(a, from, to)
		for i, m := range measures {
			m.addEach(values[i][pair:], means, p.samples)
		}
	}
}

func (p *phases) measureExactly(a, b []complex128, pair int, measures []Measure, values [][]float64) {
	run := cmp.Or(p.trials, p.samples)
	share := float64(run) / float64(p.samples)
	for t := 0; t < p.samples; t += run {
		if m := measures[0]; m.countsLeads() { // Such a measure has phases to itself.
			values[0][pair] += share * m.ofLeads(a[t:t+run], b[t:])
			continue
		}
		u := meanProduct(a[t:t+run], b[t:])
		for i, m := range measures {
			values[i][pair] += share * m.ofMean(u, run, exactRounding)
		}
	}
}

// measure returns each measure of every pair, on all cores.
func (p *phases) measure(ctx context.Context, measures ...Measure) ([][]float64, error) {
	values := make([][]float64, len(measures))
	for i := range values {
		values[i] = make([]float64, pairCount(p.channels))
	}
	tiles := p.tiles()
	task := progress.Start(ctx, "pairs of channels", len(tiles))
	defer task.End()
	err := parallel.Each(ctx, len(tiles), func() *numerics.Products { return new(numerics.Products) },
		func(products *numerics.Products, i int) error {
			p.measureTile(tiles[i], products, measures, values...)
			task.Add(1)
			return nil
		})
	return values, err
}

// variants are phases made from the same source, such as its windows or its
// surrogates. Each comes in parts of some samples, whose measures are averaged.
type variants struct {
	label                 string
	count, parts, samples int
	fill                  func(to *phases, variant, part int)
}

// measureVariants returns the mean over pairs of each variant and, for each
// pair that has a bar, how many variants reached it.
func (p *phases) measureVariants(ctx context.Context, m Measure, v variants, bars []float64) (means, reached []float64, err error) {
	type worker struct {
		variant  *phases
		products numerics.Products
		values   []float64
		reached  []float64 // Whole numbers, which add up alike in any order.
	}
	var mu sync.Mutex
	var workers []*worker
	start := func() *worker {
		w := &worker{variant: p.blank(v.samples), values: make([]float64, pairCount(p.channels)), reached: make([]float64, len(bars))}
		mu.Lock()
		defer mu.Unlock()
		workers = append(workers, w)
		return w
	}
	task := progress.Start(ctx, v.label, v.count)
	defer task.End()
	tiles, measures := p.tiles(), []Measure{m}
	means, reached = make([]float64, v.count), make([]float64, len(bars))
	err = parallel.Each(ctx, v.count, start, func(w *worker, i int) error {
		clear(w.values)
		for part := range v.parts {
			v.fill(w.variant, i, part)
			for _, t := range tiles {
				if err := ctx.Err(); err != nil {
					return err
				}
				w.variant.measureTile(t, &w.products, measures, w.values)
			}
		}
		floats.Scale(1/float64(v.parts), w.values)
		for pair, bar := range bars {
			w.reached[pair] += oneIf(w.values[pair] >= bar)
		}
		means[i] = stat.Mean(w.values, nil)
		task.Add(1)
		return nil
	})
	for _, w := range workers {
		floats.Add(reached, w.reached)
	}
	return means, reached, err
}

// oneIf compiles to no branch, which matters where the condition is a coin toss.
func oneIf(condition bool) float64 {
	n := 0
	if condition {
		n = 1
	}
	return float64(n)
}

// windows returns the mean over pairs in each window of this length, a hop apart.
func (p *phases) windows(ctx context.Context, m Measure, length, hop int) ([]float64, error) {
	means, _, err := p.measureVariants(ctx, m, variants{"windows", (p.samples-length)/hop + 1, 1, length,
		func(window *phases, i, _ int) { window.cutAll(p, i*hop) }}, nil)
	return means, err
}
