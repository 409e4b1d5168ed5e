"""The PyTorch adapter, against graphs counted by hand, PyTorch's own answers and the Go models."""

import random
from urllib.parse import unquote

import bionic
import numpy as np
import pytest
import torch
from bionic.pytorch import TorchModel
from torch import nn
from torch.nn import functional as F
from torch.nn.utils import prune


@pytest.fixture(autouse=True)
def seed():
    torch.manual_seed(0)


@pytest.fixture
def ran(tmp_path):
    """Run a target, and return its layers, its matrix of weights with a row for each source, and all that was saved."""

    def run(*target, **options):
        bionic.run(*target, out=tmp_path / "run.npz", **options)
        saved = dict(np.load(tmp_path / "run.npz"))
        layers = [unquote(fact[6:]).split(":") for fact in str(saved["graph_facts"]).split() if fact.startswith("layer=")]
        matrix = np.zeros((saved["nodes"].item(),) * 2)
        np.add.at(matrix, tuple(saved["edges"].T), saved["weights"])
        return {name: int(size) for name, size in layers}, matrix, saved

    return run


class Net(nn.Module):
    def __init__(self, forward, **parts):
        super().__init__()
        self.steps = forward
        for name, part in parts.items():
            self.add_module(name, part)

    def forward(self, *inputs):
        return self.steps(self, *inputs)


def near(a, b):
    return np.allclose(a, b.detach() if isinstance(b, torch.Tensor) else b, atol=1e-5)


def test_a_pruned_mlp_has_its_weights_and_activity(ran):
    net, inputs = nn.Sequential(nn.Linear(4, 5), nn.BatchNorm1d(5), nn.ReLU(), nn.Dropout(), nn.Linear(5, 3)), torch.randn(30, 4)
    prune.l1_unstructured(net[0], "weight", 8)
    layers, matrix, saved = ran(net, inputs.double().numpy(), record=["2", "output:3"])
    assert layers == {"input": 4, "0": 5, "4": 3} and len(saved["edges"]) == 20 - 8 + 15
    assert near(matrix[:4, 4:9], net[0].weight.T) and near(matrix[4:9, 9:], net[4].weight.T)
    assert "clock=inputs" in str(saved["trace_facts"])
    assert near(saved["traces"], torch.cat([net.eval()[:3](inputs), net(inputs)[:, 2:]], 1))


def residual(net, x):
    x = F.relu(net.norm(net.stem(x)))
    y = net.grouped(x).relu_()
    y += x
    both = torch.cat([net.pool(y), net.pool(x)], 1)
    return net.head(F.adaptive_avg_pool2d(both, 1).flatten(1))


def test_a_small_resnet(ran):
    parts = {"stem": nn.Conv2d(3, 4, 3), "norm": nn.BatchNorm2d(4), "grouped": nn.Conv2d(4, 4, 3, padding=1, groups=2)}
    net = Net(residual, **parts, pool=nn.MaxPool2d(2), head=nn.Linear(8, 2))
    layers, matrix, saved = ran(net, images := torch.randn(5, 3, 10, 10), record="stem")
    assert layers == {"input": 3, "stem": 4, "grouped": 4, "add": 4, "pool": 4, "pool.pool": 4, "pool_2": 8, "head": 2}
    assert len(saved["edges"]) == 12 + 8 + 8 + 4 + 4 + 8 + 16
    assert near(matrix[:3, 3:7], net.stem.weight.flatten(2).norm(dim=2).T)
    assert near(matrix[3:11, 11:15], np.vstack([np.eye(4)] * 2))
    assert near(saved["traces"], net.stem(images).mean((2, 3)))


