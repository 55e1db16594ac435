name: piotroski_f_score
title: Piotroski F-score
aliases: [Piotroski, Piotroski score, Piotroski F, F-score, Piotroski's F-score]
description: >-
  One point for each of nine signs of profit, funding and efficiency, the last twelve months against the twelve
  before: 8 or 9 is strong, 0 or 1 is weak. A rise in the average share count stands for an issue of shares; the
  cash_issuance variant looks at the proceeds instead. Where a signal's own line is lacking, total debt, net buybacks
  or operating margin stands in, as a listed assumption. The debt_free variant takes absent borrowings as zero.
reference: >-
  Piotroski (2000), "Value Investing: The Use of Historical Financial Statement Information to Separate Winners from
  Losers", Journal of Accounting Research 38, supplement.
unit: score
favourable: high
not_for: [bank, insurer, reit]
nodes:
  starting_assets: prior(total_assets)
  asset_return: ttm(net_income) / starting_assets
  borrowings: long_term_debt + or_zero(current_portion_of_long_term_debt)
  debt_load: borrowings / average(starting_assets, total_assets)
  all_debt_load: total_debt / average(starting_assets, total_assets)
  trading_margin: ttm(gross_margin)
  asset_turns: ttm(revenue) / starting_assets
  long_term_debt_fell: debt_load < prior(debt_load)
  total_debt_fell: all_debt_load < prior(all_debt_load)
  share_count_held: ttm(shares_basic) <= prior(ttm(shares_basic))
  buybacks_exceeded_issues: ttm(share_repurchases) > ttm(or_zero(share_issuance))
  gross_margin_rose: trading_margin > prior(trading_margin)
  operating_margin_rose: ttm(operating_margin) > prior(ttm(operating_margin))
  f1_profitable: asset_return > 0
  f2_cash_generating: ttm(operating_cash_flow) > 0
  f3_return_rose: asset_return > prior(asset_return)
  f4_cash_above_profit: ttm(operating_cash_flow) > ttm(net_income)
  f5_leverage_fell: stand_in(long_term_debt_fell, total_debt_fell)
  f6_liquidity_rose: current_ratio > prior(current_ratio)
  f7_no_new_shares: stand_in(share_count_held, buybacks_exceeded_issues)
  f8_margin_rose: stand_in(gross_margin_rose, operating_margin_rose)
  f9_turnover_rose: asset_turns > prior(asset_turns)
  result: >-
    f1_profitable + f2_cash_generating + f3_return_rose + f4_cash_above_profit + f5_leverage_fell +
    f6_liquidity_rose + f7_no_new_shares + f8_margin_rose + f9_turnover_rose
meaningful_when:
  - {test: starting_assets > 0 and prior(starting_assets) > 0, otherwise: total assets are not positive}
variants:
  cash_issuance: {f7_no_new_shares: ttm(or_zero(share_issuance)) <= 0}
  debt_free: {borrowings: or_zero(long_term_debt) + or_zero(current_portion_of_long_term_debt)}
examples:
  - given:
      net_income: {FY: 90, FY-1: 60}
      operating_cash_flow: 120
      total_assets: {FY: 1100, FY-1: 1000, FY-2: 900}
      total_debt: {FY: 200, FY-1: 220}
      current_ratio: {FY: 2.00, FY-1: 2.25}
      share_repurchases: 40
      operating_margin: {FY: 0.12, FY-1: 0.11}
      revenue: {FY: 1200, FY-1: 1000}
    expect: 8
  - given:
      net_income: {FY: 90, FY-1: 60}
      operating_cash_flow: 80
      total_assets: {FY: 1100, FY-1: 1000, FY-2: 900}
      long_term_debt: {FY: 200, FY-1: 220}
      current_ratio: {FY: 2.00, FY-1: 2.25}
      shares_basic: {FY: 100, FY-1: 100}
      gross_margin: {FY: 0.40, FY-1: 0.41}
      revenue: {FY: 1200, FY-1: 1000}
    expect: 6
  - given:
      net_income: {FY: 90, FY-1: 60}
      operating_cash_flow: 120
      total_assets: {FY: 1100, FY-1: 1000, FY-2: 900}
      long_term_debt: {FY: 200, FY-1: 220}
      current_ratio: {FY: 2.50, FY-1: 2.25}
      share_issuance: 30
      gross_margin: {FY: 0.42, FY-1: 0.41}
      revenue: {FY: 1200, FY-1: 1000}
    variant: cash_issuance
    expect: 8
  - given:
      net_income: {FY: -90, FY-1: 60}
      operating_cash_flow: -100
      total_assets: {FY: 1100, FY-1: 1000, FY-2: 900}
      current_ratio: {FY: 2.50, FY-1: 2.25}
      shares_basic: {FY: 110, FY-1: 100}
      gross_margin: {FY: 0.40, FY-1: 0.41}
      revenue: {FY: 1050, FY-1: 1000}
    variant: debt_free
    expect: 1
  - given:
      net_income: {FY: 90, FY-1: 60}
      operating_cash_flow: 80
      total_assets: {FY: 1100, FY-1: 1000, FY-2: 0}
      long_term_debt: {FY: 200, FY-1: 220}
      current_ratio: {FY: 2.00, FY-1: 2.25}
      shares_basic: {FY: 100, FY-1: 100}
      gross_margin: {FY: 0.40, FY-1: 0.41}
      revenue: {FY: 1200, FY-1: 1000}
    expect: not_meaningful
