"""A conversation's replies, where what has been said makes them differ from `point`'s."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from whichone.agent.binding import Binder, is_pronoun
from whichone.agent.replies import Reply, confirming, reply_to
from whichone.agent.understanding import Meaning
from whichone.core.description import Description
from whichone.core.outcome import Outcome
from whichone.core.scene import Entity, Scene
from whichone.language import ENGLISH
from whichone.language.english.amounts import counted, listing
from whichone.listener.resolution import resolve
from whichone.speaker.properties import noun_for
from whichone.speaker.questions import contrast


def respond(meaning: Meaning, outcome: Outcome, binder: Binder) -> Reply:
    if remark := meaning.remark or (_why_missing(meaning, binder) if outcome == "missing" else None):
        return Reply(remark)
    reply = reply_to(meaning.resolution, outcome, binder.context)
    if outcome == "found":
        return Reply(_acknowledgement(meaning, binder) or reply.text)
    if meaning.is_bare_yes and reply.options[1:]:  # that does not answer "this or that?"
        first, *others = (entity for option in reply.options for entity in option.entities)
        return confirming([first], others, meaning.known.type, binder.context)
    return reply


def census(entities: Sequence[Entity]) -> str:
    counts = Counter(ENGLISH.nouns.name_of(entity.label) for entity in entities)
    return listing(
        [counted(count, noun) for noun, count in counts.most_common(8)] + ["more"] * (len(counts) > 8), "and"
    )


def spoken(name: str) -> str:
    """A given name has an article, or is a proper name."""
    return name if name.startswith("the ") else name.title()


def _acknowledgement(meaning: Meaning, binder: Binder) -> str | None:
    """It names the thing afresh unless the line did, so that the user hears whether it is the right one."""
    (first, *more), known, note = meaning.resolution.referents("found"), meaning.known, meaning.note
    if more:
        return f"{'Noted, of' if note else 'Here are'} {census([first, *more])}."
    if note and note.name:
        return f"I'll call it {spoken(note.name)}."
    is_plain = meaning.resolution.description == meaning.said and str(known.type) in meaning.said.words
    if is_plain and not note:
        return None
    if name := binder.memory.name_of(first.id):
        which = spoken(name)
    else:
        noun = known.type or noun_for(first, binder.context)
        rivals = [
            other for other in binder.context.scene.entities if other.label == first.label and other.id != first.id
        ]
        which = ENGLISH.realise(
            (known if is_plain else contrast(first, rivals, noun, binder.context)) or Description(type=noun)
        )
    return f"Noted: {which}." if note else f"Here is {which}."


def _why_missing(meaning: Meaning, binder: Binder) -> str | None:
    description, memory = meaning.resolution.description, binder.memory
    landmark = meaning.resolution.shortfall().absent_landmark
    if gone := memory.gone and _gone(landmark or description, binder):
        entity, name = memory.gone[gone], memory.name_of(gone)
        called = [pact for pact in memory.pacts.get(gone, []) if pact.split()[-1] != "thing"]
        which = spoken(name) if name else max(called, key=len, default=f"the {ENGLISH.nouns.name_of(entity.label)}")
        return f"{which[0].upper()}{which[1:]} has gone."
    if any(part.among == frozenset() for part in description.parts()):
        if any(map(is_pronoun, meaning.said.parts())) and not memory.focus:
            return "I don't know what that refers to yet. Name the thing first."
        return f"I don't remember that being said of any {description.type or 'thing'}."
    if description.excluded and description.excluded[-1].among and not meaning.known.is_modified:
        return f"I don't see another {description.type or 'one'}."
    return None


def _gone(description: Description, binder: Binder) -> str | None:
    """The thing that is meant, if an earlier view had it."""
    gone = binder.memory.gone
    if description.among is not None:
        return min(description.among & gone.keys(), default=None)
    if named := [name for name in gone if description.type and binder.shortens(description, name)]:
        return named[-1]
    unplaced = Description(type=description.type, colours=description.colours, attributes=description.attributes)
    earlier = resolve([unplaced], replace(binder.context, scene=Scene(tuple(gone.values())), likeness=None))
    is_about_place = "relation" in description.pattern and resolve([unplaced], binder.context).outcome() != "missing"
    return earlier.candidates[0][0].id if earlier.outcome() != "missing" and not is_about_place else None
