"""Meanings as JSON: from a program, a language model or a saved conversation. The dataclasses are their schema."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files
from types import GenericAlias
from typing import Any, TypeVar, cast

from whichone.core import limits
from whichone.core.errors import InputError
from whichone.core.meaning import Meaning
from whichone.language import ENGLISH

Value = TypeVar("Value")

_MOST_CHARACTERS = 100 * limits.PHRASE_CHARACTERS  # of a meaning's JSON
_KEYWORDS = ("type", "description", "properties", "required", "additionalProperties", "items", "enum", "anyOf", "$ref")
_DEEPEST = 4 * limits.RELATION_DEPTH + 16  # lists and objects


def meaning_of(given: Meaning | Mapping[str, Any]) -> Meaning:
    """Every meaning from outside passes through here, whether a program, a request or a reader has given it."""
    meaning = parsed(Meaning, given.to_dict() if isinstance(given, Meaning) else given)
    if len(meaning.acts) > limits.STEPS:
        raise InputError(f"the meaning has {len(meaning.acts):,} acts; the limit is {limits.STEPS}")
    for thing in meaning.descriptions():
        if sum(1 for _ in thing.parts()) > 2 * limits.DESCRIPTION_PARTS:
            raise InputError(f"a description mentions too many things; the limit is {limits.DESCRIPTION_PARTS}")
    return replace(
        ENGLISH.tidied(meaning), text=meaning.text or json.dumps(meaning.to_dict())[: limits.PHRASE_CHARACTERS]
    )


def parsed(kind: type[Value], document: Any) -> Value:
    """A frozen dataclass from its JSON. An unknown key is a fault, since to drop it would change what is meant."""
    from pydantic import ValidationError

    _check_size(document)
    try:
        (value,) = _adapter(cast(type, kind)).validate_python((document,))
    except ValidationError as error:
        fault = error.errors()[0]
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in fault["loc"][1:]).lstrip(".")
        raise InputError(f"{kind.__name__.lower()}{f', at {path}' if path else ''}: {fault['msg']}") from None
    return cast(Value, value)


def meaning_schema() -> dict[str, Any]:
    """It keeps to the keywords that constrained decoders accept, so it allows a little more than `meaning_of` does."""
    definitions = _adapter(Meaning).json_schema()["$defs"]
    whole = definitions.pop("Meaning")
    summary, _, rest = whole["description"].partition("Attributes:")
    for name, text in re.findall(r"^ {4}(\w+): (.*(?:\n {8}.*)*)", rest, re.MULTILINE):
        whole["properties"].get(name, {})["description"] = text
    whole["properties"].pop("tagged", None)
    definitions.pop("TaggedWord", None)
    examples = json.loads(files(__package__).joinpath("meaning_examples.json").read_text("utf-8"))
    parts = {name: _plain(part) for name, part in definitions.items()}
    return {"title": "Meaning", **_plain(whole | {"description": summary}), "$defs": parts, "examples": examples}


def _plain(schema: dict[str, Any]) -> dict[str, Any]:
    """Without bounds and defaults, and without a null that only says what leaving a field out does."""
    if "anyOf" in schema and schema.get("default", ...) is None:
        schema = {**schema["anyOf"][0], **{key: value for key, value in schema.items() if key != "anyOf"}}
    plain = {key: value for key, value in schema.items() if key in _KEYWORDS}
    if "description" in plain:
        plain["description"] = " ".join(plain["description"].split())
    if "properties" in plain:
        plain["properties"] = {name: _plain(one) for name, one in plain["properties"].items()}
    if "items" in plain:
        plain["items"] = _plain(plain["items"])
    if "anyOf" in plain:
        plain["anyOf"] = [*map(_plain, plain["anyOf"])]
    if "$ref" in plain and len(plain) > 1:  # some decoders allow nothing beside a reference
        plain["anyOf"] = [{"$ref": plain.pop("$ref")}]
    return plain


@cache
def _adapter(kind: type) -> Any:
    from pydantic import ConfigDict, TypeAdapter  # only now, since a plain command should not wait for it

    # A dataclass takes no configuration from outside, but its container does.
    in_a_tuple: Any = GenericAlias(tuple, (kind,))
    return TypeAdapter(in_a_tuple, config=ConfigDict(extra="forbid", use_attribute_docstrings=True))


def _children(item: Any) -> Iterable[Any]:
    if isinstance(item, Mapping):
        return item.values()
    return item if isinstance(item, list | tuple) else ()


def _check_size(document: Any) -> None:
    level, size = [document], 0
    for _ in range(_DEEPEST):
        size += sum(len(item) if isinstance(item, str) else 1 for item in level)
        if size > _MOST_CHARACTERS:
            raise InputError(f"the meaning is too large; the limit is {_MOST_CHARACTERS:,} characters")
        if not (level := [child for item in level for child in _children(item)]):
            return
    raise InputError(f"the meaning is nested too deeply; the limit is {limits.RELATION_DEPTH} relations")
