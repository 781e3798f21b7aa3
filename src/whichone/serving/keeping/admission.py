"""What a server checks of the lines, scenes and conversations that it is sent, over HTTP and MCP alike.

`formats/` says whether they are sound. These are the further limits of a process that several users share.
"""

import json
import re
from collections.abc import Sequence

from whichone.core import limits
from whichone.core.errors import InputError
from whichone.core.scene import Entity, Scene
from whichone.dialogue.transcript import USER
from whichone.formats.conversations import Saved
from whichone.formats.files import naming, parse_json
from whichone.formats.lines import Sayable, checked_line
from whichone.serving.keeping.bounds import Bounds, TooLargeError
from whichone.serving.keeping.byte_sizes import in_units
from whichone.serving.keeping.memory_size import parsed_bytes
from whichone.serving.keeping.resumable import remembered_bytes

_JSON = re.compile(r'\s*(\{|\[\s*["\]{])')  # but not "[music]", as a recogniser may write


def admitted_line(given: Sayable, what: str) -> Sayable:
    """Decoded, once it is known to be sound: a bad line should not wait for the models."""
    said = decoded(given, what)
    checked_line(said, what)
    return said


def decoded(given: Sayable, what: str) -> Sayable:
    """Some clients can send only text. Text that opens as a meaning or a list of guesses does is the JSON of one."""
    if not (isinstance(given, str) and _JSON.match(given)):
        return given
    with naming(f'"{what}"'):
        said: Sayable = parse_json(given)
    return said


def admit_json(document: bytes, most_memory: int) -> int:
    """Before it is parsed. Returns the bytes of memory that it will then take."""
    return admit_size(parsed_bytes(document), most_memory, advice='; send bulky "data" as a string')


def admit_size(expected_bytes: int, most_memory: int, advice: str = "") -> int:
    if expected_bytes > most_memory:
        sizes = f"about {in_units(expected_bytes)} of memory, and the limit is {in_units(most_memory)}"
        raise TooLargeError(f"once read, it would take {sizes}{advice}")
    return expected_bytes


def admit_scene(scene: Scene) -> None:
    _check_text_sizes((*scene.entities, *scene.faint))


def admit_conversation(saved: Saved, bounds: Bounds) -> int:
    """Any conversation that a server has held is admitted again. Returns the number of its turns."""
    admit_scene(saved.scene)
    _check_text_sizes((*saved.gone, *saved.aside))
    if len(saved.dialogue.utterances) > 2 * bounds.turns:  # a line and its reply
        raise TooLargeError(f"it has more than {bounds.turns:,} turns, which is the limit")
    if remembered_bytes(saved.memory) > bounds.resumed_remembered_bytes:
        limit = in_units(bounds.resumed_remembered_bytes)
        raise TooLargeError(f'the phrases of its "memory" are longer than the limit of {limit}')
    return sum(utterance.speaker == USER for utterance in saved.dialogue.utterances)


def _check_text_sizes(entities: Sequence[Entity]) -> None:
    """Every phrase is compared with these texts, and the server's other users wait meanwhile."""
    for number, entity in enumerate(entities, 1):
        attributes = json.dumps(entity.attributes, ensure_ascii=False)
        sizes = {
            "id": (len(entity.id), limits.UPLOADED_NAME_CHARACTERS),
            "label": (len(entity.label), limits.UPLOADED_NAME_CHARACTERS),
            "aliases": (len(" ".join(entity.aliases)), limits.UPLOADED_NAME_CHARACTERS),
            "attributes": (len(attributes), limits.UPLOADED_ATTRIBUTE_CHARACTERS),
        }
        for key, (size, limit) in sizes.items():
            if size > limit:
                raise InputError(f'entity {number}: "{key}" has {size:,} characters; the limit is {limit:,}')
