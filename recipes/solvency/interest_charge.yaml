name: interest_charge
title: Interest to be covered
description: >-
  What interest cover is measured on: interest expense; failing that, net interest expense; failing that, the interest
  paid in cash. Either may flatter the cover, and the answer lists it as an assumption. Net interest below half of what
  was paid says little of the expense, and cash interest far below any rate on the debt is only a part of it.
unit: money
not_for: [bank]
nodes:
  net_interest: >-
    require(net_interest_expense, first_of(net_interest_expense > 50% * abs(interest_paid), net_interest_expense > 0),
    "interest income offsets most of the expense")
  cash_interest: >-
    require(interest_paid, annualized(interest_paid) >= 1% * total_debt, "too little interest is paid for the debt")
  result: first_of(stand_in(interest_expense, net_interest), stand_in(interest_expense, cash_interest))
examples:
  - given: {interest_expense: 16, net_interest_expense: 10}
    expect: 16
  - given: {net_interest_expense: 10, interest_paid: 15, total_debt: 300}
    expect: 10
  - given: {net_interest_expense: 4, interest_paid: 15, total_debt: 300}
    expect: 15
  - given: {interest_paid: 1, total_debt: 300}
    expect: missing
