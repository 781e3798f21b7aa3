"""Work out what a line means, given what has been said. Nothing here changes the memory but a correction."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from whichone.agent.binding import Binder, description_of, is_pronoun
from whichone.agent.memory import Note, Question
from whichone.core.description import EVERY, THE, Description, Determiner
from whichone.core.dialogue import Mention
from whichone.core.outcome import Outcome
from whichone.language import ENGLISH
from whichone.language.english.lines import Line, names_a_thing, refers
from whichone.language.english.parser import parse_words
from whichone.language.english.places import read_ordinal
from whichone.language.english.statements import Statement
from whichone.listener.resolution import Resolution, resolve

_THE_OTHER = Description(attributes=("other",))
_POSITIONS = {"former": 1, "latter": -1}


@dataclass(frozen=True)
class Meaning:
    resolution: Resolution
    said: Description  # as this line put it
    known: Description  # all that has been said of the thing's looks and place while singling it out
    note: Note | None = None
    remark: str | None = None  # a reply, where the usual one would not do
    is_bare_yes: bool = False

    def mention(self, outcome: Outcome) -> Mention:
        ids = tuple(entity.id for entity in self.resolution.referents(outcome)) if outcome == "found" else ()
        words, pronoun = f"{self.said.opener} {self.said.words}".strip(), is_pronoun(self.said)
        return Mention(ids, words, frozenset() if pronoun else self.said.pattern, pronoun, len(ids) > 1)


@dataclass(frozen=True)
class Understanding:
    binder: Binder
    line: Line

    @property
    def has_phrase(self) -> bool:
        return self.line.is_request or refers(self.line.phrase, self.binder.nouns)

    def of_statement(self, statement: Statement, text: str) -> Meaning | None:
        """None for small talk, such as "the weather is nice" or "it is raining"."""
        meaning = self._of_phrase(statement.about, Note(text, statement.said, statement.name))
        is_about_a_thing = statement.name or meaning.said.said or names_a_thing(statement.about, self.binder.nouns)
        is_small_talk = not (is_about_a_thing or meaning.resolution.description.among or statement.said[0].subject)
        return None if is_small_talk and meaning.resolution.outcome() == "missing" else meaning

    def of_reply(self) -> Meaning | None:
        """Of the line's signal and phrase. None if they are about no thing."""
        line, memory = self.line, self.binder.memory
        if memory.question and (answered := self._answer(memory.question)):
            return answered
        if line.signal == "no" and memory.focus and not memory.question and not line.is_request:
            return self._correction(self._readings(line.phrase)[0] if self.has_phrase else _THE_OTHER)
        return self._of_phrase(line.phrase) if self.has_phrase else None

    def _of_phrase(self, words: list[str], note: Note | None = None) -> Meaning:
        readings = self._readings(words)
        first, noun, focus = readings[0], self.binder.memory.noun, self.binder.memory.focus
        # "The blue one" is a cup if cups were the topic, unless no cup is blue.
        is_elliptic = first.type is None and {"one", "ones", "other", "another"} & set(words)
        if noun and is_elliptic and not (first.relations or is_pronoun(first)):
            if focus[1:] and "other" not in first.attributes:  # after "both black books", "the left one" is of those
                of_those = self._narrowed(first, Description(type=noun), Question("", focus, note=note))
                if of_those and of_those.resolution.outcome() == "found":
                    return of_those
            inherited = self._meaning([replace(reading, type=noun) for reading in readings], note)
            if inherited.resolution.outcome() != "missing" or "other" in first.attributes:
                return inherited
            as_said = self._meaning(readings, note)
            return inherited if as_said.resolution.outcome() == "missing" else as_said
        return self._meaning(readings, note)

    def of_choice(self, ids: Iterable[str], known: Description, note: Note | None, take: Determiner = THE) -> Meaning:
        resolution = resolve([Description(take, known.type, among=frozenset(ids))], self.binder.context)
        return Meaning(resolution, Description(), known, note)

    def _readings(self, words: list[str]) -> list[Description]:
        return parse_words(words, self.binder.nouns, self.line.clauses)

    def _meaning(self, readings: Sequence[Description], note: Note | None) -> Meaning:
        bound = [self.binder.bind(reading) for reading in readings]
        resolution = resolve(bound, self.binder.context)
        known = _visible(next((one for one in bound if one == resolution.description), bound[0]))
        if resolution.outcome() == "ambiguous" and (meant := self._by_pact(resolution, readings[0].opener)):
            return replace(self.of_choice(meant, known, note), said=readings[0])
        return Meaning(resolution, readings[0], known, note)

    def _by_pact(self, resolution: Resolution, opener: str) -> list[str]:
        """The one contender of whose earlier name this is a shortened form."""
        memory, description = self.binder.memory, resolution.description
        contenders = [entity.id for entity in resolution.referents("ambiguous")]
        named = [name for name in contenders if memory.settled.get(name) and self.binder.shortens(description, name)]
        if opener in ("this", "that"):
            named = [name for name in contenders if name in memory.focus] or named
        return named if len(named) == 1 and description.determiner == THE and description.among is None else []

    def _correction(self, said: Description) -> Meaning:
        """After "no": another thing of the same type, without the modifiers that led to the wrong one."""
        memory = self.binder.memory
        if is_pronoun(said):
            said = _THE_OTHER
        if said.type is None:
            said = replace(said.plus(_THE_OTHER), type=memory.noun)
        return self._meaning([said], memory.take_back())

    def _answer(self, question: Question) -> Meaning | None:
        line, nouns = self.line, self.binder.nouns
        known, contenders, note = description_of(question.phrase, nouns), question.contenders, question.note
        if line.signal in ("all", "any"):
            take = EVERY if line.signal == "all" else Determiner.any(1)
            return self.of_choice(contenders, known, note, Determiner.exactly(2) if "both" in line.phrase else take)
        said = self._readings(line.phrase)[0] if line.phrase else Description()
        is_new_request = line.is_request and said.type and not is_pronoun(said)
        if is_new_request or (said.content == Description() and not (line.signal or self.has_phrase)):
            return None
        asks_yes_or_no = len(question.options) == 1
        offered = question.options[0][1] if asks_yes_or_no else contenders
        signal = "no" if said.content == _THE_OTHER and asks_yes_or_no else line.signal
        if not line.phrase or is_pronoun(said) or said.content == _THE_OTHER:
            if signal in ("no", "neither"):
                rest = [name for name in contenders if name not in offered]
                remark = None if rest else f"Then I don't see the {known.type or 'thing'} that you mean."
                return replace(self.of_choice(rest, known, note), remark=remark)
            if signal == "yes" and asks_yes_or_no:
                known = known.plus(description_of(question.options[0][0], nouns))
            repeated = replace(self.of_choice(offered, known, note), is_bare_yes=signal == "yes")
            return repeated if signal == "yes" or line.phrase else None
        if chosen := self._option(question, said):
            phrase, ids = chosen
            own = description_of(phrase, nouns)
            return replace(self.of_choice(ids, own.plus(known), note), said=said)
        return self._narrowed(said, known, question)

    def _option(self, question: Question, said: Description) -> tuple[str, tuple[str, ...]] | None:
        """The option that the answer repeats, or picks by its place in the question."""
        words = [word for word in self.line.phrase if word not in ("the", "one")]
        place = _POSITIONS.get(words[0]) or read_ordinal(words[0]) if len(words) == 1 else None
        if place and place <= len(question.options) > 1 and all(len(ids) == 1 for _, ids in question.options):
            return question.options[place - (place > 0)]
        offered = {option: description_of(option[0], self.binder.nouns) for option in question.options}
        same = [
            option
            for option, own in offered.items()
            if replace(said.content, type=said.type or own.type) == own.content
        ]
        return same[0] if len(same) == 1 and said.determiner.take == 1 else None

    def _narrowed(self, said: Description, known: Description, question: Question) -> Meaning | None:
        """The answer applied to the contenders. Failing that, to all things of their type."""
        typed = replace(said, type=said.type or known.type)
        bound = self.binder.bind(typed)
        allowed = self.binder.of_kind(
            said.type, frozenset(question.contenders) & (bound.among or frozenset(question.contenders))
        )
        narrowed = resolve(
            [replace(bound, among=allowed if bound.among != frozenset() else bound.among)], self.binder.context
        )
        if narrowed.outcome() != "missing":
            return Meaning(narrowed, said, _visible(bound).plus(known), question.note)
        if (not allowed and said.type) or not refers(self.line.phrase, self.binder.nouns):
            return None
        return self._meaning([replace(typed, words=ENGLISH.realise(_visible(typed))[4:])], question.note)


def _visible(description: Description) -> Description:
    """The part that could name the thing again, whatever is said in between."""

    def is_free(landmark: Description | None) -> bool:
        return landmark is None or all(part.among is None for part in landmark.parts())

    return Description(
        type=description.type,
        colours=description.colours,
        attributes=description.attributes,
        relations=tuple(relation for relation in description.relations if all(map(is_free, relation.landmarks))),
        ranks=tuple(rank for rank in description.ranks if is_free(rank.landmark)),
    )
