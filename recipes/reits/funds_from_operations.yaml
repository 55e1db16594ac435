name: funds_from_operations
title: Funds from operations, estimated
aliases: [FFO, funds from operation, REIT FFO]
description: >-
  Income to common shareholders before depreciation, property write-downs and gains on property sales: a REIT's
  recurring earnings. The REIT's own figure can differ widely, as it also adjusts for joint ventures and
  minorities. If property was sold and no gain is found, there is no figure; the no_sales variant takes it as zero.
reference: Nareit (2018), Funds From Operations White Paper, 2018 restatement.
unit: money
favourable: high
industries: [reit]
also_when: real_estate_net > 40% * total_assets
nodes:
  write_downs: first_of(real_estate_impairment, or_zero(impairment))
  # Gains can exceed all other income, so one that is not found passes for none only if next to nothing was sold.
  sold_little: or_zero(real_estate_sold) + or_zero(asset_sale_proceeds) <= 2% * depreciation_amortization
  sale_gains: >-
    first_of(gain_on_property_sales, gain_on_asset_sales,
    if(sold_little, or_zero(gain_on_property_sales), gain_on_property_sales))
  gains: sale_gains + or_zero(gain_on_change_of_control)
  result: net_income_to_common + depreciation_amortization + write_downs - gains
variants:
  no_sales:
    sale_gains: first_of(gain_on_property_sales, or_zero(gain_on_asset_sales))
examples:
  - given:
      net_income_to_common: 210
      depreciation_amortization: 320
      real_estate_impairment: 15
      gain_on_property_sales: 45
    expect: 500
  - given: {net_income_to_common: 210, depreciation_amortization: 320}
    expect: 530
  - given: {net_income_to_common: 210, depreciation_amortization: 320, real_estate_sold: 90}
    expect: missing
  - given: {net_income_to_common: 210, depreciation_amortization: 320}
    variant: no_sales
    expect: 530
