name: gross_profitability
title: Gross profitability
aliases: [gross profit to assets, gross profits to assets, GP/A]
description: >-
  A year's gross profit per unit of closing assets: a measure of quality that leaves out spending on growth. For gross
  profit as a share of revenue, see gross margin.
reference: >-
  Novy-Marx (2013), "The other side of value: The gross profitability premium", Journal of Financial Economics 108.
unit: percent
favourable: high
not_for: [bank]
nodes:
  base: total_assets
  result: annualized(gross_profit) / base
meaningful_when:
  - {test: base > 0, otherwise: total assets are not positive}
variants:
  average: {base: average_balance(total_assets)}
examples:
  - given: {gross_profit: 400, total_assets: 1600}
    expect: 25.00%
  - given: {gross_profit: 400, total_assets: {FY: 1100, FY-1: 900}}
    variant: average
    expect: 40.00%
  - given: {gross_profit: 400, total_assets: 0}
    expect: not_meaningful
