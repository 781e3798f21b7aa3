"""Sizes and optimisers, by name."""

from dataclasses import dataclass

SEQUENCES = 40_000  # for training; validation has an eighth as many, and the test a quarter


@dataclass(frozen=True)
class Setting:
    optimiser: str
    batch: int
    learning_rate: float
    epochs: int
    tabula_rasa_epochs: int
    patience: int | None = None  # epochs without gain on validation; with None, all are run and the last is kept
    components: int | None = None  # of the picture vectors, by PCA on the training pictures
    dropout: float = 0  # on the picture vectors
    # The supplement's section 4. Momentum and decay are SGD's.
    embedding: int = 300
    sensors: int = 100
    margin: float = 0.5
    momentum: float = 0.09
    decay: float = 1e-4


SETTINGS = {
    "quick": Setting("adam", 256, 3e-3, epochs=14, tabula_rasa_epochs=36, patience=2, components=256, dropout=0.2),
    "paper": Setting("sgd", 1, 0.09, epochs=14, tabula_rasa_epochs=36),
}
