"""Whatever a reader from outside gives can only become a meaning of the user's line."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from whichone.core.errors import InputError, MeaningError
from whichone.core.meaning import Meaning
from whichone.formats.files import parse_json
from whichone.formats.meanings import meaning_of

IDS = "among"  # the field by which a description passes over the listener


def checked_meaning(given: object, text: str, reader: str) -> Meaning:
    """`given` is a meaning, its JSON values or its JSON text. `reader` is what an error calls the one that gave it."""
    try:
        return replace(_meaning_in(given), text=text)
    except InputError as error:
        raise MeaningError(f"{reader} gave no valid meaning ({error})") from None


def _meaning_in(given: object) -> Meaning:
    values = parse_json(given) if isinstance(given, str | bytes) else given
    if not isinstance(values, Meaning | Mapping):
        raise InputError(f"a meaning is a JSON object, not {type(values).__name__}")
    meaning = meaning_of(values)
    if _has_ids(meaning.to_dict()):
        raise InputError(f'a reader describes things, and may not choose them by their ids with "{IDS}"')
    return meaning


def _has_ids(value: Any) -> bool:
    if isinstance(value, dict):
        return IDS in value or any(map(_has_ids, value.values()))
    return isinstance(value, list) and any(map(_has_ids, value))
