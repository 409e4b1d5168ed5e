package chaos

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"bionic/metrics"
	"bionic/metrics/chaos/neighbours"
)

const (
	// WolfReach is the usual bound on a neighbour's distance, as a share of the series' range.
	WolfReach = 0.1
	// wolfFloor is the share of the range below which a distance is taken for noise.
	wolfFloor   = 0.001
	wolfSamples = 100
	// wolfMoves bounds the work on a long series, whose estimate has settled long before.
	wolfMoves = 20_000
)

// Wolf follows one trajectory and a neighbour between 0.1% and reach of the
// series' range away, in moves of one delay (Wolf, Swift, Swinney and Vastano
// 1985, Physica D 16, 285). A neighbour that leaves those bounds is replaced by
// the nearest one within 0.3 rad of the old separation, or failing that 0.6,
// 1.2 or any angle. It returns the running exponent, in nats a sample, after
// each of up to 20,000 moves; the last is the estimate.
//
// It is undefined on under 100 samples, or if over half the moves have no
// neighbour. It is positive on noise, so it is no test for chaos.
func (s Series) Wolf(ctx context.Context, e Embedding, reach float64) ([]float64, error) {
	if len(s.x) < wolfSamples {
		return nil, metrics.Undefinedf("%d samples given, and Wolf's method needs %d", len(s.x), wolfSamples)
	}
	index, count, err := s.index(ctx, e, e.Delay)
	if err != nil {
		return nil, err
	}
	extent := floats.Max(s.x) - floats.Min(s.x)
	w := &wolf{Series: s, e: e, floor: wolfFloor * extent, neighbour: -1}
	w.searcher = index.Searcher(neighbours.Query{Count: 1, Theiler: e.Theiler, Within: reach * extent, Accept: w.accepts})
	var running []float64
	moves, sum := min((count+e.Delay-1)/e.Delay, wolfMoves), 0.0
	for move := range moves {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		w.state = move * e.Delay
		kept := w.neighbour >= 0 && w.neighbour < count && w.apart >= w.floor && w.apart < reach*extent
		if !kept && !w.replace() {
			continue
		}
		before := w.apart
		w.neighbour += e.Delay
		if w.apart = s.distance(e, w.state+e.Delay, w.neighbour); w.apart > neighbours.Floor {
			sum += math.Log(w.apart / before)
			running = append(running, sum/float64((len(running)+1)*e.Delay))
		}
	}
	if 2*len(running) < moves {
		return nil, metrics.Undefinedf("%d of %d moves had no neighbour within %g%% of the range and over %d samples away",
			moves-len(running), moves, 100*reach, e.Theiler)
	}
	return running, nil
}

// wolf is a state and its neighbour, which is -1 where there is none.
type wolf struct {
	Series
	e                Embedding
	searcher         *neighbours.Searcher
	state, neighbour int
	apart, floor     float64
	// leastCosine is that of the widest angle that a replacement may make.
	leastCosine float64
}

func (w *wolf) replace() bool {
	cosines := []float64{math.Cos(0.3), math.Cos(0.6), math.Cos(1.2), 0}
	if w.neighbour < 0 || w.apart <= neighbours.Floor {
		cosines = []float64{0}
	}
	for _, w.leastCosine = range cosines {
		if near := w.searcher.Nearest(w.state); len(near) > 0 {
			w.neighbour, w.apart = near[0].Index, near[0].Distance
			return true
		}
	}
	w.neighbour = -1
	return false
}

func (w *wolf) accepts(m neighbours.Match) bool {
	if m.Distance < w.floor || w.leastCosine == 0 {
		return m.Distance >= w.floor
	}
	dot := 0.0
	for at := 0; at <= w.e.span(); at += w.e.Delay {
		dot += (w.x[m.Index+at] - w.x[w.state+at]) * (w.x[w.neighbour+at] - w.x[w.state+at])
	}
	return math.Abs(dot) >= w.leastCosine*m.Distance*w.apart
}
