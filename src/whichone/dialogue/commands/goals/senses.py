"""The ways in which a goal's words for directions may be meant, and how likely each is before any spot is tried."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from whichone.core.description import REGIONS, Relation
from whichone.dialogue.commands.goals.solids import Setting
from whichone.dialogue.commands.tuning import AS_A_PAGE
from whichone.language import ENGLISH
from whichone.listener.conventions import Convention, directions_of

UPRIGHT = ("on", "above", "under")
_LATERAL = ("left", "right")


@dataclass(frozen=True)
class Sense:
    convention: Convention
    is_page: bool  # "above" is farther and "below" is nearer, as on a page that lies on the table


def senses_of(places: tuple[Relation, ...], setting: Setting) -> list[tuple[Sense, float]]:
    state, page = setting.stage.state, _chance_of_a_page(places, setting)
    conventions = state.context.habits.conventions(state.scene, _open_directions(places, setting))
    pages = [(is_page, chance) for is_page, chance in ((False, 1 - page), (True, page)) if chance > 0.002]
    return [(Sense(one, is_page), first * second) for one, first in conventions for is_page, second in pages]


def _open_directions(places: tuple[Relation, ...], setting: Setting) -> set[str]:
    """The robot's own moves go by its own sides, and "forward" is the way that it faces."""
    if setting.has_stance:
        return set()
    has_region = any(place.name in REGIONS for place in places)

    def is_open(place: Relation) -> bool:
        landmark = setting.whole(place)
        if landmark is None:
            return has_region or (setting.thing is not None and place.name in _LATERAL)
        return not landmark.is_person

    return directions_of([place for place in places if is_open(place) and not ENGLISH.has_cue(place, "compass")])


def _chance_of_a_page(places: tuple[Relation, ...], setting: Setting) -> float:
    upright = [place for place in places if place.name in UPRIGHT and could_be_level(place, setting)]
    if not upright:
        return 0
    if any(ENGLISH.has_cue(place, "compass") for place in places) or _is_of_a_region(upright, places):
        return 1
    if setting.thing is None or not setting.is_viewed:
        return 0
    odds = sum(AS_A_PAGE[sign] * value for sign, value in _signs(upright, places, setting))
    return float(1 / (1 + np.exp(-odds)))


def could_be_level(place: Relation, setting: Setting) -> bool:
    """A thing goes "on" a surface in only one sense."""
    landmark = setting.whole(place)
    return place.name != "on" or (landmark is not None and not setting.site.is_surface(landmark.members))


def _is_of_a_region(upright: list[Relation], places: tuple[Relation, ...]) -> bool:
    """True of "the top left corner"."""
    regions = [place.landmarks for place in places if place.name in REGIONS]
    return any(place.name != "on" and regions and place.landmarks in ((), *regions) for place in upright)


def _signs(upright: list[Relation], places: tuple[Relation, ...], setting: Setting) -> Iterator[tuple[str, float]]:
    place = min(upright, key=lambda one: one.name == "on")
    landmark, site = setting.whole(place), setting.site
    if landmark is None:
        yield "way", 1
    else:
        yield "onto" if place.name == "on" and not ENGLISH.has_cue(place, "top") else place.name, 1
        yield "alike", site.is_like(landmark.members)
        yield "larger", site.is_surface(landmark.members)
    units = {one.distance.unit for one in upright if one.distance}
    yield "in_widths", "width" in units
    yield "in_metres", "metre" in units and landmark is None
    sharing = [one for one in places if one.landmarks in (place.landmarks, ())]
    yield "diagonal", any(one.name in (*_LATERAL, "aligned") for one in sharing)
    yield "stacks", setting.has_stacks and landmark is not None
    how_many = np.interp(setting.pieces, [AS_A_PAGE["few_pieces"], AS_A_PAGE["many_pieces"]], [0, 1])
    yield "flat", 0 if setting.has_stacks else float(how_many)
