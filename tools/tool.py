"""What a tool is: checked arguments in, short text and checked data out."""

from collections.abc import Callable, Mapping
from functools import cached_property
from inspect import signature
from typing import Any

from jsonschema import Draft202012Validator
from msgspec import Struct
from pydantic import ValidationError

from ..book.book import Book
from ..engine.core.errors import RequestError
from .arguments import Arguments, correction
from .schemas import Schema, portable, schema_of


class ToolAnswer(Struct, frozen=True):
    """Some hosts show a model only the text and some only the data, so each must stand alone."""

    text: str
    data: dict[str, Any]  # JSON; the call log takes its "source", if it has one


class Tool(Struct, frozen=True, dict=True):
    name: str
    description: str
    arguments: type[Arguments]
    output_schema: Schema  # `schemas.record` writes one
    function: Callable[[Book, Any], ToolAnswer]  # receives an instance of `arguments`; may run on any thread

    @cached_property
    def input_schema(self) -> Schema:
        """What a model is shown."""
        return portable(self.request_schema)

    @cached_property
    def request_schema(self) -> Schema:
        """For programs, which can send maps and mixed types."""
        return schema_of(self.arguments)

    def call(self, book: Book, arguments: Mapping[str, Any] | None = None) -> ToolAnswer:
        """Raises a `RatiobookError` that says how to correct the call. Data that breaks the schema is a bug."""
        try:
            checked = self.arguments.model_validate(arguments or {})
        except ValidationError as error:
            raise RequestError(correction(self.name, self.input_schema, error)) from None
        answer = self.function(book, checked)
        self._output_validator.validate(answer.data)
        return answer

    @cached_property
    def _output_validator(self) -> Any:
        return Draft202012Validator(self.output_schema)


def as_tool(description: str, output_schema: Schema) -> Callable[[Callable[[Book, Any], ToolAnswer]], Tool]:
    """Makes a function into a tool of the same name. Its second parameter is annotated with the tool's arguments."""

    def make(function: Callable[[Book, Any], ToolAnswer]) -> Tool:
        _, given = signature(function).parameters.values()
        return Tool(function.__name__, description, given.annotation, output_schema, function)

    return make
