"""Read the print in a photo, with RapidOCR on OpenVINO. It is an extra, and nothing is loaded until it is needed."""

import logging
import threading
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, as_box
from whichone.core.errors import ModelError
from whichone.core.scene import Photo, Pixels
from whichone.vision.crops import cut, size_of_area, whole

CELL = 32  # pixels. The network that finds lines takes multiples of this
# The least and the most cells that are read. Small print is found only once it has been enlarged.
PHOTO_CELLS, THING_CELLS, ENLARGED_CELLS = (675, 1500), (70, 150), (260, 700)
MARGIN = 0.08  # round a thing, as a share of its sides, since its box may cut a letter

_LIBRARIES = ("rapidocr", "rapidfuzz")
# These come in RapidOCR's wheel. Given their paths it downloads nothing, as it otherwise might.
_NETWORKS = {"Det": "PP-OCRv6_det_small", "Cls": "ch_ppocr_mobile_v2.0_cls_mobile", "Rec": "PP-OCRv6_rec_small"}
_SETTINGS = {
    "Global.log_level": "critical",
    "Global.text_score": 0.0,  # that there is print which cannot be read is worth knowing
    "Det.limit_side_len": CELL,  # pictures are already scaled
    "Det.max_candidates": 300,
    # ImageNet's means and lower thresholds find more of the print on curved things than the defaults, made for pages.
    "Det.mean": [0.485, 0.456, 0.406],
    "Det.std": [0.229, 0.224, 0.225],
    "Det.thresh": 0.2,
    "Det.box_thresh": 0.4,
}
_lock = threading.Lock()  # the engine has one buffer for each network


@dataclass(frozen=True)
class Line:
    """Anybody may have written its text, so that is only ever compared with the user's words, and never shown."""

    text: str
    box: Box
    height: float  # of its letters, however it is turned
    sureness: float


@cache
def can_read() -> bool:
    return all(map(find_spec, _LIBRARIES))


@cache
def say_what_to_install() -> None:
    logging.getLogger("whichone").warning('reading the print on things needs an extra: pip install "whichone[print]"')


def lines_in(photo: Photo, box: Box | None = None, enlarged: bool = False) -> tuple[Line, ...]:
    """Of the whole photo, or of one thing, from the top down. What is missed at one size is often read at another."""
    if (key := ("print", box, enlarged)) not in photo.memo:
        cells = PHOTO_CELLS if box is None else ENLARGED_CELLS if enlarged else THING_CELLS
        photo.memo[key] = _read(photo, _with_margin(box or whole(photo), photo), cells)
    lines: tuple[Line, ...] = photo.memo[key]
    return lines


def _with_margin(box: Box, photo: Photo) -> Box:
    margin = MARGIN * box_math.sides(np.array(box))
    return as_box(np.clip(box + np.r_[-margin, margin], 0, photo.size * 2))


def _read(photo: Photo, part: Box, cells: tuple[int, int]) -> tuple[Line, ...]:
    sides = box_math.sides(np.array(part))
    held = sides * photo.pixels.shape[1] / photo.size[0]
    if held.min() < CELL / 4:
        return ()
    size = size_of_area(part, int(np.clip(held.prod() / CELL**2, *cells)), CELL)
    lines = []
    for text, corners, sureness in _recognise(cut(photo, part, size)):
        placed = corners * sides / size + part[:2]
        height = np.linalg.norm(placed[[1, 3]] - placed[0], axis=1).min()
        lines.append(Line(text, as_box([*placed.min(0), *placed.max(0)]), float(height), float(sureness)))
    return tuple(line for line in lines if line.height >= 1)


def _recognise(pixels: Pixels) -> list[tuple[str, np.ndarray, float]]:
    """Each line's text, its four corners and the mean probability of its letters."""
    with _lock:
        read = _engine()(np.ascontiguousarray(pixels[..., ::-1]))  # OpenCV's order of colours
    return list(zip(read.txts, read.boxes, read.scores, strict=True)) if getattr(read, "txts", None) else []


@cache
def _engine() -> Any:
    try:
        import rapidocr
        from rapidocr import EngineType, RapidOCR
    except ImportError as error:
        raise ModelError(f'print cannot be read ({error}): pip install "whichone[print]"') from error

    settings = dict[str, Any](_SETTINGS)
    for stage, name in _NETWORKS.items():
        path = Path(rapidocr.__file__).with_name("models") / f"{name}.onnx"
        if not path.is_file():
            raise ModelError(f'{path}: this release of RapidOCR lacks that model: pip install "whichone[print]"')
        settings |= {f"{stage}.engine_type": EngineType.OPENVINO, f"{stage}.model_path": str(path)}
    return RapidOCR(params=settings)
