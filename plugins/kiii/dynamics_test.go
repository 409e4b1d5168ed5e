package kiii

import (
	"math"
	"math/cmplx"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"bionic/metrics/signal"
	"bionic/sdk"
	"bionic/sdk/client"
	"bionic/sdk/sdktest"
)

// The expected values in this package come from two prototypes, an edge list in
// Go and layer sums in C, which were written apart from it and agree.

// exact returns the parameters of a run from the fixed initial state, with no noise.
func exact(wiring string) sdk.Params {
	return sdk.Params{"channels": 20, "wiring": wiring, "learn": false, "settle": 0, "noise": 0.0, "jitter": 0.0}
}

func fromStart(t testing.TB, params sdk.Params) (*experiment, *simulator) {
	e, err := newExperiment(&sdk.Request{Params: params})
	if err != nil {
		t.Fatal(err)
	}
	s := newSimulator(e.network)
	s.restore(e.start)
	return e, s
}

func record(t *testing.T, req *sdk.Request) *client.Recording {
	t.Helper()
	recording, err := sdktest.Start(t, Model{}).Run(t.Context(), req, client.RunOptions{TrainedGraph: true})
	if err != nil {
		t.Fatal(err)
	}
	return recording
}

func TestStates(t *testing.T) {
	for _, c := range []struct {
		wiring     string
		stimulated bool
		steps      int
		want       [5]float64 // x of P:1, M1:1, G1:5, E1 and D4
	}{
		{"standard", false, 1, [5]float64{0, 7.23074048e-03, 1.00930796e-03, 1.84455745e-04, 0}},
		{"standard", false, 10, [5]float64{1.29679030e-05, 7.21046739e-02, 4.94751165e-02, 6.59598576e-03, -3.10108983e-06}},
		{"standard", false, 100, [5]float64{-6.53883401e-03, -2.04939129e-01, 9.59646031e-04, -1.02362764e-03, 4.94793046e-03}},
		{"standard", false, 2000, [5]float64{8.08073763e-01, 7.32611600e-01, -1.03923910e+00, 1.30969038e-01, -7.57022292e-02}},
		{"standard", true, 1, [5]float64{2.82835589e-05, 3.03666778e-02, 1.19615543e-03, 2.00372192e-04, 0}},
		{"standard", true, 10, [5]float64{5.57729618e-02, 1.17140983e+00, 5.47433152e-01, 5.28071408e-02, -6.13193524e-06}},
		{"standard", true, 100, [5]float64{7.76236864e-01, 1.30120751e+00, 3.83256412e+00, 1.17444773e-01, -4.79510819e-02}},
		{"paper", false, 1, [5]float64{0, 7.24330770e-03, 9.98535960e-04, 3.54132568e-04, 0}},
		{"paper", false, 10, [5]float64{2.30297248e-05, 6.03537351e-02, 3.04556532e-02, 9.85346026e-03, -5.75109870e-06}},
		{"paper", false, 100, [5]float64{-6.94245683e-03, -1.77530204e-01, 6.43338703e-02, -5.64238332e-03, 6.54324337e-03}},
	} {
		_, s := fromStart(t, exact(c.wiring))
		if c.stimulated {
			s.stimulate(testStimulus(20))
		}
		for range c.steps {
			s.step()
		}
		tolerance := 1e-8
		if c.steps > 100 {
			tolerance = 1e-6
		}
		for i, node := range []int{s.first(cP), s.first(cM1), s.first(cG1) + 4, s.first(cE1), s.first(cD4)} {
			if !(math.Abs(s.state[node]-c.want[i]) <= tolerance*math.Abs(c.want[i])) {
				t.Errorf("%+v: value %d is %.9g", c, i, s.state[node])
			}
		}
	}
}

