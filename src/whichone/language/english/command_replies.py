"""The wording of replies to commands, questions and other talk."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from string import capwords

from whichone.core.description import A_BIT, REGIONS, THE, Colour, Description, Distance, Relation
from whichone.core.meaning import ARRANGING, Act
from whichone.language.english import hindrances
from whichone.language.english.amounts import counted, listing
from whichone.language.english.lexicon import GRAMMAR
from whichone.language.english.nouns import name_of
from whichone.language.english.place_words import has_cue
from whichone.language.english.realising import Realiser, colour_phrase
from whichone.language.english.replies import census

_realise = Realiser()
_PREPOSITIONS = {"on": "onto", "in": "into"}
_WAYS = {"left": "left", "right": "right", "above": "up", "under": "down", "before": "forward", "behind": "back"}
_SIDES = {"left": "left", "right": "right", "above": "top", "under": "bottom", "before": "front", "behind": "back"}
_COMPASS = {"left": "west", "right": "east", "above": "north", "under": "south"}
_THEIRS = {"i": "yours", "we": "yours", "you": "mine"}
_YOU_FOR_ME = {"me": "you", "us": "you", "i": "you", "my": "your", "you": "me", "your": "my", "yourself": "myself"}
_LONGEST_ECHO = 40  # characters
_MOST_KINDS = 6
_MOST_LISTED = 15  # kinds, in the answer to "what is there?"
_TALK = {
    "thanks": "You're welcome.",
    "hello": "Hello. What shall I do?",
    "bye": "Goodbye.",
    "orders": 'Give a command ("move the {0} to the left"), or ask ("where is the {0}?").',
    "help": 'Name a thing ("the {0}"), give a command ("bring me the {0}"), or ask ("where is the {0}?").',
}


class Wording:
    """A thing is given as the phrase for it."""

    talk_signals = tuple(_TALK)
    cannot_answer = "I can't answer that. I can say where things are, and what and how many there are."
    ban_kept = "I'll keep to that if I come across it."
    cannot_tell = "I can't tell."
    none = "There are none."
    empty = "empty"
    nothing_to_do = "I heard no command."
    allowed_again = "All right, that is allowed again."
    hindered = staticmethod(hindrances.hindered)
    unable = staticmethod(hindrances.unable)
    abilities = staticmethod(hindrances.abilities)
    forgotten = "All right, I've forgotten that."

    def talk(self, kind: str, example_label: str | None) -> str:
        return _TALK[kind].format(name_of(example_label or "cup"))

    def things(self, phrases: Sequence[str], are_denied: bool = False) -> str:
        return listing(phrases, "or" if are_denied else "and") if phrases else ""

    def several(self, labels: Sequence[str], noun: str | None = None) -> str:
        """ "The two cups", "the bowl and the plate". Things of one kind keep the `noun` that the user has for them."""
        kinds = Counter(map(name_of, labels))
        if len(kinds) > _MOST_KINDS:
            return census(labels)
        kinds = Counter({noun: len(labels)}) if noun and len(kinds) == 1 else kinds
        return self.things([f"the {counted(count, noun) if count > 1 else noun}" for noun, count in kinds.items()])

    def turned_round(self, words: str) -> str:
        """The user's words as the robot would say them."""
        return re.sub(r"[\w'-]+", lambda word: _YOU_FOR_ME.get(word[0], word[0]), words)

    def goal(self, places: Sequence[tuple[Relation, str]]) -> str:
        """Each place comes with the phrase for its landmarks, if it has any."""
        region = next(((place, named) for place, named in places if place.name in REGIONS), None)
        sides = [place for place, named in places if region and place.name in _SIDES and named in ("", region[1])]
        phrases, by_compass = [], any(has_cue(place, "compass") for place, _ in places)
        for at, (place, named) in enumerate(places):
            if region and place is region[0]:
                phrases.append(_region(place, sides, named))
            elif place not in sides:
                is_shared = named and at + 1 < len(places) and places[at + 1][1] == named
                phrases.append(_place(place, "" if is_shared else named, bool(named), by_compass))
        return " and ".join(phrases)

    def step(self, act: Act, theme: str, goal: str, recipient: str, instrument: str) -> str:
        if act.kind in (*ARRANGING, "undo", "again") and not act.forbidden:
            return " ".join(filter(None, (*_rearranging(act, theme), goal)))
        is_a_wish = act.kind in ("bring", "put") and act.verb in GRAMMAR["wishing"]
        is_only_removed = act.kind == "put" and not act.goal and act.verb == "take"
        verb = act.kind if (is_a_wish and not is_only_removed) or act.kind == "stack" else act.verb
        if act.forbidden and not theme and (act.themes or act.action in ("put", "bring")):
            theme = self.turned_round(_anything_in(act))
        goal = _into(goal) if not theme and act.action in ("go", "other") else goal
        if act.kind == "put" and act.goal and not act.forbidden:  # whatever was said, that is what is done
            verb, act = "move" if all(map(_is_a_way, act.goal)) else "put", replace(act, particle=None)
        if act.kind == "bring" and act.goal and not act.forbidden:
            verb, act = "bring", replace(act, particle=None)
        if act.forbidden and act.kind == "handle":
            return f"touch {theme or 'anything'}" if not goal else f"put {theme} {goal}" if theme else f"go {goal}"
        particle = act.particle or ""
        if act.action == "find" and verb in ("look", "search", "point"):
            verb, particle = "point at" if verb == "point" else "look for", ""
        is_short = particle and " " in theme and not goal
        words = (verb, particle, theme) if is_short else (verb, theme, particle)
        return " ".join(
            filter(None, (*words, goal, recipient and f"to {recipient}", instrument and f"with {instrument}"))
        )

    def promise(self, done: Sequence[str], avoided: Sequence[str]) -> str:
        will = f"I'll {listing(done, 'and')}." if done else "All right."
        return f"{will} I won't {listing(avoided, 'or')}." if avoided else will

    def check(self, done: Sequence[str]) -> str:
        """Asks for a yes."""
        return f"Shall I {listing(done, 'and')} now?"

    def condition(self, words: str) -> str:
        """An opening for that."""
        return f"You said '{words}'. " if len(words) <= _LONGEST_ECHO else "I didn't follow all of that. "

    def check_thing(self, done: Sequence[str], noun: str | None) -> str:
        """Asks for a yes, where the doubt is about which thing is meant."""
        return f"I'm not sure that I have the right {noun or 'thing'}. Shall I {listing(done, 'and')}?"

    say_it_again = "Please say it again."

    def heard_either(self, guess: str, other: str, avoided: Sequence[str]) -> str:
        one, another = (text.strip().rstrip(".") for text in (guess, other))
        is_short = max(len(one), len(another)) <= 2 * _LONGEST_ECHO
        heard = f"I heard '{one}' or '{another}'." if is_short else "I may have misheard."
        return f"{heard} For now I won't {listing(avoided, 'or')}." if avoided else heard

    def not_followed(self, words: str) -> str:
        return f"I didn't follow '{words}'." if 0 < len(words) <= _LONGEST_ECHO else "I didn't follow that."

    def no_such_option(self, number: int, options: int) -> str:
        return f"There is no {number}. The options are numbered 1 to {options}."

    def about_role(self, question: str, role: str, place: Relation | None, noun: str | None) -> str:
        """ "Which one:" becomes "Onto which shelf:", where it is not the theme that is unclear."""
        name = place.name if place and role == "goal" else {"source": "from", "instrument": "with"}.get(role, "to")
        preposition = _PREPOSITIONS.get(name) or GRAMMAR["relations"][name][0]
        lead = "which" if role == "theme" or name in (*REGIONS, "there") else f"{preposition} which"
        return question.replace("Which one:", f"{lead.capitalize()} {noun or 'one'}:", 1)

    def where_to(self, verb: str, theme: str) -> str:
        return f"Where shall I {verb} {theme}?".replace(" ?", "?")

    def what_to(self, verb: str, particle: str | None) -> str:
        return f"What shall I {verb} {particle}?" if particle else f"What shall I {verb}?"

    def pronoun(self, count: int) -> str:
        return "them" if count > 1 else "it"

    def which_region(self, part: str) -> str:
        if part == "corner":
            return "Which corner? Say left or right, and front or back."
        return "Which edge? Say left, right, near or far."

    def whose_side(self, places: Sequence[Relation]) -> str:
        side = next((place.name for place in places if place.name in ("left", "right")), "left")
        return f"Your {side} or mine?"

    def no_room(self, goal: str) -> str:
        return f"I can't reach a place '{goal}': it is taken, or nothing there would hold it."

    def unmeasurable(self, goal: str) -> str:
        return f"I can't measure '{goal}' in a scene without positions."

    def reminder(self, things: Sequence[str]) -> str:
        return f"You told me to leave {self.things(things)} alone. " if things else ""

    def would_move(self, count: int) -> str:
        return f"{'They' if count > 1 else 'It'} would be moved too. "

    def was_banned(self, acts: Sequence[str]) -> str:
        return f"You told me not to {listing(acts, 'or')}. " if acts else ""

    def banned_act(self, verb: str, theme: str, region: Sequence[str], by: Sequence[str]) -> str:
        """`region` has the names of its goal's relations, and `by` the phrases for their landmarks."""
        names = region or ["to"] * bool(by)
        goal = self.goal([(Relation(name), self.things(by, are_denied=True)) for name in names])
        return " ".join(filter(None, (verb, theme, goal if theme else _into(goal))))

    def anything(self, verb: str, within: Sequence[str], but: str) -> str:
        where = f"{'from' if verb in ('take', 'bring') else 'in'} {listing(within, 'or')}" if within else ""
        return " ".join(filter(None, ("anything", where, but and f"but {but}")))

    def area(self, name: str) -> str:
        """ "The kitchen", but "zone C"."""
        *kind, last = name.split()
        is_numbered = bool(kind) and (len(last) == 1 or any(map(str.isdigit, last)))
        return " ".join([*kind, last.upper()]) if is_numbered else f"the {name}"

    def conflict(self, thing: str) -> str:
        return f"You also told me to leave {thing} alone, so I'll do nothing."

    def also_asking(self, question: str) -> str:
        opening = question[0] if question.startswith("I ") else question[0].lower()
        return f"As to what you told me, {opening}{question[1:]}"

    def whereabouts(self, thing: str, is_plural: bool, where: Description | None) -> str:
        if where is None:
            return f"Here {'are' if is_plural else 'is'} {thing}."
        return f"{thing[0].upper()}{thing[1:]} {'are' if is_plural else 'is'} {_where(where)}."

    def last_seen(self, thing: str, where: Description | None) -> str:
        if where is None:
            return f"I saw {thing} earlier."
        return f"I last saw {thing} {_where(where)}."

    def holding(self, thing: str) -> str:
        return f"I am holding {thing}."

    def count(self, number: int, asked: Description, is_yes_or_no: bool) -> str:
        """It repeats the colours and places that were asked about, and has "such" for anything else."""
        is_plain = not replace(asked, colours=(), relations=()).is_modified
        lead = colour_phrase(asked.colours) if is_plain else "such"
        things = counted(
            number, f"{lead} {asked.type or 'thing'}".strip(), None if is_yes_or_no and is_plain else "one"
        )
        places = [self.turned_round(_realise.relation(one)) for one in asked.relations if is_plain]
        there = " ".join(filter(None, ["is" if number == 1 else "are", things, *places]))
        return f"Yes, there {there}." if is_yes_or_no else f"There {there}."

    def answered(self, is_so: bool, seen: str) -> str:
        return f"{'Yes' if is_so else 'No'}, {seen}"

    def contents(self, things: Sequence[str], containers: int) -> str:
        seen = f"I see {listing(things or ['nothing'], 'and')} in {self.pronoun(containers)}."
        return self.answered(False, seen) if things else seen

    def denial(self, protest: str) -> str:
        return f"No, {protest}" if protest.startswith("I don't") else protest

    def verdict(self, is_so: bool, count: int, instead: Description | None) -> str:
        if instead:
            return f"No, {'they are' if count > 1 else 'it is'} {_where(instead)}."
        return "Yes." if is_so else "No."

    def owner(self, owner: str | None) -> str:
        if owner is None:
            return "I don't know whose it is."
        theirs = _THEIRS.get(owner, f"{capwords(owner)}'s")
        return f"It is {theirs}."

    def colour(self, of_each: Sequence[Sequence[Colour]]) -> str:
        if not all(of_each):
            return "I can't tell its colour." if len(of_each) == 1 else self.cannot_tell
        colours = listing([*dict.fromkeys(map(colour_phrase, of_each))], "and")
        return f"They are {colours}." if len(of_each) > 1 else f"It is {colours}."

    def inventory(self, things: Sequence[Description]) -> list[str]:
        """Those that go by the same words are counted, the commonest first."""
        kinds = Counter(things).most_common()
        phrases = [
            _realise(kind)
            if kind.is_modified and kind.determiner == THE
            else counted(count, _realise.undetermined(kind))
            for kind, count in kinds[:_MOST_LISTED]
        ]
        return phrases + ["more"] * (len(kinds) > _MOST_LISTED)

    def listed(self, things: Sequence[str], relations: Sequence[Relation], are_recalled: bool) -> str:
        where = f" {self.turned_round(_realise.relation(relations[0]))}" if relations else ""
        return f"I {'last saw' if are_recalled else 'see'} {listing(things or ['nothing'], 'and')}{where}."

    def in_area(self, name: str) -> str:
        return f"{'on' if 'floor' in name.split() else 'in'} {self.area(name)}"


