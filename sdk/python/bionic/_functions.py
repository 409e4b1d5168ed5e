# Written by `make generate` from the commands' declarations.
# mypy: disable-error-code="empty-body"
"""The commands as functions."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal

from ._commands import command as _command
from ._values import Result, Value

__version__ = "0.2.0"

Path = str | PathLike[str]
Text = str | float | Sequence[str | float]

__all__ = [
    "evaluate",
    "compare",
    "checkpoints",
    "score",
    "smallworld",
    "synchrony",
    "chaos",
    "activity",
    "representation",
    "spikes",
    "criticality",
    "run",
    "paper",
    "calibrate",
    "references",
    "contrast",
    "sweep",
    "sweep_status",
    "sweep_task",
    "verify",
    "models",
    "plugin_new",
    "plugin_check",
    "plugin_add",
    "plugin_remove",
    "kernel_install",
    "doctor",
    "read",
]


@_command
def evaluate(
    target: Any,
    inputs: Any = None,
    *,
    params: Mapping[str, Any] | None = None,
    preprocess: Any = None,
    convention: Literal["sound", "paper"] = "sound",
    seed: int = 1,
    seeds: int = 1,
    references: Path | Any | None = None,
    without: Text | Sequence[Text] | None = None,
    data: Path | Any = "builtin",
    level: Literal["unit", "neuron"] = "unit",
    samples: int = 0,
    stimulus: Text | Sequence[Text] | None = None,
    layers: Text | None = None,
    untrained: bool = False,
    quick: bool = False,
    variable: Text | None = None,
    as_: Literal["auto", "graph", "traces", "spikes", "edges", "matrix"] = "auto",
    header: Literal["auto", "yes", "no"] = "auto",
    ends: Text | None = None,
    channels: Literal["auto", "columns", "rows"] = "auto",
    time_unit: Literal["auto", "s", "ms", "us", "ns", "min", "h", "days", "steps"] = "auto",
    record: Text | None = None,
    exclude: Text | None = None,
    reference: Text | None = None,
    rate: float = 0,
    range: Text | None = None,
    epochs: Text | None = None,
    around: Text | None = None,
    nulls: int | None = None,
    null: Literal["degree", "gnm", "layers"] | None = None,
    directed: bool = False,
    weighted: bool = False,
    threshold: float | None = None,
    density: float | None = None,
    keep: float | None = None,
    negative: Literal["auto", "magnitude", "drop"] = "auto",
    correlation: Literal["auto", "yes", "no"] = "auto",
    low_degree: Literal["zero", "skip"] = "zero",
    sources: int = 0,
    also: Text | Sequence[Text] | None = None,
    positions: Path | Any | None = None,
    connectivity: Literal["pearson", "partial", "envelope", "plv", "ciplv", "pli", "wpli", "ppc"] | None = None,
    band: Text | None = None,
    trim: Text = "auto",
    surrogates: Text | None = None,
    measure: Literal["plv", "ciplv", "pli", "wpli", "ppc"] = "plv",
    window: int = 0,
    trials: int = 0,
    unmixed: bool = False,
    keep_hum: bool = False,
    method: Literal["auto", "benettin", "jacobian", "rosenstein", "kantz", "wolf", "transverse"] = "auto",
    dim: int = 0,
    delay: int = 0,
    max_delay: int = 0,
    embedding: Literal["false-neighbours", "cao", "cc"] = "false-neighbours",
    theiler: int = -1,
    steps: int = 0,
    fit: Text | None = None,
    spectrum: int = 0,
    brain: Path | Any | None = None,
    brain_variable: Text | None = None,
    stimuli: Path | Any | None = None,
    similarity: Literal["rho-a", "spearman", "tau-a", "cosine", "whitened"] = "rho-a",
    bootstraps: int = 1000,
    twins: int = 5,
    count_bin: float = 0.1,
    tiling_reach: float = 0.02,
    paired_units: int = 2000,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
) -> Result:
    r"""Run every test that applies to a target, with verdicts.

    The score comes first, except under convention="paper". Then come the tests of each kind of data that the
    target has. Their options do not change the score, which is measured as its references were.

    A target is a PyTorch module followed by example inputs, a Model, an array, a sparse matrix, a pandas frame, a
    networkx graph, a model's name or a file. A dict names targets by its keys. params sets a model's parameters.

    Parameters
    ----------
    convention
        use tests against nulls, or the 2021 paper's arithmetic
    seed : N
        seed of everything random
    seeds : N
        give means and intervals over this many seeds, from seed= up
    references : FILE.json
        score: score against this table, made by bionic references
    without : GROUP
        score: leave this species or laboratory out of the references
    data : builtin|orl|PATH
        images that a model learns from
    level
        what a node of a model is: a unit (a feature map or a dense neuron), or every neuron
    samples : N
        samples to simulate; 0 leaves it to the model
    stimulus : FROM-TO[:V,V…]
        apply a stimulus on these samples, counted from 1: the model's test pattern, or the values after a colon
    layers : NAMES|all
        the layers of a model to measure; otherwise a recurrent net gives its recurrent units
    untrained
        measure a model with its first weights
    quick
        train a model on its short budget
    variable : NAME
        the array, sheet or weight column to read, in a file that holds several
    as_
        what a file holds; edges and matrix are the two forms of a graph
    header
        whether a table's first row names its columns
    ends : A,B
        the two columns of an edge list that hold its nodes, by name or place
    channels
        where a table's channels are; a wide table needs this
    time_unit
        the unit of a file's times; steps gives no rate
    record : LIST
        neurons or channels to use, such as hidden1:1-8,output
    exclude : LIST
        neurons or channels to leave out
    reference : average|LIST
        subtract the mean of all good channels, or of those named
    rate : HZ
        samples a second; 0 takes it from the source
    range : FROM-TO
        use only these samples, counted from 1, or these seconds, as in 10s-30s
    epochs : EVENT
        cut a trial around each annotation or marker of this name
    around : FROM,TO
        the seconds from its event at which a trial begins and ends
    nulls : N
        smallworld: null graphs of each kind; 0 for none; by default as many as take about a second, from 5 to 199
    null
        smallworld: what a random null keeps: the degrees (the default), only the number of edges, or the degrees
        between each two layers
    directed
        smallworld: keep the direction of edges
    weighted
        smallworld: use the weights, as strengths
    threshold : W
        smallworld: keep only edges whose weight has at least this magnitude
    density : FRACTION
        smallworld: keep the strongest edges, up to this share of all pairs of nodes; 1 keeps every edge of a dense
        graph
    keep : FRACTION
        smallworld: keep this share of the edges, the strongest
    negative
        smallworld: what becomes of negative weights; auto takes a model's magnitudes, and refuses a file's where an
        option uses weights
    correlation
        smallworld: whether the weights are correlations, which are then also tested against noise; auto tells by
        their values
    low_degree
        smallworld: how a node with fewer than two neighbours counts in the mean clustering
    sources : N
        smallworld: estimate the path length from this many random nodes; 0 samples only a very large graph
    also : LIST
        smallworld: more measures: efficiency, squares, modules, assortativity, rich-club, motifs, nodes, or all
    positions : FILE
        smallworld: coordinates of the nodes, for wiring cost and a spatial null: a row a node, with its name or in
        order
    connectivity
        smallworld: measure the functional network of a recording or of a model's traces
    band : LO-HI
        smallworld, synchrony: band to filter to, in Hz or, with no rate, cycles a sample; auto, the default, finds
        the rhythm, and none only removes the mean
    trim : FRACTION
        synchrony: share of the samples to drop at each end; auto drops the filter's settling time
    surrogates : N
        as in synchrony, chaos
    measure
        synchrony: measure of the matrix, the pairs and the windows; ciplv, pli and wpli are blind to zero lag
    window : N
        synchrony: also measure in half-overlapping windows of this many samples
    trials : N
        synchrony: the samples are this many trials of one length; measure over trials and not over time
    unmixed
        synchrony: each channel is one unit's own state, as in a simulation, so locking needs no lag
    keep_hum
        synchrony: do not take a narrow line at 50 or 60 Hz, or a harmonic, for mains hum
    method
        chaos: run this method alone; auto takes benettin for a running model, and otherwise jacobian, which replaces
        transverse
    dim : N
        chaos: embedding dimension; 0 chooses it
    delay : N
        chaos: embedding delay, in samples; 0 chooses it
    max_delay : N
        chaos: longest delay to try, in samples; 0 chooses it
    embedding
        chaos: how the dimension is chosen; cc also chooses the delay
    theiler : N
        chaos: samples within which states are not neighbours; -1 takes the mean period
    steps : N
        chaos: samples to follow neighbours for, or steps to run a model for; 0 chooses them
    fit : FROM-TO
        chaos: steps of the divergence curve to fit, counted from 0
    spectrum : N
        chaos: exponents of a model to compute; 0 takes all of up to 10 variables, and otherwise 1
    brain : NAME|FILE
        representation: human-it, macaque-v4, or a file of responses or dissimilarities
    brain_variable : NAME
        representation: the array to read, in a brain's file that holds several
    stimuli : PATH
        representation: what the brain was shown: a folder or zip of images, or an array with the stimuli first
    similarity
        representation: how RSA compares dissimilarities; rho-a alone has intervals, and decides the verdict
    bootstraps : N
        representation: draws of the stimuli, for intervals and the verdict
    twins : N
        representation: untrained copies of the model, as controls
    count_bin : S
        spikes: width of the bins of the correlation, in seconds
    tiling_reach : S
        spikes: how near two spikes must be for the STTC, in seconds
    paired_units : N
        spikes: most units, evenly spaced, that pairing and the STTC take
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing
    """


@_command
def compare(
    *targets: Any,
    params: Mapping[str, Any] | None = None,
    preprocess: Any = None,
    convention: Literal["sound", "paper"] = "sound",
    seed: int = 1,
    seeds: int = 1,
    references: Path | Any | None = None,
    without: Text | Sequence[Text] | None = None,
    data: Path | Any = "builtin",
    level: Literal["unit", "neuron"] = "unit",
    samples: int = 0,
    stimulus: Text | Sequence[Text] | None = None,
    layers: Text | None = None,
    untrained: bool = False,
    quick: bool = False,
    variable: Text | None = None,
    as_: Literal["auto", "graph", "traces", "spikes", "edges", "matrix"] = "auto",
    header: Literal["auto", "yes", "no"] = "auto",
    ends: Text | None = None,
    channels: Literal["auto", "columns", "rows"] = "auto",
    time_unit: Literal["auto", "s", "ms", "us", "ns", "min", "h", "days", "steps"] = "auto",
    record: Text | None = None,
    exclude: Text | None = None,
    reference: Text | None = None,
    rate: float = 0,
    range: Text | None = None,
    epochs: Text | None = None,
    around: Text | None = None,
    nulls: int | None = None,
    null: Literal["degree", "gnm", "layers"] | None = None,
    directed: bool = False,
    weighted: bool = False,
    threshold: float | None = None,
    density: float | None = None,
    keep: float | None = None,
    negative: Literal["auto", "magnitude", "drop"] = "auto",
    correlation: Literal["auto", "yes", "no"] = "auto",
    low_degree: Literal["zero", "skip"] = "zero",
    sources: int = 0,
    also: Text | Sequence[Text] | None = None,
    positions: Path | Any | None = None,
    connectivity: Literal["pearson", "partial", "envelope", "plv", "ciplv", "pli", "wpli", "ppc"] | None = None,
    band: Text | None = None,
    trim: Text = "auto",
    surrogates: Text | None = None,
    measure: Literal["plv", "ciplv", "pli", "wpli", "ppc"] = "plv",
    window: int = 0,
    trials: int = 0,
    unmixed: bool = False,
    keep_hum: bool = False,
    method: Literal["auto", "benettin", "jacobian", "rosenstein", "kantz", "wolf", "transverse"] = "auto",
    dim: int = 0,
    delay: int = 0,
    max_delay: int = 0,
    embedding: Literal["false-neighbours", "cao", "cc"] = "false-neighbours",
    theiler: int = -1,
    steps: int = 0,
    fit: Text | None = None,
    spectrum: int = 0,
    brain: Path | Any | None = None,
    brain_variable: Text | None = None,
    stimuli: Path | Any | None = None,
    similarity: Literal["rho-a", "spearman", "tau-a", "cosine", "whitened"] = "rho-a",
    bootstraps: int = 1000,
    twins: int = 5,
    count_bin: float = 0.1,
    tiling_reach: float = 0.02,
    paired_units: int = 2000,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
) -> Result:
    r"""Evaluate several targets side by side.

    With no target it compares the paper's four models: bp, dbn, lenet5 and kiii. They are ranked by score, and
    then each test's verdict and key measures follow. Each target's whole evaluation is in json=True and report=.

    A target is a PyTorch module followed by example inputs, a Model, an array, a sparse matrix, a pandas frame, a
    networkx graph, a model's name or a file. A dict names targets by its keys. params sets a model's parameters.

    Parameters
    ----------
    convention
        use tests against nulls, or the 2021 paper's arithmetic
    seed : N
        seed of everything random
    seeds : N
        give means and intervals over this many seeds, from seed= up
    references : FILE.json
        score: score against this table, made by bionic references
    without : GROUP
        score: leave this species or laboratory out of the references
    data : builtin|orl|PATH
        images that a model learns from
    level
        what a node of a model is: a unit (a feature map or a dense neuron), or every neuron
    samples : N
        samples to simulate; 0 leaves it to the model
    stimulus : FROM-TO[:V,V…]
        apply a stimulus on these samples, counted from 1: the model's test pattern, or the values after a colon
    layers : NAMES|all
        the layers of a model to measure; otherwise a recurrent net gives its recurrent units
    untrained
        measure a model with its first weights
    quick
        train a model on its short budget
    variable : NAME
        the array, sheet or weight column to read, in a file that holds several
    as_
        what a file holds; edges and matrix are the two forms of a graph
    header
        whether a table's first row names its columns
    ends : A,B
        the two columns of an edge list that hold its nodes, by name or place
    channels
        where a table's channels are; a wide table needs this
    time_unit
        the unit of a file's times; steps gives no rate
    record : LIST
        neurons or channels to use, such as hidden1:1-8,output
    exclude : LIST
        neurons or channels to leave out
    reference : average|LIST
        subtract the mean of all good channels, or of those named
    rate : HZ
        samples a second; 0 takes it from the source
    range : FROM-TO
        use only these samples, counted from 1, or these seconds, as in 10s-30s
    epochs : EVENT
        cut a trial around each annotation or marker of this name
    around : FROM,TO
        the seconds from its event at which a trial begins and ends
    nulls : N
        smallworld: null graphs of each kind; 0 for none; by default as many as take about a second, from 5 to 199
    null
        smallworld: what a random null keeps: the degrees (the default), only the number of edges, or the degrees
        between each two layers
    directed
        smallworld: keep the direction of edges
    weighted
        smallworld: use the weights, as strengths
    threshold : W
        smallworld: keep only edges whose weight has at least this magnitude
    density : FRACTION
        smallworld: keep the strongest edges, up to this share of all pairs of nodes; 1 keeps every edge of a dense
        graph
    keep : FRACTION
        smallworld: keep this share of the edges, the strongest
    negative
        smallworld: what becomes of negative weights; auto takes a model's magnitudes, and refuses a file's where an
        option uses weights
    correlation
        smallworld: whether the weights are correlations, which are then also tested against noise; auto tells by
        their values
    low_degree
        smallworld: how a node with fewer than two neighbours counts in the mean clustering
    sources : N
        smallworld: estimate the path length from this many random nodes; 0 samples only a very large graph
    also : LIST
        smallworld: more measures: efficiency, squares, modules, assortativity, rich-club, motifs, nodes, or all
    positions : FILE
        smallworld: coordinates of the nodes, for wiring cost and a spatial null: a row a node, with its name or in
        order
    connectivity
        smallworld: measure the functional network of a recording or of a model's traces
    band : LO-HI
        smallworld, synchrony: band to filter to, in Hz or, with no rate, cycles a sample; auto, the default, finds
        the rhythm, and none only removes the mean
    trim : FRACTION
        synchrony: share of the samples to drop at each end; auto drops the filter's settling time
    surrogates : N
        as in synchrony, chaos
    measure
        synchrony: measure of the matrix, the pairs and the windows; ciplv, pli and wpli are blind to zero lag
    window : N
        synchrony: also measure in half-overlapping windows of this many samples
    trials : N
        synchrony: the samples are this many trials of one length; measure over trials and not over time
    unmixed
        synchrony: each channel is one unit's own state, as in a simulation, so locking needs no lag
    keep_hum
        synchrony: do not take a narrow line at 50 or 60 Hz, or a harmonic, for mains hum
    method
        chaos: run this method alone; auto takes benettin for a running model, and otherwise jacobian, which replaces
        transverse
    dim : N
        chaos: embedding dimension; 0 chooses it
    delay : N
        chaos: embedding delay, in samples; 0 chooses it
    max_delay : N
        chaos: longest delay to try, in samples; 0 chooses it
    embedding
        chaos: how the dimension is chosen; cc also chooses the delay
    theiler : N
        chaos: samples within which states are not neighbours; -1 takes the mean period
    steps : N
        chaos: samples to follow neighbours for, or steps to run a model for; 0 chooses them
    fit : FROM-TO
        chaos: steps of the divergence curve to fit, counted from 0
    spectrum : N
        chaos: exponents of a model to compute; 0 takes all of up to 10 variables, and otherwise 1
    brain : NAME|FILE
        representation: human-it, macaque-v4, or a file of responses or dissimilarities
    brain_variable : NAME
        representation: the array to read, in a brain's file that holds several
    stimuli : PATH
        representation: what the brain was shown: a folder or zip of images, or an array with the stimuli first
    similarity
        representation: how RSA compares dissimilarities; rho-a alone has intervals, and decides the verdict
    bootstraps : N
        representation: draws of the stimuli, for intervals and the verdict
    twins : N
        representation: untrained copies of the model, as controls
    count_bin : S
        spikes: width of the bins of the correlation, in seconds
    tiling_reach : S
        spikes: how near two spikes must be for the STTC, in seconds
    paired_units : N
        spikes: most units, evenly spaced, that pairing and the STTC take
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing
    """


@_command
def checkpoints(
    *targets: Any,
    params: Mapping[str, Any] | None = None,
    preprocess: Any = None,
    convention: Literal["sound", "paper"] = "sound",
    seed: int = 1,
    seeds: int = 1,
    references: Path | Any | None = None,
    without: Text | Sequence[Text] | None = None,
    data: Path | Any = "builtin",
    level: Literal["unit", "neuron"] = "unit",
    samples: int = 0,
    stimulus: Text | Sequence[Text] | None = None,
    layers: Text | None = None,
    untrained: bool = False,
    quick: bool = False,
    variable: Text | None = None,
    as_: Literal["auto", "graph", "traces", "spikes", "edges", "matrix"] = "auto",
    header: Literal["auto", "yes", "no"] = "auto",
    ends: Text | None = None,
    channels: Literal["auto", "columns", "rows"] = "auto",
    time_unit: Literal["auto", "s", "ms", "us", "ns", "min", "h", "days", "steps"] = "auto",
    record: Text | None = None,
    exclude: Text | None = None,
    reference: Text | None = None,
    rate: float = 0,
    range: Text | None = None,
    epochs: Text | None = None,
    around: Text | None = None,
    nulls: int | None = None,
    null: Literal["degree", "gnm", "layers"] | None = None,
    directed: bool = False,
    weighted: bool = False,
    threshold: float | None = None,
    density: float | None = None,
    keep: float | None = None,
    negative: Literal["auto", "magnitude", "drop"] = "auto",
    correlation: Literal["auto", "yes", "no"] = "auto",
    low_degree: Literal["zero", "skip"] = "zero",
    sources: int = 0,
    also: Text | Sequence[Text] | None = None,
    positions: Path | Any | None = None,
    connectivity: Literal["pearson", "partial", "envelope", "plv", "ciplv", "pli", "wpli", "ppc"] | None = None,
    band: Text | None = None,
    trim: Text = "auto",
    surrogates: Text | None = None,
    measure: Literal["plv", "ciplv", "pli", "wpli", "ppc"] = "plv",
    window: int = 0,
    trials: int = 0,
    unmixed: bool = False,
    keep_hum: bool = False,
    method: Literal["auto", "benettin", "jacobian", "rosenstein", "kantz", "wolf", "transverse"] = "auto",
    dim: int = 0,
    delay: int = 0,
    max_delay: int = 0,
    embedding: Literal["false-neighbours", "cao", "cc"] = "false-neighbours",
    theiler: int = -1,
    steps: int = 0,
    fit: Text | None = None,
    spectrum: int = 0,
    brain: Path | Any | None = None,
    brain_variable: Text | None = None,
    stimuli: Path | Any | None = None,
    similarity: Literal["rho-a", "spearman", "tau-a", "cosine", "whitened"] = "rho-a",
    bootstraps: int = 1000,
    twins: int = 5,
    count_bin: float = 0.1,
    tiling_reach: float = 0.02,
    paired_units: int = 2000,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
) -> Result:
    r"""Follow every measure through training.

    Evaluates each checkpoint as compare does, and gives a table and a figure of the measures against the training
    step. A folder stands for its .onnx files and saved runs (.npz). The step is the number in a name that follows
    "step" or "epoch", or else the only one that differs between the names.

    In Python, checkpoints(saved, net, inputs) also takes a folder of .pt files, or a dict of state dicts by step.

    A target is a PyTorch module followed by example inputs, a Model, an array, a sparse matrix, a pandas frame, a
    networkx graph, a model's name or a file. A dict names targets by its keys. params sets a model's parameters.

    Parameters
    ----------
    convention
        use tests against nulls, or the 2021 paper's arithmetic
    seed : N
        seed of everything random
    seeds : N
        give means and intervals over this many seeds, from seed= up
    references : FILE.json
        score: score against this table, made by bionic references
    without : GROUP
        score: leave this species or laboratory out of the references
    data : builtin|orl|PATH
        images that a model learns from
    level
        what a node of a model is: a unit (a feature map or a dense neuron), or every neuron
    samples : N
        samples to simulate; 0 leaves it to the model
    stimulus : FROM-TO[:V,V…]
        apply a stimulus on these samples, counted from 1: the model's test pattern, or the values after a colon
    layers : NAMES|all
        the layers of a model to measure; otherwise a recurrent net gives its recurrent units
    untrained
        measure a model with its first weights
    quick
        train a model on its short budget
    variable : NAME
        the array, sheet or weight column to read, in a file that holds several
    as_
        what a file holds; edges and matrix are the two forms of a graph
    header
        whether a table's first row names its columns
    ends : A,B
        the two columns of an edge list that hold its nodes, by name or place
    channels
        where a table's channels are; a wide table needs this
    time_unit
        the unit of a file's times; steps gives no rate
    record : LIST
        neurons or channels to use, such as hidden1:1-8,output
    exclude : LIST
        neurons or channels to leave out
    reference : average|LIST
        subtract the mean of all good channels, or of those named
    rate : HZ
        samples a second; 0 takes it from the source
    range : FROM-TO
        use only these samples, counted from 1, or these seconds, as in 10s-30s
    epochs : EVENT
        cut a trial around each annotation or marker of this name
    around : FROM,TO
        the seconds from its event at which a trial begins and ends
    nulls : N
        smallworld: null graphs of each kind; 0 for none; by default as many as take about a second, from 5 to 199
    null
        smallworld: what a random null keeps: the degrees (the default), only the number of edges, or the degrees
        between each two layers
    directed
        smallworld: keep the direction of edges
    weighted
        smallworld: use the weights, as strengths
    threshold : W
        smallworld: keep only edges whose weight has at least this magnitude
    density : FRACTION
        smallworld: keep the strongest edges, up to this share of all pairs of nodes; 1 keeps every edge of a dense
        graph
    keep : FRACTION
        smallworld: keep this share of the edges, the strongest
    negative
        smallworld: what becomes of negative weights; auto takes a model's magnitudes, and refuses a file's where an
        option uses weights
    correlation
        smallworld: whether the weights are correlations, which are then also tested against noise; auto tells by
        their values
    low_degree
        smallworld: how a node with fewer than two neighbours counts in the mean clustering
    sources : N
        smallworld: estimate the path length from this many random nodes; 0 samples only a very large graph
    also : LIST
        smallworld: more measures: efficiency, squares, modules, assortativity, rich-club, motifs, nodes, or all
    positions : FILE
        smallworld: coordinates of the nodes, for wiring cost and a spatial null: a row a node, with its name or in
        order
    connectivity
        smallworld: measure the functional network of a recording or of a model's traces
    band : LO-HI
        smallworld, synchrony: band to filter to, in Hz or, with no rate, cycles a sample; auto, the default, finds
        the rhythm, and none only removes the mean
    trim : FRACTION
        synchrony: share of the samples to drop at each end; auto drops the filter's settling time
    surrogates : N
        as in synchrony, chaos
    measure
        synchrony: measure of the matrix, the pairs and the windows; ciplv, pli and wpli are blind to zero lag
    window : N
        synchrony: also measure in half-overlapping windows of this many samples
    trials : N
        synchrony: the samples are this many trials of one length; measure over trials and not over time
    unmixed
        synchrony: each channel is one unit's own state, as in a simulation, so locking needs no lag
    keep_hum
        synchrony: do not take a narrow line at 50 or 60 Hz, or a harmonic, for mains hum
    method
        chaos: run this method alone; auto takes benettin for a running model, and otherwise jacobian, which replaces
        transverse
    dim : N
        chaos: embedding dimension; 0 chooses it
    delay : N
        chaos: embedding delay, in samples; 0 chooses it
    max_delay : N
        chaos: longest delay to try, in samples; 0 chooses it
    embedding
        chaos: how the dimension is chosen; cc also chooses the delay
    theiler : N
        chaos: samples within which states are not neighbours; -1 takes the mean period
    steps : N
        chaos: samples to follow neighbours for, or steps to run a model for; 0 chooses them
    fit : FROM-TO
        chaos: steps of the divergence curve to fit, counted from 0
    spectrum : N
        chaos: exponents of a model to compute; 0 takes all of up to 10 variables, and otherwise 1
    brain : NAME|FILE
        representation: human-it, macaque-v4, or a file of responses or dissimilarities
    brain_variable : NAME
        representation: the array to read, in a brain's file that holds several
    stimuli : PATH
        representation: what the brain was shown: a folder or zip of images, or an array with the stimuli first
    similarity
        representation: how RSA compares dissimilarities; rho-a alone has intervals, and decides the verdict
    bootstraps : N
        representation: draws of the stimuli, for intervals and the verdict
    twins : N
        representation: untrained copies of the model, as controls
    count_bin : S
        spikes: width of the bins of the correlation, in seconds
    tiling_reach : S
        spikes: how near two spikes must be for the STTC, in seconds
    paired_units : N
        spikes: most units, evenly spaced, that pairing and the STTC take
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing
    """


@_command
def score(
    *targets: Any,
    params: Mapping[str, Any] | None = None,
    references: Path | Any | None = None,
    without: Text | Sequence[Text] | None = None,
    seed: int = 1,
    data: Path | Any = "builtin",
    level: Literal["unit", "neuron"] = "unit",
    samples: int = 0,
    stimulus: Text | Sequence[Text] | None = None,
    layers: Text | None = None,
    untrained: bool = False,
    quick: bool = False,
    variable: Text | None = None,
    as_: Literal["auto", "graph", "traces", "spikes", "edges", "matrix"] = "auto",
    header: Literal["auto", "yes", "no"] = "auto",
    ends: Text | None = None,
    channels: Literal["auto", "columns", "rows"] = "auto",
    time_unit: Literal["auto", "s", "ms", "us", "ns", "min", "h", "days", "steps"] = "auto",
    record: Text | None = None,
    exclude: Text | None = None,
    reference: Text | None = None,
    rate: float = 0,
    range: Text | None = None,
    epochs: Text | None = None,
    around: Text | None = None,
    seeds: int = 1,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
) -> Result:
    r"""Give the bionic degree: how near a target lies to real nervous systems.

    The degree runs from 0 to 1, and is the mean of three parts: structure, synchrony and dynamics. Each index of
    a part counts by how near it lies to its range in real connectomes, recordings or spike trains, so more is not
    always better. A model that an input drives is scored at rest.

    A part that cannot be measured is missing, and the degree covers the rest. Where several targets are ranked, a
    part that a model lacks counts as 0, and a file that lacks one is not ranked.

    A target is a PyTorch module followed by example inputs, a Model, an array, a sparse matrix, a pandas frame, a
    networkx graph, a model's name or a file. A dict names targets by its keys. params sets a model's parameters.

    Parameters
    ----------
    references : FILE.json
        score against this table, made by bionic references
    without : GROUP
        leave this species or laboratory out of the references
    seed : N
        seed of everything random
    data : builtin|orl|PATH
        images that a model learns from
    level
        what a node of a model is: a unit (a feature map or a dense neuron), or every neuron
    samples : N
        samples to simulate; 0 leaves it to the model
    stimulus : FROM-TO[:V,V…]
        apply a stimulus on these samples, counted from 1: the model's test pattern, or the values after a colon
    layers : NAMES|all
        the layers of a model to measure; otherwise a recurrent net gives its recurrent units
    untrained
        measure a model with its first weights
    quick
        train a model on its short budget
    variable : NAME
        the array, sheet or weight column to read, in a file that holds several
    as_
        what a file holds; edges and matrix are the two forms of a graph
    header
        whether a table's first row names its columns
    ends : A,B
        the two columns of an edge list that hold its nodes, by name or place
    channels
        where a table's channels are; a wide table needs this
    time_unit
        the unit of a file's times; steps gives no rate
    record : LIST
        neurons or channels to use, such as hidden1:1-8,output
    exclude : LIST
        neurons or channels to leave out
    reference : average|LIST
        subtract the mean of all good channels, or of those named
    rate : HZ
        samples a second; 0 takes it from the source
    range : FROM-TO
        use only these samples, counted from 1, or these seconds, as in 10s-30s
    epochs : EVENT
        cut a trial around each annotation or marker of this name
    around : FROM,TO
        the seconds from its event at which a trial begins and ends
    seeds : N
        give means and intervals over this many seeds, from seed= up
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing

    Returns
    -------
    bionic_degree
        mean of the parts that could be measured
    structure
        how near its indices lie to those of real connectomes
    synchrony
        how near its indices lie to those of real recordings
    dynamics
        how near its indices lie to those of real recordings
    non_brain_share
        share of real networks that are no brains whose structure scores as high
    small_world
        1 if smallworld finds a small world, else 0
    excess_clustering
        (C - C₀)/(1 - C₀), against nulls of the same degrees
    excess_modularity
        (Q - Q₀)/max(Q, Q₀), against nulls of the same degrees
    excess_inequality
        the degrees' Gini coefficient, beyond that of a random graph
    relative_efficiency
        global efficiency over that of nulls of the same degrees
    phase_locking
        typical phase locking of two channels, less chance
    lagged_locking
        the part of the phase locking that has a lag
    pairing
        typical correlation of two units' spike counts, less chance
    spectral_slope
        χ of 1/f^χ from 4 to 32 Hz
    fast_slope
        χ of 1/f^χ from 18 to 44 Hz
    burstiness
        how much more a band's amplitude varies than in Gaussian noise
    irreversibility
        skewness of the increments
    impulsiveness
        ln(kurtosis/3) of the increments
    comodulation
        rank correlation between the bands' powers
    persistence
        rank correlation of power over half a second
    periodicity
        largest autocorrelation at 0.6 to 3 s
    rate_spread
        SD over units of log₁₀ rate
    lv
        local variation of the intervals; 1 for a Poisson train
    """


@_command
def smallworld(
    target: Any,
    inputs: Any = None,
    *,
    params: Mapping[str, Any] | None = None,
    nulls: int | None = None,
    null: Literal["degree", "gnm", "layers"] | None = None,
    directed: bool = False,
    weighted: bool = False,
    threshold: float | None = None,
    density: float | None = None,
    keep: float | None = None,
    negative: Literal["auto", "magnitude", "drop"] = "auto",
    correlation: Literal["auto", "yes", "no"] = "auto",
    low_degree: Literal["zero", "skip"] = "zero",
    sources: int = 0,
    also: Text | Sequence[Text] | None = None,
    positions: Path | Any | None = None,
    connectivity: Literal["pearson", "partial", "envelope", "plv", "ciplv", "pli", "wpli", "ppc"] | None = None,
    band: Text | None = None,
    convention: Literal["sound", "paper"] = "sound",
    seed: int = 1,
    data: Path | Any = "builtin",
    level: Literal["unit", "neuron"] = "unit",
    samples: int = 0,
    stimulus: Text | Sequence[Text] | None = None,
    layers: Text | None = None,
    untrained: bool = False,
    quick: bool = False,
    variable: Text | None = None,
    as_: Literal["auto", "graph", "traces", "spikes", "edges", "matrix"] = "auto",
    header: Literal["auto", "yes", "no"] = "auto",
    ends: Text | None = None,
    channels: Literal["auto", "columns", "rows"] = "auto",
    time_unit: Literal["auto", "s", "ms", "us", "ns", "min", "h", "days", "steps"] = "auto",
    record: Text | None = None,
    exclude: Text | None = None,
    reference: Text | None = None,
    rate: float = 0,
    range: Text | None = None,
    epochs: Text | None = None,
    around: Text | None = None,
    seeds: int = 1,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
) -> Result:
    r"""Measure a network's structure against null graphs.

    Measures path length and clustering, and sets them against random graphs of the same degrees and against ring
    lattices.

    The verdict is small-world, lattice-like, random-like, not small-world (too few triangles) or undetermined. By
    default the graph is simple, undirected and binary, and the path length is over the pairs that can reach each
    other.

    A dense weighted graph is judged by its strongest edges, at densities 0.05, 0.1 and 0.2. Correlations are also
    set against those of noise, and with connectivity= against surrogates of the series.

    A target is a PyTorch module followed by example inputs, a Model, an array, a sparse matrix, a pandas frame, a
    networkx graph, a model's name or a file. A dict names targets by its keys. params sets a model's parameters.

    Parameters
    ----------
    nulls : N
        null graphs of each kind; 0 for none; by default as many as take about a second, from 5 to 199
    null
        what a random null keeps: the degrees (the default), only the number of edges, or the degrees between each two
        layers
    directed
        keep the direction of edges
    weighted
        use the weights, as strengths
    threshold : W
        keep only edges whose weight has at least this magnitude
    density : FRACTION
        keep the strongest edges, up to this share of all pairs of nodes; 1 keeps every edge of a dense graph
    keep : FRACTION
        keep this share of the edges, the strongest
    negative
        what becomes of negative weights; auto takes a model's magnitudes, and refuses a file's where an option uses
        weights
    correlation
        whether the weights are correlations, which are then also tested against noise; auto tells by their values
    low_degree
        how a node with fewer than two neighbours counts in the mean clustering
    sources : N
        estimate the path length from this many random nodes; 0 samples only a very large graph
    also : LIST
        more measures: efficiency, squares, modules, assortativity, rich-club, motifs, nodes, or all
    positions : FILE
        coordinates of the nodes, for wiring cost and a spatial null: a row a node, with its name or in order
    connectivity
        measure the functional network of a recording or of a model's traces
    band : LO-HI
        band to filter to, in Hz or, with no rate, cycles a sample; auto, the default, finds the rhythm, and none only
        removes the mean
    convention
        use tests against nulls, or the 2021 paper's arithmetic
    seed : N
        seed of everything random
    data : builtin|orl|PATH
        images that a model learns from
    level
        what a node of a model is: a unit (a feature map or a dense neuron), or every neuron
    samples : N
        samples to simulate; 0 leaves it to the model
    stimulus : FROM-TO[:V,V…]
        apply a stimulus on these samples, counted from 1: the model's test pattern, or the values after a colon
    layers : NAMES|all
        the layers of a model to measure; otherwise a recurrent net gives its recurrent units
    untrained
        measure a model with its first weights
    quick
        train a model on its short budget
    variable : NAME
        the array, sheet or weight column to read, in a file that holds several
    as_
        what a file holds; edges and matrix are the two forms of a graph
    header
        whether a table's first row names its columns
    ends : A,B
        the two columns of an edge list that hold its nodes, by name or place
    channels
        where a table's channels are; a wide table needs this
    time_unit
        the unit of a file's times; steps gives no rate
    record : LIST
        neurons or channels to use, such as hidden1:1-8,output
    exclude : LIST
        neurons or channels to leave out
    reference : average|LIST
        subtract the mean of all good channels, or of those named
    rate : HZ
        samples a second; 0 takes it from the source
    range : FROM-TO
        use only these samples, counted from 1, or these seconds, as in 10s-30s
    epochs : EVENT
        cut a trial around each annotation or marker of this name
    around : FROM,TO
        the seconds from its event at which a trial begins and ends
    seeds : N
        give means and intervals over this many seeds, from seed= up
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing

    Returns
    -------
    sigma
        gamma over lambda; it grows with the number of nodes
    path_length
        L, the mean shortest path over the pairs that have one
    clustering
        C, the mean of the nodes' clustering coefficients
    omega
        near -1 for a lattice, 0 for a small world and 1 for a random graph
    phi
        small-world propensity
    gamma
        C over that of the random nulls
    lambda_
        L over that of the random nulls
    nodes
        nodes, with those that have no edge
    edges
        edges that were measured
    mean_degree
        twice the edges over the nodes
    density
        share of the possible edges that exist
    reachable_share
        share of the pairs that have a path
    global_efficiency
        mean of 1/distance, with 0 for no path
    transitivity
        three times the triangles over the connected triples
    component_share
        share of the nodes that are in the largest component
    component_path_length
        L of the largest component
    component_clustering
        C of the largest component
    random_path_length
        mean L of the random nulls
    random_clustering
        mean C of the random nulls
    lattice_path_length
        mean L of the ring lattices
    lattice_clustering
        mean C of the ring lattices
    moved_share
        share of the graph's edges that a random null lacks
    correlation_clustering
        C of the strongest correlations, which is set against that of noise
    correlation_gamma
        that C over the nulls'
    wiring_correlation
        correlation of a model's functional network with its wiring, both as magnitudes
    wiring_cost
        summed length of the edges, each times its magnitude with weighted=True
    mean_edge_length
        mean distance between an edge's ends
    weight_distance_correlation
        correlation of an edge's magnitude with its length, before pruning
    spatial_clustering
        C of the binary, undirected graph, which is set against spatial nulls
    spatial_gamma
        that C over the spatial nulls'
    spatial_moved_share
        share of the graph's edges that a spatial null lacks
    exceeds_space
        1 if clustering exceeds the spatial nulls', and 0 if distance can explain it
    local_efficiency
        mean global efficiency among each node's neighbours
    square_clustering
        mean share of a node's possible four-cycles that exist
    modularity
        Newman's Q of the best split found
    modules
        modules in that split
    assortativity
        correlation of the degrees at an edge's ends
    """


@_command
def synchrony(
    target: Any,
    inputs: Any = None,
    *,
    params: Mapping[str, Any] | None = None,
    band: Text | None = None,
    trim: Text = "auto",
    surrogates: int | None = None,
    measure: Literal["plv", "ciplv", "pli", "wpli", "ppc"] = "plv",
    window: int = 0,
    trials: int = 0,
    unmixed: bool = False,
    keep_hum: bool = False,
    matrix: Path | None = None,
    convention: Literal["sound", "paper"] = "sound",
    seed: int = 1,
    data: Path | Any = "builtin",
    samples: int = 0,
    stimulus: Text | Sequence[Text] | None = None,
    layers: Text | None = None,
    untrained: bool = False,
    quick: bool = False,
    variable: Text | None = None,
    as_: Literal["auto", "graph", "traces", "spikes", "edges", "matrix"] = "auto",
    header: Literal["auto", "yes", "no"] = "auto",
    channels: Literal["auto", "columns", "rows"] = "auto",
    time_unit: Literal["auto", "s", "ms", "us", "ns", "min", "h", "days", "steps"] = "auto",
    record: Text | None = None,
    exclude: Text | None = None,
    reference: Text | None = None,
    rate: float = 0,
    range: Text | None = None,
    epochs: Text | None = None,
    around: Text | None = None,
    seeds: int = 1,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
) -> Result:
    r"""Measure the phase locking of every pair of channels, and test it against chance.

    Each channel is filtered around the strongest rhythm, and its phase is taken by the Hilbert transform. The
    phase-locking value (PLV) must beat that of surrogates, in which the channels are shifted against each other.

    The verdict is synchronous, not synchronous or undetermined; zero-lag where a shared reference or volume
    conduction could explain the locking; or input-driven where a model loses it without its input.

    A target is a PyTorch module followed by example inputs, a Model, an array, a sparse matrix, a pandas frame, a
    networkx graph, a model's name or a file. A dict names targets by its keys. params sets a model's parameters.

    Parameters
    ----------
    band : LO-HI
        band to filter to, in Hz or, with no rate, cycles a sample; auto, the default, finds the rhythm, and none only
        removes the mean
    trim : FRACTION
        share of the samples to drop at each end; auto drops the filter's settling time
    surrogates : N
        surrogates to test against; 0 skips the test (default 999, or 199 for a large test)
    measure
        measure of the matrix, the pairs and the windows; ciplv, pli and wpli are blind to zero lag
    window : N
        also measure in half-overlapping windows of this many samples
    trials : N
        the samples are this many trials of one length; measure over trials and not over time
    unmixed
        each channel is one unit's own state, as in a simulation, so locking needs no lag
    keep_hum
        do not take a narrow line at 50 or 60 Hz, or a harmonic, for mains hum
    matrix : OUT.npy
        write the measure of every pair as a square array, with NaN where it is undefined
    convention
        use tests against nulls, or the 2021 paper's arithmetic
    seed : N
        seed of everything random
    data : builtin|orl|PATH
        images that a model learns from
    samples : N
        samples to simulate; 0 leaves it to the model
    stimulus : FROM-TO[:V,V…]
        apply a stimulus on these samples, counted from 1: the model's test pattern, or the values after a colon
    layers : NAMES|all
        the layers of a model to measure; otherwise a recurrent net gives its recurrent units
    untrained
        measure a model with its first weights
    quick
        train a model on its short budget
    variable : NAME
        the array, sheet or weight column to read, in a file that holds several
    as_
        what a file holds; edges and matrix are the two forms of a graph
    header
        whether a table's first row names its columns
    channels
        where a table's channels are; a wide table needs this
    time_unit
        the unit of a file's times; steps gives no rate
    record : LIST
        neurons or channels to use, such as hidden1:1-8,output
    exclude : LIST
        neurons or channels to leave out
    reference : average|LIST
        subtract the mean of all good channels, or of those named
    rate : HZ
        samples a second; 0 takes it from the source
    range : FROM-TO
        use only these samples, counted from 1, or these seconds, as in 10s-30s
    epochs : EVENT
        cut a trial around each annotation or marker of this name
    around : FROM,TO
        the seconds from its event at which a trial begins and ends
    seeds : N
        give means and intervals over this many seeds, from seed= up
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing

    Returns
    -------
    mean_plv
        phase-locking value, averaged over pairs
    excess_plv
        mean PLV less its mean on surrogates
    rest_plv
        mean PLV of a driven model without its input
    lag_consistency
        how steadily the most lagged pair keeps its lag from block to block; mixing gives its null
    significant_share : of pairs
        pairs that beat their surrogates, at a false-discovery rate of 0.05
    kuramoto_order
        length of the channels' mean unit phasor, averaged over time
    metastability
        standard deviation of the Kuramoto order over time
    channels
        channels, before any is left out
    samples
        samples of each channel, before trimming
    trials
        trials that locking was measured over
    band_low
        lower edge of the band
    band_high
        upper edge of the band
    lowest_plv
        PLV in the window, or at the time of a trial, where its mean is least
    highest_plv
        PLV where its mean is greatest
    mean_ciplv
        ciPLV, averaged over pairs
    lowest_ciplv
        ciPLV in the window, or at the time of a trial, where its mean is least
    highest_ciplv
        ciPLV where its mean is greatest
    mean_pli
        PLI, averaged over pairs
    lowest_pli
        PLI in the window, or at the time of a trial, where its mean is least
    highest_pli
        PLI where its mean is greatest
    mean_wpli
        wPLI, averaged over pairs
    lowest_wpli
        wPLI in the window, or at the time of a trial, where its mean is least
    highest_wpli
        wPLI where its mean is greatest
    mean_ppc
        PPC, averaged over pairs
    lowest_ppc
        PPC in the window, or at the time of a trial, where its mean is least
    highest_ppc
        PPC where its mean is greatest
    """


@_command
def chaos(
    target: Any,
    inputs: Any = None,
    *,
    params: Mapping[str, Any] | None = None,
    method: Literal["auto", "benettin", "jacobian", "rosenstein", "kantz", "wolf", "transverse"] = "auto",
    dim: int = 0,
    delay: int = 0,
    max_delay: int = 0,
    embedding: Literal["false-neighbours", "cao", "cc"] = "false-neighbours",
    theiler: int = -1,
    steps: int = 0,
    fit: Text | None = None,
    surrogates: int = -1,
    spectrum: int = 0,
    convention: Literal["sound", "paper"] = "sound",
    seed: int = 1,
    data: Path | Any = "builtin",
    samples: int = 0,
    stimulus: Text | Sequence[Text] | None = None,
    layers: Text | None = None,
    untrained: bool = False,
    quick: bool = False,
    variable: Text | None = None,
    as_: Literal["auto", "graph", "traces", "spikes", "edges", "matrix"] = "auto",
    header: Literal["auto", "yes", "no"] = "auto",
    channels: Literal["auto", "columns", "rows"] = "auto",
    time_unit: Literal["auto", "s", "ms", "us", "ns", "min", "h", "days", "steps"] = "auto",
    record: Text | None = None,
    exclude: Text | None = None,
    reference: Text | None = None,
    rate: float = 0,
    range: Text | None = None,
    epochs: Text | None = None,
    around: Text | None = None,
    seeds: int = 1,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
) -> Result:
    r"""Measure the largest Lyapunov exponent, and tell chaos from order and noise.

    A model that can be run from any state gets its true exponent, by Benettin's method. Anything else is analysed
    as series: five evenly spread channels, or those that record= names.

    Noise has a positive exponent too. So a series is chaotic only if neighbouring states part exponentially and
    it can be predicted better than its surrogates.

    The verdict is chaotic, periodic, converging, stable, stochastic or undetermined. Exponents are in nats a
    second, or a sample where there is no rate.

    A target is a PyTorch module followed by example inputs, a Model, an array, a sparse matrix, a pandas frame, a
    networkx graph, a model's name or a file. A dict names targets by its keys. params sets a model's parameters.

    Parameters
    ----------
    method
        run this method alone; auto takes benettin for a running model, and otherwise jacobian, which replaces
        transverse
    dim : N
        embedding dimension; 0 chooses it
    delay : N
        embedding delay, in samples; 0 chooses it
    max_delay : N
        longest delay to try, in samples; 0 chooses it
    embedding
        how the dimension is chosen; cc also chooses the delay
    theiler : N
        samples within which states are not neighbours; -1 takes the mean period
    steps : N
        samples to follow neighbours for, or steps to run a model for; 0 chooses them
    fit : FROM-TO
        steps of the divergence curve to fit, counted from 0
    surrogates : N
        surrogates in the test for determinism; 0 skips it, and -1 takes up to 99
    spectrum : N
        exponents of a model to compute; 0 takes all of up to 10 variables, and otherwise 1
    convention
        use tests against nulls, or the 2021 paper's arithmetic
    seed : N
        seed of everything random
    data : builtin|orl|PATH
        images that a model learns from
    samples : N
        samples to simulate; 0 leaves it to the model
    stimulus : FROM-TO[:V,V…]
        apply a stimulus on these samples, counted from 1: the model's test pattern, or the values after a colon
    layers : NAMES|all
        the layers of a model to measure; otherwise a recurrent net gives its recurrent units
    untrained
        measure a model with its first weights
    quick
        train a model on its short budget
    variable : NAME
        the array, sheet or weight column to read, in a file that holds several
    as_
        what a file holds; edges and matrix are the two forms of a graph
    header
        whether a table's first row names its columns
    channels
        where a table's channels are; a wide table needs this
    time_unit
        the unit of a file's times; steps gives no rate
    record : LIST
        neurons or channels to use, such as hidden1:1-8,output
    exclude : LIST
        neurons or channels to leave out
    reference : average|LIST
        subtract the mean of all good channels, or of those named
    rate : HZ
        samples a second; 0 takes it from the source
    range : FROM-TO
        use only these samples, counted from 1, or these seconds, as in 10s-30s
    epochs : EVENT
        cut a trial around each annotation or marker of this name
    around : FROM,TO
        the seconds from its event at which a trial begins and ends
    seeds : N
        give means and intervals over this many seeds, from seed= up
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing

    Returns
    -------
    lyapunov
        the rate at which nearby states part
    kaplan_yorke
        the attractor's dimension, from the exponents
    starts_elsewhere
        other starts that reach another attractor
    prediction_ratio
        the prediction error over the surrogates' median
    prediction_error : SD
        of predicting a state from its neighbours
    correlation_dimension
        the attractor's dimension, from a series
    zero_one
        0 for regular motion, 1 for chaos or noise
    mean_period
        the inverse of the mean frequency
    fit_r_squared
        how straight the divergence is
    fit_rise : nats
        how far nearby states diverge over the fit
    channels
        channels analysed
    samples
        samples analysed in a channel
    lyapunov_rosenstein
        the largest exponent by that method
    lyapunov_kantz
        the largest exponent by that method
    lyapunov_wolf
        the largest exponent by that method
    """


@_command
def activity(
    target: Any,
    inputs: Any = None,
    *,
    params: Mapping[str, Any] | None = None,
    seed: int = 1,
    data: Path | Any = "builtin",
    samples: int = 0,
    stimulus: Text | Sequence[Text] | None = None,
    layers: Text | None = None,
    untrained: bool = False,
    quick: bool = False,
    variable: Text | None = None,
    as_: Literal["auto", "graph", "traces", "spikes", "edges", "matrix"] = "auto",
    header: Literal["auto", "yes", "no"] = "auto",
    channels: Literal["auto", "columns", "rows"] = "auto",
    time_unit: Literal["auto", "s", "ms", "us", "ns", "min", "h", "days", "steps"] = "auto",
    record: Text | None = None,
    exclude: Text | None = None,
    reference: Text | None = None,
    rate: float = 0,
    range: Text | None = None,
    epochs: Text | None = None,
    around: Text | None = None,
    seeds: int = 1,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
) -> Result:
    r"""Measure how many dimensions the activity fills, and each unit's timescale.

    The participation ratio is (Σλ)² / Σλ² over the eigenvalues of the covariance. A unit's timescale is the lag
    at which its autocorrelation falls to 1/e.

    A target is a PyTorch module followed by example inputs, a Model, an array, a sparse matrix, a pandas frame, a
    networkx graph, a model's name or a file. A dict names targets by its keys. params sets a model's parameters.

    Parameters
    ----------
    seed : N
        seed of everything random
    data : builtin|orl|PATH
        images that a model learns from
    samples : N
        samples to simulate; 0 leaves it to the model
    stimulus : FROM-TO[:V,V…]
        apply a stimulus on these samples, counted from 1: the model's test pattern, or the values after a colon
    layers : NAMES|all
        the layers of a model to measure; otherwise a recurrent net gives its recurrent units
    untrained
        measure a model with its first weights
    quick
        train a model on its short budget
    variable : NAME
        the array, sheet or weight column to read, in a file that holds several
    as_
        what a file holds; edges and matrix are the two forms of a graph
    header
        whether a table's first row names its columns
    channels
        where a table's channels are; a wide table needs this
    time_unit
        the unit of a file's times; steps gives no rate
    record : LIST
        neurons or channels to use, such as hidden1:1-8,output
    exclude : LIST
        neurons or channels to leave out
    reference : average|LIST
        subtract the mean of all good channels, or of those named
    rate : HZ
        samples a second; 0 takes it from the source
    range : FROM-TO
        use only these samples, counted from 1, or these seconds, as in 10s-30s
    epochs : EVENT
        cut a trial around each annotation or marker of this name
    around : FROM,TO
        the seconds from its event at which a trial begins and ends
    seeds : N
        give means and intervals over this many seeds, from seed= up
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing

    Returns
    -------
    participation_ratio
        how many dimensions the activity fills
    timescale
        the lag at which a unit's autocorrelation falls to 1/e, as the median over units
    """


@_command
def representation(
    *targets: Any,
    params: Mapping[str, Any] | None = None,
    preprocess: Any = None,
    brain: Path | Any | None = None,
    brain_variable: Text | None = None,
    stimuli: Path | Any | None = None,
    similarity: Literal["rho-a", "spearman", "tau-a", "cosine", "whitened"] = "rho-a",
    bootstraps: int = 1000,
    twins: int = 5,
    seed: int = 1,
    data: Path | Any = "builtin",
    layers: Text | None = None,
    untrained: bool = False,
    quick: bool = False,
    variable: Text | None = None,
    as_: Literal["auto", "graph", "traces", "spikes", "edges", "matrix"] = "auto",
    header: Literal["auto", "yes", "no"] = "auto",
    seeds: int = 1,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
) -> Result:
    r"""Ask whether a model responds to stimuli as a brain does.

    Each layer is set against the brain by representational similarity (RSA), and where the brain has single
    units, by debiased CKA and cross-validated predictivity. The target is a model, or an array of stimuli ×
    units.

    The verdict is above controls if some layer beats raw pixels and every layer of the model's untrained twins;
    otherwise not above controls, or undetermined.

    Several targets are ranked. Two with no brain= give their layer-by-layer CKA.

    A target is a PyTorch module followed by example inputs, a Model, an array, a sparse matrix, a pandas frame, a
    networkx graph, a model's name or a file. A dict names targets by its keys. params sets a model's parameters.

    Parameters
    ----------
    brain : NAME|FILE
        human-it, macaque-v4, or a file of responses or dissimilarities
    brain_variable : NAME
        the array to read, in a brain's file that holds several
    stimuli : PATH
        what the brain was shown: a folder or zip of images, or an array with the stimuli first
    similarity
        how RSA compares dissimilarities; rho-a alone has intervals, and decides the verdict
    bootstraps : N
        draws of the stimuli, for intervals and the verdict
    twins : N
        untrained copies of the model, as controls
    seed : N
        seed of everything random
    data : builtin|orl|PATH
        images that a model learns from
    layers : NAMES|all
        the layers of a model to measure; otherwise a recurrent net gives its recurrent units
    untrained
        measure a model with its first weights
    quick
        train a model on its short budget
    variable : NAME
        the array, sheet or weight column to read, in a file that holds several
    as_
        what a file holds; edges and matrix are the two forms of a graph
    header
        whether a table's first row names its columns
    seeds : N
        give means and intervals over this many seeds, from seed= up
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing

    Returns
    -------
    rsa
        similarity of the best layer's dissimilarities to the brain's, averaged over subjects
    rsa_pixels
        the same for the stimuli themselves
    rsa_untrained
        the same for the best layer of any untrained twin
    ceiling_low
        RSA of each subject with the others
    ceiling_high
        RSA of each subject with all of them
    ceiling_share
        given only if that ceiling is clearly above 0
    cka
        linear centred kernel alignment; between two models, the highest of any two layers
    predictivity
        mean correlation of each neuron with its cross-validated ridge prediction
    predictivity_ceiling
        what the neurons' split-half reliability allows
    """


@_command
def spikes(
    target: Any,
    inputs: Any = None,
    *,
    params: Mapping[str, Any] | None = None,
    count_bin: float = 0.1,
    tiling_reach: float = 0.02,
    paired_units: int = 2000,
    seed: int = 1,
    data: Path | Any = "builtin",
    samples: int = 0,
    stimulus: Text | Sequence[Text] | None = None,
    layers: Text | None = None,
    untrained: bool = False,
    quick: bool = False,
    variable: Text | None = None,
    as_: Literal["auto", "graph", "traces", "spikes", "edges", "matrix"] = "auto",
    header: Literal["auto", "yes", "no"] = "auto",
    channels: Literal["auto", "columns", "rows"] = "auto",
    time_unit: Literal["auto", "s", "ms", "us", "ns", "min", "h", "days", "steps"] = "auto",
    record: Text | None = None,
    exclude: Text | None = None,
    reference: Text | None = None,
    rate: float = 0,
    range: Text | None = None,
    epochs: Text | None = None,
    around: Text | None = None,
    seeds: int = 1,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
) -> Result:
    r"""Measure spike trains: rates, irregularity, correlation and regime.

    The verdict is the regime: asynchronous or synchronous, and irregular or regular. Beside it, the result says
    whether the trains lie in the range of real neurons, and whether they coincide more than a shared slow rate
    explains.

    The target is a spiking model, a table of units and times, a NEST file, a Kilosort folder or a raster. For a
    model whose units have rates, Poisson counts are drawn from them.

    A target is a PyTorch module followed by example inputs, a Model, an array, a sparse matrix, a pandas frame, a
    networkx graph, a model's name or a file. A dict names targets by its keys. params sets a model's parameters.

    Parameters
    ----------
    count_bin : S
        width of the bins of the correlation, in seconds
    tiling_reach : S
        how near two spikes must be for the STTC, in seconds
    paired_units : N
        most units, evenly spaced, that pairing and the STTC take
    seed : N
        seed of everything random
    data : builtin|orl|PATH
        images that a model learns from
    samples : N
        samples to simulate; 0 leaves it to the model
    stimulus : FROM-TO[:V,V…]
        apply a stimulus on these samples, counted from 1: the model's test pattern, or the values after a colon
    layers : NAMES|all
        the layers of a model to measure; otherwise a recurrent net gives its recurrent units
    untrained
        measure a model with its first weights
    quick
        train a model on its short budget
    variable : NAME
        the array, sheet or weight column to read, in a file that holds several
    as_
        what a file holds; edges and matrix are the two forms of a graph
    header
        whether a table's first row names its columns
    channels
        where a table's channels are; a wide table needs this
    time_unit
        the unit of a file's times; steps gives no rate
    record : LIST
        neurons or channels to use, such as hidden1:1-8,output
    exclude : LIST
        neurons or channels to leave out
    reference : average|LIST
        subtract the mean of all good channels, or of those named
    rate : HZ
        samples a second; 0 takes it from the source
    range : FROM-TO
        use only these samples, counted from 1, or these seconds, as in 10s-30s
    epochs : EVENT
        cut a trial around each annotation or marker of this name
    around : FROM,TO
        the seconds from its event at which a trial begins and ends
    seeds : N
        give means and intervals over this many seeds, from seed= up
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing

    Returns
    -------
    lv
        median local variation of the intervals: 1 for a Poisson train, 0 for a clock
    rate_spread
        SD over units of log₁₀ rate
    pairing
        typical size of two units' correlation, less chance and slow drift
    active_units
        units that fire often enough to be measured
    firing_rate : Hz
        median rate of the active units
    cv
        median SD of the intervals over their mean
    cv2
        median contrast of successive intervals
    fano
        median variance over mean of the counts in 1 s
    correlation
        mean correlation of two units' counts
    sttc
        mean spike time tiling coefficient
    excess
        coincidences in 10 ms over those that a shared slow rate gives, less 1
    z
        the excess, in standard deviations of chance
    """


@_command
def criticality(
    target: Any,
    inputs: Any = None,
    *,
    params: Mapping[str, Any] | None = None,
    events: Literal["auto", "counts", "crossings"] = "auto",
    event_sd: float = 3,
    bin: int = 0,
    frequencies: Text | None = None,
    envelope: Text | None = None,
    order: int = 4,
    shuffles: int = 19,
    seed: int = 1,
    data: Path | Any = "builtin",
    samples: int = 0,
    stimulus: Text | Sequence[Text] | None = None,
    layers: Text | None = None,
    untrained: bool = False,
    quick: bool = False,
    variable: Text | None = None,
    as_: Literal["auto", "graph", "traces", "spikes", "edges", "matrix"] = "auto",
    header: Literal["auto", "yes", "no"] = "auto",
    channels: Literal["auto", "columns", "rows"] = "auto",
    time_unit: Literal["auto", "s", "ms", "us", "ns", "min", "h", "days", "steps"] = "auto",
    record: Text | None = None,
    exclude: Text | None = None,
    reference: Text | None = None,
    rate: float = 0,
    range: Text | None = None,
    epochs: Text | None = None,
    around: Text | None = None,
    seeds: int = 1,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
) -> Result:
    r"""Look for signs of a critical point: branching, avalanches and scaling.

    Events are spikes, counts, or else upward crossings of a threshold. Pooled over channels, they give the
    branching ratio and the avalanche exponents. The verdict is near-critical or not critical only where those two
    agree, and otherwise undetermined.

    DFA, the aperiodic slope of the spectrum and permutation entropy describe each channel, beside its shuffled
    samples. They do not enter the verdict.

    A target is a PyTorch module followed by example inputs, a Model, an array, a sparse matrix, a pandas frame, a
    networkx graph, a model's name or a file. A dict names targets by its keys. params sets a model's parameters.

    Parameters
    ----------
    events
        what an event is; auto takes counts if every value is a whole number from 0
    event_sd : SD
        threshold of a crossing, in standard deviations above the mean
    bin : N
        samples in a bin, which for spikes are about 1 ms; 0 takes the mean interval between events
    frequencies : LO-HI
        range of the aperiodic fit, in Hz or else cycles a sample; usually 2-40
    envelope : LO-HI
        run DFA on the amplitude of this band, as suits a rhythm
    order : N
        samples in a pattern of permutation entropy
    shuffles : N
        shuffled series in the null; 0 for none
    seed : N
        seed of everything random
    data : builtin|orl|PATH
        images that a model learns from
    samples : N
        samples to simulate; 0 leaves it to the model
    stimulus : FROM-TO[:V,V…]
        apply a stimulus on these samples, counted from 1: the model's test pattern, or the values after a colon
    layers : NAMES|all
        the layers of a model to measure; otherwise a recurrent net gives its recurrent units
    untrained
        measure a model with its first weights
    quick
        train a model on its short budget
    variable : NAME
        the array, sheet or weight column to read, in a file that holds several
    as_
        what a file holds; edges and matrix are the two forms of a graph
    header
        whether a table's first row names its columns
    channels
        where a table's channels are; a wide table needs this
    time_unit
        the unit of a file's times; steps gives no rate
    record : LIST
        neurons or channels to use, such as hidden1:1-8,output
    exclude : LIST
        neurons or channels to leave out
    reference : average|LIST
        subtract the mean of all good channels, or of those named
    rate : HZ
        samples a second; 0 takes it from the source
    range : FROM-TO
        use only these samples, counted from 1, or these seconds, as in 10s-30s
    epochs : EVENT
        cut a trial around each annotation or marker of this name
    around : FROM,TO
        the seconds from its event at which a trial begins and ends
    seeds : N
        give means and intervals over this many seeds, from seed= up
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing

    Returns
    -------
    branching_ratio
        events in the next bin for each in this one
    timescale
        how long activity takes to fade
    size_exponent
        of the power law of avalanche sizes
    duration_exponent
        of the power law of avalanche durations
    size_duration_slope
        of mean size on duration, on log axes
    predicted_slope
        that slope at a critical point
    restart_ratio
        1 for branching, and more under a drifting drive
    dfa_exponent
        0.5 for white noise and 1 for 1/f noise
    aperiodic_exponent
        χ of a 1/f^χ spectrum
    permutation_entropy
        1 for white noise
    events
        events in all channels
    bin
        width of a bin
    avalanches
        runs of non-empty bins
    channels
        channels or units measured
    samples
        samples in a channel
    """


@_command
def run(
    target: Any,
    inputs: Any = None,
    *,
    params: Mapping[str, Any] | None = None,
    out: Path | None = None,
    seed: int = 1,
    data: Path | Any = "builtin",
    level: Literal["unit", "neuron"] = "unit",
    samples: int = 0,
    stimulus: Text | Sequence[Text] | None = None,
    layers: Text | None = None,
    untrained: bool = False,
    quick: bool = False,
    record: Text | None = None,
    seeds: int = 1,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
) -> Result:
    r"""Train or simulate a model, and test it on held-out images.

    The model runs its full schedule. Set that with its parameters, such as epochs and batch; "bionic models NAME"
    lists them. The file that out= writes is a target for every measuring command.

    A target is a PyTorch module followed by example inputs, a Model, an array, a sparse matrix, a pandas frame, a
    networkx graph, a model's name or a file. A dict names targets by its keys. params sets a model's parameters.

    Parameters
    ----------
    out : FILE.npz
        save the trained graph and the traces
    seed : N
        seed of everything random
    data : builtin|orl|PATH
        images that a model learns from
    level
        what a node of a model is: a unit (a feature map or a dense neuron), or every neuron
    samples : N
        samples to simulate; 0 leaves it to the model
    stimulus : FROM-TO[:V,V…]
        apply a stimulus on these samples, counted from 1: the model's test pattern, or the values after a colon
    layers : NAMES|all
        the layers of a model to measure; otherwise a recurrent net gives its recurrent units
    untrained
        measure a model with its first weights
    quick
        train a model on its short budget
    record : LIST
        neurons or channels to use, such as hidden1:1-8,output
    seeds : N
        give means and intervals over this many seeds, from seed= up
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing

    Returns
    -------
    accuracy
        share of the held-out images that are classed rightly
    accuracy_without_learning
        the same, with the first weights
    accuracy_from_inputs
        the same, from the network's inputs alone
    """


@_command
def paper(
    *,
    out: Path | None = None,
    data: Path | Any = "orl",
    seeds: int = 3,
    width: float = 0,
    height: float = 0,
    dpi: int = 200,
    seed: int = 1,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
) -> Result:
    r"""Reproduce the 2021 paper's tables and figures, and audit its claims.

    The four models run on the paper's schedules. Each cell of Tables 3 to 5 stands beside the printed one. Each
    claim is tested by the paper's convention and by bionic's default tests, beside a control that is no brain.
    out= gets the tables (CSV, LaTeX), the figures (PDF, SVG, PNG), result.json and report.html.

    Parameters
    ----------
    out : DIR
        folder for the tables, figures and report
    data : builtin|orl|PATH
        images that the models learn from
    seeds : N
        run each model with this many seeds, from seed= up
    width : X
        width of the figures in out=, in inches; 0 is each one's own
    height : X
        their height in inches; 0 is what each needs
    dpi : N
        resolution of the PNG files
    seed : N
        seed of everything random
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing
    """


@_command
def calibrate(
    *words: Any,
    seeds: int = 0,
    seed: int = 1,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
) -> Result:
    r"""Count how often the verdicts are right on inputs of known nature.

    Each command runs with its default settings on lattices, noises, oscillators and chaotic systems. A case fails
    if its count is outside its target by more than sampling error (a binomial test at 1%), and then the exit
    status is 1. A WORD keeps the cases whose command or input has it. The whole takes some minutes.

    Parameters
    ----------
    seeds : N
        inputs to draw in each case; 0 takes the case's own number
    seed : N
        seed of everything random
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing
    """


@_command
def references(
    *files: Any,
    list: Path | Any | None = None,
    out: Path | None = None,
    seed: int = 1,
    variable: Text | None = None,
    as_: Literal["auto", "graph", "traces", "spikes", "edges", "matrix"] = "auto",
    header: Literal["auto", "yes", "no"] = "auto",
    ends: Text | None = None,
    channels: Literal["auto", "columns", "rows"] = "auto",
    time_unit: Literal["auto", "s", "ms", "us", "ns", "min", "h", "days", "steps"] = "auto",
    record: Text | None = None,
    exclude: Text | None = None,
    reference: Text | None = None,
    rate: float = 0,
    range: Text | None = None,
    epochs: Text | None = None,
    around: Text | None = None,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
) -> Result:
    r"""Make a reference table for the score from connectomes and recordings.

    Measures the score's indices on each file. out= writes them as a table that "bionic score --references" takes.
    With no file it shows the built-in table.

    list= names the files in a CSV table with the column target, and any of group (the species or laboratory),
    subject, kind (of recording), brain (yes or no) and citation. A further column, such as rate, variable or
    record, sets that option for its row.

    Parameters
    ----------
    list : FILE.csv
        a table of the files to measure
    out : FILE.json
        write the reference table
    seed : N
        seed of everything random
    variable : NAME
        the array, sheet or weight column to read, in a file that holds several
    as_
        what a file holds; edges and matrix are the two forms of a graph
    header
        whether a table's first row names its columns
    ends : A,B
        the two columns of an edge list that hold its nodes, by name or place
    channels
        where a table's channels are; a wide table needs this
    time_unit
        the unit of a file's times; steps gives no rate
    record : LIST
        neurons or channels to use, such as hidden1:1-8,output
    exclude : LIST
        neurons or channels to leave out
    reference : average|LIST
        subtract the mean of all good channels, or of those named
    rate : HZ
        samples a second; 0 takes it from the source
    range : FROM-TO
        use only these samples, counted from 1, or these seconds, as in 10s-30s
    epochs : EVENT
        cut a trial around each annotation or marker of this name
    around : FROM,TO
        the seconds from its event at which a trial begins and ends
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing
    """


@_command
def contrast(
    table: Any,
    /,
    *,
    command: Literal["evaluate", "compare", "checkpoints", "score", "smallworld", "synchrony", "chaos", "activity", "representation", "spikes", "criticality", "run"] | None = None,
    outcome: Text | None = None,
    conditions: Text | None = None,
    seeds: int = 1,
    permutations: int = 99999,
    out: Path | None = None,
    jobs: int = 0,
    slurm: bool = False,
    partition: Text | None = None,
    time: Text | None = None,
    mem: Text | None = None,
    cpus: int = 1,
    seed: int = 1,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
    references: Path | Any | None = None,
    without: Text | Sequence[Text] | None = None,
    data: Path | Any = "builtin",
    level: Literal["unit", "neuron"] = "unit",
    samples: int = 0,
    stimulus: Text | Sequence[Text] | None = None,
    layers: Text | None = None,
    untrained: bool = False,
    quick: bool = False,
    variable: Text | None = None,
    as_: Literal["auto", "graph", "traces", "spikes", "edges", "matrix"] = "auto",
    header: Literal["auto", "yes", "no"] = "auto",
    ends: Text | None = None,
    channels: Literal["auto", "columns", "rows"] = "auto",
    time_unit: Literal["auto", "s", "ms", "us", "ns", "min", "h", "days", "steps"] = "auto",
    record: Text | None = None,
    exclude: Text | None = None,
    reference: Text | None = None,
    rate: float = 0,
    range: Text | None = None,
    epochs: Text | None = None,
    around: Text | None = None,
    nulls: int | None = None,
    null: Literal["degree", "gnm", "layers"] | None = None,
    directed: bool = False,
    weighted: bool = False,
    threshold: float | None = None,
    density: float | None = None,
    keep: float | None = None,
    negative: Literal["auto", "magnitude", "drop"] = "auto",
    correlation: Literal["auto", "yes", "no"] = "auto",
    low_degree: Literal["zero", "skip"] = "zero",
    sources: int = 0,
    also: Text | Sequence[Text] | None = None,
    positions: Path | Any | None = None,
    connectivity: Literal["pearson", "partial", "envelope", "plv", "ciplv", "pli", "wpli", "ppc"] | None = None,
    band: Text | None = None,
    convention: Literal["sound", "paper"] = "sound",
    trim: Text = "auto",
    surrogates: Text | None = None,
    measure: Literal["plv", "ciplv", "pli", "wpli", "ppc"] = "plv",
    window: int = 0,
    trials: int = 0,
    unmixed: bool = False,
    keep_hum: bool = False,
    method: Literal["auto", "benettin", "jacobian", "rosenstein", "kantz", "wolf", "transverse"] = "auto",
    dim: int = 0,
    delay: int = 0,
    max_delay: int = 0,
    embedding: Literal["false-neighbours", "cao", "cc"] = "false-neighbours",
    theiler: int = -1,
    steps: int = 0,
    fit: Text | None = None,
    spectrum: int = 0,
    brain: Path | Any | None = None,
    brain_variable: Text | None = None,
    stimuli: Path | Any | None = None,
    similarity: Literal["rho-a", "spearman", "tau-a", "cosine", "whitened"] = "rho-a",
    bootstraps: int = 1000,
    twins: int = 5,
    count_bin: float = 0.1,
    tiling_reach: float = 0.02,
    paired_units: int = 2000,
    events: Literal["auto", "counts", "crossings"] = "auto",
    event_sd: float = 3,
    bin: int = 0,
    frequencies: Text | None = None,
    envelope: Text | None = None,
    order: int = 4,
    shuffles: int = 19,
) -> Result:
    r"""Test whether a measure differs between two conditions.

    TABLE has the columns target, condition and perhaps subject. The difference has an interval, an effect size
    and a two-sided permutation p, which is paired where subjects met both conditions. A command that has a matrix
    also gets the pairs that differ, under family-wise control.

    Conditions may be models, with seeds as their subjects. With out= the runs are kept as a sweep's, so the same
    command resumes, and can go to Slurm.

    The verdict is different, no difference found, or undetermined.

    Parameters
    ----------
    command
        what is measured of each target
    outcome : MEASURE
        the measure to test; otherwise the command's key one
    conditions : A,B
        the two conditions, where the table has more; the difference is the second less the first
    seeds : N
        run each model with this many seeds, which are its subjects
    permutations : N
        random permutations, where there are more than this in all
    out : DIR
        the study's folder
    jobs : N
        most runs at once, or most tasks on Slurm; 0 is one a core, or 1000 tasks
    slurm
        submit the runs as a job array, and return at once
    partition : NAME
        Slurm's partition
    time : H:MM:SS
        time limit of a task, as sbatch takes it
    mem : SIZE
        memory of a task, as sbatch takes it: 4G
    cpus : N
        cores of a task
    seed : N
        seed of everything random
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing
    references : FILE.json
        score: score against this table, made by bionic references
    without : GROUP
        score: leave this species or laboratory out of the references
    data : builtin|orl|PATH
        images that a model learns from
    level
        what a node of a model is: a unit (a feature map or a dense neuron), or every neuron
    samples : N
        samples to simulate; 0 leaves it to the model
    stimulus : FROM-TO[:V,V…]
        apply a stimulus on these samples, counted from 1: the model's test pattern, or the values after a colon
    layers : NAMES|all
        the layers of a model to measure; otherwise a recurrent net gives its recurrent units
    untrained
        measure a model with its first weights
    quick
        train a model on its short budget
    variable : NAME
        the array, sheet or weight column to read, in a file that holds several
    as_
        what a file holds; edges and matrix are the two forms of a graph
    header
        whether a table's first row names its columns
    ends : A,B
        the two columns of an edge list that hold its nodes, by name or place
    channels
        where a table's channels are; a wide table needs this
    time_unit
        the unit of a file's times; steps gives no rate
    record : LIST
        neurons or channels to use, such as hidden1:1-8,output
    exclude : LIST
        neurons or channels to leave out
    reference : average|LIST
        subtract the mean of all good channels, or of those named
    rate : HZ
        samples a second; 0 takes it from the source
    range : FROM-TO
        use only these samples, counted from 1, or these seconds, as in 10s-30s
    epochs : EVENT
        cut a trial around each annotation or marker of this name
    around : FROM,TO
        the seconds from its event at which a trial begins and ends
    nulls : N
        smallworld: null graphs of each kind; 0 for none; by default as many as take about a second, from 5 to 199
    null
        smallworld: what a random null keeps: the degrees (the default), only the number of edges, or the degrees
        between each two layers
    directed
        smallworld: keep the direction of edges
    weighted
        smallworld: use the weights, as strengths
    threshold : W
        smallworld: keep only edges whose weight has at least this magnitude
    density : FRACTION
        smallworld: keep the strongest edges, up to this share of all pairs of nodes; 1 keeps every edge of a dense
        graph
    keep : FRACTION
        smallworld: keep this share of the edges, the strongest
    negative
        smallworld: what becomes of negative weights; auto takes a model's magnitudes, and refuses a file's where an
        option uses weights
    correlation
        smallworld: whether the weights are correlations, which are then also tested against noise; auto tells by
        their values
    low_degree
        smallworld: how a node with fewer than two neighbours counts in the mean clustering
    sources : N
        smallworld: estimate the path length from this many random nodes; 0 samples only a very large graph
    also : LIST
        smallworld: more measures: efficiency, squares, modules, assortativity, rich-club, motifs, nodes, or all
    positions : FILE
        smallworld: coordinates of the nodes, for wiring cost and a spatial null: a row a node, with its name or in
        order
    connectivity
        smallworld: measure the functional network of a recording or of a model's traces
    band : LO-HI
        smallworld, synchrony: band to filter to, in Hz or, with no rate, cycles a sample; auto, the default, finds
        the rhythm, and none only removes the mean
    convention
        smallworld, synchrony, chaos: use tests against nulls, or the 2021 paper's arithmetic
    trim : FRACTION
        synchrony: share of the samples to drop at each end; auto drops the filter's settling time
    surrogates : N
        as in synchrony, chaos
    measure
        synchrony: measure of the matrix, the pairs and the windows; ciplv, pli and wpli are blind to zero lag
    window : N
        synchrony: also measure in half-overlapping windows of this many samples
    trials : N
        synchrony: the samples are this many trials of one length; measure over trials and not over time
    unmixed
        synchrony: each channel is one unit's own state, as in a simulation, so locking needs no lag
    keep_hum
        synchrony: do not take a narrow line at 50 or 60 Hz, or a harmonic, for mains hum
    method
        chaos: run this method alone; auto takes benettin for a running model, and otherwise jacobian, which replaces
        transverse
    dim : N
        chaos: embedding dimension; 0 chooses it
    delay : N
        chaos: embedding delay, in samples; 0 chooses it
    max_delay : N
        chaos: longest delay to try, in samples; 0 chooses it
    embedding
        chaos: how the dimension is chosen; cc also chooses the delay
    theiler : N
        chaos: samples within which states are not neighbours; -1 takes the mean period
    steps : N
        chaos: samples to follow neighbours for, or steps to run a model for; 0 chooses them
    fit : FROM-TO
        chaos: steps of the divergence curve to fit, counted from 0
    spectrum : N
        chaos: exponents of a model to compute; 0 takes all of up to 10 variables, and otherwise 1
    brain : NAME|FILE
        representation: human-it, macaque-v4, or a file of responses or dissimilarities
    brain_variable : NAME
        representation: the array to read, in a brain's file that holds several
    stimuli : PATH
        representation: what the brain was shown: a folder or zip of images, or an array with the stimuli first
    similarity
        representation: how RSA compares dissimilarities; rho-a alone has intervals, and decides the verdict
    bootstraps : N
        representation: draws of the stimuli, for intervals and the verdict
    twins : N
        representation: untrained copies of the model, as controls
    count_bin : S
        spikes: width of the bins of the correlation, in seconds
    tiling_reach : S
        spikes: how near two spikes must be for the STTC, in seconds
    paired_units : N
        spikes: most units, evenly spaced, that pairing and the STTC take
    events
        criticality: what an event is; auto takes counts if every value is a whole number from 0
    event_sd : SD
        criticality: threshold of a crossing, in standard deviations above the mean
    bin : N
        criticality: samples in a bin, which for spikes are about 1 ms; 0 takes the mean interval between events
    frequencies : LO-HI
        criticality: range of the aperiodic fit, in Hz or else cycles a sample; usually 2-40
    envelope : LO-HI
        criticality: run DFA on the amplitude of this band, as suits a rhythm
    order : N
        criticality: samples in a pattern of permutation entropy
    shuffles : N
        criticality: shuffled series in the null; 0 for none

    Returns
    -------
    difference
        the second condition's mean less the first's, with a t interval; its null has the two-sided p
    effect_size
        the difference in standard deviations: of the pairs' differences, or pooled
    subjects
        those who were tested
    differing_pairs
        pairs of a matrix that differ at a family-wise 5%
    """


@_command
def sweep(
    *targets: Any,
    params: Mapping[str, Any] | None = None,
    preprocess: Any = None,
    command: Literal["evaluate", "compare", "checkpoints", "score", "smallworld", "synchrony", "chaos", "activity", "representation", "spikes", "criticality", "run"] = "evaluate",
    vary: Text | Sequence[Text] | Mapping[str, Any] | None = None,
    seeds: int = 1,
    out: Path | None = None,
    jobs: int = 0,
    slurm: bool = False,
    partition: Text | None = None,
    time: Text | None = None,
    mem: Text | None = None,
    cpus: int = 1,
    seed: int = 1,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
    references: Path | Any | None = None,
    without: Text | Sequence[Text] | None = None,
    data: Path | Any = "builtin",
    level: Literal["unit", "neuron"] = "unit",
    samples: int = 0,
    stimulus: Text | Sequence[Text] | None = None,
    layers: Text | None = None,
    untrained: bool = False,
    quick: bool = False,
    variable: Text | None = None,
    as_: Literal["auto", "graph", "traces", "spikes", "edges", "matrix"] = "auto",
    header: Literal["auto", "yes", "no"] = "auto",
    ends: Text | None = None,
    channels: Literal["auto", "columns", "rows"] = "auto",
    time_unit: Literal["auto", "s", "ms", "us", "ns", "min", "h", "days", "steps"] = "auto",
    record: Text | None = None,
    exclude: Text | None = None,
    reference: Text | None = None,
    rate: float = 0,
    range: Text | None = None,
    epochs: Text | None = None,
    around: Text | None = None,
    nulls: int | None = None,
    null: Literal["degree", "gnm", "layers"] | None = None,
    directed: bool = False,
    weighted: bool = False,
    threshold: float | None = None,
    density: float | None = None,
    keep: float | None = None,
    negative: Literal["auto", "magnitude", "drop"] = "auto",
    correlation: Literal["auto", "yes", "no"] = "auto",
    low_degree: Literal["zero", "skip"] = "zero",
    sources: int = 0,
    also: Text | Sequence[Text] | None = None,
    positions: Path | Any | None = None,
    connectivity: Literal["pearson", "partial", "envelope", "plv", "ciplv", "pli", "wpli", "ppc"] | None = None,
    band: Text | None = None,
    convention: Literal["sound", "paper"] = "sound",
    trim: Text = "auto",
    surrogates: Text | None = None,
    measure: Literal["plv", "ciplv", "pli", "wpli", "ppc"] = "plv",
    window: int = 0,
    trials: int = 0,
    unmixed: bool = False,
    keep_hum: bool = False,
    method: Literal["auto", "benettin", "jacobian", "rosenstein", "kantz", "wolf", "transverse"] = "auto",
    dim: int = 0,
    delay: int = 0,
    max_delay: int = 0,
    embedding: Literal["false-neighbours", "cao", "cc"] = "false-neighbours",
    theiler: int = -1,
    steps: int = 0,
    fit: Text | None = None,
    spectrum: int = 0,
    brain: Path | Any | None = None,
    brain_variable: Text | None = None,
    stimuli: Path | Any | None = None,
    similarity: Literal["rho-a", "spearman", "tau-a", "cosine", "whitened"] = "rho-a",
    bootstraps: int = 1000,
    twins: int = 5,
    count_bin: float = 0.1,
    tiling_reach: float = 0.02,
    paired_units: int = 2000,
    events: Literal["auto", "counts", "crossings"] = "auto",
    event_sd: float = 3,
    bin: int = 0,
    frequencies: Text | None = None,
    envelope: Text | None = None,
    order: int = 4,
    shuffles: int = 19,
) -> Result:
    r"""Run a study of targets, parameters and seeds, here or on Slurm.

    Each target is measured with every combination of the varied values, once a seed. The outcome is
    DIR/results.csv, with a row for each run and measure. The same command resumes: it does only the runs that are
    missing, failed, or whose inputs have changed. "sweep status DIR" reports on a study. The options from
    json=True on say how the summary is shown, and those after them go to the command.

    A target is a PyTorch module followed by example inputs, a Model, an array, a sparse matrix, a pandas frame, a
    networkx graph, a model's name or a file. A dict names targets by its keys. params sets a model's parameters.

    Parameters
    ----------
    command
        what each run does
    vary : NAME=V,V…
        values of a model's parameter or of the command's option; may be repeated
    seeds : N
        run each case with this many seeds, from seed= up
    out : DIR
        the study's folder
    jobs : N
        most runs at once, or most tasks on Slurm; 0 is one a core, or 1000 tasks
    slurm
        submit the runs as a job array, and return at once
    partition : NAME
        Slurm's partition
    time : H:MM:SS
        time limit of a task, as sbatch takes it
    mem : SIZE
        memory of a task, as sbatch takes it: 4G
    cpus : N
        cores of a task
    seed : N
        seed of everything random
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing
    references : FILE.json
        score: score against this table, made by bionic references
    without : GROUP
        score: leave this species or laboratory out of the references
    data : builtin|orl|PATH
        images that a model learns from
    level
        what a node of a model is: a unit (a feature map or a dense neuron), or every neuron
    samples : N
        samples to simulate; 0 leaves it to the model
    stimulus : FROM-TO[:V,V…]
        apply a stimulus on these samples, counted from 1: the model's test pattern, or the values after a colon
    layers : NAMES|all
        the layers of a model to measure; otherwise a recurrent net gives its recurrent units
    untrained
        measure a model with its first weights
    quick
        train a model on its short budget
    variable : NAME
        the array, sheet or weight column to read, in a file that holds several
    as_
        what a file holds; edges and matrix are the two forms of a graph
    header
        whether a table's first row names its columns
    ends : A,B
        the two columns of an edge list that hold its nodes, by name or place
    channels
        where a table's channels are; a wide table needs this
    time_unit
        the unit of a file's times; steps gives no rate
    record : LIST
        neurons or channels to use, such as hidden1:1-8,output
    exclude : LIST
        neurons or channels to leave out
    reference : average|LIST
        subtract the mean of all good channels, or of those named
    rate : HZ
        samples a second; 0 takes it from the source
    range : FROM-TO
        use only these samples, counted from 1, or these seconds, as in 10s-30s
    epochs : EVENT
        cut a trial around each annotation or marker of this name
    around : FROM,TO
        the seconds from its event at which a trial begins and ends
    nulls : N
        smallworld: null graphs of each kind; 0 for none; by default as many as take about a second, from 5 to 199
    null
        smallworld: what a random null keeps: the degrees (the default), only the number of edges, or the degrees
        between each two layers
    directed
        smallworld: keep the direction of edges
    weighted
        smallworld: use the weights, as strengths
    threshold : W
        smallworld: keep only edges whose weight has at least this magnitude
    density : FRACTION
        smallworld: keep the strongest edges, up to this share of all pairs of nodes; 1 keeps every edge of a dense
        graph
    keep : FRACTION
        smallworld: keep this share of the edges, the strongest
    negative
        smallworld: what becomes of negative weights; auto takes a model's magnitudes, and refuses a file's where an
        option uses weights
    correlation
        smallworld: whether the weights are correlations, which are then also tested against noise; auto tells by
        their values
    low_degree
        smallworld: how a node with fewer than two neighbours counts in the mean clustering
    sources : N
        smallworld: estimate the path length from this many random nodes; 0 samples only a very large graph
    also : LIST
        smallworld: more measures: efficiency, squares, modules, assortativity, rich-club, motifs, nodes, or all
    positions : FILE
        smallworld: coordinates of the nodes, for wiring cost and a spatial null: a row a node, with its name or in
        order
    connectivity
        smallworld: measure the functional network of a recording or of a model's traces
    band : LO-HI
        smallworld, synchrony: band to filter to, in Hz or, with no rate, cycles a sample; auto, the default, finds
        the rhythm, and none only removes the mean
    convention
        smallworld, synchrony, chaos: use tests against nulls, or the 2021 paper's arithmetic
    trim : FRACTION
        synchrony: share of the samples to drop at each end; auto drops the filter's settling time
    surrogates : N
        as in synchrony, chaos
    measure
        synchrony: measure of the matrix, the pairs and the windows; ciplv, pli and wpli are blind to zero lag
    window : N
        synchrony: also measure in half-overlapping windows of this many samples
    trials : N
        synchrony: the samples are this many trials of one length; measure over trials and not over time
    unmixed
        synchrony: each channel is one unit's own state, as in a simulation, so locking needs no lag
    keep_hum
        synchrony: do not take a narrow line at 50 or 60 Hz, or a harmonic, for mains hum
    method
        chaos: run this method alone; auto takes benettin for a running model, and otherwise jacobian, which replaces
        transverse
    dim : N
        chaos: embedding dimension; 0 chooses it
    delay : N
        chaos: embedding delay, in samples; 0 chooses it
    max_delay : N
        chaos: longest delay to try, in samples; 0 chooses it
    embedding
        chaos: how the dimension is chosen; cc also chooses the delay
    theiler : N
        chaos: samples within which states are not neighbours; -1 takes the mean period
    steps : N
        chaos: samples to follow neighbours for, or steps to run a model for; 0 chooses them
    fit : FROM-TO
        chaos: steps of the divergence curve to fit, counted from 0
    spectrum : N
        chaos: exponents of a model to compute; 0 takes all of up to 10 variables, and otherwise 1
    brain : NAME|FILE
        representation: human-it, macaque-v4, or a file of responses or dissimilarities
    brain_variable : NAME
        representation: the array to read, in a brain's file that holds several
    stimuli : PATH
        representation: what the brain was shown: a folder or zip of images, or an array with the stimuli first
    similarity
        representation: how RSA compares dissimilarities; rho-a alone has intervals, and decides the verdict
    bootstraps : N
        representation: draws of the stimuli, for intervals and the verdict
    twins : N
        representation: untrained copies of the model, as controls
    count_bin : S
        spikes: width of the bins of the correlation, in seconds
    tiling_reach : S
        spikes: how near two spikes must be for the STTC, in seconds
    paired_units : N
        spikes: most units, evenly spaced, that pairing and the STTC take
    events
        criticality: what an event is; auto takes counts if every value is a whole number from 0
    event_sd : SD
        criticality: threshold of a crossing, in standard deviations above the mean
    bin : N
        criticality: samples in a bin, which for spikes are about 1 ms; 0 takes the mean interval between events
    frequencies : LO-HI
        criticality: range of the aperiodic fit, in Hz or else cycles a sample; usually 2-40
    envelope : LO-HI
        criticality: run DFA on the amplitude of this band, as suits a rhythm
    order : N
        criticality: samples in a pattern of permutation entropy
    shuffles : N
        criticality: shuffled series in the null; 0 for none
    """


@_command
def sweep_status(
    dir: Any,
    /,
    *,
    plot: Text | Sequence[Text] | None = None,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
) -> Result:
    r"""Say how far a study has come, and gather its table.

    It writes DIR/results.csv from the runs that have finished, and runs nothing. The verdict is complete,
    running, incomplete or failed.

    Parameters
    ----------
    plot : MEASURE
        show and plot this measure, and not the command's key ones; may be repeated
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing
    """


@_command
def sweep_task(
    dir: Any,
    /,
    *,
    index: int = 0,
) -> Result:
    r"""Do one task of a study that was submitted to Slurm.

    Each task of the job array runs this. Run it by hand, from where the sweep was started, to look into one.

    Parameters
    ----------
    index : N
        the task's number in the array, from 0
    """


@_command
def verify(
    file: Any,
    /,
    *,
    tolerance: float = 0.000001,
    trust: bool = False,
    json: bool = False,
) -> Result:
    r"""Compute a saved result again, and say whether it still holds.

    FILE is a result saved as JSON, a report, or a figure (SVG, PDF, PNG). Run it from the folder where the result
    was made. If the result does not hold, the exit status is 1. The same build on the same kind of CPU gives the
    same bytes.

    Parameters
    ----------
    tolerance : X
        relative difference allowed in a number
    trust
        run the plugins that the result names by path
    json
        print the result as JSON
    """


@_command
def models(
    model: Any = None,
    /,
    *,
    params: Mapping[str, Any] | None = None,
    json: bool = False,
    report: Path | None = None,
    save: Path | Sequence[Path] | None = None,
    force: bool = False,
    timing: bool = False,
) -> Result:
    r"""List the models, or describe one and its parameters.

    Set a model's parameters after a colon, as in kiii:channels=30,wiring=paper.

    A target is a PyTorch module followed by example inputs, a Model, an array, a sparse matrix, a pandas frame, a
    networkx graph, a model's name or a file. A dict names targets by its keys. params sets a model's parameters.

    Parameters
    ----------
    json
        print the result as JSON
    report : OUT.html
        write the result as one self-contained HTML page
    save : FILE
        write the result (.json), its table (.csv, .md, .tex), its key figure (.svg, .pdf, .png) or its methods (.txt,
        .bib)
    force
        replace a file that bionic did not write
    timing
        report the time spent reading and computing
    """


@_command
def plugin_new(
    dir: Any,
    /,
    *,
    python: bool = False,
    json: bool = False,
) -> Result:
    r"""Write a small working plugin, with a test, into a new folder.

    The folder gets its own copy of the SDK, so it builds anywhere with go build, or runs with no pip install.

    Parameters
    ----------
    python
        write it in Python, and not in Go
    json
        print the result as JSON
    """


@_command
def plugin_check(
    target: Any,
    inputs: Any = None,
    *,
    params: Mapping[str, Any] | None = None,
    json: bool = False,
) -> Result:
    r"""Check that a plugin keeps the protocol, and say how to fix it.

    It checks the handshake, the description, the graph, the traces, that the same seed gives the same output,
    cancellation and Advance. MODEL is a plugin's path or a model's name, and may have parameters.

    A target is a PyTorch module followed by example inputs, a Model, an array, a sparse matrix, a pandas frame, a
    networkx graph, a model's name or a file. A dict names targets by its keys. params sets a model's parameters.

    Parameters
    ----------
    json
        print the result as JSON
    """


@_command
def plugin_add(
    path: Any,
    /,
    *,
    name: Text | None = None,
    json: bool = False,
) -> Result:
    r"""Register a plugin, so that its name is a target from any folder.

    The plugin stays where it is, so a rebuilt one is used at once.

    Parameters
    ----------
    name : NAME
        the name to give it, in place of its own
    json
        print the result as JSON
    """


@_command
def plugin_remove(
    name: Any,
    /,
    *,
    json: bool = False,
) -> Result:
    r"""Forget a registered plugin, and leave its file alone.

    Parameters
    ----------
    json
        print the result as JSON
    """


@_command
def kernel_install(
    *,
    name: Text = "bionic",
    display_name: Text | None = None,
    user: bool = False,
    sys_prefix: bool = False,
    prefix: Path | None = None,
    json: bool = False,
) -> Result:
    r"""Register the kernel with Jupyter.

    Writes a kernel.json that starts this binary by its absolute path, so run it again after moving the binary.

    It goes in your own Jupyter data folder, which every Jupyter of yours reads, unless you name an environment.

    Parameters
    ----------
    name : NAME
        the kernel's name in Jupyter
    display_name : TEXT
        the name that the launcher shows; by default, name=
    user
        install in your Jupyter data folder, as is the default
    sys_prefix
        install in the active conda or virtual environment
    prefix : DIR
        install in DIR/share/jupyter
    json
        print the result as JSON
    """


@_command
def doctor(
    *,
    name: Text = "bionic",
    json: bool = False,
) -> Result:
    r"""Say why Jupyter does not see the kernel.

    Asks the jupyter on your PATH where it looks for kernels, then checks the kernel.json that it would use and
    the binary that this names.

    The verdict is "ready" or "not ready", with the first fault and its remedy.

    Parameters
    ----------
    name : NAME
        the kernel's name in Jupyter
    json
        print the result as JSON
    """


@_command
def read(
    target: Any,
    inputs: Any = None,
    *,
    params: Mapping[str, Any] | None = None,
    trained: bool = True,
    seed: int = 1,
    data: Path | Any = "builtin",
    level: Literal["unit", "neuron"] = "unit",
    samples: int = 0,
    stimulus: Text | Sequence[Text] | None = None,
    layers: Text | None = None,
    untrained: bool = False,
    quick: bool = False,
    variable: Text | None = None,
    as_: Literal["auto", "graph", "traces", "spikes", "edges", "matrix"] = "auto",
    header: Literal["auto", "yes", "no"] = "auto",
    ends: Text | None = None,
    channels: Literal["auto", "columns", "rows"] = "auto",
    time_unit: Literal["auto", "s", "ms", "us", "ns", "min", "h", "days", "steps"] = "auto",
    record: Text | None = None,
    exclude: Text | None = None,
    reference: Text | None = None,
    rate: float = 0,
    range: Text | None = None,
    epochs: Text | None = None,
    around: Text | None = None,
) -> Value:
    r"""Return the data that a target holds.

    A target is a PyTorch module followed by example inputs, a Model, an array, a sparse matrix, a pandas frame, a
    networkx graph, a model's name or a file. A dict names targets by its keys. params sets a model's parameters.

    Parameters
    ----------
    trained
        False is the same as untrained=True
    seed : N
        seed of everything random
    data : builtin|orl|PATH
        images that a model learns from
    level
        what a node of a model is: a unit (a feature map or a dense neuron), or every neuron
    samples : N
        samples to simulate; 0 leaves it to the model
    stimulus : FROM-TO[:V,V…]
        apply a stimulus on these samples, counted from 1: the model's test pattern, or the values after a colon
    layers : NAMES|all
        the layers of a model to measure; otherwise a recurrent net gives its recurrent units
    untrained
        measure a model with its first weights
    quick
        train a model on its short budget
    variable : NAME
        the array, sheet or weight column to read, in a file that holds several
    as_
        what a file holds; edges and matrix are the two forms of a graph
    header
        whether a table's first row names its columns
    ends : A,B
        the two columns of an edge list that hold its nodes, by name or place
    channels
        where a table's channels are; a wide table needs this
    time_unit
        the unit of a file's times; steps gives no rate
    record : LIST
        neurons or channels to use, such as hidden1:1-8,output
    exclude : LIST
        neurons or channels to leave out
    reference : average|LIST
        subtract the mean of all good channels, or of those named
    rate : HZ
        samples a second; 0 takes it from the source
    range : FROM-TO
        use only these samples, counted from 1, or these seconds, as in 10s-30s
    epochs : EVENT
        cut a trial around each annotation or marker of this name
    around : FROM,TO
        the seconds from its event at which a trial begins and ends
    """