// exponents runs Benettin's method through the plugin, and returns the largest
// exponent, per second, between each two successive marks.
func exponents(t *testing.T, req *sdk.Request, marks ...int) []float64 {
	system, err := sdktest.Start(t, Model{}).System(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	const gap, interval = 1e-8, 50
	state, twin := system.State, append([]float64(nil), system.State...)
	twin[2*req.Params.Int("channels")] += gap
	rates := make([]float64, len(marks)-1)
	for sample := 0; sample < marks[len(rates)]; sample += interval {
		if err := system.Advance(t.Context(), [][]float64{state, twin}, sample, interval); err != nil {
			t.Fatal(err)
		}
		growth := floats.Distance(state, twin, 2) / gap
		floats.Sub(twin, state)
		floats.AddScaledTo(twin, state, 1/growth, twin)
		for i := range rates {
			if marks[i] <= sample && sample < marks[i+1] {
				rates[i] += math.Log(growth) * system.Rate / float64(marks[i+1]-marks[i])
			}
		}
	}
	return rates
}

// Long chaotic runs depend on rounding, so these are ranges.
func TestChaosAtRestAndOrderUnderAStimulus(t *testing.T) {
	if testing.Short() {
		t.Skip("simulates minutes")
	}
	const transient, length = 500, 20500
	for _, c := range []struct {
		wiring string
		// The stimulus is on for the first samples, and the measurement begins at from.
		stimulated, from                      int
		lowest, highest, sd, peak, gammaShare float64
	}{
		{"standard", 0, 0, 4, 12, 1.54, 42, 0.85},
		{"standard", length, 0, -1, 1, 2.38, 43, 0.86},
		{"standard", 2000, 2000, 4, 12, 1.53, 39, 0.85},
		{"paper", 0, 0, -1, 1, 1.19, 46, 0.97},
		{"paper", length, 0, 0, 12, 2.83, 52, 0.94},
	} {
		req := &sdk.Request{Params: exact(c.wiring), Samples: c.from + length, Record: []string{"M1:1"}}
		req.Params["settle"] = 1000
		if c.stimulated > 0 {
			req.Stimuli = []sdk.Stimulus{{To: c.stimulated}}
		}
		rate := exponents(t, req, c.from+transient, c.from+length)[0]
		x := record(t, req).Channels[0][c.from+transient:]
		power := signal.Welch(x, sampleRate, 1000).Power
		sd, peak, share := stat.PopStdDev(x, nil), float64(floats.MaxIdx(power)), floats.Sum(power[20:81])/floats.Sum(power)
		slack := 0.03
		if c.wiring == "paper" && c.stimulated > 0 {
			slack = 0.12 // This run wanders between attractors.
		}
		if rate < c.lowest || rate > c.highest || math.Abs(sd/c.sd-1) > slack || math.Abs(peak-c.peak) > 4 || math.Abs(share-c.gammaShare) > slack {
			t.Errorf("exponent %g, SD %g, peak %g Hz, share of power in 20-80 Hz %g; want %+v", rate, sd, peak, share, c)
		}
	}
}

func TestOtherSizesAreChaoticAtRest(t *testing.T) {
	if testing.Short() {
		t.Skip("simulates minutes")
	}
	for _, channels := range []int{5, 50, 100} {
		req := &sdk.Request{Params: sdk.Params{"channels": channels, "learn": false}}
		if rate := exponents(t, req, 500, 20500)[0]; rate < 4 || rate > 12 {
			t.Errorf("%d channels: the exponent is %g per second, want 4 to 12", channels, rate)
		}
	}
}

func papersRun(wiring string) *sdk.Request {
	return &sdk.Request{
		Params: exact(wiring), Samples: 3000, Stimuli: []sdk.Stimulus{{From: 1000, To: 2000}},
		Record: []string{"M1:1-2", "M1:5", "M2:1"},
	}
}

func TestThePapersRun(t *testing.T) {
	x := record(t, papersRun("standard")).Channels[0]
	rates := exponents(t, papersRun("standard"), 0, 1000, 2000, 3000)
	for i, want := range []struct{ sd, rate float64 }{{1.3936, 9.9}, {2.5178, 1.4}, {1.5127, 3.5}} {
		if sd := stat.PopStdDev(x[1000*i:][:1000], nil); math.Abs(sd-want.sd) > 1e-4 || math.Abs(rates[i]-want.rate) > 0.06 {
			t.Errorf("second %d: SD %g and exponent %g, want %+v", i+1, sd, rates[i], want)
		}
	}
}

func TestPhaseLocking(t *testing.T) {
	for wiring, windows := range map[string]map[int][3]float64{
		"standard": {0: {1, 1, 0.1422}, 1000: {0.9995, 0.9997, 0.9846}},
		"paper":    {0: {0.9757, 0.9195, 0.1596}, 1000: {0.9516, 0.8087, 0.9562}},
	} {
		channels := record(t, papersRun(wiring)).Channels
		for from, want := range windows {
			analytic := func(i int) []complex128 { return signal.Analytic(signal.Demean(channels[i][from:][:400])) }
			for i := range want {
				var sum complex128
				other := analytic(i + 1)
				for k, z := range analytic(0) {
					sum += cmplx.Rect(1.0/400, cmplx.Phase(z/other[k]))
				}
				if math.Abs(cmplx.Abs(sum)-want[i]) > 1e-4 {
					t.Errorf("%s from sample %d: PLV %d is %g, want %g", wiring, from, i, cmplx.Abs(sum), want[i])
				}
			}
		}
	}
}

func BenchmarkOneSecond(b *testing.B) {
	for name, n := range map[string]*network{
		"20": newNetwork(20, false), "20learned": newNetwork(20, false).plastic(),
		"100": newNetwork(100, false), "100learned": newNetwork(100, false).plastic(),
		"100paper": newNetwork(100, true), "1000": newNetwork(1000, false),
	} {
		b.Run(name, func(b *testing.B) {
			s := newSimulator(n)
			s.state[n.first(cM1)] = 0.1
			for b.Loop() {
				_ = s.run(b.Context(), sampleRate)
			}
		})
	}
}
