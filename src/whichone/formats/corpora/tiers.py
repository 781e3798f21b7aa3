"""A user's ELAN or TextGrid files, a dialogue each. Their tiers become the rows of a transcript table.

A tier's name is a column's, a speaker's, or both: "referent", "A", "A-referent", "referent@A".
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from whichone.core.dialogue import Corpus
from whichone.core.errors import InputError
from whichone.formats.corpora.annotations import Span, Tiers
from whichone.formats.corpora.columns import ANYONE, MENTION_COLUMNS, Layout
from whichone.formats.corpora.elan import elan_tiers
from whichone.formats.corpora.textgrid import textgrid_tiers
from whichone.formats.corpora.transcripts import corpus_of
from whichone.formats.fields import key_of
from whichone.formats.files import files_in, without_gz
from whichone.formats.tables import Row

_SHARED = ""  # the speaker of a tier that serves everybody


def read_elan(path: Path, layout: Layout) -> Corpus:
    return _read(files_in(path, "**/*.eaf"), elan_tiers, layout)


def read_textgrid(path: Path, layout: Layout) -> Corpus:
    return _read(files_in(path, "**/*.[Tt]ext[Gg]rid"), textgrid_tiers, layout)


def _read(files: list[Path], tiers_of: Callable[[Path], Tiers], layout: Layout) -> Corpus:
    spellings = {name: column for column in ("text", *MENTION_COLUMNS) for name in layout.spellings(column)}
    spellings.setdefault("utterance", "text")
    rows: list[Row] = []
    unused: dict[str, None] = {}
    for file in files:
        tiers = tiers_of(file)
        says_who = next((name for name in tiers if key_of(name) in layout.spellings("speaker")), None)
        named = _by_speaker(tiers, spellings, says_who)
        unused |= dict.fromkeys(name for name in tiers if tiers[name] and name not in named.values())
        found = list(_rows(file, _with_text_shared_out({key: tiers[name] for key, name in named.items()})))
        if not any("referent" in row.cells or "<ref" in row.cells.get("text", "") for row in found):
            raise InputError(
                f'{file}: no references. Name the tiers like "A", "A-mention" and "A-referent", give your own '
                f'names as columns, or mark references as <ref id="c1">the cup</ref> (found: {", ".join(tiers)})'
            )
        rows += found
    corpus = corpus_of(rows, layout)
    return replace(corpus, notes=[*corpus.notes, *(f'The tier "{name}" is not used.' for name in unused)])


def _by_speaker(tiers: Tiers, spellings: Mapping[str, str], says_who: str | None) -> dict[tuple[str, str], str]:
    """The name of the tier for each (speaker, column). Of "A-mention" and "A-words", the better spelling wins."""
    ranks = {spelling: rank for rank, spelling in enumerate(spellings)}
    claims, bare = [], []
    for name in tiers:
        cuts = [(name[: cut.start()], name[cut.end() :]) for cut in re.finditer(r"[-_@:. ]+", name)]
        readings = [(_SHARED, name), *cuts, *((second, first) for first, second in cuts)]
        if known := [(who, key_of(what)) for who, what in readings if key_of(what) in spellings]:
            who, spelling = known[0]
            claims.append((ranks[spelling], (who, spellings[spelling]), name))
        else:
            bare.append(name)
    named = {key: name for _, key, name in sorted(claims, reverse=True)}
    if says_who and (_SHARED, "text") in named:
        return named | {(_SHARED, "speaker"): says_who}
    speakers = {speaker for speaker, _ in named}
    takes_all = speakers <= {_SHARED}  # nothing else says who speaks
    has_text = any(column == "text" for _, column in named) and not takes_all

    def is_speech(name: str) -> bool:
        if takes_all or name in speakers:
            return True
        return not has_text and any("<ref" in span.text for span in tiers[name])

    return {(name, "text"): name for name in bare if is_speech(name)} | named


def _with_text_shared_out(tiers: dict[tuple[str, str], list[Span]]) -> dict[tuple[str, str], list[Span]]:
    """One tier may hold all that is said. A tier of speakers then says by whom; without any names there is one."""
    is_nameless = all(speaker == _SHARED for speaker, _ in tiers)
    if (_SHARED, "text") not in tiers or not (is_nameless or (_SHARED, "speaker") in tiers):
        return tiers
    speakers, own = _Index(tiers.get((_SHARED, "speaker"), [])), defaultdict(list)
    for span in tiers[_SHARED, "text"]:
        found = speakers.over(span)
        own[found[1].text if found else ANYONE, "text"].append(span)
    return {**own, **tiers}


def _rows(file: Path, tiers: Mapping[tuple[str, str], list[Span]]) -> Iterator[Row]:
    indexed = {key: _Index(spans) for key, spans in tiers.items()}
    talkers = [speaker for speaker, column in tiers if column == "text" and speaker != _SHARED]
    mentions: dict[tuple[Span, str], list[tuple[Span, dict[str, str]]]] = defaultdict(list)
    for speaker, span, cells in _mentions(tiers, indexed):
        possible = [speaker] if speaker else talkers
        around = [(*found, who) for who in possible if (found := _over(indexed, who, "text", span))]
        overlaps = [overlap for overlap, _, _ in around]
        has_one_best = overlaps.count(max(overlaps, default=0)) == 1
        if not speaker and not has_one_best:
            raise InputError(
                f"{file}, at {span.start / 1000:.2f} s: cannot tell who speaks; give each speaker a tier of referents"
            )
        _, utterance, speaker = max(around) if around else (0, span._replace(text=""), speaker)
        mentions[utterance, speaker].append((span, cells))
    said = {(span, speaker) for speaker in talkers for span in tiers[speaker, "text"]} | mentions.keys()
    for turn, (utterance, speaker) in enumerate(sorted(said), 1):
        shared = {"dialogue": without_gz(file).stem, "turn": turn, "speaker": speaker, "text": utterance.text}
        for span, cells in sorted(mentions[utterance, speaker], key=lambda pair: pair[0]) or [(utterance, {})]:
            yield Row(turn, f"{file}, {speaker} at {span.start / 1000:.2f} s", shared | cells)


class _Index:
    """Finds the span that most overlaps another, in logarithmic time."""

    def __init__(self, spans: list[Span]) -> None:
        self.spans, self._starts = spans, [span.start for span in spans]
        self._reach = list(accumulate((span.end for span in spans), max))

    def over(self, span: Span) -> tuple[float, Span] | None:
        near = self.spans[bisect_left(self._reach, span.start) : bisect_right(self._starts, span.end)]
        shares = [(min(span.end, other.end) - max(span.start, other.start), other) for other in near]
        if span.start != span.end:  # to touch is enough only where one of the two is a point
            shares = [(share, other) for share, other in shares if share > 0 or other.start == other.end]
        return max(shares, default=None)


def _over(
    indexed: Mapping[tuple[str, str], _Index], speaker: str, column: str, span: Span
) -> tuple[float, Span] | None:
    index = indexed.get((speaker, column)) or indexed.get((_SHARED, column))
    return index.over(span) if index else None


def _mentions(
    tiers: Mapping[tuple[str, str], list[Span]], indexed: Mapping[tuple[str, str], _Index]
) -> Iterator[tuple[str, Span, dict[str, str]]]:
    """A mention for each span of a tier of referents, and for each marked phrase that has no referent."""
    for (speaker, column), spans in tiers.items():
        if column not in ("referent", "mention"):
            continue
        owners = [speaker] if speaker else [who for who, _ in tiers]
        for span in spans:
            if column == "referent" or not any(_over(indexed, who, "referent", span) for who in owners):
                found = {name: _over(indexed, speaker, name, span) for name in MENTION_COLUMNS}
                yield speaker, span, {name: pair[1].text for name, pair in found.items() if pair} | {column: span.text}
