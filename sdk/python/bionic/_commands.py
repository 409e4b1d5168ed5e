"""The binary's commands as functions."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from ._model import Model
from ._param import as_text
from ._result import Result
from ._targets import named, stage

_PATH_OPTIONS = ("data", "matrix", "out", "report", "save")
_ERROR_PREFIX = "bionic: "


class BionicError(RuntimeError):
    """The binary failed; this is its message."""


class InputError(BionicError, ValueError):
    """The binary refused a target or an option."""


def evaluate(target: Any, inputs: Any = None, **options: Any) -> Result:
    """Run every test that applies to a target, with verdicts.

    A target is a PyTorch module with example `inputs`, a `Model`, an array, a sparse matrix, a pandas
    frame, a networkx graph, a model's name or a file. Options are those of `bionic evaluate --help`:
    `nulls=0`, `directed=True`, `band=(8, 12)`, `record=["fc1", "fc2:1-4"]`, `as_="graph"`,
    `report="net.html"`. `params={"channels": 30}` sets a model's parameters.
    """
    return _call("evaluate", [target, inputs], options)


def smallworld(target: Any, inputs: Any = None, **options: Any) -> Result:
    """Measure a graph's path length, clustering and small-world indices. Arguments are as for `evaluate`."""
    return _call("smallworld", [target, inputs], options)


def synchrony(target: Any, inputs: Any = None, **options: Any) -> Result:
    """Measure the phase locking of traces. Arguments are as for `evaluate`."""
    return _call("synchrony", [target, inputs], options)


def chaos(target: Any, inputs: Any = None, **options: Any) -> Result:
    """Measure the largest Lyapunov exponent. Arguments are as for `evaluate`."""
    return _call("chaos", [target, inputs], options)


def criticality(target: Any, inputs: Any = None, **options: Any) -> Result:
    """Measure how near to critical the activity is. Arguments are as for `evaluate`."""
    return _call("criticality", [target, inputs], options)


def run(target: Any, inputs: Any = None, **options: Any) -> Result:
    """Train or simulate a model; `out="run.npz"` saves its graph and traces. Arguments are as for `evaluate`."""
    return _call("run", [target, inputs], options)


def score(*targets: Any, **options: Any) -> Result:
    """Give each target its bionic degree. Arguments are as for `compare`."""
    return _call("score", targets, options)


def compare(*targets: Any, **options: Any) -> Result:
    """Evaluate targets side by side: `compare((net, inputs), "kiii")`. A dict names values by its keys."""
    return _call("compare", targets, options)


def _call(command: str, values: Sequence[Any], options: dict[str, Any]) -> Result:
    params = options.pop("params", None) or {}
    targets = list(named([value for value in values if value is not None]))
    in_memory = any(not isinstance(target, str | os.PathLike) for _, target in targets)
    environment = {"BIONIC_PYTHON": sys.executable, **os.environ}
    if any(isinstance(target, Model) for _, target in targets):
        # A live model may be slow: its owner is at hand to interrupt it.
        environment.setdefault("BIONIC_PLUGIN_TIMEOUT", "1000h")
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="bionic-", dir=_temporary_root())))
        stored, compact, text = (folder / name for name in ("result.json", "result.div", "result.text"))
        words = [_binary(), command, *_flags(options), f"--save={stored}", f"--save={compact}", "--"]
        for name, target in targets:
            given = isinstance(target, str | os.PathLike)
            words.append(_with_params(_spec(target, in_memory) if given else stage(name, target, folder, cleanup), params))
        # Run beside the values, so that tables and figures call them by their short names.
        _execute(words, folder if in_memory else None, environment, text)
        return Result(json.loads(stored.read_bytes()), text.read_text("utf-8"), compact.read_text("utf-8"))


def _temporary_root() -> str | None:
    """The usual folder, unless a socket's path in it would pass the hundred or so bytes that Unix allows."""
    return "/tmp" if os.name == "posix" and len(os.fsencode(tempfile.gettempdir())) > 60 else None


def _binary() -> str:
    chosen = os.environ.get("BIONIC_BINARY")
    if found := shutil.which(chosen or "bionic"):
        return os.path.abspath(found)
    if chosen:
        raise BionicError(f"BIONIC_BINARY is {chosen}, which is not a program; set it to the path of the bionic binary")
    raise BionicError("the bionic binary is not on PATH; put it there, or set BIONIC_BINARY to its path")


def _spec(target: str | os.PathLike[str], absolute: bool) -> str:
    spec = os.fspath(target)
    # A bare word is a model's name, unless it came as a path.
    bare = re.fullmatch(r"[\w-]+(:.*)?", spec) is not None
    if bare and isinstance(target, os.PathLike) or absolute and (not bare or os.path.isfile(spec)):
        return os.path.join(os.getcwd(), spec)
    return spec


def _with_params(spec: str, params: Mapping[str, Any]) -> str:
    written = ",".join(f"{name}={as_text(value)}" for name, value in params.items())
    return spec + ("," if re.search(r":\w+=", spec) else ":") + written if written else spec


def _flags(options: Mapping[str, Any]) -> Iterator[str]:
    for keyword, value in options.items():
        name = keyword.rstrip("_").replace("_", "-")
        several = isinstance(value, list | tuple) and all(isinstance(item, str | os.PathLike | tuple) for item in value)
        texts = [as_text(item) for item in (value if several else [value]) if item is not None]
        if name in _PATH_OPTIONS:
            texts = [text if name == "data" and text in ("builtin", "orl") else os.path.abspath(text) for text in texts]
        yield from (f"--{name}={text}" for text in ([",".join(texts)] if name == "record" else texts))


def _execute(words: list[str], cwd: Path | None, environment: dict[str, str], output: Path) -> None:
    """Run the binary, passing on its progress. However this ends, the binary does too."""
    with output.open("wb") as stdout:
        process = subprocess.Popen(
            words, cwd=cwd, env=environment, stdin=subprocess.DEVNULL, stdout=stdout, stderr=subprocess.PIPE
        )
    message = ""
    with process:
        try:
            for line in (raw.decode(errors="replace") for raw in process.stderr or ()):
                if message or line.startswith(_ERROR_PREFIX):
                    message += line
                else:
                    sys.stderr.write(line)
            process.wait()
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(2)
            process.kill()
    if process.returncode:
        error = InputError if process.returncode == 2 else BionicError
        raise error(message.removeprefix(_ERROR_PREFIX).strip() or f"bionic ended with status {process.returncode}")
