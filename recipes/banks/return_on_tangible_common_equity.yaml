name: return_on_tangible_common_equity
title: Return on tangible common equity
aliases: [ROTCE, ROATCE, return on average tangible common equity, return on TCE]
description: >-
  A year's income to common shareholders per unit of their capital, goodwill and intangibles left out. Banks' own
  figures differ a little, as they average daily and often add back amortisation.
unit: percent
favourable: high
nodes:
  capital: stand_in(average_balance(tangible_common_equity), tangible_common_equity)
  lowest: first_of(min(opening(tangible_common_equity), tangible_common_equity), tangible_common_equity)
  result: annualized(net_income_to_common) / capital
meaningful_when:
  - {test: lowest > 0, otherwise: tangible common equity is not positive}
variants:
  closing: {capital: tangible_common_equity, lowest: tangible_common_equity}
examples:
  - given:
      net_income_to_common: 126
      equity: {FY: 1200, FY-1: 1100}
      preferred_equity: {FY: 100, FY-1: 100}
      goodwill: {FY: 210, FY-1: 210}
    expect: 15.00%
  - given: {net_income_to_common: 126, equity: 1200, preferred_equity: 100, goodwill: 210}
    variant: closing
    expect: 14.16%
  - given: {net_income_to_common: 126, equity: {FY: 222, FY-1: 200}, goodwill: {FY: 210, FY-1: 210}}
    expect: not_meaningful
