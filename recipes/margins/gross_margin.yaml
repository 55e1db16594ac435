name: gross_margin
title: Gross margin
aliases:
  [GPM, GM%, GP margin, gross profit margin, gross profit ratio, gross profit percentage, gross margin percentage,
   gross profit % of revenue, GM]
description: >-
  The share of revenue left after the cost of what was sold. Companies differ in which costs they put above this
  line, so the trend says more than a comparison.
unit: percent
favourable: high
not_for: [bank]
nodes:
  result: gross_profit / revenue
meaningful_when:
  - {test: revenue > 0, otherwise: revenue is not positive}
examples:
  - given: {gross_profit: 338, revenue: 800}
    expect: 42.25%
  - given: {gross_profit: 338, revenue: 0}
    expect: not_meaningful
