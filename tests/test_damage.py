"""A stored file that is cut short or has a bit flipped gives no wrong number, and harms only what depends on it."""

import shutil
from random import Random

import pytest

from ratiobook import Book
from ratiobook.sources.settings import Settings
from support.cli import recipe
from support.damage import QUESTIONS, answers, cut_short, files_in, stock, with_a_bit_flipped

KINDS = sorted(set().union(*(kinds for _, _, kinds in QUESTIONS.values())))


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    home, folder = tmp_path_factory.mktemp("stocked"), tmp_path_factory.mktemp("files")
    stock(home, folder)
    return home, folder, answers(home)


@pytest.fixture
def home(stocked, tmp_path):
    return shutil.copytree(stocked[0], tmp_path / "home")


def harm(path, damage):
    path.write_bytes(damage(path.read_bytes(), Random(path.name)))


def drop_caches(home):
    """They would answer in place of the documents."""
    for path in (home / "cache").iterdir():
        if path.name != "library":
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def test_the_questions_read_every_kind_of_document(stocked):
    home, _, found = stocked
    assert {name: found[name] for name in QUESTIONS} == {name: answer for name, (_, answer, _) in QUESTIONS.items()}
    assert (found[1, "revenue"], found[7, "total_debt"]) == (1000, 2150)
    assert sorted(path.name for path in (home / "documents").iterdir()) == KINDS


@pytest.mark.parametrize("damage", [cut_short, with_a_bit_flipped])
def test_damaged_caches_change_no_answer(stocked, home, damage):
    for path in [*files_in(home / "cache"), *home.glob("documents/*/.changes")]:
        if path.suffix != ".crc" and "library" not in path.parts:
            harm(path, damage)
    assert answers(home) == stocked[2]


@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_document_harms_only_its_dependants_until_it_is_imported_again(stocked, home, kind):
    _, folder, before = stocked
    random = Random(kind)
    harm(random.choice(sorted(home.glob(f"documents/{kind}/*.gz"))), random.choice([cut_short, with_a_bit_flipped]))
    drop_caches(home)
    changed = {name: answer for name, answer in answers(home).items() if answer != before.get(name)}
    for name, answer in changed.items():
        assert answer is None or "is damaged" in str(answer)
        assert name not in QUESTIONS or kind in QUESTIONS[name][2]
    assert not {"mapped sheet", "plain sheet"} <= changed.keys() and not {"facts", "other facts"} <= changed.keys()
    assert not Book(home).import_data(folder).failures
    assert answers(home) == before


def test_a_company_with_a_damaged_list_of_files_can_be_removed(home):
    for path in home.glob("documents/statement-companies/*.gz"):
        harm(path, cut_short)
    assert recipe("compute", "revenue", "Elm", "--home", home).code == 3
    assert recipe("mapping", "--home", home).err.count("is damaged") == 2
    assert recipe("mapping", "Elm", "--remove", "--home", home).code == 0
    assert recipe("compute", "revenue", "Elm", "--home", home).code == 2
    assert len(list(home.glob("documents/statement-files/*.gz"))) == 1


def test_deleting_a_damaged_label_works_as_its_message_says(home):
    [label] = home.glob("documents/prices.one/*.gz")
    harm(label, cut_short)
    ran = recipe("compute", "price", "ONE", "FY2023", "--home", home)
    assert str(label) in ran.err + ran.out and "or delete it" in ran.err + ran.out
    label.unlink()
    ran = recipe("compute", "price", "ONE", "FY2023", "--home", home)
    assert ran.code == 1 and "damaged" not in ran.out


def test_a_query_names_the_companies_that_damage_keeps_out_of_it(home):
    harm(home / "documents/sec-facts/2.gz", cut_short)
    shutil.rmtree(home / "cache/screens")
    rows = Book(home).query("SELECT DISTINCT cik FROM metric_versions ORDER BY cik")
    assert [cik for [cik] in rows.rows] == [1, 7, 42]
    assert any("CIK2" in note for note in rows.notes)


def test_a_setting_whose_name_is_damaged_is_not_passed_over(home):
    path = Settings(home).path
    path.write_text(path.read_text().replace("max_age", "max_agd"))
    assert 'where it should have "max_age_hours"' in recipe("config", "--home", home).err
    path.write_text('{"of_a_later_release": 1}')
    assert recipe("config", "--home", home).code == 0
