package paper

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"bionic/internal/commands/chaos"
	"bionic/internal/commands/smallworld"
	"bionic/internal/commands/synchrony"
	"bionic/internal/report"
	"bionic/internal/result"
	"bionic/internal/target"
	"bionic/metrics"
)

// claim is one of the paper's conclusions, and how it is put to the test.
type claim struct {
	text string
	// paperRule and soundRule say in words when it holds.
	paperRule, soundRule string
	// control is something that is no brain, put to the same test.
	control             string
	onModels, onControl func(*judge) outcome
	caveat              string
}

type outcome struct {
	held     bool
	evidence string
}

// nearOne is just under the least PLV that the paper reports as near 1, 0.9357.
const nearOne = 0.9

var claims = []claim{
	{
		text:      "The three layered nets have PLV near 1",
		paperRule: fmt.Sprintf("all nine PLVs are %v or more", nearOne),
		soundRule: "each net is synchronous against surrogates",
		control:   "independent noises with an offset",
		onModels: func(j *judge) outcome {
			return j.locked(j.traces(bpPhases), j.traces(dbnPhases), j.traces(lenetPhases))
		},
		onControl: func(j *judge) outcome { return j.locked(j.noises(400, 10, 10, 10, 10)) },
	},
	{
		text:      "In KIII, PLV falls from 1–2 to 1–5 to M1–M2",
		paperRule: "the three PLVs fall in that order",
		soundRule: "they fall after filtering, and the neurons are synchronous",
		control:   "independent noises with falling offsets",
		onModels:  func(j *judge) outcome { return j.falling(j.traces(kiiiPhases)) },
		onControl: func(j *judge) outcome { return j.falling(j.noises(400, 10, 10, 2, 1)) },
		caveat:    "Tested on the standard wiring, which joins all channels alike, so 1–2 beats 1–5 only by chance. Table 4 also has the paper wiring.",
	},
	{
		text:      "BP is not chaotic; some DBN neurons may be",
		paperRule: "no BP neuron has a positive Wolf exponent",
		soundRule: "the verdict on BP's neurons is not chaotic",
		control:   "decaying curves",
		onModels:  func(j *judge) outcome { return j.orderly(j.traces(bpSeries)) },
		onControl: func(j *judge) outcome { return j.orderly(decays()) },
		caveat:    "No result could refute the part on DBN; Table 5 has its exponents. Both are series over training, so they describe the optimiser.",
	},
	{
		text:      "KIII is chaotic at rest, less so under a stimulus, and returns afterwards",
		paperRule: "the mean Wolf exponent is positive before and after, and lower between",
		soundRule: "the same of Benettin's exponent, with the verdict chaotic before and after",
		control:   "noise, a sine, noise",
		onModels:  (*judge).kiiiInterrupted,
		onControl: func(j *judge) outcome {
			return j.interrupted(valueOf(j.noises(1000, 0, 0, 0)), valueOf(sines()), valueOf(j.noises(1000, 0, 0, 0)))
		},
		caveat: "KIII's weights were chosen to make it chaotic at rest and regular under a stimulus, so this is no evidence for the paper.",
	},
	{
		text:      "KIII is the closest of the four to a nervous system",
		paperRule: "it passes more of the three tests than each other model",
		soundRule: "the same, with the sound verdicts",
		control:   "a ring lattice with offset noise for traces, in KIII's place",
		onModels: func(j *judge) outcome {
			return j.closest("kiii", target.Target{Name: "kiii"}, valueOf(j.traces(kiiiAtRest)))
		},
		onControl: func(j *judge) outcome {
			return j.closest("control", ring(), valueOf(j.noises(1000, 10, 10, 10, 10)))
		},
		caveat: "KIII's chaos, one of the three tests, was built in.",
	},
}

func numbers(values ...float64) string {
	words := make([]string, len(values))
	for i, x := range values {
		words[i] = report.Cell(cell(x))
	}
	return strings.Join(words, ", ")
}

