name: days_payables_outstanding
title: Days payables outstanding
aliases:
  [DPO, days payable outstanding, days of payables outstanding, payable days, payables days, days payable, AP days,
   creditor days, average payment period]
description: >-
  How many days of cost of revenue the average accounts payable hold. A long wait saves cash, and can also be a sign
  of strain. The purchases variant adds the rise in inventory to that cost. Where there is no total cost of revenue, see
  direct costs; where payables share a line with accruals, that line is used, and the wait looks longer. It says
  nothing if direct costs are under 40% of all operating costs.
unit: days
not_for: [bank]
nodes:
  balance: stand_in(average_balance(accounts_payable), average_balance(payables_and_accruals))
  bought: direct_costs
  mostly_direct: first_of(direct_costs > 40% * (revenue - operating_income), direct_costs > 0)
  result: balance / annualized(bought) * 365 days
meaningful_when:
  - {test: bought > 0, otherwise: the cost of what was bought is not positive}
  - test: first_of(accounts_payable >= 0, mostly_direct)
    otherwise: payables share a line with accruals, which are mostly for other costs
variants:
  closing: {balance: accounts_payable}
  purchases: {bought: direct_costs + change(inventory)}
identities:
  - result == 365 days / payables_turnover
examples:
  - given: {accounts_payable: {FY: 55, FY-1: 45}, cost_of_revenue: 500}
    expect: 36.50
  - given: {payables_and_accruals: {FY: 110, FY-1: 90}, cost_of_revenue: 500}
    expect: 73.00
  - given: {payables_and_accruals: {FY: 110, FY-1: 90}, cost_of_revenue: 50, revenue: 800, operating_income: 100}
    expect: not_meaningful
  - given: {accounts_payable: 55, cost_of_revenue: 500}
    variant: closing
    expect: 40.15
  - given: {accounts_payable: {FY: 55, FY-1: 45}, cost_of_revenue: 500, inventory: {FY: 90, FY-1: 70}}
    variant: purchases
    expect: 35.096
  - given: {accounts_payable: {FY: 55, FY-1: 45}, cost_of_revenue: 0}
    expect: not_meaningful
