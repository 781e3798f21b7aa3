"""A stand-in for a language model's server, on loopback."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def thing(noun, colour=None):
    return {"type": noun, **({"colours": [{"names": [colour]}]} if colour else {})}


def take(noun, colour=None, **more):
    return {"acts": [{"kind": "take", "verb": "take", "themes": [thing(noun, colour)], **more}]}


def completion(content, finish_reason="stop"):
    text = json.dumps(content) if isinstance(content, dict) else content
    return {"choices": [{"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.data = json.loads(self.body["messages"][-1]["content"])
        self.server.requests.append(self)
        with suppress(ConnectionError):
            self.server.respond(self)

    def send(self, body, status=200, **headers):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content_Length": len(content), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """It gives each line its entry in `meanings`, and is overloaded for any other. A test may replace `respond`."""

    def __init__(self, meanings):
        super().__init__(("127.0.0.1", 0), Handler)
        self.meanings, self.requests, self.closing = dict(meanings), [], threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def respond(self, request):
        if request.data["line"] in self.meanings:
            request.send(completion(self.meanings[request.data["line"]]))
        else:
            request.send({"error": {"message": "overloaded"}}, 503)


@contextmanager
def serving(meanings=()):
    with Server(meanings) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
