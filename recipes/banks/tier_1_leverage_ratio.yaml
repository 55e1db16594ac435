name: tier_1_leverage_ratio
title: Tier 1 leverage ratio
aliases: [community bank leverage ratio, CBLR, tier 1 capital to average assets]
description: >-
  Tier 1 capital per unit of the last quarter's average assets, with no weighting for risk, as the bank states it. A US
  bank needs 5% to be well capitalised, or 9% if it gives no risk-based ratios.
unit: percent
favourable: high
industries: [bank]
also_when: tier_1_capital > 0
nodes:
  result: stated_tier_1_leverage_ratio
examples:
  - given: {stated_tier_1_leverage_ratio: 6.5%}
    expect: 6.50%
