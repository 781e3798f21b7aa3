"""All that a line says, apart from any scene. The text under a field is also its description in the JSON Schema."""

from collections.abc import Callable, Iterator
from dataclasses import MISSING, dataclass, field, fields, is_dataclass, replace
from typing import Any, Literal, NamedTuple, get_args

from whichone.core.description import Description, Distance, Relation, Said

Action = Literal["take", "put", "bring", "go", "follow", "find", "open", "close", "switch", "other"]
Kind = Literal[Action, "choose", "handle", "swap", "stack", "line", "sort", "undo", "again"]
Form = Literal["where", "whether", "how many", "whose", "colour", "what", "is", "changes", "which", "other"]
Signal = Literal["yes", "no", "fix", "cancel", "whichever", "neither", "also", "only", "thanks", "hello", "bye", "help"]

LIFTING = ("take", "put", "bring")
ARRANGING = ("swap", "stack", "line", "sort")
ROLES = ("theme", "goal", "source", "recipient", "instrument")
_ACTION_OF: dict[str, Action] = {
    **{action: action for action in get_args(Action)},
    "choose": "find",
    **dict.fromkeys((*ARRANGING, "undo", "again"), "put"),
    "handle": "other",
}


@dataclass(frozen=True)
class Act:
    """Something that is to be done, or not to be. "Take it and put it there" is two, and so is a move in two legs."""

    kind: Kind
    """"take" is to pick up. "put" is to move or place a thing anywhere. "bring" is to fetch, give or carry to a person
    or a room. "go" moves the robot itself, and has only a goal. "find" is also to show or look at. "switch" turns on or
    off. "choose" only says which thing is meant. "handle" is any touching or using, so a ban on it bans every act.
    "swap", "stack", "line" and "sort" arrange several themes. "undo" takes back the last order. "again" repeats it,
    goes on with it by a `distance`, or with the goal "opposite" does it the other way round. "other" is any other
    verb."""
    verb: str = ""
    """In English, in its dictionary form. The kind "other" needs it."""
    themes: tuple[Description, ...] = ()
    """What is acted on."""
    goal: tuple[Relation, ...] = ()
    """Where it is to end up. All of these hold at once: "above and to the left of"."""
    mood: Literal["order", "ban", "permit"] = "order"
    """"ban" for "don't" and "leave it alone". "permit" lifts a ban and orders nothing: "you may touch it now"."""
    particle: str | None = None
    """What completes the verb: "off" in "turn the lamp off"."""
    source: Description | None = None
    """What the themes are taken from."""
    recipient: Description | None = None
    """Who gets them."""
    instrument: Description | None = None
    """What it is done with."""
    by: str | None = None
    """For stack, line and sort, what to go by: "colour", "kind", "size", or the name of an attribute."""
    first: Description | None = None
    """What is to be at the bottom of a stack, or at the left of a line. A bare size, as "biggest", orders them all."""
    last: Description | None = None
    """Likewise, at the top or the right."""
    distance: Distance | None = None
    """For again and undo: how much further the last move is to go, or how far back. "A bit" is half a width."""
    times: int | None = field(default=1, metadata={"ge": 1})
    """For undo: how many orders. Null is all of them."""
    words: str = field(default="", compare=False)
    """For echoing. Leave it out."""

    @property
    def action(self) -> Action:
        return _ACTION_OF[self.kind]

    @property
    def forbidden(self) -> bool:
        return self.mood == "ban"

    @property
    def takes_back(self) -> bool:
        """True of "undo that" and "put it back"."""
        is_back = bool(self.goal) and all(place.name == "former" and not place.landmarks for place in self.goal)
        return is_back or self.kind == "undo"

    @property
    def landmarks(self) -> tuple[Description, ...]:
        """Of the goal, each once."""
        return tuple(dict.fromkeys(landmark for place in self.goal for landmark in place.landmarks))

    @property
    def things(self) -> tuple[Description, ...]:
        return tuple(filter(None, (*self.themes, self.source, *self.landmarks, self.recipient, self.instrument)))

    def with_things(self, change: Callable[[Description], Description]) -> "Act":
        """With each description that it has changed."""
        return replace(
            self,
            themes=tuple(map(change, self.themes)),
            goal=tuple(replace(place, landmarks=tuple(map(change, place.landmarks))) for place in self.goal),
            source=self.source and change(self.source),
            recipient=self.recipient and change(self.recipient),
            instrument=self.instrument and change(self.instrument),
            first=self.first and change(self.first),
            last=self.last and change(self.last),
        )


@dataclass(frozen=True)
class Query:
    """A question to the hearer."""

    form: Form
    """"which" asks for the one thing that fits, and "what" for all that do. "whether" is "is there ...?". "changes"
    asks what is new or has gone. "other" is any question that is not about the scene."""
    about: Description | None = None
    claim: Description | None = None
    """For "is": what would be true of the thing if the answer were yes."""


