name: days_inventory_outstanding
title: Days inventory outstanding
aliases:
  [DIO, DSI, DOH, inventory days, days inventory, days of inventory, days in inventory,
   days of inventory outstanding, days sales of inventory, days inventory on hand, stock days]
description: >-
  How many days of cost of revenue the average inventory holds. Seasonal businesses tend to close their year when it
  is lowest. Where there is no total cost of revenue, see direct costs.
unit: days
favourable: low
not_for: [bank]
nodes:
  balance: average_balance(inventory)
  result: balance / annualized(direct_costs) * 365 days
meaningful_when:
  - {test: direct_costs > 0, otherwise: cost of revenue is not positive}
variants:
  closing: {balance: inventory}
identities:
  - result == 365 days / inventory_turnover
examples:
  - given: {inventory: {FY: 90, FY-1: 70}, cost_of_revenue: 500}
    expect: 58.40
  - given: {inventory: 90, cost_of_revenue: 500}
    variant: closing
    expect: 65.70
  - given: {inventory: {FY: 90, FY-1: 70}, cost_of_revenue: 0}
    expect: not_meaningful
