"""Made-up figures, laid out as British, German and Indian law has them."""

import pytest

from support.statements import answers

BRITISH_PROFIT = """\
Acme Limited,,,
Profit and loss account,,,
for the year ended 31 March 2023,,,
,,2023,2022
,Notes,£,£
Turnover,3,"912,400","800,100"
Cost of sales,,"(512,100)","(470,000)"
Gross profit,,"400,300","330,100"
Distribution costs,,"(40,200)","(38,000)"
Administrative expenses,,"(250,000)","(231,000)"
Other operating income,,"5,000",-
Operating profit,4,"115,100","61,100"
Interest receivable and similar income,,900,400
Interest payable and similar expenses,7,"(16,000)","(17,500)"
Profit/(loss) before taxation,,"100,000","44,000"
Tax on profit/(loss),8,"(19,000)","1,200"
Profit/(loss) for the financial year,,"81,000","45,200"
"""
BRITISH_BALANCES = """\
Balance sheet as at 31 March 2023,,,,,
,,2023,,2022,
,Notes,£,£,£,£
Fixed assets,,,,,
Intangible assets,9,,"20,500",,"25,500"
Tangible assets,10,,"310,000",,"290,000"
,,,"330,500",,"315,500"
Current assets,,,,,
Stocks,11,"61,000",,"55,000",
Debtors,12,"142,000",,"120,300",
Cash at bank and in hand,,"97,000",,"41,200",
,,"300,000",,"216,500",
Creditors: amounts falling due within one year,13,"(150,000)",,"(131,000)",
Net current assets,,,"150,000",,"85,500"
Total assets less current liabilities,,,"480,500",,"401,000"
Creditors: amounts falling due after more than one year,14,,"(180,000)",,"(182,500)"
Provisions for liabilities,,,"(12,000)",,"(11,000)"
Net assets,,,"288,500",,"207,500"
Capital and reserves,,,,,
Called up share capital,16,,100,,100
Profit and loss account,,,"288,400",,"207,400"
,,,"288,500",,"207,500"
"""
GERMAN_PROFIT = """\
Acme GmbH;;
Gewinn- und Verlustrechnung für die Zeit vom 1. Januar bis 31. Dezember 2023;;
;Geschäftsjahr;Vorjahr
;TEUR;TEUR
1. Umsatzerlöse;12.510;11.020
2. Erhöhung des Bestands an fertigen Erzeugnissen;110;40
3. Sonstige betriebliche Erträge;230;190
4. Materialaufwand;;
a) Aufwendungen für Roh-, Hilfs- und Betriebsstoffe;5.100;4.700
b) Aufwendungen für bezogene Leistungen;900;800
5. Personalaufwand;3.600;3.300
6. Abschreibungen;;
a) auf immaterielle Vermögensgegenstände des Anlagevermögens und Sachanlagen;450;430
7. Sonstige betriebliche Aufwendungen;1.500;1.310
8. Zinsen und ähnliche Aufwendungen;120;130
9. Steuern vom Einkommen und vom Ertrag;350;170
10. Ergebnis nach Steuern;830;410
11. Sonstige Steuern;10;10
12. Jahresüberschuss;820;400
"""
GERMAN_BALANCES = """\
Bilanz zum 31. Dezember 2023;;;;;
AKTIVA;31.12.2023;31.12.2022;PASSIVA;31.12.2023;31.12.2022
;EUR;EUR;;EUR;EUR
A. Anlagevermögen;;;A. Eigenkapital;;
I. Immaterielle Vermögensgegenstände;11.000,00;12.000,00;I. Gezeichnetes Kapital;25.000,00;25.000,00
II. Sachanlagen;240.000,00;231.000,00;II. Gewinnvortrag;131.000,00;101.000,00
;251.000,00;243.000,00;III. Jahresüberschuss;44.000,00;30.000,00
B. Umlaufvermögen;;;;200.000,00;156.000,00
I. Vorräte;81.000,00;70.500,00;B. Rückstellungen;37.000,00;33.000,00
II. Forderungen aus Lieferungen und Leistungen;102.000,00;95.000,00;C. Verbindlichkeiten;;
III. Kassenbestand, Guthaben bei Kreditinstituten;63.000,00;40.000,00;\
1. Verbindlichkeiten gegenüber Kreditinstituten;190.000,00;201.000,00
;246.000,00;205.500,00;2. Verbindlichkeiten aus Lieferungen und Leistungen;73.000,00;61.000,00
C. Rechnungsabgrenzungsposten;3.000,00;2.500,00;;263.000,00;262.000,00
;500.000,00;451.000,00;;500.000,00;451.000,00
"""
INDIAN_PROFIT = """\
Statement of Profit and Loss for the year ended 31 March 2023,,,,
"(All amounts in INR lakhs, unless otherwise stated)",,,,
,Particulars,Note,For the year ended 31.03.2023,For the year ended 31.03.2022
I,Revenue from operations,18,"1,250.50","1,100.00"
II,Other income,19,10.25,9.00
III,Total Revenue (I + II),,"1,260.75","1,109.00"
IV,Expenses:,,,
,(a) Cost of materials consumed,20,700.00,620.00
,(b) Employee benefits expense,21,300.00,270.00
,(c) Finance costs,22,20.75,21.00
,(d) Depreciation and amortisation expense,23,40.00,38.00
,Total expenses,,"1,060.75",949.00
V,Profit before tax (III - IV),,200.00,160.00
VI,Tax expense:,,,
,(1) Current tax,,55.00,38.00
,(2) Deferred tax,,(5.00),2.00
VII,Profit (Loss) for the period (V - VI),,150.00,120.00
VIII,Earnings per equity share (face value of Rs. 10 each):,,,
,(1) Basic,,15.00,12.00
,(2) Diluted,,14.50,12.00
"""
INDIAN_BALANCES = """\
Balance Sheet as at 31st March 2023,,,
(Rs. in crores),,,
Particulars,Note No.,As at 31 March 2023,As at 31 March 2022
I. EQUITY AND LIABILITIES,,,
(1) Shareholders' funds,,,
(a) Share capital,2,101,101
(b) Reserves and surplus,3,412,331
(2) Non-current liabilities,,,
(a) Long-term borrowings,4,223,251
(b) Deferred tax liabilities (Net),5,17,15
(3) Current liabilities,,,
(a) Short-term borrowings,6,63,52
(b) Trade payables,7,119,107
(c) Short-term provisions,8,18,16
TOTAL,,953,873
II. ASSETS,,,
(1) Non-current assets,,,
"(a) Property, Plant and Equipment",9,511,493
(b) Non-current investments,10,42,42
(2) Current assets,,,
(a) Inventories,11,151,133
(b) Trade receivables,12,172,161
(c) Cash and cash equivalents,13,77,44
TOTAL,,953,873
"""
BRITISH = "current_ratio 2 total_assets 630500 total_liabilities 342000 equity 288500 ppe_net 310000 inventory 61000"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            BRITISH_PROFIT,
            "revenue 912400 operating_income 115100 interest_expense 16000 income_tax 19000 net_income 81000",
        ),
        (BRITISH_BALANCES, f"{BRITISH} total_debt none"),
        (BRITISH_BALANCES.replace(",,2023,,2022,", ",,,2023,,2022"), BRITISH),
        (BRITISH_BALANCES.replace(",Notes,£,£,£,£\n", ""), BRITISH),
        (GERMAN_PROFIT, "revenue 12510000 depreciation_amortization 450000 income_tax 350000 net_income 820000"),
        (GERMAN_BALANCES, "total_assets 500000 current_assets 246000 equity 200000 total_debt 190000 cash 63000"),
        (
            INDIAN_PROFIT,
            "revenue 125050000 income_tax 5000000 net_income 15000000 eps_diluted 14.5 operating_expenses none",
        ),
        (INDIAN_BALANCES, "current_ratio 2 equity 5130000000 total_assets 9530000000 total_debt 2860000000"),
    ],
    ids=["uk", "uk balances", "years on the right", "no units", "hgb", "hgb balances", "india", "india balances"],
)
def test_statutory_accounts_are_read_without_a_mapping_file(book, load, content, expected):
    load(content)
    assert answers(book, expected) == expected


def test_the_prior_year_counts_from_the_title(book, load):
    load(GERMAN_PROFIT)
    assert answers(book, "revenue 11020000", "FY2022") == "revenue 11020000"


def test_a_section_whose_end_is_not_marked_gets_no_total(book, load):
    load(",2023\nCurrent assets,\nCash,113\nInventory,227\nWorkshop,541\nTotal assets,881\n")
    assert answers(book, "current_assets none") == "current_assets none"