@pytest.mark.parametrize(
    ("layer", "shape"),
    [
        (lambda: nn.Conv2d(4, 6, (2, 3), stride=(2, 1), padding=1, dilation=(1, 2), groups=2), (4, 5, 6)),
        (lambda: nn.Conv1d(2, 3, 3, padding="same", padding_mode="circular"), (2, 7)),
        (lambda: nn.ConvTranspose2d(4, 2, 3, stride=2, padding=1, output_padding=1, groups=2), (4, 3, 3)),
        (lambda: nn.AvgPool2d(3, 2, 1, ceil_mode=True, divisor_override=1), (2, 6, 6)),
    ],
)
def test_by_neuron_a_linear_layers_graph_is_its_jacobian(ran, layer, shape):
    layer, image = layer(), torch.randn(1, *shape)
    _, matrix, _ = ran(layer, image, level="neuron")
    jacobian = torch.autograd.functional.jacobian(layer, image).reshape(-1, image.numel())
    assert near(matrix[: image.numel(), image.numel() :], jacobian.T)


@pytest.mark.parametrize(
    ("view", "layer", "nodes"),
    [
        (lambda x: x.flatten(1), lambda: nn.Linear(60, 2), 60),
        (lambda x: x.permute(0, 3, 1, 2), lambda: nn.Conv2d(3, 2, 3), 3),
        (lambda x: x[..., 0], lambda: nn.Conv1d(4, 2, 3), 4),
        (lambda x: x[..., 0], lambda: nn.Linear(5, 2), 5),
    ],
)
def test_the_first_layer_says_what_an_input_node_is(view, layer, nodes):
    net = nn.Sequential(Net(lambda _, x: view(x)), layer())
    assert structure(net, torch.randn(2, 4, 5, 3))[:2] == [nodes + 2, nodes * 2]


def test_features_that_go_their_own_ways_keep_their_nodes():
    net = Net(lambda net, x: torch.cat([net.one(x[:, :1]), net.rest(x[:, 1:])], 1), one=nn.Linear(1, 2), rest=nn.Linear(3, 2))
    assert structure(net, torch.randn(5, 4))[:2] == [4 + 2 + 2, 2 + 6]


@pytest.mark.parametrize("batch_first", [True, False])
def test_a_transformer_layer(ran, batch_first):
    layer = nn.TransformerEncoderLayer(8, nhead=2, dim_feedforward=16, batch_first=batch_first)
    layers, _, saved = ran(layer, torch.randn(6, 5, 8))
    # Inputs; queries, keys and values; a score a head; weighted values; and two projections, each with its residual sum.
    assert list(layers.values()) == [8, 24, 2, 8, 8, 8, 16, 8, 8]
    assert len(saved["edges"]) == 8 * 24 + 16 + 16 + 64 + 16 + 128 + 128 + 16
    assert len(saved["traces"]) == (6 if batch_first else 5)


def test_attention_by_two_products_has_the_same_graph(ran):
    def attend(need_weights):
        return Net(lambda net, x: net.attend(*[net.embed(x)] * 3, need_weights=need_weights)[0], **parts)

    parts = {"embed": nn.Embedding(11, 8), "attend": nn.MultiheadAttention(8, 2, batch_first=True)}
    (layers, fused, _), (_, plain, _) = (ran(attend(need), torch.randint(11, (4, 5))) for need in (False, True))
    assert list(layers.values()) == [11, 8, 24, 2, 8, 8] and near(fused, plain)


@pytest.mark.parametrize(("kind", "gates"), [(nn.LSTM, 4), (nn.GRU, 3)])
def test_a_gated_net_has_recurrent_links_and_steps_as_pytorch_does(ran, kind, gates):
    net = Net(lambda net, x: net.out(net.rnn(x)[0][:, -1]), rnn=kind(3, 4, 2, batch_first=True), out=nn.Linear(4, 2))
    layers, matrix, saved = ran(net, sequence := torch.randn(1, 20, 3), record="rnn.2", layers="all")
    assert list(layers.values()) == [3, 4, 4, 2] and len(saved["edges"]) == 12 + 16 + 16 + 16 + 8
    assert near(matrix[3:7, 3:7], net.rnn.weight_hh_l0.view(gates, 4, 4).norm(dim=0).T)
    assert "clock=steps" in str(saved["trace_facts"]) and near(saved["traces"], net.rnn(sequence)[0][0])
    assert bionic.chaos(net, sequence, steps=300).settings["variables"] == (16 if kind is nn.LSTM else 8)


