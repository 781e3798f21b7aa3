"""Results as lines for a person to read."""

from whichone.agent.answer import Answer
from whichone.agent.expression import Expression
from whichone.core.scene import Entity


def entity_line(entity: Entity, probability: float) -> str:
    box = "[" + ", ".join(f"{corner:g}" for corner in entity.xyxy) + "]"
    return f"{entity.id:<5} {entity.label:<14} {probability:>4.0%}  {box}"


def expression_line(expression: Expression, with_id: bool = False) -> str:
    return (
        f"{expression.id:<5} " * with_id
        + expression.phrase
        + " (does not single it out)" * (not expression.distinguishing)
    )


def answer_lines(answer: Answer) -> str:
    verdict = f"{answer.outcome} ({answer.probabilities[answer.outcome]:.0%}): {answer.reply}"
    return "\n".join([verdict, *(f"  {entity_line(referent, referent.probability)}" for referent in answer.referents)])
