"""ELAN's annotation format (EAF). Annotations without times of their own share their parent's equally."""

from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from whichone.core.errors import InputError
from whichone.formats import fields
from whichone.formats.corpora.annotations import Span, Tiers, as_tier
from whichone.formats.files import naming, read_xml


def elan_tiers(file: Path) -> Tiers:
    document = read_xml(file)
    with naming(file):
        if document.tag != "ANNOTATION_DOCUMENT":
            raise InputError("this is not an ELAN file")
        try:
            return _tiers(document)
        except KeyError as error:
            raise InputError(f"this ELAN file is damaged: {error} is missing") from error
        except CycleError as error:
            raise InputError("this ELAN file is damaged: a tier or an annotation depends on itself") from error


def _tiers(document: Element) -> Tiers:
    tiers = {tier.attrib["TIER_ID"]: tier for tier in document.findall("TIER")}
    if len(tiers) < len(document.findall("TIER")):
        raise InputError("two tiers have the same name")
    parents = {name: [parent] if (parent := tier.get("PARENT_REF")) else [] for name, tier in tiers.items()}
    timeline = _Timeline(document)
    by_id: dict[str, Span] = {}
    found: Tiers = {}
    for name in TopologicalSorter(parents).static_order():
        with naming(f'tier "{name}"'):
            aligned = timeline.spans(tiers[name].findall("ANNOTATION/ALIGNABLE_ANNOTATION"))
            spans = [*aligned, *_referring(tiers[name].findall("ANNOTATION/REF_ANNOTATION"), by_id)]
        by_id.update(spans)
        found[name] = as_tier(span for _, span in spans)
    return {name: found[name] for name in tiers}


class _Timeline:
    """The time of each slot. A slot may state none, as inside a Time Subdivision; then it is given one."""

    def __init__(self, document: Element) -> None:
        slots = {slot.attrib["TIME_SLOT_ID"]: slot.get("TIME_VALUE") for slot in document.findall("*/TIME_SLOT")}
        self._times = {slot: fields.number(time, f"the time of {slot}") for slot, time in slots.items() if time}
        # Slots are listed in order of time, so their neighbours place them. Those at the end get a millisecond each.
        places = [-1, *(place for place, slot in enumerate(slots) if slot in self._times), len(slots)]
        times = [0.0, *self._times.values()]
        times.append(times[-1] + places[-1] - places[-2])
        self._by_order = dict(zip(slots, np.interp(range(len(slots)), places, times).tolist(), strict=True))

    def spans(self, annotations: list[Element]) -> Iterator[tuple[str, Span]]:
        """One tier's annotations, by id. Its parent must have had its turn."""
        bounds = [(each.attrib["TIME_SLOT_REF1"], each.attrib["TIME_SLOT_REF2"]) for each in annotations]
        self._share_out(dict(bounds))
        for annotation, slots in zip(annotations, bounds, strict=True):
            start, end = (self._times.setdefault(slot, self._by_order[slot]) for slot in slots)
            yield _entry(annotation, start, end)

    def _share_out(self, following: dict[str, str]) -> None:
        """Annotations that run end to end between two known times get equal parts."""
        for first in [slot for slot in following if slot in self._times]:
            run = [first, following.pop(first)]
            while run[-1] not in self._times and run[-1] in following:
                run.append(following.pop(run[-1]))
            if len(run) > 2 and run[-1] in self._times:
                edges = _edges(self._times[first], self._times[run[-1]], len(run) - 1)
                self._times.update(zip(run, edges, strict=True))


def _referring(annotations: list[Element], by_id: dict[str, Span]) -> Iterator[tuple[str, Span]]:
    """A Symbolic Subdivision cuts its parent into parts. A Symbolic Association is the case of one part."""
    families: dict[str, dict[str, Element]] = defaultdict(dict)
    for annotation in annotations:
        families[annotation.attrib["ANNOTATION_REF"]][annotation.attrib["ANNOTATION_ID"]] = annotation
    for parent, children in families.items():
        previous = {name: {child.get("PREVIOUS_ANNOTATION")} & children.keys() for name, child in children.items()}
        edges = _edges(by_id[parent].start, by_id[parent].end, len(children))
        for place, name in enumerate(TopologicalSorter(previous).static_order()):
            yield _entry(children[str(name)], edges[place], edges[place + 1])


def _edges(start: float, end: float, parts: int) -> list[float]:
    return [start + (end - start) * (part / parts) for part in range(parts)] + [end]


def _entry(annotation: Element, start: float, end: float) -> tuple[str, Span]:
    return annotation.attrib["ANNOTATION_ID"], Span(start, end, annotation.findtext("ANNOTATION_VALUE", ""))
