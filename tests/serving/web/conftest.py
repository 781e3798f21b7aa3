import socket
import threading
from contextlib import contextmanager

import pytest
import uvicorn
from fastapi.testclient import TestClient

import whichone
from whichone.serving.keeping.bounds import Bounds
from whichone.serving.web.app import make_app


@pytest.fixture(scope="session")
def serving():
    """A real server on loopback for the length of a block, which is given its address."""

    @contextmanager
    def serving(agent=None, token=None, bounds=None, port=0):
        server = uvicorn.Server(uvicorn.Config(make_app(agent or whichone.Agent(), token, bounds), log_level="error"))
        with socket.create_server(("127.0.0.1", port)) as listening:
            thread = threading.Thread(target=server.run, args=([listening],))
            thread.start()
            try:
                yield f"http://127.0.0.1:{listening.getsockname()[1]}"
            finally:
                server.should_exit = True
                thread.join()

    return serving


@pytest.fixture
def api_with():
    """A client of a new application with these bounds. Its agent has a detector that needs no model."""

    def api_with(**bounds):
        agent = whichone.Agent(detector=lambda _: [{"label": "cup", "xyxy": [0, 0, 9, 9]}])
        return TestClient(make_app(agent, None, Bounds(**bounds)), base_url="http://127.0.0.1:8000/api")

    return api_with
