name: allowance_to_nonperforming_loans
title: Allowance to non-performing loans
aliases: [NPL coverage, NPL coverage ratio, allowance to non-accrual loans, reserves to NPLs]
description: >-
  How far the allowance covers the loans that no longer accrue interest. Card loans accrue until they are written off,
  so a card lender's figure is very high and says little.
unit: percent
favourable: high
industries: [bank]
also_when: gross_loans > 25% * total_assets
nodes:
  result: allowance_for_credit_losses / nonaccrual_loans
meaningful_when:
  - {test: nonaccrual_loans > 0, otherwise: no loans are on non-accrual}
examples:
  - given: {allowance_for_credit_losses: 99, nonaccrual_loans: 49.5}
    expect: 200.0%
  - given: {allowance_for_credit_losses: 99, nonaccrual_loans: 0}
    expect: not_meaningful
