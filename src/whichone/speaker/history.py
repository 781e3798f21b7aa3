"""What a dialogue has said so far, kept so that a reference's features cost the same however long it has run."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from whichone.core.dialogue import ATTRIBUTES, Dialogue, Mention, Pattern, Utterance
from whichone.core.scene import Scene
from whichone.speaker.features import Situation, Value
from whichone.speaker.visual import Standing, View, share


class _Said(NamedTuple):
    number: int  # among the dialogue's referring expressions
    mention: Mention
    utterance: Utterance


@dataclass
class _Chain:
    """A run of mentions: of one referent, by one speaker, or in the whole dialogue."""

    length: int = 0
    last: _Said | None = None
    last_use: dict[str, _Said] = field(default_factory=dict)
    uses: Counter[str] = field(default_factory=Counter)
    patterns: Counter[Pattern] = field(default_factory=Counter)  # of singular mentions with content
    marks: dict[str, Pattern] = field(default_factory=dict)  # precedents, by name
    by_speaker: dict[str, Pattern] = field(default_factory=dict)  # the latest comes last
    speakers: Counter[str] = field(default_factory=Counter)
    pact: list[str] = field(default_factory=list)  # who has used the latest pattern, without a break
    group: tuple[str, ...] = ()  # the referents of the last plural mention

    def add(self, said: _Said) -> None:
        mention, speaker, pattern = said.mention, said.utterance.speaker, said.mention.pattern
        self.length += 1
        self.last = said
        self.marks["last"] = pattern
        self.speakers[speaker] += 1
        self.uses.update(pattern)
        self.last_use |= dict.fromkeys(pattern, said)
        if mention.plural:
            self.group = mention.referents
        if pattern:
            self.marks["content"] = pattern
        if pattern and not mention.plural:
            if pattern != self.marks.get("single"):
                self.pact.clear()
            self.pact.append(speaker)
            self.patterns[pattern] += 1
            self.marks.setdefault("first", pattern)
            self.marks["single"] = pattern
            self.by_speaker.pop(speaker, None)
            self.by_speaker[speaker] = pattern


class History:
    """Ask for a reference's `situation`, and then `add` it. Pronouns and plurals are added like any other."""

    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self._all, self._later = _Chain(), _Chain()
        self._referents: dict[str, _Chain] = {}  # the one mentioned last comes last
        self._speakers: dict[str, _Chain] = defaultdict(_Chain)
        view = lru_cache(8)(lambda scene: View(scene, dialogue.tolerances))

        @lru_cache(64)
        def standing(referent: str, own: Scene | None, theirs: Scene | None) -> Standing:
            if not own:
                return Standing({})
            return view(own).standing(referent, view(theirs) if theirs else None)

        self._standing = standing

    def has(self, referent: str) -> bool:
        return referent in self._referents

    def add(self, mention: Mention, utterance: Utterance) -> None:
        said = _Said(self._all.length, mention, utterance)
        self._all.add(said)
        if any(map(self.has, mention.referents)):
            self._later.add(said)
            if mention.pattern:
                self._speakers[utterance.speaker].add(said)
        for referent in mention.referents:
            self._referents[referent] = self._referents.pop(referent, _Chain())
            self._referents[referent].add(said)

    def situation(self, referent: str, utterance: Utterance) -> Situation:
        chain, speaker, dialogue = self._referents.get(referent) or _Chain(), utterance.speaker, self._dialogue
        standing: Standing = self._standing(referent, utterance.view, utterance.partner_view)
        features = {
            **standing.features,
            "Ink_Orderliness": dialogue.ink,
            "Dyad_ID": dialogue.dyad,
            "Speaker_ID": dialogue.people.get(speaker),
            "Speaker_Role": utterance.role,
            "Dial_No": dialogue.number,
            **self._alignment(chain, utterance),
        }
        if chain.last:
            features |= self._intervening(chain.last, standing)
            features |= self._change(referent, chain.last, utterance, standing)
        precedents = {
            **chain.marks,
            "own": chain.by_speaker.get(speaker),
            "partner": next((chain.by_speaker[who] for who in reversed(chain.by_speaker) if who != speaker), None),
            "usual": max(reversed(chain.patterns), key=chain.patterns.__getitem__, default=None),
            "previous": self._all.marks.get("single"),
            "habit": self._later.by_speaker.get(speaker),
        }
        stated = {name: pattern for name, pattern in precedents.items() if pattern}
        return Situation(features, stated, standing.confusions, _head(referent, utterance.view, dialogue))

    def _alignment(self, chain: _Chain, utterance: Utterance) -> dict[str, Value]:
        features: dict[str, Value] = {"Mention_No": chain.length + 1}

        def distances(name: str, said: _Said | None) -> None:
            if said:
                features[f"{name}_Utts"] = utterance.number - said.utterance.number
                features[f"{name}_REs"] = self._all.length - said.number

        distances("Dist_Last_Mention", chain.last)
        if previous := self._all.last:
            features["Dist_Last_RE_Utts"] = utterance.number - previous.utterance.number
        if chain.last:
            features["Last_Men_Speaker_Same"] = chain.last.utterance.speaker == utterance.speaker
        own = self._speakers[utterance.speaker]
        for attribute in ATTRIBUTES:
            distances(f"Dist_Last_{attribute}_LM", chain.last_use.get(attribute))
            distances(f"Dist_Last_{attribute}_Dial", self._all.last_use.get(attribute))
            features[f"Last_Mention_{attribute}"] = attribute in chain.last.mention.pattern if chain.last else None
            features[f"Last_RE_{attribute}"] = attribute in previous.mention.pattern if previous else None
            features[f"Count_{attribute}_Dial"] = self._all.uses[attribute]
            features[f"Count_{attribute}_LM"] = chain.uses[attribute]
            features[f"Speaker_Rate_{attribute}"] = (own.uses[attribute] + 1) / (own.length + 2)
        return features

    def _intervening(self, last: _Said, standing: Standing) -> dict[str, Value]:
        def is_later(said: _Said | None) -> bool:
            return said is not None and said.number > last.number

        def has_repeated(other: str, attribute: str) -> bool:
            """Whether the other has since been described by an attribute in which it is like the referent."""
            is_alike = attribute in standing.shared.get(other, ())
            return is_alike and is_later(self._referents[other].last_use.get(attribute))

        since = list(takewhile(lambda other: is_later(self._referents[other].last), reversed(self._referents)))
        features: dict[str, Value] = {"Count_Intervening_LMs": len(since)}
        for attribute in standing.known:
            features[f"Prop_Intervening_{attribute}"] = share([has_repeated(other, attribute) for other in since])
        return features

    def _change(self, referent: str, last: _Said, utterance: Utterance, now: Standing) -> dict[str, Value]:
        chain = self._referents[referent]
        then: Standing = self._standing(referent, last.utterance.view, last.utterance.partner_view)
        features: dict[str, Value] = {
            "Last_Was_Pronoun": last.mention.pronoun,
            "Last_Was_Plural": last.mention.plural,
            # The rest of the current utterance lies in the future.
            "Last_Was_Question": last.utterance.number != utterance.number and "?" in last.utterance.text,
            "Last_Words": len(last.mention.words.split()),
            "Same_Utterance": last.utterance.number == utterance.number,
            "Own_Mentions": chain.speakers[utterance.speaker],
            "Single_Mentions": chain.patterns.total(),
            "Pact_Length": len(chain.pact),
            "Pact_Is_Shared": len(set(chain.pact[-8:])) > 1,
            "Group_Size": len(chain.group),
        }
        if now.known and "content" in chain.marks:
            features["Last_Still_Distinguishes"] = not any(chain.marks["content"] <= same for same in now.confusions)
        if now.known and then.known:
            features["Change_Distractors"] = len(now.shared.keys() ^ then.shared.keys())
        if now.centre and then.centre:
            features["Change_Position"] = round(math.dist(now.centre, then.centre), 3)
        if others := [now.shared[member] for member in chain.group if member in now.shared]:
            for attribute in now.known:
                features[f"Prop_Group_Same_{attribute}"] = share([attribute in same for same in others])
        return features


def _head(referent: str, view: Scene | None, dialogue: Dialogue) -> str:
    """A thing with a kind goes by it: a penguin is rarely "the bird"."""
    entity = view.by_id.get(referent) if view else None
    return "other" if entity and "kind" in entity.attributes else dialogue.head
