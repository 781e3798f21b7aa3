"""`whichone read`, and a meaning as lines for a person."""

import json
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import typer

import whichone
from whichone.cli.options import AsJson
from whichone.core.errors import InputError
from whichone.core.meaning import Meaning, TaggedWord

_ECHOES = ("text", "words", "opener")  # they repeat what was typed, which the table of words shows


def read(
    text: Annotated[
        str | None, typer.Argument(metavar="TEXT", help='In quotes: "put the red cup on the shelf".')
    ] = None,
    as_json: AsJson = False,
    schema: Annotated[
        bool, typer.Option("--schema", help="Give the JSON Schema of meanings, and read nothing.")
    ] = False,
) -> None:
    """Show what a line means, word by word. It needs no scene."""
    if schema == (text is not None):
        raise InputError("give either a line to read, in quotes, or --schema")
    if text is None:
        from whichone.formats.meanings import meaning_schema

        print(json.dumps(meaning_schema(), indent=2))
    else:
        meaning = whichone.read(text)
        print(json.dumps(meaning.to_dict()) if as_json else meaning_lines(meaning))


def meaning_lines(meaning: Meaning) -> str:
    """Each word with its tag and the word that it hangs on, and then an outline of the JSON."""
    import yaml

    parts = _without_echoes(meaning.to_dict())
    outline = yaml.safe_dump(parts, sort_keys=False, allow_unicode=True, default_flow_style=None) if parts else ""
    return "\n".join([*_word_lines(meaning.tagged), "", outline.rstrip() or "It says nothing that can be used."])


def _word_lines(words: Sequence[TaggedWord]) -> Iterator[str]:
    text_width = max((len(word.text) for word in words), default=0)
    tag_width = max((len(word.tag) for word in words), default=0)
    for number, word in enumerate(words, 1):
        head = "" if word.head is None else f"-> {word.head + 1} {words[word.head].text}"
        yield f"{number:>3}  {word.text:<{text_width}}  {word.tag:<{tag_width}}  {head}".rstrip()


def _without_echoes(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_echoes(item) for key, item in value.items() if key not in _ECHOES}
    return [_without_echoes(item) for item in value] if isinstance(value, list) else value
