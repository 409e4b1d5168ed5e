package representation

import (
	"io"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"bionic/internal/fixture"
	"bionic/internal/formats/array"
	"bionic/internal/formats/matlab"
	"bionic/internal/formats/npy"
	"bionic/internal/parallel"
	"bionic/metrics"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.5f, want %.4f", what, got, want)
	}
}

// values returns, end to end, a file's arrays whose names end in suffix.
func values(t *testing.T, name, suffix string) (all []float64) {
	content := string(must(os.ReadFile(fixture.Path(t, "responses/"+name))))
	src := io.NewSectionReader(strings.NewReader(content), 0, int64(len(content)))
	var arrays []*array.Array
	switch name[len(name)-3:] {
	case "mat":
		arrays = must(matlab.Read(t.Context(), src))
	case "npz":
		arrays = must(npy.ReadArchive(src))
	default:
		arrays = append(arrays, must(npy.Read(src)))
	}
	for _, a := range arrays {
		if strings.HasSuffix(a.Name, suffix) {
			all = append(all, must(a.Floats(t.Context()))...)
		}
	}
	return all
}

// rdms92 reads square matrices of the 92 images.
func rdms92(t *testing.T, name, suffix string) (rdms []RDM) {
	for square := range slices.Chunk(values(t, name, suffix), 92*92) {
		var d RDM
		for i := range 92 {
			for _, x := range square[i*92+i+1 : i*92+92] {
				d = append(d, float32(x))
			}
		}
		rdms = append(rdms, d)
	}
	return rdms
}

func humanIT(t *testing.T) []RDM {
	scans := rdms92(t, "92_brainRDMs.mat", ".RDM")
	for s := range 4 {
		for p := range scans[s] {
			scans[s][p] = (scans[s][p] + scans[s+4][p]) / 2
		}
	}
	return scans[:4]
}

func brainOf(subjects []RDM) *metrics.Responses {
	brain := new(metrics.Responses)
	for _, d := range subjects {
		brain.Subjects = append(brain.Subjects, d)
	}
	return brain
}

func matrix(rows, columns int, at func(i, j int) float64) [][]float32 {
	m := make([][]float32, rows)
	for i := range m {
		for j := range columns {
			m[i] = append(m[i], float32(at(i, j)))
		}
	}
	return m
}

func noise(rows, columns int, rng *rand.Rand) [][]float32 {
	return matrix(rows, columns, func(int, int) float64 { return rng.NormFloat64() })
}

func layerOf(t *testing.T, patterns [][]float32) *Layer {
	return must(Summarise(t.Context(), "layer", &metrics.Responses{Patterns: patterns}))[0]
}

// The values are rsatoolbox 0.2.0's.
func TestAgainstHumanIT(t *testing.T) {
	subjects, models, net := humanIT(t), rdms92(t, "92_modelRDMs.mat", ".RDM"), rdms92(t, "squeezenet_92_rdms.npz", "trained")
	for i, by := range []Similarity{RhoA, Spearman, TauA, Cosine, Whitened} {
		for name, row := range map[string]struct {
			rdm  RDM
			want [5]float64
		}{
			"animacy":  {models[0], [5]float64{0.3345, 0.3862, 0.2230, 0.7447, 0.4051}},
			"monkeyIT": {models[2], [5]float64{0.2963, 0.2963, 0.2009, 0.9884, 0.6501}},
			"pixels":   {rdms92(t, "squeezenet_92_rdms.npz", "pixels")[0], [5]float64{0.0791, 0.0791, 0.0526, 0.9767, 0.3963}},
			"pool1":    {net[0], [5]float64{0.1018, 0.1018, 0.0680, 0.9829, 0.5047}},
			"fire8":    {net[7], [5]float64{0.2294, 0.2294, 0.1553, 0.9870, 0.6138}},
		} {
			near(t, name+" by "+string(by), by.Score(row.rdm, subjects), row.want[i], 1e-4)
		}
		low, high, _ := by.Ceilings(subjects)
		near(t, "lower ceiling by "+string(by), low, []float64{0.3723, 0.3723, 0.2539, 0.9881, 0.6647}[i], 1e-4)
		near(t, "upper ceiling by "+string(by), high, []float64{0.6657, 0.6657, 0.4767, 0.9933, 0.8173}[i], 1e-4)
	}
}

