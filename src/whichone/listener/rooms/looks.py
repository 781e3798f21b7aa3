"""The parts of a description that are about the thing itself: its colour, attributes, number and use."""

from collections.abc import Iterator

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.colours import memberships
from whichone.core.description import Colour, Description
from whichone.language import ENGLISH
from whichone.listener.odds import likely
from whichone.listener.proposals.names import numbers_of
from whichone.listener.rooms.parts import Part, contrast
from whichone.listener.rooms.room import Room
from whichone.space.room_scales import distance_to_next
from whichone.space.solids import norm
from whichone.space.tuning import ROOM

QUALITIES = ENGLISH.qualities

VIVID = 0.55  # saturation and value above which a measured colour is beyond doubt


def own_features(rows: np.ndarray, prior: Floats, room: Room) -> Floats:
    """The columns of OWN: how each candidate differs from the others."""
    solids, gaps = room.solids[rows], room.wall_gaps[rows]
    sides = np.log(2 * solids.half + 0.02)
    height, length, width = sides[:, 2], sides[:, :2].max(1), sides[:, :2].min(1)
    along, across = gaps[:, :2].min(1), gaps[:, 2:].min(1)
    touching, load = (counts[rows] for counts in room.company)
    step = float(prior @ solids.size) / 4
    measures = [
        (sides.mean(1), 0.06),
        (height, 0.08),
        (length, 0.08),
        (width, 0.1),
        (length - width, 0.12),
        (height - length, 0.12),
        (solids.bottom, step),
        (solids.top, step),
        (ROOM.ramp("on_floor", solids.bottom - room.layout.floor), 0.3),
        (ROOM.ramp("at_wall", np.minimum(along, across)), 0.3),
        (np.log(np.minimum(along, across) + 0.15), 0.2),
        (np.log(np.hypot(along, across) + 0.2), 0.15),
        (norm(solids.centre[:, :2] - room.layout.centre), step),
        (norm(solids.centre - prior @ solids.centre), step),
        (np.log(distance_to_next(solids, likely(prior)) + step), 0.15),
        (np.log1p(touching), 0.3),
        (np.log1p(load), 0.3),
        *((tone, 0.04) for tone in room.tones[rows].T),
    ]
    values, least_spreads = zip(*measures, strict=True)
    return contrast(np.column_stack(values), prior, np.array(least_spreads))


def parts_of_looks(description: Description, rows: np.ndarray, prior: Floats, room: Room) -> Iterator[Part]:
    for colour in description.colours:
        yield _colour(colour, rows, prior, room)
    for words in description.attributes:
        if words not in (ENGLISH.anaphora.other, ENGLISH.anaphora.same):
            yield _attribute(words, rows, room)
    if description.number is not None:
        numbers = [numbers_of(entity) for entity in room.things(rows)]
        has_it = np.array([description.number in own for own in numbers], dtype=float)
        known = has_it if any(numbers) else None
        yield Part("listed", [], {}, str(description.number), known, None if known is None else 1 - known)


def part_of_use(words: list[str], rows: np.ndarray, room: Room) -> Part:
    names = [ENGLISH.nouns.name_of(entity.label) for entity in room.things(rows)]
    distinct = list(dict.fromkeys(names))
    by_name = dict(zip(distinct, ENGLISH.nouns.suitability(ENGLISH.nouns.telling(words), distinct), strict=True))
    suits = np.array([by_name[name] for name in names])
    return Part("use", ["use"], {"suits": suits / 3, "suits_best": np.exp(suits - suits.max())})


def has_colour(colour: Colour, rows: np.ndarray, room: Room) -> Floats:
    """By what the scene lists. One that lists both blue and cyan means two colours by them."""
    listed = [room.colour_words[row] for row in rows]
    in_use = set().union(*(room.colour_words if room.is_board else listed))
    is_exact = in_use >= set(colour.names) and not colour.shade
    accepted = set(colour.names) if is_exact else QUALITIES.words_for(colour, in_use)
    refused = QUALITIES.words_against(colour)
    return np.array([bool(words & accepted) and not words & refused for words in listed], dtype=float)


def _colour(colour: Colour, rows: np.ndarray, prior: Floats, room: Room) -> Part:
    listed, truth = [room.colour_words[row] for row in rows], has_colour(colour, rows, room)
    basics = {QUALITIES.basic(name) for name in colour.names}
    degrees, contradicted = truth.copy(), np.array([bool(words) for words in listed]) * (1 - truth)
    for at, row in enumerate(rows):
        if rgb := room.colours[row]:
            degrees[at] = max(memberships(rgb)[name] for name in basics)
            is_vivid = max(rgb) > VIVID and 1 - min(rgb) / max(rgb) > VIVID and _is_far(rgb, basics)
            contradicted[at] = is_vivid
    cues = ["colour", *(f"colour {name}" for name in basics), *([f"word {colour.shade}"] if colour.shade else [])]
    features = {"has_colour": degrees, "colour_lead": contrast(degrees, prior, 0.1)}
    words = " or ".join(colour.names)
    return Part(
        "colour",
        cues,
        features,
        words,
        truth if any(listed) or not room.is_partial else None,
        contradicted,
        is_flat=not any(room.colours[row] for row in rows),
    )


def _is_far(rgb: tuple[float, float, float], basics: set[str]) -> bool:
    """Scans are tinted by warm light, which turns any pale or wooden thing orange. So that hue proves nothing."""
    shares = memberships(rgb)
    return not any(shares[name] for name in basics) and not (shares["orange"] or shares["brown"] or shares["beige"])


def _attribute(words: str, rows: np.ndarray, room: Room) -> Part:
    things = room.things(rows)
    is_listed = np.array([QUALITIES.is_listed(words, entity) for entity in things], dtype=float)
    keys = QUALITIES.keys_of(words, room.entities) if room.values else set()
    is_denied = np.array([QUALITIES.is_denied(words, entity, keys) for entity in things], dtype=float)
    if is_listed.any() or is_denied.any():
        return Part("listed", [], {}, words, is_listed, is_denied * (1 - is_listed), is_flat=True)
    cues = [f"word {word}" for word in words.split()]
    return Part("word", cues, {}, words, None if room.is_partial or not QUALITIES.is_quality(words) else is_listed)
