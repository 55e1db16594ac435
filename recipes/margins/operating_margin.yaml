name: operating_margin
title: Operating margin
aliases:
  [OPM, op margin, operating profit margin, operating income margin, operating income % of revenue,
   operating profit ratio, OM, OI margin, return on sales, OP%, operating profitability, ROS]
description: >-
  The share of revenue left as operating income, as the company reports it, one-off charges included. Where it prints
  none, operating income is derived; failing that, EBIT stands in, which takes in non-operating gains and losses. The
  from_lines variant takes gross profit less SG&A and research, and so leaves out any other operating line. The
  before_unusual_items variant takes out the gains, impairments and restructuring printed above operating income.
unit: percent
favourable: high
not_for: [bank, insurer]
also_when: abs(operating_income) >= 0  # some insurers print the line
nodes:
  result: stand_in(operating_income, substitute_ebit) / revenue
meaningful_when:
  - {test: revenue > 0, otherwise: revenue is not positive}
variants:
  from_lines: {result: (gross_profit - sga - or_zero(research_and_development)) / revenue}
  before_unusual_items:
    result: (operating_income - unusual_items) / revenue
examples:
  - given: {operating_income: 130, revenue: 800}
    expect: 16.25%
  - given: {gross_profit: 340, sga: 150, research_and_development: 40, revenue: 800}
    variant: from_lines
    expect: 18.75%
  - given: {pretax_income: 100, interest_expense: 20, revenue: 800}
    expect: 15.00%
  - given: {pretax_income: 100, interest_expense: 300, interest_income: 700, revenue: 800}
    expect: missing
  - given: {operating_income: 130, revenue: 0}
    expect: not_meaningful
  - given: {operating_income: 130, unusual_items: -30, revenue: 800}
    variant: before_unusual_items
    expect: 20%
  - given: {operating_income: 130, revenue: 800}
    variant: before_unusual_items
    expect: missing
