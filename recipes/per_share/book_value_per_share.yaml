name: book_value_per_share
title: Book value per share
aliases: [BVPS, book per share, equity per share, net assets per share, shareholders' equity per share]
description: >-
  Common equity for each share outstanding at the period's end. It records what was paid in and kept, not what the
  business is worth, and buybacks above book value lower it.
unit: money_per_share
favourable: high
nodes:
  holders: shares_outstanding
  result: common_equity / holders
meaningful_when:
  - {test: holders > 0, otherwise: the share count is not positive}
variants:
  diluted: {holders: shares_diluted}
examples:
  - given: {equity: 1200, preferred_equity: 150, shares_outstanding: 40}
    expect: 26.25
  - given: {equity: 1200, shares_outstanding: 0}
    expect: not_meaningful
  - given: {equity: 1200, shares_diluted: 48}
    variant: diluted
    expect: 25.00
