"""Why an answer came out as it did, in sentences."""

from whichone.core.description import Description
from whichone.language.english.amounts import listing, number_word
from whichone.listener.resolution import Resolution

MOST_SHOWN = 5


def reasons(resolution: Resolution) -> tuple[str, ...]:
    description, matched = resolution.description, resolution.match
    lines = [f"I looked for {_wanted(description)}."]
    if description.among is not None:
        lines.append(f"What we have said leaves {listing(sorted(description.among)[:12] or ['nothing'], 'and')}.")
    elif matched.found.searched:
        lines.append("The detector has no such label, so I searched the photo for it.")
    fits = list(zip(matched.found.entities, matched.kind_fit, matched.contending, strict=True))
    for entity, of_the_kind, fit in sorted(fits, key=lambda row: (-row[2], -row[1]))[:MOST_SHOWN]:
        if of_the_kind >= 0.05:
            whole = f", and the whole phrase {fit:.0%}" if description.is_modified else ""
            lines.append(f"{entity.id} ({entity.label}) fits the noun {of_the_kind:.0%}{whole}.")
    chances = [f"{outcome} {chance:.0%}" for outcome, chance in resolution.probabilities.items()]
    return (*lines, f"Counting the fits gives {listing(chances, 'and')}.")


def _wanted(description: Description) -> str:
    determiner = description.determiner
    count = f"{'exactly' if determiner.most else 'at least'} {number_word(determiner.least)}"
    parts = [
        *(" or ".join(colour.names) for colour in description.colours),
        *description.attributes,
        *(rank.words for rank in description.ranks if rank.words),
        *(relation.words for relation in description.relations if relation.words),
        *(f"not {part.words or 'the last one'}" for part in description.excluded),
    ]
    return f"{count} {description.type or 'thing'}" + (f": {', '.join(dict.fromkeys(parts))}" if parts else "")
