"""What whichone makes of a command."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from PIL import Image

from whichone.agent.answer import Answer, answer_to, joined, rounded, tag_of
from whichone.core.meaning import Action
from whichone.core.moves import Move
from whichone.core.outcome import Outcome
from whichone.core.pose import Point
from whichone.core.scene import Entity, Scene
from whichone.dialogue.commands.goals.pixels import moved_in_depth, moved_in_picture
from whichone.dialogue.commands.plan import Destination, Plan, Role, Task
from whichone.dialogue.heard import Heard
from whichone.dialogue.replies.references import reply_to_request
from whichone.formats.files import StrPath
from whichone.formats.photos import write_picture
from whichone.language import ENGLISH
from whichone.render.arrows import Arrow
from whichone.render.picture import Mark, Verdict, draw, png_of


@dataclass(frozen=True)
class Goal(Answer):
    """Where something is to go. Its referents are the things that the place is given by; there may be none.

    Attributes:
        relation: To the referents, such as `on`, `in`, `near`, `left` or `to`; or a direction, or a part of a surface.
        position: Where the theme's centre should end up, in a scene with positions. Without a theme, the robot's.

    Example:
        command("examples/table.json", "put the red cup on the laptop").steps[0].goal.relation  # 'on'
    """

    relation: str = field(default="to", kw_only=True)
    position: Point | None = field(default=None, kw_only=True)

    def to_dict(self) -> dict[str, Any]:
        """Return the relation, the position and an answer's fields.

        Example:
            json.dumps(step.goal.to_dict())
        """
        return {"relation": self.relation, "position": self.position and list(self.position), **super().to_dict()}


@dataclass(frozen=True)
class Step:
    """One verb of a command. A role that it does not use is None.

    Attributes:
        action: take, put, bring, go, follow, find, open, close, switch or other.
        verb: The lemma that was said.
        forbidden: Whether the step is what must not be done.
        theme: What is acted on.
        goal: Where it goes.
        source: Where it is taken from.
        recipient: Who gets it. For "me" there is no referent, unless the scene lists the speaker.
        particle: What completes the verb: `off` in "turn the lamp off".
        instrument: What it is done with.
        moves: Where each thing that it places ends up, once it is settled what those are.

    Example:
        command("examples/table.json", "don't touch the laptop").steps[0].forbidden  # True
    """

    action: Action
    verb: str
    forbidden: bool
    theme: Answer | None
    goal: Goal | None
    source: Answer | None
    recipient: Answer | None
    particle: str | None = None
    instrument: Answer | None = None
    moves: tuple[Move, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """Return its fields as values that JSON can hold.

        Example:
            step.to_dict()["theme"]["outcome"]
        """
        own = {name: value.to_dict() if isinstance(value, Answer) else value for name, value in vars(self).items()}
        return own | {"moves": [move.to_dict() for move in self.moves]}


@dataclass(frozen=True)
class Order:
    """What whichone makes of a command. Act only if it is `ready`, and only on the steps that are not forbidden.

    Attributes:
        command: As it was given.
        outcome: found only if that of every role is; else missing or ambiguous.
        ready: Whether there is something to do, and it is safe to start.
        probabilities: Of each outcome. They sum to one.
        unheard: The stretches that could not be used.
        reply: A sentence for whoever asked.
        steps: One for each verb of acting, in order.
        scene: The scene that it was given in.

    Example:
        order = command("examples/table.json", "put the red cup on the laptop")
        order.ready, order.steps[0].theme.referents[0].id  # (True, 'c1')
    """

    command: str
    outcome: Outcome
    ready: bool
    probabilities: Mapping[Outcome, float] = field(hash=False)
    unheard: tuple[str, ...]
    reply: str
    steps: tuple[Step, ...]
    scene: Scene = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """Return all but the scene, as `whichone command --json` prints it.

        Example:
            json.dumps(order.to_dict())
        """
        return {
            "command": self.command,
            "outcome": self.outcome,
            "ready": self.ready,
            "probabilities": dict(self.probabilities),
            "unheard": list(self.unheard),
            "reply": self.reply,
            "steps": [step.to_dict() for step in self.steps],
        }

    def draw(self, file: StrPath | None = None) -> Image.Image:
        """Draw the scene with each thing marked by its role, an arrow for each move, and the exchange beneath it.

        Args:
            file: Where to save the picture too.

        Returns:
            The picture.

        Example:
            order.draw("order.png")
        """
        picture = picture_of_steps(self.steps, self.ready, self.scene, self.command, self.reply)
        if file is not None:
            write_picture(picture, Path(file))
        return picture

    def _repr_png_(self) -> bytes:
        return png_of(self.draw())


def order_of(text: str, act: Heard, reply: str, scene: Scene) -> Order:
    if isinstance(plan := act.last, Plan):
        chances = rounded(plan.probabilities)
        return Order(text, plan.outcome, plan.is_ready, chances, plan.unheard, reply, steps_of(plan, scene), scene)
    named = joined(text, [answer_to(one, text, reply, scene) for one in act.subject], "missing", reply, scene)
    return Order(text, named.outcome, False, named.probabilities, named.unheard or act.meaning.doubts, reply, (), scene)


def steps_of(plan: Plan, scene: Scene) -> tuple[Step, ...]:
    answers = {role: _answer(role, scene) for role in plan.roles}
    return tuple(_step(task, answers, scene) for task in plan.tasks)


def _step(task: Task, answers: Mapping[Role, Answer], scene: Scene) -> Step:
    themes, act = [answers[role] for role in task.themes], task.act
    words = ENGLISH.wording.things([theme.phrase for theme in themes])
    return Step(
        act.action,
        act.verb,
        act.forbidden,
        joined(words, themes, "found", None, scene) if themes else None,
        _goal(task.goal, answers, scene) if task.goal else None,
        answers[task.source] if task.source else None,
        answers[task.recipient] if task.recipient else None,
        act.particle,
        answers[task.instrument] if task.instrument else None,
        task.moves if all(role.outcome == "found" for role in task.roles) else (),
    )


def _goal(goal: Destination, answers: Mapping[Role, Answer], scene: Scene) -> Goal:
    words = ENGLISH.realise.relation(goal.place)
    landmarks = joined(words, [answers[role] for role in goal.landmarks], "found", None, scene)
    if goal.snag and landmarks.outcome == "found":
        landmarks = joined(words, [], goal.snag.outcome, None, scene)
    return Goal(**vars(landmarks), relation=goal.relation, position=goal.position)


def _answer(role: Role, scene: Scene) -> Answer:
    if role.reference is None:
        return joined(role.words, [], "found", None, scene)
    is_found = role.outcome == "found"  # then the order's reply tells it from the others, which takes time
    reply = reply_to_request(role.reference.referral.resolution, "found", None) if is_found else None
    return answer_to(role.reference, role.words, reply, scene)


def picture_of_steps(steps: Sequence[Step], is_ready: bool, scene: Scene, line: str, reply: str) -> Image.Image:
    return draw(scene, _marks(steps), Verdict.of_order(is_ready), line, reply, _arrows(steps, scene))


def _marks(steps: Sequence[Step]) -> list[Mark]:
    marks: dict[str, Mark] = {}
    for step in steps:
        verb = " ".join(filter(None, (step.verb, step.particle)))
        roles = {verb: step.theme, "from": step.source, "to": step.recipient, "with": step.instrument}
        roles |= {step.goal.relation: step.goal} if step.goal else {}
        for word, answer in roles.items():
            if answer is None:
                continue
            for thing in answer.referents:
                tag = f"{'forbidden' if step.forbidden else word}: {tag_of(thing, answer)}"
                marks.setdefault(thing.id, Mark(thing, tag, is_forbidden=step.forbidden))
    return list(marks.values())


def _arrows(steps: Sequence[Step], scene: Scene) -> list[Arrow]:
    """Each starts where the earlier moves leave its thing."""
    found = {thing.id: thing for step in steps if step.theme for thing in step.theme.referents}
    things: dict[str, Entity] = {**found, **scene.by_id}
    arrows = []
    for move in (move for step in steps if not step.forbidden for move in step.moves):
        before = things.get(move.id)
        if before is None or not (scene.is_room or before.xyxy):  # it is out of view
            continue
        things[move.id] = _after(move, before, scene)
        arrows.append(Arrow(before, things[move.id]))
    return arrows


def _after(move: Move, thing: Entity, scene: Scene) -> Entity:
    if move.position:
        turned = replace(thing, size=move.size or thing.size, yaw=thing.yaw if move.yaw is None else move.yaw)
        return moved_in_depth(turned, move.position, scene)
    return moved_in_picture(thing, move.at, scene) if move.at else thing
