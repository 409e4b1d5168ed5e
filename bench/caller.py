"""Times a command as a call of its Python function: `python -m bench.caller WORDS…` prints the seconds."""

import importlib
import sys
import time
from itertools import takewhile

import numpy as np


def main(words: list[str]) -> None:
    package = importlib.import_module("bionic")
    named = 2 if words[0] == "plugin" else 1
    function = getattr(package, "_".join(words[:named]))
    given = list(takewhile(lambda word: not word.startswith("--"), words[named:]))
    flags = words[named + len(given) :]
    options = {"as_" if flag == "--as" else flag[2:]: value for flag, value in zip(flags[::2], flags[1::2], strict=True)}
    targets = [np.load(word) if word.endswith(".npy") else word for word in given]
    package.models("bp")  # which starts the process
    start = time.perf_counter()
    function(*targets, **options)
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(sys.argv[1:])
