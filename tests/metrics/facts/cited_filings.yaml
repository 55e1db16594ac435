# The filings that the heuristics cite. A case is the accession, company, metric, period and what the
# filing must give: an amount, which is worked out from its own lines, or the code of the fault or doubt.

# Choosing among candidates
- [0001659166-25-000024, FTV, interest_expense, FY2024, 152800000]
- [0000950170-25-039122, ASTH, shares_outstanding, FY2024, 47929872]
- [0001286139-25-000044, LZ, depreciation_amortization, FY2024, 34927000]
- [0001558370-24-012547, NSSC, depreciation_amortization, FY2024, 2163000]
- [0001284812-21-000150, CNS, shares_outstanding, FY2019, 47250426]  # 52,580,246 issued less 5,329,820 in treasury
- [0001193125-21-204830, GIS, revenue, FY2021, 18127000000]
- [0000764478-25-000007, BBY, depreciation_amortization, FY2025, 866000000]

# Sums of lines
- [0001691303-25-000010, HCC, capex, FY2024, 488281000]  # 457.221 + 31.06
- [0000033213-17-000003, EQT, capex, FY2016, 1539494000]
- [0000950170-25-023145, PCAR, capex, FY2024, 1745600000]  # 838.7 + 906.9
- [0000320193-24-000123, AAPL, net_short_term_borrowing, FY2024, 3960000000]
- [0001403161-24-000058, V, short_term_investments, FY2024, 3200000000]
- [0000310764-25-000023, SYK, short_term_investments, FY2024, 841000000]  # 750 + 91
- [0000027419-19-000006, TGT, short_term_investments, FY2018, null]

# Lines that are there without a tag
- [0000950170-23-004451, BRK-B, total_debt, FY2022, shown_by_sign]
- [0000950170-24-017900, PCAR, short_term_investments, FY2023, shown_by_sign]
- [0000950170-24-015841, TRGP, dividends_paid, FY2023, shown_by_sign]

# Lines under an unusual tag
- [0001792044-24-000008, VTRS, dividends_paid, FY2023, 575600000]
- [0001065696-23-000008, LKQ, interest_expense, FY2022, 78000000]
- [0000745732-21-000017, ROST, interest_expense, FY@2021-01-30, 88544000]
- [0000945841-24-000021, POOL, net_interest_expense, FY2023, 58431000]
- [0001811074-24-000015, TPL, receivables, FY2023, 128971000]
- [0000310764-25-000023, SYK, depreciation_amortization, FY2024, 1050000000]  # 427 + 623
- [0001564590-20-005269, TRIP, depreciation_amortization, FY2019, 126000000]  # 93 + 33, which its next report totals
- [0000907254-24-000020, BFS, total_debt, FY2023, 1387001000]  # 935.451 + 274.715 + 99.530 + 77.305

# Subtotals of the income statement
- [0000731766-25-000063, UNH, gross_profit, FY2024, 89399000000]  # 400,278 - 264,185 - 46,694
- [0000731766-25-000063, UNH, operating_expenses, FY2024, 57112000000]  # 53,013 + 4,099
- [0000064803-24-000007, CVS, gross_profit, FY2023, 54431000000]  # 357,776 - 217,098 - 86,247
- [0000040533-24-000007, GD, cost_of_revenue, FY2023, 35600000000]  # 38,027 - 2,427
- [0001133421-23-000006, NOC, gross_profit, FY2021, 7268000000]  # 35,667 - (31,996 - 3,597), before a gain of 1,980
- [0000909832-19-000019, COST, gross_profit, FY2019, 19817000000]  # 152,703 - 132,886
- [0000091142-22-000028, AOS, operating_income, FY2021, 609500000]  # 1,310.9 - 701.4
- [0000076334-22-000034, PH, operating_income, FY2022, 2975035000]  # as tagged, since its other tags lead on from it
- [0001576940-24-000005, CCS, operating_income, FY2023, 353754000]  # 350.830 + 2.924
- [0001555280-24-000143, ZTS, operating_income, FY2023, 3016000000]  # 2,936 + 239 - 159
- [0000078003-23-000024, PFE, operating_income, FY2022, null]
- [0000086312-23-000063, TRV, underwriting_expenses, Q3 FY2023, 2703000000]  # 1,604 + 1,312 - 112 - 101

