"""A line as a server gets it, where a form or a client can send nothing but text."""

import re

from whichone.agent.agent import Sayable, checked_line
from whichone.formats.files import naming, parse_json

_JSON = re.compile(r'\s*(\{|\[\s*["\]{])')  # but not "[music]", as a recogniser may write


def checked_early(given: Sayable, what: str) -> Sayable:
    """Decoded, once it is known to be sound: a bad line should not wait for the models."""
    said = decoded(given, what)
    checked_line(said, what)
    return said


def decoded(given: Sayable, what: str) -> Sayable:
    """Text that opens as a meaning or a list of guesses does is taken to be the JSON of one."""
    if not (isinstance(given, str) and _JSON.match(given)):
        return given
    with naming(f'"{what}"'):
        said: Sayable = parse_json(given)
    return said
