name: ebitda
title: EBITDA
aliases:
  [unadjusted EBITDA, earnings before interest taxes depreciation and amortization,
   "earnings before interest, taxes, depreciation and amortization",
   "earnings before interest, tax, depreciation and amortisation"]
description: >-
  EBIT plus depreciation and amortisation. Nothing else is added back, so it is usually below the adjusted figure that
  a company announces. The operating and from_pretax variants are those of EBIT; before_share_based_pay adds that
  expense back too. An EBITDA row in your own statements is used where the parts are lacking. The before_unusual_items
  variant takes out the gains, impairments and restructuring printed above operating income.
unit: money
favourable: high
not_for: [bank]
nodes:
  result: first_of(ebit + depreciation_amortization, stated_ebitda)
variants:
  operating:
    result: ebit(variant="operating") + depreciation_amortization
  from_pretax:
    result: ebit(variant="from_pretax") + depreciation_amortization
  before_share_based_pay: {result: ebit + share_based_compensation + depreciation_amortization}
  before_unusual_items:
    result: ebit - unusual_items + depreciation_amortization
examples:
  - given: {ebit: 130, depreciation_amortization: 62}
    expect: 192
  - given: {stated_ebitda: 200}
    expect: 200
  - given: {operating_income: 130, depreciation_amortization: 62}
    variant: operating
    expect: 192
  - given: {pretax_income: 120, interest_expense: 18, depreciation_amortization: 62}
    variant: from_pretax
    expect: 200
  - given: {ebit: 130, depreciation_amortization: 62, share_based_compensation: 26}
    variant: before_share_based_pay
    expect: 218
  - given: {operating_income: 130, unusual_items: 40, depreciation_amortization: 62}
    variant: before_unusual_items
    expect: 152
  - given: {operating_income: 130, depreciation_amortization: 62}
    variant: before_unusual_items
    expect: missing
