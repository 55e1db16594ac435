name: ebitda_interest_coverage
title: EBITDA interest coverage
aliases:
  [EBITDA coverage, EBITDA coverage ratio, EBITDA interest cover, EBITDA to interest, EBITDA to interest expense,
   EBITDA/interest]
description: >-
  How many times unadjusted EBITDA covers interest expense, the form that loan covenants favour. It makes no
  allowance for replacing assets.
unit: ratio
favourable: high
not_for: [bank]
nodes:
  interest: interest_charge
  result: ebitda / interest
meaningful_when:
  - {test: interest > 0, otherwise: interest is not positive}
variants:
  cash_interest: {interest: interest_paid}
examples:
  - given: {ebitda: 190, interest_expense: 16}
    expect: 11.875
  - given: {ebitda: 190, interest_paid: 20}
    variant: cash_interest
    expect: 9.500
  - given: {ebitda: 190, interest_expense: 0}
    expect: not_meaningful
