"""Refuse a request before its body is read: from another site, without the token, too large, or one too many."""

import hmac
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from whichone.web.bounds import Bounds
from whichone.web.responses import refusal

# Any other name could be a foreign site's, pointed at this machine to read the answers (DNS rebinding).
_LOOPBACK = re.compile(r"(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src blob: data:; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, token: str | None, bounds: Bounds) -> None:
        self._app, self._token, self._bounds, self._waiting = app, token, bounds, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, received = Headers(scope=scope), 0
        is_upload = headers.get("content-type", "").lower().startswith("multipart/")
        most = self._bounds.upload_bytes if is_upload else self._bounds.json_bytes
        too_large = f"the request is larger than the limit of {most:,} bytes"

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            if (received := received + len(message.get("body", b""))) > most:
                raise HTTPException(413, too_large)
            return message

        async def protected(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        is_work = scope["path"].startswith("/api/") and scope["path"] != "/api/health"
        refused = self._stranger(headers, scope["path"])
        if not refused and int(headers.get("content-length", 0)) > most:
            refused = 413, too_large
        if not refused and is_work and self._waiting >= self._bounds.queue:
            refused = 429, f"the queue is full: {self._bounds.queue} requests are waiting"
        if refused:
            return await refusal(*refused)(scope, receive, protected)
        self._waiting += is_work
        try:
            await self._app(scope, counted, protected)
        finally:
            self._waiting -= is_work

    def _stranger(self, headers: Headers, path: str) -> tuple[int, str] | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not (self._token or _LOOPBACK.fullmatch(host)):
            return 403, "the Host header must name this machine: 127.0.0.1 or localhost"
        if origin is not None and origin.lower() not in (f"http://{host.lower()}", f"https://{host.lower()}"):
            return 403, "the Origin header names another site"
        is_page = path == "/" or path.startswith("/static/")  # it holds nothing, and has to load to send the token
        given = headers.get("authorization", "").encode("latin-1")
        if self._token and not is_page and not hmac.compare_digest(given, f"Bearer {self._token}".encode()):
            return 401, "this server needs its token, as the header Authorization: Bearer TOKEN"
        return None
