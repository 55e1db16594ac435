name: ffo_per_share
title: FFO per share, estimated
aliases: [funds from operations per share, FFOPS, FFO/share, diluted FFO per share]
description: >-
  Estimated funds from operations for each diluted share: a REIT's counterpart to EPS. What is added back to income is
  shared with minorities and partnership units by their part of equity. The REIT's own figure can differ widely.
unit: money_per_share
favourable: high
industries: [reit]
also_when: real_estate_net > 40% * total_assets
nodes:
  funds: funds_from_operations
  minority_share: require(minority_interest / total_equity, equity > 0 and minority_interest >= 0, "equity is negative")
  own_funds: first_of(funds - minority_share * (funds - net_income_to_common), funds)
  result: own_funds / shares_diluted
meaningful_when:
  - {test: shares_diluted > 0, otherwise: the share count is not positive}
variants:
  before_minorities: {own_funds: funds}
  no_sales:
    funds: funds_from_operations(variant="no_sales")
examples:
  - given:
      funds_from_operations: 500
      net_income_to_common: 180
      equity: 3000
      minority_interest: 1000
      total_equity: 4000
      shares_diluted: 160
    expect: 2.625
  - given: {funds_from_operations: 500, shares_diluted: 160}
    expect: 3.125
  - given: {net_income_to_common: 200, depreciation_amortization: 320, shares_diluted: 160}
    variant: no_sales
    expect: 3.250
  - given: {funds_from_operations: 500, shares_diluted: 0}
    expect: not_meaningful
