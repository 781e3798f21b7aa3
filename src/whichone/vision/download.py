"""Fetch a pretrained model from huggingface.co."""

from pathlib import Path

from whichone.core.errors import ModelError
from whichone.vision.cache import cache_root
from whichone.vision.progress import announce

DETR = "facebook/detr-resnet-50"
SIGLIP = "google/siglip2-base-patch16-224"


def download(repository: str, *more_files: str) -> Path:
    """The folder of a model's configuration and weights, with a progress bar if they have to be fetched."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    for name in ("config.json", "model.safetensors", *more_files):
        path = try_to_load_from_cache(repository, name)
        if not isinstance(path, str):
            announce(f"Downloading {repository}: {name}")
            try:
                path = hf_hub_download(repository, name)
            except Exception as error:  # the hub's client lets its HTTP library's errors through
                raise ModelError(
                    f"cannot download {repository} from huggingface.co ({type(error).__name__}). Connect and run "
                    f"`whichone demo` once, or copy {cache_root()} from a machine where it has run."
                ) from error
    return Path(str(path)).parent
