name: tangible_book_value_per_share
title: Tangible book value per share
aliases: [TBVPS, tangible book per share, TBV per share, tangible BVPS, net tangible assets per share]
description: >-
  Common equity less goodwill and intangibles, for each share outstanding at the period's end. It is the usual
  yardstick for banks, and often negative after large acquisitions.
unit: money_per_share
favourable: high
nodes:
  holders: shares_outstanding
  result: tangible_common_equity / holders
meaningful_when:
  - {test: holders > 0, otherwise: the share count is not positive}
variants:
  diluted: {holders: shares_diluted}
examples:
  - given: {equity: 1200, preferred_equity: 150, goodwill: 200, intangible_assets: 40, shares_outstanding: 40}
    expect: 20.25
  - given: {equity: 1200, shares_outstanding: 0}
    expect: not_meaningful
  - given: {equity: 1200, goodwill: 240, shares_diluted: 48}
    variant: diluted
    expect: 20.00
