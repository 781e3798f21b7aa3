"""Which photos are set aside, and the folds of the others. Both go by a photo's name, so all case sets agree."""

import hashlib
from pathlib import Path

FOLDS = 4
ONE_IN = 4  # photos is set aside


def is_set_aside(photo: Path) -> bool:
    """No choice of a feature, a threshold or a word may look at such a photo."""
    return _hashed("set aside", photo) % ONE_IN == 0


def fold_of(photo: Path) -> int:
    return _hashed("fold", photo) % FOLDS


def _hashed(salt: str, photo: Path) -> int:
    return int.from_bytes(hashlib.sha256(f"{salt} {photo.name}".encode()).digest())
