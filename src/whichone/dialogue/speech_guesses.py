"""Which of a recogniser's guesses was said. The scene chooses, and the user is asked wherever it cannot.

Each guess is heard as a line of its own. They come with no scores, so each is taken to be likely enough to matter.
"""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace

from whichone.dialogue.acts import Reference, Remark
from whichone.dialogue.commands.plan import Permit, Plan, Snag, Task
from whichone.dialogue.commands.requests import asking
from whichone.dialogue.heard import Heard
from whichone.dialogue.hearing import Line, doubted, plausibility_of
from whichone.formats.lines import Guesses
from whichone.listener.resolution import LOOSELY_MEANT

Said = Line | Guesses

NEXT_BEST = 0.6  # how likely a guess is before the scene is seen, beside the one before it


@dataclass(frozen=True, eq=False)
class Guess:
    text: str
    heard: Heard
    weight: float

    @property
    def orders(self) -> list[Task]:
        return self.heard.last.orders if isinstance(self.heard.last, Plan) else []

    @property
    def bans(self) -> list[Task]:
        """Those that are about something which is there."""
        tasks = self.heard.last.prohibitions if isinstance(self.heard.last, Plan) else []
        return [task for task in tasks if all(role.outcome != "missing" for role in task.roles)]

    @property
    def permits(self) -> list[Permit]:
        return [act for act in self.heard.earlier if isinstance(act, Permit)]

    @property
    def is_ready(self) -> bool:
        return isinstance(self.heard.last, Plan) and self.heard.last.is_ready

    @property
    def consents(self) -> bool:
        is_confirmed = isinstance(self.heard.last, Plan) and self.heard.last.request.is_confirmed
        return is_confirmed or bool(self.permits) or "yes" in self.heard.meaning.signals

    @property
    def cancels(self) -> bool:
        return "cancel" in self.heard.meaning.signals

    @property
    def reservations(self) -> tuple[int, ...]:
        """How far it forbids, puts off, withdraws and refuses, whether or not the scene has what it names."""
        meaning = self.heard.meaning
        refuses = not {"no", "neither"}.isdisjoint(meaning.signals)
        return sum(act.forbidden for act in meaning.acts), bool(meaning.conditions), self.cancels, refuses

    @property
    def is_viable(self) -> bool:
        """Whether it picks something out or could be carried out, if need be after a question."""
        last = self.heard.last
        is_whole = all(task.snag not in (Snag.NO_THEME, Snag.NO_GOAL) for task in self.orders)
        return isinstance(last, Plan | Reference) and last.outcome != "missing" and is_whole and _fits(self.heard)


def hear_best(said: Said, hear: Callable[[Line], Heard], only_things: bool = False) -> Heard:
    """What the line does, or the best guess at it. With `only_things`, it is no matter what is to be done with them."""
    if not isinstance(said, tuple):
        return hear(said)
    guesses = _weighed(said, [hear(text) for text in said])
    best = _best_of(guesses)
    others = [one for one in guesses if one is not best]
    rivals = [one for one in others if _holds_back(one, best) or _leads_elsewhere(one, best, only_things)]
    passed_over = [one for one in guesses[: guesses.index(best)] if not _agree(one, best, only_things)]
    if best.consents:
        rivals += passed_over
    if rivals:
        return _contested(best, rivals)
    for_it = sum(one.weight for one in guesses if _agree(one, best, only_things))
    sureness = for_it / (for_it + sum(one.weight for one in passed_over)) if passed_over else 1
    return replace(doubted(best.heard, sureness), guess=best.text)


def _weighed(texts: Guesses, heards: Sequence[Heard]) -> list[Guess]:
    """Whatever says less is easier to bear out, so a guess never gains by merely dropping words of a better one."""
    words = [set(re.findall(r"\w+", text.casefold())) for text in texts]
    plausible = [*map(_plausibility, heards)]
    guesses = []
    for at, (text, heard) in enumerate(zip(texts, heards, strict=True)):
        fuller = [plausible[better] for better in range(at) if words[at] < words[better]]
        guesses.append(Guess(text, heard, NEXT_BEST**at * min([plausible[at], *fuller])))
    return guesses


def _plausibility(heard: Heard) -> float:
    return plausibility_of(heard) if _fits(heard) else min(plausibility_of(heard), LOOSELY_MEANT)


def _fits(heard: Heard) -> bool:
    """Not so where it is not understood, the robot has no such act, or nothing is known to be what a noun names."""
    if isinstance(heard.last, Remark):
        return heard.last.is_understood
    tasks = heard.last.tasks if isinstance(heard.last, Plan) else ()
    unclear = (one.referral.resolution for one in (*heard.subject, *_references(tasks)) if one.outcome == "ambiguous")
    is_able = all(task.snag is not Snag.UNABLE for task in tasks)
    return is_able and all(one.match.members or one.shortfall().of_the_kind for one in unclear)


