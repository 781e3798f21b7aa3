"""What the page calls each thing of a conversation, on its card and in a command's steps."""

from collections import Counter

from whichone.core.description import Description
from whichone.dialogue import State
from whichone.dialogue.acknowledging import told_apart
from whichone.dialogue.naming import Namer
from whichone.language import ENGLISH

_MOST_AS_IN_REPLIES = 12  # of the things last spoken of; in a photo, each may cost a crop


def names_in(state: State) -> dict[str, str]:
    """By id. What has been spoken of is called what the replies call it, and the rest get a quicker name."""
    scene, gone = state.scene, state.memory.gone.values()
    among_present, among_all = Namer(scene.entities, scene), Namer([*scene.entities, *gone], scene)
    names = {thing.id: among_present.phrase(thing) for thing in scene.entities}
    names |= {thing.id: among_all.phrase(thing) for thing in gone}
    given = {bearer: ENGLISH.replies.name(name.text) for name, bearer in state.memory.names.items()}
    return names | _as_in_replies(state) | {one: name for one, name in given.items() if one in names}


def has_modifiers(description: Description) -> bool:
    return description != Description(type=description.type)


def _as_in_replies(state: State) -> dict[str, str]:
    """Without those that a reply could not tell from their like."""
    scene = state.scene
    spoken_of = [scene.by_id[one] for one in state.memory.pacts if one in scene.by_id]
    counts = Counter(thing.label for thing in scene.entities)
    names = {}
    for thing in spoken_of[-_MOST_AS_IN_REPLIES:]:
        description = told_apart(thing, None, state.context)
        if has_modifiers(description) or counts[thing.label] == 1:
            names[thing.id] = ENGLISH.realise(description)
    return names
