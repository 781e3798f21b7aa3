"""Refuse a request before its body is read: from another site, without the token, too large, or one too many."""

import hmac
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from whichone.serving.web.bodies import Bodies, too_large
from whichone.serving.web.responses import refusal
from whichone.serving.web.service import Service

# Any other name could be a foreign site's, pointed at this machine to read the answers (DNS rebinding).
_LOOPBACK = re.compile(r"(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src blob: data:; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, token: str | None, service: Service) -> None:
        self._app, self._token, self._service, self._bodies = app, token, service, Bodies(service.bounds)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, path, bounds = Headers(scope=scope), scope["path"], self._service.bounds
        is_upload = headers.get("content-type", "").lower().startswith("multipart/")
        most_uploaded = bounds.resumed_memory if path.endswith("/conversations/resume") else bounds.upload_bytes
        most_bytes = most_uploaded if is_upload else bounds.json_bytes

        async def protected(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            self._check_sender(headers, path)
            if int(headers.get("content-length", 0)) > most_bytes:
                raise HTTPException(413, too_large(most_bytes))
            if is_upload:
                self._service.check_queue()
        except HTTPException as error:
            return await refusal(error.status_code, error.detail)(scope, receive, protected)
        with self._bodies.watched(receive, most_bytes) as watched:
            return await self._app(scope, watched, protected)

    def _check_sender(self, headers: Headers, path: str) -> None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not (self._token or _LOOPBACK.fullmatch(host)):
            raise HTTPException(403, "the Host header must name this machine: 127.0.0.1 or localhost")
        if origin is not None and origin.lower() not in (f"http://{host.lower()}", f"https://{host.lower()}"):
            raise HTTPException(403, "the Origin header names another site")
        is_page = path == "/" or path.startswith("/static/")  # it holds nothing, and has to load to send the token
        given = headers.get("authorization", "").encode("latin-1")
        if self._token and not is_page and not hmac.compare_digest(given, f"Bearer {self._token}".encode()):
            raise HTTPException(401, "this server needs its token, as the header Authorization: Bearer TOKEN")