func TestOnlyTheTrainedNetIsAboveControls(t *testing.T) {
	layers := func(rdms []RDM) (layers []*Layer) {
		for i, d := range rdms {
			layers = append(layers, &Layer{Name: string(rune('0' + i)), RDM: d})
		}
		return layers
	}
	const file = "squeezenet_92_rdms.npz"
	twins := slices.Collect(slices.Chunk(layers(rdms92(t, file, "shuffled")), 10))
	study := Study{Brain: brainOf(humanIT(t)), Model: layers(rdms92(t, file, "trained")), Pixels: layers(rdms92(t, file, "pixels"))[0], Twins: twins}
	a := must(Analyse(t.Context(), study, DefaultOptions()))
	if a.Verdict != AboveControls || a.Best != a.Layers[7] || a.AcrossSubjects {
		t.Errorf("got %s: %s", a.Verdict, a.Reason)
	}
	near(t, "the threshold", a.Threshold, 2.576, 1e-3)
	study.Twins = twins[1:]
	for name, model := range map[string][]*Layer{"a twin": twins[0], "noise": {layerOf(t, noise(92, 100, parallel.Rand(1, 0)))}} {
		if study.Model = model; must(Analyse(t.Context(), study, DefaultOptions())).Verdict != NotAboveControls {
			t.Errorf("%s is above controls", name)
		}
	}
	if study.Twins = nil; must(Analyse(t.Context(), study, DefaultOptions())).Verdict != metrics.Undetermined {
		t.Error("there is a verdict without twins")
	}
}

// The values are those of SciPy 1.18.1, scikit-learn 1.9.1's RidgeCV, and the formulas in NumPy.
func TestAgainstMacaqueV4(t *testing.T) {
	counts, features := values(t, "responses_210325.npy", ""), values(t, "squeezenet_v4_fire5.npy", "")
	brain := &metrics.Responses{Patterns: matrix(640, 50, func(i, u int) float64 {
		return stat.Mean(slices.DeleteFunc(slices.Clone(counts[(u*640+i)*10:][:10]), math.IsNaN), nil)
	})}
	for r := range 10 {
		brain.Repeats = append(brain.Repeats, matrix(640, 50, func(i, u int) float64 { return counts[(u*640+i)*10+r] }))
	}
	layer := layerOf(t, matrix(640, 1024, func(i, u int) float64 { return features[i*1024+u] }))
	a := must(Analyse(t.Context(), Study{Brain: brain, Model: []*Layer{layer}}, Options{Similarity: Spearman}))
	for name, pair := range map[string][2]float64{
		"Spearman": {a.Best.RSA.Value, 0.3115}, "predictivity": {a.Best.Predictivity.Value, 0.5540}, "its ceiling": {a.PredictivityCeiling.Value, 0.8631},
		"biased CKA": {must(BiasedCKA(layer, a.Brain)), 0.3277}, "CKA": {a.Best.CKA.Value, 0.3153},
		"ratio": {must(layer.ParticipationRatio()), 10.1350}, "slope": {must(layer.Slope(t.Context())), 1.7864}, "sparseness": {must(layer.Sparseness()), 0.3305},
		"V4's ratio": {must(a.Brain.ParticipationRatio()), 14.0555}, "V4's slope": {must(a.Brain.Slope(t.Context())), 1.3627}, "V4's sparseness": {must(a.Brain.Sparseness()), 0.2386},
		"predictivity one stimulus later": {must(layer.Predictivity(t.Context(), slices.Concat(brain.Patterns[639:], brain.Patterns[:639]))), 0.0397},
	} {
		near(t, name, pair[0], pair[1], 1e-4)
	}
}

