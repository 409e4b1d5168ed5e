"""A result of the binary's, as Python shows and converts it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas


class Result:
    """What a command found. `result["sigma"]` is a measure's value, or None where it is undefined."""

    def __init__(self, json: dict[str, Any], text: str = "", html: str | None = None) -> None:
        self.json = json
        """All that `--json` prints."""
        self.command: str = json["command"]
        self.target: str = json.get("target", "")
        self.verdict: str = json.get("verdict", "")
        self.reason: str = json.get("reason", "")
        self.measures: dict[str, dict[str, Any]] = json.get("measures") or {}
        self.settings: dict[str, Any] = json.get("settings") or {}
        self.notes: list[str] = json.get("notes", [])
        self.parts = [Result(part) for part in json.get("parts", [])]
        """The results that this one is made of: the tests of `evaluate`, or the targets of `compare`."""
        self._text = text.rstrip() or f"{self.command} {self.target}: {self.verdict}"
        self._html = html

    def __getitem__(self, measure: str) -> float | None:
        if measure not in self.measures:
            raise KeyError(f"no measure {measure!r}; there are: {', '.join(self.measures)}")
        value: float | None = self.measures[measure]["value"]
        return value

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str | None:
        return self._html

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each measure of each test of each target. Where a value is missing, `undefined` says why."""
        import pandas

        columns = ["target", "test", "verdict", "measure", "value", "unit", "low", "high", "undefined"]
        return pandas.DataFrame(self._rows(), columns=columns).astype({"value": float, "low": float, "high": float})

    @property
    def tables(self) -> dict[str, pandas.DataFrame]:
        """The result's tables by title."""
        import pandas

        return {
            table["title"] or self.command: pandas.DataFrame(table["rows"], columns=table["columns"])
            for table in self.json.get("tables", [])
        }

    def _rows(self) -> list[tuple[Any, ...]]:
        # A result repeats the measures of its parts.
        repeated = {name for part in self.parts for name in part.measures}
        own = [
            (self.target, self.command, self.verdict, name, measure["value"], measure.get("unit", ""))
            + (*measure.get("interval", (None, None)), measure.get("undefined", ""))
            for name, measure in self.measures.items()
            if name not in repeated
        ]
        return own + [row for part in self.parts for row in part._rows()]
