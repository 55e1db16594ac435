name: substitute_ebit
title: Substitute for operating income
description: >-
  EBIT, where the operating margin may use it for an operating income that is neither printed nor derived. It may not
  at a lender, nor for a quarter that had operating income a year earlier: quarters are read as a series, in which one
  on another definition would pass for a change in the business.
unit: money
not_for: [bank]
nodes:
  lends: max(or_zero(interest_income), or_zero(net_interest_income)) > 10% * revenue
  breaks_series: periods_per_year() > 1 and first_of(abs(prior(operating_income)) >= 0, revenue < 0)
  comparable: require(ebit, not breaks_series, "a year earlier had operating income, which EBIT would not match")
  result: require(comparable, not lends, "a lender's interest is an operating cost")
examples:
  - given: {pretax_income: 100, interest_expense: 20, revenue: 800}
    expect: 120
  - given: {pretax_income: 100, interest_expense: 300, interest_income: 700, revenue: 800}
    expect: not_meaningful
