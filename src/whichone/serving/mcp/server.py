"""Publish the tools, and answer their calls one at a time.

This takes the SDK's low-level server. The other one drops an argument that it does not know without a word, so a
misplaced `depth` or `at` would give a wrong answer and no error.
"""

import json
import logging
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

import anyio
from mcp import types
from mcp.server import Server, ServerRequestContext
from pydantic import ValidationError

from whichone.core.errors import InputError, WhichoneError
from whichone.core.jsonable import jsonable
from whichone.serving.mcp.pictures import content_of
from whichone.serving.mcp.schemas import published
from whichone.serving.mcp.tools import INSTRUCTIONS, TOOLS, Call, Drawable
from whichone.serving.mcp.workspace import Workspace

_LONGEST_ERROR = 1_000  # characters; an error may quote its input

_log = logging.getLogger("whichone")


def make_server(workspace: Workspace) -> Server:
    one_at_a_time, longest_queue = anyio.CapacityLimiter(1), workspace.bounds.queue
    listed = [published(name, tool) for name, tool in TOOLS.items()]

    async def list_tools(_: ServerRequestContext, __: types.PaginatedRequestParams | None) -> types.ListToolsResult:
        return types.ListToolsResult(tools=listed)

    async def call_tool(_: ServerRequestContext, call: types.CallToolRequestParams) -> types.CallToolResult:
        if one_at_a_time.statistics().tasks_waiting >= longest_queue:
            return _error(f"{longest_queue} calls are waiting; try again when they have been answered")
        return await anyio.to_thread.run_sync(answer, workspace, call.name, call.arguments or {}, limiter=one_at_a_time)

    return Server(
        "whichone",
        version=version("whichone"),
        instructions=INSTRUCTIONS.format(root=_encodable(str(workspace.root))),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def answer(workspace: Workspace, name: str, arguments: Mapping[str, Any]) -> types.CallToolResult:
    """Whatever goes wrong is a tool error, which the model gets to read."""
    try:
        call = _parsed(name, arguments)
        result, draw = call.run(workspace)
        text = _encodable(json.dumps(jsonable(result.stated()), ensure_ascii=False, separators=(",", ":")))
        pictures = [content_of(draw())] if draw and isinstance(call, Drawable) and call.draw else []
    except WhichoneError as error:
        return _error(str(error))
    except Exception:
        _log.exception("the tool %s has failed", name)
        return _error("whichone has failed on this call; its log says why")
    return types.CallToolResult(content=[types.TextContent(text=text), *pictures], structured_content=json.loads(text))


def _parsed(name: str, arguments: Mapping[str, Any]) -> Call:
    if name not in TOOLS:
        raise InputError(f'there is no tool "{name[:80]}" (found: {", ".join(TOOLS)})')
    try:
        return TOOLS[name].model_validate(arguments)
    except ValidationError as error:
        faults = "; ".join(f'"{fault["loc"][0]}": {fault["msg"].lower()}' for fault in error.errors())
        raise InputError(f"{faults}. {name} takes: {', '.join(TOOLS[name].argument_names()) or 'nothing'}") from error


def _error(cause: str) -> types.CallToolResult:
    if len(cause) > _LONGEST_ERROR:
        cause = f"{cause[: _LONGEST_ERROR // 2]} ... {cause[-_LONGEST_ERROR // 2 :]}"
    return types.CallToolResult(content=[types.TextContent(text=_encodable(cause))], is_error=True)


def _encodable(text: str) -> str:
    """A label or a file's name may hold half a surrogate pair, on which the SDK's writer would stop for good."""
    return text.encode(errors="replace").decode()
