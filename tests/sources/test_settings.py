import os

import pytest

from ratiobook.engine.core.errors import RequestError, SourceError
from ratiobook.sources import settings as module
from ratiobook.sources.settings import Setting, Settings


def test_each_place_wins_over_the_next(home, monkeypatch):
    def source(settings):
        return next((row.value, row.origin) for row in settings.listing() if row.name == "source")

    assert source(Settings()) == ("auto", "default")
    Settings().set("source", "a")
    assert source(Settings()) == ("a", "file")
    monkeypatch.setenv("RATIOBOOK_SOURCE", "b")
    assert source(Settings()) == ("b", "environment")
    assert source(Settings(source="c")) == ("c", "override")


def test_unset_leaves_other_settings(home):
    settings = Settings(home)
    settings.set("offline", True)
    settings.set("source", "a")
    settings.unset("source")
    assert (settings.offline, settings.get("source")) == (True, "auto")


def test_secrets_are_masked_and_the_file_is_private(home, monkeypatch):
    secret = Setting("key", "A key.", secret=True)
    monkeypatch.setattr(module, "SETTINGS", (secret,))
    monkeypatch.setitem(module._BY_NAME, "key", secret)
    settings = Settings(home)
    settings.set("key", "hunter2")
    assert settings.get("key") == "hunter2"
    assert "hunter2" not in str(settings.listing())
    assert os.name == "nt" or settings.path.stat().st_mode & 0o077 == 0


def test_mistakes_name_their_remedy(home, monkeypatch):
    with pytest.raises(RequestError, match='did you mean "contact"'):
        Settings().get("contcat")
    with pytest.raises(RequestError, match="recipe config contact VALUE` or set RATIOBOOK_CONTACT"):
        Settings().require("contact")
    with pytest.raises(RequestError, match="must be a number"):
        Settings().set("max_age_hours", "soon")
    monkeypatch.setenv("RATIOBOOK_OFFLINE", "ture")
    with pytest.raises(RequestError, match="RATIOBOOK_OFFLINE must be 1 or 0"):
        _ = Settings().offline


def test_a_broken_file_is_named_and_not_overwritten(home):
    (home / "settings.json").write_text('{"source": ')
    with pytest.raises(SourceError, match=r"settings\.json"):
        Settings().set("source", "a")
    assert (home / "settings.json").read_text() == '{"source": '
