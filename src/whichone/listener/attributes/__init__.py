"""What a scene's own attributes say of its things, with no schema to declare.

A judgement has a number for each thing: 1 if it is true, 0 if the scene says otherwise, and NaN if the scene is silent
or could be read in two ways.
"""

from whichone.listener.attributes.areas import is_area, is_in_area
from whichone.listener.attributes.measures import has_measure, sayable_measures, scale_of
from whichone.listener.attributes.names import goes_by, has_number, stated_numbers, value_words
from whichone.listener.attributes.owners import has_owner, sayable_owner
from whichone.listener.attributes.qualities import has_quality, is_held, with_grip, with_state

__all__ = [
    "goes_by",
    "has_measure",
    "has_number",
    "has_owner",
    "has_quality",
    "is_area",
    "is_held",
    "is_in_area",
    "sayable_measures",
    "sayable_owner",
    "scale_of",
    "stated_numbers",
    "value_words",
    "with_grip",
    "with_state",
]
