"""Where a COCO annotation lies in its photo."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from whichone.core.boxes import Box, Floats
from whichone.core.errors import InputError
from whichone.core.masks import Mask, extent_of
from whichone.formats import fields
from whichone.formats.masks import Size, filled, mask_from, rescaled


def shape_of(annotation: Mapping[str, Any], size: Size, scale: float) -> tuple[Box, Mask | None]:
    """`scale` leads from the size at which the photo was annotated to `size`. The box may have no area."""
    # "poly" holds the corners of Ultralytics' turned boxes. Tools that only draw boxes write all kinds of empty values.
    segmentation = annotation.get("segmentation") or annotation.get("poly")
    if isinstance(segmentation, Mapping) and segmentation.get("counts"):
        polygons, mask = [], _from_runs(segmentation, size, scale)
    else:
        polygons = [scale * corners for corners in _polygons(segmentation) or _turned_box(annotation)]
        mask = filled(polygons, size)
    if annotation.get("bbox") and not _turn_of(annotation):
        return _around(scale * _corners(annotation)), mask
    if polygons:
        return _around(np.vstack(polygons)), mask
    if isinstance(segmentation, Mapping):
        return (extent_of(mask) if mask else (0, 0, 0, 0)), mask
    if keypoints := annotation.get("keypoints"):
        return _around(scale * _seen(keypoints)), None
    raise InputError(f'no "bbox", "segmentation" or "keypoints" (found: {", ".join(annotation)})')


def is_from_cvat(annotation: Mapping[str, Any]) -> bool:
    """It says of every shape whether it is occluded."""
    return isinstance(attributes := annotation.get("attributes"), Mapping) and "occluded" in attributes


def _corners(annotation: Mapping[str, Any]) -> Floats:
    left, top, width, height = fields.four_numbers(annotation["bbox"], "bbox")
    right, bottom = left + max(width, 0), top + max(height, 0)
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])


def _turn_of(annotation: Mapping[str, Any]) -> float:
    """In radians. CVAT writes a box as it was before it was turned, clockwise about its centre."""
    degrees = annotation["attributes"].get("rotation") if is_from_cvat(annotation) else None
    return math.radians(fields.number(degrees or 0, "rotation"))


def _turned_box(annotation: Mapping[str, Any]) -> list[Floats]:
    if not ((turn := _turn_of(annotation)) and annotation.get("bbox")):
        return []
    corners, cos, sin = _corners(annotation), math.cos(turn), math.sin(turn)
    centre = corners.mean(0)
    return [centre + (corners - centre) @ np.array([[cos, sin], [-sin, cos]])]


def _polygons(segmentation: Any) -> list[Floats]:
    if not isinstance(segmentation, list) or not segmentation:
        return []
    listed = segmentation if isinstance(segmentation[0], list) else [segmentation]
    numbers = [_numbers(corners, "segmentation") for corners in listed]
    return [np.reshape(one, (-1, 2)) for one in numbers if one and len(one) % 2 == 0]


def _from_runs(segmentation: Mapping[str, Any], size: Size, scale: float) -> Mask | None:
    mask = mask_from(segmentation, size if scale == 1 else None)
    if mask is not None and not np.allclose(np.multiply(mask["size"], scale), size[::-1], rtol=0.02):
        raise InputError("the mask is not of the size at which the photo was annotated")
    return rescaled(mask, size)


def _seen(keypoints: Any) -> Floats:
    """Those that are not seen lie at the origin."""
    if len(numbers := _numbers(keypoints, "keypoints")) % 3:
        raise InputError('"keypoints" must have an x, a y and a visibility for each')
    points = np.reshape(numbers, (-1, 3))[:, :2]
    return points[points.any(1)] if points.any() else points


def _numbers(listed: Any, key: str) -> list[float]:
    return [fields.number(one, key) for one in fields.listed(listed, key)]


def _around(points: Floats) -> Box:
    left, top, right, bottom = (round(float(side), 2) for side in (*points.min(0), *points.max(0)))
    return left, top, right, bottom
