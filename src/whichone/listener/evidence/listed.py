"""Judge colours and attributes by what a scene lists."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from whichone.core.description import SIZES, Colour, Description
from whichone.language import ENGLISH
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.proposals.names import numbers_of

QUALITIES = ENGLISH.qualities


def require_listed_colours(colours: Sequence[Colour], found: Candidates) -> np.ndarray:
    """A listed colour is final. Returns which candidates would have to be looked at, since they list none."""
    if not colours:
        return np.zeros(len(found.entities), dtype=bool)
    listed = [QUALITIES.colour_words(entity) for entity in found.entities]
    in_use = set().union(*listed)
    for colour in colours:
        accepted, refused = QUALITIES.words_for(colour, in_use), QUALITIES.words_against(colour)
        found.fit.require([not words or bool(words & accepted and not words & refused) for words in listed])
    return np.array([not words for words in listed], dtype=bool)


def require_number(number: int | None, found: Candidates) -> list[str]:
    """For "bin two". Returns the number, as unused, if none of these things has one."""
    if number is None:
        return []
    numbers = [numbers_of(entity) for entity in found.entities]
    if not any(numbers):
        return [str(number)]
    found.fit.require([number in own for own in numbers])
    return []


def unlisted(texts: Sequence[str], found: Candidates) -> np.ndarray:
    """Which candidates do not list all of these."""
    return np.array([not all(QUALITIES.is_listed(text, entity) for text in texts) for entity in found.entities])


def with_listed_sizes(description: Description, context: Context) -> Description:
    """Where a scene lists sizes, "small" is what it says is small, whatever the boxes suggest."""
    plain = [rank for rank in description.ranks if rank.key in SIZES and not rank.strict]
    if not plain:
        return description
    noun = description.type
    kin = (entity for entity in context.scene.entities if noun is None or ENGLISH.nouns.is_kin(noun, entity.label))
    in_use = {size.lower() for entity in kin if isinstance(size := entity.attributes.get("size"), str)}
    if not in_use:
        return description
    words = [max(QUALITIES.size_words(rank.key), key=in_use.__contains__) for rank in plain]
    ranks = tuple(rank for rank in description.ranks if rank not in plain)
    return replace(description, attributes=(*description.attributes, *words), ranks=ranks)
