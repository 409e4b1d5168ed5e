"""The benchmark harness, apart from its timings."""

import importlib
import math
from pathlib import Path

import pytest


@pytest.fixture
def harness(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent)
    return lambda module: importlib.import_module(f"bench.{module}")


def test_publishing_replaces_only_the_tables(harness, monkeypatch, tmp_path):
    main = harness("__main__")
    before, page = main.PAGE.read_text(), tmp_path / "page.md"
    page.write_text(before)
    monkeypatch.setattr(main, "PAGE", page)
    for table in ("stale", r"fresh \1"):
        for section in main.SECTIONS:
            main.publish(section, table)
    after = page.read_text()
    assert "stale" not in after
    assert after.count("fresh \\1\n<!-- end -->") == len(main.SECTIONS)
    assert all(line in after for line in before.splitlines() if not line.startswith("|"))


@pytest.mark.parametrize("theirs", [1.1, math.nan])
def test_answers_that_differ_fail_the_run(harness, theirs):
    measure = harness("measure")
    measure.agree("L", 1.0, 1.001, 0.01)
    with pytest.raises(measure.Failure, match="L: bionic gives 1.0"):
        measure.agree("L", 1.0, theirs, 0.01)
