name: net_charge_off_rate
title: Net charge-off rate
aliases:
  - NCO rate
  - NCO ratio
  - net charge-off ratio
  - charge-off rate
  - net charge-offs to loans
  - net charge-offs to average loans
description: >-
  A year's loans written off, less recoveries, per unit of average gross loans. When it runs above provisions to
  loans, the allowance is being used up.
unit: percent
favourable: low
industries: [bank]
also_when: gross_loans > 25% * total_assets
nodes:
  lending: stand_in(average_balance(gross_loans), gross_loans)
  result: annualized(net_charge_offs) / lending
meaningful_when:
  - {test: lending > 0, otherwise: loans are not positive}
variants:
  closing: {lending: gross_loans}
examples:
  - given: {net_charge_offs: 24, gross_loans: {FY: 6600, FY-1: 6200}}
    expect: 0.375%
  - given: {net_charge_offs: 24, gross_loans: 6600}
    variant: closing
    expect: 0.364%
  - given: {net_charge_offs: 24, gross_loans: {FY: 0, FY-1: 0}}
    expect: not_meaningful