func (j *judge) locked(nets ...*metrics.Traces) outcome {
	var plvs []float64
	var verdicts []string
	for _, net := range nets {
		if j.by == paperTests {
			plv := j.plv(net)
			plvs = append(plvs, plv[:]...)
		} else {
			verdicts = append(verdicts, j.run(synchrony.Command, valueOf(net)).Verdict)
		}
	}
	if j.by == paperTests {
		return outcome{slices.Min(plvs) >= nearOne, "least PLV " + numbers(slices.Min(plvs))}
	}
	return outcome{!slices.ContainsFunc(verdicts, func(v string) bool { return v != "synchronous" }), strings.Join(verdicts, ", ")}
}

func (j *judge) falling(traces *metrics.Traces) outcome {
	plv := j.plv(traces)
	o := outcome{plv[0] > plv[1] && plv[1] > plv[2], "PLV " + numbers(plv[:]...)}
	if j.by == soundTests {
		locked := j.locked(traces)
		o = outcome{o.held && locked.held, o.evidence + "; " + locked.evidence}
	}
	return o
}

func (j *judge) orderly(traces *metrics.Traces) outcome {
	if j.by == soundTests {
		verdict := j.run(chaos.Command, valueOf(traces), "record", "1-3").Verdict
		return outcome{verdict != "chaotic", verdict}
	}
	exponents := j.exponents(traces)
	return outcome{!slices.ContainsFunc(exponents[:], func(x float64) bool { return x > 0 }), "exponents " + numbers(exponents[:]...)}
}

// kiiiInterrupted uses the model itself for the sound test, since one second of
// one neuron is too little to show chaos. Benettin's method discards the first
// tenth of its run, which holds the stimulus of the third case.
func (j *judge) kiiiInterrupted() outcome {
	if j.by == paperTests {
		return j.interrupted(valueOf(j.traces(kiiiAtRest)), valueOf(j.traces(kiiiDriven)), valueOf(j.traces(kiiiReleased)))
	}
	kiii := target.Target{Name: "kiii"}
	return chaosInterrupted([3]*result.Result{
		j.run(chaos.Command, kiii), j.run(chaos.Command, kiii, "stimulus", "1-1000000"), j.run(chaos.Command, kiii, "stimulus", "1-1000"),
	})
}

func (j *judge) interrupted(before, during, after target.Target) outcome {
	if j.by == soundTests {
		return chaosInterrupted([3]*result.Result{j.run(chaos.Command, before), j.run(chaos.Command, during), j.run(chaos.Command, after)})
	}
	var means [3]float64
	for i, stretch := range []target.Target{before, during, after} {
		exponents := j.exponents(stretch.Traces)
		means[i] = stat.Mean(exponents[:], nil)
	}
	outer := min(means[0], means[2])
	return outcome{outer > 0 && means[1] < outer, "mean exponents " + numbers(means[:]...)}
}

func chaosInterrupted(stretches [3]*result.Result) outcome {
	var exponents [3]float64
	var words []string
	for i, r := range stretches {
		exponents[i] = value(r, "lyapunov")
		words = append(words, fmt.Sprintf("%s (%s)", r.Verdict, numbers(exponents[i])))
	}
	held := stretches[0].Verdict == "chaotic" && stretches[2].Verdict == "chaotic" && exponents[1] < min(exponents[0], exponents[2])
	return outcome{held, strings.Join(words, ", ")}
}

// closest sets a candidate against the three layered nets. By the sound tests, a
// candidate that can be run is judged as a running system.
func (j *judge) closest(name string, structure, activity target.Target) outcome {
	if j.by == soundTests && structure.Graph == nil {
		activity = structure
	}
	best := j.passes(structure, activity)
	o := outcome{true, fmt.Sprintf("tests passed: %s %d", name, best)}
	for i, s := range []signal{bpSeries, dbnSeries, lenetPhases} {
		passed := j.passes(target.Target{Name: fourModels[i]}, valueOf(j.traces(s)))
		o = outcome{o.held && passed < best, fmt.Sprintf("%s, %s %d", o.evidence, fourModels[i], passed)}
	}
	return o
}

func (j *judge) passes(structure, activity target.Target) (passed int) {
	for verdict, r := range map[string]*result.Result{
		"small-world": j.run(smallworld.Command, structure),
		"synchronous": j.run(synchrony.Command, activity),
		"chaotic":     j.run(chaos.Command, activity),
	} {
		if r.Verdict == verdict {
			passed++
		}
	}
	return passed
}
