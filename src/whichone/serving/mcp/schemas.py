"""A tool as a client is told of it. A model reads all of this in every request, so it is kept short."""

import inspect
from typing import get_args, get_type_hints

from mcp import types
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from whichone.serving.mcp.tools import Call


def published(name: str, tool: type[Call]) -> types.Tool:
    arguments = tool.model_json_schema(schema_generator=_Brief)
    del arguments["description"]
    arguments["properties"] = {name: arguments["properties"][name] for name in tool.argument_names()}
    result, _ = get_args(get_type_hints(tool.run)["return"])
    paragraphs = inspect.cleandoc(tool.__doc__ or "").split("\n\n")
    return types.Tool(
        name=name,
        description="\n".join(" ".join(paragraph.split()) for paragraph in paragraphs),
        input_schema=arguments,
        output_schema=result.model_json_schema(schema_generator=_Brief),
        annotations=types.ToolAnnotations(
            read_only_hint=not tool.changes_conversation, destructive_hint=False, open_world_hint=False
        ),
    )


class _Brief(GenerateJsonSchema):
    """Without titles, which repeat the names, and without null: what has no value is left out."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        return {key: value for key, value in super().model_schema(schema).items() if key != "title"}

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])
