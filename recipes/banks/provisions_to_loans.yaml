name: provisions_to_loans
title: Provisions to loans
aliases:
  - cost of risk
  - provision to loans
  - provision ratio
  - loan loss provision ratio
  - provisions/loans
  - credit cost ratio
description: >-
  A year's charge for credit losses per unit of average gross loans. It reflects the losses that the bank expects,
  and turns negative when reserves are released.
unit: percent
favourable: low
industries: [bank]
also_when: gross_loans > 25% * total_assets
nodes:
  lending: stand_in(average_balance(gross_loans), gross_loans)
  result: annualized(provision_for_credit_losses) / lending
meaningful_when:
  - {test: lending > 0, otherwise: loans are not positive}
variants:
  closing: {lending: gross_loans}
examples:
  - given: {provision_for_credit_losses: 32, gross_loans: {FY: 6600, FY-1: 6200}}
    expect: 0.500%
  - given: {provision_for_credit_losses: 32, gross_loans: 6600}
    variant: closing
    expect: 0.485%
  - given: {provision_for_credit_losses: 32, gross_loans: {FY: 0, FY-1: 0}}
    expect: not_meaningful
