"""A description to English words."""

from whichone.core.description import SIZES, Description, Rank
from whichone.language.lexicon import GRAMMAR, is_person

_SUPERLATIVES = {key: graded[1] for key, (_, graded) in GRAMMAR["sizes"].items()}


def realise(description: Description, as_one: bool = False) -> str:
    """A definite singular phrase. With `as_one`, "one" stands in for the noun."""
    before, after = [], []
    for rank in sorted(description.ranks, key=lambda rank: rank.nth == 1):
        first, last = _rank(rank)
        before.append(first)
        after.append(last)
    follows = [text for text in description.attributes if " " in text]
    before += [text for text in description.attributes if text not in follows]
    colours = " and ".join(description.colours)
    if colours and is_person(description.type):
        follows.insert(0, f"in {colours}")
    else:
        before.append(colours)
    noun = "one" if as_one else description.type or "thing"
    after += [relation.words for relation in description.relations]
    return " ".join(filter(None, ["the", *dict.fromkeys(before), noun, *follows, *dict.fromkeys(after)]))


def ordinal_word(nth: int) -> str:
    if nth <= len(GRAMMAR["ordinals"]):
        return str(GRAMMAR["ordinals"][nth - 1])
    return f"{nth}{'th' if nth % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(nth % 10, 'th')}"


def _rank(rank: Rank) -> tuple[str, str]:
    """What goes before the noun, and what after. The words that somebody used are kept."""
    ordinal = ordinal_word(rank.nth) if rank.nth > 1 else ""
    if rank.landmark:
        return ordinal, rank.words
    if rank.key in SIZES:
        return f"{ordinal} {rank.words or _SUPERLATIVES[rank.key]}".strip(), ""
    if ordinal or not rank.words or rank.words.startswith("from"):
        return ordinal or "first", f"from the {rank.key}"
    follows = rank.words.split()[0] in GRAMMAR["place_leads"] or (" " in rank.words and " the " in f" {rank.words}")
    return ("", rank.words) if follows else (rank.words, "")
