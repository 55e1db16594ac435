name: allowance_to_loans
title: Allowance to loans
aliases:
  - allowance ratio
  - loan loss reserve ratio
  - reserves to loans
  - ALLL to loans
  - ACL to loans
  - allowance to total loans
  - allowance/loans
description: >-
  The share of gross loans that the bank has reserved against. A high figure may mean prudence or a risky book. US
  figures step up from 2020, when reserves began to cover lifetime losses.
unit: percent
industries: [bank]
also_when: gross_loans > 25% * total_assets
nodes:
  result: allowance_for_credit_losses / gross_loans
meaningful_when:
  - {test: gross_loans > 0, otherwise: loans are not positive}
examples:
  - given: {allowance_for_credit_losses: 99, gross_loans: 6600}
    expect: 1.500%
  - given: {allowance_for_credit_losses: 99, gross_loans: 0}
    expect: not_meaningful
