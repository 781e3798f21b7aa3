"""Do everything that a first run would, for a machine that will be offline."""

from pathlib import Path

from whichone.vision.cache import cache_root
from whichone.vision.models import SEARCHER, SEGMENTER
from whichone.vision.openvino_backend import Converted, OpenVinoBackend


def fetch() -> Path:
    """Download and convert every model.

    Returns:
        The cache's folder. A copy of it serves another machine, of any processor, with no network.

    Raises:
        ModelError: If a model cannot be downloaded.

    Example:
        >>> folder = fetch()
    """
    OpenVinoBackend()
    for extra in (SEARCHER, SEGMENTER):
        Converted(extra.folder, extra.conversion)
    return cache_root()
