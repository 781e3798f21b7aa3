"""The routes for single phrases and for scenes."""

import io
from typing import Annotated, Any

from fastapi import APIRouter, Form, HTTPException, Response, UploadFile
from PIL import Image

from whichone.agent.demo import sample_photo
from whichone.core.scene import Scene
from whichone.language.parser import parse
from whichone.web import schemas
from whichone.web.responses import Json
from whichone.web.service import Service


def scene_routes(service: Service) -> APIRouter:
    routes, agent, scenes = APIRouter(tags=["scenes"]), service.agent, service.scenes

    def created(scene: Scene) -> Response:
        return Json(shown(scenes.add(scene), scene), 201)

    @routes.post("/point", response_model=schemas.Answer)
    @service.queued
    def point(image: UploadFile, phrase: Annotated[str, Form()]) -> Response:
        """Answer one phrase about a photo or a scene file. Nothing is kept."""
        parse(phrase)  # a bad phrase should not wait for the models
        return Json(agent.point(service.look(image.file), phrase).to_dict())

    @routes.post("/scenes", response_model=schemas.Scene, status_code=201)
    @service.queued
    def create_scene(image: UploadFile) -> Response:
        """Perceive a photo once, or load a scene file, for any number of phrases."""
        scenes.check_room()
        return created(service.look(image.file))

    @routes.post("/scenes/sample", response_model=schemas.Scene, status_code=201)
    @service.queued
    def create_sample_scene() -> Response:
        """The demo's photo."""
        with sample_photo().open("rb") as file:
            return created(service.look(file))

    @routes.get("/scenes/{id}", response_model=schemas.Scene)
    @service.queued
    def get_scene(id: str) -> Response:
        return Json(shown(id, scenes.get(id)))

    @routes.get("/scenes/{id}/photo", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}})
    @service.queued
    def get_photo(id: str) -> Response:
        """Upright, as a JPEG, and reduced if it is large."""
        photo, buffer = scenes.get(id).photo, io.BytesIO()
        if photo is None:
            raise HTTPException(404, "this scene has no photo")
        picture = Image.fromarray(photo.pixels)
        picture.thumbnail((4096, 4096))
        picture.save(buffer, "JPEG", quality=88)
        return Response(buffer.getvalue(), media_type="image/jpeg")

    @routes.post("/scenes/{id}/point", response_model=schemas.Answer)
    @service.queued
    def point_in_scene(id: str, body: schemas.Phrase) -> Response:
        return Json(agent.point(scenes.get(id), body.phrase).to_dict())

    @routes.post("/scenes/{id}/describe", response_model=schemas.Expression)
    @service.queued
    def describe_in_scene(id: str, body: schemas.EntityId) -> Response:
        return Json(agent.describe(scenes.get(id), body.entity).to_dict())

    @routes.delete("/scenes/{id}", status_code=204)
    @service.queued
    def delete_scene(id: str) -> Response:
        scenes.delete(id)
        return Response(status_code=204)

    return routes


def shown(name: str, scene: Scene) -> dict[str, Any]:
    entities = [entity.to_dict() for entity in scene.entities]
    return {"id": name, "frame": scene.frame, "has_photo": scene.photo is not None, "entities": entities}
