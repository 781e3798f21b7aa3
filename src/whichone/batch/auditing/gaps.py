"""The parts of a phrase that whichone could not judge. They are its own failures, and no faults of the data."""

from dataclasses import dataclass

from whichone.core.description import Description
from whichone.core.scene import Scene
from whichone.language import ENGLISH
from whichone.listener.resolution import Resolution
from whichone.listener.rooms.matcher import RoomMatch


@dataclass(frozen=True)
class Gaps:
    unheard: tuple[str, ...] = ()
    landmark: str | None = None  # one that the scene does not list

    def __bool__(self) -> bool:
        return bool(self.unheard or self.landmark)


def gaps_in(resolution: Resolution, scene: Scene) -> Gaps:
    description = resolution.description
    unknown = [] if description.type is None or _is_a_noun(description.type, scene) else [description.type]
    unjudged = [*_unstated(description, scene), *_only_by_habit(resolution)]
    unheard = tuple(dict.fromkeys([*resolution.unheard, *unknown, *unjudged]))
    return Gaps(unheard, _unlisted_landmark(resolution, scene))


def _unlisted_landmark(resolution: Resolution, scene: Scene) -> str | None:
    """The listener has not found it or, in an incomplete list, has set it aside. Nobody lists "the room"."""
    _, *landmarks = resolution.description.parts()
    set_aside = (one for one in landmarks if one.type and any(one.type in words for words in resolution.unheard))
    nouns = (one.type for one in (resolution.shortfall().absent_landmark, *set_aside) if one and one.type)
    return next((noun for noun in nouns if not (_lists(scene, noun) or ENGLISH.nouns.is_setting(noun))), None)


def _lists(scene: Scene, noun: str) -> bool:
    names = (*scene.labels, *(alias for entity in scene.entities for alias in entity.aliases))
    return any(ENGLISH.nouns.is_kin(noun, name) for name in names)


def _is_a_noun(noun: str, scene: Scene) -> bool:
    has_a_vector = ENGLISH.nouns.closeness(noun, [noun])[0] > 0
    return bool(has_a_vector) or _lists(scene, noun)


def _only_by_habit(resolution: Resolution) -> list[str]:
    """In a room, words that nothing can confirm ("open") still shift the odds. Alone they are no grounds for blame."""
    parts = resolution.match.parts if isinstance(resolution.match, RoomMatch) else []
    return [part.words for part in parts if part.words] if all(part.sort == "word" for part in parts) else []


def _unstated(description: Description, scene: Scene) -> list[str]:
    """Qualities on which a whole list without pixels is silent. The listener takes them as false of everything."""
    if scene.photo or scene.source.is_partial:
        return []
    qualities, things = ENGLISH.qualities, scene.entities
    attributes = [
        text
        for part in description.parts()
        for text in part.attributes
        if not any(qualities.is_listed(text, one) or qualities.is_denied(text, one, ()) for one in things)
    ]
    has_colours = any("colour" in one.attributes for one in things)
    return [*attributes, *(colour.names[0] for colour in description.colours if not has_colours)]
