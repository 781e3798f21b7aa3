"""All that the study finds in a corpus."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from whichone.core.dialogue import Corpus
from whichone.core.errors import InputError
from whichone.language.wordclasses import CLASSES
from whichone.studies.conventions.chains import Chain, Said, chains_of
from whichone.studies.conventions.estimates import ALL, Estimate, Key
from whichone.studies.conventions.measures import Measures, level_of, role_of
from whichone.studies.conventions.overlaps import Overlaps, overlaps_of, share_things
from whichone.studies.conventions.pacts import Pact, pact_of
from whichone.studies.conventions.sheets import Sheets

_MOST_ROLES = 4


@dataclass(frozen=True)
class Findings:
    corpus: Corpus
    sheets: Sheets
    by: Sequence[str]
    mentions: Sequence[Said]
    chains: Sequence[Chain]
    pacts: Sequence[Pact]
    group_of: Mapping[Said, str]
    overlaps: Mapping[Said, Overlaps]
    same_things: bool  # whether different pairs talk of the same things
    estimates: Mapping[Key, Estimate]
    groups: Sequence[str]
    repetitions: Sequence[int]
    classes: Sequence[str]  # of the words that occur
    roles: Sequence[str]

    def get(self, measure: str, group: str, level: int | str = ALL) -> Estimate | None:
        return self.estimates.get(Key(measure, group, level))

    def has(self, measure: str) -> bool:
        return any(key.measure == measure for key in self.estimates)

    def groups_with(self, measure: str) -> list[str]:
        measured = {key.group for key in self.estimates if key.measure == measure}
        return [group for group in self.groups if group in measured]


def findings_of(corpus: Corpus, by: Sequence[str], seed: int) -> Findings:
    mentions, chains = chains_of(corpus)
    if not any(said.describes for said in mentions):
        raise InputError(
            f"{corpus.name}: no mention has both a referent and words. `whichone corpus check` shows what was read"
        )
    sheets = Sheets(corpus, mentions)
    group_of, same_things = sheets.groups(mentions, by), share_things(chains)
    overlaps = overlaps_of(chains, group_of, same_things, seed)
    pacts = [pact for chain in chains if (pact := pact_of(chain))]
    repetitions = sorted({level_of(said) for said in mentions if said.repetition})
    occurring = {word.kind for said in mentions for word in said.words}
    classes, roles = [kind for kind in CLASSES if kind in occurring], _roles(mentions)

    measures = Measures(group_of, overlaps)
    for chain in chains:
        measures.add_chain(chain, classes)
    for pact in pacts:
        measures.add_pact(pact, repetitions, roles)
    estimates = measures.estimates()
    return Findings(
        corpus=corpus,
        sheets=sheets,
        by=by,
        mentions=mentions,
        chains=chains,
        pacts=pacts,
        group_of=group_of,
        overlaps=overlaps,
        same_things=same_things,
        estimates=estimates,
        groups=sorted(set(group_of.values()), key=_naturally),
        repetitions=repetitions,
        classes=classes,
        roles=roles,
    )


def _roles(mentions: Sequence[Said]) -> list[str]:
    """The corpus's roles, or its speakers if they are few, as "user" and "agent" are."""
    roles = sorted({role_of(said) for said in mentions})
    return roles if len(roles) <= _MOST_ROLES else []


def _naturally(text: str) -> list[str]:
    """Round 2 comes before round 10."""
    return [part.rjust(20, "0") if part.isdecimal() else part.lower() for part in re.split(r"(\d+)", text)]
