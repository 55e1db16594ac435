name: pre_provision_profit
title: Pre-provision profit
aliases:
  - PPNR
  - PPOP
  - pre-provision net revenue
  - pre-provision operating profit
  - pre-tax pre-provision income
  - pre-provision income
  - pre-provision earnings
description: >-
  A bank's revenue less its running costs, before credit losses and tax. It is the loss that the bank could absorb
  in the period without touching its capital.
unit: money
favourable: high
industries: [bank]
also_when: net_interest_income > 0 and noninterest_expense > 0
nodes:
  result: revenue - noninterest_expense
identities:
  - result == revenue * (1 - efficiency_ratio)
examples:
  - given: {revenue: 400, noninterest_expense: 230}
    expect: 170
