"""A scene or a conversation, with all that a client needs to draw it."""

import io
from typing import Any

from fastapi import HTTPException, Response
from PIL import Image

from whichone.agent.agent import Agent, resources_of
from whichone.agent.conversation import state_of
from whichone.core.moves import Move
from whichone.core.scene import Scene, poses_of
from whichone.dialogue import questions
from whichone.dialogue.commands.bans.new_things import with_bans_on_newcomers
from whichone.dialogue.history import Job
from whichone.dialogue.jobs import order_stands
from whichone.dialogue.memory import Offered
from whichone.language import ENGLISH
from whichone.render.stage import looks_of
from whichone.serving.keeping.kept import Talk
from whichone.serving.web.ban_wording import BanWording
from whichone.serving.web.card_names import has_modifiers, names_in
from whichone.serving.web.responses import Body
from whichone.vision.outlining import outlined

JPEG: dict[int | str, dict[str, Any]] = {200: {"content": {"image/jpeg": {}}}}  # for OpenAPI
_MOST_WORDS = 200  # more than any recogniser's prompt holds


def scene_body(name: str, scene: Scene) -> Body:
    entities = [entity.to_dict() for entity in scene.entities]
    heading = {"id": name, "frame": scene.frame, "has_photo": scene.photo is not None, **poses_of(scene)}
    return {**heading, "entities": entities, "words": scene.words[:_MOST_WORDS]}


def conversation_body(name: str, talk: Talk) -> Body:
    conversation = talk.conversation
    state = with_bans_on_newcomers(state_of(conversation))
    scene, memory, names = state.scene, state.memory, names_in(state)
    looks = {entity.id: looks_of(entity, names[entity.id]) for entity in (*scene.entities, *memory.gone.values())}
    bans, history = BanWording(state, names), memory.history
    return {
        **scene_body(name, scene),
        "words": conversation.words[:_MOST_WORDS],
        "said": {one: own for one in looks if (own := conversation.said_of(one))},
        "gone": [entity.to_dict() for entity in memory.gone.values()],
        "out_of_view": sorted(scene.source.out_of_view.union(memory.sightings.lost)),
        "looks": looks,
        "options": [*map(_option, questions.numbered(memory))],
        "yes_or_no": questions.invites_yes_or_no(memory),
        "forbidden": sorted(memory.forbidden),
        "bans": bans.in_force(),
        "banned_acts": bans.by_thing(),
        "awaits_done": conversation.awaits_done,
        "order_stands": order_stands(memory),
        "order": _order(history.promised) if history.promised else None,
        "can_undo": bool(history.in_force and _moves(history.in_force[0])),
        "turns": talk.turns,
    }


def outlines_body(scene: Scene, agent: Agent) -> Body:
    things = [entity for entity in scene.entities if entity.xyxy]
    traced = outlined(things, scene.photo, resources_of(agent).encoder.models) if scene.photo else things
    return {"masks": {entity.id: dict(entity.mask) for entity in traced if entity.mask}}


def photo_response(scene: Scene) -> Response:
    if scene.photo is None:
        raise HTTPException(404, "this scene has no photo")
    picture, buffer = Image.fromarray(scene.photo.pixels), io.BytesIO()
    picture.thumbnail((4096, 4096))
    picture.save(buffer, "JPEG", quality=88)
    return Response(buffer.getvalue(), media_type="image/jpeg")


def _order(job: Job) -> Body:
    return {"ids": job.handled, "moves": [move.to_dict() for move in _moves(job)], "robot": job.robot}


def _moves(job: Job) -> list[Move]:
    """Of the things that it is about, those that end up elsewhere."""
    return [
        Move(end.id, end.centre, end.foot, end.size, end.yaw)
        for start, end in zip(job.before, job.after, strict=True)
        if end.id in job.handled and (end.centre, end.foot) != (start.centre, start.foot)
    ]


def _option(option: Offered) -> Body:
    phrase = ENGLISH.realise(option.description) if has_modifiers(option.description) else None
    return {"ids": option.ids, "phrase": phrase}
