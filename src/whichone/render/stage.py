"""What a web page needs in order to draw a scene with the scripts in `static/`."""

import posixpath
import re
from pathlib import Path

from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.render.page import inline
from whichone.render.room import colour_of

STATIC = Path(__file__).with_name("static")
_RELATIVE_IMPORT = re.compile(r'(?<= from ")\.[^"]+(?=";$)', re.MULTILINE)


def looks_of(entity: Entity, name: str | None = None) -> dict[str, str]:
    looks = {} if name is None else {"name": name}
    if colour := colour_of(entity):
        looks["colour"] = f"#{bytes(colour).hex()}"
    if ENGLISH.nouns.is_structure(entity.label):
        looks["structure"] = "wall" if ENGLISH.nouns.is_wall(entity.label) else "level"
    return looks


def import_map(folder: Path) -> dict[str, dict[str, str]]:
    """For a page that is one file: the scripts of its folder and of `static/`, as if they lay in one folder."""
    files = {file.relative_to(root).as_posix(): file for root in (STATIC, folder) for file in root.rglob("*.js")}
    return {"imports": {name: _as_an_address(name, files[name]) for name in sorted(files)}}


def _as_an_address(name: str, file: Path) -> str:
    """A module at a data address lies in no folder, so it has to import the others by their names in the map."""
    folder = posixpath.dirname(name)
    source = _RELATIVE_IMPORT.sub(
        lambda path: posixpath.normpath(posixpath.join(folder, path[0])), file.read_text("utf-8")
    )
    return inline(source.encode(), "text/javascript")
