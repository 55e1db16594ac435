import pytest

from ratiobook.sources.xbrl.parse.transforms import short_text


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("date-day-monthname-year-en", "31DEC2023", "2023-12-31"),
        ("date-day-monthname-year-en", "1st of Sept. 23", "2023-09-01"),
        ("date-monthname-day-en", "February 29", "--02-29"),
        ("date-monthname-year-en", "June 2024", "2024-06"),
        ("dateslashus", "1/2/2011", "2011-01-02"),
        ("datedoteu", "1.2.11", "2011-02-01"),
        ("datelonguk", "02 January 2011", "2011-01-02"),
        ("dateshortmonthdayus", "Jan 02", "--01-02"),
        ("datedaymonthyeardk", "5. maj 2020", "2020-05-05"),
        ("date-day-monthname-year-de", "31. MÄRZ 2022", "2022-03-31"),
        ("date-day-monthname-year-fr", "31 juil. 2022", "2022-07-31"),
        ("date-day-monthname-year-es", "30 de junio de 2022", "2022-06-30"),
        ("date-day-monthname-year-cs", "31. července 2022", "2022-07-31"),
        ("date-year-monthname-day-hu", "2022. szeptember 30.", "2022-09-30"),
        ("date-day-monthroman-year", "30 IX 2022", "2022-09-30"),
        ("date-day-monthname-year-hi", "३१ मार्च २०२२", "2022-03-31"),
        ("date-year-month-day", "２０２３年３月３１日", "2023-03-31"),
        ("date-jpn-era-year-month-day", "令和元年5月1日", "2019-05-01"),
        ("date-ind-day-monthname-year-hi", "11 Pausha 1921", "2000-01-01"),
        ("datequarterend", "third quarter of 2021", "2021-09-30"),
        ("duryear", "5.5", "P5Y6M"),
        ("durmonth", "18", "P18M"),
        ("durwordsen", "Three years and 6 months", "P3Y6M"),
        ("yesnoballotbox", "☒", "Yes"),
        ("exchnameen", "New York Stock Exchange", "New York Stock Exchange"),
    ],
)
def test_text_becomes_the_value_that_it_stands_for(name, text, value):
    assert short_text(text, f"ixt:{name}") == value


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("date-day-month-year", "31/02/2023"),
        ("date-day-monthname-year-en", "31 Smarch 2023"),
        ("date-day-monthname-year-fr", "3 jui 2023"),
        ("date-monthname-day-year-en", "May or June 3, 2023"),
        ("date-day-monthname-year-zz", "3 May 2023"),
        ("date-unheard-of", "3 May 2023"),
        ("durwordsen", "a while"),
    ],
)
def test_text_that_does_not_fit_its_format_is_refused(name, text):
    with pytest.raises(ValueError):
        short_text(text, f"ixt:{name}")
