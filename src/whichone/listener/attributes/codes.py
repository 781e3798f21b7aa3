"""Codes and printed text, as they are typed or spoken: "AB-12", "ay bee twelve", "that says chicken noodle"."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from itertools import pairwise

from whichone.core.boxes import Floats
from whichone.core.description import Measure
from whichone.core.scene import Entity
from whichone.language.reader.numbers import with_digits
from whichone.listener.attributes.entries import (
    QUALITIES,
    WORDS,
    Entry,
    Words,
    affirmed,
    as_array,
    entries_of,
    has_phrase,
    is_among,
    names_of,
    words_of,
)

_SIGN_OF = {word: sign for sign, words in WORDS["signs"].items() for word in words}
_WITHIN, _WHOLE = 1, 2  # how well a value matches


def has_text(measure: Measure, things: Sequence[Entity]) -> Floats:
    """False of a thing with another value under the key that is named, or under which something else has this one."""
    phrase = words_of(measure.value)
    forms = {_closed_up(phrase), *_spelt_out(phrase)} - {""}
    stated = [[entry for entry in entries_of(thing) if entry.flag is None] for thing in things]
    keys = {entry.key for own in stated for entry in own}
    named = _named(words_of(measure.key), keys)
    match = cache(lambda text: _match(phrase, forms, text))
    found = [
        [(entry.key, match(entry.text)) for entry in _searched(thing, own, named)]
        for thing, own in zip(things, stated, strict=True)
    ]
    best = max((fit for own in found for _, fit in own), default=0)
    is_code = any(sign.isdigit() for form in forms for sign in form)
    enough = max(best, _WITHIN) if is_code else _WITHIN  # AB-12 is not AB-12-X, where there are both
    telling = {key for own in found for key, fit in own if fit >= enough and key} | named
    telling = telling or _implied(words_of(measure.key), keys)
    return as_array(
        any(fit >= enough for _, fit in own) or (False if any(key in telling or fit for key, fit in own) else None)
        for own in found
    )


def _searched(thing: Entity, entries: list[Entry], named: Collection[Words]) -> list[Entry]:
    return [entry for entry in entries if entry.key in named] if named else [*entries, *names_of(thing), *_id_of(thing)]


def _id_of(thing: Entity) -> list[Entry]:
    """A bare number is only a place in a list."""
    return [] if thing.id.isdecimal() else [Entry((), "".join(words_of(thing.id)))]


def _named(said: Words, keys: Collection[Words]) -> set[Words]:
    """ "Serial number" names `serial_no` and `serial`, and "ess kay you" names `sku`."""
    bases = set(map(QUALITIES.base, said)) - {"number"} or set(map(QUALITIES.base, said))
    if not bases or bases & set(WORDS["printing"]):  # print may stand under any key
        return set()
    return {key for key in keys if bases <= set(map(QUALITIES.base, key)) or _closed_up(key) in _spelt_out(said)}


def _implied(said: Words, keys: Collection[Words]) -> set[Words]:
    bases = set(map(QUALITIES.base, said))
    names = WORDS["print"] if bases & set(WORDS["printing"]) else WORDS["codes"] if "code" in bases else ()
    return {key for key in keys if is_among(key, names)}


def _match(phrase: Words, forms: Collection[str], text: str) -> int:
    words = words_of(text)
    if _closed_up(words) in forms:
        return _WHOLE
    is_negative = affirmed(phrase) != phrase
    words = words if is_negative else affirmed(words)
    parts = {*words, *map("".join, pairwise(words)), "".join(words)}
    is_within = has_phrase(words, phrase) or not set(map(_unpadded, forms)).isdisjoint(map(_unpadded, parts))
    stands_apart = is_within and any(_closed_up(words_of(piece)) in forms for piece in text.split())  # "M8 bolt"
    return _WHOLE if stands_apart else _WITHIN if is_within else 0


def _spelt_out(words: Words) -> set[str]:
    """With "oh" as a digit, and as a letter."""
    forms = set()
    for oh in "0o":
        signs = [oh if word == "oh" else _SIGN_OF.get(word, word) for word in words]
        spelt, times = "", 1
        for sign in with_digits(" ".join(signs)).split():
            spelt += "" if sign in WORDS["repeats"] else sign[0] * (times - 1) + sign
            times = WORDS["repeats"].get(sign, 1)
        forms.add(spelt)
    return forms


def _closed_up(words: Words) -> str:
    return "".join(words).replace("'", "")


def _unpadded(code: str) -> str:
    return re.sub(r"(?<![\d.])0+(?=\d)", "", code)
