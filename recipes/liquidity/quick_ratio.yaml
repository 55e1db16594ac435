name: quick_ratio
title: Quick ratio
aliases: [acid test, acid-test ratio, quick assets ratio]
description: >-
  Cash, short-term investments and trade receivables per unit of current liabilities: cover that needs no inventory
  to be sold. The variants work down from current assets instead, so they keep other current assets in and run
  higher. The second of them stands in where receivables are lacking.
unit: ratio
favourable: high
not_for: [bank]
nodes:
  cash_and_receivables: cash + or_zero(short_term_investments) + receivables
  assets_less_inventory_and_prepaid: current_assets - or_zero(inventory) - or_zero(prepaid_expenses)
  quick_assets: stand_in(cash_and_receivables, assets_less_inventory_and_prepaid)
  result: quick_assets / current_liabilities
meaningful_when:
  - {test: current_liabilities > 0, otherwise: current liabilities are not positive}
variants:
  less_inventory: {quick_assets: current_assets - or_zero(inventory)}
  less_inventory_and_prepaid: {quick_assets: assets_less_inventory_and_prepaid}
examples:
  - given: {cash: 60, short_term_investments: 30, receivables: 75, current_liabilities: 120}
    expect: 1.375
  - given: {current_assets: 300, inventory: 90, current_liabilities: 120}
    variant: less_inventory
    expect: 1.750
  - given: {current_assets: 300, inventory: 90, prepaid_expenses: 15, current_liabilities: 120}
    variant: less_inventory_and_prepaid
    expect: 1.625
  - given: {cash: 60, receivables: 75, current_liabilities: 0}
    expect: not_meaningful
  - given: {cash: 60, current_assets: 300, inventory: 90, current_liabilities: 120}
    expect: 1.750
  - given: {cash: 60, current_liabilities: 120}
    expect: missing
