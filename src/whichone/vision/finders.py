"""Any object detector of transformers. It is loaded from safetensors, and no code of its own is run."""

import inspect
import threading
from collections.abc import Sequence
from typing import Any

import torch
import transformers
from PIL import Image
from safetensors import SafetensorError
from torchvision.ops import batched_nms, clip_boxes_to_image

from whichone.core.errors import ModelError
from whichone.core.scene import Pixels
from whichone.vision.torch_backend import device_for

FAINTEST = 0.3  # of the score from which the library reports a box
MOST_BOXES = 300
TOKENS_A_NOUN = 6  # with its article and full stop, and some to spare
SAME_THING = 0.5  # IoU


class PretrainedFinder:
    """A `Finder` if it `takes_nouns`, and otherwise a `Detector`, which lists its own classes."""

    def __init__(self, name: str, device: str = "cpu") -> None:
        try:
            config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
            self.takes_nouns = type(config) in transformers.MODEL_FOR_ZERO_SHOT_OBJECT_DETECTION_MAPPING
            if not (self.takes_nouns or type(config) in transformers.MODEL_FOR_OBJECT_DETECTION_MAPPING):
                raise ModelError(f"{name}: a model of the type {config.model_type} is no object detector")
            self._model, self._processor = _loaded(name, self.takes_nouns)
        except (OSError, ValueError, SafetensorError) as error:
            raise ModelError(f"{name}: cannot load this finder. {_cause(error)}") from error
        self._model.to(device_for(device))
        self._lock = threading.Lock()
        grounded = "grounded_" if self.takes_nouns else ""
        self._decode = getattr(self._processor, f"post_process_{grounded}object_detection")
        self._settings = inspect.signature(self._decode).parameters
        self.usual_threshold = float(self._settings["threshold"].default)
        self._most_tokens: int | None = getattr(config, "max_text_len", None)  # of Grounding DINO's one text

    def __call__(self, rgb: Pixels, nouns: Sequence[str] = ()) -> list[dict[str, Any]]:
        if not (self._most_tokens and nouns):
            return self._found(rgb, nouns)
        at_once = self._most_tokens // TOKENS_A_NOUN
        return [one for at in range(0, len(nouns), at_once) for one in self._found(rgb, nouns[at : at + at_once])]

    def _found(self, rgb: Pixels, nouns: Sequence[str]) -> list[dict[str, Any]]:
        seen = self._seen(rgb, list(nouns))
        boxes, scores = clip_boxes_to_image(seen["boxes"].float(), rgb.shape[:2]), seen["scores"].float()
        if self.takes_nouns:
            labels = [_noun_for(words, nouns) for words in seen["text_labels"][: len(boxes)]]
        else:
            labels = [self._model.config.id2label[number] for number in seen["labels"].tolist()]
        kinds = torch.tensor([labels.index(label) for label in labels], device=boxes.device)
        return [
            {"label": labels[row], "xyxy": boxes[row].tolist(), "score": self._as_probability(float(scores[row]))}
            for row in batched_nms(boxes, scores, kinds, SAME_THING)[:MOST_BOXES].tolist()
            if labels[row] and (boxes[row, 2:] - boxes[row, :2]).min() >= 1
        ]

    def _seen(self, rgb: Pixels, nouns: list[str]) -> dict[str, Any]:
        prompts = [f"a {noun}" for noun in nouns]  # as in the library's examples; a bare noun scores far lower
        texts = {"text": [prompts], "truncation": True} if self.takes_nouns else {}
        least = FAINTEST * self.usual_threshold
        offered = {"threshold": least, "text_threshold": least, "text_labels": [nouns], "target_sizes": [rgb.shape[:2]]}
        with self._lock, torch.inference_mode():
            inputs = self._processor(images=Image.fromarray(rgb), return_tensors="pt", **texts)
            outputs = self._model(**inputs.to(self._model.device))
            (seen,) = self._decode(outputs, **{key: value for key, value in offered.items() if key in self._settings})
        return dict(seen)

    def _as_probability(self, score: float) -> float:
        """Each family scores on a scale of its own. Even odds are put where the library begins to report a box."""
        weighted = score * (1 - self.usual_threshold)
        return weighted / (weighted + (1 - score) * self.usual_threshold)


def _loaded(name: str, takes_nouns: bool) -> tuple[Any, Any]:
    model_class = (
        transformers.AutoModelForZeroShotObjectDetection if takes_nouns else transformers.AutoModelForObjectDetection
    )
    model, report = model_class.from_pretrained(
        name, use_safetensors=True, trust_remote_code=False, output_loading_info=True
    )
    if report["missing_keys"]:  # the library would fill these with random numbers
        raise ModelError(
            f"{name}: this is no whole object detector; it has no weights for {min(report['missing_keys'])}"
        )
    processor_class = transformers.AutoProcessor if takes_nouns else transformers.AutoImageProcessor
    return model, processor_class.from_pretrained(name, trust_remote_code=False)


def _noun_for(words: str, nouns: Sequence[str]) -> str | None:
    """Grounding DINO names a box by the tokens that it matched: part of a noun, or parts of several."""
    said = set(words.replace(" ##", "").split())

    def agreement(noun: str) -> tuple[float, int]:
        shared = len(said.intersection(noun.split()))
        return shared / len(noun.split()), shared

    best = max(nouns, key=agreement)
    return best if len(nouns) == 1 or any(agreement(best)) else None


def _cause(error: Exception) -> str:
    if "trust_remote_code" in str(error):
        return "It needs code of its own, which whichone never runs."
    return str(error).strip().partition("\n")[0]
