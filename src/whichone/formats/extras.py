"""Say which optional part to install."""

from collections.abc import Iterator
from contextlib import contextmanager

from whichone.core.errors import WhichoneError


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Round the imports of libraries that a plain install lacks."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise WhichoneError(f'this needs {error.name}: pip install "whichone[{extra}]"') from error
