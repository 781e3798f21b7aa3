"""What a request may send as its phrase, command or line, and how OpenAPI publishes that."""

import json
from typing import Annotated, Any

from pydantic import WithJsonSchema

from whichone.core import limits
from whichone.formats.meanings import meaning_schema

_COMPONENTS = "#/components/schemas/"
_GUESSES = {"type": "array", "items": {"type": "string"}, "minItems": 1, "maxItems": limits.GUESSES}
_TEXT_OR_JSON = "Text. Or the JSON of a recogniser's guesses, the best first, or of a Meaning."
# pydantic refuses a reference to a schema that is not its own, so `with_meanings` finds this and fills it in.
_TO_BE_FILLED = {"title": "Said"}

Said = Annotated[Any, WithJsonSchema(_TO_BE_FILLED)]  # the agent checks it, as it does for any caller
SaidInAForm = Annotated[str, WithJsonSchema({"type": "string", "description": _TEXT_OR_JSON})]


def with_meanings(openapi: dict[str, Any]) -> dict[str, Any]:
    """With `Meaning` and its parts among the components, and as a choice wherever a line is taken."""
    schemas = openapi["components"]["schemas"]
    for schema in schemas.values():
        for field in schema.get("properties", {}).values():
            if field == _TO_BE_FILLED:
                field["anyOf"] = [{"type": "string"}, _GUESSES, {"$ref": f"{_COMPONENTS}Meaning"}]
    meaning = json.loads(json.dumps(meaning_schema()).replace('"#/$defs/', f'"{_COMPONENTS}Meaning.'))
    schemas |= {f"Meaning.{name}": part for name, part in meaning.pop("$defs").items()} | {"Meaning": meaning}
    return openapi
