"""The process as a client's pipes see it."""

import json
import subprocess
import sys
from types import ModuleType

import pytest

# At the start, in a call and at the exit, it writes from Python, through C's buffer, directly and from a child.
NOISY = """
import atexit, ctypes, os, subprocess, sys
import whichone
from whichone.cli.main import main

def shout():
    print("noise")
    ctypes.CDLL(None).puts(b"noise")
    os.write(1, b"noise\\n")
    subprocess.run([sys.executable, "-c", "print('noise')"])

def noisy(function):
    return lambda *arguments, **named: shout() or function(*arguments, **named)

whichone.Agent.__init__, whichone.Agent.point = noisy(whichone.Agent.__init__), noisy(whichone.Agent.point)
atexit.register(shout)
main(["mcp"])
"""
HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
POINT = {"name": "point", "arguments": {"scene": "table.json", "phrase": "the laptop"}}


def line(**message):
    return json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n"


def test_only_the_protocol_is_written_and_a_line_that_is_no_message_is_survived(root):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", NOISY], cwd=root, bufsize=0, **pipes) as server:

        def reply_to(number, method, params):
            server.stdin.write(line(id=number, method=method, params=params))
            return next(reply for reply in map(json.loads, server.stdout) if reply["id"] == number)["result"]

        assert str(root) in reply_to(1, "initialize", HELLO)["instructions"]
        server.stdin.write(line(method="notifications/initialized") + b"hello \xff\n")
        assert reply_to(2, "tools/call", POINT)["structuredContent"]["outcome"] == "found"
        rest, log = server.communicate(timeout=60)
    assert (server.returncode, rest, log.count(b"noise")) == (0, b"", 3 * 4)


@pytest.fixture
def unimported(monkeypatch):
    for name in [name for name in sys.modules if name.startswith(("mcp.", "whichone.serving.mcp."))]:
        monkeypatch.delitem(sys.modules, name)


def test_without_the_extra_one_line_names_it(run, unimported, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    status, output, errors = run("mcp")
    assert (status, output, errors.count("\n")) == (2, "", 1) and 'pip install "whichone[mcp]"' in errors


def test_an_old_sdk_is_told_so(run, unimported, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp.server", ModuleType("mcp.server"))
    assert run("mcp") == (2, "", 'whichone: this needs a later mcp.server: pip install "whichone[mcp]"\n')


def test_a_closed_input_stops_it_at_the_start(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    status, _, errors = run("mcp")
    assert status == 2 and "standard input or output is closed" in errors


def test_a_root_that_is_no_folder_stops_it_at_the_start(run, root):
    assert run("mcp", "--root", root / "no") == (2, "", f"whichone: --root {root / 'no'}: there is no such folder\n")
