"""Results as lines for a person to read."""

from whichone.agent.answer import Answer
from whichone.agent.expression import Expression
from whichone.core.scene import Entity

_PLACE_WORDS = {"xyxy": "", "centre": "at ", "size": "size "}


def entity_line(entity: Entity, probability: float) -> str:
    places = "  ".join(_PLACE_WORDS[key] + _listed(numbers) for key, numbers in entity.placement.items())
    return f"{entity.id:<5} {entity.label:<14} {probability:>4.0%}  {places}"


def _listed(numbers: list[float]) -> str:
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
