"""The code that joins Whisper to a conversation. No model runs here."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from scipy.io import wavfile

import whichone

FOLDER = Path(__file__).parents[2] / "examples" / "speech"
LISTEN = runpy.run_path(str(FOLDER / "listen.py"))


def test_only_likely_beams_are_passed_on():
    beams = [("Pass the risk.", -1.2), ("Pass the whisk.", -2.4), ("Pass the bowl.", -4.0)]
    turn = whichone.Conversation(FOLDER / "kitchen.json").hear(LISTEN["likely"](beams))
    assert (turn.ready, turn.phrase) == (True, "Pass the whisk.")


def test_a_stereo_recording_becomes_one_channel_at_whispers_rate(tmp_path):
    tone = (9000 * np.sin(2 * np.pi * 440 * np.arange(44_100) / 44_100)).astype(np.int16)
    wavfile.write(tmp_path / "tone.wav", 44_100, np.stack([tone, tone], axis=1))
    samples = LISTEN["samples_of"](tmp_path / "tone.wav")
    assert samples.shape == (16_000,) and np.abs(np.fft.rfft(samples)).argmax() == 440
    assert samples.max() == pytest.approx(1, abs=0.05)


def test_a_recording_whose_end_whisper_would_drop_is_refused(tmp_path):
    wavfile.write(tmp_path / "long.wav", 100, np.zeros(3100, np.int16))
    with pytest.raises(SystemExit, match="at most 30 seconds"):
        LISTEN["samples_of"](tmp_path / "long.wav")
