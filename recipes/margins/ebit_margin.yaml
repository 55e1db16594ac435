name: ebit_margin
title: EBIT margin
aliases: [EBIT to revenue, EBIT to sales, EBIT % of revenue, earnings before interest and taxes margin]
description: >-
  Earnings before interest and tax as a share of revenue. It equals the operating margin wherever operating income is
  reported. The before_unusual_items variant takes out the gains, impairments and restructuring printed above
  operating income.
unit: percent
favourable: high
not_for: [bank]
nodes:
  result: ebit / revenue
meaningful_when:
  - {test: revenue > 0, otherwise: revenue is not positive}
variants:
  before_unusual_items:
    result: (ebit - unusual_items) / revenue
examples:
  - given: {ebit: 126, revenue: 800}
    expect: 15.75%
  - given: {ebit: 126, revenue: 0}
    expect: not_meaningful
  - given: {operating_income: 130, unusual_items: 50, revenue: 800}
    variant: before_unusual_items
    expect: 10%
