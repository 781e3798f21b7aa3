"""Read one mention of a thing: its determiner, the words before its noun, and the noun."""

from dataclasses import replace

from whichone.core.description import SIZES, Colour, Description, Rank
from whichone.language.english import dictionary
from whichone.language.english.determiners import numeral, read_determiner
from whichone.language.english.inflection import singular
from whichone.language.english.lexicon import BASIC_COLOUR, GRAMMAR, KNOWN_NOUNS, NOUNS, OWNER_OF, SHADE_OF
from whichone.language.english.loose.spans import Kind, Span
from whichone.language.english.loose.words import (
    ARTICLES,
    FUNCTION_WORDS,
    LOOSE,
    RANKS,
    RELATIONS,
    Names,
    is_action,
    is_quality,
)
from whichone.language.english.places import read_ordinal
from whichone.language.english.tokens import joined

_INTENSIFIERS = ("very", "more", "most", "really", "slightly", "only", "coloured", "colored", "shaped", "sized")
_SUBJECTS = ("i", "you", "we", "he", "she", "they")
_LONGEST_RUN = 12  # words


def read_thing(words: list[str], start: int, names: Names) -> Span | None:
    opening = read_determiner(words, start)
    opener = words[start : opening.end]
    if opener == ["one"] and words[opening.end : opening.end + 1] != ["of"] and not _noun_in(words, opening.end, names):
        opening, opener = replace(read_determiner([], 0), end=start), []  # "one that is red"
    noun = _noun_in(words, opening.end, names)
    if opener in (["that"], ["which"]) and dictionary.uses("".join(words[opening.end :][:1])).verb >= 0.4:
        return None  # "that cleans plates"
    if opener in (["this"], ["these"]) and _is_a_subject(words, start, names):
        return None
    if noun is None and not set(opener) & {"the", "a", "an", "my", "your"}:
        return None
    first, name, is_plural, end = noun or _unknown_noun(words, opening.end)
    if end == opening.end:
        return None
    is_empty = name in NOUNS["empty"]
    meaning, ordinals = read_qualities(words[opening.end : first])
    number, end = _number(words, end) if name and not is_empty else (None, end)
    is_plural &= number is None
    meaning = replace(
        meaning,
        determiner=opening.plural if is_plural else opening.singular,
        type=None if is_empty else name,
        number=number,
        proform=("thing" if is_empty and name != "one" else "one") if is_empty or not name else None,
        owner=next(filter(None, map(OWNER_OF.get, opener)), None),
        demonstrative=any(word in GRAMMAR["demonstratives"] for word in opener),
        another=opener == ["another"],
        terse=not opener,
        opener=joined(opener),
        words=joined(words[opening.end : end]),
    )
    span = Span(Kind.THING, start, end, meaning=meaning, ordinals=ordinals)
    is_portion = name in (*LOOSE["groups"], *LOOSE["parts"], *NOUNS["stacks"]) or meaning.proform == "one"
    if is_portion and words[end : end + 1] == ["of"] and (whole := read_thing(words, end + 1, names)):
        return _portion_of(span, whole)
    return span


def _is_a_subject(words: list[str], at: int, names: Names) -> bool:
    """Whether a verb follows "this" or "these", as in "this lights the desk" and "this can hold books"."""
    word, following = [*words[at + 1 : at + 3], "", ""][:2]
    if word == "can":
        return following == "be" or (following not in FUNCTION_WORDS and dictionary.uses(following).verb >= 0.4)
    is_plural = singular(word) != word and word not in (*NOUNS["pairs"], *names.words)
    can_be_a_verb = dictionary.uses(word).verb > 0 and word not in FUNCTION_WORDS
    if words[at] == "this":  # whose noun would be in the singular
        return can_be_a_verb and is_plural
    return can_be_a_verb and singular(word) == word and following in (*ARTICLES, "you", "your")


def read_qualities(run: list[str]) -> tuple[Description, tuple[int, ...]]:
    """The colours, ranks and attributes in a run of modifiers, and its ordinals."""
    colours: list[Colour] = []
    ranks, attributes, ordinals = list[Rank](), list[str](), list[int]()
    for before, word, after in zip(["", *run], run, [*run[1:], ""], strict=False):
        colour = word if word in BASIC_COLOUR else _colour_in(word)
        if colour and before == "or" and colours:
            colours[-1] = replace(colours[-1], names=(*colours[-1].names, colour))
        elif colour:
            if BASIC_COLOUR.get(before) != BASIC_COLOUR[colour]:  # "navy blue" is one colour
                colours.append(Colour((colour,), SHADE_OF.get(before)))
        elif ordinal := read_ordinal(word):
            ordinals.append(ordinal)
        elif word == "far" and RANKS.match([after]):
            continue
        elif rank := RANKS.match([word]):
            key, is_strict = rank[0]
            is_strict |= before == "most" or (before == "far" and key not in SIZES)
            ranks.append(Rank(key, strict=is_strict, words=word))
        elif not (word in FUNCTION_WORDS or word in (*LOOSE["meta"], *_INTENSIFIERS) or numeral(word)):
            attributes += [] if word in SHADE_OF and after in BASIC_COLOUR else [word]
    return Description(colours=tuple(colours), ranks=tuple(ranks), attributes=tuple(attributes)), tuple(ordinals)


def is_modifier(word: str) -> bool:
    return (
        word in BASIC_COLOUR or bool(_colour_in(word) or RANKS.match([word]) or read_ordinal(word)) or is_quality(word)
    )


