from random import Random

from ratiobook.sources.xbrl.segments.breakdown import breakdown, member
from support.xbrl import CONSOLIDATION, LAST_YEAR, PRODUCT, REGION, SEGMENT, YEAR, Tag, along, filing, schema

REVENUE = ["us-gaap:SalesRevenueNet", "us-gaap:Revenues"]
TOTAL = Tag("Revenues", 10_000)
IN_NOTE = ((CONSOLIDATION, "us-gaap:OperatingSegmentsMember"),)


def split(by, *tags, **more):
    return breakdown(filing(*tags, **more), by, REVENUE, *YEAR)


def values(items):
    return {item.label: item.value for item in items}


def test_subtotals_are_found_by_arithmetic():
    products = {"Goods": 7100, "Service": 2900, "Anvils": 4300, "Rockets": 2800}
    result = split("product", TOTAL, *along(PRODUCT, products))
    assert values(result.parts) == {"Service": 2900, "Anvils": 4300, "Rockets": 2800}
    assert (values(result.overlapping), result.remainder, result.total.value) == ({"Goods": 7100}, 0, 10_000)


def test_a_member_that_happens_to_equal_two_others_stays():
    assert len(split("product", TOTAL, *along(PRODUCT, {"A": 2000, "B": 3000, "C": 5000})).parts) == 3


def test_a_sum_that_fails_in_the_prior_year_is_a_coincidence():
    now = along(REGION, {"North": 2000, "South": 1000, "East": 3000})
    before = along(REGION, {"North": 1900, "South": 950, "East": 2100}, period=LAST_YEAR)
    result = split("geographic", TOTAL, *now, *before)
    assert (len(result.parts), result.remainder) == (3, 4000)


def test_chance_sums_among_many_members_hide_none_of_them():
    random = Random(1)
    products = {f"P{number}": random.randint(1, 5000) for number in range(60)}
    result = split("product", Tag("Revenues", sum(products.values()) + 777), *along(PRODUCT, products))
    assert (len(result.parts), result.remainder) == (60, 777)


def test_of_two_tables_on_one_axis_the_finer_is_used():
    members = {"Goods": 6100, "Service": 3900, "Online": 5230, "Shops": 3140, "Cloud": 1630}
    result = split("product", TOTAL, *along(PRODUCT, members))
    assert list(values(result.parts)) == ["Online", "Shops", "Cloud"]


def test_the_declared_hierarchy_nests_a_member_that_arithmetic_cannot():
    arcs = [("NoteAbstract", "Revenues"), ("NoteAbstract", REGION), (REGION, "acme:AsiaMember")]
    linkbases = schema({"Regions": [*arcs, ("acme:AsiaMember", "country:JP")]})
    regions = along(REGION, {"country:US": 5000, "Asia": 3100, "country:JP": 700})
    result = split("geographic", TOTAL, *regions, linkbases=linkbases)
    assert (values(result.parts), result.remainder) == ({"United States": 5000, "Asia": 3100}, 1900)


def test_an_unexplained_overlap_is_refused():
    result = split("geographic", TOTAL, *along(REGION, {"Home": 6100, "Abroad": 3700, "Japan": 900}))
    assert not result.parts and len(result.overlapping) == 3
    assert "more than the total" in str(result.reason)


def test_eliminations_bridge_segments_to_the_total_once():
    result = split(
        "business",
        TOTAL,
        *along(SEGMENT, {"Tools": 6400, "Traps": 4100}, also=IN_NOTE),
        *along(SEGMENT, {"Tools": 500}, also=((CONSOLIDATION, "IntersegmentElimination"),)),
        *along(CONSOLIDATION, {"us-gaap:OperatingSegmentsMember": 10_500, "IntersegmentElimination": -500}),
    )
    assert values(result.parts) == {"Tools": 6400, "Traps": 4100}
    assert (values(result.adjustments), result.remainder) == ({"Intersegment Elimination": -500}, 0)


def test_members_given_only_within_segments_are_added_when_complete():
    tools = along(REGION, {"Home": 4100, "Abroad": 1900}, also=((SEGMENT, "Tools"),))
    traps = along(REGION, {"Home": 2700, "Abroad": 1300}, also=((SEGMENT, "Traps"),))
    whole = split("geographic", TOTAL, *tools, *traps)
    assert values(whole.parts) == {"Home": 6800, "Abroad": 3200}
    assert len(whole.parts[0].facts) == 2
    partial = split("geographic", TOTAL, *tools)
    assert (values(partial.parts), partial.remainder) == ({"Home (Tools)": 4100, "Abroad (Tools)": 1900}, 4000)


def test_a_passing_mention_loses_to_a_whole_table_under_a_later_concept():
    mention = along(PRODUCT, {"Anvils": 300}, concept="SalesRevenueNet")
    assert values(split("product", TOTAL, *mention, *along(PRODUCT, {"A": 6000, "B": 4000})).parts) == {
        "A": 6000,
        "B": 4000,
    }


def test_no_breakdown_has_a_reason():
    assert str(split("business", TOTAL).reason).startswith("the filing tags no business breakdown")


def test_members_by_name():
    acme = filing(
        TOTAL,
        *along(PRODUCT, {"Goods": 7100, "Service": 2900, "IPhone": 4300, "Other": 2800}),
        *along(REGION, {"country:US": 6100, "EuropeAndAfrica": 2700, "Other": 1200}),
        *along(SEGMENT, {"AmericasSegment": 6600, "NonUs": 3400}),
    )

    def value(name, **by):
        found = member(acme, name, REVENUE, *YEAR, **by)
        return found.item and found.item.value

    names = ["iPhone", "goods", "Services", "americas", "U.S.", "united states", "Europe & Africa"]
    assert list(map(value, names)) == [4300, 7100, 2900, 6600, 6100, 6100, 2700]
    assert (value("Other"), value("Other", by="product")) == (None, 2800)
    assert value("US", by="business") is None
    unknown = member(acme, "Europe", REVENUE, *YEAR)
    assert (unknown.item, unknown.candidates[0]) == (None, "Europe And Africa")
    ambiguous = member(acme, "Other", REVENUE, *YEAR)
    assert [value(name) for name in ambiguous.candidates] == [1200, 2800]
