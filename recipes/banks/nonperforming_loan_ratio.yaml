name: nonperforming_loan_ratio
title: Non-performing loan ratio
aliases:
  - NPL ratio
  - NPLs to loans
  - non-performing loans to total loans
  - non-accrual ratio
  - non-accrual loans to total loans
description: >-
  The share of gross loans on which the bank has stopped recognising interest. Overdue loans that still accrue
  interest are left out, though some banks count them.
unit: percent
favourable: low
industries: [bank]
also_when: gross_loans > 25% * total_assets
nodes:
  result: nonaccrual_loans / gross_loans
meaningful_when:
  - {test: gross_loans > 0, otherwise: loans are not positive}
examples:
  - given: {nonaccrual_loans: 49.5, gross_loans: 6600}
    expect: 0.750%
  - given: {nonaccrual_loans: 49.5, gross_loans: 0}
    expect: not_meaningful
