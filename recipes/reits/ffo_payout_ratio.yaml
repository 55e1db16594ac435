name: ffo_payout_ratio
title: FFO payout ratio
aliases: [FFO payout, funds from operations payout ratio, dividends to FFO]
description: >-
  Common dividends as a share of estimated funds from operations. Those funds come before the upkeep of buildings,
  so a payout near 100% leaves nothing for it.
unit: percent
favourable: low
industries: [reit]
also_when: real_estate_net > 40% * total_assets
nodes:
  result: dividends_per_share / ffo_per_share
meaningful_when:
  - {test: ffo_per_share > 0, otherwise: funds from operations are not positive}
variants:
  cash: {result: dividends_paid / funds_from_operations}
examples:
  - given: {dividends_per_share: 2.25, funds_from_operations: 500, shares_diluted: 160}
    expect: 72.00%
  - given: {dividends_paid: 370, funds_from_operations: 500, shares_diluted: 160}
    variant: cash
    expect: 74.00%
  - given: {dividends_per_share: 2.25, funds_from_operations: -20, shares_diluted: 160}
    expect: not_meaningful
