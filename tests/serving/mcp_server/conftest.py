"""This folder is not called `mcp`, which would stand in for the SDK where that is not installed."""

import os
import shutil
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

import whichone
from whichone.serving.keeping.bounds import Bounds
from whichone.serving.mcp.server import make_server
from whichone.serving.mcp.workspace import Workspace

EXAMPLES = Path(__file__).parents[3] / "examples"
PATIENCE = 300  # seconds; a call that hangs fails, and the first use of the models converts them


class Assistant:
    """The SDK's client, which also checks each result against the tool's published schema."""

    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}

    def raw(self, tool, **arguments):
        return self.portal.call(self.client.call_tool, tool, arguments)

    def call(self, tool, **arguments):
        result = self.raw(tool, **arguments)
        assert not result.is_error, result.content[0].text
        return result.structured_content

    def refusal(self, tool, **arguments):
        result = self.raw(tool, **arguments)
        assert result.is_error, result.content[0].text
        return result.content[0].text

    def start(self, scene="table.json"):
        return self.call("start_conversation", scene=scene)["conversation"]


@contextmanager
def connected(server, **options):
    client = Client(server, read_timeout_seconds=PATIENCE, **options)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield Assistant(portal, client)


def process(*arguments, cwd=None):
    command = ["-m", "whichone", "mcp", *map(str, arguments)]
    return StdioServerParameters(command=sys.executable, args=command, env=dict(os.environ), cwd=cwd)


@pytest.fixture(scope="session")
def root(tmp_path_factory):
    """It has the example scenes, and its parent is free for files that must not be read."""
    folder = tmp_path_factory.mktemp("outside").resolve() / "root"
    folder.mkdir()
    for name in ("table.json", "room.json"):
        shutil.copy(EXAMPLES / name, folder)
    return folder


@pytest.fixture(scope="session")
def assistant(root):
    """One process for all tests, so each also shows that the process has outlived the others' bad calls."""
    with connected(process("--root", root)) as assistant:
        yield assistant


@pytest.fixture
def launch(root):
    """A fresh process that works in the root."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(connected(process(*arguments, cwd=root), **options))


@pytest.fixture
def within(root):
    """A server in this process, with bounds or an agent that no flag can give."""

    def within(agent=None, **bounds):
        server = make_server(Workspace(agent or whichone.Agent(), root, Bounds(**bounds)))
        return stack.enter_context(connected(server))

    with ExitStack() as stack:
        yield within