@dataclass(frozen=True)
class Statement:
    """News about a thing, or a name for it."""

    about: Description
    said: tuple[Said, ...] = ()
    name: str | None = None


class TaggedWord(NamedTuple):
    text: str  # nothing for a verb that is only understood
    tag: str
    head: int | None  # the number of the word that it hangs on, from 0


@dataclass(frozen=True)
class Meaning:
    """All that a line says, once its speaker's own corrections are applied. Every part is optional.

    Its words are English, whatever the line's were. It says what was said, and does not guess which things are meant.
    Politeness and reasons are left out, and so is any field that has nothing to say.

    Attributes:
        acts: What is to be done, or is forbidden or allowed, in the order in which it is to happen.
        things: What a bare phrase or an answer describes, if the line has no act. A line that describes one thing in
            several sentences has one, with the others as its landmarks.
        query: A question.
        statements: News about things, and names for them.
        signals: How the line stands to the talk so far. `fix` corrects an earlier line, `cancel` withdraws it (or
            just those `things` that have nothing but `excluded`), `also` repeats it with these `things`, and `only`
            keeps no others.
        conditions: Words that put the acts off, or make them depend on something: "at six", "if it rains".
        unheard: Words that change what is wanted, and that no other part can express. With these, nothing is `ready`.
        text: The line.
        tagged: What each word of it was taken to do, if the built-in reader has read it.

    Example:
        read("put the red cup left of the bowl").acts[0].goal[0].name  # 'left'
    """

    acts: tuple[Act, ...] = ()
    things: tuple[Description, ...] = ()
    query: Query | None = None
    statements: tuple[Statement, ...] = ()
    signals: tuple[Signal, ...] = ()
    conditions: tuple[str, ...] = ()
    unheard: tuple[str, ...] = ()
    text: str = field(default="", compare=False)
    tagged: tuple[TaggedWord, ...] = field(default=(), compare=False, repr=False, init=False)

    @property
    def orders(self) -> list[Act]:
        """The acts that are asked for."""
        return [act for act in self.acts if act.mood == "order"]

    @property
    def wanted(self) -> tuple[Description, ...]:
        """Those of its `things` that are not refused. Of "not the table, the sofa", the sofa."""
        return tuple(thing for thing in self.things if not thing.only_denies)

    @property
    def refused(self) -> tuple[Description, ...]:
        """Of "not the table, the sofa", the table."""
        return tuple(part for thing in self.things if thing.only_denies for part in thing.excluded)

    @property
    def is_a_repair(self) -> bool:
        """Whether it says that an earlier line was wrong, or was wrongly taken."""
        return "no" in self.signals or "fix" in self.signals or bool(self.refused)

    @property
    def doubts(self) -> tuple[str, ...]:
        """The words that keep it from being acted on unasked."""
        return *self.conditions, *self.unheard

    @property
    def words_used(self) -> int:
        """How many of the line's words have a part in it."""
        return sum(word.tag not in ("-", "undone", "particle", "any", "this") for word in self.tagged if word.text)

    @property
    def reversals(self) -> tuple[int, ...]:
        """The numbers of the words that deny or except something, or are taken back."""
        return tuple(at for at, word in enumerate(self.tagged) if word.tag in ("not", "except", "avoid", "undone"))

    def descriptions(self) -> Iterator[Description]:
        """Yield the description of each thing that has a role in it.

        Example:
            [thing.type for thing in read("put the cup on the book").descriptions()]  # ['cup', 'book']
        """
        yield from (thing for act in self.acts for thing in act.things)
        yield from self.things
        yield from filter(None, (self.query.about, self.query.claim) if self.query else ())
        yield from (statement.about for statement in self.statements)

    def to_dict(self) -> dict[str, Any]:
        """Return it as nested values that JSON can hold. Whatever has its default value is left out.

        Example:
            command("examples/table.json", read("take the laptop").to_dict()).ready  # True
        """
        return dict(as_json(self))


@dataclass(frozen=True)
class Reading:
    """One thing that a line may mean."""

    meaning: Meaning
    probability: float = 1
    as_an_order: Meaning | None = None  # of a phrase that may also be one, as "carrot in the pot" may


def with_tags(meaning: Meaning, tagged: tuple[TaggedWord, ...]) -> Meaning:
    """A copy that has them. Any other copy has none."""
    copy = replace(meaning)
    object.__setattr__(copy, "tagged", tagged)
    return copy


def as_json(value: Any) -> Any:
    """A meaning, or any part of one."""
    if isinstance(value, tuple | frozenset):
        return [as_json(item) for item in (sorted(value) if isinstance(value, frozenset) else value)]
    if not is_dataclass(value):
        return value
    stated = (one for one in fields(value) if one.default is MISSING or getattr(value, one.name) != one.default)
    return {one.name: as_json(getattr(value, one.name)) for one in stated if one.init}
