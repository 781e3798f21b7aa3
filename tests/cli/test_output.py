import os
import subprocess
import sys
from pathlib import Path

import pytest
from scenery import DESK

POINT = ["point", "the cup", DESK]


def whichone(arguments, stdout, unbuffered="", stderr=subprocess.PIPE):
    command, environment = [sys.executable, "-m", "whichone", *arguments], os.environ | {"PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run(command, input="the cup\n", stdout=stdout, stderr=stderr, env=environment, text=True)
    return done.returncode, done.stderr


@pytest.fixture
def full():
    with Path("/dev/full").open("wb") as file:
        yield file


@pytest.mark.parametrize(
    ("arguments", "unbuffered"), [(POINT, ""), (POINT, "1"), (["--help"], ""), (["chat", DESK], "")]
)
def test_a_full_output_is_one_message(arguments, unbuffered, full):
    assert whichone(arguments, full, unbuffered) == (2, "whichone: standard output: no space left on device\n")


def test_the_exit_status_tells_when_the_message_cannot_be_written_either(full):
    assert whichone(POINT, full, stderr=full) == (2, None)


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_ends_quietly(unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        assert whichone(POINT, pipe, unbuffered) == (141, "")
