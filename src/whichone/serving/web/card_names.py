"""What the page calls each thing of a conversation, on its card and in a command's steps."""

from whichone.agent.conversation import Conversation, show_names, state_of
from whichone.core.description import Description
from whichone.dialogue import State, own_names
from whichone.dialogue.replies.display_names import Namer
from whichone.dialogue.replies.references import told_apart
from whichone.language import ENGLISH

_MOST_AS_IN_REPLIES = 12  # of the things last spoken of; in a photo, each may cost a crop


def names_in(state: State) -> dict[str, str]:
    """By id, also for what has gone. A name that the user has given comes before ours."""
    scene, gone = state.scene, state.memory.gone.values()
    among_all = Namer([*scene.entities, *gone], scene)
    names = {one: ENGLISH.realise(name) for one, name in _cards(state).items()}
    names |= {thing.id: among_all.phrase(thing) for thing in gone}
    given = {bearer: ENGLISH.replies.name(name.text) for name, bearer in state.memory.names.items()}
    return names | {one: name for one, name in given.items() if one in names}


def hold_to_cards(talk: Conversation) -> None:
    """Before a turn, in which the user may say what a card says."""
    if not talk.scene.is_room:
        show_names(talk, own_names.unshared(_cards(state_of(talk))))


def has_modifiers(description: Description) -> bool:
    return description != Description(type=description.type)


def _cards(state: State) -> dict[str, Description]:
    """What has been spoken of is called what the replies call it, where that tells it from all else."""
    scene, names = state.scene, own_names.quick_names(state)
    spoken_of = [scene.by_id[one] for one in state.memory.pacts if one in scene.by_id]
    for thing in spoken_of[-_MOST_AS_IN_REPLIES:]:
        as_in_replies = told_apart(thing, None, state.context)
        says_enough = as_in_replies.type and (has_modifiers(as_in_replies) or not has_modifiers(names[thing.id]))
        is_free = as_in_replies not in names.values() and own_names.may_name(as_in_replies, thing, state)
        if says_enough and is_free:
            names[thing.id] = as_in_replies
    return names
