"""Whisper, prompted with a scene's words, and asked for several guesses."""

from collections.abc import Sequence

import numpy as np
import torch
from transformers import GenerationMixin, WhisperForConditionalGeneration, WhisperProcessor

MODEL = "openai/whisper-base"
BEAMS = 5
PROMPT_WORDS, PROMPT_TOKENS, LINE_TOKENS = 50, 200, 100


class Recogniser:
    def __init__(self, model: str = MODEL) -> None:
        self._processor = WhisperProcessor.from_pretrained(model)
        self._model = WhisperForConditionalGeneration.from_pretrained(model)

    def beams(self, samples: np.ndarray, rate: int, words: Sequence[str]) -> list[tuple[str, float]]:
        """Texts with their log probabilities, the best first."""
        tokenizer = self._processor.tokenizer
        prompt = tokenizer.get_prompt_ids(", ".join(words[:PROMPT_WORDS]) + ".").tolist() if words else []
        task = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]
        start = prompt[:PROMPT_TOKENS] + tokenizer.convert_tokens_to_ids(task)
        # Whisper's own `generate` gives the best beam over and over, so this calls the general one.
        found = GenerationMixin.generate(
            self._model,
            self._processor(samples, sampling_rate=rate, return_tensors="pt").input_features,
            decoder_input_ids=torch.tensor([start]),
            max_length=len(start) + LINE_TOKENS,
            num_beams=BEAMS,
            num_return_sequences=BEAMS,
            length_penalty=0,
            return_dict_in_generate=True,
            output_scores=True,
        )
        texts = tokenizer.batch_decode(
            found.sequences[:, len(start) :], skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        return [(text.strip(), float(score)) for text, score in zip(texts, found.sequences_scores, strict=True)]
