"""What the experiments yield."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from whichone.studies.pointing.sequences import Responses, Sequences
from whichone.studies.pointing.statistics import Statistics

OBJECT_ONLY, OBJECT_ATTRIBUTE = "object-only", "object-attribute"
USUAL_SIZE = "2-5"


@dataclass(frozen=True)
class Result:
    """A row of results.csv. Accuracies are in percent."""

    experiment: str
    model: str
    condition: str
    objects: str
    seed: int
    total: float
    pointing: float
    missing: float
    multiple: float
    epochs: int | None = None


@dataclass(frozen=True)
class Sample:
    """Test sequences with what each model made of them."""

    sequences: Sequences
    responses: Mapping[str, Responses]


@dataclass
class Findings:
    """The lists in `analyses` have a value for each seed. Statistics, curves and samples are the first seed's."""

    results: list[Result] = field(default_factory=list)
    analyses: dict[tuple[str, str, str], list[float]] = field(default_factory=dict)  # (topic, row, column)
    statistics: dict[str, Statistics] = field(default_factory=dict)
    curves: dict[str, dict[str, list[float]]] = field(default_factory=dict)
    samples: dict[str, Sample] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def note(self, topic: str, row: str, column: str, value: float) -> None:
        self.analyses.setdefault((topic, row, column), []).append(value)
