"""Writes figures for the tables."""

Row = dict[str, str]


def digits(value: float) -> str:
    """Three significant digits, with no exponent."""
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def duration(seconds: float) -> str:
    return f"{digits(seconds)} s" if seconds >= 1 else f"{digits(1e3 * seconds)} ms"


def megabytes(count: float) -> str:
    return f"{count / 1e6:,.0f} MB" if count else "too brief"


def times(ratio: float) -> str:
    return f"{digits(ratio)}×"


def met(reached: bool) -> str:
    return "yes" if reached else "**no**"


def lead(ratio: float, goal: float) -> Row:
    return {"Ratio": times(ratio), "Goal": f"{goal:g}×", "Met": met(ratio >= goal)}


def markdown(rows: list[Row]) -> str:
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(list(row.values()) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
