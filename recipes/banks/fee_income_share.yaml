name: fee_income_share
title: Fee income share
aliases:
  - fee income ratio
  - non-interest income ratio
  - non-interest income share
  - non-interest income to revenue
  - fee income to revenue
description: >-
  The share of a bank's revenue that is not net interest, trading and securities gains included. The higher it is,
  the less earnings depend on interest rates.
unit: percent
industries: [bank]
also_when: net_interest_income > 0 and noninterest_expense > 0
nodes:
  result: noninterest_income / revenue
meaningful_when:
  - {test: revenue > 0, otherwise: revenue is not positive}
examples:
  - given: {noninterest_income: 110, revenue: 400}
    expect: 27.50%
  - given: {noninterest_income: 110, revenue: -10}
    expect: not_meaningful
