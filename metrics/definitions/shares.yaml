eps_basic:
  title: Basic earnings per share
  description: Net income to common shareholders for each share outstanding on average, as reported.
  statement: income
  kind: per_share
  per: [net_income_to_common, shares_basic]
  unit: money_per_share
  aliases: [basic EPS, basic net income per share]
  labels: [Earnings per share basic, Basic net income per share, Net income per share basic]
  us-gaap:
    - EarningsPerShareBasic
    - EarningsPerShareBasicAndDiluted
    - IncomeLossFromContinuingOperationsPerBasicShare
      + IncomeLossFromDiscontinuedOperationsNetOfTaxPerBasicShare
    - use: IncomeLossFromContinuingOperationsPerBasicShare
      unless: &discontinued_basic
        - IncomeLossFromDiscontinuedOperationsNetOfTax
        - IncomeLossFromDiscontinuedOperationsNetOfTaxAttributableToReportingEntity
    - use: IncomeLossFromContinuingOperationsPerBasicAndDilutedShare
      unless: *discontinued_basic
    - NetIncomeLossPerOutstandingLimitedPartnershipUnitBasicNetOfTax
  ifrs-full:
    - BasicEarningsLossPerShare
    - BasicAndDilutedEarningsLossPerShare
  lseg: TR.F.EPSBasicInclExordItemsComTot

eps_diluted:
  title: Diluted earnings per share
  description: >-
    Earnings per share as if dilutive options, awards and convertibles had become shares, as reported.
  statement: income
  kind: per_share
  per: [net_income_to_common, shares_diluted]
  unit: money_per_share
  aliases: [EPS, diluted EPS, earnings per share, diluted net income per share]
  labels: [Earnings per share diluted, Diluted net income per share, Net income per share diluted]
  us-gaap:
    - EarningsPerShareDiluted
    - EarningsPerShareBasicAndDiluted
    - IncomeLossFromContinuingOperationsPerDilutedShare
      + IncomeLossFromDiscontinuedOperationsNetOfTaxPerDilutedShare
    - use: IncomeLossFromContinuingOperationsPerDilutedShare
      unless: &discontinued_diluted
        - IncomeLossFromDiscontinuedOperationsNetOfTax
        - IncomeLossFromDiscontinuedOperationsNetOfTaxAttributableToReportingEntity
    - use: IncomeLossFromContinuingOperationsPerBasicAndDilutedShare
      unless: *discontinued_diluted
    - NetIncomeLossNetOfTaxPerOutstandingLimitedPartnershipUnitDiluted
  ifrs-full:
    - DilutedEarningsLossPerShare
    - BasicAndDilutedEarningsLossPerShare
  lseg: TR.F.EPSDilInclExordItemsComTot

eps_continuing_operations:
  title: Diluted EPS from continuing operations
  description: Diluted earnings per share before discontinued operations, where the company reports it.
  statement: income
  kind: per_share
  unit: money_per_share
  aliases: [EPS from continuing operations, continuing EPS]
  us-gaap:
    - IncomeLossFromContinuingOperationsPerDilutedShare
    - IncomeLossFromContinuingOperationsPerBasicAndDilutedShare
  ifrs-full: [DilutedEarningsLossPerShareFromContinuingOperations]

dividends_per_share:
  title: Dividends per share
  description: >-
    Dividends declared on each common share in the period, or those paid where only they are reported.
  statement: income
  kind: per_share
  never_negative: true
  unit: money_per_share
  aliases: [DPS, dividend per share]
  labels:
    - Dividends declared per share
    - Cash dividends declared per share
    - Dividends declared per common share
    - Cash dividends declared per common share
  us-gaap:
    - CommonStockDividendsPerShareDeclared
    - CommonStockDividendsPerShareCashPaid
  ifrs-full:
    - DividendsRecognisedAsDistributionsToOwnersPerShare
    - DividendsPaidOrdinarySharesPerShare
  lseg: TR.F.DPSComGrossIssue

