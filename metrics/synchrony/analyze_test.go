package synchrony

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"bionic/internal/parallel"
	"bionic/internal/refuse"
	"bionic/metrics"
	"bionic/metrics/signal"
)

func traces(channels ...[]float64) *metrics.Traces {
	return &metrics.Traces{Channels: channels, Clock: metrics.Seconds, Rate: rate}
}

func analyze(t testing.TB, o Options, channels ...[]float64) *Analysis {
	t.Helper()
	a, err := Analyze(t.Context(), traces(channels...), o)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func with(change func(o *Options)) Options {
	o := Defaults()
	change(&o)
	return o
}

func wantVerdict(t *testing.T, a *Analysis, verdict Verdict, reason string) {
	t.Helper()
	if a.Verdict != verdict || !strings.Contains(a.Reason, reason) {
		t.Errorf("got %s, because %s; want %s, and %q", a.Verdict, a.Reason, verdict, reason)
	}
}

// noises returns white noises, each plus weight times one that they share, which
// reaches channel i after i samples.
func noises(channels, samples int, weight float64, rng *rand.Rand) (x [][]float64) {
	shared := signal.WhiteNoise(samples+channels, rng)
	for i := range channels {
		x = append(x, signal.WhiteNoise(samples, rng))
		floats.AddScaled(x[i], weight, shared[channels-i:][:samples])
	}
	return x
}

func TestEveryPairAgreesWithTheMeasureOfTwoSignals(t *testing.T) {
	// The second size is held in fixed point, in several tiles.
	for channels, tolerance := range map[int]float64{11: 1e-12, 170: 1e-5} {
		if testing.Short() && channels > 100 {
			continue
		}
		x := noises(channels, tenSeconds+300, 1, parallel.Rand(1, 0))
		x[1], x[4] = make([]float64, len(x[0])), sampled(len(x[0]), rising)
		for _, m := range []Measure{PLV, CiPLV, PPC, PLI, WPLI} {
			a := analyze(t, with(func(o *Options) { o.Band, o.Surrogates, o.Measure = alpha, 0, m }), x...)
			if !slices.Equal(a.Constant, []int{1}) || !slices.Equal(a.Quiet, []int{4}) {
				t.Fatalf("constant %v and quiet %v", a.Constant, a.Quiet)
			}
			for _, pair := range [][2]int{{0, 2}, {9, 3}, {5, channels - 1}, {channels - 1, channels - 8}, {channels - 2, channels - 1}, {7, 7}} {
				want, _ := m.Of(inAlpha(t, x[pair[0]]), inAlpha(t, x[pair[1]]))
				got, _ := a.At(a.Chosen, pair[0], pair[1])
				near(t, m, got, want, tolerance)
			}
			if _, ok := a.At(a.Chosen, 0, 4); ok {
				t.Error("a channel with no phase has a value")
			}
		}
	}
}

func TestIndependentNoisesPassOneTestInTwenty(t *testing.T) {
	a := analyze(t, with(func(o *Options) { o.Band = alpha }), noises(40, tenSeconds, 0, parallel.Rand(1, 0))...)
	wantVerdict(t, a, NotSynchronous, "")
	near(t, "the mean PLV", a.PLV.Mean, 0.12, 0.01)
	near(t, "its 95th percentile", stat.Quantile(0.95, stat.Empirical, slices.Sorted(slices.Values(a.PLV.Pairs)), nil), 0.24, 0.02)
	rejected := floats.Count(func(p float64) bool { return p <= Alpha }, a.PLV.Test.PairP)
	near(t, "the share rejected", float64(rejected)/float64(len(a.PLV.Pairs)), 0.05, 0.02)
	near(t, "the significant pairs", float64(a.PLV.Test.Significant()), 0, 0)
	near(t, "the order", stat.Mean(a.Order, nil), math.Sqrt(math.Pi/(4*40)), 0.02)
}

func TestFewLockedPairsAreFoundAmongMany(t *testing.T) {
	rng := parallel.Rand(2, 0)
	x := append(noises(3, 4*tenSeconds, 0.7, rng), noises(9, 4*tenSeconds, 0, rng)...)
	a := analyze(t, with(func(o *Options) { o.Band, o.Surrogates = alpha, 999 }), x...)
	wantVerdict(t, a, NotSynchronous, "")
	for _, pair := range [][2]int{{0, 1}, {0, 2}, {1, 2}} {
		if index, _ := a.Pair(pair[0], pair[1]); a.PLV.Test.PairP[index] > a.PLV.Test.Cutoff {
			t.Errorf("pair %v has p = %v", pair, a.PLV.Test.PairP[index])
		}
	}
	near(t, "the significant pairs", float64(a.PLV.Test.Significant()), 3, 1)
}

func TestEqualClocksAreUndetermined(t *testing.T) {
	for _, hertz := range []float64{10, 10.03, 10.06, 23.7} {
		for _, degrees := range []float64{0, 45} {
			a := analyze(t, Defaults(), cosine(hertz, 0), cosine(hertz, degrees), cosine(hertz, 2*degrees))
			wantVerdict(t, a, Undetermined, "clocks of equal frequency")
			near(t, "the band's middle", a.Band.centre(), hertz, 0.1)
			near(t, "the significant pairs", float64(a.PLV.Test.Significant()), 0, 0)
		}
	}
}

func TestSharedTrendsAreNotSynchrony(t *testing.T) {
	step := func(t float64) float64 { return math.Tanh((t - 200) / 3) }
	ramp := func(t float64) float64 { return 0.1 * t }
	for _, curves := range [][2]func(float64) float64{{rising, falling}, {rising, rising}, {step, step}, {ramp, ramp}} {
		for _, n := range []int{400, 3000} {
			wantVerdict(t, analyze(t, Defaults(), sampled(n, curves[0]), sampled(n, curves[1])), Undetermined, "oscillation")
		}
	}
	x := noises(4, tenSeconds, 0, parallel.Rand(1, 0))
	for _, y := range x {
		floats.AddScaled(y, 0.01, sampled(tenSeconds, ramp))
	}
	wantVerdict(t, analyze(t, with(func(o *Options) { o.Unfiltered = true }), x...), Undetermined, "shared trend")
}

func TestSparseSpikesHaveAPhase(t *testing.T) {
	rng := parallel.Rand(1, 0)
	spikes := func() []float64 {
		return sampled(4*tenSeconds, func(float64) float64 { return oneIf(rng.IntN(200) == 0) })
	}
	shared := spikes()
	wantVerdict(t, analyze(t, Defaults(), shared, shared, shared), Synchronous, "")
	wantVerdict(t, analyze(t, Defaults(), shared, spikes(), spikes()), NotSynchronous, "")
}

func TestTooLittleDataSaysHowMuchIsNeeded(t *testing.T) {
	x := noises(3, tenSeconds, 3, parallel.Rand(1, 0))
	first := func(n int, o Options) *Analysis { return analyze(t, o, x[0][:n], x[1][:n], x[2][:n]) }
	o := with(func(o *Options) { o.Band = alpha })
	needed, _ := strconv.Atoi(regexp.MustCompile(`at least (\d+) samples`).FindStringSubmatch(first(100, o).Reason)[1])
	if first(needed-1, o).Undefined == nil || first(needed, o).Undefined != nil {
		t.Errorf("%d samples are not just enough", needed)
	}
	for n := range 40 {
		for _, o := range []Options{Defaults(), with(func(o *Options) { o.Unfiltered = true }), with(func(o *Options) { o.Trim = 0 })} {
			if a := first(n, o); n < 20 && a.Verdict != Undetermined || strings.Contains(a.Reason, "NaN") {
				t.Errorf("%d samples: %s, because %s", n, a.Verdict, a.Reason)
			}
		}
	}
	wantVerdict(t, analyze(t, Defaults(), x[0]), Undetermined, "at least 2 channels")
	wantVerdict(t, analyze(t, with(func(o *Options) { o.Surrogates = 18 }), x...), Undetermined, "at least 19 surrogates")
	wantVerdict(t, analyze(t, Defaults(), cosine(10, 0)[:400], cosine(10, 30)[:400]), Undetermined, "and there are 400")
	for _, y := range x {
		floats.AddScaled(y, 20, cosine(10, 0))
	}
	wantVerdict(t, first(150, Defaults()), Undetermined, "and there are 150")
}

func TestBandFindsARhythmOnAFallingSpectrum(t *testing.T) {
	rng := parallel.Rand(1, 0)
	rhythm, _ := signal.NewBandPass(9, 11, rate)
	recording := traces()
	for range 8 {
		x := signal.PowerLawNoise(4*tenSeconds, 1.5, rng)
		floats.AddScaled(x, 2, rhythm.Apply(signal.WhiteNoise(len(x), rng)))
		floats.Add(x, slices.Repeat(cosine(50, 0), 4))
		recording.Channels = append(recording.Channels, x)
	}
	for unit, want := range map[string]float64{"uV": 10, "": 50} {
		recording.Unit = unit
		a, _ := Analyze(t.Context(), recording, with(func(o *Options) { o.Surrogates = 0 }))
		near(t, "the band's middle", a.Band.centre(), want, 0.3)
	}
}

func TestGainOffsetAndCoresChangeNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	k := Kuramoto{Oscillators: 9, Frequency: 10, Spread: 1, Noise: 1, Coupling: 10}
	x := k.Signals(tenSeconds, rate, parallel.Rand(1, 0))
	want := analyze(t, Defaults(), x...)
	wantVerdict(t, want, Synchronous, "")
	if runtime.GOMAXPROCS(5); !reflect.DeepEqual(analyze(t, Defaults(), x...), want) {
		t.Error("five threads give another result")
	}
	for i, y := range x {
		floats.AddConst(float64(1000*i), y)
		floats.Scale(math.Pow(10, float64(60*i-240)), y)
	}
	got := analyze(t, Defaults(), x...)
	if got.Reason != want.Reason || got.Band != want.Band || !floats.EqualApprox(got.PLV.Pairs, want.PLV.Pairs, 1e-9) {
		t.Errorf("rescaled: %s; before: %s", got.Reason, want.Reason)
	}
}

