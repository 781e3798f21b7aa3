"""OneCommon (Udagawa and Aizawa 2019, 2020): chats about dots, of which each player sees seven."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from whichone.core.boxes import as_box
from whichone.core.dialogue import Corpus, Dialogue, Mention, Utterance
from whichone.core.errors import InputError
from whichone.core.scene import Entity, Scene
from whichone.formats import fields
from whichone.formats.files import files_in, naming, read_text
from whichone.language.content import ContentParser

DOTS = 7
# Both run from -1 to 1. Sizes come in steps of a third, and neighbouring ones are hard to tell apart.
TOLERANCES = {"colour": 0.2, "size": 0.34}
_SECTION = re.compile(r"<(input|dialogue|referents|real_ids|agent|chat_id)>(.*?)</\1>")
_ENDS_A_CLAUSE = {".", ",", "?", "!", "...", "<eos>", "<selection>"}
_VERBS = {"is", "'s", "was", "has", "are", "have"}


@dataclass(frozen=True)
class _Side:
    """One player's line. It marks the references of that player alone."""

    view: Scene
    words: list[str]
    mentions: dict[int, Mention]  # by first word


def read_onecommon(path: Path) -> Corpus:
    parser = ContentParser("en", types=("dot", "circle", "spot"))
    chats: dict[str, dict[str, _Side]] = defaultdict(dict)
    repeats = 0
    for file in files_in(path, "*.txt"):
        for number, line in enumerate(read_text(file).splitlines(), 1):
            if line.strip():
                with naming(f"{file}, line {number}"):
                    sections = {name: text.split() for name, text in _SECTION.findall(line)}
                    chat, agent = ("".join(fields.required(sections, key)) for key in ("chat_id", "agent"))
                    if agent in chats[chat]:
                        repeats += 1
                    chats[chat][agent] = _side(sections, parser)
    halves = sum(len(sides) == 1 for sides in chats.values())
    notes = {"lines repeat a player's side of a chat": repeats, "chats lack one player's side and references": halves}
    return Corpus(
        [_dialogue(chat, sides) for chat, sides in chats.items()],
        [f"{count:,} {note}." for note, count in notes.items() if count],
    )


def _side(sections: dict[str, list[str]], parser: ContentParser) -> _Side:
    ids, words = fields.required(sections, "real_ids"), fields.required(sections, "dialogue")
    values = [fields.number(value, "input") for value in fields.required(sections, "input")]
    marks = [fields.whole(value, "referents") for value in fields.required(sections, "referents")]
    if len(ids) != DOTS or len(values) != 4 * DOTS or len(marks) % (3 + DOTS):
        raise InputError(f"expected {DOTS} ids, {4 * DOTS} input values, and referents in groups of {3 + DOTS}")
    if words[:1] not in (["YOU:"], ["THEM:"]):
        raise InputError("the dialogue must start with YOU: or THEM:")
    mentions = {}
    for at in range(0, len(marks), 3 + DOTS):
        first, last, _, *chosen = marks[at : at + 3 + DOTS]
        if not 0 <= first <= last < len(words):
            raise InputError(f"a reference spans words {first} to {last}, but the dialogue has {len(words)}")
        referents = [dot for dot, bit in zip(ids, chosen, strict=True) if bit]
        mentions[first] = _mention(words[first : last + 1], words[last + 1 :], referents, parser)
    dots = tuple(_dot(dot_id, *values[4 * place : 4 * place + 4]) for place, dot_id in enumerate(ids))
    return _Side(Scene(dots), words, mentions)


def _dot(dot_id: str, x: float, y: float, size: float, colour: float) -> Entity:
    x, y, radius = 200 * (x + 1), 200 * (y + 1), 10 + 3 * size
    box = as_box((x - radius, y - radius, x + radius, y + radius))
    return Entity(dot_id, "dot", box, {"colour": round(colour, 3), "size": round(size, 3)})


def _mention(span: list[str], following: list[str], referents: list[str], parser: ContentParser) -> Mention:
    """The published spans are minimal, so a modifier that follows directly is taken in, to the end of its clause."""
    minimal = parser.mention(" ".join(span), referents)
    clause = list(takewhile(lambda word: word not in _ENDS_A_CLAUSE, following))
    if minimal.pronoun or not clause or clause[0] in _VERBS or not parser.modifies(" ".join(clause)):
        return minimal
    return parser.mention(" ".join(span + clause), referents)


def _dialogue(chat: str, sides: dict[str, _Side]) -> Dialogue:
    you, side = next(iter(sides.items()))
    them = "1" if you == "0" else "0"
    starts = [position for position, word in enumerate(side.words) if word in ("YOU:", "THEM:")]
    utterances = []
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(side.words)], strict=True), 1):
        speaker, partner = (you, them) if side.words[start] == "YOU:" else (them, you)
        own, other = sides.get(speaker), sides.get(partner)
        mentions = tuple(own.mentions[at] for at in range(start, end) if at in own.mentions) if own else ()
        text = " ".join(word for word in side.words[start + 1 : end] if word not in ("<eos>", "<selection>"))
        view, partner_view = (one.view if one else None for one in (own, other))
        utterances.append(Utterance(number, speaker, text, mentions, view, partner_view))
    return Dialogue(chat, utterances, tolerances=TOLERANCES)
