"""Words between quotation marks stand for themselves: the book with "Dune" on it has no sand on it."""

import re

from whichone.language.reader.sentence import Sentence

# A mark inside a word is an apostrophe.
_QUOTED = re.compile(r"""(?<!\w)(?:"([^"]+)"|\u201c([^\u201d]+)\u201d|'((?:[^']|(?<=\w)'(?=\w))+)')(?!\w)""")


def quoted_under(head: int, sentence: Sentence) -> str | None:
    """All that stands between two marks, if they enclose every word that hangs on the head, and not the head itself."""
    family = sentence.graph.family(head)
    for match in _QUOTED.finditer(sentence.line):
        enclosed = {word for word in family if sentence.words[word].start in range(*match.span())}
        if enclosed and enclosed == set(family) - {head}:
            return match[0][1:-1].strip()
    return None
