"""Take up an uploaded conversation, within bounds that any which was held here can meet."""

from typing import BinaryIO

from starlette.exceptions import HTTPException

from whichone.agent.conversation import resumed
from whichone.core.errors import InputError
from whichone.dialogue.transcript import USER
from whichone.formats.conversations import Saved, conversation_from_dict
from whichone.formats.entities import check_text_sizes
from whichone.formats.files import naming, parse_json
from whichone.formats.photos import photo_in
from whichone.serving.keeping.bounds import Bounds
from whichone.serving.keeping.byte_sizes import in_units
from whichone.serving.keeping.kept import KeptScene, Talk
from whichone.serving.keeping.memory_size import parsed_bytes
from whichone.serving.keeping.resumable import remembered_bytes
from whichone.serving.web.service import Service


def resume(service: Service, upload: BinaryIO, image: BinaryIO | None) -> Talk:
    """An image that is not the photo last seen counts as a new view. No path in the file is ever opened."""
    document = upload.read()
    if parsed_bytes(document) > service.bounds.resumed_memory:
        limit = in_units(service.bounds.resumed_memory)
        raise HTTPException(413, f'"conversation": once read, it would take more than the limit of {limit} of memory')
    service.check_memory()
    with naming('"image"'):
        photo = photo_in(image) if image else None
    with naming('"conversation"'):
        saved = conversation_from_dict(parse_json(document), None, photo)
        check_text_sizes((*saved.gone, *saved.aside))
        _check_length(saved, service.bounds)
        if saved.pixels and not (photo or saved.scene.photo):
            raise InputError('it is about a photo that it does not hold; send that too, as "image"')
    seen = service.perceive(photo) if photo and photo is not saved.scene.photo else None
    with naming('"conversation"'):
        conversation = resumed(saved, seen, service.agent)
    talk = Talk(KeptScene(conversation.scene, service.agent), service.agent, conversation)
    talk.turns = sum(utterance.speaker == USER for utterance in saved.dialogue.utterances)
    return talk


def _check_length(saved: Saved, bounds: Bounds) -> None:
    if len(saved.dialogue.utterances) > 2 * bounds.turns:  # a line and its reply
        raise HTTPException(413, f'"conversation": it has more than {bounds.turns:,} turns, which is the limit')
    if remembered_bytes(saved.memory) > bounds.resumed_remembered_bytes:
        limit = in_units(bounds.resumed_remembered_bytes)
        raise HTTPException(413, f'"conversation": the phrases of its "memory" are longer than the limit of {limit}')
