name: retention_ratio
title: Retention ratio
aliases:
  - earnings retention ratio
  - earnings retention
  - earnings retention rate
  - plowback ratio
  - ploughback ratio
  - plowback
description: >-
  The share of net income left after cash dividends. Buybacks are not deducted, so a company can retain everything
  by this measure and still shrink its equity.
unit: percent
nodes:
  declared: >-
    require(dividends_declared, abs(or_zero(minority_income)) < 25% * abs(net_income),
    "the dividends declared may hold those of large minorities")
  distributed: first_of(stand_in(dividends_paid, declared), or_zero(dividends_paid))
  result: (net_income - distributed) / net_income
meaningful_when:
  - {test: distributed >= 0, otherwise: dividends paid are negative}
  - {test: net_income > 0, otherwise: net income is not positive}
  - test: distributed > 0 or first_of(dividends_per_share, 0) == 0
    otherwise: a dividend was declared but no payment is reported
identities:
  - result == 1 - payout_ratio
examples:
  - given: {dividends_paid: 70, net_income: 200}
    expect: 65.00%
  - given: {net_income: 200}
    expect: 100.00%
  - given: {dividends_paid: 70, net_income: -200}
    expect: not_meaningful
  - given: {dividends_per_share: 0.90, net_income: 200}
    expect: not_meaningful
