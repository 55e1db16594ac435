# The amounts are from Target's 10-K for 2023. The terms are an illustration, not those of its credit agreements.
adjustments:
  - company: TGT
    period: FY2023
    item: operating_income
    add: 251 million USD
    reason: share-based pay is not cash
  - company: TGT
    period: FY2023
    item: operating_income
    add: 550 million USD
    reason: rent is added back, since leases count as debt
  - company: TGT
    period: FY2023
    item: total_debt
    add: 3,608 million USD
    reason: operating leases count as debt

scenarios:
  downside:
    description: sales fall faster than their cost, and the shortfall is borrowed at higher rates
    flow: true
    set:
      revenue: -6%
      cost_of_revenue: -4.5%
      interest_expense: +20%
      total_debt: +2 billion USD
