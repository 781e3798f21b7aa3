"""The references of a corpus that a model learns from, each with its situation. One pass over each dialogue."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from whichone.core.dialogue import Dialogue, Mention
from whichone.speaker.feature_table import CODE_OF, Codes, Table
from whichone.speaker.features import Situation
from whichone.speaker.history import History

FOLDS = 4


@dataclass(frozen=True)
class References:
    table: Table
    said: Codes  # the pattern that the person chose
    dialogues: Codes  # numbered in the corpus's order
    speakers: Codes  # each person or, where identities are unknown, each side of a dialogue

    @classmethod
    def of(cls, dialogues: Iterable[Dialogue]) -> "References":
        labels: list[tuple[int, int, int]] = []
        people: dict[object, int] = {}

        def noted() -> Iterator[Situation]:
            for number, dialogue in enumerate(dialogues):
                for speaker, mention, situation in situations(dialogue):
                    identity = dialogue.people.get(speaker) or (number, speaker)
                    person = people.setdefault(identity, len(people))
                    labels.append((CODE_OF[mention.pattern], number, person))
                    yield situation

        table = Table.of(noted())
        return cls(table, *np.array(labels, dtype=int).reshape(-1, 3).T)

    def __len__(self) -> int:
        return len(self.said)

    def __getitem__(self, rows: np.ndarray) -> "References":
        return References(self.table[rows], self.said[rows], self.dialogues[rows], self.speakers[rows])

    @property
    def are_first(self) -> np.ndarray:
        return np.asarray(self.table.columns(["Mention_No"])[:, 0] == 1)

    def first_and_later(self) -> tuple["References", "References"]:
        return self[self.are_first], self[~self.are_first]

    def folds(self, seed: int = 0) -> list[np.ndarray]:
        """Which rows each fold holds out. A dialogue is held out whole, so with only one there are no folds."""
        dialogues, dialogue_of_row = np.unique(self.dialogues, return_inverse=True)
        if len(dialogues) < 2:
            return []
        fold_of_dialogue = np.random.default_rng(seed).permutation(len(dialogues)) % FOLDS
        return [fold_of_dialogue[dialogue_of_row] == fold for fold in range(min(FOLDS, len(dialogues)))]


def why_left_out(mention: Mention) -> str | None:
    """Viethen et al., section 3. Such a mention still feeds the features of later ones."""
    if not mention.referents:
        return "no referent"
    if mention.pronoun:
        return "pronoun"
    if mention.plural:
        return "plural"
    return None if mention.pattern else "no attribute"


def situations(dialogue: Dialogue) -> Iterator[tuple[str, Mention, Situation]]:
    """With each speaker and mention. Only `Quartile` looks ahead: it needs the dialogue's length."""
    history = History(dialogue)
    for utterance in dialogue.utterances:
        first, last = dialogue.utterances[0].number, dialogue.utterances[-1].number
        quartile = 1 + 4 * (utterance.number - first) // (last - first + 1)
        for mention in utterance.mentions:
            if why_left_out(mention) is None:
                situation = history.situation(mention.referents[0], utterance)
                features = {**situation.features, "Quartile": quartile}
                yield utterance.speaker, mention, replace(situation, features=features)
            history.add(mention, utterance)
