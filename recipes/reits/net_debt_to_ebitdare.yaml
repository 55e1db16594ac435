name: net_debt_to_ebitdare
title: Net debt to EBITDAre
aliases: [net debt/EBITDAre]
description: >-
  The years of property earnings that would repay a REIT's debt, net of cash. Unlike EBITDA, these earnings leave out
  gains on sales. REITs' own figures often annualise the last quarter.
unit: ratio
favourable: low
industries: [reit]
also_when: real_estate_net > 40% * total_assets
nodes:
  earnings: ttm(ebitda_for_real_estate)
  result: net_debt / earnings
meaningful_when:
  - {test: earnings > 0, otherwise: EBITDAre is not positive}
examples:
  - given: {net_debt: 3780, ebitda_for_real_estate: 675}
    expect: 5.60
  - given: {net_debt: 3780, ebitda_for_real_estate: -5}
    expect: not_meaningful
