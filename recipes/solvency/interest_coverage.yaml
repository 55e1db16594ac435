name: interest_coverage
title: Interest coverage
aliases:
  [interest coverage ratio, interest cover, ICR, times interest earned, TIE ratio, EBIT to interest,
   EBIT interest coverage, EBIT/interest]
description: >-
  How many times EBIT covers interest expense. Below 1, operations do not pay for the debt; it is negative when they
  lose money. Interest that was capitalised is out, except in the with_capitalized variant. Where there is no
  interest expense, net interest or cash interest stands in.
unit: ratio
favourable: high
not_for: [bank]
nodes:
  interest: interest_charge
  result: ebit / interest
meaningful_when:
  - {test: interest > 0, otherwise: interest expense is not positive}
variants:
  net_interest: {interest: net_interest_expense}
  with_capitalized: {interest: interest_expense + capitalized_interest}
examples:
  - given: {ebit: 130, interest_expense: 16}
    expect: 8.125
  - given: {ebit: 130, net_interest_expense: 20}
    expect: 6.500
  - given: {ebit: 130, net_interest_expense: 10}
    variant: net_interest
    expect: 13.00
  - given: {ebit: 130, interest_expense: 16, capitalized_interest: 4}
    variant: with_capitalized
    expect: 6.500
  - given: {ebit: 130, interest_expense: 0}
    expect: not_meaningful
