name: ebit
title: EBIT
aliases:
  [earnings before interest and taxes, earnings before interest and tax, profit before interest and tax, PBIT,
   unadjusted EBIT]
description: >-
  Profit before the cost of debt and tax: operating income, printed or derived, or else pre-tax income plus
  interest expense (net interest if only that is reported). The second route takes in non-operating gains and losses.
  To compare companies on one footing, choose the operating or the from_pretax variant. The before_unusual_items
  variant takes out the gains, impairments and restructuring printed above operating income.
unit: money
favourable: high
not_for: [bank]
nodes:
  result: first_of(operating_income, pretax_income + first_of(interest_expense, net_interest_expense))
variants:
  operating: {result: operating_income}
  from_pretax: {result: pretax_income + interest_expense}
  before_unusual_items:
    result: first_of(operating_income, pretax_income + first_of(interest_expense, net_interest_expense)) - unusual_items
examples:
  - given: {operating_income: 130, pretax_income: 120, interest_expense: 18}
    expect: 130
  - given: {pretax_income: 120, interest_expense: 18}
    expect: 138
  - given: {pretax_income: 120, net_interest_expense: 11}
    expect: 131
  - given: {pretax_income: 120}
    expect: missing
  - given: {operating_income: 130}
    variant: operating
    expect: 130
  - given: {pretax_income: 120, interest_expense: 18}
    variant: from_pretax
    expect: 138
  - given: {operating_income: 130, unusual_items: 40}
    variant: before_unusual_items
    expect: 90
  - given: {operating_income: 130, unusual_items: -25}
    variant: before_unusual_items
    expect: 155
  - given: {pretax_income: 120, interest_expense: 18, unusual_items: -12}
    variant: before_unusual_items
    expect: 150
  - given: {operating_income: 130}
    variant: before_unusual_items
    expect: missing
