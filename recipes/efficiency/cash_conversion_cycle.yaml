name: cash_conversion_cycle
title: Cash conversion cycle
aliases: [CCC, cash cycle, net operating cycle, cash-to-cash cycle, working capital cycle, net trade cycle]
description: >-
  The days from paying suppliers to collecting from customers. When it is negative, suppliers finance the business.
  Inventory is zero where the balance sheet proves it; the without_inventory variant leaves it out in any case.
unit: days
favourable: low
not_for: [bank]
nodes:
  selling: days_inventory_outstanding
  collecting: days_sales_outstanding
  paying: days_payables_outstanding
  result: selling + collecting - paying
variants:
  closing:
    selling: days_inventory_outstanding(variant="closing")
    collecting: days_sales_outstanding(variant="closing")
    paying: days_payables_outstanding(variant="closing")
  purchases:
    paying: days_payables_outstanding(variant="purchases")
  without_inventory: {result: collecting - paying}
identities:
  - result == operating_cycle - days_payables_outstanding
examples:
  - given: {days_inventory_outstanding: 58.4, days_sales_outstanding: 25.55, days_payables_outstanding: 36.5}
    expect: 47.45
  - given: {inventory: 90, cost_of_revenue: 500, receivables: 80, revenue: 1000, accounts_payable: 55}
    variant: closing
    expect: 54.75
  - given:
      inventory: {FY: 90, FY-1: 70}
      cost_of_revenue: 500
      receivables: {FY: 75, FY-1: 65}
      revenue: 1000
      accounts_payable: {FY: 55, FY-1: 45}
    variant: purchases
    expect: 48.854
  - given: {days_sales_outstanding: 25.55, days_payables_outstanding: 36.5}
    variant: without_inventory
    expect: -10.95
