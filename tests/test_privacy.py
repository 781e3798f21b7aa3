"""With the models cached, no command opens a connection."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from scenery import objects_folder

import whichone
from whichone.agent.demo import sample_photo
from whichone.studies.pointing import encoders
from whichone.vision.download import download

EXAMPLES = Path(__file__).parents[1] / "examples"

# Attempts are recorded as well as blocked, since a library may swallow the error. Python's child processes inherit it.
BLOCKER = """
import os, sys

def block(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        with open(os.environ["ATTEMPTS"], "a") as log:
            print(event, file=log)
        raise OSError("sockets are blocked")

sys.addaudithook(block)
"""
RUNNER = """
import json, sys
from whichone.cli.main import app
for arguments in json.loads(sys.argv[1]):
    assert not app(arguments, standalone_mode=False)
"""


@pytest.fixture
def attempts(write, tmp_path):
    def attempts(program, *arguments):
        log, folder = write("attempts.txt", ""), write("site/sitecustomize.py", BLOCKER).parent
        quieting = ("CI", "OPENVINO_TELEMETRY_OPTOUT", "HF_HUB_DISABLE_TELEMETRY", "HF_HUB_OFFLINE")
        environment = {name: value for name, value in os.environ.items() if name not in quieting}
        environment |= {"PYTHONPATH": str(folder), "ATTEMPTS": str(log)}
        command = [sys.executable, "-c", program, *arguments]
        done = subprocess.run(command, input="the cup\n", env=environment, cwd=tmp_path, capture_output=True, text=True)
        return log.read_text().split(), done.stderr if done.returncode else ""

    return attempts


def test_the_blocker_notices_an_attempt(attempts):
    assert attempts("import socket; socket.getaddrinfo('127.0.0.1', 9)")[0] == ["socket.getaddrinfo"]


@pytest.mark.models
def test_the_commands_open_no_connection(attempts, coffee, data, write, tmp_path):
    whichone.point(coffee, "the red saucer")  # fills the caches
    download(encoders.RESNET)
    download(encoders.MINILM, "tokenizer.json", "tokenizer_config.json")
    kinds = ("accordion", "stapler", "camera", "elephant", "lamp", "chair", "cup", "watch")
    objects = objects_folder(data, tmp_path / "objects", {kind: kind for kind in kinds}, 5)
    photo, corpus = sample_photo(), [EXAMPLES / "transcripts.csv", "--columns", "referent=Thing"]
    cases = write("cases.csv", f"image,phrase,outcome\n{photo},the saucer,missing")
    commands = [
        ["demo"],
        ["look", photo],
        ["point", "the red saucer", photo, "--draw", "answer.png"],
        ["point", "the cup that says tea", photo],
        ["describe", photo],
        ["chat", photo, "--save", "talk.jsonl"],
        ["batch", cases, "--out", "answers.jsonl"],
        ["evaluate", cases, "--report", "audit.html"],
        ["train", "listener", objects, "--out", "listener"],
        ["train", "speaker", *corpus, "--out", "speaker"],
        ["corpus", "check", *corpus],
        ["study", "speaking", *corpus, "--out", "speaking"],
        ["study", "pointing", objects, "--out", "pointing", "--seeds", "1", "--sequences", "200"],
    ]
    assert attempts(RUNNER, json.dumps(commands, default=str)) == ([], "")
