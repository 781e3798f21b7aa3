"""Every small model that judges evidence, with its role and its features. Answering and fitting both read this."""

from dataclasses import dataclass
from enum import Enum, auto


class Role(Enum):
    FIT = auto()  # a factor of a candidate's probability of fitting
    STANDING = auto()  # which of those that fit is meant: a softmax, so it has no bias
    RIVALRY = auto()  # whether another that fits is still in the running
    DECISION = auto()  # yes or no, apart from any phrase


@dataclass(frozen=True)
class Judge:
    name: str
    role: Role
    features: tuple[str, ...]

    @property
    def weight_names(self) -> tuple[str, ...]:
        return self.features if self.role is Role.STANDING else ("bias", *self.features)


def declare(name: str, role: Role, features: str) -> Judge:
    return Judge(name, role, tuple(features.split()))


# Is it a thing of that kind?
DETECTED = declare(
    "detected", Role.FIT, "score high_score first later others_summed size overlap inside around other_class"
)
NAMED = declare("named", Role.FIT, "lead behind likeness")
SIGHTED = declare(
    "sighted",
    Role.FIT,
    "odds odds_behind familiar outdone zoomed zoom_gain "
    "score high_score undetected other_class uncropped lead lead_behind likeness "
    "first later behind size overlap inside around guess named_within",
)
CHECKED = Judge("checked", Role.FIT, SIGHTED.features)  # the same, for one of the detector's own classes
TAUGHT = declare("taught", Role.FIT, "likeness typical behind lead outdone")
TAUGHT_AND_SIGHTED = declare(
    "taught_and_sighted",
    Role.FIT,
    "likeness typical behind lead outdone subject subject_behind warmth entity size overlap inside around "
    "odds odds_behind",
)
NARROWER = declare("narrower", Role.FIT, "lead behind")
OPPOSED = declare("opposed", Role.FIT, "lead behind")

# Does it fit the modifiers?
UNCROPPED = declare("unseen", Role.FIT, "noun_only")
ATTRIBUTE = declare("attribute", Role.FIT, "gain behind words_behind worn coloured terse")
GLANCED = declare("glanced", Role.FIT, "share share_behind")
COLOUR = declare("colour", Role.FIT, "lead share gain lead_behind share_behind gain_behind partial terse")
RELATION = declare("relation", Role.FIT, "support behind touching landmark_doubt")
NEGATION = declare("negation", Role.FIT, "rest behind")

# Which is meant, and how many are there?
PROMINENCE = declare(
    "prominence",
    Role.STANDING,
    "kind modifiers size speck central noun words gain colour pixels placed",
)
RIVALRY = declare("rivalry", Role.RIVALRY, "gap ranked terse modifiers near colour_only")

# Where one thing fits, is it the best candidate, and is that box right?
BOXED = declare("boxed", Role.DECISION, "count fit searched taught modified related unlisted size speck rivals")

# Where nothing fits, is the thing really absent?
ABSENT = declare(
    "absent", Role.DECISION, "count kind unfamiliar taught coloured qualified related plainly_related ranked terse"
)

JUDGES = tuple(value for value in list(globals().values()) if isinstance(value, Judge))
