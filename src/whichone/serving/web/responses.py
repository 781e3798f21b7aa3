"""JSON out, errors included, through the schemas that OpenAPI publishes."""

import json
from collections.abc import Awaitable, Callable, Mapping
from functools import wraps
from typing import Any

from fastapi.routing import APIRoute
from pydantic import TypeAdapter
from starlette.responses import JSONResponse, Response

from whichone.serving.web import schemas

Body = dict[str, Any]
Endpoint = Callable[..., Awaitable[Body | Response]]

_ADVICE = {401: {"WWW-Authenticate": "Bearer"}, 408: {"Connection": "close"}, 429: {"Retry-After": "5"}}


class SchemaRoute(APIRoute):
    """A route whose `Body` is validated and serialised by its `response_model`.

    FastAPI's own way ends in pydantic's JSON, which cannot hold half a surrogate pair, as a user's text may.
    """

    def __init__(self, path: str, endpoint: Endpoint, **options: Any) -> None:
        @wraps(endpoint)
        async def through_schema(**arguments: Any) -> Response:
            result = await endpoint(**arguments)
            if isinstance(result, Response):  # a photo, a file or nothing
                return result
            body = schema.dump_python(schema.validate_python(result), exclude_unset=True)
            return _Json(body, self.status_code or 200)

        super().__init__(path, through_schema, **options)
        schema: TypeAdapter[Any] = TypeAdapter(self.response_model)


def refusal(status: int, cause: str, headers: Mapping[str, str] | None = None) -> Response:
    return _Json(schemas.Error(error=cause).model_dump(), status, {**_ADVICE.get(status, {}), **(headers or {})})


class _Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        """As ASCII, for those half pairs, and with null for NaN and infinity, which JSON lacks."""
        try:
            return json.dumps(content, allow_nan=False).encode()
        except ValueError:
            return json.dumps(json.loads(json.dumps(content), parse_constant=lambda _: None)).encode()
