"""What the studies return, and how they check their numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from whichone.core.errors import InputError


@dataclass(frozen=True)
class Study:
    """What `study_pointing`, `study_speaking` or `study_conventions` found. It prints as its summary.

    Attributes:
        results: The rows of results.csv.
        summary: The main tables, as text.
        folder: Where results.csv and report.html are.
        files: The names of the main files there.

    Example:
        >>> report = study_speaking("talk.csv", "results").folder / "report.html"
    """

    results: Sequence[Mapping[str, Any]]
    summary: str
    folder: Path
    files: Sequence[str] = ("results.csv", "report.html")

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as a dictionary that `json.dumps` takes."""
        results = [dict(row) for row in self.results]
        return {"results": results, "summary": self.summary, "folder": str(self.folder), "files": list(self.files)}

    def __str__(self) -> str:
        *others, last = (str(self.folder / name) for name in self.files)
        return f"{self.summary}\n\nWrote {', '.join(others)} and {last}."


def within(least: int, most: int, value: int, what: str) -> None:
    if not least <= value <= most:
        raise InputError(f"{what} must be between {least:,} and {most:,}, not {value:,}")
