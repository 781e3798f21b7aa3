"""An order with no verb, as a robot gets them in the middle of a job: "carrot in the pot"."""

from dataclasses import replace

from whichone.core.description import ADJUNCTS, EVERY, RELATED, Description, Relation
from whichone.core.meaning import Act, Meaning
from whichone.dialogue.commands.editing import sides_of
from whichone.dialogue.commands.tuning import SURENESS
from whichone.dialogue.references import meant
from whichone.dialogue.request import Request
from whichone.dialogue.state import State

_NO_PLACES = (*ADJUNCTS, RELATED, "from", "among")


def implied_order(meaning: Meaning, state: State) -> Request | None:
    """None if the place may only say which thing is meant, or nothing shows that a robot is listening."""
    memory = state.memory
    has_a_robot = state.actions is not None or bool(memory.history.jobs)
    if not has_a_robot or meaning.acts or meaning.query or meaning.statements or not meaning.wanted:
        return None
    *others, last = meaning.wanted
    theme, goal = _taken_apart(last)
    if not goal or not (theme.says_which or theme.proform) or not _needs_no_place(theme, goal, last, state):
        return None
    latest = memory.history.latest
    is_in_a_run = latest is not None and any(deed.action == "put" for deed in latest.deeds)
    is_plain = is_in_a_run or last.terse or goal[-1].name == "to"
    order = replace(meaning, acts=(Act("put", "put", (*others, theme), goal),), things=(), signals=())
    return Request(order, memory.focus, memory.noun, sureness=1 if is_plain else SURENESS["guess"])


def _taken_apart(thing: Description) -> tuple[Description, tuple[Relation, ...]]:
    """The thing, and the place that is said after it: its last relation, with any sides."""
    after = [rank for rank in thing.ranks if not (rank.words or rank.counted)]
    sides = sides_of(Description(ranks=tuple(after)))
    relations = [one for one in thing.relations if one.name not in _NO_PLACES][-1:]
    if [side.name for side in sides] == ["above"] and not relations:  # "the blue one on top"
        sides = (Relation("on"),)
    theme = replace(
        thing,
        relations=tuple(one for one in thing.relations if one not in relations),
        ranks=tuple(rank for rank in thing.ranks if not (sides and rank in after)),
        words="",
    )
    return theme, (*sides, *relations)


def _needs_no_place(theme: Description, goal: tuple[Relation, ...], whole: Description, state: State) -> bool:
    """Whether the place is false of the thing, or so needless that it can only be where it is to go."""
    alone = meant(theme, state).resolution.outcome()
    if goal[-1].name == "to" or (alone == "found" and (whole.terse or not whole.relations)):
        return True
    is_false = (
        bool(whole.relations) and meant(replace(whole, determiner=EVERY), state).resolution.outcome() == "missing"
    )
    return is_false and alone != "missing"
