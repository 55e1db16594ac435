name: loss_ratio
title: Loss ratio
aliases:
  [claims ratio, loss and LAE ratio, loss and loss adjustment expense ratio, net loss ratio, benefit ratio,
   medical care ratio, medical cost ratio, medical loss ratio, MLR]
description: >-
  Claims and the cost of settling them as a share of premiums earned, with changes to earlier years' estimates. It
  suits property, casualty and health insurers; a life insurer pays benefits from investment income too.
unit: percent
favourable: low
industries: [insurer]
also_when: premiums_earned > 10% * revenue  # it needs only the insurance lines, so a large insurance arm will do
nodes:
  result: claims_incurred / premiums_earned
meaningful_when:
  - {test: premiums_earned > 0, otherwise: premiums earned are not positive}
  - test: first_of(net_investment_income < 50% * premiums_earned, premiums_earned > 0)
    otherwise: benefits are paid largely from investment income, as at a life insurer
examples:
  - given: {claims_incurred: 520, premiums_earned: 800}
    expect: 65.00%
  - given: {claims_incurred: 520, premiums_earned: 0}
    expect: not_meaningful
  - given: {claims_incurred: 1500, premiums_earned: 800, net_investment_income: 900}
    expect: not_meaningful
