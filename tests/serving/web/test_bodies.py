import json
import select
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import httpx2
import pytest
from scenery import DESK

from whichone.serving.keeping.bounds import Bounds

FORM = "multipart/form-data; boundary=b"
OPENING = b'--b\r\nContent-Disposition: form-data; name="image"; filename="a.json"\r\n\r\n'


def begun(address, route="scenes", kind=FORM, start=OPENING, length=60_000):
    """A connection on which only the start of a body has been sent."""
    connection = HTTPConnection(address.removeprefix("http://"), timeout=60)
    connection.request("POST", f"/api/{route}", start, {"Content-Type": kind, "Content-Length": str(length)})
    return closing(connection)


def has_answered(connection, seconds):
    return bool(select.select([connection.sock], [], [], seconds)[0])


@pytest.mark.parametrize(
    "request_", [("scenes", FORM, OPENING), ("scenes", FORM, b""), ("conversations", "application/json", b"{")]
)
def test_a_stalled_body_is_timed_out_and_its_connection_closed(serving, request_):
    with serving(bounds=Bounds(stall_seconds=0.1)) as address, begun(address, *request_) as connection:
        response = connection.getresponse()
        assert (response.status, response.will_close) == (408, True)
        assert json.load(response)["error"].startswith("the body came too slowly")


def test_a_trickle_is_timed_out_though_it_never_stops(serving):
    with serving(bounds=Bounds(stall_seconds=0.3)) as address, begun(address) as connection:
        for _ in range(1_000):
            if has_answered(connection, 0.03):
                break
            connection.send(b" ")
        assert has_answered(connection, 0) and connection.getresponse().status == 408


def test_a_body_that_keeps_the_pace_may_take_longer_than_a_stall(serving):
    ending, spaces = DESK.read_bytes() + b"\r\n--b--\r\n", [b" " * 10] * 15
    bounds, length = Bounds(stall_seconds=1, slowest_bytes_a_second=10), len(b"".join([OPENING, *spaces, ending]))
    with serving(bounds=bounds) as address, begun(address, length=length) as connection:
        for part in [*spaces, ending]:
            assert not has_answered(connection, 0.08)
            connection.send(part)
        assert connection.getresponse().status == 201


def test_stalled_uploads_hold_no_place_in_the_queue(serving):
    with serving(bounds=Bounds(queue=2, stall_seconds=60)) as address, ExitStack() as stalled:
        for _ in range(5):
            stalled.enter_context(begun(address))
        assert httpx2.post(f"{address}/api/scenes", files={"image": DESK.read_bytes()}).status_code == 201


def test_unfinished_uploads_are_bounded_in_bytes(serving):
    with serving(bounds=Bounds(arriving_bytes=500)) as address, begun(address, start=OPENING + b" " * 500) as late:
        assert late.getresponse().status == 429
