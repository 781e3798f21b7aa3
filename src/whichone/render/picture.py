"""Draw an answer: the scene with its referents lit and the rest dimmed, and the exchange beneath."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from whichone.core.boxes import Box, centres
from whichone.core.outcome import Outcome
from whichone.core.scene import Entity, Scene, as_png
from whichone.render.arrows import COLOUR, MOST_DRAWN, Arrow, draw_arrow
from whichone.render.labels import overlap
from whichone.render.moved import with_moves
from whichone.render.outlines import draw_outline
from whichone.render.room import Highlight, draw_room
from whichone.render.text import font, wrapped
from whichone.space.patches import foot_of_box

WIDTH = 1280
TALLEST = 1040  # of the scene; a taller one gets margins
MARGIN = 36
INK, MUTED, PAPER, STAGE = "#16181d", "#5b616e", "#ffffff", "#23262d"
# Okabe and Ito's colours, which colour-blind readers tell apart. Each comes with the ink for words on it.
STYLES: dict[Outcome, tuple[str, str]] = {
    "found": ("#009e73", PAPER),
    "missing": ("#d55e00", PAPER),
    "ambiguous": ("#f0b429", INK),
}
SIGNS: dict[Outcome, str] = {"found": "\u2713", "missing": "\u00d7", "ambiguous": "?"}


@dataclass(frozen=True)
class Mark:
    thing: Entity
    tag: str
    is_forbidden: bool = False


@dataclass(frozen=True)
class Verdict:
    """The words on a picture's badge, and the outcome whose colour the badge and the marks take."""

    words: str
    style: Outcome

    @classmethod
    def of_outcome(cls, outcome: Outcome, probability: float) -> "Verdict":
        return cls(f"{SIGNS[outcome]} {outcome} {probability:.0%}", outcome)

    @classmethod
    def of_order(cls, is_ready: bool) -> "Verdict":
        """An order may have found all its things and still not be ready, so its outcome would mislead."""
        return cls(f"{SIGNS['found']} ready", "found") if is_ready else cls("not ready", "ambiguous")