func TestThinningALargeTestKeepsItsNull(t *testing.T) {
	if testing.Short() {
		t.Skip("draws 8,000 surrogates")
	}
	x := noises(16, 2*tenSeconds, 0, parallel.Rand(1, 0))
	whole := analyze(t, with(func(o *Options) { o.Band = alpha }), x...).PLV.Test
	thinned := analyze(t, with(func(o *Options) { o.Band, o.Surrogates = alpha, 8000 }), x...).PLV.Test
	if whole.Step != 1 || thinned.Step != 12 {
		t.Errorf("steps of %d and %d", whole.Step, thinned.Step)
	}
	near(t, "the thinned null", stat.Mean(thinned.Means, nil), stat.Mean(whole.Means, nil), 0.003)
}

func TestWindowsShowWhenLockingStarts(t *testing.T) {
	x := noises(2, 4*tenSeconds, 0, parallel.Rand(1, 0))
	copy(x[1][2*tenSeconds:], x[0][2*tenSeconds:])
	a := analyze(t, with(func(o *Options) { o.Band, o.Window = alpha, 2000 }), x...)
	near(t, "the windows", float64(len(a.Course)), 8, 0)
	near(t, "the first window's middle", a.CourseAt[0], 189+999.5, 0)
	near(t, "the first window", a.Course[0], 0, 0.3)
	near(t, "the last window", a.Course[7], 1, 1e-3)
}

