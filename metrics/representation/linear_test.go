package representation

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"bionic/internal/parallel"
)

func TestTheFirstOrderFollowsRankingAgain(t *testing.T) {
	const n = mostReranked + 1
	rng := parallel.Rand(1, 0)
	// Each RDM has noise, a share of the common distances, and stimuli that stand out.
	rdm := func(shared, outlying, step float64) (d RDM) {
		common, own := parallel.Rand(2, 0), make([]float64, n)
		places := make([]complex128, n)
		for i := range own {
			own[i], places[i] = rng.ExpFloat64(), complex(common.NormFloat64(), common.NormFloat64())
		}
		for i := range n {
			for j := i + 1; j < n; j++ {
				x := rng.NormFloat64() + shared*math.Abs(real(places[i]-places[j])) + outlying*(own[i]+own[j])
				d = append(d, float32(math.Round(x/step)))
			}
		}
		return d
	}
	models := []RDM{rdm(0, 0, 1e-4), rdm(0, 5, 1e-4), rdm(1, 1, 1e-4), rdm(20, 0, 1e-4), rdm(3, 0, 5)}
	for _, subjects := range [][]RDM{{rdm(0, 0, 1e-4)}, {rdm(0, 5, 1e-4)}, {rdm(10, 0, 1e-4)}, {rdm(1, 1, 1e-4), rdm(2, 0, 2), rdm(1, 0, 1e-4)}} {
		got, gotCeiling, _ := Bootstrap(t.Context(), models, subjects, 200, 1)
		exact := must(newBootstrap(t.Context(), models, subjects, 200, 1))
		must(0, exact.rerank(t.Context()))
		want, wantCeiling := exact.scores, exact.ceiling
		check := func(what string, got, want []float64) {
			sd := stat.StdDev(want, nil)
			near(t, what+": the ratio of the standard errors", stat.StdDev(got, nil)/sd, 1, 0.03)
			near(t, what+": the correlation of the draws", stat.Correlation(got, want, nil), 1, 0.03)
		}
		for i := range models {
			check(fmt.Sprint("model ", i), got[i].Stimuli, want[i].Stimuli)
			check(fmt.Sprint("model ", i, " across subjects"), got[i].Both, want[i].Both)
		}
		if len(subjects) > 1 {
			check("the ceiling", gotCeiling, wantCeiling)
		}
	}
}
