"""What both studies return, and how they check their numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from whichone.core.errors import InputError


@dataclass(frozen=True)
class Study:
    """What `study_pointing` and `study_speaking` found. It prints as its summary.

    Attributes:
        results: The rows of results.csv.
        summary: The main tables, as text.
        folder: Where results.csv and report.html are.

    Example:
        >>> report = study_speaking("talk.csv", "results").folder / "report.html"
    """

    results: Sequence[Mapping[str, Any]]
    summary: str
    folder: Path

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as a dictionary that `json.dumps` takes."""
        return {"results": [dict(row) for row in self.results], "summary": self.summary, "folder": str(self.folder)}

    def __str__(self) -> str:
        return f"{self.summary}\n\nWrote {self.folder / 'results.csv'} and {self.folder / 'report.html'}."


def within(least: int, most: int, value: int, what: str) -> None:
    if not least <= value <= most:
        raise InputError(f"{what} must be between {least:,} and {most:,}, not {value:,}")
