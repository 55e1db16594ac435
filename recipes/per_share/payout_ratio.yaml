name: payout_ratio
title: Dividend payout ratio
aliases:
  - dividend payout ratio
  - dividend payout
  - DPR
  - dividends to net income
  - dividends to earnings
  - earnings payout ratio
description: >-
  The share of net income paid out as cash dividends. Above 100%, the dividend is coming from reserves or borrowing.
  It is zero where the statements prove that no dividend was paid, in a year of loss too.
unit: percent
nodes:
  declared: >-
    require(dividends_declared, abs(or_zero(minority_income)) < 25% * abs(net_income),
    "the dividends declared may hold those of large minorities")
  paid: stand_in(dividends_paid, declared)
  result: require(paid / net_income, paid >= 0, "dividends paid are negative")
meaningful_when:
  - test: first_of(net_income > 0 or paid == 0, net_income > 0)
    otherwise: net income is not positive
variants:
  per_share:
    result: require(dividends_per_share / eps_diluted, eps_diluted > 0, "EPS is not positive")
examples:
  - given: {dividends_paid: 70, net_income: 200}
    expect: 35.00%
  - given: {dividends_per_share: 0.90, eps_diluted: 2.40, net_income: 200}
    variant: per_share
    expect: 37.50%
  - given: {dividends_declared: 50, net_income: 200}
    expect: 25.00%
  - given: {dividends_paid: 0, net_income: -200}
    expect: 0.00%
  - given: {dividends_paid: 70, net_income: -200}
    expect: not_meaningful
  - given: {dividends_paid: -70, net_income: 200}
    expect: not_meaningful
