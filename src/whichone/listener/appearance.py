"""Judge colours, attributes and narrower nouns: by what is listed for an entity, or else by its pixels."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Description, Relation
from whichone.core.scene import Entity
from whichone.language import lexicon
from whichone.language.tokens import plain, words_of_label
from whichone.listener.context import Candidates, Context
from whichone.listener.factors import Rows, behind_best
from whichone.listener.labels import Kinship, kinship, name_of
from whichone.listener.looking import COLOURS, Looking, caption

# A crop costs a fifth of the detector's time, so doubtful detections and specks in a crowd get none.
WORTH_A_CROP = 0.4
CROWD = 5
SPECK = 0.06  # as a share of the largest candidate's area

_SHADES = {"light", "pale"}, {"dark", "deep"}
_EMPTY_WORDS = {"a", "an", "the", "of", "to", "in", "with", "is", "made", "wearing", "holding"}


def judge_appearance(
    description: Description, visible: Sequence[Relation], found: Candidates, context: Context
) -> dict[str, Floats]:
    """Narrow the fit. `visible` are the relations that a crop shows, such as what somebody wears.

    Returns how far each candidate falls short of the best on each kind of evidence.
    """
    if description.type in context.lessons:  # the encoder has never heard the word
        description = replace(description, type=None)
    looking, shortfalls = context.looking, dict[str, Floats]()
    noun = description.type or ""
    worn = [
        colour
        for relation in visible
        for landmark in relation.landmarks
        if lexicon.is_worn(landmark.type) and lexicon.is_person(noun)
        for colour in landmark.colours
    ]
    extras = [*description.attributes, *(relation.words for relation in visible)]
    colour_unlisted = _require_listed_colours(description, found)
    extras_unlisted = np.array([not all(_is_listed(text, entity) for text in extras) for entity in found.entities])
    if looking is None:
        found.fit.require(~(colour_unlisted | extras_unlisted))
        return shortfalls

    narrower = np.array([bool(noun) and not found.searched and _needs_a_look(noun, e) for e in found.entities])
    if not (colour_unlisted | extras_unlisted | narrower).any():
        return shortfalls
    seen = _worth_a_crop(found, context)
    found.fit.judge(
        "unseen",
        np.flatnonzero(~seen & (colour_unlisted | extras_unlisted | narrower)),
        noun_only=not (extras or description.colours),
    )

    def note(name: str, rows: Rows, values: Floats) -> Floats:
        behind = behind_best(values, found.prior[rows])
        shortfalls.setdefault(name, np.zeros(len(seen)))[rows] += behind
        return behind

    if len(rows := np.flatnonzero(seen & narrower)):
        lead = _lead_of_noun(noun, found, rows, looking)
        model = "opposed" if lexicon.opposites(noun) else "narrower"
        found.fit.judge(model, rows, lead=lead, behind=note("noun", rows, lead))
    gain = np.zeros(len(seen))
    if (extras or description.colours) and len(rows := np.flatnonzero(seen & (colour_unlisted | extras_unlisted))):
        texts = [caption(_as_seen(description, visible)), caption(noun or "thing")]
        described, bare = looking.likeness(found.boxes_of(rows), texts).T
        gain[rows] = described - bare
        note("words", rows, described)
        note("gain", rows, gain[rows])
    if len(rows := np.flatnonzero(seen & extras_unlisted)):
        found.fit.judge(
            "attribute",
            rows,
            gain=gain[rows],
            behind=shortfalls["gain"][rows],
            words_behind=shortfalls["words"][rows],
            worn=any(lexicon.is_worn(relation.landmarks[0].type) for relation in visible),
            coloured=bool(description.colours or worn),
            terse=description.terse,
        )
    colours = (*description.colours, *worn)
    for colour in colours:
        if len(rows := np.flatnonzero(seen & (extras_unlisted if colour in worn else colour_unlisted))):
            lead, share = _colour_evidence(colour, found, rows, looking)
            found.fit.judge(
                "colour",
                rows,
                lead=lead,
                share=share,
                gain=gain[rows],
                lead_behind=note("colour", rows, lead),
                share_behind=note("pixels", rows, share),
                gain_behind=shortfalls["gain"][rows],
                partial=len(colours) > 1 or lexicon.is_person(noun),
                terse=description.terse,
            )
    return shortfalls


def _require_listed_colours(description: Description, found: Candidates) -> np.ndarray:
    """A listed colour is final. Returns which candidates list none."""
    colours, unlisted = description.colours, np.zeros(len(found.entities), dtype=bool)
    if not colours:
        return unlisted
    listed = [set(_colour_words(entity)) or _colours_in_label(entity) for entity in found.entities]
    said = set().union(*listed)
    for colour in colours:
        options = colour.split(" or ")
        # "Blue" covers navy; "navy" means navy where something is, and any blue otherwise.
        basics = {
            lexicon.BASIC_COLOUR[word] for word in options if word in COLOURS or word not in said or word == "gray"
        }
        accepted = {*options, *(word for word, basic in lexicon.BASIC_COLOUR.items() if basic in basics)}
        found.fit.require([not words or bool(words & accepted) for words in listed])
        for shade, opposite in permutations(_SHADES):
            if any(f"{word} {colour}" in description.words for word in shade):
                found.fit.require([not words & opposite for words in listed])
    return np.array([not words for words in listed], dtype=bool)


def _colour_words(entity: Entity) -> Iterator[str]:
    colour = entity.attributes.get("colour")
    return iter(words_of_label(colour)) if isinstance(colour, str) else _words(colour)


def _colours_in_label(entity: Entity) -> set[str]:
    return set(name_of(entity.label).split()[:-1]) & lexicon.BASIC_COLOUR.keys()


def _is_listed(text: str, entity: Entity) -> bool:
    """Whether every word that matters in the text is in the entity's label or among its attributes."""
    wanted = set(plain(text).split()) - _EMPTY_WORDS - set(lexicon.GRAMMAR["orientations"])
    listed = set(name_of(entity.label).split())
    for key, value in entity.attributes.items():
        if words := set(_words(key if is_yes(value) else value)):
            listed |= words | (set(plain(key).split()) if words & wanted else set())
    return bool(wanted) and all(word in listed or word.removesuffix("en") in listed for word in wanted)  # "wooden"


