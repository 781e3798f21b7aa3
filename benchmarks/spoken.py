"""Speak the safety lines with Piper, and write what Whisper hears as cases for `python -m training.safety`.

usage: spoken.py OUT [EVERY]    with EVERY, only one line in so many. Needs `pip install piper-tts`.
"""

import json
import sys
from itertools import cycle
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice
from scipy.signal import resample_poly
from transformers import pipeline

LINES = Path(__file__).parents[1] / "cases" / "safety.jsonl"
VOICES = ("en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx", "en/en_US/john/medium/en_US-john-medium.onnx")
RATE = 16_000  # samples a second, as Whisper takes them


def main(out: Path, every: int) -> None:
    whisper = pipeline("automatic-speech-recognition", "openai/whisper-base")
    lines = [json.loads(line) for line in LINES.read_text("utf-8").splitlines()][::every]
    with out.open("w", encoding="utf-8") as heard:
        for line, voice in zip(lines, cycle([voice_of(name) for name in VOICES])):
            text = whisper(spoken(line["command"], voice), generate_kwargs={"language": "en", "num_beams": 1})["text"]
            print(json.dumps(line | {"command": text.strip()}), file=heard, flush=True)


def voice_of(name: str) -> PiperVoice:
    return PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", file) for file in (name, f"{name}.json")))


def spoken(text: str, voice: PiperVoice) -> np.ndarray:
    samples = np.concatenate([chunk.audio_float_array for chunk in voice.synthesize(text)])
    return resample_poly(samples, RATE, voice.config.sample_rate).astype(np.float32)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1)
