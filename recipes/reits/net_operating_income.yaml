name: net_operating_income
title: Net operating income of properties
aliases: [NOI, property NOI]
description: >-
  Rent less the cost of running the properties, before head office, depreciation and interest. Where all revenue
  stands in for rent, the figure holds any fees and other income too.
unit: money
favourable: high
industries: [reit]
also_when: real_estate_net > 40% * total_assets
nodes:
  rent: stand_in(rental_revenue, revenue)
  running_costs: first_of(property_operating_expenses, cost_of_revenue)
  # Some of a property's costs may be on lines that are not found, so the rest of the costs must be accounted for.
  other_costs: depreciation_amortization + general_and_administrative + first_of(real_estate_impairment, or_zero(impairment))
  unexplained: total_costs_and_expenses - running_costs - other_costs
  # The total holds interest at some REITs and not at others.
  gap: first_of(min(abs(unexplained), abs(unexplained - interest_expense)), abs(unexplained))
  result: rent - running_costs
meaningful_when:
  - test: first_of(gap < 5% * revenue, running_costs < 50% * revenue)
    otherwise: the property expenses that were found leave much of the company's costs unexplained
examples:
  - given:
      rental_revenue: 980
      revenue: 1000
      property_operating_expenses: 310
      depreciation_amortization: 300
      general_and_administrative: 50
      total_costs_and_expenses: 670
    expect: 670
  - given:
      rental_revenue: 980
      revenue: 1000
      property_operating_expenses: 110
      depreciation_amortization: 300
      general_and_administrative: 50
      total_costs_and_expenses: 670
    expect: not_meaningful
