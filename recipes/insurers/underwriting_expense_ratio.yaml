name: underwriting_expense_ratio
title: Underwriting expense ratio
aliases: [expense ratio, insurance expense ratio]
description: >-
  The cost of selling and running policies as a share of premiums earned. The trade variant divides by premiums
  written, as regulators do, which flatters a growing insurer. A health insurer prints no such costs, so its
  operating costs as a share of all revenue stand in.
unit: percent
favourable: low
industries: [insurer]
also_when: premiums_earned > 10% * revenue
nodes:
  premium_base: premiums_earned
  # Of insurers, only health plans divide their liabilities into current and other.
  is_health_plan: current_liabilities > 0 and premiums_earned > 50% * revenue
  operating_cost_share: require(sga / revenue, is_health_plan, "the company is not mainly a health plan")
  result: stand_in(underwriting_expenses / premium_base, operating_cost_share)
meaningful_when:
  - {test: premium_base > 0, otherwise: premiums are not positive}
variants:
  trade: {premium_base: premiums_written, result: underwriting_expenses / premium_base}
examples:
  - given: {underwriting_expenses: 238, premiums_earned: 800}
    expect: 29.75%
  - given: {underwriting_expenses: 238, premiums_written: 850}
    variant: trade
    expect: 28.00%
  - given: {underwriting_expenses: 238, premiums_earned: -5}
    expect: not_meaningful
  - given: {sga: 147, revenue: 1000, premiums_earned: 800, current_liabilities: 300}
    expect: 14.70%
