from whichone.language.english.inflection import plural, singular
from whichone.language.english.lexicon import KNOWN_NOUNS, NOUNS


def test_every_known_noun_comes_back_from_its_plural():
    nouns = KNOWN_NOUNS - set(NOUNS["pairs"])
    assert [noun for noun in nouns if " " not in noun and plural(singular(plural(noun))) != plural(noun)] == []