// Each of these is far from 0 if the diagonal or a stimulus's own copy is
// kept, if CKA is biased, or if the folds leak.
func TestNoiseScoresNothing(t *testing.T) {
	const runs = 20
	subjects := humanIT(t)
	var rho, resampled, cka, predictivity float64
	for run := range runs {
		rng := parallel.Rand(1, run)
		narrow, wide := layerOf(t, noise(92, 100, rng)), layerOf(t, noise(92, 2000, rng))
		draws, _, _ := Bootstrap(t.Context(), []RDM{narrow.RDM}, subjects, 20, 1)
		rho, resampled = rho+RhoA.Score(narrow.RDM, subjects)/runs, resampled+stat.Mean(draws[0].Stimuli, nil)/runs
		cka += must(CKA(wide, layerOf(t, noise(92, 10_000, rng)))) / runs
		predictivity += must(wide.Predictivity(t.Context(), noise(92, 20, rng))) / runs
	}
	for name, x := range map[string]float64{"rho-a": rho, "its bootstrap": resampled, "CKA": cka} {
		near(t, name, x, 0, 0.01)
	}
	near(t, "predictivity", predictivity, 0, 0.02)
}

func TestGeometryOfAKnownSpectrum(t *testing.T) {
	rng := parallel.Rand(1, 0)
	layer := layerOf(t, matrix(600, 200, func(_, u int) float64 { return rng.NormFloat64() / math.Sqrt(float64(u+1)) }))
	near(t, "slope", must(layer.Slope(t.Context())), 1, 0.06)
	near(t, "ratio", must(layer.ParticipationRatio()), 5.878*5.878/1.640, 2) // (Σ 1/k)² / Σ 1/k²
}

func TestAResampledRankingIsThatOfTheCopies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		level := rapid.Map(rapid.IntRange(-3, 9), func(x int) float32 { return float32(x) })
		a, b := RDM(rapid.SliceOfN(level, 21, 21).Draw(t, "a")), RDM(rapid.SliceOfN(level, 21, 21).Draw(t, "b"))
		seed := rapid.Uint64().Draw(t, "seed")
		var drawn []int
		for i, times := range resample(7, parallel.Rand(seed, 0).IntN) {
			drawn = append(drawn, slices.Repeat([]int{i}, int(times))...)
		}
		var x, y RDM
		for k, i := range drawn {
			for _, j := range drawn[k:] {
				if i != j {
					x, y = append(x, float32(a.Between(i, j, 7))), append(y, float32(b.Between(i, j, 7)))
				}
			}
		}
		if draws, _, _ := Bootstrap(t.Context(), []RDM{a}, []RDM{b}, 1, seed); math.Abs(draws[0].Stimuli[0]-RhoA.Of(x, y)) > 1e-6 {
			t.Fatalf("got %v, want %v", draws[0].Stimuli[0], RhoA.Of(x, y))
		}
	})
}

func TestDissimilaritiesArePearsonsWhateverTheScale(t *testing.T) {
	for _, scale := range []float64{1, 1e-25, 1e25} {
		rng := parallel.Rand(2, 0)
		patterns := matrix(5, blockUnits+7, func(_, u int) float64 { return scale * (float64(u%9) + 100 + rng.NormFloat64()) })
		wide := func(i int) (row []float64) {
			for _, x := range patterns[i] {
				row = append(row, float64(x))
			}
			return row
		}
		near(t, "the dissimilarity", layerOf(t, patterns).RDM.Between(1, 3, 5), 1-stat.Correlation(wide(1), wide(3), nil), 1e-6)
	}
}

func TestBadStudiesAreRefused(t *testing.T) {
	rng := parallel.Rand(3, 0)
	constant := noise(20, 8, rng)
	clear(constant[6])
	for want, model := range map[string][][]float32{"responses to 21 stimuli, and the brain to 20": noise(21, 8, rng), "answer stimulus 7 alike": constant} {
		study := Study{Brain: &metrics.Responses{Patterns: noise(20, 8, rng)}, Model: []*Layer{layerOf(t, model)}}
		if _, err := Analyse(t.Context(), study, DefaultOptions()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := CKA(layerOf(t, noise(20, 8, rng)), layerOf(t, noise(21, 8, rng))); err == nil || !strings.Contains(err.Error(), "to 20 and to 21") {
		t.Errorf("CKA of different stimuli gave %v", err)
	}
}