# Scales
- [0000732712-22-000008, VZ, capitalized_interest, FY2021, beyond_the_company]
- [0000732712-22-000008, VZ, total_debt, FY2021, 150868000000]  # 7,443 + 143,425
- [0000092380-11-000088, LUV, total_assets, Q3 FY2011, repeated_in_another_scale]

# Adding up debt
- [0001792044-22-000010, VTRS, total_debt, FY2021, 23070400000]  # 1,493 + 1,860.3 + 19,717.1
- [0001628280-22-003860, PEG, total_debt, FY2021, 19438000000]  # 700 + 3,519 + 15,219
- [0001144204-19-010541, ANIP, total_debt, FY2018, 183015000]  # 3.256 + 112.463 + 67.296
- [0000813672-24-000034, CDNS, total_debt, FY2023, 649056000]  # 349.285 + 299.771
- [0000076334-22-000034, PH, total_debt, FY2022, 11480135000]  # 1,724.31 + 9,755.825
- [0001193125-14-069681, TSLA, total_debt, FY2013, 606878000]  # 0.182 + 586.119, and leases of 7.722 + 12.855
- [0001193125-13-326099, BR, total_debt, FY2013, 524500000]
- [0001193125-11-039845, SYK, total_debt, FY2009, 18000000]
- [0001144204-15-042438, ASTH, total_debt, FY@2015-03-31, 10722265]
- [0000002969-21-000055, APD, total_debt, FY2021, 7637200000]  # 484.5 + 2.4 + 6,875.7 + 274.6
- [0000950170-23-003797, TRGP, total_debt, FY2022, 11502100000]  # 800 + 10,702.1
- [0000920522-22-000019, ESS, total_debt, FY2021, 6287410000]  # 5,307.196 + 638.957 + 341.257
- [0001061630-25-000024, BXMT, total_debt, FY2024, 13749549000]
- [0001558370-23-002087, DLR, total_debt, FY2022, 16922031000]  # 13,120.033 + 797.449 + 528.87 + 2,150.451 + 325.228
- [0001469367-22-000033, RUN, total_debt, FY2021, 6525105000]  # 6,502.89 + 10.901 + 11.314
- [0001510295-22-000011, MPC, total_debt, FY2021, 25539000000]  # 571 + 24,968
- [0000764478-20-000017, BBY, total_debt, FY2020, 1271000000]  # 14 + 1,257
- [0001564590-17-004528, GDEN, total_debt, FY2016, 183442000]  # 15.752 + 167.69
- [0000063296-12-000053, MATW, total_debt, FY2012, 324036000]  # 21.566 + 4.322 + 298.148
- [0001558370-25-011716, TECH, total_debt, FY2025, 346000000]
- [0000002488-25-000012, AMD, total_debt, FY2023, 2468000000]  # 751 + 1,717

# Checking debt
- [0000907254-19-000007, BFS, total_debt, FY2018, debt_above_liabilities]
- [0001193125-15-065954, UHS, total_debt, FY2014, debt_below_notes]
- [0000950170-25-023145, PCAR, total_debt, FY2024, debt_below_interest]
- [0000037996-20-000010, F, total_debt, FY2019, debt_below_interest]
- [0000037996-25-000013, F, total_debt, FY2024, leases_alone]
- [0001193125-10-034065, MA, total_debt, FY2009, 21598000]
- [0001649749-24-000063, FBK, total_debt, FY2023, 392290000]  # 390.964 + 1.326
- [0001558370-25-008960, KR, total_debt, Q1 FY2025, debt_unlike_annual]
- [0000950170-25-065302, MGEE, total_debt, Q1 FY2025, 767813000]  # 5.321 + 762.492

