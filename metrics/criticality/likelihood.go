package criticality

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// cells split a range into runs of whole numbers, and count the values in each.
type cells struct{ from, logWidth, logMiddle, count []float64 }

func newCells(sorted []float64, within Range) (c cells) {
	below := func(x float64) int { n, _ := slices.BinarySearch(sorted, x); return n }
	for from := within.Min; from <= within.Max; {
		width := min(max(1, math.Floor(from/50)), within.Max-from+1)
		c.from, c.logWidth = append(c.from, from), append(c.logWidth, math.Log(width))
		c.logMiddle = append(c.logMiddle, math.Log(from+(width-1)/2))
		c.count = append(c.count, float64(below(from+width)-below(from)))
		from = max(from+width, math.Nextafter(from, math.Inf(1))) // Past 2^53, adding 1 changes nothing.
	}
	return c
}

func (c cells) tail(i int) cells {
	return cells{c.from[i:], c.logWidth[i:], c.logMiddle[i:], c.count[i:]}
}

// fit finds by maximum likelihood the law p(s) ∝ exp(Σ θ·statistic(s)), of which
// the power, exponential and log-normal laws are cases. It returns each cell's log chance.
func (c cells) fit(statistics ...[]float64) (theta, logChances []float64) {
	// With the statistics centred on the data, the log likelihood is minus the
	// normaliser's log. That is convex, and Newton's method minimises it.
	centred := mat.NewDense(len(c.from), len(statistics), nil)
	for k, statistic := range statistics {
		mean := stat.Mean(statistic, c.count)
		centred.SetCol(k, apply(statistic, func(x float64) float64 { return x - mean }))
	}
	at := func(theta []float64) (logChances []float64, cost float64) {
		logChances = slices.Clone(c.logWidth)
		for i := range logChances {
			logChances[i] += floats.Dot(theta, centred.RawRowView(i))
		}
		cost = floats.LogSumExp(logChances)
		floats.AddConst(-cost, logChances)
		return logChances, cost
	}
	theta = make([]float64, len(statistics))
	logChances, cost := at(theta)
	for range 100 {
		step, gain := newtonStep(centred, apply(logChances, math.Exp))
		for ; gain > 1e-14; gain /= 2 {
			trial := floats.SubTo(make([]float64, len(theta)), theta, step)
			if trialChances, trialCost := at(trial); trialCost < cost {
				theta, logChances, cost = trial, trialChances, trialCost
				break
			}
			floats.Scale(0.5, step)
		}
		if !(gain > 1e-14) {
			break
		}
	}
	return theta, logChances
}

// newtonStep returns the statistics' mean over their covariance, under the
// chances, and about how much a step back along that would gain.
func newtonStep(statistics *mat.Dense, chances []float64) (step []float64, gain float64) {
	_, n := statistics.Dims()
	mean, covariance := mat.NewVecDense(n, nil), mat.NewSymDense(n, nil)
	mean.MulVec(statistics.T(), mat.NewVecDense(len(chances), chances))
	for i, chance := range chances {
		row := statistics.RawRowView(i)
		for j := range n {
			for k := range j + 1 {
				covariance.SetSym(j, k, covariance.At(j, k)+chance*(row[j]-mean.AtVec(j))*(row[k]-mean.AtVec(k)))
			}
		}
	}
	var solved mat.VecDense
	if solved.SolveVec(covariance, mean) != nil {
		return nil, 0
	}
	return solved.RawVector().Data, min(mat.Dot(&solved, mean), 1e300)
}

func (c cells) powerLaw(largest float64) *PowerLaw {
	theta, logChances := c.fit(c.logMiddle)
	chances, count := apply(logChances, math.Exp), floats.Sum(c.count)
	law := &PowerLaw{
		Exponent: around(-theta[0], z95/math.Sqrt(count*stat.PopVariance(c.logMiddle, chances))),
		Range:    Range{c.from[0], largest}, Count: int(count),
	}
	var gap float64
	for i, chance := range chances {
		gap += c.count[i]/count - chance
		law.Distance = max(law.Distance, math.Abs(gap))
	}
	return law
}

// describe adds the comparisons and the curves to the law that was fitted to c.
func (c cells) describe(law *PowerLaw, total int) {
	count := float64(law.Count)
	_, power := c.fit(c.logMiddle)
	advantage := func(rival []float64) (mean, sd float64) {
		return stat.PopMeanStdDev(floats.SubTo(rival, power, rival), c.count)
	}
	// Vuong's test (1989), for laws of which neither contains the other.
	_, exponential := c.fit(apply(c.logMiddle, math.Exp))
	mean, sd := advantage(exponential)
	law.Exponential = Comparison{count * mean, 1}
	if sd > 0 {
		law.Exponential.P = 2 * distuv.UnitNormal.Survival(math.Sqrt(count)*math.Abs(mean)/sd)
	}
	// The power law is the limit of ever wider log-normals, so Wilks's test applies, on one side.
	law.LogNormal = Comparison{0, 1}
	centre := stat.Mean(c.logMiddle, c.count)
	if theta, logNormal := c.fit(c.logMiddle, apply(c.logMiddle, func(x float64) float64 { return (x - centre) * (x - centre) })); theta[1] < 0 {
		mean, _ = advantage(logNormal)
		law.LogNormal = Comparison{min(count*mean, 0), distuv.UnitNormal.Survival(math.Sqrt(max(-2*count*mean, 0)))}
	}

	law.At, law.Observed, law.Fitted = c.from, make([]float64, len(c.from)), make([]float64, len(c.from))
	var observed, fitted float64
	for i := range slices.Backward(c.from) {
		observed, fitted = observed+c.count[i]/float64(total), fitted+math.Exp(power[i])*count/float64(total)
		law.Observed[i], law.Fitted[i] = observed, fitted
	}
}

func apply(x []float64, f func(float64) float64) []float64 {
	y := make([]float64, len(x))
	for i := range x {
		y[i] = f(x[i])
	}
	return y
}