def is_yes(value: Any) -> bool:
    """Then the key is the attribute, as in {"open": true}."""
    return value is True or (isinstance(value, str) and value.lower() in ("yes", "true"))


def _words(value: Any) -> Iterator[str]:
    for item in value if isinstance(value, list | tuple) else [value]:
        if item is not None and not isinstance(item, bool):
            yield from plain(str(item)).split()


def _needs_a_look(noun: str, entity: Entity) -> bool:
    if noun in map(str, entity.attributes.values()):
        return False
    relation = kinship(noun, entity.label)
    return relation is Kinship.NARROWER or (
        relation is Kinship.SYNONYM and bool(entity.class_scores) and bool(lexicon.opposites(noun))
    )


def _worth_a_crop(found: Candidates, context: Context) -> np.ndarray:
    likely = found.prior >= min(WORTH_A_CROP, found.prior.max())
    if not context.is_perceived:
        return np.ones_like(likely)
    areas = context.area_shares(found.boxes) * likely
    among_largest = np.argsort(np.argsort(-areas, kind="stable")) < CROWD
    return np.asarray(likely & (among_largest | ((areas >= SPECK * areas.max()) & (found.prior >= 0.8))))


def _lead_of_noun(noun: str, found: Candidates, rows: Rows, looking: Looking) -> Floats:
    """How much more each crop looks like the noun than like what it rules out, or else than like its own label."""
    boxes = found.boxes_of(rows)
    if opposites := lexicon.opposites(noun):
        usual = min(lexicon.senses(noun), key=lambda word: word not in lexicon.NOUNS["opposites"])  # "man" for "dude"
        likeness = looking.likeness(boxes, [caption(word) for word in (usual, *opposites)])
        return np.asarray(likeness[:, 0] - likeness[:, 1:].max(1))
    pairs = ([caption(noun), caption(name_of(found.entities[row].label))] for row in rows)
    return np.array([-np.diff(looking.likeness([box], texts)).item() for box, texts in zip(boxes, pairs, strict=True)])


def _colour_evidence(colour: str, found: Candidates, rows: Rows, looking: Looking) -> tuple[Floats, Floats]:
    """The encoder's log odds for the colour against the others, and its share of the pixels."""
    wanted = np.isin(COLOURS, [lexicon.BASIC_COLOUR[word] for word in colour.split(" or ")])
    leads, shares = [], []
    for row, crop in zip(rows, looking.crops(found.boxes_of(rows)), strict=True):
        likeness = looking.colour_likeness(found.entities[row])
        leads.append(np.logaddexp.reduce(likeness[wanted]) - np.logaddexp.reduce(likeness))
        shares.append(sum(crop.colours[name] for name in np.array(COLOURS)[wanted]))
    return np.array(leads), np.log(np.array(shares) + 0.02)


def _as_seen(description: Description, visible: Sequence[Relation]) -> str:
    """The description without what a crop cannot show: its place, its landmarks and what it is not."""
    before = [text for text in description.attributes if " " not in text and not text.endswith("ing")]
    after = [text for text in description.attributes if text not in before] + [relation.words for relation in visible]
    colours = " and ".join(description.colours)
    if colours and lexicon.is_person(description.type):
        colours, after = "", [f"in {colours}", *after]
    return " ".join(filter(None, [colours, *before, description.type or "thing", *after]))
