"""Digests of all that an answer was made from, by which a batch tells that an earlier answer still stands."""

import hashlib
import json
from pathlib import Path

from whichone.agent.agent import Agent, resources_of, scene_without_outlines
from whichone.batch.requests import Request
from whichone.formats import fields
from whichone.formats.files import beside, naming, read_json
from whichone.formats.scenes import is_scene_file


def scene_digest(path: Path, agent: Agent, boxes: Path | None) -> str:
    """Of the file, of the photo that it names, of its boxes, and of the models and weights that will judge them."""
    with naming(path):
        files = [path, *(_photo_named_in(path) if is_scene_file(path) else ())]
    # Which labels and names belong to a photo is for their reader to say, so it is what they give that counts.
    given = boxes and {**scene_without_outlines(agent, path, boxes).to_dict(), "image": None}
    return _digest([[*map(file_digest, files)], given, resources_of(agent).identity])


def row_digest(request: Request, of_scene: str) -> str:
    return _digest([request.image, request.column, request.text, of_scene])


def file_digest(path: Path) -> str:
    with naming(path), path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _photo_named_in(scene_file: Path) -> list[Path]:
    document = read_json(scene_file)
    with naming(scene_file):
        scene = fields.record(document, "a scene")
        return [beside(scene_file, fields.name(scene["image"], "image"))] if "image" in scene else []


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]
