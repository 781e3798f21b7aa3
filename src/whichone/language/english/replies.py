"""The wording of all that whichone says back. A `noun` of None is a thing of no known kind."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from string import capwords

from whichone.core.description import THE, Description
from whichone.core.scene import UNNAMED
from whichone.language.english.amounts import counted, is_a_pair, listing, number_word, with_article
from whichone.language.english.inflection import plural, singular
from whichone.language.english.lexicon import NOUNS, is_person
from whichone.language.english.nouns import name_of
from whichone.language.english.realising import Realiser
from whichone.language.english.tokens import plain

Counted = Sequence[tuple[Description, int]]  # each with the number of things that it covers

_LONGEST_ECHO = 60  # characters of the request that a reply repeats
_LONGEST_QUOTE = 40
_MOST_KINDS = 8  # that one sentence lists
_realise = Realiser()


class Replies:
    all_right = "All right."
    unsure_if_the_same = "I'm not sure that it is the same one as before. "
    unsure = "I'm not sure. "
    which_thing = "Which thing do you mean?"
    pointing = "this one"  # what the user is taken to say by pointing
    done = "Done."
    failed = 'That did not work. You can say "try again".'

    def echo(self, description: Description) -> str:
        """The phrase as it was typed."""
        return f"{description.opener} {description.words}".strip()

    def name(self, given: str) -> str:
        """A given name has an article, or is a proper name."""
        return given if given.startswith("the ") else capwords(given)

    def unclear(self, example_label: str | None) -> str:
        example = name_of(example_label) if example_label else "cup"
        return f'I heard no phrase that refers to a thing. Try something like "the {example}".'

    def did_not_follow(self, words: str) -> str:
        """An opening for a question, as are the next two."""
        return f"I didn't follow {_quoted(words)}. "

    def cannot_check(self, words: str) -> str:
        return f"I can't check {_quoted(words)}. "

    def cannot_read(self, printed: str) -> str:
        return f"I can't read the print well enough to check {_quoted(printed)}. "

    def unsure_of_kind(self, noun: str) -> str:
        """An opening for a question that offers things of other names."""
        return f"I'm not sure what you mean by '{noun}'. " if len(noun) <= _LONGEST_ECHO / 2 else self.unsure

    def only_the_whole(self, noun: str | None, part: Description) -> str:
        noun = noun or "thing"
        whose = "their" if is_person(noun) or is_a_pair(noun) else "its"
        return f"I see the {noun}, but I can't make out {whose} {_briefly(part)}. Do you mean the whole {noun}?"

    def only_wholes(self, noun: str | None, part: Description) -> str:
        """An opening for a question that offers several wholes in place of a part."""
        return f"I can't make out the {_briefly(part)} of any {noun or 'of them'}. "

    def found(self, description: Description, labels: Sequence[str]) -> str:
        """In the user's own words where they make a short singular phrase, and else by the noun."""
        if len(labels) > 1:
            return f"Here are {counted(len(labels), description.type or 'thing')}."
        noun, words = _noun_for(description.type, labels[0]), _said_again(description)
        is_short = len(words) <= _LONGEST_ECHO and "," not in words.partition(noun)[2]
        can_echo = _has_as_it_is(words, noun) and is_short and not (description.terse or description.opener == "which")
        is_plural = singular(noun) != noun or is_a_pair(noun)
        return f"Here {'are' if is_plural else 'is'} the {words if can_echo else noun}."

    def acknowledged(self, which: Description | str, is_noted: bool) -> str:
        """`which` is a description or a given name."""
        phrase = self.name(which) if isinstance(which, str) else _realise(which)
        verb = "are" if isinstance(which, Description) and is_a_pair(which.type) else "is"
        return f"Noted: {phrase}." if is_noted else f"Here {verb} {phrase}."

    def acknowledged_several(self, labels: Sequence[str], is_noted: bool) -> str:
        return f"{'Noted:' if is_noted else 'Here are'} {census(labels)}."

    def in_view(self, labels: Sequence[str]) -> str:
        return f"I see {census(labels)}."

    def named(self, given: str) -> str:
        return f"I'll call it {self.name(given)}."

    def confirmation(self, meant: Description, count: int, noun: str | None, is_unsure: bool) -> str:
        if count > 1:
            which = f"these {counted(count, noun or 'thing')}"
        elif meant == Description(type=noun):
            which = f"{'these' if is_a_pair(noun) else 'this'} {noun or 'one'}"
        else:
            which = _realise(meant)
        lead = self.unsure if is_unsure else ""
        return f"{lead}Do you mean {which}?"

    def which(self, description: Description, contenders: int, options: Counted) -> str:
        seen = f"I see {counted(contenders, description.type or 'thing')}."
        if not options:
            return f"Which {number_word(description.determiner.least)}? {seen}"
        phrases, last_noun = [], None
        for option, count in options:
            phrases.append(_option(option, count, as_one=option.type in (None, last_noun)))
            last_noun = option.type
        lead = f"{seen} Do you mean" if len(options) < contenders else "Which one:"
        return f"{lead} {listing(phrases, 'or')}?"

    def none_of_the_kind(self, noun: str | None) -> str:
        return f"I don't see {with_article(noun) if noun else 'anything like that'}."

    def no_landmark(self, noun: str | None, count: int, landmark: Description) -> str:
        seen = f"I see {counted(count, noun)}, but " if noun else ""
        return f"{seen}I don't see {_indefinite(landmark)}."

    def unseen_landmark(self, landmark: Description) -> str:
        return f"I can't make out {_indefinite(landmark)}. "

    def too_few(self, noun: str | None, fitting: int, of_the_kind: int) -> str:
        which = "" if fitting == of_the_kind else " like that"
        return f"I see only {counted(fitting, noun or 'thing', one='one')}{which}."

    def near_miss(self, wanted: Description, there_are: Counted, differ_otherwise: bool) -> str:
        """They `differ_otherwise` if their descriptions do not show why they fail."""
        kinds = [counted(count, _realise.undetermined(kind, as_one=kind.type is None)) for kind, count in there_are]
        _, first_count = there_are[0]
        instead = f"{'there is' if first_count == 1 else 'there are'} {listing(kinds, 'and')}"
        if differ_otherwise:
            instead += ", but not there" if "relation" in wanted.pattern else ", but not like that"
        if not 0 < len(wanted.words) <= _LONGEST_ECHO:
            return f"I don't see that one; {instead}."
        return f"I don't see {_indefinite(wanted)}; {instead}."

    def ruled_out(self, noun: str | None) -> str:
        return f"Then I don't see the {noun or 'thing'} that you mean."

    def never_said(self, noun: str | None) -> str:
        return f"I don't remember that being said of any {noun or 'thing'}."

    def never_done(self, noun: str | None) -> str:
        return f"I don't remember doing that with any {noun or 'thing'}."

    def no_other(self, noun: str | None) -> str:
        return f"I don't see another {noun or 'one'}."

    def gone(self, label: str, given: str | None, called: Iterable[Description], is_lost: bool) -> str:
        """By its given name, or else the fullest thing that it has been called."""
        phrases = [phrase for phrase in map(_realise, called) if not phrase.endswith(" thing")]
        which = self.name(given) if given else max(phrases, key=len, default=f"the {name_of(label)}")
        has = "have" if is_a_pair(name_of(label)) and not given else "has"
        sentence = f"{which} may be out of view now." if is_lost else f"{which} {has} gone."
        return sentence[0].upper() + sentence[1:]

    def changes(self, new: Sequence[str], gone: Sequence[str], lost: Sequence[str], unsure: Sequence[str]) -> str:
        """Each is a list of labels."""
        lists = {"New": new, "Gone": gone, "Out of view": lost, "Perhaps the same": unsure}
        sentences = [f"{title}: {census(labels)}." for title, labels in lists.items() if labels]
        return " ".join(sentences) or "Nothing has come or gone."


