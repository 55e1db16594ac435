name: ebitda_for_real_estate
title: EBITDAre, estimated
aliases: [EBITDAre]
description: >-
  The whole group's profit before interest, tax, depreciation, property write-downs and gains on property sales.
  The REIT's own figure also adds back its share of joint ventures' interest and depreciation.
unit: money
favourable: high
industries: [reit]
also_when: real_estate_net > 40% * total_assets
nodes:
  other_owners_income: net_income_including_minorities - net_income_to_common
  result: funds_from_operations + other_owners_income + interest_expense + or_zero(income_tax)
examples:
  - given:
      funds_from_operations: 500
      net_income_including_minorities: 230
      net_income_to_common: 210
      interest_expense: 150
      income_tax: 5
    expect: 675