def _best_of(guesses: Sequence[Guess]) -> Guess:
    """Between an order and a guess that only forbids or withdraws, it is the order that has to be asked about."""
    best = max(guesses, key=lambda one: one.weight)
    orders = [one for one in guesses if one.is_ready and not best.orders and _holds_back(best, one)]
    is_an_answer = isinstance(best.heard.last, Reference) and best.is_viable  # "no, the blue one"
    return best if is_an_answer else max(orders, key=lambda one: one.weight, default=best)


def _holds_back(guess: Guess, best: Guess) -> bool:
    has_more = any(own > theirs for own, theirs in zip(guess.reservations, best.reservations, strict=True))
    return has_more or bool(_further_bans(guess, best))


def _further_bans(guess: Guess, best: Guess) -> list[Task]:
    held = [*map(_deed, best.bans)]
    return [task for task in guess.bans if _deed(task) not in held]


def _leads_elsewhere(guess: Guess, best: Guess, only_things: bool) -> bool:
    if best.permits:
        return (bool(guess.permits) or guess.is_ready) and guess.permits != best.permits
    if guess.permits:
        return isinstance(best.heard.last, Remark) and not any(best.reservations)
    return guess.is_viable and best.is_viable and not _allows(guess, best, only_things)


def _agree(guess: Guess, best: Guess, only_things: bool) -> bool:
    """Whether it would come to the same, whichever was said."""
    is_alike = only_things or type(guess.heard.last) is type(best.heard.last)
    if guess is best or (is_alike and best.permits and guess.permits == best.permits):
        return True
    is_as_clear = all(one.outcome == "found" for one in guess.heard.subject)
    return is_alike and is_as_clear and guess.is_viable and _allows(guess, best, only_things)


def _allows(guess: Guess, best: Guess, only_things: bool) -> bool:
    """Whether the guess could be asking for just what the best does. "The cup" allows "the red cup"."""
    if only_things or not (guess.orders and best.orders):
        return not guess.heard.subject or _may_mean(guess.heard.subject, best.heard.subject)
    if [*map(_manner, guess.orders)] != [*map(_manner, best.orders)]:
        return False
    return _may_mean(_references(guess.orders), _references(best.orders))


def _may_mean(references: Sequence[Reference], others: Sequence[Reference]) -> bool:
    def may_mean(one: Reference, other: Reference) -> bool:
        own, theirs = ({thing.id for thing in reference.referents} for reference in (one, other))
        return own == theirs if one.outcome == "found" else own >= theirs

    return len(references) == len(others) and all(map(may_mean, references, others))


def _references(tasks: Sequence[Task]) -> list[Reference]:
    return [role.reference for task in tasks for role in task.roles if role.reference and not role.said.person]


def _manner(task: Task) -> Hashable:
    """All of a step but its things."""
    act = task.act
    is_by_its_verb = act.action in ("other", "switch")
    way = (act.verb if act.action == "other" else None, act.particle) if is_by_its_verb else None
    places = frozenset((place.name, place.distance, place.anchor, place.marker) for place in act.goal)
    return act.kind, way, places, act.by, act.first, act.last, act.distance, act.times, len(task.themes)


def _deed(task: Task) -> Hashable:
    return _manner(task), tuple(frozenset(thing.id for thing in one.referents) for one in _references([task]))


def _contested(best: Guess, rivals: Sequence[Guess]) -> Heard:
    """Nothing is ready, confirmed or allowed. Whatever a rival forbids or withdraws is so, to be on the safe side."""
    heard, last = best.heard, best.heard.last
    is_about_leave = bool(best.permits) or any(one.permits and _leads_elsewhere(one, best, False) for one in rivals)
    if is_about_leave:
        heard = Heard(Remark(False, None))
    elif isinstance(last, Plan) and last.orders:
        request = replace(last.request, sureness=0, is_confirmed=False)
        heard = replace(heard, last=asking(replace(last, request=request)))
    elif isinstance(last, Reference):
        heard = replace(heard, last=last.contested())
    if withdraws := any(one.cancels for one in rivals):
        heard = replace(heard, meaning=replace(heard.meaning, signals=(*heard.meaning.signals, "cancel")))
    bans = _bans_of(rivals, best)
    is_held = best.is_viable and (best.orders or isinstance(last, Reference))
    if not (is_held or is_about_leave or bans or withdraws):
        return replace(heard, guess=best.text)
    most_telling = max(rivals, key=lambda one: (bool(_further_bans(one, best)), one.cancels))
    return replace(heard, guess=best.text, rival_guess=most_telling.text, rival_bans=bans)


def _bans_of(rivals: Sequence[Guess], best: Guess) -> tuple[Plan, ...]:
    """Each once, and apart from the orders that came with it."""
    plans, kept = list[Plan](), set[Hashable]()
    for rival in rivals:
        tasks = [task for task in _further_bans(rival, best) if _deed(task) not in kept]
        if tasks and isinstance(plan := rival.heard.last, Plan):
            plans.append(replace(plan, tasks=tuple(tasks)))
            kept.update(map(_deed, tasks))
    return tuple(plans)
