name: investment_yield
title: Investment yield
aliases: [net investment yield, portfolio yield, yield on investments, yield on invested assets]
description: >-
  A year's net investment income per unit of the average portfolio, gains and losses left out. The portfolio is at
  its carrying amount, so falling bond prices raise the yield.
unit: percent
favourable: high
industries: [insurer]
also_when: premiums_earned > 50% * revenue
nodes:
  portfolio: average_balance(total_investments)
  result: annualized(net_investment_income) / portfolio
meaningful_when:
  - {test: portfolio > 0, otherwise: investments are not positive}
variants:
  closing: {portfolio: total_investments}
examples:
  - given: {net_investment_income: 76, total_investments: {FY: 2100, FY-1: 1900}}
    expect: 3.800%
  - given: {net_investment_income: 76, total_investments: 2100}
    variant: closing
    expect: 3.619%
  - given: {net_investment_income: 76, total_investments: {FY: 0, FY-1: 0}}
    expect: not_meaningful
