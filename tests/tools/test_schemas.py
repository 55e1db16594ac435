"""What holds for every tool, so that one new argument cannot cost a host the whole list."""

import pytest
from pydantic import ValidationError

from ratiobook import Book
from ratiobook.servers.assembly import open_toolbox
from support.portable import unportable


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    return open_toolbox(Book(tmp_path_factory.mktemp("store")), "all").listed


def test_arguments_use_only_forms_that_every_host_takes(tools):
    assert [fault for tool in tools for fault in unportable(tool.input_schema, tool.name)] == []


def faults_in(tool, name, value):
    try:
        tool.arguments.model_validate({name: value})
    except ValidationError as error:
        return [detail["msg"] for detail in error.errors() if detail["loc"][:1] == (name,)]
    return []


def test_an_argument_that_is_declared_as_text_takes_text_and_its_own_form(tools):
    tried = 0
    for tool in tools:
        for name, own in tool.request_schema["properties"].items():
            if own != tool.input_schema["properties"][name]:
                kind = own.get("type")
                forms = ["a=1, b=2", {"a": "1"}] if kind == "object" else [["1"], [1]] if kind == "array" else ["1", 1]
                assert [fault for form in forms for fault in faults_in(tool, name, form)] == [], (tool.name, name)
                tried += 1
    assert tried
