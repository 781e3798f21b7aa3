"""Put the application together."""

from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from whichone.agent.agent import Agent
from whichone.core.errors import InputError, ReaderError, WhichoneError
from whichone.formats.meanings import meaning_schema
from whichone.serving.keeping.bounds import Bounds, FullError, TooLargeError
from whichone.serving.keeping.store import NotKeptError
from whichone.serving.web import schemas
from whichone.serving.web.conversations import conversation_routes
from whichone.serving.web.guard import Guard
from whichone.serving.web.line_schemas import with_meanings
from whichone.serving.web.page import PageFiles, page
from whichone.serving.web.responses import Body, SchemaRoute, refusal
from whichone.serving.web.scenes import scene_routes
from whichone.serving.web.service import Service
from whichone.vision.progress import latest_step

_STATUSES = {TooLargeError: 413, InputError: 400, NotKeptError: 404, FullError: 429, ReaderError: 502}


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        return with_meanings(super().openapi())


def make_app(agent: Agent, token: str | None = None, bounds: Bounds | None = None) -> FastAPI:
    service = Service(agent, bounds or Bounds())
    # FastAPI's own pages of documentation load scripts from elsewhere.
    app = _App(
        title="whichone",
        version=version("whichone"),
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": schemas.Error}, "5XX": {"model": schemas.Error}},
    )
    app.router.route_class = SchemaRoute
    app.add_middleware(Guard, token=token, service=service)
    for kind in (WhichoneError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _refused)
    for routes in (scene_routes(service), conversation_routes(service)):
        app.include_router(routes, prefix="/api")
    app.mount("/static", PageFiles())
    app.get("/", include_in_schema=False)(page)

    @app.get("/api/health", response_model=schemas.Health)
    async def health() -> Body:
        """Answers at once, even while the models load. `step` says what a first run is doing."""
        step = latest_step() if service.models == "loading" else ""
        return {"status": "ok", "version": app.version, "models": service.models, "step": step}

    @app.get("/api/schemas/meaning", response_model=dict[str, Any])
    async def get_meaning_schema() -> Body:
        """The JSON Schema of a meaning, which stands alone, for a language model to write to."""
        return meaning_schema()

    return app


async def _refused(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        return refusal(400, "; ".join(map(_cause, error.errors())))
    if isinstance(error, WhichoneError):
        return refusal(next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 503), str(error))
    return refusal(500, "the server has failed; its log says why")


def _cause(fault: dict[str, Any]) -> str:
    if fault["type"] in ("json_invalid", "model_attributes_type"):
        return "the body must be a JSON object, with the header Content-Type: application/json"
    is_no_file = fault["loc"][-1] in ("image", "conversation") and fault["type"] == "value_error"
    return f'"{fault["loc"][-1]}": {"send the file itself, and not its name" if is_no_file else fault["msg"].lower()}'
