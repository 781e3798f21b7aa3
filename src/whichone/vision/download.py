"""Fetch a pretrained model from huggingface.co, and check what came."""

import hashlib
import json
import logging
from dataclasses import dataclass
from pathlib import Path

from whichone.core.errors import ModelError
from whichone.vision.cache import built_once, cache_root, reading
from whichone.vision.progress import announce
from whichone.vision.tokenizer import load_tokenizer

log = logging.getLogger("whichone")

DETR = "facebook/detr-resnet-50"
SIGLIP = "google/siglip2-base-patch16-224"
OWL = "google/owlvit-base-patch32"
SAM = "facebook/sam2.1-hiera-tiny"
WEIGHTS = "model.safetensors"


@dataclass(frozen=True)
class Checkpoint:
    repository: str
    sha256: str  # of its weights


# What listener/weights.json and the speaker were fitted to, and the figures in the docs were measured with.
FITTED_TO = (
    Checkpoint(DETR, "830f5e2eeaada8c8c8281779dcc8ab12833972eb8514ed0a35be6c1d4420ad81"),
    Checkpoint(SIGLIP, "612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b"),
    Checkpoint(OWL, "4dbe0399f0b7d7c8dddf1535a98769cc30743bebc877aea681998c8d984ce52b"),
    Checkpoint(SAM, "48c14467e5cf9e51870511feb72c89688e82dd74523142c0538b663e193ac2a7"),
)


def download(repository: str, *more_files: str) -> Path:
    """The folder of a model's configuration and weights, with a progress bar if they have to be fetched."""
    paths = {name: _fetched(repository, name) for name in ("config.json", WEIGHTS, *more_files)}
    for path in paths.values():
        _check_whole(path)
    for fitted in FITTED_TO:
        if fitted.repository == repository and (found := sha256_of(paths[WEIGHTS])) != fitted.sha256:
            log.warning(
                "the weights of %s are not those that whichone was fitted to (SHA-256 %s, not %s), "
                "so its probabilities may be off and its published figures may not hold",
                repository,
                found,
                fitted.sha256,
            )
    return paths[WEIGHTS].parent


def _fetched(repository: str, name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(repository, name), str):
        return Path(cached)
    announce(f"Downloading {repository}: {name}")
    try:
        return Path(hf_hub_download(repository, name))
    except Exception as error:  # the hub's client lets its HTTP library's errors through
        raise ModelError(
            f"cannot download {repository} from huggingface.co ({type(error).__name__}). Connect and run "
            f"`whichone fetch` once, or copy {cache_root()} from a machine where it has run."
        ) from error


def _check_whole(path: Path) -> None:
    from safetensors import SafetensorError, safe_open

    try:
        if path.suffix == ".json":
            json.loads(path.read_bytes())
        elif path.name == WEIGHTS:
            safe_open(path, "numpy")  # reads only the header, which gives the file's length
        elif path.name == "tokenizer.model":
            load_tokenizer(path)
    except (OSError, RuntimeError, ValueError, SafetensorError) as error:
        raise ModelError(
            f"{path.resolve()}: this download is cut off or damaged. Delete it and it is fetched again."
        ) from error


def sha256_of(path: Path) -> str:
    """Kept in the cache, since a GPU loads the downloads at every start and hashing them takes seconds."""

    def record(folder: Path) -> None:
        with path.open("rb") as file:
            (folder / "sha256.json").write_text(json.dumps(hashlib.file_digest(file, "sha256").hexdigest()), "utf-8")

    status = path.stat()
    state = hashlib.sha256(repr((path, status.st_size, status.st_mtime_ns)).encode()).hexdigest()[:12]
    with reading(built_once(f"hashes/{state}", record) / "sha256.json") as kept:
        return str(json.loads(kept.read_bytes()))
