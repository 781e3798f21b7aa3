"""Sixteen clients send 2,000 good and bad requests to a server on loopback.

usage: load.py
"""

import json
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import httpx2
import psutil

from whichone.agent.demo import sample_photo

CLIENTS, ROUNDS, EACH = 16, 5, 25
PHOTO = sample_photo().read_bytes()


def visit(address: str, name: str) -> Counter[str]:
    """Each client's ids hold its name, so an answer that was meant for another would show."""
    cups = [{"id": f"{name}-{n}", "label": "cup", "xyxy": [60 * n, 0, 60 * n + 40, 40]} for n in range(2)]
    upload, random, seen = {"image": json.dumps({"entities": cups}).encode()}, Random(name), Counter[str]()
    with httpx2.Client(base_url=f"{address}api", timeout=300) as api:

        def send(route: str, status: int, referent: str | None = None, method: str = "POST", **sent: object) -> dict:
            response = api.request(method, route, **sent)
            body = response.json() if response.content else {}
            is_crossed = referent is not None and [one["id"] for one in body.get("referents", [])] != [referent]
            seen["crossed" if is_crossed else "as expected" if response.status_code == status else "unexpected"] += 1
            seen[f"{response.status_code // 100}xx"] += 1
            return body

        scene = send("scenes", 201, files=upload)["id"]
        talk = f"conversations/{send('conversations', 201, json={'scene': scene})['id']}"
        send(f"{talk}/hear", 200, f"{name}-1", json={"line": "I like the right cup"})
        send("point", 200, "e2", files={"image": PHOTO}, data={"phrase": "the red cup"})
        saved = {"conversation": json.dumps(send(f"{talk}/file", 200, method="GET")).encode()}
        send(talk, 204, method="DELETE")
        talk = f"conversations/{send('conversations/resume', 201, files=saved)['id']}"
        mixed = [
            lambda: send(f"{talk}/hear", 200, f"{name}-1", json={"line": "the cup I like"}),
            lambda: send(f"scenes/{scene}/point", 200, f"{name}-0", json={"phrase": "the left cup"}),
            lambda: send("point", 200, f"{name}-1", files=upload, data={"phrase": "the right cup"}),
            lambda: send("point", 400, files={"image": PHOTO[:5000]}, data={"phrase": "the cup"}),
            lambda: send("point", 400, files=upload, data={"phrase": "cup " * 600}),
            lambda: send(f"{talk}/hear", 400, content=b"{", headers={"Content-Type": "application/json"}),
            lambda: send(f"{talk}/hear", 413, json={"line": "x" * 70_000}),
            lambda: send("conversations/unknown/hear", 404, json={"line": "the cup"}),
        ]
        for request in random.choices(mixed, k=EACH - 9):
            request()
        for resource in (talk, f"scenes/{scene}"):
            send(resource, 204, method="DELETE")
    return seen


if __name__ == "__main__":
    command = [sys.executable, "-m", "whichone", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server, ThreadPoolExecutor(CLIENTS) as pool:
        try:
            address, began, total = re.search(r"http://\S+", server.stderr.readline())[0], time.monotonic(), Counter()
            for number in range(ROUNDS):
                names = [f"client{number}.{client}" for client in range(CLIENTS)]
                total = sum(pool.map(visit, [address] * CLIENTS, names), total)
                memory = psutil.Process(server.pid).memory_info().rss / 1e9
                print(f"After {(number + 1) * CLIENTS * EACH:,} requests: {memory:.3f} GB", flush=True)
        finally:
            server.terminate()
    print(f"{dict(sorted(total.items()))} in {time.monotonic() - began:.0f} s")
    sys.exit(total["5xx"] + total["crossed"] + total["unexpected"] > 0)
