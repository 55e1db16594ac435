import pytest

from ratiobook import Book


@pytest.fixture
def book_with(tmp_path):
    """A book on the sample, with a folder that holds these adjustments, each the inside of a mapping."""

    def make(*adjustments, more="", **settings):
        lines = [f"  - {{{entry}}}" for entry in adjustments]
        (tmp_path / "own").mkdir(exist_ok=True)
        (tmp_path / "own" / "terms.yaml").write_text("\n".join(["adjustments:", *lines, more]))
        return Book(recipes=tmp_path / "own", **settings)

    return make
