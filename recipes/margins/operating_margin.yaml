name: operating_margin
title: Operating margin
aliases:
  [OPM, op margin, operating profit margin, operating income margin, operating income % of revenue,
   operating profit ratio, OM, OI margin, return on sales, OP%, operating profitability, ROS]
description: >-
  The share of revenue left as operating income, as the company reports it, one-off charges included. For a company
  that prints no operating income, the from_lines variant takes gross profit less SG&A and research, and so leaves out
  any other operating line; the EBIT and pre-tax margins are the alternatives. The before_unusual_items variant takes
  out the gains, impairments and restructuring printed above operating income.
unit: percent
favourable: high
not_for: [bank]
nodes:
  result: operating_income / revenue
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
  - given: {operating_income: 130, revenue: 0}
    expect: not_meaningful
  - given: {operating_income: 130, unusual_items: -30, revenue: 800}
    variant: before_unusual_items
    expect: 20%
  - given: {operating_income: 130, revenue: 800}
    variant: before_unusual_items
    expect: missing
