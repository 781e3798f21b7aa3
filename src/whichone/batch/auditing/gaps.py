"""The parts of a phrase that whichone could not judge. They are its own failures, and no faults of the data."""

from dataclasses import dataclass

from whichone.core.scene import Scene
from whichone.language import ENGLISH
from whichone.listener.context import Context
from whichone.listener.match import Match
from whichone.listener.part_effects import LIKELY
from whichone.listener.resolution import Resolution


@dataclass(frozen=True)
class Gaps:
    unheard: tuple[str, ...] = ()
    landmark: str | None = None  # one that the scene does not list
    idle: tuple[str, ...] = ()  # those of the unheard words that could not have changed the answer

    def __bool__(self) -> bool:
        return bool(self.unheard or self.landmark)

    @property
    def may_mislead(self) -> bool:
        return bool(self.landmark) or self.unheard != self.idle


def gaps_in(resolution: Resolution, context: Context) -> Gaps:
    description, scene = resolution.description, context.scene
    unknown = [] if description.type is None or _is_a_noun(description.type, scene) else [description.type]
    weighed = _weighed_by_habit(resolution, context)
    unjudged = [words for words in resolution.unheard if not weighed.issuperset(words.split())]
    unheard = tuple(dict.fromkeys([*unjudged, *unknown]))
    idle = tuple(words for words in unheard if _only_describes_a_sole_landmark(words, resolution.match))
    return Gaps(unheard, _unlisted_landmark(resolution, scene), idle)


def _only_describes_a_sole_landmark(words: str, matched: Match) -> bool:
    """As "double" does in "by the double door", where there is one door."""
    described = [one for one in matched.landmarks if words in one.description.attributes]
    are_sole = all((one.kind_fit >= LIKELY).sum() == 1 for one in described)
    return bool(described) and are_sole and words not in (*matched.description.attributes, *matched.description.unheard)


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


def _weighed_by_habit(resolution: Resolution, context: Context) -> set[str]:
    """In a scan, words that nothing can confirm ("open") still shift the odds. Alone they are no grounds for blame."""
    parts = resolution.match.parts
    if not context.scene.source.is_partial or all(part.truth is None for part in parts):
        return set()
    cues = (cue for part in parts if part.cues[0] == "word" for cue in part.cues if cue in context.model.cues)
    return {cue.removeprefix("word ") for cue in cues if cue.startswith("word ")}
