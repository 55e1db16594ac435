name: net_interest_margin
title: Net interest margin
aliases:
  [NIM, net interest yield, net interest margin on total assets, net interest income to assets,
   net interest income to average assets]
description: >-
  A year's net interest income per unit of average earning assets. Banks average daily and gross up tax-exempt income,
  so their own figures differ a little. Where total assets stand in for earning assets, the margin is too low.
unit: percent
favourable: high
industries: [bank]
also_when: net_interest_income > 0 and noninterest_expense > 0
nodes:
  # A company's first report may have no opening balance sheet.
  all_assets: stand_in(average_balance(total_assets), total_assets)
  asset_base: stand_in(average_balance(earning_assets), all_assets)
  result: annualized(net_interest_income) / asset_base
meaningful_when:
  - {test: asset_base > 0, otherwise: assets are not positive}
variants:
  closing: {asset_base: "stand_in(earning_assets, total_assets)"}
  total_assets: {asset_base: average_balance(total_assets)}
examples:
  - given: {net_interest_income: 290, earning_assets: {FY: 9700, FY-1: 8900}, total_assets: {FY: 10400, FY-1: 9600}}
    expect: 3.118%
  - given: {net_interest_income: 290, total_assets: {FY: 10400, FY-1: 9600}}
    variant: total_assets
    expect: 2.900%
  - given: {net_interest_income: 290, total_assets: 10400}
    variant: closing
    expect: 2.788%
  - given: {net_interest_income: 290, total_assets: {FY: 0, FY-1: 0}}
    expect: not_meaningful
