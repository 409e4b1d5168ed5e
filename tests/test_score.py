"""The score: real brains above controls, whatever their size, rate or length."""

import csv
import json
import subprocess
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from scipy import signal

TABLE = Path(__file__).resolve().parent.parent / "metrics" / "score" / "references.json"
SOURCES = list(csv.DictReader(TABLE.with_suffix(".csv").read_text().splitlines()))
PARTS = ("structure", "synchrony", "dynamics")


def value(card, name="bionic_degree"):
    return card["measures"][name]["value"]


@pytest.fixture(scope="module")
def degrees(bionic):
    """Score several files in one call, and return their degrees by name."""

    def run(paths, *options):
        return {Path(card["target"]).stem: value(card) for card in bionic("score", *paths, *options)["parts"]}

    return run


def write_graphs(folder, graphs):
    for name, graph in graphs.items():
        graph = nx.convert_node_labels_to_integers(graph)
        lines = [f"n{a},n{b},{weight}" for a, b, weight in graph.edges(data="weight", default=1)]
        (folder / f"{name}.csv").write_text("\n".join(["source,target,weight", *lines]))
    return [folder / f"{name}.csv" for name in graphs]


def write_traces(folder, traces):
    for name, channels in traces.items():
        np.save(folder / f"{name}.npy", np.transpose(channels))
    return [folder / f"{name}.npy" for name in traces]


def layered(*sizes):
    ends = np.cumsum([0, *sizes])
    return nx.Graph((a, b) for i in range(len(sizes) - 1) for a in range(*ends[i : i + 2]) for b in range(*ends[i + 1 : i + 3]))


