"""Entities as scene files and programs list them."""

import dataclasses
import logging
from collections.abc import Mapping
from typing import Any

import numpy as np

from whichone.core import limits
from whichone.core.boxes import Box
from whichone.core.colours import rgb_of
from whichone.core.errors import InputError
from whichone.core.scene import UNNAMED, Entity
from whichone.formats import fields
from whichone.formats.files import naming
from whichone.formats.masks import mask_from
from whichone.formats.poses import SOLID_KEYS, solid_of

_FIELDS = tuple(field.name for field in dataclasses.fields(Entity))


def entities_from(items: list[Any], size: tuple[int, int] | None, skip_empty: bool = False) -> tuple[Entity, ...]:
    """`size` is that of the photo, if there is one. Detectors give boxes of no area, which `skip_empty` leaves out."""
    fields.check_count(len(items))
    entities = []
    for number, item in enumerate(items, 1):
        if skip_empty and _is_empty(item):
            logging.getLogger("whichone").warning("skipped detection %d, whose box has no area", number)
        else:
            entities.append(_entity(item, number, size))
            with naming(f"entity {number}"):
                _check_colour(entities[-1])
    return fields.distinct(entities)


def gone_from(items: list[Any]) -> tuple[Entity, ...]:
    """What has left the many views of a conversation, which may be more than one scene can hold."""
    return fields.distinct(_entity(item, number, None) for number, item in enumerate(items, 1))


def made_up_ids(items: list[Any]) -> frozenset[str]:
    """The ids that `entities_from` gives to the items that have none."""
    return frozenset(f"e{n}" for n, item in enumerate(items, 1) if "id" not in fields.record(item, "an entity"))


def as_listed(item: Any) -> Any:
    """An Entity or its dictionary, with lists and numbers for any arrays and tensors."""
    stated = {key: getattr(item, key) for key in _FIELDS} if isinstance(item, Entity) else item
    if not isinstance(stated, Mapping):
        return stated
    listed = {key: value if key in ("data", "mask") else fields.plain(value) for key, value in stated.items()}
    if isinstance(attributes := listed.get("attributes"), Mapping):
        listed["attributes"] = {key: _plain_attribute(key, value) for key, value in attributes.items()}
    return listed


def is_plain(entity: Entity) -> bool:
    """Whether `as_listed` has nothing to convert."""
    values = (
        entity.id,
        entity.label,
        entity.xyxy,
        entity.score,
        entity.centre,
        entity.size,
        entity.yaw,
        entity.aliases,
    )
    are_fields_plain = all(fields.plain(value) is value for value in values)
    attributes = entity.attributes or {}
    is_mask_plain = not isinstance(entity.mask, np.ndarray)
    return (
        are_fields_plain
        and is_mask_plain
        and all(_plain_attribute(key, value) is value for key, value in attributes.items())
    )


def aliases_of(entity: Mapping[str, Any]) -> tuple[str, ...]:
    """One name counts as a list of one."""
    stated = entity.get("aliases", ())
    return tuple(fields.name(alias, "aliases") for alias in (stated if isinstance(stated, list | tuple) else [stated]))


def is_colour(value: Any) -> bool:
    """Whether it is words or a shade."""
    parts = value if isinstance(value, list | tuple) else [value]
    return all(isinstance(part, str) and "#" not in part for part in parts) or rgb_of(value) is not None


def _check_colour(entity: Entity) -> None:
    """A colour that is neither words nor a shade would fit no phrase, without a word."""
    if not is_colour(colour := entity.attributes.get("colour", ())):
        raise InputError(f'"colour" must be a word, "#rrggbb" or [r, g, b] from 0 to 255, not {fields.shown(colour)}')


def _plain_attribute(key: object, value: Any) -> Any:
    """An array that is not a colour is the program's own, such as an embedding."""
    return fields.plain(value) if isinstance(value, np.generic) or fields.key_of(key) in ("colour", "color") else value


def _is_empty(item: Any) -> bool:
    box = item.get("xyxy") if isinstance(item, Mapping) else None
    return isinstance(box, list | tuple) and len(box) == 4 and (box[0] == box[2] or box[1] == box[3])


def _entity(item: Any, number: int, size: tuple[int, int] | None) -> Entity:
    with naming(f"entity {number}"):
        entity = fields.record(item, "an entity")
        box = _box(entity, size)
        # Ignoring {"colour": "red"} beside the label would answer "the red cup" wrongly without a word.
        if stray := sorted(entity.keys() - {*_FIELDS, *SOLID_KEYS}):
            raise InputError(f'unknown key "{stray[0]}"; put it under "attributes" or "data"')
        attributes = fields.attributes(entity.get("attributes", {}))
        _check_depth([attributes, entity.get("data")])
        return Entity(
            id=fields.name(entity.get("id", f"e{number}"), "id"),
            label=fields.label(entity.get("label", UNNAMED) if size else fields.required(entity, "label"), "label"),
            xyxy=box,
            attributes=attributes,
            score=fields.probability(entity.get("score", 1), "score"),
            data=entity.get("data"),
            class_scores={
                key.replace("_", " "): fields.probability(score, "class_scores")
                for key, score in fields.record(entity.get("class_scores", {}), '"class_scores"').items()
            },
            aliases=aliases_of(entity),
            mask=mask_from(entity["mask"], size) if "mask" in entity else None,
            seen_xyxy=_seen_box(entity, size) if box else None,
            **solid_of(entity),
        )


def _box(entity: Mapping[str, Any], size: tuple[int, int] | None) -> Box | None:
    """In a photo everything has one. In a room a centre will do."""
    if "xyxy" in entity:
        return fields.box_within(fields.four_numbers(entity["xyxy"], "xyxy"), size)
    found = ", ".join(entity) or "nothing"
    if size is not None:
        raise InputError(f'no "xyxy" (found: {found}), which each thing in a photo needs')
    if "centre" not in entity and "center" not in entity:
        raise InputError(f'no "xyxy" or "centre" (found: {found})')
    return None


def _seen_box(entity: Mapping[str, Any], size: tuple[int, int] | None) -> Box | None:
    stated = entity.get("seen_xyxy")
    return None if stated is None else fields.box_within(fields.four_numbers(stated, "seen_xyxy"), size)


def _check_depth(values: list[Any]) -> None:
    """Refuse what could not be written into an answer again."""
    level = values
    for _ in range(limits.DATA_DEPTH + 1):
        containers = {id(value): value for value in level if isinstance(value, dict | list | tuple)}.values()
        if not containers:
            return
        level = [item for one in containers for item in (one.values() if isinstance(one, dict) else one)]
    raise InputError(f'"data" or "attributes" is nested deeper than the limit of {limits.DATA_DEPTH}')