def draw(
    scene: Scene, marks: Sequence[Mark], verdict: Verdict | None, phrase: str, reply: str, arrows: Sequence[Arrow] = ()
) -> Image.Image:
    stage = _stage(scene, marks, verdict.style if verdict else "found", arrows[:MOST_DRAWN])
    caption = _caption(verdict, phrase, reply)
    picture = Image.new("RGB", (WIDTH, stage.height + caption.height), STAGE)
    picture.paste(stage, ((WIDTH - stage.width) // 2, 0))
    picture.paste(caption, (0, stage.height))
    return picture


def draw_scene(scene: Scene) -> Image.Image:
    if scene.is_room:
        return draw_room(scene, [], WIDTH, TALLEST, with_ids=True)
    return _stage(scene, [Mark(entity, f"{entity.id} {entity.label}") for entity in scene.entities], "found")


@as_png.register
def _(scene: Scene) -> bytes:
    return png_of(draw_scene(scene))


def png_of(picture: Image.Image) -> bytes:
    """At a size for a notebook."""
    buffer = io.BytesIO()
    ImageOps.contain(picture, (720, 720), Image.Resampling.LANCZOS).save(buffer, "PNG")
    return buffer.getvalue()


def side_by_side(pictures: Sequence[Image.Image]) -> Image.Image:
    step = WIDTH + MARGIN
    strip = Image.new("RGB", (step * len(pictures) - MARGIN, max(picture.height for picture in pictures)), PAPER)
    for number, picture in enumerate(pictures):
        strip.paste(picture, (number * step, 0))
    return strip


def _stage(scene: Scene, marks: Sequence[Mark], outcome: Outcome, arrows: Sequence[Arrow] = ()) -> Image.Image:
    marks = [mark for mark in marks if mark.thing.id in scene.by_id or mark.thing.id not in scene.source.out_of_view]
    styles = [STYLES["missing" if mark.is_forbidden else outcome] for mark in marks]
    if scene.is_room:
        styled = zip(marks, styles, strict=True)
        lights = [Highlight(mark.thing, mark.tag, *style) for mark, style in styled]
        return draw_room(scene, lights, WIDTH, TALLEST, arrows=arrows)
    frame = np.reshape(scene.frame, (2, 2)).astype(float)
    if scene.photo is None:
        corners = np.reshape([scene.frame, *(arrow.after.box for arrow in arrows)], (-1, 2))
        frame = np.array([corners.min(0), corners.max(0)], float)
        frame += np.ptp(frame, axis=0).max() * np.array([[-0.06], [0.06]])
    extent = frame[1] - frame[0]
    scale = min(WIDTH / extent[0], TALLEST / extent[1])
    size = max(1, round(extent[0] * scale)), max(1, round(extent[1] * scale))

    def placed(box: Box) -> tuple[int, int, int, int]:
        left, top, right, bottom = map(round, ((np.reshape(box, (2, 2)) - frame[0]) * scale).ravel())
        return left, top, right, bottom

    if scene.photo:
        lit = with_moves(scene.photo, scene.entities, size)
    else:
        lit = Image.new("RGB", size, "#f3f4f6")
        pen = ImageDraw.Draw(lit)
        for entity in scene.entities:
            box = placed(entity.box)
            left, _, _, bottom = box
            pen.rounded_rectangle(box, 6, outline=MUTED, width=2)
            colour = entity.attributes.get("colour")
            name = f"{colour} {entity.label}" if isinstance(colour, str) else entity.label
            pen.text((left + 10, bottom - 10), " ".join(name.split())[:40], INK, font(20), anchor="ld")
    stage = Image.blend(lit, Image.new("RGB", size, STAGE), 0.45 if marks and scene.photo else 0.1)
    for mark in marks:
        if mark.thing.mask is None:
            stage.paste(lit.crop(placed(mark.thing.box)), placed(mark.thing.box)[:2])
    pen = ImageDraw.Draw(stage)
    for mark, (colour, _) in zip(marks, styles, strict=True):
        if mark.thing.mask is None:
            pen.rounded_rectangle(placed(mark.thing.box), 6, outline=colour, width=5)
        else:
            draw_outline(stage, lit, mark.thing.mask, frame[0], scale, colour)
    _draw_moves(pen, [(placed(arrow.before.box), placed(arrow.after.box)) for arrow in arrows])
    taken: list[tuple[float, float, float, float]] = []
    for mark, (colour, ink) in zip(marks, styles, strict=True):
        tag = " ".join(mark.tag.split())[:40]
        taken.append(_free_corner(placed(mark.thing.box), pen.textlength(tag, font(28, bold=True)) + 24, taken, size))
        pen.rounded_rectangle(taken[-1], 6, fill=colour)
        pen.text((taken[-1][0] + 12, taken[-1][1] + 22), tag, ink, font(28, bold=True), anchor="lm")
    return stage


def _draw_moves(pen: ImageDraw.ImageDraw, moves: Sequence[tuple[Box, Box]]) -> None:
    """The box that each thing will fill, and an arrow to the pixel on which it will stand."""
    moves = [(before, after) for before, after in moves if before != after]
    for _, after in moves:
        pen.rounded_rectangle(after, 6, outline=COLOUR, width=3)
    for before, after in moves:
        draw_arrow(pen, centres(np.array(before)), np.array(foot_of_box(after), float))


def _free_corner(box: Box, width: float, taken: Sequence[Box], size: tuple[int, int]) -> Box:
    """Where a tag goes: above its box if there is room, and clear of the tags just before it."""
    height = 44
    spots = []
    for left, top in ((box[0], box[1] - height + 5), box[:2], (box[2] - width, box[1]), (box[0], box[3] - height)):
        left, top = max(0, min(left, size[0] - width)), max(0, min(top, size[1] - height))
        spots.append((left, top, left + width, top + height))

    def is_clear(spot: Box) -> bool:
        return not any(overlap(spot, tag) for tag in taken[-50:])

    return next(filter(is_clear, spots), spots[0])


def _caption(verdict: Verdict | None, phrase: str, reply: str) -> Image.Image:
    badge = font(28, bold=True).getlength(verdict.words) + 40 if verdict else 0
    asked = wrapped(f"\u201c{phrase.strip()}\u201d", font(38, bold=True), WIDTH - 3 * MARGIN - badge, most_lines=3)
    answered = wrapped(reply, font(32), WIDTH - 2 * MARGIN, most_lines=3)
    reply_top = MARGIN + 50 * len(asked) + 14
    caption = Image.new("RGB", (WIDTH, reply_top + 44 * len(answered) + MARGIN - 6), PAPER)
    pen = ImageDraw.Draw(caption)
    for number, line in enumerate(asked):
        pen.text((MARGIN, MARGIN + 50 * number), line, INK, font(38, bold=True))
    for number, line in enumerate(answered):
        pen.text((MARGIN, reply_top + 44 * number), line, MUTED, font(32))
    if verdict:
        colour, ink = STYLES[verdict.style]
        pen.rounded_rectangle((WIDTH - MARGIN - badge, MARGIN - 4, WIDTH - MARGIN, MARGIN + 48), 26, fill=colour)
        pen.text((WIDTH - MARGIN - badge / 2, MARGIN + 22), verdict.words, ink, font(28, bold=True), anchor="mm")
    return caption
