"""Results as lines for a person to read."""

from collections.abc import Iterator, Sequence

from whichone.agent.answer import Answer
from whichone.agent.expression import Expression
from whichone.agent.order import Goal, Order, Step
from whichone.core.meaning import ROLES
from whichone.core.moves import Move
from whichone.core.scene import Entity

_PLACE_WORDS = {"xyxy": "", "centre": "at ", "size": "size "}


def entity_line(entity: Entity, probability: float) -> str:
    places = "  ".join(_PLACE_WORDS[key] + _listed(numbers) for key, numbers in entity.placement.items())
    return f"{entity.id:<5} {entity.label:<14} {probability:>4.0%}  {places}"


def _listed(numbers: Sequence[float]) -> str:
    return "[" + ", ".join(f"{number:g}" for number in numbers) + "]"


def expression_line(expression: Expression, with_id: bool = False) -> str:
    return (
        f"{expression.id:<5} " * with_id
        + expression.phrase
        + " (does not single it out)" * (not expression.distinguishing)
    )


def answer_lines(answer: Answer) -> str:
    verdict = f"{answer.outcome} ({answer.probabilities[answer.outcome]:.0%}): {answer.reply}"
    referents = [f"  {entity_line(referent, referent.probability)}" for referent in answer.referents]
    unheard = [f'  not understood: "{words}"' for words in answer.unheard]
    return "\n".join([verdict, *referents, *unheard])


def order_lines(order: Order) -> str:
    verdict = f"{'ready' if order.ready else 'not ready'}: {order.reply}"
    steps = [line for number, step in enumerate(order.steps, 1) for line in _step_lines(number, step)]
    unheard = [f'  not understood: "{words}"' for words in order.unheard]
    return "\n".join([verdict, *steps, *unheard])


def _step_lines(number: int, step: Step) -> Iterator[str]:
    verb = " ".join(filter(None, (step.verb, step.particle)))
    yield f"  {number}. {'forbidden: ' * step.forbidden}{verb} ({step.action})"
    for role in ROLES:
        if answer := getattr(step, role):
            yield f"     {role:<11}{_role_line(answer, with_position=not step.moves)}"
    for move in step.moves:
        yield f"     {'move':<11}{_move_line(move)}"


def _role_line(answer: Answer, with_position: bool) -> str:
    things = ", ".join(f"{referent.id} ({referent.label})" for referent in answer.referents)
    if isinstance(answer, Goal):
        position = f"at {_listed(answer.position)}" if answer.position and with_position else None
        things = " ".join(filter(None, (answer.relation, things, position)))
    doubt = f"{answer.outcome}: " * (answer.outcome != "found")
    return doubt + (things or f'"{answer.phrase}"')


def _move_line(move: Move) -> str:
    places = {"to": move.position, "to pixel": move.at, "turned to size": move.size}
    stated = [f"{words} {_listed(numbers)}" for words, numbers in places.items() if numbers]
    yaw = [f"with yaw {move.yaw:g}"] if move.yaw else []
    return " ".join([move.id, *stated, *yaw])
