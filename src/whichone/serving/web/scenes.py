"""The routes for single phrases and commands, and for scenes."""

from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response, UploadFile
from fastapi.responses import FileResponse

from whichone.agent.demo import sample_photo
from whichone.serving.keeping.admission import admitted_line
from whichone.serving.web import schemas
from whichone.serving.web.client_state import JPEG, photo_response, scene_body
from whichone.serving.web.line_schemas import SaidInAForm
from whichone.serving.web.responses import Body, SchemaRoute
from whichone.serving.web.service import Service

_SAMPLES = Path(__file__).with_name("samples")


def scene_routes(service: Service) -> APIRouter:
    routes, agent, scenes = APIRouter(tags=["scenes"], route_class=SchemaRoute), service.agent, service.scenes

    def state(name: str) -> Body:
        return scene_body(name, scenes.get(name).scene)

    @routes.post("/point", response_model=schemas.Answer)
    @service.queued
    def point(
        image: UploadFile,
        phrase: Annotated[SaidInAForm, Form()],
        at: Annotated[str | None, Form()] = None,
        ray: Annotated[str | None, Form()] = None,
    ) -> Body:
        """Answer one phrase about a photo or a scene file. Nothing is kept."""
        said = admitted_line(phrase, "phrase")
        try:
            return agent.point(service.look(image.file), said, at=at, ray=ray).to_dict()
        finally:
            service.forget_words()

    @routes.post("/command", response_model=schemas.Order)
    @service.queued
    def command(
        image: UploadFile,
        command: Annotated[SaidInAForm, Form()],
        at: Annotated[str | None, Form()] = None,
        ray: Annotated[str | None, Form()] = None,
    ) -> Body:
        """The steps of one command in a photo or a scene file. Nothing is kept."""
        said = admitted_line(command, "command")
        try:
            return agent.command(service.look(image.file), said, at=at, ray=ray).to_dict()
        finally:
            service.forget_words()

    @routes.post("/scenes", response_model=schemas.Scene, status_code=201)
    @service.queued
    def create_scene(image: UploadFile) -> Body:
        """Perceive a photo once, or load a scene file, for any number of phrases."""
        return state(service.keep(image.file))

    @routes.post("/scenes/sample", response_model=schemas.Scene, status_code=201)
    @service.queued
    def create_sample_scene() -> Body:
        """The demo's photo."""
        with sample_photo().open("rb") as file:
            return state(service.keep(file))

    @routes.get("/samples/{name}", response_class=Response)
    async def get_sample(name: Literal["photo", "room", "blocks"]) -> Response:
        """A file to send as an `image`: the demo's photo, or a scene file."""
        if name == "photo":
            return FileResponse(sample_photo(), media_type="image/png")
        return FileResponse(_SAMPLES / f"{name}.json", media_type="application/json")

    @routes.get("/scenes/{id}", response_model=schemas.Scene)
    @service.queued
    def get_scene(id: str) -> Body:
        return state(id)

    @routes.get("/scenes/{id}/photo", response_class=Response, responses=JPEG)
    @service.queued
    def get_photo(id: str) -> Response:
        """Upright, as a JPEG, and reduced if it is large."""
        return photo_response(scenes.get(id).scene)

    @routes.post("/scenes/{id}/point", response_model=schemas.Answer)
    @service.queued
    def point_in_scene(id: str, body: schemas.Phrase) -> Body:
        with service.using(kept := scenes.get(id)):
            return kept.point(body.phrase, body.at, body.ray).to_dict()

    @routes.post("/scenes/{id}/command", response_model=schemas.Order)
    @service.queued
    def command_in_scene(id: str, body: schemas.Command) -> Body:
        with service.using(kept := scenes.get(id)):
            return kept.command(body.command, body.at, body.ray).to_dict()

    @routes.post("/scenes/{id}/describe", response_model=schemas.Expression)
    @service.queued
    def describe_in_scene(id: str, body: schemas.EntityId) -> Body:
        with service.using(kept := scenes.get(id)):
            return kept.describe(body.entity).to_dict()

    @routes.delete("/scenes/{id}", status_code=204)
    @service.queued
    def delete_scene(id: str) -> Response:
        scenes.delete(id)
        return Response(status_code=204)

    return routes
