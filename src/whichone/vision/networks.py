"""The three torch networks that whichone runs, each from plain tensors to plain tensors.

Only the GPU back end imports this module. On a CPU, vision/graphs/ has the same networks.
"""

import torch
from torch import Tensor, nn
from transformers import DetrForObjectDetection, SiglipModel


class DetectorNetwork(nn.Module):
    """DETR: bytes of shape (1, height, width, 3) to class probabilities and centre-size boxes."""

    def __init__(self, detr: DetrForObjectDetection) -> None:
        super().__init__()
        self.detr = detr
        # ImageNet's channel statistics, as in DETR's preprocessor_config.json.
        self.mean = nn.Buffer(torch.tensor([0.485, 0.456, 0.406]) * 255)
        self.spread = nn.Buffer(torch.tensor([0.229, 0.224, 0.225]) * 255)

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        normal = (pixels.to(self.mean.dtype) - self.mean) / self.spread
        found = self.detr(pixel_values=normal.permute(0, 3, 1, 2))
        return found.logits[0].softmax(-1), found.pred_boxes[0]


class PictureNetwork(nn.Module):
    """SigLIP's image tower: bytes of shape (n, height, width, 3) to a vector for each picture and patch."""

    def __init__(self, siglip: SiglipModel) -> None:
        super().__init__()
        self.tower = siglip.vision_model

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        head = self.tower.head
        normal = pixels.to(head.probe.dtype) / 127.5 - 1
        seen = self.tower(normal.permute(0, 3, 1, 2), interpolate_pos_encoding=True)
        # The pooling head on one patch alone: attention over a single key returns that key's value.
        value_weight = head.attention.in_proj_weight.chunk(3)[2]
        value_bias = head.attention.in_proj_bias.chunk(3)[2]
        alone = head.attention.out_proj(nn.functional.linear(seen.last_hidden_state, value_weight, value_bias))
        return seen.pooler_output, alone + head.mlp(head.layernorm(alone))


class TextNetwork(nn.Module):
    """SigLIP's text tower, from token embeddings: the 256,000-row token table stays on disk."""

    def __init__(self, siglip: SiglipModel) -> None:
        super().__init__()
        tower = siglip.text_model
        self.positions = tower.embeddings.position_embedding.weight
        self.encoder, self.norm, self.head = tower.encoder, tower.final_layer_norm, tower.head

    def forward(self, tokens: Tensor) -> Tensor:
        hidden = self.encoder(inputs_embeds=tokens + self.positions).last_hidden_state
        vector: Tensor = self.head(self.norm(hidden[:, -1]))
        return vector
