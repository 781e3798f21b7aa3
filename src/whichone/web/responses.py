"""JSON out, errors included."""

import json
from collections.abc import Mapping
from typing import Any

from starlette.responses import JSONResponse


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        return json.dumps(content).encode()  # as ASCII: a user's text may hold half a surrogate pair


def refusal(status: int, cause: str, headers: Mapping[str, str] | None = None) -> Json:
    advice = {429: {"Retry-After": "5"}, 401: {"WWW-Authenticate": "Bearer"}}.get(status, {})
    return Json({"error": cause}, status, {**advice, **(headers or {})})