@pytest.fixture(scope="module")
def control_graphs(tmp_path_factory):
    graphs = {}
    for n, degree in ((30, 6), (100, 20), (300, 14), (1000, 6)):
        graphs |= {
            f"ring-{n}": nx.watts_strogatz_graph(n, degree, 0),
            f"random-{n}": nx.gnm_random_graph(n, n * degree // 2, seed=n),
            f"star-{n}": nx.star_graph(n - 1),
            f"tree-{n}": nx.full_rary_tree(3, n),
        }
    graphs |= {f"complete-{n}": nx.complete_graph(n) for n in (30, 100)}
    graphs |= {
        "layered-" + "x".join(map(str, sizes)): layered(*sizes)
        for sizes in ((10, 15, 5), (7, 100, 40), (64, 32, 16, 10), (20,) * 6)
    }
    return write_graphs(tmp_path_factory.mktemp("graphs"), graphs)


@pytest.fixture(scope="module")
def control_traces(tmp_path_factory):
    rng, traces = np.random.default_rng(1), {}
    for channels, samples in ((1, 4097), (4, 1500), (19, 10_000)):
        t, size = np.arange(samples), f"{channels}x{samples}"
        white, walk, jitter = rng.normal(size=(3, channels, samples))
        sines = np.tile(np.sin(2 * np.pi * 10 * t / 250), (channels, 1))
        curves = np.exp(-t / samples * rng.uniform(3, 9, (channels, 1)))
        traces |= {
            f"white-{size}": white,
            f"offset-{size}": 10 + jitter,
            f"walk-{size}": walk.cumsum(axis=1),
            f"sines-{size}": sines,
            f"sines-noisy-{size}": sines + 0.1 * jitter,
            f"learning-{size}": curves,
            f"learning-noisy-{size}": curves + 0.01 * jitter,
        }
    return write_traces(tmp_path_factory.mktemp("traces"), traces)


def options_of(source):
    return [f"--{name}={source[name]}" for name in ("variable", "rate", "record") if source[name]]


@pytest.mark.parametrize("group", dict.fromkeys(source["group"] for source in SOURCES))
def test_a_group_left_out_scores_above_every_control(bionic, data, degrees, control_graphs, control_traces, group):
    sources = [source for source in SOURCES if source["group"] == group]
    real = {
        source["target"]: value(bionic("score", data(source["target"]), "--without", group, *options_of(source)))
        for source in sources
    }
    if sources[0]["target"].startswith("graphs"):
        controls = list(degrees(control_graphs, "--without", group).values())
    else:
        controls = [
            degree for rate in (0, 250) for degree in degrees(control_traces, "--without", group, "--rate", rate).values()
        ]
    print(f"\n{group}: {real}; controls up to {max(controls):.2f}, mean {np.mean(controls):.2f}")
    assert min(real.values()) > max(controls) + 0.2
    assert max(controls) < 0.3


def test_the_built_in_table_is_what_the_command_makes(bionic, data, tmp_path):
    for source in SOURCES:
        folder = data(source["target"]).parent.parent
    bionic("references", "--list", TABLE.with_suffix(".csv"), "--out", tmp_path / "table.json", cwd=folder)
    made, kept = (json.loads(path.read_text()) for path in (tmp_path / "table.json", TABLE))
    for entry in kept["entries"]:
        entry["values"] = pytest.approx(entry["values"], abs=0.01)
    assert made == kept


def test_size_and_density_do_not_drive_the_structure(data, degrees, tmp_path):
    mouse = nx.read_weighted_edgelist(data("graphs/mouse_dti.edgelist"))
    strongest = sorted(mouse.edges(data="weight"), key=lambda edge: -edge[2])
    graphs = {f"mouse-density-{d}": nx.Graph(edge[:2] for edge in strongest[: int(d * 332 * 331 / 200)]) for d in (3, 10, 30, 50)}
    macaque = nx.read_edgelist(data("graphs/macaque3.edge"), data=False)
    worm = nx.from_numpy_array(abs(np.genfromtxt(data("graphs/celegans_varshney_chem.csv"), delimiter=",")[1:, 1:]))
    for name, graph, sizes in (("mouse", mouse, (30, 80, 160)), ("macaque", macaque, (60, 120)), ("worm", worm, (140, 210))):
        graphs |= {f"{name}-{n}": graph.subgraph(np.random.default_rng(n).permutation(list(graph))[:n].tolist()) for n in sizes}
    got = degrees(write_graphs(tmp_path, graphs), "--without=mouse", "--without=macaque", "--without=worm")
    print("\n", got)
    assert min(got.values()) > 0.7


def read_edf(path, channels):
    """Return the first channels of a file in which they have one rate."""
    raw = path.read_bytes()
    signals = int(raw[252:256])
    per_record = int(raw[256 + 216 * signals :][:8])
    records = np.frombuffer(raw[256 * (signals + 1) :], "<i2").reshape(int(raw[236:244]), -1)
    return np.hstack(records[:, : channels * per_record].reshape(-1, channels, per_record)).astype(float)


@pytest.mark.parametrize(
    ("file", "group", "channels", "rate"), [("S001R01", "eegmmidb-1", 64, 160), ("arithmetic_00", "eegmat-0", 19, 500)]
)
def test_rate_length_montage_hum_and_drift_do_not_drive_the_score(data, degrees, tmp_path, file, group, channels, rate):
    eeg = read_edf(data(f"recordings/{file}.edf"), channels)[:, : 60 * rate]
    t, rng = np.arange(eeg.shape[1]) / rate, np.random.default_rng(1)
    drift = rng.normal(size=eeg.shape).cumsum(axis=1).cumsum(axis=1)
    same_rate = {
        "whole": eeg,
        "20 s": eeg[:, : 20 * rate],
        "10 s": eeg[:, : 10 * rate],
        "8 channels": eeg[:: channels // 8][:8],
        "average reference": eeg - eeg.mean(axis=0),
        "bipolar": np.diff(eeg, axis=0),
        "hum": eeg + 3 * eeg.std() * np.sin(2 * np.pi * 50 * t),
        "drift": eeg + 10 * eeg.std() * (drift / drift.std() + np.sin(2 * np.pi * 0.1 * t)),
    }
    paths = write_traces(tmp_path, same_rate)
    timed, untimed = (degrees(paths, "--without", group, "--rate", given) for given in (rate, 0))
    for other in (100, 256, 1000):
        paths = write_traces(tmp_path, {f"{other} Hz": signal.resample_poly(eeg, other, rate, axis=1)})
        timed |= degrees(paths * 2, "--without", group, "--rate", other)
        untimed |= degrees(paths * 2, "--without", group)
    print("\n", timed, "\n", untimed)
    assert [timed[name] for name in ("100 Hz", "256 Hz", "1000 Hz", "hum", "drift")] == pytest.approx(
        [timed["whole"]] * 5, abs=0.05
    )
    assert min(*timed.values(), *untimed.values()) > 0.4  # the controls stay under 0.3


def test_what_is_no_healthy_brain_falls_where_the_docs_say(data, degrees):
    graphs = degrees([data(f"graphs/{name}") for name in ("power.gml", "karate.gml", "dolphins.mtx", "polbooks.gml")])
    series = degrees([data("recordings/santafe_laser.npy"), data("recordings/Data2.lor")])
    series |= degrees([data(f"recordings/bonn_{kind}001.txt") for kind in "SNF"], "--rate", 173.61)
    print("\n", graphs, series)
    assert max(graphs["power"], series["santafe_laser"], series["Data2"]) < 0.3
    assert min(graphs["karate"], graphs["dolphins"], graphs["polbooks"], series["bonn_S001"]) > 0.8


def test_the_controls_stay_low_at_every_size(degrees, control_graphs, control_traces):
    got = degrees(control_graphs) | degrees(control_traces, "--rate", 250)
    print("\n", got)
    assert max(got.values()) < 0.25


def test_leaving_out_a_weak_part_does_not_win(bionic, tmp_path):
    bionic("run", "kiii:learn=false", "--out", tmp_path / "whole.npz")
    bionic("run", "kiii:learn=false", "--samples", 100, "--out", tmp_path / "short.npz")
    result = bionic("score", tmp_path / "short.npz", tmp_path / "whole.npz")
    short, whole = result["parts"]
    assert value(short) == value(short, "structure") > value(whole)
    assert [row[:2] for row in result["tables"][0]["rows"]] == [[1, whole["target"]], ["not ranked", short["target"]]]


def test_training_is_not_scored_as_running(bionic):
    card = bionic("score", "bp:epochs=50")
    assert card["settings"]["covers"] == "structure only"
    assert all("training steps" in card["measures"][part]["undefined"] for part in PARTS[1:])
    assert "triangles" in card["reason"]


def test_seeds_give_means_and_intervals_for_each_target(bionic):
    targets = ["kiii:channels=5", "reservoir"]
    each = [bionic("score", *targets, "--seed", seed)["parts"] for seed in (1, 2, 3)]
    for i, card in enumerate(bionic("score", *targets, "--seeds", 3)["parts"]):
        low, high = card["measures"]["bionic_degree"]["interval"]
        assert 0 <= low < value(card) < high <= 1
        assert value(card) == pytest.approx(np.mean([value(cards[i]) for cards in each]))


def test_the_score_heads_evaluate_and_compare(bionic):
    model = "kiii:channels=5"
    evaluation = bionic("evaluate", model)
    assert list(evaluation["measures"])[:4] == ["bionic_degree", *PARTS]
    assert value(evaluation) == value(bionic("score", model))
    assert "bionic_degree" not in bionic("evaluate", model, "--convention", "paper")["measures"]

    rows = bionic("compare", model, "reservoir")["tables"][0]["rows"]
    assert [row[1] for row in rows if row[0] == "bionic_degree"] == [value(evaluation)]
    assert sum(row[0].startswith("lyapunov") for row in rows) == 1
    assert ["undefined"] * 2 not in [row[1:] for row in rows]


def test_compare_drops_folders_that_tell_nothing_apart(bionic, tmp_path):
    (tmp_path / "other").mkdir()
    a, b = write_graphs(tmp_path, {"a": nx.cycle_graph(12), "b": nx.path_graph(12)})
    (twin,) = write_graphs(tmp_path / "other", {"a": nx.star_graph(12)})
    assert bionic("compare", a, b)["tables"][0]["columns"] == ["test", "a.csv", "b.csv"]
    assert bionic("compare", a, twin)["tables"][0]["columns"] == ["test", str(a), str(twin)]


def test_users_score_against_their_own_references(bionic, binary, control_graphs, tmp_path):
    ring, table, saved = control_graphs[0], tmp_path / "rings.json", tmp_path / "result.json"
    bionic("references", ring, "--out", table)
    card = bionic("score", ring, "--references", table, "--save", saved, "--save", tmp_path / "bands.svg")
    assert value(card) == pytest.approx(1) != value(bionic("score", ring))
    assert "biological range" in (tmp_path / "bands.svg").read_text()
    assert bionic("verify", saved)["verdict"] == "holds"
    assert "no reference has" in bionic("score", "kiii:channels=5", "--references", table)["measures"]["dynamics"]["undefined"]

    for words, message in (
        (["score", ring, "--references", saved], "`bionic references` makes a table"),
        (["score", ring, "--without", "wurm"], "did you mean worm"),
        (["references", "kiii"], "is a model"),
        (["references", "--list", table], "rings.json"),
    ):
        done = subprocess.run([binary, *words], capture_output=True, text=True, check=False)
        assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_a_connectome_is_neither_ranked_below_a_model_nor_lets_one_win_without_its_traces(bionic, data, tmp_path):
    script = tmp_path / "save.star"
    script.write_text('save(graph("kiii"), "kiii.graphml")')
    subprocess.run(["bionic", "script", script], cwd=tmp_path, check=True)
    worm = str(data("graphs/celegansneural.gml"))
    rows = bionic("score", worm, "bp", "kiii.graphml", "kiii", cwd=tmp_path)["tables"][0]["rows"]
    assert [row[:2] for row in rows] == [[1, "kiii"], [2, "bp"], ["not ranked", worm], ["not ranked", "kiii.graphml"]]
