"""The features of Viethen et al., Tables 2 to 4, under their names, and ours. docs/study-speaking.md defines each."""

from collections.abc import Mapping
from dataclasses import dataclass

from whichone.core.dialogue import ATTRIBUTES, Pattern

Value = float | bool | str | None  # None is a missing value


def _expanded(names: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name.replace("[att]", attribute) for name in names.split() for attribute in ATTRIBUTES))


IND = _expanded("""
    Main_Map_type Main_Map_other Mixedness Ink_Orderliness
    other_Att [att]_Value [att]_Difference Missing Inked_Out
    Dyad_ID Speaker_ID Speaker_Role
""")
TRADREG = _expanded("""
    Count_Vis_Distractors Prop_Vis_Same_[att] Dist_Closest Closest_Same_[att] Dist_Closest_Same_[att]
    Cl_Same_type_Same_[att]
    Count_Intervening_LMs Prop_Intervening_[att]
""")
ALIGNMENT = _expanded("""
    Last_Men_Speaker_Same Last_Mention_[att] Dist_Last_Mention_Utts Dist_Last_Mention_REs
    Dist_Last_[att]_LM_Utts Dist_Last_[att]_LM_REs Dist_Last_[att]_Dial_Utts Dist_Last_[att]_Dial_REs
    Dist_Last_RE_Utts Last_RE_[att]
    Count_[att]_Dial Count_[att]_LM Quartile Dial_No Mention_No
""")
# The paper's closing proposal: what has changed since the last mention, and how firm the pact is.
CHANGE = _expanded("""
    Change_Distractors Change_Position Last_Still_Distinguishes Last_Was_Pronoun Last_Was_Plural Last_Was_Question
    Last_Words Same_Utterance Own_Mentions Single_Mentions Pact_Length Pact_Is_Shared Speaker_Rate_[att]
    Group_Size Prop_Group_Same_[att] Extreme_[att]
""")
PAPERS = IND + TRADREG + ALIGNMENT
FEATURES = PAPERS + CHANGE

# Patterns that a speaker could reuse. All but "last" skip mentions without content, such as pronouns.
PRECEDENTS = (
    "last",  # of the referent
    "content",  # the same, with content
    "single",  # the same, and not in the plural
    "own",  # this speaker's last for the referent
    "partner",  # anybody else's
    "first",
    "usual",  # the referent's commonest
    "previous",  # the last for any referent
    "habit",  # this speaker's last for any referent that had been mentioned before
)


@dataclass(frozen=True)
class Situation:
    """All that is known when somebody is about to refer to a thing."""

    features: Mapping[str, Value]
    precedents: Mapping[str, Pattern]
    confusions: frozenset[Pattern]  # for each distractor, the attributes that fail to tell it from the referent
    head: str  # the attribute that the bare noun gives
