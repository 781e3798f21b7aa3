"""Draw a room from above and a little to one side. Its floor and walls lie flat, so that they hide nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from whichone.core.boxes import Box, Floats
from whichone.core.colours import rgb_of
from whichone.core.pose import Pose
from whichone.core.scene import UNNAMED, Entity, Scene
from whichone.language import ENGLISH
from whichone.render.arrows import COLOUR, Arrow, curve_between, draw_arrow
from whichone.render.camera import FACES, UNDERSIDE, Camera, corners_of, turned
from whichone.render.ground import ground_of
from whichone.render.labels import Labels
from whichone.render.occlusion import Owners, hidden_by_each, lie_before
from whichone.render.text import font
from whichone.space.layout import Layout
from whichone.space.solids import Solids, to_the_left

Rgb = tuple[int, int, int]

FINE = 2  # Pillow does not smooth lines, so shapes are drawn this much larger and reduced
MARGIN = 70
ELEVATION, ASIDE = np.radians(48), np.radians(18)  # from the side a little, so that two sides of a box show
BACKDROP, FLOOR, GRID, WALL = (243, 244, 246), (255, 255, 255), (228, 230, 235), (150, 156, 168)
PLAIN, EDGE, INK, WHITE = (196, 203, 214), (70, 76, 88), (22, 24, 29), (255, 255, 255)
ROBOT, PERSON = (0, 114, 178), (170, 68, 153)
GLASS = 50  # the opacity, of 255, of a thing that would hide others
DOT = 9  # the radius of a thing without a size
SMALL = 45  # pixels across
LEAST_SHOWN = 0.3  # a lit thing of which less shows is outlined over what hides it
MOST_NAMED, MOST_TAGGED = 120, 40
MOST_KEPT_CLEAR = 4  # arrows; among more, a tag might find no free place
LONGEST_NAME = 28
NOUNS = ENGLISH.nouns


@dataclass(frozen=True)
class Highlight:
    entity: Entity
    tag: str
    colour: str
    ink: str


def draw_room(
    scene: Scene,
    highlights: Sequence[Highlight],
    width: int,
    tallest: int,
    with_ids: bool = False,
    arrows: Sequence[Arrow] = (),
) -> Image.Image:
    """Things without a position are left out."""
    things = [entity for entity in scene.by_size if entity.centre]
    if not things:
        return Image.new("RGB", (width, 2 * MARGIN), BACKDROP)
    drawing = _Drawing(scene, things, highlights, arrows, width, tallest)
    drawing.ground()
    drawing.things()
    drawing.poses()
    drawing.moves()
    return drawing.lettered(with_ids)


class _Drawing:
    def __init__(
        self,
        scene: Scene,
        things: list[Entity],
        highlights: Sequence[Highlight],
        arrows: Sequence[Arrow],
        width: int,
        tallest: int,
    ) -> None:
        self._things = things
        row_of = {entity.id: row for row, entity in enumerate(things)}
        self._lit = [(row_of[one.entity.id], one) for one in highlights if one.entity.id in row_of]
        self._is_structure = np.array([NOUNS.is_structure(entity.label) for entity in things])
        self._layout = Layout(Solids.of(things), np.array([NOUNS.is_wall(entity.label) for entity in things]))
        self._ground = ground_of(self._layout.everything, self._layout.floor, self._is_structure)
        self._solids = self._ground.solids
        self._corners = corners_of(self._solids)
        stated = (scene.viewpoint, "robot" if scene.speaker else "viewpoint", ROBOT), (scene.speaker, "speaker", PERSON)
        self._poses = [(pose, name, colour) for pose, name, colour in stated if pose]
        shown = [self._floor(), self._corners[~self._is_structure], *(self._corners[row] for row, _ in self._lit)]
        shown += [self._standing(pose) for pose, _, _ in self._poses]
        self._arrows = [arrow for arrow in arrows if arrow.before.centre and arrow.after.centre]
        self._ends = [corners_of(Solids.of([arrow.after]))[0] for arrow in self._arrows]
        points = np.concatenate([own.reshape(-1, 3) for own in (*shown, *self._ends)])
        self._camera, height = self._aimed().fitted(points, width, tallest, MARGIN)
        self._flat = self._camera.project(self._corners)
        self._image = Image.new("RGB", (FINE * width, FINE * height), BACKDROP)
        self._pen, self._labels = ImageDraw.Draw(self._image, "RGBA"), Labels((width, height))

    def ground(self) -> None:
        """The floor with a grid, and on it the walls and the places of things that are off it."""
        layout, project = self._layout, self._camera.project
        self._polygon(project(self._floor()), FLOOR, GRID)
        for axis, across in ((0, 2), (2, 0)):
            ends = np.array([layout.bounds[side] * layout.directions[side] for side in (across, across + 1)])
            first, last = np.ceil(-layout.bounds[axis + 1] / self._square), layout.bounds[axis] / self._square
            for along in np.arange(first, last) * self._square:
                self._line(project(self._on_floor(ends + along * layout.directions[axis])), GRID, 1)
        for row in np.flatnonzero(layout.is_wall):
            solid = self._solids[np.array(row)]
            half_way = solid.heading if solid.half[0] > solid.half[1] else to_the_left(solid.heading)
            ends = solid.centre[:2] + np.outer((-1, 1), half_way) * solid.half[:2].max()
            self._line(project(self._on_floor(ends)), WALL, 6)
        for row in np.flatnonzero(~self._is_structure & ~self._solids.is_point & ~self._ground.is_table):
            self._polygon(project(self._on_floor(self._corners[row, UNDERSIDE, :2])), (*EDGE, 22))

    def things(self) -> None:
        lit = dict(self._lit)
        for row in self._order:
            colour, opacity = colour_of(self._things[row]), GLASS if self._is_glass[row] else 240
            if row in lit:
                self._thing(row, colour or _mixed(_rgb(lit[row].colour), WHITE, 0.45), max(opacity, 150), EDGE)
                self._outline(row, _rgb(lit[row].colour))
            else:
                faded = _mixed(colour or PLAIN, WHITE, 0.5 if lit else 0.25)
                self._thing(row, faded, opacity, _mixed(EDGE, WHITE, 0.4 * self._is_glass[row]))
        for row, highlight in self._lit:
            if self._is_structure[row] or (len(self._lit) <= MOST_TAGGED and self._is_hidden(row)):
                self._outline(row, _rgb(highlight.colour))

    def poses(self) -> None:
        """Each is a dot on the floor, with an arrow the way that it faces."""
        for pose, _, colour in self._poses:
            place = self._standing(pose)
            start, ahead = self._camera.project(np.array([place, place + np.append(self._forward_of(pose), 0)]))
            way = (ahead - start) / np.linalg.norm(ahead - start)
            self._line(np.array([start, start + 36 * way]), colour, 5)
            self._polygon(start + np.array([(52, 0), (32, 11), (32, -11)]) @ np.array([way, to_the_left(way)]), colour)
            self._dot(start, 13, colour, WHITE, 3)
            self._labels.reserve(_around(np.array([start + 16 * way, start + 52 * way]), 8))

    def moves(self) -> None:
        """The outline that each thing will fill, and an arrow to it."""
        for corners in map(self._camera.project, self._ends):
            for face in FACES.values():
                self._polygon(corners[list(face)], (*_rgb(COLOUR), 40), ROBOT)
            self._labels.reserve(_around(corners, 4))
        for arrow in self._arrows:
            start, end = self._camera.project(np.array([arrow.before.centre, arrow.after.centre]))
            draw_arrow(self._pen, start, end, FINE)
            if len(self._arrows) <= MOST_KEPT_CLEAR:
                for place in curve_between(start, end)[::4]:
                    self._labels.reserve(_around(place[None], 5))

    def lettered(self, with_ids: bool) -> Image.Image:
        picture = self._image.reduce(FINE)
        pen = ImageDraw.Draw(picture, "RGBA")
        key = f"grid: {self._square:g} m"
        self._labels.reserve(pen.textbbox((16, picture.height - 12), key, font(18), anchor="ld"))
        pen.text((16, picture.height - 12), key, EDGE, font(18), anchor="ld")
        for row, highlight in self._lit[:MOST_TAGGED]:
            self._tag(pen, self._patch(row), highlight.tag, _rgb(highlight.colour), highlight.ink, 26)
        for row, _ in self._lit[:MOST_TAGGED]:  # no other thing's name goes on a lit one
            self._labels.reserve(self._patch(row))
        named = self._named(with_ids)
        for row in filter(self._is_small, named):  # nor on one that it would cover
            self._labels.reserve(self._box(row))
        for pose, name, colour in self._poses:
            self._tag(pen, _around(self._camera.project(self._standing(pose)[None]), 14), name, colour, "white", 20)
        for row in named:
            entity = self._things[row]
            self._name(pen, row, f"{entity.id} {entity.label}" if with_ids else entity.label)
        return picture

    # Where things are

    def _aimed(self) -> Camera:
        """From behind whoever looks, so that their left is the picture's; else from the side that hides least."""
        forwards = [self._forward_of(pose) for pose, _, _ in self._poses[:1]] or list(self._layout.directions[::-1])
        if self._solids.is_point.all() and not np.ptp(self._solids.centre[:, 2]):
            return Camera(forwards[0 if self._poses else 1], np.pi / 2)
        cameras = [
            Camera(np.cos(turn) * forward + np.sin(turn) * to_the_left(forward), ELEVATION)
            for forward in forwards
            for turn in (ASIDE, -ASIDE)
        ]
        return min(cameras, key=lambda camera: hidden_by_each(self._solids[~self._is_structure], camera).sum())

    @cached_property
    def _order(self) -> list[int]:
        rows = np.flatnonzero(~self._is_structure)
        return list(rows[self._camera.back_to_front(self._solids[rows])]) if len(rows) else []

    @cached_property
    def _is_glass(self) -> np.ndarray:
        is_glass = np.zeros(len(self._things), dtype=bool)
        is_glass[~self._is_structure] = hidden_by_each(self._solids[~self._is_structure], self._camera) > 1
        for pose, _, _ in self._poses:  # or whoever stands behind a door would seem to be painted on it
            place = self._standing(pose)
            is_glass |= lie_before(self._solids, place, self._camera)
        is_glass |= self._ground.is_table  # so that the grid shows
        return is_glass

    @cached_property
    def _owners(self) -> Owners:
        size = self._image.width // FINE, self._image.height // FINE
        return Owners(size, self._flat, sorted(self._order, key=lambda row: not self._is_glass[row]))

    def _patch(self, row: int) -> Box:
        """Where a thing shows, or would if it were not hidden."""
        if self._is_small(row):
            return self._box(row)
        return self._owners.patch_of(row) or self._box(row)

    def _is_hidden(self, row: int) -> bool:
        return bool(self._solids.is_point[row]) or self._owners.shown_share(row) < LEAST_SHOWN

    def _is_small(self, row: int) -> bool:
        return bool(np.ptp(self._flat[row], axis=0).max() < SMALL)

    def _floor(self) -> Floats:
        sides = self._layout.bounds[:, None] * self._layout.directions
        return self._on_floor(sides[[0, 0, 1, 1]] + sides[[2, 3, 3, 2]])

    def _on_floor(self, places: Floats) -> Floats:
        return np.column_stack([places, np.full(len(places), self._ground.level)])

    def _standing(self, pose: Pose) -> Floats:
        return np.array([*pose.position[:2], self._ground.level])

    def _forward_of(self, pose: Pose) -> Floats:
        return self._layout.view_from(pose).forward

    @property
    def _square(self) -> float:
        """The grid's side: a power of ten, in metres."""
        return float(10 ** np.floor(np.log10(max(self._layout.bounds.reshape(2, 2).sum(1).max(), 0.01) / 2.5)))

    def _box(self, row: int) -> Box:
        return _around(self._flat[row], DOT if self._solids.is_point[row] else 0)

    # Shapes

    def _thing(self, row: int, colour: Rgb, opacity: int, edge: Rgb) -> None:
        solid, flat = self._solids[np.array(row)], self._flat[row]
        if solid.is_point:
            self._line(np.array([flat[0], self._camera.project(self._on_floor(solid.centre[None, :2]))[0]]), WALL, 1)
            self._dot(flat[0], DOT, colour, EDGE, 1)
            return
        for normal, face in self._faces(row):
            shade = 0 if normal[2] else 0.17 + 0.1 * float(normal[:2] @ -to_the_left(self._camera.forward))
            self._polygon(flat[list(face)], (*_mixed(colour, INK, shade), opacity), edge)
        if self._things[row].yaw is not None and NOUNS.has_front(self._things[row].label):
            arrowhead = np.array([(0.55, 0.25, 1), (0.9, 0, 1), (0.55, -0.25, 1)]) * solid.half
            self._line(self._camera.project(solid.centre + turned(arrowhead, solid.heading)), edge, 2)

    def _outline(self, row: int, colour: Rgb) -> None:
        if self._solids.is_point[row]:
            self._dot(self._flat[row, 0], DOT + 6, None, colour, 5)
            return
        if self._is_small(row):  # thick edges would cover its colour
            self._pen.rounded_rectangle([FINE * side for side in _around(self._flat[row], 8)], 12, None, colour, 8)
            return
        for pen_colour, width in ((INK, 6), (colour, 4)):  # the dark rim shows it on a thing of its own colour
            for _, face in self._faces(row):
                self._line(self._flat[row, [*face, *face[:2]]], pen_colour, width)

    def _faces(self, row: int) -> list[tuple[Floats, tuple[int, ...]]]:
        """Those that are turned to the camera."""
        normals = turned(np.array(list(FACES), dtype=float), self._solids.heading[row])
        return [(own, face) for own, face in zip(normals, FACES.values(), strict=True) if own @ self._camera.gaze < 0]

    def _polygon(self, points: Floats, fill: tuple[int, ...], edge: Rgb | None = None) -> None:
        self._pen.polygon((FINE * points).ravel().tolist(), fill)
        if edge:
            self._line(np.vstack([points, points[:1]]), edge, 1)

    def _line(self, points: Floats, colour: Rgb, width: int) -> None:
        self._pen.line((FINE * points).ravel().tolist(), colour, FINE * width, joint="curve")

    def _dot(self, at: Floats, radius: int, fill: Rgb | None, edge: Rgb, width: int) -> None:
        self._pen.ellipse([FINE * side for side in _around(at[None], radius)], fill, edge, FINE * width)

    # Words

    def _named(self, with_ids: bool) -> list[int]:
        """The rarest kinds first, since those are the landmarks. Where names are crowded, the last go without."""
        labels = np.array([entity.label for entity in self._things])
        _, kinds, counts = np.unique(labels, return_inverse=True, return_counts=True)
        is_named = ~self._is_structure & ((labels != UNNAMED) | with_ids)
        is_one_kind = len(self._lit) > 1 and len({labels[row] for row, _ in self._lit}) == 1  # the caption names it
        is_named[[row for row, highlight in self._lit if highlight.tag.endswith(labels[row]) or is_one_kind]] = False
        rows = np.argsort(counts[kinds], kind="stable")
        return list(rows[is_named[rows]][:MOST_NAMED])

    def _name(self, pen: ImageDraw.ImageDraw, row: int, name: str) -> None:
        name, box = _short(name), self._patch(row)
        width = pen.textlength(name, font(17)) + 8
        fits_on_it = box[2] - box[0] >= 0.7 * width and box[3] - box[1] >= 22
        if spot := self._labels.place(box, width, 22, on_it=fits_on_it, rings=3 if self._is_small(row) else 1):
            _lead(pen, spot, box, EDGE, 1)
            pen.rounded_rectangle(spot, 4, (*WHITE, 200))
            pen.text(_middle(spot), name, INK, font(17), anchor="mm")

    def _tag(self, pen: ImageDraw.ImageDraw, box: Box, tag: str, colour: Rgb, ink: str, size: int) -> None:
        tag, face = _short(tag), font(size, bold=True)
        width, height = pen.textlength(tag, face) + 20, size + 12
        fits_on_it = box[2] - box[0] >= 1.5 * width and box[3] - box[1] >= 1.5 * height
        if spot := self._labels.place(box, width, height, on_it=fits_on_it):
            _lead(pen, spot, box, INK, 2)
            pen.rounded_rectangle(spot, 6, colour, INK)
            pen.text(_middle(spot), tag, ink, face, anchor="mm")


