"""The drawn answer, as an image that a model can be shown."""

import base64
import io

from mcp import types
from PIL import Image

from whichone.agent.turns import Turn
from whichone.render.picture import draw_scene

_LONGEST_SIDE = 1024  # a larger picture costs a model more tokens, and the captions can be read at this size


def content_of(picture: Image.Image) -> types.ImageContent:
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.LANCZOS)
    buffer = io.BytesIO()
    picture.save(buffer, "JPEG", quality=85)
    return types.ImageContent(data=base64.b64encode(buffer.getvalue()).decode(), mime_type="image/jpeg")


def picture_of_turn(turn: Turn) -> Image.Image:
    return draw_scene(turn.scene) if turn.kind == "unclear" and not turn.steps else turn.draw()
