"""Take up an uploaded conversation, within bounds that any which was held here can meet."""

from typing import BinaryIO

from whichone.agent.conversation import resumed
from whichone.core.errors import InputError
from whichone.formats.conversations import conversation_from_dict
from whichone.formats.files import naming, parse_json
from whichone.formats.photos import photo_in
from whichone.serving.keeping.admission import admit_conversation, admit_json
from whichone.serving.keeping.kept import KeptScene, Talk
from whichone.serving.web.service import Service


def resume(service: Service, upload: BinaryIO, image: BinaryIO | None) -> Talk:
    """An image that is not the photo last seen counts as a new view. No path in the file is ever opened."""
    document = upload.read()
    with naming('"conversation"'):
        admit_json(document, service.bounds.resumed_memory)
    service.check_memory()
    with naming('"image"'):
        photo = photo_in(image) if image else None
    with naming('"conversation"'):
        saved = conversation_from_dict(parse_json(document), None, photo)
        turns = admit_conversation(saved, service.bounds)
        if saved.pixels and not (photo or saved.scene.photo):
            raise InputError('it is about a photo that it does not hold; send that too, as "image"')
    seen = service.perceive(photo) if photo and photo is not saved.scene.photo else None
    with naming('"conversation"'):
        conversation = resumed(saved, seen, service.agent)
    talk = Talk(KeptScene(conversation.scene, service.agent), service.agent, conversation)
    talk.turns = turns
    return talk
