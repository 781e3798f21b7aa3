"""The name that a pair ends up with: who coined it, and when it settled."""

from dataclasses import dataclass

from whichone.studies.conventions.chains import Chain, Said, descriptions


@dataclass(frozen=True)
class Pact:
    """Of a thing that was named in two repetitions or more."""

    opener: Said  # the first description
    last: Said
    coined: Said | None  # where the lasting name first came up; None if no word lasted
    settled: Said | None  # from here on every description has the same content words; None if the last two differ
    is_shared: bool  # two people or more named the thing


def pact_of(chain: Chain) -> Pact | None:
    """The name that lasted is what the last description keeps of the repetition before it."""
    named = descriptions(chain)
    earlier = [said for said in named if said.repetition != named[-1].repetition]
    if not earlier:
        return None
    last = named[-1]
    lasting = last.name & earlier[-1].name
    coined = next((said for said in chain if 2 * len(said.name & lasting) > len(lasting)), None)
    settled = None
    if earlier[-1].name == last.name:
        changes = [place for place, said in enumerate(earlier) if said.name != last.name]
        settled = earlier[changes[-1] + 1 if changes else 0]
    return Pact(named[0], last, coined, settled, len({said.speaker for said in chain if said.name}) > 1)
