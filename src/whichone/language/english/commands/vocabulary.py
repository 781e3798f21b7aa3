"""The classes of words that commands are read by."""

from whichone.language.english.lexicon import Phrases, load_words

WORDS = load_words("commands")
VERBS, PLACES, COSTS = WORDS["verbs"], WORDS["places"], WORDS["costs"]

PAUSES = (",", ".")
HESITATION = "~"  # stands for an "er" that may open a correction. No text gives this word
SUBJECTS = ("i", "you", "we", "he", "she", "they")
OBJECTS = ("it", "them", "me", "us", "him", "her", "yourself", "everything", "something", "anything")


def named(table: dict[str, list[str]]) -> Phrases:
    """Each phrase means the name of its list."""
    return Phrases({phrase: name for name, phrases in table.items() for phrase in phrases})


LEADS, WISHES, CUES, TALK = (named(WORDS[name]) for name in ("leads", "wishes", "cues", "talk"))
MANNER, CONDITIONS, REASONS = (Phrases(WORDS[name]) for name in ("manner", "conditions", "reasons"))
CORRECTIONS = WORDS["corrections"]
SOURCES, ROUTES = Phrases(PLACES["sources"]), Phrases(PLACES["routes"])

_SECOND_SENSES = ("handling", "choosing", "making")
# The first class that has a verb counts.
CLASS_OF = {verb: name for name, verbs in reversed(VERBS.items()) if name not in _SECOND_SENSES for verb in verbs}
SPELLINGS = frozenset(
    word
    for phrases in (*WORDS["cues"].values(), *WORDS["talk"].values(), *VERBS.values(), WORDS["manner"], WORDS["times"])
    for phrase in phrases
    for word in phrase.split()
).union(WORDS["question_words"], PLACES["units"])


def word_at(words: list[str], at: int) -> str:
    return words[at] if 0 <= at < len(words) else ""
