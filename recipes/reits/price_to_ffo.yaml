name: price_to_ffo
title: Price to FFO
aliases: [P/FFO, price/FFO, FFO multiple, price to funds from operations, P/FFO ratio]
description: >-
  The share price over the last twelve months' estimated funds from operations per share. It replaces the P/E for
  REITs, whose earnings are depressed by depreciation.
unit: ratio
industries: [reit]
also_when: real_estate_net > 40% * total_assets
nodes:
  yearly_funds: ttm(ffo_per_share)
  result: price / yearly_funds
meaningful_when:
  - {test: yearly_funds > 0, otherwise: funds from operations are not positive}
examples:
  - given: {price: 50, funds_from_operations: 500, shares_diluted: 160}
    expect: 16.00
  - given: {price: 50, funds_from_operations: -20, shares_diluted: 160}
    expect: not_meaningful
