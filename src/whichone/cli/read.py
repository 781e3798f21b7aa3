"""`whichone read`, and a meaning and an explanation as lines for a person."""

import json
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import typer

import whichone
from whichone.cli.options import AsJson, OptionalScene, ReaderModel, ReaderUrl, check_text_comes_first, server_reader
from whichone.core.errors import InputError
from whichone.core.explanation import MarkedWord, Search
from whichone.core.meaning import Meaning

_ECHOES = ("text", "words", "opener")  # they repeat what was typed, which the table of words shows


def read(
    text: Annotated[
        str | None, typer.Argument(metavar="TEXT", help='In quotes: "put the red cup on the shelf".')
    ] = None,
    scene: OptionalScene = None,
    as_json: AsJson = False,
    schema: Annotated[
        bool, typer.Option("--schema", help="Give the JSON Schema of meanings, and read nothing.")
    ] = False,
    reader: ReaderUrl = None,
    reader_model: ReaderModel = None,
) -> None:
    """Show what a line means, word by word. With a scene, also which part ruled out which thing."""
    if schema == (text is not None):
        raise InputError("give either a line to read, in quotes, or --schema")
    if (outside := server_reader(reader, reader_model)) and scene is None:
        raise InputError("--reader needs a scene too, since the model is given the scene's words")
    if text is None:
        from whichone.formats.meanings import meaning_schema

        print(json.dumps(meaning_schema(), indent=2))
    elif scene is not None:
        check_text_comes_first(text, scene, "line")
        talk = whichone.Conversation(scene, agent=whichone.Agent(reader=outside))
        _explain(talk.hear(text), as_json)
    else:
        meaning = whichone.read(text)
        print(json.dumps(meaning.to_dict()) if as_json else meaning_lines(meaning))


def _explain(turn: "whichone.Turn", as_json: bool) -> None:
    explanation = turn.explanation
    if as_json:
        print(json.dumps({"meaning": explanation.meaning.to_dict(), **explanation.to_dict(), "reply": turn.reply}))
    else:
        searches = (line for search in explanation.things for line in _search_lines(search))
        print(*_word_lines(explanation.words, explanation.meaning), *searches, "", turn.reply, sep="\n")


def _search_lines(search: Search) -> list[str]:
    return ["", f"{search.phrase} ({search.role})", *(f"  {finding.text}" for finding in search.findings)]


def meaning_lines(meaning: Meaning) -> str:
    """Each word with its part and the word that it hangs on, and then an outline of the JSON."""
    import yaml

    from whichone.language import ENGLISH

    parts = _without_echoes(meaning.to_dict())
    outline = yaml.safe_dump(parts, sort_keys=False, allow_unicode=True, default_flow_style=None) if parts else ""
    words = _word_lines(ENGLISH.explaining.words(meaning), meaning)
    return "\n".join([*words, "", outline.rstrip() or "It says nothing that can be used."])


def _word_lines(words: Sequence[MarkedWord], meaning: Meaning) -> Iterator[str]:
    text_width = max((len(word.text) for word in words), default=0)
    part_width = max((len(word.part) for word in words), default=0)
    heads = {at: word.head for at, word in enumerate(meaning.tagged) if word.head in range(len(words))}
    for at, word in enumerate(words):
        head = "" if (number := heads.get(at)) is None else f"-> {number + 1} {words[number].text}"
        yield f"{at + 1:>3}  {word.text:<{text_width}}  {word.part:<{part_width}}  {head}".rstrip()


def _without_echoes(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_echoes(item) for key, item in value.items() if key not in _ECHOES}
    return [_without_echoes(item) for item in value] if isinstance(value, list) else value
