name: free_cash_flow_to_operating_cash_flow
title: Free cash flow to operating cash flow
aliases: [FCF to OCF, FCF/OCF, FCF to operating cash flow]
description: >-
  The share of operating cash flow that is left after capital expenditure.
unit: percent
favourable: high
not_for: [bank]
nodes:
  result: free_cash_flow / operating_cash_flow
meaningful_when:
  - {test: operating_cash_flow > 0, otherwise: operating cash flow is not positive}
identities:
  - result == 1 - capex_to_operating_cash_flow - or_zero(capitalized_software) / operating_cash_flow
examples:
  - given: {operating_cash_flow: 160, capex: 62}
    expect: 61.25%
  - given: {operating_cash_flow: -20, capex: 62}
    expect: not_meaningful
