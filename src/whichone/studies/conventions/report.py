"""The study's findings as a page, and in short for the terminal."""

import math
from collections import Counter
from pathlib import Path
from typing import Any

from whichone.formats.files import write_text
from whichone.render.page import page
from whichone.render.tables import Table, as_text
from whichone.studies.conventions import exhibits, tables
from whichone.studies.conventions.estimates import ALL, FEWEST_PAIRS
from whichone.studies.conventions.exhibits import exhibits_of
from whichone.studies.conventions.findings import Findings

_SHORTENING = {("words_saved", ALL): "Words saved, first description to last"}
_LEADS = {
    ("overlap_own_lead", ALL): "Own overlap minus shuffled, in points",
    ("overlap_partner_lead", ALL): "Partner's overlap minus shuffled, in points",
}
_DIVERGENCE = {("overlap_others_change", ALL): "Overlap with other pairs, first to last, points"}


def summary(found: Findings) -> str:
    (length,) = exhibits_of(found, exhibits.LENGTH, plotted=False)
    counts, has_room = exhibits.description_counts(found), len(found.groups) <= tables.MOST_COLUMNS
    headlines = tables.by_group(found, _SHORTENING | _LEADS | _pact_measures(found) | _DIVERGENCE)
    parts = [
        f"{_size(found)}." + " In brackets are 95% intervals over pairs." * _has_intervals(found),
        as_text(tables.group_sizes(found)) if found.by else "",
        f"{length.caption}\n{as_text(length.table)}",
        f"{counts.caption}\n{as_text(counts.table)}" if has_room else "",
        as_text(headlines) if has_room and found.has("words_saved") else "",
        "\n".join([*_mapping(found), *found.corpus.notes, *_caveats(found)]),
    ]
    return "\n\n".join(filter(None, parts))


def write_report(path: Path, found: Findings) -> None:
    def overall(measures: dict[tuple[str, str], str]) -> Table | None:
        return tables.by_group(found, measures) if any(found.has(measure) for measure, _ in measures) else None

    text = page(
        Path(__file__).with_name("report.html"),
        name=Path(found.corpus.name).name,
        size=_size(found),
        has_intervals=_has_intervals(found),
        by=", ".join(found.by),
        group_sizes=tables.group_sizes(found),
        warnings=found.corpus.warnings,
        notes=[*_mapping(found), *found.corpus.notes, *_caveats(found)],
        counts=exhibits.description_counts(found),
        length=exhibits_of(found, exhibits.LENGTH),
        shortening=overall(_SHORTENING),
        dropping=_dropping(found),
        own=exhibits_of(found, exhibits.OWN),
        partner=exhibits_of(found, exhibits.PARTNER),
        leads=overall(_LEADS),
        same_things=found.same_things,
        pacts=overall(_pact_measures(found)),
        has_partners=found.has("coined_by_opener"),
        coined=exhibits_of(found, exhibits.COINED),
        settled=exhibits_of(found, exhibits.SETTLED),
        others=exhibits_of(found, exhibits.OTHERS),
        divergence=overall(_DIVERGENCE),
        last_names=tables.last_names(found) if found.same_things and found.pacts else None,
    )
    write_text(path, text)


def _pact_measures(found: Findings) -> dict[tuple[str, str], str]:
    def written(role: str) -> str:
        return found.corpus.written("role" if found.mentions[0].utterance.role else "speaker", role)

    return {
        ("lasted", ALL): "A name lasted, % of chains",
        ("coined_by_opener", ALL): "Coined by the first describer, %",
        **{("coined_by", role): f'Coined by "{written(role)}", %' for role in found.roles},
        ("settled", ALL): "The name settled, % of chains",
        ("settled_at", ALL): "Mean repetition at which it settled",
    }


def _dropping(found: Findings) -> list[dict[str, Any]]:
    return [
        {
            "group": group,
            "plot": tables.dropping(found, group),
            "table": tables.word_classes(found, group),
            "words": tables.most_dropped(found, group),
        }
        for group in found.groups_with("dropped")
    ]


def _has_intervals(found: Findings) -> bool:
    return any(not math.isnan(estimate.low) for estimate in found.estimates.values())


def _size(found: Findings) -> str:
    counts = {
        "mention": len(found.mentions),
        "chain": len(found.chains),
        "pair": len({said.pair for said in found.mentions}),
    }
    return ", ".join(f"{count:,} {noun}{'' if count == 1 else 's'}" for noun, count in counts.items())


def _mapping(found: Findings) -> list[str]:
    taken = ", ".join(f"{ours}={theirs}" for ours, theirs in found.corpus.columns.items())
    return [f"Columns: {taken}"] if taken else []


def _caveats(found: Findings) -> list[str]:
    """What is left out, and what the corpus cannot show."""
    counts = {
        "Mentions without a referent, which are in mentions.csv only": sum(
            not said.repetition for said in found.mentions
        ),
        "The partner's replies in a trial, which count only for overlap with the partner and for coining": (
            sum(said.mention.reply for said in found.mentions)
        ),
        "Pronouns, which count for length but name nothing": (
            sum(said.describes and said.mention.pronoun for said in found.mentions)
        ),
    }
    caveats = [f"{what}: {count:,}." for what, count in counts.items() if count]
    if len({said.pair for said in found.mentions}) < FEWEST_PAIRS:
        caveats.append(f"An interval needs {FEWEST_PAIRS} pairs, so there are none here.")
    if not found.has("words_saved"):
        caveats.append("Nothing is described twice, so there is no change to measure.")
    elif not found.has("overlap_partner"):
        caveats.append("Only one person names each thing, so nothing can be said of the partner.")
    if found.by and found.has("overlap_own") and not found.has("overlap_own_lead"):
        caveats.append("Shuffling needs several pairs in a group, so there is no shuffled overlap here.")
    reached = Counter(said.repetition for said in found.mentions if said.describes)
    if 2 * reached[found.repetitions[-1]] < reached[found.repetitions[0]] and found.has("words_saved"):
        caveats.append('Later repetitions come from fewer things. "Words saved" compares each thing with itself.')
    return caveats
