"""Share out the words after a verb among theme, goal, source and recipient, in every way that makes sense."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from whichone.core.command import DIRECTIONS, THERE, Action, Instruction, Phrase, Place, Roles
from whichone.core.description import THE
from whichone.language.english import dictionary
from whichone.language.english.commands.cutting import can_end_a_phrase, conjuncts, goal_cuts, trimmed, without_manner
from whichone.language.english.commands.directives import opens_an_object
from whichone.language.english.commands.drafts import Draft
from whichone.language.english.commands.exceptions import exception_in
from whichone.language.english.commands.phrases import PhraseReader, is_pronoun
from whichone.language.english.commands.places import read_place
from whichone.language.english.commands.vocabulary import (
    CLASS_OF,
    COSTS,
    PLACES,
    ROUTES,
    SOURCES,
    VERBS,
    WORDS,
    word_at,
)
from whichone.language.english.lexicon import GRAMMAR, SETTINGS, Phrases, is_person
from whichone.language.english.loose.words import (
    ARTICLES,
    FUNCTION_WORDS,
    GRAMMAR_WORDS,
    LOOSE,
    NEGATIONS,
    RANKS,
    RELATIONS,
)
from whichone.language.english.places import read_ordinal
from whichone.language.english.tokens import joined

MOST_READINGS = 8
_ACTIONS: dict[str, Action] = {
    **dict.fromkeys(("putting", "moving", "dropping"), "put"),
    **dict.fromkeys(("carrying", "giving"), "bring"),
    **dict.fromkeys(("going", "reaching"), "go"),
    "taking": "take",
    "following": "follow",
    "finding": "find",
    "opening": "open",
    "closing": "close",
    "switching": "switch",
}
_TOWARDS_SPEAKER = Phrases(WORDS["towards_speaker"])
_ME = Phrase("me", person="i")


def instruction_of(draft: Draft, read: PhraseReader) -> Instruction:
    ways = [_Sharing(draft, words, read) for words in draft.versions]
    found = (
        replace(roles, cost=roles.cost + COSTS["other_repair"] * at)
        for at, way in enumerate(ways)
        for roles in way.readings()
    )
    likeliest = sorted(found, key=lambda roles: roles.cost)[:MOST_READINGS]
    kind = ways[0].kind
    return Instruction(
        draft.verb.split()[-1] if draft.verb.startswith("be ") else draft.verb.split()[0],
        _action(kind, ways[0].particle, likeliest[0]),
        tuple(likeliest),
        ways[0].particle,
        draft.is_forbidden,
        is_about_handling=draft.is_forbidden and (kind in ("avoiding", "taking") or draft.verb in VERBS["handling"]),
        picks_out=kind == "finding" or draft.is_wish or (draft.verb == "pick" and not ways[0].particle),
    )


def _action(kind: str | None, particle: str | None, roles: Roles) -> Action:
    if kind == "taking" and roles.goal and roles.goal.relation not in DIRECTIONS:
        return "bring"
    if kind in ("moving", "switching") and not roles.themes and roles.goal:
        return "go"
    if kind == "switching" and particle not in ("on", "off"):
        return "other"
    if kind == "putting" and particle in ("on", "off") and not roles.goal:
        return "switch"
    return _ACTIONS.get(kind or "", "other")


class _Sharing:
    def __init__(self, draft: Draft, words: list[str], read: PhraseReader) -> None:
        self.draft, self.read = draft, read
        self.kind = "carrying" if draft.is_wish else CLASS_OF.get(draft.verb)
        if draft.verb in ("stand", "wait") and RELATIONS.match(words):
            self.kind = "going"
        if self.kind == "moving" and draft.is_put_next:
            self.kind = "taking"
        if draft.verb == "leave" and draft.is_forbidden and not draft.is_denied:
            self.kind, words = "avoiding", words[: -1 if words[-1:] == ["alone"] else None]
        self.recipient: Phrase | None = _ME if draft.is_wish else None
        self.particle: str | None = None
        self.unheard: tuple[str, ...] = ()
        words = self._with_exception_in_place(self._without_result(without_manner(words)))
        self.words = self._without_particle(self._without_recipient(self._without_route(words)))

    def readings(self) -> Iterator[Roles]:
        words, cuts = self.words, goal_cuts(self.words, self.read)
        if self.kind == "reaching" and words and not (cuts and cuts[0][0] == 0):
            yield self._roles([], Place("to", joined(words), (self.read(words),)), 0)
            return
        if self.kind == "finding":
            yield self._roles(_sought(words), None, 0)
            return
        if cuts and cuts[0][0] == 0 and not self._is_about_a_thing(cuts[0][1]):
            yield self._roles([], cuts[0][1], 0)
            return
        if (at := self._instrument_at()) is not None:
            yield replace(self._roles(words[:at], None, COSTS["instrument"]), instrument=self.read(words[at + 1 :]))
            if is_pronoun(words[:at]) or words[at] == "using":
                return
        later = [(at, place) for at, place in cuts if at]
        allowed = [(at, place, cost) for at, place in later if (cost := self._cost_of(place, at)) is not None]
        for number, (at, place, cost) in enumerate(allowed):
            stays_inside = any(_is_motion(other) for start, other, _ in allowed if start < at)
            comes_later = any(_is_motion(other) for start, other, _ in allowed if start > at) and not _is_motion(place)
            cost += COSTS["motion_in_theme"] * (stays_inside or comes_later) + COSTS["later_cut"] * number
            yield self._roles(words[:at], place, cost)
        has_motion = any(_is_motion(place) for _, place, _ in allowed)
        if not (allowed and is_pronoun(words[: allowed[0][0]])):
            yield self._without_goal(COSTS["motion_in_theme"] * has_motion, bool(allowed))

    def _instrument_at(self) -> int | None:
        """Where a last "with" may bring in a tool."""
        words = self.words
        withs = [
            at for at in range(1, len(words) - 1) if words[at] in ("with", "using") and can_end_a_phrase(words, at)
        ]
        takes_one = self.kind in (None, "opening", "closing") or (self.kind == "taking" and is_pronoun(words[:1]))
        return withs[-1] if withs and takes_one and words[withs[-1] + 1] not in ("me", "us") else None

    def _is_about_a_thing(self, place: Place) -> bool:
        """True of "knock on the door", where no thing moves."""
        is_moving = self.kind in ("putting", "moving", "dropping", "going", "reaching", "switching", "carrying")
        return not is_moving and not (self.kind == "avoiding" and place.relation == "near") and bool(place.landmarks)

    def _without_goal(self, cost: float, could_have_one: bool) -> Roles:
        needs_one = self.kind == "putting" and self.particle not in WORDS["complete_particles"]
        needs_one |= self.kind == "moving" and could_have_one and not (self.particle or self.draft.is_forbidden)
        cost += COSTS["goal_left_out" if self.kind == "putting" else "move_without_goal"] * needs_one
        words = self.words
        if (
            leading := RELATIONS.match(words)
            or SOURCES.match(words)
            or Phrases(["for", "about", "clear of"]).match(words)
        ):
            words = words[leading[1] :] if opens_an_object(words, leading[1]) else words
        lacks_goal = needs_one and not (self.draft.is_forbidden or self.recipient)
        return replace(self._roles(words, None, cost), lacks_goal=lacks_goal)

    def _cost_of(self, place: Place, at: int) -> float | None:
        """None if this verb cannot have that goal."""
        is_plain = _is_motion(place) or is_pronoun(self.words[:at]) or self.words[:at] in (["me"], ["with", "me"])
        if self.recipient and (self.kind == "giving" or not is_plain):
            return None
        if self.kind in ("putting", "moving", "dropping") or is_plain:
            return 0
        if self.kind == "carrying" and self.draft.verb in ("bring", "carry") and place.relation in ("near", "in"):
            return float(COSTS["stative_goal"]) if self.draft.verb != "bring" or self.particle else -0.1
        return float(COSTS["doubtful_goal"]) if self.kind is None and place.relation in ("in", "on", "above") else None

    def _roles(self, theme: list[str], goal: Place | None, cost: float) -> Roles:
        recipient = self.recipient
        if goal and goal.relation == "to" and (self.kind == "giving" or _is_somebody(goal.landmarks[0])):
            is_handed_over = self.kind == "giving" or goal.landmarks[0].person
            recipient = goal.landmarks[0] if self.kind not in ("going", "reaching") else None
            goal = None if is_handed_over and recipient else goal
        if goal and goal.relation == "above" and self.kind in ("putting", "moving", "dropping"):
            goal = replace(goal, relation="on") if self.draft.verb != "hang" else goal
        theme = trimmed(theme[1:] if theme[:1] == ["with"] else theme)
        if not theme and self.kind in ("putting", "dropping") and not self.draft.is_forbidden:
            theme = ["it"]
        things = [*conjuncts(theme, self.read, self.draft.is_forbidden)]
        has_own_sources = any(SOURCES.match(words, at) for words in things[:-1] for at in range(1, len(words)))
        theme, source = (theme, None) if has_own_sources else self._without_source(theme)
        unheard = (*self.unheard, *self._further_places(goal, things if has_own_sources else []))
        themes = tuple(
            self._theme(words)
            for words in conjuncts(theme, self.read, self.draft.is_forbidden)
            if not _is_anything(words, self.draft)
        )
        return Roles(themes, goal, source, recipient, unheard, cost=cost)

    def _further_places(self, goal: Place | None, things: list[list[str]]) -> Iterator[str]:
        """A step has one goal and one source: not "on the shelf and the desk", nor "the cups from here and there"."""
        for landmark in goal.landmarks if goal and "and" in goal.words else ():
            first, *others = conjuncts(landmark.words.split(), self.read, is_forbidden=False)
            is_bare = not any(RELATIONS.match(first, at) or word == "of" for at, word in enumerate(first))
            yield from (joined(words) for words in others if is_bare and words[0] in ARTICLES)
        if things and _is_several([self.read(things[0])]):
            yield from (joined(words) for words in things[1:] if not {"from", "off", "out"} & set(words))

    def _theme(self, words: list[str]) -> Phrase:
        if self.draft.is_forbidden and words[0] == "anything":  # "don't touch anything on the table"
            words = ["everything", *words[1:]]
        before, after = self.draft.context_for(words), self.draft.after
        return self.read.with_context(before, words, after) if before or after else self.read(words)

    def _without_source(self, words: list[str]) -> tuple[list[str], Phrase | None]:
        for at in range(1, len(words) - 1):
            found = SOURCES.match(words, at)
            is_measured = any(map(read_ordinal, words[:at])) or not can_end_a_phrase(words, at)
            if found is None or found[1] == len(words) or is_measured or RANKS.match([words[at - 1]]):
                continue
            rest = words[found[1] :]
            place = read_place(["on", *rest[rest[:1] == ["on"] :]], self.read, self.read.names)
            is_a_setting = rest[-1] in SETTINGS and rest[-1] not in self.read.names.nouns  # the floor, where unlisted
            is_a_thing = place and place.landmarks and not (place.landmarks[0].person or is_a_setting)
            if place and place.relation in ("on", "in") and is_a_thing:
                return self._with_source_apart(words[:at], rest[rest[:1] == ["on"] :], place.landmarks[0])
            return [*words[:at], *["on"] * (not RELATIONS.match(rest)), *rest], None  # "from the left of the sink"
        return words, None

    def _with_source_apart(self, theme: list[str], rest: list[str], source: Phrase) -> tuple[list[str], Phrase]:
        """In "the mugs from the table, except the red one", it is a mug that is left out."""
        end = exception_in(rest)
        is_several = end and _is_several([self.read(theme)])
        return ([*theme, *rest[end:]], self.read(trimmed(rest[:end]))) if is_several else (theme, source)

    def _without_result(self, words: list[str]) -> list[str]:
        """ "Hold the drill steady" and "push the cup away from the edge" say how it is to end up, not which it is."""
        names = self.read.names
        aways = (at for at in range(1, len(words) - 2) if words[at : at + 2] == ["away", "from"])
        away = next((at for at in aways if names.name_at(words[:at], at - 1) or is_pronoun(words[:at])), None)
        if away and self.kind in ("moving", "taking") and not any(cut > away for cut, _ in goal_cuts(words, self.read)):
            self.unheard = (joined(words[away:]),)
            return words[:away]
        last = word_at(words, len(words) - 1)
        follows_a_thing = len(words) > 1 and (words[-2] in names.nouns or is_pronoun(words[:-1]))
        is_a_quality = dictionary.uses(last).adjective >= 0.5 and last not in (*GRAMMAR_WORDS, *names.words)
        if follows_a_thing and is_a_quality and last not in (*WORDS["particles"], "alone") and self.kind == "taking":
            self.unheard = (last,)
            return words[:-1]
        return words

    def _with_exception_in_place(self, words: list[str]) -> list[str]:
        """In "put the mugs in the sink, except the red one", it is a mug that is left out."""
        start = exception_in(words, 2)
        if start is None or self.kind in ("going", "reaching", "finding"):
            return words
        main = trimmed(words[:start])
        if words[start] == "except" and self._is_one_thing_but_another(main, words[start + 1 :]):
            self.unheard = (joined(words[start:]),)
            return main
        takes_any_place = self.kind in ("putting", "moving", "dropping")
        goals = [
            (at, place) for at, place in goal_cuts(main, self.read) if at and (takes_any_place or _is_motion(place))
        ]
        if not goals:
            return words
        cut, place = goals[-1]
        if not (_is_several([self.read(main[:cut])]) or "and" in main[:cut]):
            return words
        if _is_several(place.landmarks):  # then it may be a goal that is left out
            self.unheard = (joined(words[start:]),)
            return main
        return [*main[:cut], *words[start:], *main[cut:]]

    def _is_one_thing_but_another(self, main: list[str], excepted: list[str]) -> bool:
        """True of "the table except for the plate", which leaves no table out. No step can say what it does."""
        if not (self.read.mentions_a_thing(main) and self.read.mentions_a_thing(excepted)):
            return False
        whole, part = self.read(main).readings[0], self.read(excepted).readings[0]
        return whole.determiner == THE and whole.type not in (None, part.type)

    def _without_route(self, words: list[str]) -> list[str]:
        """A way or a means is no role, and neither is a place that is ruled out."""
        for at in range(1, len(words) - 1):
            is_route = ROUTES.match(words, at) and not RELATIONS.match(words, at - 1) and words[at + 1] != "from"
            is_means = words[at] == "by" and words[at + 1].endswith("ing") and opens_an_object(words, at + 2)
            is_way = is_route and self.kind in ("going", "reaching", "moving", "carrying", "following")
            if is_way or is_means or (words[at] == "from" and self.kind in ("going", "reaching")):
                self.unheard = (joined(words[at:]),)
                return words[:at]
            contrast = NEGATIONS.match(words, at)
            if contrast and self.kind in ("putting", "moving", "dropping") and goal_cuts(words[:at], self.read):
                is_a_place = read_place(words[contrast[1] :], self.read, self.read.names)
                if is_a_place and words[at - 1] not in LOOSE["copulas"]:
                    return trimmed(words[:at])
        return words

    def _without_recipient(self, words: list[str]) -> list[str]:
        is_for_somebody = self.kind in ("carrying", "giving", "finding", "taking", "moving", None)
        if is_for_somebody and words[:1] in (["me"], ["us"]) and len(words) > 1 and words[1] not in ("to", "into"):
            self.recipient, words = _ME, words[1:]
        elif self.kind in ("carrying", "giving") and (cut := self._after_indirect_object(words)):
            self.recipient, words = self.read(words[:cut]), words[cut:]
        for at in range(1, len(words)) if self.kind in ("carrying", "giving", "taking", "moving") else ():
            found = _TOWARDS_SPEAKER.match(words, at)
            if found and found[1] == len(words) and (words[at] != "to" or can_end_a_phrase(words, at)):
                self.recipient = _ME
                return words[:at]
        return words

    def _after_indirect_object(self, words: list[str]) -> int | None:
        """Of "Anna" or "the man" before "the cup"."""
        if words[:1] and words[0] in ("all", "both", *WORDS["particles"]):
            return None
        seconds = (at for at in range(1, len(words)) if words[at] in ARTICLES - {"that", "which"})
        second = next((at for at in seconds if can_end_a_phrase(words, at) and not _awaits_a_thing(words[:at])), None)
        return second if second and _is_somebody(self.read(words[:second])) else None

    def _without_particle(self, words: list[str]) -> list[str]:
        def is_particle(at: int) -> bool:
            word, following = word_at(words, at), word_at(words, at + 1)
            is_measured = self.kind in ("moving", "going") and read_place(words[at:], self.read, self.read.names)
            if word not in WORDS["particles"] or (
                is_measured and (following or word in ("back", "up", "down")) and word != "in"
            ):
                return bool(is_measured) and following in ("to", "onto", "into", "on") and word in WORDS["particles"]
            if at == 0:
                takes_a_place = self.kind in ("going", "moving", "putting", "dropping") and word in ("on", "in", "over")
                is_twice = following in ("on", "in", "to")
                return (not takes_a_place or is_twice or self._has_goal_later(words)) and word not in GRAMMAR[
                    "adjectives"
                ]
            if not following:
                is_stranded = any(earlier in (*LOOSE["relatives"], "with") for earlier in words[:at])
                is_a_place = words[at - 1] in ARTICLES or (word == "back" and RELATIONS.match([words[at - 1]]))
                return not (is_stranded or is_a_place)
            is_before_a_place = bool(RELATIONS.match(words, at + 1)) and following not in ("of", "from")
            return word not in ("on", "in") and is_before_a_place and can_end_a_phrase(words, at)

        at = next((at for at in range(len(words)) if is_particle(at)), None)
        if at is None:
            return words
        self.particle = words[at]
        return [*words[:at], *words[at + 1 :]]

    def _has_goal_later(self, words: list[str]) -> bool:
        """Then "on" goes with the verb, as it does in "put on the kettle"."""
        return self.draft.verb == "put" and words[0] == "on" and not self.draft.follows_another


def _sought(words: list[str]) -> list[str]:
    """In "search the bedroom for my keys", the keys are in the bedroom."""
    if word_at(words, 0) in ("for", "at", "to", "on"):
        return words[1:]
    if "for" in words[1:-1] and opens_an_object(words, words.index("for") + 1):
        cut = words.index("for")
        return [*words[cut + 1 :], *["in"] * (not RELATIONS.match(words)), *words[:cut]]
    return words


def _is_motion(place: Place) -> bool:
    """Whether it says that something moves, and cannot say where a thing is."""
    first = place.words.split()[0]
    is_a_side = place.relation in ("left", "right") and bool(place.landmarks)
    is_shift = bool(place.distance) or (
        place.relation in (*DIRECTIONS, THERE) and not place.landmarks and first != "to"
    )
    return (
        is_shift
        or place.words.startswith("on to ")
        or (first in PLACES["directional"] and not (is_a_side or _is_sideways(place)))
    )


def _is_sideways(place: Place) -> bool:
    return place.relation in ("left", "right") and not place.distance


def _awaits_a_thing(words: list[str]) -> bool:
    is_a_place = RANKS.match(words[-1:]) and words[-2:-1] == ["the"]  # "on the left"
    is_whole = is_a_place or words == ["her"]
    return not is_whole and (words[-1] in FUNCTION_WORDS or RELATIONS.match(words[-1:]) is not None)


def _is_several(phrases: Sequence[Phrase]) -> bool:
    return any(reading.determiner.take != 1 for phrase in phrases for reading in phrase.readings[:1])


def _is_somebody(phrase: Phrase) -> bool:
    if phrase.person or phrase.words in ("him", "her"):
        return True
    first = phrase.readings[0]
    is_a_name = first.terse and first.type is not None and dictionary.thingness(first.type) == 0
    return is_person(first.type) or is_a_name


def _is_anything(words: list[str], draft: Draft) -> bool:
    """In "don't spill anything" no thing is meant."""
    return draft.is_forbidden and words in (
        ["anything"],
        ["any"],
        ["a", "thing"],
        ["anything", "else"],
        ["the", "rest"],
    )