func TestLockingOverTrials(t *testing.T) {
	const trials, length = 30, 500
	draw := func(phase func(rng *rand.Rand) (a, b float64)) *Analysis {
		rng, x := parallel.Rand(1, 0), make([][]float64, 2)
		for range trials {
			a, b := phase(rng)
			x[0], x[1] = append(x[0], cosine(10, a)[:length]...), append(x[1], cosine(10, b)[:length]...)
		}
		return analyze(t, with(func(o *Options) { o.Band, o.Trials = alpha, trials }), x...)
	}
	coupled := draw(func(rng *rand.Rand) (float64, float64) { a := 360 * rng.Float64(); return a, a + 40 })
	wantVerdict(t, coupled, Synchronous, "")
	near(t, "the times", float64(len(coupled.Course)), length-2*189, 0)
	near(t, "the course", floats.Min(coupled.Course), 1, 1e-3)
	near(t, "the null", stat.Mean(coupled.PLV.Test.Means, nil), math.Sqrt(math.Pi/(4*trials)), 0.03)
	// Each of these trials has a PLV of 1 over time.
	wantVerdict(t, draw(func(rng *rand.Rand) (float64, float64) { return 360 * rng.Float64(), 360 * rng.Float64() }), NotSynchronous, "")
	wantVerdict(t, draw(func(*rand.Rand) (float64, float64) { return 0, 40 }), Undetermined, "shared onset")
}

func TestRefusals(t *testing.T) {
	x := noises(3, 1000, 0, parallel.Rand(1, 0))
	for want, c := range map[string]struct {
		channels [][]float64
		change   func(o *Options)
	}{
		"PLV over time":              {x, func(o *Options) { o.Trials = 1 }},
		"do not make 3 trials":       {x, func(o *Options) { o.Trials = 3 }},
		"half the sampling rate":     {x, func(o *Options) { o.Band = Band{100, 130} }},
		"trim is 0.5":                {x, func(o *Options) { o.Trim = 0.5 }},
		"longer than":                {x, func(o *Options) { o.Window = 1000 }},
		"unknown measure":            {x, func(o *Options) { o.Measure = "coherence" }},
		"channel 2 has 9":            {[][]float64{x[0], x[1][:9]}, func(*Options) {}},
		"channel 2: sample 1 is NaN": {[][]float64{{1, 2}, {math.NaN(), 2}}, func(*Options) {}},
		"1000000 channels":           {slices.Repeat([][]float64{x[0][:4]}, 1e6), func(*Options) {}},
	} {
		if _, err := Analyze(t.Context(), traces(c.channels...), with(c.change)); !refuse.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Analyze(ctx, traces(x...), Defaults()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func BenchmarkAllPairs(b *testing.B) {
	x := noises(1000, 10000, 1, parallel.Rand(1, 0))
	for b.Loop() {
		analyze(b, with(func(o *Options) { o.Unfiltered, o.Trim, o.Surrogates = true, 0, 0 }), x...)
	}
}

func BenchmarkDefaults(b *testing.B) {
	x := noises(64, 15000, 1, parallel.Rand(1, 0))
	for b.Loop() {
		analyze(b, with(func(o *Options) { o.Band = alpha }), x...)
	}
}
