name: total_capital_ratio
title: Total capital ratio
aliases: [capital adequacy ratio, total risk-based capital ratio]
description: >-
  All regulatory capital, subordinated debt included, per unit of risk-weighted assets. A US bank needs 10% to be
  well capitalised. It is the bank's own figure, by the standardised approach where there are two.
unit: percent
favourable: high
industries: [bank]
also_when: total_regulatory_capital > 0
nodes:
  result: first_of(stated_total_capital_ratio, total_regulatory_capital / risk_weighted_assets)
examples:
  - given: {stated_total_capital_ratio: 13.1%}
    expect: 13.10%
  - given: {total_regulatory_capital: 930, risk_weighted_assets: 6000}
    expect: 15.50%
