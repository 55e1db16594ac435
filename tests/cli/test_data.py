"""import and config."""

from pathlib import Path

import pytest

from support.cli import recipe
from support.sec import company_facts


def test_import_names_what_it_cannot_read_and_keeps_the_rest(tmp_path):
    (tmp_path / "good.json").write_bytes(company_facts(1))
    (tmp_path / "cut.json").write_bytes(company_facts(2)[:-20])
    ran = recipe("import", tmp_path)
    assert ran.code == 3
    assert ran.out.startswith("1 imported")
    assert ran.err.startswith("error: ") and "cut.json" in ran.err
    assert [item["status"] for item in recipe("import", tmp_path / "good.json", "--json").json] == ["unchanged"]


def test_a_file_without_facts_is_a_warning_and_alone_is_no_success(tmp_path):
    (tmp_path / "empty.json").write_text("{}")
    ran = recipe("import", tmp_path / "empty.json")
    assert ran.code == 3
    assert ran.err.startswith("warning: ")


@pytest.mark.parametrize(
    "words", [["contact", "A B a@b.org"], ["set", "contact", "A", "B", "a@b.org"], ["contact=A B a@b.org"]]
)
def test_a_setting_is_saved_shown_and_removed(words):
    assert recipe("config", *words).code == 0
    assert recipe("config", "contact").out == "A B a@b.org\n"
    assert "A B a@b.org  (file)" in recipe("config").out
    assert recipe("config", "contact", "--unset").code == 0
    assert recipe("config", "contact")[:2] == (1, "")


@pytest.mark.parametrize("line", ["contcat x", "offline maybe", "source nowhere", "recipes absent", "--unset", "set x"])
def test_a_wrong_setting_is_refused(line, home):
    assert recipe("config", *line.split()).code == 2
    assert not (home / "settings.json").exists()


def test_a_recipes_folder_is_found_from_anywhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("own").mkdir()
    recipe("config", "recipes", "own")
    assert recipe("config", "recipes", "--json").json["value"] == str(Path.cwd() / "own")


def test_saving_warns_when_a_variable_wins(monkeypatch):
    monkeypatch.setenv("RATIOBOOK_OFFLINE", "1")
    assert "RATIOBOOK_OFFLINE" in recipe("config", "offline", "0").err
