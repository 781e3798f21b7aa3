"""The routes for conversations."""

from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import APIRouter, Response, UploadFile

from whichone.agent.conversation import Conversation, saved_text
from whichone.agent.turns import Turn
from whichone.serving.keeping.kept import Talk
from whichone.serving.web import schemas
from whichone.serving.web.captions import captions_of
from whichone.serving.web.card_names import hold_to_cards
from whichone.serving.web.client_state import JPEG, conversation_body, outlines_body, photo_response
from whichone.serving.web.responses import Body, SchemaRoute
from whichone.serving.web.resuming import resume
from whichone.serving.web.service import Service
from whichone.serving.web.verdicts import verdict_of


def conversation_routes(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/conversations", tags=["conversations"], route_class=SchemaRoute)
    talks, bounds = service.talks, service.bounds

    def state(name: str) -> Body:
        return conversation_body(name, talks.get(name))

    @contextmanager
    def next_turn(name: str) -> Iterator[Conversation]:
        with service.using(talk := talks.get(name)):
            talk.count_turn(bounds)
            hold_to_cards(talk.conversation)
            yield talk.conversation

    def answered(turn: Turn) -> Body:
        reasons = {"reasons": turn.reasons} if turn.reasons else {}
        for_display = {"verdict": verdict_of(turn), "captions": captions_of(turn)}
        return turn.to_dict() | reasons | {"explanation": turn.explanation.to_dict()} | for_display

    @routes.post("", response_model=schemas.Conversation, status_code=201)
    @service.queued
    def create_conversation(body: schemas.SceneId) -> Body:
        """Start one about a scene. It goes on even if the scene is deleted."""
        talk = Talk(service.scenes.get(body.scene), service.agent)
        service.check_memory(talk)
        return state(talks.add(talk))

    @routes.post("/resume", response_model=schemas.Conversation, status_code=201)
    @service.queued
    def resume_conversation(conversation: UploadFile, image: UploadFile | None = None) -> Body:
        """Go on from a saved file, under a new id. If it is about a photo and does not hold it, send that too."""
        talks.ensure_room()
        talk = resume(service, conversation.file, image.file if image else None)
        service.check_memory(talk)
        return state(talks.add(talk))

    @routes.get("/{id}", response_model=schemas.Conversation)
    @service.queued
    def get_conversation(id: str) -> Body:
        """The latest view, what has been said of each entity, and the open question."""
        return state(id)

    @routes.get("/{id}/photo", response_class=Response, responses=JPEG)
    @service.queued
    def get_latest_photo(id: str) -> Response:
        """That of the latest view: upright, as a JPEG, and reduced if it is large."""
        return photo_response(talks.get(id).conversation.scene)

    @routes.get("/{id}/outlines", response_model=schemas.Outlines)
    @service.queued
    def get_outlines(id: str) -> Body:
        """A mask for each thing of the latest view that has one or can be given one. No answer changes by this."""
        with service.using(talk := talks.get(id)):
            return outlines_body(talk.conversation.scene, service.agent)

    @routes.post("/{id}/hear", response_model=schemas.Turn | schemas.Unclear)
    @service.queued
    def hear(id: str, body: schemas.Line) -> Body:
        """A request, a statement or the answer to a question."""
        with next_turn(id) as conversation:
            return answered(conversation.hear(body.line, at=body.at, ray=body.ray))

    @routes.post("/{id}/choose", response_model=schemas.Turn)
    @service.queued
    def choose(id: str, body: schemas.EntityId) -> Body:
        """Answer a question by pointing."""
        with next_turn(id) as conversation:
            return answered(conversation.choose(body.entity))

    @routes.post("/{id}/describe", response_model=schemas.Expression)
    @service.queued
    def describe(id: str, body: schemas.EntityId) -> Body:
        with next_turn(id) as conversation:
            return conversation.describe(body.entity).to_dict()

    @routes.post("/{id}/look", response_model=schemas.View)
    @service.queued
    def look(id: str, body: schemas.NewView) -> Body:
        """Take another scene as a new view. What a `partial` one does not list is out of view, and has not gone."""
        talk, seen = talks.get(id), service.scenes.get(body.scene)
        service.check_memory()
        return talk.look(seen, body.partial, bounds).to_dict()

    @routes.post("/{id}/done", response_model=schemas.Report)
    @service.queued
    def done(id: str, body: schemas.Done) -> Body:
        """Report that the last ready order was carried out, which moves its things. With `ok` false, it has failed."""
        talk = talks.get(id)
        service.check_memory()
        return talk.done(body.ok, bounds).to_dict()

    @routes.get("/{id}/file")
    @service.queued
    def download(id: str) -> Response:
        """As `chat --save` writes it."""
        headers = {"Content-Disposition": 'attachment; filename="conversation.jsonl"'}
        return Response(saved_text(talks.get(id).conversation), headers=headers, media_type="application/json")

    @routes.delete("/{id}", status_code=204)
    @service.queued
    def delete_conversation(id: str) -> Response:
        talks.delete(id)
        return Response(status_code=204)

    return routes