def test_a_bidirectional_net_has_a_graph_and_no_steps():
    net, inputs = nn.GRU(3, 4, 2, bidirectional=True), torch.randn(7, 5, 3)
    assert structure(net, inputs, density=1)[:2] == [16, 4 * 6 + 8 * 8]
    with pytest.raises(bionic.InputError, match="structure only"):
        bionic.synchrony(net, inputs)


def test_a_cell_in_a_loop_is_one_layer(ran):
    def loop(net, x):
        state, outputs = None, torch.zeros(len(x), x.shape[1], 2)
        for step in range(x.shape[1]):
            state = net.cell(x[:, step], state)
            outputs[:, step] = net.out(state[0])
        return outputs

    layers, _, saved = ran(Net(loop, cell=nn.LSTMCell(3, 4), out=nn.Linear(4, 2)), torch.randn(2, 6, 3))
    assert layers == {"cell": 4} and len(saved["edges"]) == 16 and "clock=steps" in str(saved["trace_facts"])


@pytest.mark.parametrize(("step", "name"), [(lambda x: x.cumsum(1), "cumsum"), (lambda x: torch.tensor(x.numpy()), "numpy")])
def test_an_unknown_operation_is_named(step, name):
    net = nn.Sequential(nn.Linear(3, 3), Net(lambda _, x: step(x)), nn.Linear(3, 3))
    with pytest.raises(bionic.InputError, match=f"operation {name}, in the module 1,"):
        bionic.smallworld(net, torch.randn(2, 3))


def test_training_is_repeatable_and_leaves_the_module_alone(ran):
    net = nn.Sequential(nn.ReLU(inplace=True), nn.Linear(4, 8), nn.BatchNorm1d(8), nn.Dropout(0.1), nn.Linear(8, 2))
    inputs = torch.randn(64, 4)
    net(inputs.clone()).sum().backward()

    def state():
        held = [*net.state_dict().values(), *(p.grad for p in net.parameters()), torch.get_rng_state(), inputs]
        return [t.tolist() for t in held], net.training, random.getstate(), np.random.get_state()[1].tolist()

    before, model = state(), TorchModel(net, inputs, (inputs[:, 0] > 0).long())
    (_, matrix, saved), (_, _, again) = (ran(model, params={"epochs": 5, "batch": 16}) for _ in range(2))
    assert state() == before
    assert len(saved["traces"]) == 20 and "clock=training" in str(saved["trace_facts"])
    assert np.array_equal(saved["traces"], again["traces"]) and not near(matrix[:4, 4:12], net[1].weight.T)


def test_a_penalty_on_the_users_parameters_trains_the_copy(ran):
    net, inputs, fired = nn.Sequential(nn.Linear(4, 8), nn.Linear(8, 1)), torch.randn(64, 4), []
    net[0].register_forward_hook(lambda *_: fired.append("hook"))
    net[1].weight.register_hook(lambda _: fired.append("gradient"))
    forward = net.forward
    net.forward = lambda x: forward(x)

    def penalty():
        return sum(weight.abs().sum() for weight in net.parameters())

    model = TorchModel(net, inputs, inputs[:, 0], loss=lambda output, target: 0 * output.sum() + penalty())
    assert abs(ran(model, params={"epochs": 30, "learning_rate": 0.02})[1]).max() < 0.05
    assert not fired and all(weight.grad is None for weight in net.parameters())

    class Hidden:
        def __call__(self, output, target):
            return output.sum() + penalty()

    with pytest.raises(bionic.InputError, match="reaches the module's own parameters"):
        bionic.run(TorchModel(net, inputs, inputs[:, 0], loss=Hidden()))
    assert all(weight.grad is None for weight in net.parameters())


