name: efficiency_ratio
title: Efficiency ratio
aliases:
  - bank efficiency ratio
  - cost to income ratio
  - cost to income
  - cost-income ratio
  - cost/income ratio
  - overhead ratio
description: >-
  What a bank spends to earn each unit of revenue, net of interest expense and before credit losses. Under 60% is
  usually thought good. Banks' own figures often leave out one-off charges.
unit: percent
favourable: low
industries: [bank]
also_when: net_interest_income > 0 and noninterest_expense > 0
nodes:
  result: noninterest_expense / revenue
meaningful_when:
  - {test: revenue > 0, otherwise: revenue is not positive}
examples:
  - given: {noninterest_expense: 230, revenue: 400}
    expect: 57.50%
  - given: {noninterest_expense: 230, revenue: -10}
    expect: not_meaningful
