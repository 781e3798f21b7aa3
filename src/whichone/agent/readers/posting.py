"""One HTTP request that is bounded in time and in size, whatever the server does."""

import ipaddress
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass

import httpx2

MOST_BYTES = 1 << 20


class UnansweredError(Exception):
    """Its message goes on from the name of the server."""


@dataclass(frozen=True)
class Response:
    status: int
    retry_after: str
    body: bytes


def post(url: str, body: bytes, headers: Mapping[str, str], seconds: float) -> Response:
    """No redirect is followed. The library's timeouts start afresh with each byte, so a thread does the waiting."""
    deadline, result = time.monotonic() + seconds, Future[Response]()

    def exchange(client: httpx2.Client) -> None:
        try:
            with client.stream("POST", url, content=body, headers={**headers, "Accept-Encoding": "identity"}) as own:
                result.set_result(_read(own, deadline))
        except Exception as error:
            result.set_exception(error)

    try:
        goes_by_proxy = not _is_this_machine(httpx2.URL(url).host)
        with httpx2.Client(timeout=seconds, follow_redirects=False, trust_env=goes_by_proxy) as client:
            threading.Thread(target=exchange, args=(client,), name="whichone-reader", daemon=True).start()
            return result.result(max(deadline - time.monotonic(), 0))
    except (TimeoutError, httpx2.TimeoutException):
        raise UnansweredError(f"did not answer within {seconds:g} seconds") from None
    except (httpx2.ConnectError, httpx2.InvalidURL, OSError, ValueError, ImportError) as error:  # or a bad proxy
        raise UnansweredError(f"cannot be reached ({error})") from None
    except httpx2.HTTPError as error:
        raise UnansweredError(f"broke off its answer ({type(error).__name__})") from None


def _read(response: httpx2.Response, deadline: float) -> Response:
    body = bytearray()
    for chunk in response.iter_raw():  # as it comes, so that nothing small can unpack into something huge
        body += chunk
        if len(body) > MOST_BYTES:
            raise UnansweredError(f"sent an answer of more than {MOST_BYTES >> 20} MB")
        if time.monotonic() > deadline:
            raise TimeoutError
    return Response(response.status_code, response.headers.get("Retry-After", ""), bytes(body))


def _is_this_machine(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
