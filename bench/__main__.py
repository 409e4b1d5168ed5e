"""Times bin/bionic beside its peers and prints Markdown tables. It fails if a program fails or the answers disagree."""

import argparse
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from bench import goals, machine, races, survey
from bench.inputs import Inputs
from bench.measure import ROOT, Bench, Failure
from bench.show import Row, markdown

PAGE = ROOT / "docs" / "performance.md"

SECTIONS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "machine": machine.machine,
    "jobs": races.jobs,
    "representation": races.representation,
    "loading": races.loading,
    "kernels": races.kernels,
    "goals": goals.goals,
}
# These are too long for the manual.
SURVEYS: dict[str, Callable[[Bench], Iterator[Row]]] = {"commands": survey.commands, "figures": survey.figures}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("sections", nargs="*", choices=SECTIONS | SURVEYS, help="the sections to run; by default, all")
    parser.add_argument("--seed", type=int, default=1, help="seed of the inputs")
    parser.add_argument("--scale", type=float, default=1, help="factor on the sizes of the inputs")
    parser.add_argument("--only", default="", metavar="TEXT", help="survey only the cases that hold this text")
    parser.add_argument("--write", action="store_true", help="put the tables into docs/performance.md")
    parser.add_argument("--peers", type=Path, default=sys.prefix, help="conda environment of the peers, if not this one")
    parser.add_argument("--kernels", type=Path, default=ROOT / ".env-kernels", help="conda environment of the other kernels")
    return parser.parse_args()


def publish(section: str, table: str) -> None:
    """Replace what stands between the section's two marks."""
    marks = re.compile(rf"(<!-- {section} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    text, found = marks.subn(lambda mark: f"{mark[1]}{table}\n", PAGE.read_text(encoding="utf-8"))
    if found != 1:
        raise Failure(f"{PAGE} needs one <!-- {section} --> line, and an <!-- end --> after it")
    PAGE.write_text(text, encoding="utf-8")


def main() -> None:
    options = arguments()
    with tempfile.TemporaryDirectory(prefix="bionic-bench-") as folder:
        inputs = Inputs(Path(folder), options.seed, options.scale)
        bench = Bench(inputs, options.peers.resolve(), options.kernels.resolve(), options.only)
        for section in options.sections or SECTIONS | SURVEYS:
            print(f"\n## {section}\n", flush=True)
            rows: list[Row] = []
            for row in (SECTIONS | SURVEYS)[section](bench):
                rows.append(row)
                print(markdown(rows) if len(rows) == 1 else markdown(rows).splitlines()[-1], flush=True)
            if options.write and section in SECTIONS:
                publish(section, markdown(rows))


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(f"bench: {failure}")
