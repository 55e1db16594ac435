name: cet1_ratio
title: Common equity tier 1 ratio
aliases: [CET1, CET1 capital ratio, common equity tier 1 capital ratio]
description: >-
  Common equity, less the regulator's deductions, per unit of risk-weighted assets. The minimum is 4.5%, and buffers
  bring it to 7% or more. It is the bank's own figure, by the standardised approach where there are two.
unit: percent
favourable: high
industries: [bank]
also_when: common_equity_tier_1_capital > 0
nodes:
  result: first_of(stated_cet1_ratio, common_equity_tier_1_capital / risk_weighted_assets)
examples:
  - given: {stated_cet1_ratio: 13.1%}
    expect: 13.10%
  - given: {common_equity_tier_1_capital: 720, risk_weighted_assets: 6000}
    expect: 12.00%
