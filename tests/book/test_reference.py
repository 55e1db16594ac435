import json
import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from ratiobook import Book
from ratiobook.book.catalogue.describe import describe_recipe
from ratiobook.book.catalogue.schemas import schema_text
from ratiobook.book.reference import COMMAND, generated_documents

ROOT = Path(__file__).parents[2]


def loaded(pattern):
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return [yaml.load(path.read_bytes(), loader) for path in ROOT.glob(pattern)]


def test_the_generated_documents_are_current():
    stale = [name for name, text in generated_documents().items() if (ROOT / "docs" / name).read_text("utf-8") != text]
    assert not stale, f"run `{COMMAND}`"


def test_the_recipe_schema_accepts_the_built_in_recipes_and_refuses_a_typo():
    schema, recipes = Draft202012Validator(json.loads(schema_text("recipe"))), loaded("recipes/*/*.yaml")
    assert [error.message for recipe in recipes for error in schema.iter_errors(recipe)] == []
    assert schema.is_valid(recipes[0] | {"aliases": "one alone"})
    assert not schema.is_valid(recipes[0] | {"unit": "percnet"})


def test_the_metrics_schema_accepts_the_built_in_metrics():
    schema = Draft202012Validator(json.loads(schema_text("metrics")))
    files = [{"metrics": metrics} for metrics in loaded("metrics/definitions/*.yaml")]
    assert files
    assert [error.message for file in files for error in schema.iter_errors(file)] == []


def test_every_recipe_can_be_described():
    catalogue = Book().catalogue
    assert [name for name, r in catalogue.recipes.items() if not describe_recipe(r, catalogue)["inputs"]] == []


@pytest.mark.parametrize("text", re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/recipes.md").read_text("utf-8"), re.S))
def test_the_guides_files_are_valid(text, tmp_path):
    (tmp_path / "example.yaml").write_text(text, "utf-8")
    assert Book().validate(tmp_path).problems == []
