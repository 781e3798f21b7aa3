"""A language model behind an OpenAI-compatible server, as a reader."""

import base64
import json
import os
import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urlsplit

from whichone.agent.readers.checking import checked_meaning
from whichone.agent.readers.prompt import MOST_TOKENS, request_for
from whichone.core.errors import InputError, MeaningError, ReaderError
from whichone.core.meaning import Meaning

if TYPE_CHECKING:
    from whichone.agent.readers.posting import Response

KEY = "WHICHONE_READER_KEY"
SECONDS = 30.0

_ROUTE = "/chat/completions"
_LONGEST_ERROR = 400  # characters; a server's own words may be any length
_ABOUT_THE_LINE = (400, 413, 422)  # the statuses that need not recur with the next line
# A server that does not enforce the schema may leave the model's reasoning, or a Markdown fence, around the JSON.
_WRAPPING = re.compile(r"\A(?:<think>.*?</think>)?\s*(?:```(?:json)?)?|```\Z", re.DOTALL)


@dataclass(frozen=True, repr=False)
class ServerReader:
    """Has a language model read each line, for `Agent(reader=...)`. A key is taken from WHICHONE_READER_KEY.

    Args:
        url: Of an OpenAI-compatible server, such as llama.cpp, Ollama or vLLM. One without a path gets /v1.
        model: The server's name for the model.
        timeout: The seconds within which the whole answer to a line must have come.

    Example:
        Agent(reader=ServerReader("http://127.0.0.1:11434", "qwen3:8b")).command("table.json", "nimm die rote Tasse")
    """

    url: str
    model: str
    timeout: float = SECONDS

    def __post_init__(self) -> None:
        _check_url(self.url)
        if not (isinstance(self.model, str) and self.model.strip()):
            raise InputError("a reader's server needs the name of a model")
        if not (isinstance(self.timeout, int | float) and 0 < self.timeout < threading.TIMEOUT_MAX):
            raise InputError(f"a reader's timeout is a number of seconds above 0, not {self.timeout!r:.40}")

    def __repr__(self) -> str:
        return f"ServerReader({self._endpoint!r}, {self.model!r}, timeout={self.timeout!r})"

    def __call__(self, text: str, names: Sequence[str] = (), question: str | None = None) -> Meaning:
        """The model's meaning for a line, given the scene's words and the question that the line may answer."""
        from whichone.agent.readers.posting import UnansweredError, post  # only now, for the HTTP library

        body = json.dumps(request_for(self.model, text, names, question)).encode()
        headers = {"Content-Type": "application/json", **self._authorisation()}
        name = f"the reader at {self._endpoint}"
        try:
            content = _content_of(post(self._endpoint, body, headers, self.timeout), name)
            return checked_meaning(_WRAPPING.sub("", content.strip()), text, name)
        except UnansweredError as error:
            failure = ReaderError(self._without_secrets(f"{name} {error}"))
        except ReaderError as error:
            failure = type(error)(self._without_secrets(str(error)))
        raise failure  # out here, so that it does not carry the error that it was made from

    @property
    def _endpoint(self) -> str:
        """Without any user name and password."""
        parts = urlsplit(self.url)
        base = parts.path.rstrip("/") or "/v1"
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{base.removesuffix(_ROUTE)}{_ROUTE}"

    def _authorisation(self) -> dict[str, str]:
        if key := _key():
            if not (key.isascii() and key.isprintable()):
                raise ReaderError(f"{KEY} has a line break, or another character that no key can have")
            return {"Authorization": f"Bearer {key}"}
        return {"Authorization": f"Basic {self._login}"} if self._login else {}

    @property
    def _login(self) -> str:
        parts = urlsplit(self.url)
        pair = unquote(f"{parts.username or ''}:{parts.password or ''}")
        return "" if pair == ":" else base64.b64encode(pair.encode(errors="replace")).decode()

    def _without_secrets(self, message: str) -> str:
        """A server may quote the request that it refuses."""
        parts = urlsplit(self.url)
        for secret in filter(None, (_key(), self._login, unquote(parts.password or parts.username or ""))):
            message = message.replace(secret, "***")
        printable = "".join(letter if letter.isprintable() else " " for letter in message[:_LONGEST_ERROR])
        return printable + ("..." if len(message) > _LONGEST_ERROR else "")


def _key() -> str:
    return os.environ.get(KEY, "").strip()


def _check_url(url: object) -> None:
    """The errors do not repeat it, since it may hold a password."""
    try:
        parts = urlsplit(url if isinstance(url, str) else "")
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and "@" not in parts.path
    except ValueError:
        is_sound = False
    if not is_sound:
        raise InputError("a reader's URL is that of a server, such as http://127.0.0.1:8080/v1")
    if parts.query or parts.fragment:
        raise InputError(f"a reader's URL ends with its path, and has no ? or #; a key goes in {KEY}")


def _content_of(response: "Response", name: str) -> str:
    if response.status != 200:
        kind = MeaningError if response.status in _ABOUT_THE_LINE else ReaderError
        raise kind(f"{name} answered with status {response.status}{_cause(response)}")
    match _document(response):
        case {"choices": [{"finish_reason": "length"}, *_]}:
            raise MeaningError(f"{name} was cut off, after {MOST_TOKENS:,} tokens or at the end of its context")
        case {"choices": [{"message": {"content": str(content)}}, *_]} if content.strip():
            return content
        case {"choices": [{"message": dict()}, *_]}:
            raise MeaningError(f"{name} gave an empty answer")
    raise ReaderError(f"{name} did not answer with a chat completion; is it an OpenAI-compatible server?")


def _cause(response: "Response") -> str:
    if response.status in (401, 403):  # its own words may quote a part of the key
        return f": it {'refuses the key' if _key() else 'needs a key'} in {KEY}"
    if response.status == 429:
        wait = f"in {response.retry_after} seconds" if response.retry_after.isdecimal() else "later"
        return f": its rate limit is reached; try again {wait}"
    if 300 <= response.status < 400:
        return ": a redirect, which is not followed; give the final URL"
    match _document(response):
        case {"error": {"message": str(said)}} | {"error": str(said)} | {"message": str(said)}:
            return f": {said}"
    return ""


def _document(response: "Response") -> Any:
    try:
        return json.loads(response.body)
    except (ValueError, RecursionError):
        return None
