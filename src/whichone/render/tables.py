"""Tables for people to read."""

from collections.abc import Sequence

Cell = str | int | tuple[str, str]  # the second half of a pair is an aside, such as a paper's own figure
Table = Sequence[Sequence[Cell]]  # the header comes first


def as_text(table: Table, flush_left: bool = False) -> str:
    rows = [[_cell_text(cell) for cell in row] for row in table]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    pad = str.ljust if flush_left else str.rjust
    return "\n".join("  ".join([row[0].ljust(widths[0]), *map(pad, row[1:], widths[1:])]).rstrip() for row in rows)


def _cell_text(cell: Cell) -> str:
    return " ".join(cell).strip() if isinstance(cell, tuple) else str(cell)
