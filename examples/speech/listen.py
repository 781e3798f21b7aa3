"""Speak to a scene: Whisper makes several guesses at each recording, and the conversation chooses among them.

usage: listen.py SCENE RECORDING...    WAV files of up to 30 seconds, one for each line. Needs the extra `torch`.
"""

import sys
from collections.abc import Sequence

import numpy as np
from scipy.io import wavfile
from scipy.signal import resample_poly

import whichone

RATE, LONGEST = 16_000, 30  # samples a second, and seconds, as Whisper takes them
LIKELY = 0.1  # a guess's probability beside the best. whichone heeds every guess that it is given


def likely(beams: Sequence[tuple[str, float]]) -> list[str]:
    return [text for text, score in beams if score >= beams[0][1] + np.log(LIKELY)]


def samples_of(path: str) -> np.ndarray:
    """One channel, at Whisper's rate, with a peak of about 1."""
    rate, samples = wavfile.read(path)
    if not 0 < len(samples) <= LONGEST * rate:  # Whisper would drop the end, which may take the order back
        sys.exit(f"{path}: a recording must have some sound, and last at most {LONGEST} seconds")
    mono = samples.reshape(len(samples), -1).mean(axis=1, dtype=float)
    mono -= mono.mean()
    return resample_poly(mono / max(np.abs(mono).max(), 1e-9), RATE, rate).astype(np.float32)


def main(scene: str, recordings: Sequence[str]) -> None:
    from recogniser import Recogniser  # only now, since torch is slow to load

    # With a list of actions, a misheard verb is something that the robot cannot do, and so loses to the right one.
    talk = whichone.Conversation(scene, agent=whichone.Agent(actions=["take", "put", "bring"]))
    recogniser = Recogniser()
    for path in recordings:
        turn = talk.hear(likely(recogniser.beams(samples_of(path), RATE, talk.words)))
        print(f"> {turn.phrase}\n{turn.reply}")
        if turn.ready:  # here a robot would carry out `turn.steps`
            talk.done()


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])
