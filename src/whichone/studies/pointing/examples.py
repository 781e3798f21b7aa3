"""Test sequences to look at."""

from dataclasses import dataclass

from whichone.formats.photos import read_photo
from whichone.render.page import inline_picture
from whichone.studies.pointing.findings import Sample
from whichone.studies.pointing.material import Material
from whichone.studies.pointing.sequences import KINDS, NONE

_SHOWN_MODELS = ("PoP", "Pipeline", "Counting")


@dataclass(frozen=True)
class Example:
    query: str
    kind: str
    slots: list[tuple[str, str, bool]]  # picture, caption, whether it fits
    verdicts: list[tuple[str, str, bool]]  # model, what it did, whether that was right


def examples(sample: Sample, material: Material) -> list[Example]:
    """For each kind of act the first that PoP gets right and the first that it fails; then one that Counting fails."""
    test = sample.sequences
    right = {model: test.are_right(sample.responses[model]) for model in _SHOWN_MODELS}
    wanted = [(test.kinds == kind) & (right["PoP"] == ok) for ok in (True, False) for kind in range(len(KINDS))]
    rows = dict.fromkeys(int(among.argmax()) for among in (*wanted, ~right["Counting"]) if among.any())

    def words(name: int, attribute: int) -> str:
        verb = f"{material.attributes.verbs[attribute]}: " if material.attributes and attribute != NONE else ""
        return verb + material.names[name]

    def slot(row: int, place: int) -> tuple[str, str, bool]:
        picture = inline_picture(read_photo(material.paths[test.pictures[row, place]]).pixels, 200)
        return picture, words(test.names[row, place], test.attributes[row, place]), test.matches[row, place]

    def verdict(row: int, model: str) -> tuple[str, str, bool]:
        pointed = sample.responses[model][row]
        return model, f"points at {pointed.argmax() + 1}" if pointed.any() else "protests", right[model][row]

    return [
        Example(
            words(test.query[row], test.query_attribute[row]),
            KINDS[test.kinds[row]],
            [slot(row, place) for place in range(test.present[row].sum())],
            [verdict(row, model) for model in _SHOWN_MODELS],
        )
        for row in rows
    ]
