"""Take out of speech what its speaker would not have written: hesitations, slips, false starts and repairs."""

from whichone.language.english import dictionary
from whichone.language.english.determiners import numeral
from whichone.language.english.inflection import singular
from whichone.language.english.lexicon import BASIC_COLOUR, KNOWN_NOUNS, Phrases
from whichone.language.english.loose.words import (
    ARTICLES,
    FUNCTION_WORDS,
    GRAMMAR_WORDS,
    LOOSE,
    NEGATIONS,
    OPENERS,
    RANKS,
    RELATIONS,
    Names,
    is_thing,
)
from whichone.language.english.requests import sentences_of

HESITATIONS, _ASIDES, _REPAIRS = (Phrases(LOOSE[name]) for name in ("hesitations", "asides", "repairs"))
_PAUSES = (",", ".")
_LONGEST_REPEAT = 4  # words
_FURTHEST_REPAIR = 14  # words back
_LONGEST_WORD = 24  # letters


def tidied(words: list[str], names: Names) -> list[str]:
    words = fluent(words, names)
    while (cue := _REPAIRS.match(words)) and words[cue[1] :][:1] == [","] and words[cue[1] + 1 :]:
        words = words[cue[1] + 1 :]  # an opening "no," mends something that was said before
    return _repaired(words, names)


def fluent(words: list[str], names: Names) -> list[str]:
    """All but the repairs."""
    spelt = respelt(_without_repeats(_without_hesitations(words)), names)
    kept = _with_plain_names(_without_false_starts(spelt, names))
    return _as_on_a_board(kept) if names.on_board else kept


def respelt(words: list[str], names: Names) -> list[str]:
    """A slip is mended only into a word of the grammar or of this scene, since any other may be a name."""
    mended = []
    for before, word, following in zip(["", *words], words, [*words[1:], ""], strict=False):
        if word in ("too", "two") and before in OPENERS["to"] and following in ARTICLES:
            word = "to"
        is_known = word in GRAMMAR_WORDS or word in KNOWN_NOUNS or word in names.words or singular(word) in names.words
        is_spelt_out = word.isalpha() and 2 < len(word) <= _LONGEST_WORD and word not in names.kept
        guess = None if is_known or not is_spelt_out or following == "'s" else _meant(word, following, names)
        mended += (guess or word).split()
    return mended


def _with_plain_names(words: list[str]) -> list[str]:
    """In "the Kellogg's, please" nobody owns anything, unlike in "Anna's" and "the dog's"."""

    def ends_a_name(at: int) -> bool:
        is_last = words[at + 1 : at + 2] == [] or words[at + 1] in (*FUNCTION_WORDS, *_PAUSES)
        return at > 1 and is_last and words[at - 2] in ("the", "some") and not is_thing(words[at - 1])

    return [word for at, word in enumerate(words) if not (word == "'s" and ends_a_name(at))]


def _as_on_a_board(words: list[str]) -> list[str]:
    """On a game board the back row is the player's own, and is drawn at the bottom."""
    drawn = []
    for before, word, following in zip(["", *words], words, [*words[1:], ""], strict=False):
        names_a_region = following in (*LOOSE["parts"], "left", "right", "row") or (
            before == "the" and (following != "of" or word not in ("back", "rear", "front"))
        )
        is_far_side = word == "far" and following in ("left", "right") and "corner" not in words
        drawn.append(LOOSE["on_a_board"].get(word, word) if names_a_region and not is_far_side else word)
    return drawn


def _meant(word: str, following: str, names: Names) -> str | None:
    if not is_thing(word) and (opener := dictionary.respelt(word, OPENERS.get(following, ()))) in OPENERS.get(
        following, ()
    ):
        return opener  # "nxt to", "closes to"
    if dictionary.is_word(word):  # then only two letters that have changed places: "bleu"
        swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1))
        return next((swap for swap in swaps if swap in BASIC_COLOUR or swap == "from"), None)
    guess = dictionary.respelt(word, names.spellings) or ""
    is_wanted = all(part in names.spellings or singular(part) in KNOWN_NOUNS for part in guess.split())
    is_denial = NEGATIONS.match(guess.split())  # which would turn the meaning round on a guess
    return guess if guess and is_wanted and not is_denial and _is_close(word, guess.replace(" ", "")) else None


def _is_close(word: str, guess: str) -> bool:
    """One slip in a short word, two in a long one. A "blicket" is no bucket."""
    letters_off = max(len(set(word) - set(guess)), len(set(guess) - set(word)), abs(len(word) - len(guess)))
    return letters_off <= (1 if len(word) < 8 else 2)


def _without_hesitations(words: list[str]) -> list[str]:
    kept: list[str] = []
    at = 0
    while at < len(words):
        aside = _ASIDES.match(words, at) if not kept or kept[-1] in _PAUSES else None
        found = HESITATIONS.match(words, at) or (aside if aside and words[aside[1] :][:1] == [","] else None)
        if not found:
            kept.append(words[at])
            at += 1
            continue
        at = found[1]
        while at < len(words) and words[at] in _PAUSES:
            at += 1
        # The pauses round a hesitation end nothing where the phrase cannot end: "the, um, red cup".
        last_word = next((word for word in reversed(kept) if word not in _PAUSES), "")
        while kept and kept[-1] in _PAUSES and _is_unfinished(last_word):
            kept.pop()
    return kept


