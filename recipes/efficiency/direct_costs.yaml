name: direct_costs
title: Direct costs
description: >-
  What days of inventory and of payables are measured on: cost of revenue or, where there is no such total, operating
  costs less overheads, research, depreciation and write-downs. That is an estimate, and the answer lists it as an
  assumption. A company with next to no such costs has no value.
unit: money
not_for: [bank]
nodes:
  all_costs: revenue - operating_income
  indirect: >-
    or_zero(sga) + or_zero(research_and_development) + or_zero(depreciation_amortization) + or_zero(goodwill_impairment)
  costs_less_overheads: >-
    require(all_costs - indirect, all_costs - indirect > 10% * all_costs, "the company has next to no direct costs")
  result: stand_in(cost_of_revenue, costs_less_overheads)
examples:
  - given: {cost_of_revenue: 600, revenue: 1000, operating_income: 100}
    expect: 600
  - given: {revenue: 1000, operating_income: 100, sga: 200, depreciation_amortization: 80}
    expect: 620
  - given: {revenue: 1000, operating_income: 100, sga: 500, research_and_development: 380}
    expect: missing