def _quoted(words: str) -> str:
    return f"'{words}'" if len(words) <= _LONGEST_QUOTE else "all of that"


def _said_again(description: Description) -> str:
    """Its parts in the words that they were typed in, without whatever else stood among them."""
    is_plain = not (description.excluded or description.owner or any(part.among for part in description.parts()))
    return _realise.undetermined(replace(description, stance=None, determiner=THE)) if is_plain else ""


def _briefly(part: Description) -> str:
    words = _realise.undetermined(Description(type=part.type, colours=part.colours))
    return words if len(words) <= _LONGEST_ECHO else "part"


def _noun_for(said: str | None, label: str) -> str:
    """The label where the user's noun says less, as "device" does. A scan may label one thing "shoes"."""
    noun = said if said and (said not in NOUNS["vague"] or label == UNNAMED) else name_of(label)
    return plain(label) if plain(label) == plural(noun) else noun


def _option(description: Description, count: int, as_one: bool) -> str:
    """An option that covers several things is indefinite: "a red one", "one on the left"."""
    if count == 1:
        return _realise(description, as_one)
    body = _realise.undetermined(description, as_one)
    return body if body.startswith("one ") else with_article(body)


def census(labels: Iterable[str]) -> str:
    counts = Counter(map(name_of, labels))
    kinds = [counted(count, noun) for noun, count in counts.most_common(_MOST_KINDS)]
    if len(counts) > _MOST_KINDS:
        kinds.append("more")
    return listing(kinds, "and")


def _indefinite(description: Description) -> str:
    words = description.words if 0 < len(description.words) <= _LONGEST_ECHO else description.type
    if description.type is None or not words:
        return "anything like that"
    return with_article(words, description.type) if _has_as_it_is(words, description.type) else f"any {words}"


def _has_as_it_is(words: str, noun: str) -> bool:
    """Not so if they have its plural."""
    return f" {noun} " in f" {words.replace(',', '')} "