def test_targets_as_people_have_them(ran):
    inputs, params = torch.randn(64, 3), {"epochs": 40, "learning_rate": 0.05}
    slopes = torch.tensor([1.0, -2.0, 0.5])
    for loss in (None, nn.MSELoss()):
        assert np.allclose(
            ran(TorchModel(nn.Linear(3, 1), inputs, inputs @ slopes, loss=loss), params=params)[1][:3, 3], slopes, atol=0.1
        )
    net, classes = nn.Linear(3, 3), inputs.argmax(1)
    loader = torch.utils.data.DataLoader(torch.utils.data.TensorDataset(inputs, classes), batch_size=10)
    ways = (inputs, classes), (inputs, classes.numpy().astype("int32")[:, None]), (loader, True)
    first, *others = (ran(TorchModel(net, *way))[1] for way in ways)
    assert all(np.array_equal(first, other) for other in others) and not near(first[:3, 3:], net.weight.T)
    _, untouched, saved = ran(net, loader, record="output")
    assert near(untouched[:3, 3:], net.weight.T) and near(saved["traces"], net(inputs))


def test_the_twin_of_a_trained_module_is_freshly_initialised(ran):
    net = nn.Sequential(nn.Linear(100, 5))
    net[0].weight.data += 10
    twin = ran(net, torch.randn(3, 100), untrained=True)[1][:100, 100:]
    assert 0.09 < abs(twin).max() <= 0.1 and net[0].weight.min() > 9


def lenet5(height, width, classes):
    pixels = ((height - 4) // 2 - 4) // 2 * (((width - 4) // 2 - 4) // 2)
    return nn.Sequential(
        *(nn.Conv2d(1, 6, 5), nn.ReLU(), nn.MaxPool2d(2), nn.Conv2d(6, 16, 5), nn.ReLU(), nn.MaxPool2d(2), nn.Flatten()),
        *(nn.Linear(16 * pixels, 84), nn.ReLU(), nn.Linear(84, classes)),
    )


def structure(*target, **options):
    result = bionic.smallworld(*target, nulls=0, **options)
    return [result[name] for name in ("nodes", "edges", "path_length", "clustering")]


def test_lenet5_has_the_graph_of_the_built_in_one():
    net, image = lenet5(112, 92, 40), torch.randn(1, 1, 112, 92)
    assert structure(net, image) == structure("lenet5")
    assert structure(net, image)[:2] == [169, 4828]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_lenet5_and_a_resnet_have_the_same_graphs_through_onnx(tmp_path):
    parts = {"stem": nn.Conv2d(1, 4, 3), "norm": nn.Identity(), "grouped": nn.Conv2d(4, 4, 3, padding=1, groups=2)}
    image = torch.randn(1, 1, 22, 19)
    for net in (lenet5(22, 19, 40), Net(residual, **parts, pool=nn.MaxPool2d(2), head=nn.Linear(8, 2))):
        torch.onnx.export(net, (image,), tmp_path / "net.onnx", dynamo=False)
        for options in ({"level": "unit", "weighted": True}, {"level": "neuron"}):
            assert structure(tmp_path / "net.onnx", **options) == pytest.approx(structure(net, image, **options), rel=1e-5)


def test_lenet5_has_it_by_neuron_too(tmp_path):
    for number in range(20):
        (folder := tmp_path / str(number % 2)).mkdir(exist_ok=True)
        (folder / f"{number}.pgm").write_bytes(b"P5 19 22 255\n" + random.Random(number).randbytes(19 * 22))
    built_in = structure("lenet5", level="neuron", data=tmp_path)
    assert structure(lenet5(22, 19, 2), torch.randn(1, 1, 22, 19), level="neuron") == built_in


def test_the_reservoir_has_the_same_exponent_in_pytorch(ran):
    reservoir = "reservoir:neurons=200,gain=2"
    _, matrix, _ = ran(reservoir)
    rnn = nn.RNN(1, 200, bias=False)
    rnn.weight_hh_l0.data = torch.tensor(matrix.T.copy(), dtype=torch.float32)
    ours, theirs = (bionic.chaos(*target, steps=10_000) for target in ([reservoir], [rnn, torch.zeros(1, 1, 1)]))
    assert ours.verdict == theirs.verdict == "chaotic"
    assert theirs["lyapunov"] == pytest.approx(ours["lyapunov"], rel=0.05)
