name: direct_costs
title: Direct costs
description: >-
  What days of inventory and of payables are measured on: cost of revenue or, where there is no such total, operating
  costs less overheads, research, depreciation and write-downs. That is an estimate, and the answer lists it as an
  assumption. There is none where next to nothing is left, or a large gain on a sale may be netted in it.
unit: money
not_for: [bank]
nodes:
  all_costs: revenue - operating_income
  indirect: >-
    or_zero(sga) + or_zero(research_and_development) + or_zero(depreciation_amortization) + or_zero(goodwill_impairment)
  rest: all_costs - indirect
  sound: rest > 10% * all_costs and first_of(abs(gain_on_business_sales) < 10% * rest, rest > 0)
  costs_less_overheads: require(rest, sound, "the other operating costs are too few, or may be net of a disposal")
  result: stand_in(cost_of_revenue, costs_less_overheads)
examples:
  - given: {cost_of_revenue: 600, revenue: 1000, operating_income: 100}
    expect: 600
  - given: {revenue: 1000, operating_income: 100, sga: 200, depreciation_amortization: 80}
    expect: 620
  - given: {revenue: 1000, operating_income: 400, sga: 200, gain_on_business_sales: 300}
    expect: missing
  - given: {revenue: 1000, operating_income: 100, sga: 500, research_and_development: 380}
    expect: missing
