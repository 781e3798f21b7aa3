"""The routes for conversations."""

from fastapi import APIRouter, HTTPException, Response

from whichone.agent.conversation import Conversation, saved_text
from whichone.agent.turns import Turn
from whichone.web import schemas
from whichone.web.responses import Json
from whichone.web.scenes import shown
from whichone.web.service import Service, Talk


def conversation_routes(service: Service) -> APIRouter:
    routes, talks, bounds = APIRouter(prefix="/conversations", tags=["conversations"]), service.talks, service.bounds

    def state(name: str, status: int = 200) -> Response:
        talk = talks.get(name).conversation
        said = {entity.id: own for entity in talk.scene.entities if (own := talk.said_of(entity))}
        return Json({**shown(name, talk.scene), "said": said}, status)

    def next_turn(name: str, is_view: bool = False) -> Conversation:
        talk = talks.get(name)
        if talk.turns >= bounds.turns or (is_view and talk.views >= bounds.views):
            raise HTTPException(429, f"a conversation has at most {bounds.turns:,} turns and {bounds.views} views")
        talk.turns, talk.views = talk.turns + 1, talk.views + is_view
        return talk.conversation

    def answered(turn: Turn) -> Response:
        return Json(turn.to_dict() | ({"reasons": turn.reasons} if turn.reasons else {}))

    @routes.post("", response_model=schemas.Conversation, status_code=201)
    @service.queued
    def create_conversation(body: schemas.SceneId) -> Response:
        """Start one about a scene. It goes on even if the scene is deleted."""
        return state(talks.add(Talk(Conversation(service.scenes.get(body.scene), agent=service.agent))), 201)

    @routes.get("/{id}", response_model=schemas.Conversation)
    @service.queued
    def get_conversation(id: str) -> Response:
        """The latest view, and what has been said of each entity."""
        return state(id)

    @routes.post("/{id}/hear", response_model=schemas.Turn | schemas.Unclear)
    @service.queued
    def hear(id: str, body: schemas.Line) -> Response:
        """A request, a statement or the answer to a question."""
        return answered(next_turn(id).hear(body.line))

    @routes.post("/{id}/choose", response_model=schemas.Turn)
    @service.queued
    def choose(id: str, body: schemas.EntityId) -> Response:
        """Answer a question by pointing."""
        return answered(next_turn(id).choose(body.entity))

    @routes.post("/{id}/describe", response_model=schemas.Expression)
    @service.queued
    def describe(id: str, body: schemas.EntityId) -> Response:
        return Json(next_turn(id).describe(body.entity).to_dict())

    @routes.post("/{id}/look", response_model=schemas.View)
    @service.queued
    def look(id: str, body: schemas.SceneId) -> Response:
        """Take another scene as a new view."""
        return Json(next_turn(id, is_view=True).look(service.scenes.get(body.scene)).to_dict())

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
