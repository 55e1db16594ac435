name: debt_to_gross_assets
title: Debt to gross assets
aliases: [debt to undepreciated assets, debt to gross asset value]
description: >-
  Debt as a share of assets before the depreciation of property, which says little about what buildings are worth.
  A REIT's bonds commonly cap it at 60%.
unit: percent
favourable: low
industries: [reit]
also_when: real_estate_net > 40% * total_assets
nodes:
  gross_assets: total_assets + real_estate_depreciation
  result: total_debt / gross_assets
meaningful_when:
  - {test: gross_assets > 0, otherwise: assets are not positive}
examples:
  - given: {total_debt: 4000, total_assets: 8000, real_estate_depreciation: 2000}
    expect: 40.0%
