import ratiobook
from ratiobook.book import workspace
from ratiobook.engine.core.periods import LATEST
from ratiobook.metrics.ledger import StatementLedger

RECIPE = "name: twice\ntitle: Twice\ndescription: Doubled.\nunit: money\nnodes:\n  result: 2 * revenue\n"


def test_a_source_made_during_a_reload_does_not_outlive_it(tmp_path, monkeypatch):
    book, make_source = ratiobook.Book(recipes=tmp_path), workspace.make_source

    def overtaken(name, surroundings):
        monkeypatch.setattr(workspace, "make_source", make_source)
        (tmp_path / "twice.yaml").write_text(RECIPE)
        assert book.reload()
        return make_source(name, surroundings)

    monkeypatch.setattr(workspace, "make_source", overtaken)
    assert book.workspace.source() is not book.workspace.source()
    for name, plain in (("current_ratio", True), ("price_to_earnings", False)):
        ledgers = book.workspace.ledgers([book.catalogue.plan(name, None, None)], "AAPL", [LATEST], None)
        assert isinstance(ledgers[None], StatementLedger) is plain
