"""All that one line does."""

from dataclasses import dataclass, field

from whichone.core.meaning import Meaning
from whichone.dialogue.acts import Cancel, Describe, Forget, Reference, Remark
from whichone.dialogue.commands.plan import Inquiry, Permit, Plan


@dataclass(frozen=True)
class Heard:
    """Its acts in order. Only the last is replied to, and a statement that still needs a question after that."""

    last: Reference | Remark | Plan | Inquiry
    earlier: tuple[Reference | Cancel | Forget | Permit, ...] = ()
    unsettled: Reference | None = None
    meaning: Meaning = field(default_factory=Meaning)  # of the line, as it was taken
    guess: str | None = None  # the one that was taken, of a recogniser's several
    rival_guess: str | None = None  # another, that would have led elsewhere
    rival_bans: tuple[Plan, ...] = ()  # what the other guesses forbid

    @property
    def subject(self) -> tuple[Reference, ...]:
        """What the line is about: one phrase, or several that share a role, as in "the cup and the laptop"."""
        match self.last:
            case Reference():
                return (self.last,)
            case Plan() | Inquiry():
                return tuple(role.reference for role in self.last.subject if role.reference)
            case Remark():
                return ()


Act = Heard | Reference | Remark | Plan | Inquiry | Cancel | Forget | Permit | Describe