def _lead(pen: ImageDraw.ImageDraw, spot: Box, thing: Box, colour: Rgb, width: int) -> None:
    """A line from a label to its thing, unless it lies on it."""
    (x, y), (left, top, right, bottom) = _middle(spot), thing
    if not (left <= x <= right and top <= y <= bottom):
        to_x, to_y = _middle(thing)
        if max(right - left, bottom - top) < SMALL:  # stop at its edge
            to_x, to_y = min(max(x, left), right), min(max(y, top), bottom)
        pen.line((min(max(to_x, spot[0]), spot[2]), min(max(to_y, spot[1]), spot[3]), to_x, to_y), colour, width)


def colour_of(entity: Entity) -> Rgb | None:
    if measured := rgb_of(entity.attributes.get("colour")):
        red, green, blue = (round(255 * part) for part in measured)
        return red, green, blue
    qualities = ENGLISH.qualities
    names = [name for colour in qualities.listed_colours(entity) for name in colour.names]
    return _rgb(names[0] if names[0] in ImageColor.colormap else qualities.basic(names[0])) if names else None


def _rgb(colour: str) -> Rgb:
    red, green, blue, *_ = ImageColor.getrgb("saddlebrown" if colour == "brown" else colour)  # CSS's brown is a red
    return red, green, blue


def _mixed(colour: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = (round(own + share * (theirs - own)) for own, theirs in zip(colour, other, strict=True))
    return red, green, blue


def _around(points: Floats, margin: float) -> Box:
    (left, top), (right, bottom) = points.min(0) - margin, points.max(0) + margin
    return left, top, right, bottom


def _middle(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def _short(text: str) -> str:
    return " ".join(text.split())[:LONGEST_NAME]