shares_basic:
  title: Basic average shares
  description: Common shares outstanding, weighted by time over the period.
  statement: income
  kind: average
  unit: shares
  aliases:
    [basic shares, weighted average shares, basic share count, WASO, weighted average shares outstanding,
     weighted average share count, weighted shares]
  labels:
    - Weighted average shares outstanding basic
    - Weighted average basic shares outstanding
    - Basic shares outstanding
    - Basic weighted average shares
  us-gaap:
    - WeightedAverageNumberOfSharesOutstandingBasic
    - WeightedAverageNumberOfShareOutstandingBasicAndDiluted
  ifrs-full: [WeightedAverageShares]
  lseg: TR.F.ShrUsedToCalcBasicEPSTot

shares_diluted:
  title: Diluted average shares
  description: Basic average shares plus those that dilutive options, awards and convertibles would add.
  statement: income
  kind: average
  unit: shares
  aliases: [diluted shares, diluted share count, weighted average diluted shares]
  labels:
    - Weighted average shares outstanding diluted
    - Weighted average diluted shares outstanding
    - Diluted shares outstanding
    - Diluted weighted average shares
  us-gaap:
    - WeightedAverageNumberOfDilutedSharesOutstanding
    - WeightedAverageNumberOfShareOutstandingBasicAndDiluted
    - WeightedAverageNumberOfSharesOutstandingBasic + WeightedAverageNumberDilutedSharesOutstandingAdjustment
  ifrs-full: [AdjustedWeightedAverageShares]
  lseg: TR.F.ShrUsedToCalcDilEPSTot

treasury_shares:
  title: Treasury shares
  description: The number of its own common shares that the company holds.
  statement: balance
  kind: balance
  unit: shares
  aliases: [shares held in treasury]
  us-gaap:
    - TreasuryStockCommonShares
    - TreasuryStockShares
  ifrs-full: [SharesInEntityHeldByEntityOrByItsSubsidiariesOrAssociates]

shares_outstanding:
  title: Shares outstanding
  description: Common shares in shareholders' hands on the balance-sheet date. Treasury shares are out.
  statement: balance
  kind: balance
  near: shares_basic
  choose: checked
  unit: shares
  aliases: [share count, common shares outstanding, outstanding shares, number of shares]
  us-gaap:
    - CommonStockSharesOutstanding
    - CommonStockSharesIssued - TreasuryStockCommonShares
    - CommonStockSharesIssued - TreasuryStockShares
    - use: CommonStockSharesIssued
      unless: [CommonStockSharesOutstanding, TreasuryStockCommonShares, TreasuryStockShares, TreasuryStockValue, TreasuryStockCommonValue]
    # Some give the shares issued net of those in treasury.
    - {use: CommonStockSharesIssued, beside: TreasuryStockCommonShares, role: fallback}
    - {use: CommonStockSharesIssued, beside: TreasuryStockShares, role: fallback}
    - {use: SharesOutstanding, role: fallback}  # from the statement of equity
  ifrs-full: [NumberOfSharesOutstanding]
  dei:
    - use: EntityCommonStockSharesOutstanding
      note: is the count on the report's cover, which is dated some weeks after the period's end
  lseg: TR.F.ComShrOutsTot

cover_shares_outstanding:
  title: Shares outstanding on the cover
  description: >-
    Common shares outstanding as the report's cover gives them, at a date some weeks after the period ends.
  statement: notes
  kind: balance
  unit: shares
  aliases: [cover page shares]
  dei: [EntityCommonStockSharesOutstanding]

shares_repurchased:
  title: Shares repurchased
  description: The number of common shares bought back in the period.
  statement: notes
  kind: flow
  unit: shares
  aliases: [shares bought back, number of shares repurchased]
  us-gaap:
    - StockRepurchasedDuringPeriodShares
    - TreasuryStockSharesAcquired
    - StockRepurchasedAndRetiredDuringPeriodShares

buyback_authorization_remaining:
  title: Remaining buyback authorisation
  description: How much the company may still spend under its share repurchase programmes.
  statement: notes
  kind: balance
  aliases: [remaining repurchase authorization]
  us-gaap: [StockRepurchaseProgramRemainingAuthorizedRepurchaseAmount1]
