package paper

// The paper's own figures. Nothing is computed from them: they stand beside ours.

var printedLayers = map[string]struct{ shape, note string }{
	"conv1":  {shape: "108 × 88 × 6"},
	"pool1":  {shape: "54 × 44 × 6"},
	"conv2":  {shape: "50 × 40 × 16"},
	"pool2":  {shape: "25 × 20 × 64", note: "64 is a misprint for 16"},
	"dense":  {shape: "84"},
	"output": {shape: "40"},
}

// structureColumns are Table 3's headings, and the measures that they are.
var structureColumns = [8]struct{ heading, measure string }{
	{"k", "mean_degree"}, {"L", "path_length"}, {"C", "clustering"}, {"Lrand", "random_path_length"},
	{"Crand", "random_clustering"}, {"λ", "lambda"}, {"γ", "gamma"}, {"S", "sigma"},
}

var printedStructure = []struct {
	label, model string
	cells        [8]float64
	// why explains the cells that a correct program does not match.
	why string
}{
	{"BP 7-100-40", "bp:layers=7-100-40", [8]float64{127.8912, 1.5620, 0, 1.0287, 0.8700, 1.5184, 0, 0}, ""},
	{"BP 7-100-50-40", "bp:layers=7-100-50-40", [8]float64{156.3452, 1.6157, 0, 1.0458, 0.7936, 1.5450, 0, 0}, ""},
	{"DBN 944-100-40", "dbn:layers=944-100-40", [8]float64{363.0996, 1.8324, 0, 1.1855, 0.3350, 1.5465, 0, 0}, "a misprint"},
	{"DBN 944-100-100-40", "dbn:layers=944-100-100-40", [8]float64{366.2162, 1.8991, 0, 1.1988, 0.3093, 1.5842, 0, 0}, ""},
	{
		"LeNet5", "lenet5", [8]float64{114.9524, 1.9202, 0.0122, 1.0800, 0.6842, 1.7780, 0.0178, 0.0100},
		"the printed k and L merge the input with a feature map; a layered graph has C = 0",
	},
	{"KIII 20", "kiii:channels=20,wiring=paper", [8]float64{6.1805, 9.2780, 0.3922, 2.6850, 0.0465, 3.4556, 8.4369, 2.4423}, "a misprint"},
	{"KIII 30", "kiii:channels=30,wiring=paper", [8]float64{6.2280, 12.8617, 0.3912, 2.8773, 0.0323, 4.4701, 12.1218, 2.7117}, ""},
	{"KIII 50", "kiii:channels=50,wiring=paper", [8]float64{6.2684, 20.1139, 0.3903, 3.1305, 0.0200, 6.4250, 19.4884, 3.0332}, "rounded down in print"},
	{"KIII 80", "kiii:channels=80,wiring=paper", [8]float64{6.2921, 31.0493, 0.3898, 3.3711, 0.0128, 9.2103, 30.5400, 3.3158}, ""},
	{"KIII 100", "kiii:channels=100,wiring=paper", [8]float64{6.3002, 38.3516, 0.3896, 3.4872, 0.0103, 10.9980, 37.9081, 3.4468}, ""},
}

// signal is a row of Table 4 or 5: a stretch of one experiment.
type signal struct {
	label, experiment string
	// from and to bound the samples, counted from 0.
	from, to int
	printed  [3]float64
}

// The rows of Table 4. Its cells are the pairs 1–2, 1–5 and 1(1)–2(1).
var (
	bpPhases        = signal{"BP, 400 iterations", "bp", 0, 400, [3]float64{0.9999, 0.9984, 0.9357}}
	dbnPhases       = signal{"DBN, 200 epochs", "dbn", 0, 200, [3]float64{0.9997, 0.9999, 0.9998}}
	lenetPhases     = signal{"LeNet5, 200 epochs", "lenet5", 0, 200, [3]float64{0.9988, 0.9621, 0.9988}}
	kiiiPhases      = signal{"KIII standard wiring, 400 steps", "kiii", 0, 400, [3]float64{0.9571, 0.8552, 0.5630}}
	kiiiPaperPhases = signal{"KIII paper wiring, 400 steps", "kiii_paper_wiring", 0, 400, kiiiPhases.printed}

	table4Signals = []signal{bpPhases, dbnPhases, lenetPhases, kiiiPhases, kiiiPaperPhases}
)

// The rows of Table 5. Its cells are neurons 1, 2 and 5.
var (
	bpSeries     = signal{"BP, 3,000 iterations", "bp", 0, 3000, [3]float64{-334.7309, -334.6722, -330.8155}}
	dbnSeries    = signal{"DBN, 280 epochs", "dbn_long", 0, 280, [3]float64{-0.7451, -335.3171, 0.0301}}
	kiiiAtRest   = signal{"KIII, at rest", "kiii", 0, 1000, [3]float64{0.1878, 0.1400, 0.1367}}
	kiiiDriven   = signal{"KIII, stimulus on", "kiii", 1000, 2000, [3]float64{35.4569, -73.1063, -0.0560}}
	kiiiReleased = signal{"KIII, after it", "kiii", 2000, 3000, [3]float64{-0.0451, -0.0594, 0.1546}}

	table5Signals = []signal{bpSeries, dbnSeries, kiiiAtRest, kiiiDriven, kiiiReleased}
)