def _where(where: Description) -> str:
    return ", ".join(map(_realise.relation, where.relations))


def _into(goal: str) -> str:
    """One goes into a room and out of it, and not in it and from it."""
    return re.sub(r"^from ", "out of ", re.sub(r"^in (?!front|line)", "into ", goal))


def _anything_in(ban: Act) -> str:
    """With all that narrows it: "anything in the lab but the bolts"."""
    said = next((one for one in ban.themes if one.proform == "thing"), Description())
    is_else = said.another or "other" in said.attributes
    places = [*map(_realise.relation, said.relations), *([f"from {_realise(ban.source)}"] if ban.source else [])]
    but = [f"but {listing([*map(_realise, said.excluded)], 'and')}"] if said.excluded else []
    return " ".join(["anything", *["else"] * is_else, *places, *but])


def _is_a_way(place: Relation) -> bool:
    return place.name == "to" or has_cue(place, "nearer") or (place.name in _WAYS and not place.landmarks)


def _rearranging(act: Act, theme: str) -> tuple[str, ...]:
    if act.kind in ARRANGING:
        return "line up" if act.kind == "line" else act.kind, theme, f"by {act.by}" if act.by else ""
    if act.distance is None:
        return ("put", theme, "back") if act.kind == "undo" else ("move", theme)
    far = "a little" if act.distance.unit == "width" and act.distance.amount < 1 else _distance(act.distance)
    return "move", theme, far, "back" if act.kind == "undo" else "further"


