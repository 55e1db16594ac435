name: loans_to_deposits
title: Loans to deposits
aliases:
  - LDR
  - loan to deposit ratio
  - loans to deposits ratio
  - loan to deposit
  - loan-deposit ratio
  - loans/deposits
  - LTD ratio
description: >-
  Loans before the allowance, as a share of deposits. Above 100%, the bank leans on wholesale funding, which is
  quicker to leave.
unit: percent
industries: [bank]
also_when: deposits > 25% * total_assets
nodes:
  lending: stand_in(gross_loans, loans)
  result: lending / deposits
meaningful_when:
  - {test: deposits > 0, otherwise: deposits are not positive}
variants:
  net: {lending: loans}
examples:
  - given: {gross_loans: 6600, deposits: 8000}
    expect: 82.50%
  - given: {loans: 6500, deposits: 8000}
    variant: net
    expect: 81.25%
  - given: {gross_loans: 6600, deposits: 0}
    expect: not_meaningful
