"""TUNA (van Deemter, Gatt et al.): one-shot descriptions whose attributes people have labelled."""

import re
from collections import defaultdict
from pathlib import Path
from xml.etree.ElementTree import Element

from whichone.core.dialogue import NOWHERE, Corpus, Dialogue, Utterance
from whichone.core.errors import InputError
from whichone.core.scene import UNNAMED, Entity, Scene
from whichone.formats import fields
from whichone.formats.corpora.labels import labelled, parser_for
from whichone.formats.files import files_in, naming, read_xml, without_gz

CELL = 100  # pixels to a cell of the grid
_ATTRIBUTES = {"type": "type", "colour": "colour", "x-dimension": "relation", "y-dimension": "relation"}


def read_tuna(path: Path) -> Corpus:
    """One participant's trials are a dialogue, in which every mention is a first one."""
    trials: dict[str, list[Utterance]] = defaultdict(list)
    for file in files_in(path, "**/*.xml"):
        trial = read_xml(file)
        participant = re.sub(r"t\d+$", "", trial.get("ID", without_gz(file).stem))
        with naming(file):
            trials[participant].append(_utterance(trial, len(trials[participant]) + 1, participant))
    return Corpus([Dialogue(name, utterances, {name: name}) for name, utterances in trials.items()])


def _utterance(trial: Element, number: int, speaker: str) -> Utterance:
    listed, text = trial.findall("DOMAIN/ENTITY"), trial.findtext("STRING-DESCRIPTION")
    entities = fields.distinct(_entity(element, number) for element in listed)
    targets = [entity.id for entity, element in zip(entities, listed, strict=True) if element.get("TYPE") == "target"]
    if not targets or text is None:
        raise InputError("a TUNA trial needs a target in its DOMAIN, and a STRING-DESCRIPTION")
    words, pattern = " ".join(text.split()), None
    if (labels := trial.find("ATTRIBUTE-SET")) is not None:
        # A type with the value "other" is an empty head, such as "one".
        names = [
            label.get("NAME", "") for label in labels if (label.get("NAME"), label.get("VALUE")) != ("type", "other")
        ]
        pattern = frozenset(_ATTRIBUTES.get(name, "other") for name in names)
    view = Scene(entities)
    return Utterance(number, speaker, words, (labelled(parser_for(entities), words, targets, pattern),), view, view)


def _entity(element: Element, trial: int) -> Entity:
    values = {value.get("NAME", ""): value.get("VALUE", "") for value in element.findall("ATTRIBUTE")}
    x, y = (values.pop(f"{axis}-dimension", "") for axis in "xy")
    box = NOWHERE
    if x.isdecimal() and y.isdecimal():
        box = (CELL * (int(x) - 1), CELL * (int(y) - 1), CELL * int(x), CELL * int(y))
    return Entity(f"{trial}/{element.get('ID')}", values.pop("type", UNNAMED), box, values)