# Signs
- [0001065696-25-000015, LKQ, net_interest_expense, FY2024, reversed_interest]
- [0001193125-11-083157, WMT, income_tax, FY2011, reversed_tax_expense]
- [0001437749-24-003599, UNP, income_taxes_paid, FY2023, reversed_tax]
- [0000950170-22-000796, TSLA, change_in_inventory, FY2021, reversed_change]
- [0001755672-23-000005, CTVA, dividends_paid, FY2022, wrong_sign]

# Totals and their parts
- [0001628280-26-004357, BA, operating_expenses, FY2025, remainder_nets_gain]
- [0001739445-26-000029, ACA, total_costs_and_expenses, FY2025, smaller_than_part]
- [0001130310-22-000023, CNP, income_continuing_operations, FY2021, not_pretax_less_tax]
- [0001130310-25-000040, CNP, operating_expenses, FY2024, rests_on_withheld]

# Fragments
- [0001628280-25-003063, TSLA, depreciation_amortization, FY2024, depreciation_from_note]
- [0001061630-26-000009, BXMT, revenue, FY2025, fees_as_revenue]
- [0001071255-25-000010, GDEN, gross_profit, FY2024, one_of_many_costs]
- [0000008947-23-000012, AZZ, depreciation_amortization, Q@2022-11-30, token_depreciation]
- [0001628280-26-012289, RUN, capex, FY2025, token_capex]
- [0001130310-25-000040, CNP, gross_profit, FY2024, token_cost_of_revenue]
- [0000950170-22-000796, TSLA, depreciation_amortization, FY2021, depreciation_from_note]
- [0001130310-24-000010, CNP, cost_of_revenue, FY2023, cost_of_a_side_business]
- [0001628280-24-004372, MAR, depreciation_amortization, FY2023, depreciation_alone]
- [0001628280-23-005628, EXR, interest_expense, FY2022, interest_on_some_debt]
- [0000897723-24-000031, SANM, equity, Q2 FY2024, equity_with_minorities]
- [0000051253-23-000009, IFF, receivables, FY2021, remnant_of_line]

# Dividends
- [0001137789-24-000068, STX, dividends_per_share, FY2024, dividend_rate_mismatch]
- [0001628280-21-003458, EXR, dividends_per_share, FY2020, dividend_rate_mismatch]

# Shares
- [0001755672-23-000005, CTVA, net_income_to_common, FY2022, income_out_of_scale]
- [0001171843-15-001732, ESI, shares_basic, FY2014, shares_out_of_scale]
- [0000950170-25-020889, BMI, shares_basic, FY2024, eps_contradicts_income]
- [0000045012-25-000010, HAL, eps_basic, FY2024, eps_contradicts_income]
- [0000012927-14-000004, BA, shares_outstanding, FY2011, shares_not_outstanding]
- [0001193125-11-048914, BRK-B, shares_outstanding, FY2010, shares_not_outstanding]
- [0001193125-12-057301, MCY, shares_outstanding, FY2011, shares_not_outstanding]

# Banks. Those from outside this corpus are in tests/metrics/test_sector_filings.py.
- [0000019617-22-000272, JPM, earning_assets, FY2021, assets_unaccounted_for]
- [0001558370-20-001695, FHB, stated_cet1_ratio, FY2019, capital_ratio_out_of_line]
- [0001628280-24-007670, MIR, shares_outstanding, FY2023, shares_not_outstanding]
- [0002041610-25-000013, PSKY, shares_outstanding, FY2024, shares_of_shell]

# Maturities
- [0001628280-26-021721, M, debt_due_year_1, FY2025, ladder_a_year_early]

# Doubts, which leave the figure standing
- [0000950170-24-087843, MSFT, depreciation_amortization, FY2024, from_the_notes]
- [0001174922-19-000021, WYNN, dividends_per_share, FY2018, rate_unlike_paid]
- [0001558370-25-001132, WM, debt_due_year_1, FY2024, due_but_not_current]
- [0001558370-24-013061, CBRL, gross_profit, FY2024, other_costs_unplaced]
- [0001558370-25-001223, EXPI, depreciation_amortization, FY2024, may_leave_out_amortization]
- [0001654954-24-003098, BKTI, depreciation_amortization, FY2023, 1635000]
- [0001580808-24-000049, ATEN, short_term_investments, FY2023, 62056000]
