name: combined_ratio
title: Combined ratio
aliases: [combined operating ratio, insurance combined ratio, GAAP combined ratio]
description: >-
  The loss ratio plus the expense ratio. Below 100%, a property and casualty insurer makes a profit before any
  investment income. Insurers' own figures often net fees against costs or leave out corporate expenses.
unit: percent
favourable: low
industries: [insurer]
also_when: premiums_earned > 10% * revenue
nodes:
  expense_share: underwriting_expense_ratio
  result: loss_ratio + expense_share
variants:
  trade:
    expense_share: underwriting_expense_ratio(variant="trade")
examples:
  - given: {claims_incurred: 520, underwriting_expenses: 238, premiums_earned: 800}
    expect: 94.75%
  - given: {claims_incurred: 520, underwriting_expenses: 238, premiums_earned: 800, premiums_written: 850}
    variant: trade
    expect: 93.00%
