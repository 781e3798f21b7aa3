"""The page's files, with fixed types. Python would ask the system, and Windows may call a script text/plain."""

from pathlib import Path

from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_FOLDER = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


class PageFiles(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=_FOLDER, packages=[("whichone.render", "static")])  # the second draws scenes

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Content-Type"] = f"{_TYPES.get(Path(path).suffix, 'text/plain')}; charset=utf-8"
        return response


async def page() -> Response:
    return FileResponse(_FOLDER / "index.html", media_type=_TYPES[".html"])
