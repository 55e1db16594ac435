name: ebitda_margin
title: EBITDA margin
aliases: [EBITDA % margin, EBITDA to revenue, EBITDA to sales, EBITDA % of revenue, unadjusted EBITDA margin]
description: >-
  EBITDA as a share of revenue, with none of management's adjustments. It flatters businesses that must keep replacing
  their assets. The before_unusual_items variant takes out the gains, impairments and restructuring printed above
  operating income.
unit: percent
favourable: high
not_for: [bank]
nodes:
  result: ebitda / revenue
meaningful_when:
  - {test: revenue > 0, otherwise: revenue is not positive}
variants:
  before_unusual_items:
    result: (ebit - unusual_items + depreciation_amortization) / revenue
examples:
  - given: {ebitda: 190, revenue: 800}
    expect: 23.75%
  - given: {ebitda: 190, revenue: 0}
    expect: not_meaningful
  - given: {operating_income: 130, unusual_items: 50, depreciation_amortization: 40, revenue: 800}
    variant: before_unusual_items
    expect: 15%