def _colour_in(word: str) -> str | None:
    """Of "greenish", "reddish" or "whitish"."""
    stem = word.removesuffix("ish")
    return next((one for one in (stem, stem[:-1], f"{stem}e") if one in BASIC_COLOUR), None) if stem != word else None


def _noun_in(words: list[str], start: int, names: Names) -> tuple[int, str, bool, int] | None:
    """The noun that ends the run of words: its start, its name, whether it is plural, and its end."""
    noun: tuple[int, str, bool, int] | None = None
    at = start
    while at < min(len(words), start + _LONGEST_RUN):
        word, following = words[at], "".join(words[at + 1 : at + 2])
        if singular(word) in NOUNS["empty"]:
            follows_a_label = noun and noun[1] in names.nouns and not is_modifier(words[at - 1])
            is_a_number = follows_a_label and word == "one"  # "bin one"
            return noun if is_a_number else (at, singular(word), singular(word) != word, at + 1)
        if following == "of" and singular(word) in LOOSE["groups"]:
            return at, singular(word), False, at + 1
        name = names.name_at(words, at)
        if (
            name
            and name[2] == at + 1
            and not _is_noun_here("".join(words[at - 1 : at]), word, following, name[0], noun is not None, names)
        ):
            name = None
        if name:
            noun, at = (at, *name), name[2]
        elif _goes_on(words, at, start, noun is not None, names):
            at += 1
        else:
            break
    return noun


def _is_noun_here(before: str, word: str, following: str, name: str, follows_a_noun: bool, names: Names) -> bool:
    if word in FUNCTION_WORDS and (word != "can" or following in ("you", "i", "we", "be", "see")):
        return False
    if (word in SHADE_OF and following in BASIC_COLOUR) or (
        following in ARTICLES - {"that", "which"} and is_action(singular(word))
    ):
        return False
    if before in _SUBJECTS or (before in ("to", *LOOSE["relatives"]) and is_action(word) and name not in names.nouns):
        return False  # "I need", "that lights"
    if following in ("me", "us") or (word in BASIC_COLOUR and name not in names.nouns):
        return False
    if is_modifier(word) and name not in names.nouns and following and following not in FUNCTION_WORDS:
        return False
    if not follows_a_noun or name in names.nouns:
        return True
    if following and following not in FUNCTION_WORDS and RANKS.match([following]):
        return False
    if name in KNOWN_NOUNS and following in ("", ".", ","):  # "the garbage bins"
        return True
    return dictionary.uses(word).noun >= (0.8 if word.endswith(("s", "ing")) else 0.35)  # not "the desk faces"


def _goes_on(words: list[str], at: int, start: int, has_noun: bool, names: Names) -> bool:
    """Whether a word that is no noun still belongs before one."""
    word, following = words[at], "".join(words[at + 1 : at + 2])
    if has_noun:  # "the wall mounted cabinet", "the glass and wood table"
        is_participle = word.endswith("ed") or (
            word.endswith("ing") and not RELATIONS.match(words, at) and is_quality(word)
        )
        return is_participle and following not in FUNCTION_WORDS and names.name_at(words, at + 1) is not None
    if word in (",", "and", "or"):
        return at > start and is_modifier(words[at - 1]) and is_modifier(following)
    if word in _INTENSIFIERS:
        return True
    if word in FUNCTION_WORDS or ((found := RELATIONS.match(words, at)) and found[1] > at + 1):
        return False
    has_article = start > 0 and (words[start - 1] in ARTICLES or words[start - 1] == "'s" or numeral(words[start - 1]))
    return bool(has_article) or is_modifier(word) or word in names.words


def _unknown_noun(words: list[str], start: int) -> tuple[int, str | None, bool, int]:
    """After an article, the last word that can be a noun is one. Failing that, the noun is left out: "the taller"."""
    end = start
    while end < min(len(words), start + _LONGEST_RUN) and words[end] not in FUNCTION_WORDS:
        end += 1
    for at in range(end - 1, start - 1, -1):
        word = words[at]
        can_be = dictionary.uses(word).noun >= 0.4 or not dictionary.is_word(word)
        if can_be and not (is_modifier(word) or numeral(word)):
            return at, singular(word), singular(word) != word, at + 1
    return end, None, False, end


def _number(words: list[str], at: int) -> tuple[int | None, int]:
    """Of "bin two" and "bin number 2". In "the desk two chairs face", the number is not the desk's."""
    is_announced = words[at : at + 1] in (["number"], ["no"], ["nr"])
    word, following = [*words[at + is_announced :][:2], "", ""][:2]
    number = int(word) if word.isdecimal() and len(word) < 10 else numeral(word)
    if number is None or not (
        is_announced
        or following in FUNCTION_WORDS
        or not following
        or (is_action(following) and following != "o'clock")
    ):
        return None, at
    is_a_noun = word == "one" and RANKS.match(words, at - 1)  # "the top one"
    return (
        (None, at)
        if (is_a_noun or following in ("of", "from")) and not is_announced
        else (number, at + is_announced + 1)
    )


def _portion_of(portion: Span, whole: Span) -> Span:
    """Both "the taller of the two lamps" and "the top stack of books" are one thing of the second noun's kind."""
    is_one_of_them = portion.meaning.proform == "one" or portion.meaning.is_modified
    determiner = portion.meaning.determiner if is_one_of_them else whole.meaning.determiner
    meaning = replace(whole.meaning.plus(replace(portion.meaning, type=None)), determiner=determiner, terse=False)
    meaning = replace(meaning, stacked=portion.meaning.type in NOUNS["stacks"])
    return Span(Kind.THING, portion.start, whole.end, meaning=meaning, ordinals=portion.ordinals + whole.ordinals)