def _place(place: Relation, named: str, has_landmarks: bool, by_compass: bool) -> str:
    """The next place says the landmarks, if this one has some that are not `named`."""
    far = _distance(place.distance) if place.distance else ""
    far = "a little" if place.distance == A_BIT and "half" not in place.words else far
    whose = {"i": "your", "you": "my"}.get(place.anchor or "")
    if place.name == "former":
        was = "started" if place.marker == "first" else "used to be"
        return f"where {named} {was}" if named else "back to the start" if place.marker == "first" else "back"
    if place.marker == "there" and not has_landmarks:
        return "there"
    if (place.name, place.marker) == ("on", "floor"):  # one that the scene does not list
        return "on the floor"
    if place.name == "opposite" and has_landmarks:
        return f"on the other side of {named}".strip()
    if place.name == "near" and has_cue(place, "nearer"):
        return f"{far} closer to {named}".strip()
    if place.name in ("left", "right") and whose and not has_landmarks:
        return f"{far} to {whose} {place.name}".strip()
    if place.name in _COMPASS and by_compass:
        return f"{far} {_COMPASS[place.name]} {named and f'of {named}'}".strip()
    if place.name in _WAYS and not has_landmarks:
        return f"{far} {'to the ' * (place.name in ('left', 'right'))}{_WAYS[place.name]}".strip()
    usual = "into" if place.words.startswith("into") else GRAMMAR["relations"][place.name][0]
    is_by_a_person = any(one.person for one in place.landmarks)
    if place.name == "to" and (far or (is_by_a_person and place.marker)):  # "10 cm towards it"; "here"
        usual = "towards" if far else "over to"
    is_viewed = whose and named and place.name in _WAYS and not is_by_a_person
    seen = f", as {'you' if whose == 'your' else 'I'} see it" if is_viewed else ""
    return " ".join(filter(None, [far, usual, named])) + seen


def _region(place: Relation, sides: Sequence[Relation], named: str) -> str:
    part = " ".join([*(_SIDES[side.name] for side in sides), "edge" if place.name == "end" else place.name])
    return f"{'at' if place.name == 'end' else 'in'} the {part}" + (f" of {named}" if named else "")


def _distance(distance: Distance) -> str:
    if distance.unit == "width":
        is_whole = distance.amount == int(distance.amount)
        spaces = counted(int(distance.amount), "space", "one") if is_whole else f"{distance.amount:g} spaces"
        spaces = "half a space" if distance.amount == 0.5 else spaces
        return f"with a gap of {spaces}" if distance.is_gap else spaces
    if distance.unit == "degree":
        return f"{distance.amount:g} degrees"
    return f"{100 * distance.amount:.3g} cm" if distance.amount < 1 else f"{distance.amount:.3g} m"
