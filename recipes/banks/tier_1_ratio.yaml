name: tier_1_ratio
title: Tier 1 capital ratio
aliases: [tier 1 risk-based capital ratio, tier one capital ratio]
description: >-
  Common equity tier 1 and perpetual preferred capital per unit of risk-weighted assets. A US bank needs 8% to be
  well capitalised. It is the bank's own figure, by the standardised approach where there are two.
unit: percent
favourable: high
industries: [bank]
also_when: tier_1_capital > 0
nodes:
  result: first_of(stated_tier_1_ratio, tier_1_capital / risk_weighted_assets)
examples:
  - given: {stated_tier_1_ratio: 13.1%}
    expect: 13.10%
  - given: {tier_1_capital: 810, risk_weighted_assets: 6000}
    expect: 13.50%
