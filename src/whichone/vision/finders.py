"""Any object detector of transformers. It is loaded from safetensors, and no code of its own is run."""

import inspect
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import try_to_load_from_cache
from PIL import Image
from safetensors import SafetensorError
from torchvision.ops import batched_nms, clip_boxes_to_image

from whichone.core.errors import ModelError
from whichone.core.scene import Pixels
from whichone.vision.torch_backend import device_for

FAINTEST = 0.3  # of the score from which the library reports a box
MOST_BOXES = 300
SAME_THING = 0.5  # IoU
_UNLOADABLE = (OSError, ValueError, SafetensorError)

Found = tuple[torch.Tensor, torch.Tensor, list[str]]  # boxes, scores and labels


class PretrainedFinder:
    """A `Finder` if it `takes_nouns`, and otherwise a `Detector`, which lists its own classes."""

    def __init__(self, name: str, device: str = "cpu") -> None:
        try:
            self._model, self._processor = _from_cache(name) or _loaded(name, name)
        except _UNLOADABLE as error:
            raise ModelError(f"{name}: cannot load this finder. {_cause(error)}") from error
        self.takes_nouns = _takes_nouns(self._model.config)
        self._model.to(device_for(device))
        self._lock = threading.Lock()
        grounded = "grounded_" if self.takes_nouns else ""
        self._decode = getattr(self._processor, f"post_process_{grounded}object_detection")
        self._settings = inspect.signature(self._decode).parameters
        self.usual_threshold = float(self._settings["threshold"].default)
        # Grounding DINO reads all the nouns as one text, and scores each box against each token.
        self._most_tokens: int | None = getattr(self._model.config, "max_text_len", None)

    def __call__(self, rgb: Pixels, nouns: Sequence[str] = ()) -> list[dict[str, Any]]:
        with self._lock, torch.inference_mode():
            if not self._most_tokens:
                return self._listed(*self._by_class(rgb, nouns), rgb)
            texts = self._texts(nouns, self._most_tokens)
            return [one for tokens_of in texts for one in self._listed(*self._by_token(rgb, tokens_of), rgb)]

    def _by_class(self, rgb: Pixels, nouns: Sequence[str]) -> Found:
        _, seen = self._seen(rgb, nouns, FAINTEST * self.usual_threshold)
        if self.takes_nouns:
            return seen["boxes"], seen["scores"], list(seen["text_labels"])
        return seen["boxes"], seen["scores"], [self._model.config.id2label[one] for one in seen["labels"].tolist()]

    def _by_token(self, rgb: Pixels, tokens_of: Mapping[str, slice]) -> Found:
        """A noun scores the mean of its own tokens, so that "dog" alone does not make a hot dog."""
        nouns = list(tokens_of)
        outputs, seen = self._seen(rgb, nouns, threshold=-1)  # every box, in the order of the logits
        by_token = outputs.logits[0].float().sigmoid()
        scores, best = torch.stack([by_token[:, tokens].mean(1) for tokens in tokens_of.values()]).max(0)
        kept = scores > FAINTEST * self.usual_threshold
        return seen["boxes"][kept], scores[kept], [nouns[one] for one in best[kept].tolist()]

    def _texts(self, nouns: Sequence[str], most_tokens: int) -> Iterator[dict[str, slice]]:
        """As many nouns at a time as fit, each with the place of its tokens in "[CLS] a cup. a bowl. [SEP]"."""
        tokens_of: dict[str, slice] = {}
        used = 1
        for noun in dict.fromkeys(nouns):
            length = len(self._processor.tokenizer.tokenize(_prompt(noun)))
            if not 1 < length <= most_tokens - 3:
                continue
            if used + length + 2 > most_tokens:
                yield tokens_of
                tokens_of, used = {}, 1
            tokens_of[noun] = slice(used + 1, used + length)
            used += length + 1
        if tokens_of:
            yield tokens_of

    def _seen(self, rgb: Pixels, nouns: Sequence[str], threshold: float) -> tuple[Any, dict[str, Any]]:
        """The model's outputs, and what the library makes of them."""
        texts = {"text": [[*map(_prompt, nouns)]], "truncation": True} if self.takes_nouns else {}
        offered = {"threshold": threshold, "text_labels": [list(nouns)], "target_sizes": [rgb.shape[:2]]}
        inputs = self._processor(images=Image.fromarray(rgb), return_tensors="pt", **texts)
        outputs = self._model(**inputs.to(self._model.device))
        (seen,) = self._decode(outputs, **{key: value for key, value in offered.items() if key in self._settings})
        return outputs, dict(seen)

    def _listed(
        self, boxes: torch.Tensor, scores: torch.Tensor, labels: list[str], rgb: Pixels
    ) -> list[dict[str, Any]]:
        boxes, scores = clip_boxes_to_image(boxes.float(), rgb.shape[:2]), scores.float()
        kinds = torch.tensor([labels.index(label) for label in labels], device=boxes.device)
        return [
            {"label": labels[row], "xyxy": boxes[row].tolist(), "score": self._as_probability(float(scores[row]))}
            for row in batched_nms(boxes, scores, kinds, SAME_THING)[:MOST_BOXES].tolist()
            if (boxes[row, 2:] - boxes[row, :2]).min() >= 1
        ]

    def _as_probability(self, score: float) -> float:
        """Each family scores on a scale of its own. Even odds are put where the library begins to report a box."""
        weighted = score * (1 - self.usual_threshold)
        return weighted / (weighted + (1 - score) * self.usual_threshold)


def _prompt(noun: str) -> str:
    """With an article, as in the library's examples: a bare noun scores far lower. A full stop would end it."""
    return f"a {noun.replace('.', ' ')}"


def _from_cache(name: str) -> tuple[Any, Any] | None:
    """Given a name, the library asks the hub for news. Given the cache's folder, it does not."""
    with suppress(*_UNLOADABLE):  # it is no name, or its download was cut short
        config = None if Path(name).is_dir() else try_to_load_from_cache(name, transformers.CONFIG_NAME)
        if isinstance(config, str):
            return _loaded(name, str(Path(config).parent))
    return None


def _loaded(name: str, source: str) -> tuple[Any, Any]:
    config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False)
    takes_nouns = _takes_nouns(config)
    if not (takes_nouns or type(config) in transformers.MODEL_FOR_OBJECT_DETECTION_MAPPING):
        raise ModelError(f"{name}: a model of the type {config.model_type} is no object detector")
    model_class = (
        transformers.AutoModelForZeroShotObjectDetection if takes_nouns else transformers.AutoModelForObjectDetection
    )
    model, report = model_class.from_pretrained(
        source, use_safetensors=True, trust_remote_code=False, output_loading_info=True
    )
    if report["missing_keys"]:  # the library would fill these with random numbers
        raise ModelError(
            f"{name}: this is no whole object detector; it has no weights for {min(report['missing_keys'])}"
        )
    processor_class = transformers.AutoProcessor if takes_nouns else transformers.AutoImageProcessor
    processor = processor_class.from_pretrained(source, trust_remote_code=False)
    if takes_nouns and len(processor.tokenizer) <= len(processor.tokenizer.all_special_tokens):
        raise OSError("Its tokenizer has no vocabulary.")  # the library would read every word as unknown
    return model, processor


def _takes_nouns(config: Any) -> bool:
    return type(config) in transformers.MODEL_FOR_ZERO_SHOT_OBJECT_DETECTION_MAPPING


def _cause(error: Exception) -> str:
    if "trust_remote_code" in str(error):
        return "It needs code of its own, which whichone never runs."
    return str(error).strip().partition("\n")[0]
