name: pretax_margin
title: Pre-tax margin
aliases:
  [EBT margin, PBT margin, pre-tax profit margin, pre-tax income margin, profit before tax margin,
   income before tax margin, pre-tax profitability]
description: >-
  The share of revenue left after every cost but income tax. It compares companies that are taxed differently. The
  before_unusual_items variant takes out the gains, impairments and restructuring printed above operating income.
unit: percent
favourable: high
nodes:
  result: pretax_income / revenue
meaningful_when:
  - {test: revenue > 0, otherwise: revenue is not positive}
variants:
  before_unusual_items:
    result: (pretax_income - unusual_items) / revenue
examples:
  - given: {pretax_income: 114, revenue: 800}
    expect: 14.25%
  - given: {pretax_income: 114, revenue: 0}
    expect: not_meaningful
  - given: {pretax_income: 114, unusual_items: -6, revenue: 800}
    variant: before_unusual_items
    expect: 15%
  - given: {pretax_income: 114, revenue: 800}
    variant: before_unusual_items
    expect: missing
