name: premiums_to_equity
title: Premiums to equity
aliases:
  - premium to equity ratio
  - premiums to surplus
  - premium to surplus ratio
  - premium leverage
  - underwriting leverage
description: >-
  A year's net premiums written per unit of equity: how much risk the capital carries. Regulators question a
  property and casualty insurer above 3, though they measure against statutory surplus, which differs from equity.
unit: ratio
favourable: low
industries: [insurer]
also_when: premiums_earned > 50% * revenue
nodes:
  business_volume: premiums_written
  result: annualized(business_volume) / equity
meaningful_when:
  - {test: equity > 0, otherwise: equity is not positive}
variants:
  earned: {business_volume: premiums_earned}
examples:
  - given: {premiums_written: 850, equity: 500}
    expect: 1.70
  - given: {premiums_earned: 800, equity: 500}
    variant: earned
    expect: 1.60
  - given: {premiums_written: 850, equity: -50}
    expect: not_meaningful
