name: free_cash_flow
title: Free cash flow
aliases: [FCF, operating cash flow less capex, operating cash flow minus capex, free operating cash flow, FOCF]
description: >-
  Operating cash flow less capital expenditure and capitalised software: the cash left for acquisitions, lenders and
  shareholders. The property_only variant does not deduct software that has a line of its own. Assets bought on
  finance leases are not deducted, and pay in shares only by the less_share_based_pay variant.
unit: money
favourable: high
not_for: [bank]
nodes:
  generated: operating_cash_flow
  spent: capex + or_zero(capitalized_software)
  result: generated - spent
variants:
  less_share_based_pay: {generated: operating_cash_flow - share_based_compensation}
  net_capex: {spent: capex + or_zero(capitalized_software) - or_zero(asset_sale_proceeds)}
  property_only: {spent: capex}
examples:
  - given: {operating_cash_flow: 170, capex: 64}
    expect: 106
  - given: {operating_cash_flow: 170, capex: 64, share_based_compensation: 26}
    variant: less_share_based_pay
    expect: 80
  - given: {operating_cash_flow: 170, capex: 64, asset_sale_proceeds: 5}
    variant: net_capex
    expect: 111
  - given: {operating_cash_flow: 170, capex: 64, capitalized_software: 20}
    expect: 86
  - given: {operating_cash_flow: 170, capex: 64}
    variant: property_only
    expect: 106
  - given: {operating_cash_flow: 170}
    expect: missing
