name: cash_per_share
title: Cash per share
aliases: [cash and investments per share, cash/share]
description: >-
  Cash and short-term investments for each share outstanding at the period's end. Debt is not deducted, so it is no
  floor under the share price.
unit: money_per_share
favourable: high
not_for: [bank]
nodes:
  liquid_funds: cash + or_zero(short_term_investments)
  holders: shares_outstanding
  result: liquid_funds / holders
meaningful_when:
  - {test: holders > 0, otherwise: the share count is not positive}
variants:
  cash_only: {liquid_funds: cash}
  diluted: {holders: shares_diluted}
examples:
  - given: {cash: 130, short_term_investments: 60, shares_outstanding: 40}
    expect: 4.75
  - given: {cash: 130, shares_outstanding: 40}
    variant: cash_only
    expect: 3.25
  - given: {cash: 130, shares_outstanding: 0}
    expect: not_meaningful
  - given: {cash: 130, short_term_investments: 62, shares_diluted: 48}
    variant: diluted
    expect: 4.00
