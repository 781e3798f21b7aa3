"""Start the server."""

import ipaddress
import socket
import sys
import webbrowser
from contextlib import suppress
from urllib.parse import quote

from whichone.agent.agent import Agent
from whichone.agent.functions import default_agent
from whichone.core.errors import InputError
from whichone.formats.extras import needing


def serve(
    *,
    port: int = 8000,
    host: str = "127.0.0.1",
    token: str | None = None,
    browser: bool = False,
    agent: Agent | None = None,
) -> None:
    """Serve the page and the HTTP API until interrupted. Needs the extra `serve`.

    Args:
        port: The port to listen on; 0 takes a free one. The address is printed to standard error.
        host: The address to listen on. Any but loopback needs a `token`.
        token: A secret that clients of the API must send.
        browser: Whether to open the page in a browser.
        agent: The agent that answers. The default is the shared one.

    Raises:
        InputError: If the port cannot be had, or a token is needed and absent.

    Example:
        >>> serve(port=8080, browser=True)
    """
    with needing("serve"):
        import uvicorn

        from whichone.serving.web.app import make_app

    if not (token or _is_loopback(host)):
        raise InputError(f"others could reach {host}, so it needs a token: set WHICHONE_TOKEN or --token")
    try:
        listening = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=512
        )
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on {host}, port {port} ({error}); try another --port") from error
    with listening, suppress(KeyboardInterrupt):
        address = f"http://{f'[{host}]' if ':' in host else host}:{listening.getsockname()[1]}/"
        print(f"whichone is at {address}{' (add #token=YOUR-TOKEN)' if token else ''}", file=sys.stderr, flush=True)
        if browser:
            webbrowser.open(address + (f"#token={quote(token, safe='')}" if token else ""))
        app = make_app(agent or default_agent(), token)
        uvicorn.Server(uvicorn.Config(app, log_level="warning", proxy_headers=False)).run([listening])


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
