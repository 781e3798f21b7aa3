"""A meaning that was written elsewhere, put as the built-in reader would have put it.

Nothing is dropped: what has no place where it stands becomes unheard, so that it is asked about.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from whichone.core.description import ADJUNCTS, EVERY, RELATED, Colour, Description, Rank, Relation, Said
from whichone.core.meaning import ARRANGING, Act, Meaning, Statement
from whichone.language.english import dictionary
from whichone.language.english.facts import IS, stem
from whichone.language.english.inflection import singular
from whichone.language.english.lexicon import BASIC_COLOUR, GRAMMAR, NOUNS, OWNER_OF, SIZE_OF
from whichone.language.reader.place_phrases import RANK_OF_RELATION

_ONLY_DESCRIBING = (*ADJUNCTS, RELATED)
_ONLY_IN_GOALS = ("there", "former")


def tidied(meaning: Meaning) -> Meaning:
    fullest = _fullest_mentions(meaning)

    def thing(said: Description) -> Description:
        is_only_a_pointer = not replace(said, type=None if said.type in GRAMMAR["pronouns"] else said.type).says_which
        return _thing(fullest.get(said.mention, said) if is_only_a_pointer else said)

    query, things = meaning.query, meaning.things
    acts = tuple(_act(act.with_things(thing)) for act in meaning.acts)
    if query:
        query = replace(query, about=query.about and thing(query.about), claim=query.claim and thing(query.claim))
    unheard = [words for act in acts for words in _misplaced(act)]
    if acts:
        used = {part.mention for act in acts for said in act.things for part in said.parts()} - {None}
        unheard += [said.type or "a thing" for said in things if said.mention not in used]
    return replace(
        meaning,
        acts=acts,
        things=() if acts else tuple(map(thing, things)),
        query=query,
        statements=tuple(
            Statement(thing(one.about), tuple(map(_said, one.said)), one.name and one.name.lower())
            for one in meaning.statements
        ),
        unheard=(*meaning.unheard, *unheard),
    )


def _fullest_mentions(meaning: Meaning) -> Mapping[int | None, Description]:
    described = (part for said in meaning.descriptions() for part in said.parts() if part.mention is not None)
    telling = [part for part in described if part.says_which and part.type not in GRAMMAR["pronouns"]]
    return {part.mention: part for part in reversed(telling)}


def _act(act: Act) -> Act:
    verb = act.verb.lower().strip() or {"other": "do", "handle": "touch"}.get(act.kind, act.kind)
    act = replace(act, verb=verb, by=act.by and act.by.lower(), particle=act.particle and act.particle.lower())
    if act.kind == "go" and act.themes:
        act = replace(act, themes=(), goal=(*(Relation("to", (theme,)) for theme in act.themes), *act.goal))
    if act.distance and act.kind not in ("again", "undo") and len(act.goal) == 1 and not act.goal[0].distance:
        act = replace(act, distance=None, goal=(replace(act.goal[0], distance=act.distance),))
    return act


def _misplaced(act: Act) -> Iterator[str]:
    if act.kind not in ARRANGING and (act.by or act.first or act.last):
        yield "the order of things"
    if act.distance and act.kind not in ("again", "undo"):
        yield "the distance"
    if act.times != 1 and act.kind != "undo":
        yield "how many times"
    yield from (place.name for place in act.goal if place.name in (*_ONLY_DESCRIBING, "from"))


def _thing(said: Description) -> Description:
    said = _with_noun(said.with_parts(_thing))
    said = _with_places(_with_qualities(said))
    stance = said.stance
    if stance:
        stance = replace(stance, facing=stance.facing and _thing(stance.facing), at=stance.at and _thing(stance.at))
    owner = said.owner and said.owner.lower()
    return replace(
        said, said=tuple(map(_said, said.said)), owner=OWNER_OF.get(owner, owner) if owner else None, stance=stance
    )


def _with_noun(said: Description) -> Description:
    noun = " ".join((said.type or "").lower().split())
    if noun in GRAMMAR["pronouns"]:
        return replace(said, type=GRAMMAR["pronouns"][noun])
    if noun in GRAMMAR["proforms"]:
        proform, implied = GRAMMAR["proforms"][noun]
        return replace(said, type=None, proform=proform, determiner=EVERY if implied == "all" else said.determiner)
    lead, _, head = noun.rpartition(" ")
    if said.determiner.take != 1 and head not in NOUNS["pairs"] and not said.words:
        noun = f"{lead} {singular(head)}".strip()
    return replace(said, type=noun or None)


def _with_qualities(said: Description) -> Description:
    """A colour or a size may have been listed as an attribute, and a pattern as a colour."""
    colours = [replace(one, names=tuple(name.lower() for name in one.names)) for one in said.colours]
    unknown = [one for one in colours if len(one.names) == 1 and one.names[0] not in BASIC_COLOUR]
    attributes = [*(words.lower() for words in said.attributes), *(one.names[0] for one in unknown)]
    if said.words:  # the built-in reader had its reasons
        return replace(said, attributes=tuple(words.lower() for words in said.attributes))
    sizes = [Rank(SIZE_OF[word][0], strict=SIZE_OF[word][1]) for word in attributes if word in SIZE_OF]
    return replace(
        said,
        colours=(
            *(one for one in colours if one not in unknown),
            *(Colour((word,)) for word in attributes if word in BASIC_COLOUR),
        ),
        attributes=tuple(words for words in attributes if words not in BASIC_COLOUR and words not in SIZE_OF),
        ranks=(*said.ranks, *sizes),
    )


def _with_places(said: Description) -> Description:
    """A relation with no landmark is a rank, and a rank with one is a relation."""
    relations, ranks, unheard = list[Relation](), list[Rank](), list(said.unheard)
    for place in said.relations:
        if len(place.landmarks) > 1 and place.name != "between":
            relations += [replace(place, landmarks=(one,)) for one in place.landmarks]
        elif place.landmarks or place.marker == "there" or (place.name in _ONLY_IN_GOALS and not said.type):
            relations.append(place)
        elif place.name in RANK_OF_RELATION:
            ranks.append(Rank(RANK_OF_RELATION[place.name], anchor=place.anchor))
        else:
            unheard.append(place.name)
    for rank in said.ranks:
        is_by_distance = rank.key in ("closest", "farthest")
        if is_by_distance and rank.landmark is None:
            ranks.append(replace(rank, key="front" if rank.key == "closest" else "back"))
        elif is_by_distance and rank.landmark and rank.landmark.person:
            ranks.append(
                Rank("front" if rank.key == "closest" else "back", rank.nth, True, anchor=rank.landmark.person)
            )
        elif rank.landmark and not is_by_distance:
            ranks.append(replace(rank, landmark=None))
            relations.append(
                Relation(
                    "among" if rank.landmark.determiner.take != 1 or rank.landmark.shape else RELATED, (rank.landmark,)
                )
            )
        else:
            ranks.append(rank)
    return replace(said, relations=tuple(relations), ranks=tuple(ranks), unheard=tuple(unheard))


def _said(said: Said) -> Said:
    def stemmed(word: str) -> str:
        return stem(word.lower()) if dictionary.is_word(word.lower()) else word.lower()

    verb, subject = stemmed(said.verb), said.subject and said.subject.lower()
    extras = tuple(word.lower() if verb == IS else stemmed(word) for words in said.extras for word in words.split())
    return Said(verb, OWNER_OF.get(subject, subject) if subject else None, said.negated, extras)
