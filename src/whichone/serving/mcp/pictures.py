"""The drawn answer, as an image that a model can be shown."""

import base64
import io

from mcp import types
from PIL import Image

from whichone.agent.order import Order
from whichone.agent.turns import Turn
from whichone.render.picture import draw_scene
from whichone.serving.keeping.kept import roles_in

_LONGEST_SIDE = 1024  # a larger picture costs a model more tokens, and the captions can be read at this size


def content_of(picture: Image.Image) -> types.ImageContent:
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.LANCZOS)
    buffer = io.BytesIO()
    picture.save(buffer, "JPEG", quality=85)
    return types.ImageContent(data=base64.b64encode(buffer.getvalue()).decode(), mime_type="image/jpeg")


def picture_of_turn(turn: Turn) -> Image.Image:
    """A command shows all its roles, under the outcome of any that is unsettled: the turn's own is only the theme's."""
    if turn.kind == "unclear":
        return draw_scene(turn.scene)
    if not turn.steps:
        return turn.draw()
    unsettled = (answer for answer in roles_in(turn.steps) if answer.outcome != "found")
    decisive = turn if turn.ready else next(unsettled, turn)
    outcome, chances = decisive.outcome, decisive.probabilities
    return Order(turn.phrase, outcome, turn.ready, chances, turn.unheard, turn.reply, turn.steps, turn.scene).draw()
