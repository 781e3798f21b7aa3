"""The wording of replies to commands, questions and other talk."""

from collections import Counter
from collections.abc import Sequence

from whichone.core.command import THERE, Instruction, Place
from whichone.core.description import Description, Relation
from whichone.language.english.amounts import counted, listing
from whichone.language.english.nouns import name_of
from whichone.language.english.realising import Realiser, colour_phrase
from whichone.language.english.replies import census

_realise = Realiser()
_PREPOSITIONS = {"on": "onto", "in": "into", "to": "to", "near": "next to", "before": "in front of"}
_THEIRS = {"i": "yours", "we": "yours", "you": "mine"}
_YOU_FOR_ME = {"me": "you", "us": "you", "my": "your", "you": "me", "your": "my", "yourself": "myself"}
_LONGEST_ECHO = 40  # characters
_MOST_KINDS = 6
_TALK = {
    "thanks": "You're welcome.",
    "hello": "Hello. What shall I do?",
    "goodbye": "Goodbye.",
    "help": 'Name a thing ("the {0}"), give a command ("bring me the {0}"), or ask ("where is the {0}?").',
}


class Wording:
    """A thing is given as the phrase for it."""

    cannot_answer = "I can't answer that. I can say where things are, and what and how many there are."
    cannot_tell = "I can't tell."
    nothing_to_do = "I heard no command."
    allowed_again = "All right, that is allowed again."
    was_banned = "You told me not to do that. "
    forgotten = "All right, I've forgotten that."

    def talk(self, kind: str, example_label: str | None) -> str:
        return _TALK[kind].format(name_of(example_label or "cup"))

    def things(self, phrases: Sequence[str], are_denied: bool = False) -> str:
        return listing(phrases, "or" if are_denied else "and") if phrases else ""

    def several(self, labels: Sequence[str]) -> str:
        """ "The two cups", "the bowl and the plate"."""
        kinds = Counter(map(name_of, labels))
        if len(kinds) > _MOST_KINDS:
            return census(labels)
        return self.things([f"the {counted(count, noun) if count > 1 else noun}" for noun, count in kinds.items()])

    def turned_round(self, words: str) -> str:
        """The user's words as the robot would say them."""
        return " ".join(_YOU_FOR_ME.get(word, word) for word in words.split())

    def place(self, place: Place, landmarks: str) -> str:
        if not landmarks or place.distance or place.relation in ("corner", "edge", "middle", THERE):
            return self.turned_round(place.words)
        if place.relation in ("left", "right"):
            return f"{'on' if place.sides else 'to'} the {place.relation}{' side' * bool(place.sides)} of {landmarks}"
        usual = {"near": "next to", "before": "in front of"} | (
            {"in": "into"} if place.words.startswith("into") else {}
        )
        return f"{usual.get(place.relation, place.relation)} {landmarks}"

    def step(self, instruction: Instruction, theme: str, goal: str, recipient: str, instrument: str) -> str:
        verb = "bring" if instruction.picks_out and instruction.action == "bring" else instruction.verb
        if instruction.forbidden and instruction.is_about_handling:
            return f"go {goal}" if goal and not theme else f"touch {theme or 'anything'}"
        if instruction.forbidden and instruction.action in ("put", "bring"):
            theme = theme or "anything"
        particle = instruction.particle or ""
        if instruction.action == "find" and verb in ("look", "search", "point"):
            verb = "point at" if verb == "point" else "look for"
        if verb in ("wait", "stand") and not theme and goal.startswith("to ") and " of " not in goal:
            goal = goal.replace("to", "at", 1)
        is_short = particle and " " in theme and not goal
        words = (verb, particle, theme) if is_short else (verb, theme, particle)
        return " ".join(
            filter(None, (*words, goal, recipient and f"to {recipient}", instrument and f"with {instrument}"))
        )

    def promise(self, done: Sequence[str], avoided: Sequence[str]) -> str:
        will = f"I'll {listing(done, 'and')}." if done else "All right."
        return f"{will} I won't {listing(avoided, 'or')}." if avoided else will

    def check(self, done: Sequence[str], doubt: str | None) -> str:
        is_short = doubt is not None and len(doubt) <= _LONGEST_ECHO
        lead = f"I didn't follow '{doubt}'. " if is_short else "I didn't follow all of that. " if doubt else ""
        return f"{lead}Shall I {listing(done, 'and')} now?"

    def about_role(self, question: str, role: str, place: Place | None, noun: str | None) -> str:
        """ "Which one:" becomes "Onto which shelf:", where it is not the theme that is unclear."""
        relation = (
            place.relation if place and role == "goal" else {"source": "from", "instrument": "with"}.get(role, "to")
        )
        preposition = (
            f"to the {relation} of" if relation in ("left", "right") else _PREPOSITIONS.get(relation, relation)
        )
        lead = "which" if relation in ("corner", "edge", "middle", THERE) else f"{preposition} which"
        lead = "which" if role == "theme" else lead
        return question.replace("Which one:", f"{lead.capitalize()} {noun or 'one'}:", 1)

    def where_to(self, verb: str, theme: str) -> str:
        return f"Where shall I {verb} {theme}?".replace(" ?", "?")

    def what_to(self, verb: str, particle: str | None) -> str:
        return f"What shall I {verb} {particle}?" if particle else f"What shall I {verb}?"

    def pronoun(self, count: int) -> str:
        return "them" if count > 1 else "it"

    def which_region(self, part: str) -> str:
        choice = "left or right, and near or far" if part == "corner" else "left, right, near or far"
        return f"Which {part}? Say {choice}."

    def no_room(self, place: Place) -> str:
        return f"I can't reach a place '{place.words}': it is taken, or nothing there would hold it."

    def unmeasurable(self, place: Place) -> str:
        return f"I can't measure '{place.words}' in a scene without positions."

    def reminder(self, things: Sequence[str]) -> str:
        return f"You told me to leave {self.things(things)} alone. " if things else ""

    def conflict(self, thing: str) -> str:
        return f"You also told me to leave {thing} alone, so I'll do nothing."

    def also_asking(self, question: str) -> str:
        opening = question[0] if question.startswith("I ") else question[0].lower()
        return f"As to what you told me, {opening}{question[1:]}"

    def whereabouts(self, thing: str, is_plural: bool, where: Description | None) -> str:
        if where is None:
            return f"Here {'are' if is_plural else 'is'} {thing}."
        said = _realise.undetermined(where).removeprefix("thing ")
        return f"{thing[0].upper()}{thing[1:]} {'are' if is_plural else 'is'} {said}."

    def count(self, number: int, asked: Description, is_yes_or_no: bool) -> str:
        things = counted(
            number,
            "such " * asked.is_modified + (asked.type or "thing"),
            None if is_yes_or_no and not asked.is_modified else "one",
        )
        there = f"there {'is' if number == 1 else 'are'} {things}."
        return f"Yes, {there}" if is_yes_or_no else there.capitalize()

    def denial(self, protest: str) -> str:
        return f"No, {protest}" if protest.startswith("I ") else protest

    def verdict(self, is_so: bool) -> str:
        return "Yes." if is_so else "No."

    def owner(self, owner: str | None) -> str:
        if owner is None:
            return "I don't know whose it is."
        theirs = _THEIRS.get(owner, f"{owner.title()}'s")
        return f"It is {theirs}."

    def colour(self, described: Description) -> str:
        return f"It is {colour_phrase(described.colours)}." if described.colours else "I can't tell its colour."

    def listed(self, labels: Sequence[str], relations: Sequence[Relation]) -> str:
        where = f" {_realise.relation(relations[0])}" if relations else ""
        return f"I see {census(labels) if labels else 'nothing'}{where}."