def _is_unfinished(last_word: str) -> bool:
    return (
        last_word in ARTICLES
        or last_word in BASIC_COLOUR
        or last_word in ("to", "of", *LOOSE["copulas"])
        or bool(RELATIONS.match([last_word]))
    )


def _without_repeats(words: list[str]) -> list[str]:
    """Says "next to the, next to the door" once."""
    kept: list[str] = []
    for word in words:
        if not (word in _PAUSES and kept[-1:] and kept[-1] in ("the", "a", "an")):
            kept.append(word)
        for length in range(1, min(_LONGEST_REPEAT, len(kept) // 2) + 1):
            if kept[-length:] == kept[-2 * length : -length] and kept[-length] in FUNCTION_WORDS:
                del kept[-length:]
                break
    return kept


def _without_false_starts(words: list[str], names: Names) -> list[str]:
    """Drops an article whose noun never comes: "the blue, the red cup", "the bo- the bottle"."""
    dropped: set[int] = set()
    for at, word in enumerate(words[:-2]):
        begun = words[at + 1]
        again = at + 2 + (words[at + 2] in _PAUSES)
        if word not in ("the", "a", "an") or words[again : again + 1] != [word] or begun in names.nouns:
            continue
        whole_words = (*names.nouns, *words[again:][1:3])
        is_fragment = not dictionary.is_word(begun) or any(whole.startswith(begun) for whole in whole_words)
        if begun in BASIC_COLOUR or (is_fragment and begun not in GRAMMAR_WORDS and not names.name_at(words, at + 1)):
            dropped.update(range(at, again))
    return [word for at, word in enumerate(words) if at not in dropped]


def _repaired(words: list[str], names: Names) -> list[str]:
    """In "the cup on the left, no, the right", the new words replace the earlier ones that they most resemble."""
    for at in range(len(words) - 1, 0, -1):
        end = _end_of_repair(words, at)
        if end is None or _end_of_repair(words, at - 2) == end or _end_of_repair(words, at - 1) == end:
            continue
        before, after = words[:at], words[end:]
        if before[-1] == "." and any(last[:2] == ["there", "are"] for last in sentences_of(before)[-1:]):
            continue  # "There are two lamps. I mean the tall one" chooses, and mends nothing
        while before and before[-1] in _PAUSES:
            before.pop()
        if before and _is_number(before[-1]) and _is_number(after[0]):  # "bin one, no, three"
            words = [*before[:-1], *after]
        elif (start := _most_parallel(before, after, names)) is not None:
            words = [*before[:start], *_completed(after, before[start:], names)]
    return words


def _is_number(word: str) -> bool:
    return word.isdecimal() or numeral(word) is not None


def _end_of_repair(words: list[str], at: int) -> int | None:
    """Where a run of cues such as "no, wait, I mean" ends."""
    if not 0 < at < len(words):
        return None
    end, cues = at, []
    while found := _REPAIRS.match(words, end):
        cues.append(found[0])
        end = found[1] + (words[found[1] : found[1] + 1] in ([","], ["."]))
    if not cues or end >= len(words):
        return None
    is_set_off = words[at - 1] in _PAUSES and words[end - 1] in _PAUSES
    is_plain = len(cues) > 1 or " " in cues[0] or (cues[0] in ("no", "sorry") and words[end] == "the")
    return end if is_set_off or is_plain else None


def _most_parallel(before: list[str], after: list[str], names: Names) -> int | None:
    def likeness(start: int) -> int:
        total = 0
        for old, new in zip(before[start:], after, strict=False):
            if _shape(old, names) != _shape(new, names):
                break
            total += 2 + (old == new) + 2 * (_shape(old, names) != "article")
        return total

    starts = range(len(before) - 1, max(len(before) - _FURTHEST_REPAIR, 0) - 1, -1)
    best = max(starts, key=likeness, default=None)
    return best if best is not None and likeness(best) else None


def _completed(after: list[str], replaced: list[str], names: Names) -> list[str]:
    """A repair need not repeat the noun: "the red cup, sorry, the blue one"; "the red cup, no, blue"."""
    noun = next((at for at, word in enumerate(replaced) if _shape(word, names) == "noun"), None)
    length = next((at for at, word in enumerate(after) if word in _PAUSES), len(after))
    if noun is None:
        return after
    if "one" in after[:4]:
        return [*after[: after.index("one")], replaced[noun], *after[after.index("one") + 1 :]]
    has_noun = any(_shape(word, names) == "noun" for word in after[:length])
    return after if has_noun else [*after[:length], *replaced[noun:], *after[length:]]


def _shape(word: str, names: Names) -> str:
    if word in ARTICLES:
        return "article"
    if word in BASIC_COLOUR or RANKS.match([word]):
        return "quality"
    if RELATIONS.match([word]):
        return "relation"
    return "noun" if word == "one" or names.name_at([word], 0) else word
