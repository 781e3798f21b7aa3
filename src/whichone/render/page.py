"""Self-contained HTML pages. Templates escape every value, so users' text stays text."""

import base64
import io
from pathlib import Path
from typing import Any

from PIL import Image

from whichone.core.scene import Pixels


def page(template: Path, **values: Any) -> str:
    """Fill a template, which may extend `page.html` and use its macros."""
    import jinja2

    loader = jinja2.FileSystemLoader([template.parent, Path(__file__).with_name("templates")])
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template(template.name).render(values)


def inline_picture(pixels: Pixels, longest_side: int) -> str:
    picture, buffer = Image.fromarray(pixels), io.BytesIO()
    picture.thumbnail((longest_side, longest_side))
    picture.save(buffer, "JPEG", quality=85)
    return inline(buffer.getvalue(), "image/jpeg")


def inline(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"
