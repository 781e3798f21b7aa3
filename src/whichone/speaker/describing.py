"""Name an entity. The model ranks the content patterns, and the listener checks the phrase for each in turn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce
from itertools import chain, islice, product

import numpy as np

from whichone.core.boxes import SAME_THING_IOU, iou, stack
from whichone.core.description import SIZES, Description
from whichone.core.dialogue import PATTERNS, Dialogue, Pattern, Utterance
from whichone.core.errors import InputError
from whichone.core.scene import Entity, Scene
from whichone.language import ENGLISH
from whichone.listener.context import Context
from whichone.listener.resolution import Resolution, resolve
from whichone.speaker.feature_table import PATTERN_OF, Table
from whichone.speaker.features import Situation
from whichone.speaker.history import History
from whichone.speaker.model import OPTIONS
from whichone.speaker.model_json import Speaker
from whichone.speaker.picture_places import counted_places, places_of
from whichone.speaker.properties import colours_of, noun_for, others_of
from whichone.speaker.rival_limits import FRINGE, Crowd
from whichone.speaker.rooms.colours import is_distinctive

RIVALS = 0.3, 0.5  # a place should rule out all that fit this well; failing that, all that the listener counts
MOST_PLACES = 8


@dataclass(frozen=True)
class Wording:
    description: Description
    distinguishing: bool


class Describer:
    """For one scene. It remembers what the listener made of each phrase."""

    def __init__(self, context: Context, speaker: Speaker) -> None:
        self._context, self._speaker, self._strangers = context, speaker, History(Dialogue(""))
        self._everything = Crowd(context.scene.by_size, context.scene.is_room)
        self._heard, self._fits, self._crowd = cache(self._hear), cache(self._fits_of), cache(self._crowd_of)

    def describe(
        self,
        entity: Entity,
        situation: Situation | None = None,
        pacts: Sequence[Description] = (),
        may_say: Callable[[Description], bool] = lambda _: True,
    ) -> Wording:
        """`pacts` are what the thing has been called, latest first. Their words are reused as long as they work."""
        situation = situation or self._first_mention(entity)
        is_first = situation.features["Mention_No"] == 1
        chances = (self._speaker.first if is_first else self._speaker.later).probabilities(Table.of([situation]))[0]
        # The noun is always said, so that a phrase stands on its own.
        pooled = {pattern: 0.0 for pattern in PATTERNS if "type" in pattern}
        for code, chance in zip(OPTIONS, chances, strict=True):
            pooled[PATTERN_OF[code] | {"type"}] += chance
        odds = {pattern: float(np.log(chance + 1e-9)) for pattern, chance in pooled.items()}
        own = Description(type=noun_for(entity, self._context))
        for base in dict.fromkeys([*(Description(type=pact.type) for pact in pacts if pact.type), own]):
            reused = (option for pact in pacts for option in self._reuse(base, pact, odds, situation))
            for option in chain(reused, self._recompute(entity, base, odds)):
                if may_say(option) and self._finds(entity, option):
                    return Wording(option, True)
        return Wording(self._best_effort(entity, own), False)

    def alternatives(self, entity: Entity, places: bool = True) -> Iterator[Description]:
        """Descriptions that lead back to the entity, those of the fewest attributes first. Some may repeat."""
        odds = {one: -float(len(one)) for one in PATTERNS if "type" in one and (places or "relation" not in one)}
        options = self._recompute(entity, Description(type=noun_for(entity, self._context)), odds)
        return (option for option in options if self._finds(entity, option))

    def _first_mention(self, entity: Entity) -> Situation:
        """In a crowd, a speaker takes in only what is near the thing."""
        view = Scene(tuple(self._everything.near(entity))) if self._everything.is_large else self._context.scene
        return self._strangers.situation(entity.id, Utterance(1, "", view=view))

    def _reuse(
        self, base: Description, pact: Description, odds: dict[Pattern, float], now: Situation
    ) -> list[Description]:
        """The partner's words are first accepted whole. After that, the model and brevity choose among their parts."""
        options = [_joined(base, chosen) for chosen in _subsets(_parts(pact))]
        said = int(now.features.get("Own_Mentions") or 0)
        if not said:
            return sorted(options, key=lambda option: -ENGLISH.realise.length(option))
        options += [
            replace(option, ranks=tuple(map(ENGLISH.realise.clipped, option.ranks)))
            for option in options
            if option.ranks
        ]
        cost = self._speaker.shortening.cost(said)
        return sorted(
            options, key=lambda option: cost * ENGLISH.realise.length(option) - odds[option.pattern | {"type"}]
        )

    def _recompute(self, entity: Entity, base: Description, odds: dict[Pattern, float]) -> Iterator[Description]:
        rivals = self._rivals(entity, base)
        if rivals is None:
            return
        others = others_of(entity, rivals, self._context)
        colours = dict.fromkeys(colours_of(entity, self._context, shaded) for shaded in (False, True))
        if self._context.scene.source.is_partial and not is_distinctive(entity, rivals):
            colours = {}
        options = {
            "colour": [Description(colours=own) for own in colours if own],
            "other": [*others[:2], *([_joined(Description(), others[:3])] if others[1:] else [])],
        }
        to_count = []
        for pattern in sorted(odds, key=lambda pattern: -odds[pattern]):
            for parts in product(*(options[name] for name in options if name in pattern)):
                so_far = _joined(base, parts)
                if "relation" not in pattern:
                    yield so_far
                    continue
                for least in RIVALS:
                    left = self._rivals(entity, so_far, least) or []
                    to_count.append((so_far, left))
                    yield from map(so_far.plus, islice(places_of(entity, left, self._context), MOST_PLACES))
        for so_far, left in to_count:
            yield from map(so_far.plus, self._counted(entity, left))

    def _best_effort(self, entity: Entity, base: Description) -> Description:
        """True, and as narrow as can be, although the listener would not single the entity out by it."""
        coloured = replace(base, colours=colours_of(entity, self._context))
        rivals = self._rivals(entity, coloured) or []
        return _joined(
            coloured, list(islice(chain(places_of(entity, rivals, self._context), self._counted(entity, rivals)), 1))
        )

    def _rivals(self, entity: Entity, description: Description, least: float = RIVALS[0]) -> list[Entity] | None:
        """What else the listener would take the words for; None if it would not take them for the entity at all."""
        fits = self._fits(description)
        if entity.id in self._context.scene.by_id:
            own = fits[entity.id][1] if entity.id in fits else 0
        else:
            own = next((fit for other, fit in fits.values() if self._is(other, entity)), 0)
        if own < 0.05:
            return None
        crowd = self._crowd(description, min(least, own))
        return [other for other in crowd.rivals_of(entity) if not self._is(other, entity)]

    def _fits_of(self, description: Description) -> dict[str, tuple[Entity, float]]:
        heard = self._heard(description)
        fits = zip(heard.match.found.entities, heard.match.contending, strict=True) if heard else ()
        return {entity.id: (entity, float(fit)) for entity, fit in fits}

    def _crowd_of(self, description: Description, least: float) -> Crowd:
        return Crowd(
            [entity for entity, fit in self._fits(description).values() if fit >= least], self._context.scene.is_room
        )

    def _counted(self, entity: Entity, rivals: Sequence[Entity]) -> Iterator[Description]:
        """Only the fringe of a crowd is among the rivals, so a count that goes past it would be wrong."""
        places = counted_places(entity, rivals, self._context)
        return (place for place in places if place.ranks[0].nth <= FRINGE or not self._everything.is_large)

    def _finds(self, entity: Entity, description: Description) -> bool:
        """The listener checks the description itself. Only one that passes is put into words and read back."""
        if not self._singles_out(entity, description):
            return False
        try:
            things = ENGLISH.read(ENGLISH.realise(description), self._context.names)[0].meaning.things
        except InputError:  # a label may be anything, and so make a phrase that is past the limits
            return False
        return len(things) == 1 and self._singles_out(entity, things[0])

    def _singles_out(self, entity: Entity, description: Description) -> bool:
        heard = self._heard(description)
        referents = heard.referents("found") if heard and heard.outcome() == "found" and not heard.unheard else []
        return len(referents) == 1 and self._is(referents[0], entity)

    def _is(self, other: Entity, entity: Entity) -> bool:
        """A search under another noun boxes the same thing a little differently."""
        if entity.id in self._context.scene.by_id:
            return other.id == entity.id
        return bool(iou(stack([other.box]), stack([entity.box])).item() >= SAME_THING_IOU)

    def _hear(self, description: Description) -> Resolution | None:
        try:
            return resolve(description, self._context)
        except InputError:  # it needs the position of a thing that has none
            return None


def _parts(description: Description) -> list[Description]:
    """The modifiers that can be dropped one by one. Places, as in "top left", stay together."""
    places = tuple(rank for rank in description.ranks if rank.key not in SIZES and rank.landmark is None)
    ranks = [(rank,) for rank in description.ranks if rank not in places] + ([places] if places else [])
    return [
        *([Description(colours=description.colours)] if description.colours else []),
        *(Description(attributes=(attribute,)) for attribute in description.attributes),
        *(Description(measures=(measure,)) for measure in description.measures),
        *([Description(owner=description.owner)] if description.owner else []),
        *([Description(number=description.number)] if description.number is not None else []),
        *(Description(ranks=together) for together in ranks),
        *(Description(relations=(relation,)) for relation in description.relations),
    ][:5]


def _subsets(parts: Sequence[Description]) -> Iterator[list[Description]]:
    for kept in product((False, True), repeat=len(parts)):
        yield [part for part, is_kept in zip(parts, kept, strict=True) if is_kept]


def _joined(base: Description, parts: Sequence[Description]) -> Description:
    return reduce(Description.plus, parts, base)
