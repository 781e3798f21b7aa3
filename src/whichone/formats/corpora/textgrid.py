"""Praat's TextGrid as text. The long and short formats are the same numbers, texts and flags; the rest is comment."""

import re
from pathlib import Path

from whichone.core.errors import InputError
from whichone.formats.corpora.annotations import Span, Tiers, as_tier
from whichone.formats.files import naming, read_text

_TOKEN = re.compile(
    r"""
      "(?P<text>(?:[^"]|"")*+)"
    | <(?P<flag>\w+)>
    | (?P<number>[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?)(?![^\s!])
    | !.* | \[[\d ]*\] | [A-Za-z][\w?]*+ | [=:]  # comments, and labels such as "item [1]:" and "xmin ="
    | (?P<stray>\S+)
    """,
    re.VERBOSE,
)


def textgrid_tiers(file: Path) -> Tiers:
    text = read_text(file)
    with naming(file):
        if not re.match(r'[^"]*"ooTextFile[^"]*"[^"]*"TextGrid"', text):
            raise InputError('this is not a TextGrid in text format; in Praat, choose "Save as text file"')
        values = _Values(text)
        values.skip("text", "text", "number", "number")  # file type, class, start, end
        tiers: Tiers = {}
        for _ in range(values.count() if values.take("flag") == "exists" else 0):
            name, spans = _tier(values)
            if name in tiers:
                raise InputError(f'two tiers have the name "{name}"')
            tiers[name] = spans
        values.finish()
        return tiers


class _Values:
    """Hands out a file's values in turn, each of the kind that is due."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = (token for token in _TOKEN.finditer(text) if token.lastgroup)

    def take(self, kind: str) -> str:
        token = next(self._tokens, None)
        if token is None or (token["stray"] and token["stray"].startswith('"')):
            raise InputError("the TextGrid is cut off")
        if token.lastgroup != kind:
            raise self._fault(token, f"a {kind} is due; the TextGrid is damaged or cut off")
        return token[kind].replace('""', '"')

    def skip(self, *kinds: str) -> None:
        for kind in kinds:
            self.take(kind)

    def milliseconds(self) -> float:
        return 1000 * float(self.take("number"))

    def count(self) -> int:
        written = self.take("number")
        if not re.fullmatch(r"\d{1,9}", written):
            raise InputError(f"the TextGrid is damaged: {written[:20]} is not a number of tiers or intervals")
        return int(written)

    def finish(self) -> None:
        if token := next(self._tokens, None):
            raise self._fault(token, "the TextGrid should end, going by the sizes that it states")

    def _fault(self, token: re.Match[str], expectation: str) -> InputError:
        line = self._text.count("\n", 0, token.start()) + 1
        return InputError(f"line {line} has {token[0].splitlines()[0][:40]} where {expectation}")


def _tier(values: _Values) -> tuple[str, list[Span]]:
    kind, name = values.take("text"), values.take("text")
    if kind not in ("IntervalTier", "TextTier"):
        raise InputError(f'the tier "{name}" is a "{kind}", not an IntervalTier or a TextTier')
    values.skip("number", "number")  # start, end
    spans = []
    for _ in range(values.count()):
        start = values.milliseconds()
        end = values.milliseconds() if kind == "IntervalTier" else start  # a point has one time
        spans.append(Span(start, end, values.take("text")))
    return name, as_tier(spans)
