"""The peer: what a user would write with stock transformers in float32.

DETR's boxes above 0.5 are counted when the phrase is one of its labels. Otherwise SigLIP 2 scores the
first twelve crops, and two thresholds decide, as in the Pipeline of Boleda et al. (2016).

usage: plain.py REQUESTS ANSWERS
"""

import json
import sys
from itertools import groupby
from pathlib import Path

import torch
import transformers
from PIL import Image
from torchvision.ops import batched_nms

LOWEST_LOGIT, SMALLEST_GAP = -3.0, 0.1


class Peer:
    def __init__(self) -> None:
        detr, siglip = "facebook/detr-resnet-50", "google/siglip2-base-patch16-224"
        self.detector = transformers.AutoModelForObjectDetection.from_pretrained(detr)
        self.for_detector = transformers.AutoImageProcessor.from_pretrained(detr)
        self.encoder = transformers.AutoModel.from_pretrained(siglip)
        self.for_encoder = transformers.AutoProcessor.from_pretrained(siglip)

    def outcomes(self, path: str, phrases: list[str]) -> list[str]:
        photo = Image.open(path).convert("RGB")
        raw = self.detector(**self.for_detector(images=photo, return_tensors="pt"))
        (seen,) = self.for_detector.post_process_object_detection(raw, 0.5, [(photo.height, photo.width)])
        distinct = batched_nms(seen["boxes"], seen["scores"], seen["labels"], 0.5)
        boxes, classes = seen["boxes"][distinct].tolist(), seen["labels"][distinct].tolist()
        crops, outcomes = None, []
        for phrase in map(str.lower, phrases):
            wanted = self.detector.config.label2id.get(phrase.removeprefix("the "))
            if wanted is not None or not boxes:
                matches = classes.count(wanted)
            else:
                crops = self._crops(photo, boxes[:12]) if crops is None else crops
                best, *others = self._logits(phrase, crops).sort(descending=True).values.tolist()
                matches = 0 if best < LOWEST_LOGIT else 1 + sum(best - other < SMALLEST_GAP for other in others)
            outcomes.append({0: "missing", 1: "found"}.get(matches, "ambiguous"))
        return outcomes

    def _crops(self, photo: Image.Image, boxes: list[list[float]]) -> torch.Tensor:
        parts = [photo.crop((x, y, max(right, x + 4), max(bottom, y + 4))) for x, y, right, bottom in boxes]
        return self.encoder.get_image_features(**self.for_encoder(images=parts, return_tensors="pt")).pooler_output

    def _logits(self, phrase: str, crops: torch.Tensor) -> torch.Tensor:
        tokens = self.for_encoder(
            text=phrase, padding="max_length", max_length=64, truncation=True, return_tensors="pt"
        )
        cosines = torch.cosine_similarity(crops, self.encoder.get_text_features(**tokens).pooler_output)
        return cosines * self.encoder.logit_scale.exp() + self.encoder.logit_bias


if __name__ == "__main__":
    requests = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
    with torch.no_grad(), Path(sys.argv[2]).open("w") as answers:
        peer = Peer()
        for image, rows in groupby(requests, lambda row: row["image"]):
            for outcome in peer.outcomes(image, [row["phrase"] for row in rows]):
                print(json.dumps({"image": image, "outcome": outcome}), file=answers)
