net_interest_income:
  title: Net interest income
  description: Interest earned less interest paid, before the provision for credit losses.
  statement: income
  kind: flow
  aliases: [NII]
  not_for: [general, insurer, reit, utility]
  us-gaap:
    - InterestIncomeExpenseNet
    - InterestAndDividendIncomeOperating - InterestExpense
    - InterestAndDividendIncomeOperating - InterestExpenseOperating
  ifrs-full: [InterestRevenueExpense]

provision_for_credit_losses:
  title: Provision for credit losses
  description: >-
    The period's charge for expected losses on loans and lending commitments. A release is negative.
  statement: income
  kind: flow
  sign: cost
  aliases: [loan loss provision, provision for loan losses, credit loss provision]
  labels: [Provision for loan and lease losses]
  not_for: [general, insurer, reit, utility]
  us-gaap:
    - ProvisionForLoanLeaseAndOtherLosses
    - ProvisionForLoanAndLeaseLosses
    - ProvisionForLoanLossesExpensed
    - FinancingReceivableExcludingAccruedInterestCreditLossExpenseReversal
  ifrs-full:
    - ImpairmentLossImpairmentGainAndReversalOfImpairmentLossDeterminedInAccordanceWithIFRS9
    - use: AdditionalAllowanceRecognisedInProfitOrLossAllowanceAccountForCreditLossesOfFinancialAssets
      beside: InterestRevenueExpense
      unless: [CostOfSales, GrossProfit]
      note: is the charge in the table of the allowance

noninterest_income:
  title: Non-interest income
  description: A bank's fees, commissions, trading gains and other revenue that is not interest.
  statement: income
  kind: flow
  aliases: [fee income, non-interest revenue]
  labels: [Total non-interest income, Total non-interest revenue]
  not_for: [general, insurer, reit, utility]
  us-gaap: [NoninterestIncome]
  derive:
    - {use: revenue - net_interest_income, beside: noninterest_expense}

noninterest_expense:
  title: Non-interest expense
  description: >-
    A bank's running costs: staff, premises, technology and the rest. Interest and credit losses are out.
  statement: income
  kind: flow
  sign: cost
  labels: [Total non-interest expense, Non-interest expenses, Total non-interest expenses]
  not_for: [general, insurer, reit, utility]
  us-gaap: [NoninterestExpense]
  # IFRS has no concepts for banks alone, so each of these needs the lines of a bank beside it.
  ifrs-full:
    - {use: OperatingExpense, beside: [InterestRevenueExpense, RevenueFromInterest], unless: [CostOfSales, GrossProfit]}
    - use: Revenue - AdjustmentsForImpairmentLossReversalOfImpairmentLossRecognisedInProfitOrLoss - ProfitLossBeforeTax
      beside: [InterestRevenueExpense, RevenueFromInterest, EmployeeBenefitsExpense]
      unless: [CostOfSales, GrossProfit, FinanceCosts]
      note: is revenue less credit losses and pre-tax profit, as no total of expenses is tagged

gross_loans:
  title: Gross loans
  description: Loans and leases held for investment, before the allowance for losses.
  statement: balance
  kind: balance
  aliases: [total loans]
  labels: [Loans net of unearned income]
  not_for: [general, insurer, reit, utility]
  at_least: loans + allowance_for_credit_losses?  # a note's total may leave out the loans at fair value
  us-gaap:
    - FinancingReceivableExcludingAccruedInterestBeforeAllowanceForCreditLoss
    - LoansAndLeasesReceivableNetOfDeferredIncome
    # These are often before deferred fees, so net loans and the allowance are the better guide.
    - use: NotesReceivableGross
      beside: Deposits
      unless: &net_loans
        - FinancingReceivableExcludingAccruedInterestAfterAllowanceForCreditLoss
        - LoansAndLeasesReceivableNetReportedAmount
        - NotesReceivableNet
    - {use: LoansAndLeasesReceivableGrossCarryingAmount, unless: *net_loans}
  derive: [loans + allowance_for_credit_losses]

allowance_for_credit_losses:
  title: Allowance for credit losses
  description: The part of loans and leases that the lender does not expect to collect.
  statement: balance
  kind: balance
  sign: cost
  aliases: [allowance for loan losses, loan loss reserve, loan loss allowance, ALLL]
  labels: [Allowance for loan and lease losses]
  not_for: [general, insurer, reit, utility]
  us-gaap:
    - FinancingReceivableAllowanceForCreditLossExcludingAccruedInterest
    - LoansAndLeasesReceivableAllowance
    - FinancingReceivableAllowanceForCreditLosses
  ifrs-full:
    - use: AllowanceAccountForCreditLossesOfFinancialAssets
      beside: DepositsFromBanks
      note: may cover other financial assets besides loans
  derive: [gross_loans - loans]

loans:
  title: Loans
  description: Loans and leases held for investment, net of the allowance for losses.
  statement: balance
  kind: balance
  aliases: [net loans, loan book, loans and leases]
  labels: [Loans net, Loans net of allowance for loan losses, Loans and advances to customers]
  not_for: [general, insurer, reit, utility]
  us-gaap:
    - FinancingReceivableExcludingAccruedInterestAfterAllowanceForCreditLoss
    - LoansAndLeasesReceivableNetReportedAmount
    - NotesReceivableNet
  ifrs-full: [LoansAndAdvancesToCustomers]
  derive: [gross_loans - allowance_for_credit_losses]

deposits:
  title: Deposits
  description: What a bank owes its depositors, with and without interest.
  statement: balance
  kind: balance
  aliases: [total deposits, customer deposits]
  not_for: [general, insurer, reit, utility]
  us-gaap:
    - Deposits
    - InterestBearingDepositLiabilities + NoninterestBearingDepositLiabilities
  ifrs-full: [DepositsFromCustomers, DepositLiabilities]

nonaccrual_loans:
  title: Non-accrual loans
  description: Loans on which the lender has stopped recognising interest.
  statement: notes
  kind: balance
  aliases: [non-performing loans, NPLs]
  not_for: [general, insurer, reit, utility]
  # Filers put these concepts on one column of the table too, such as the loans that have an allowance.
  choose: largest
  at_least: nonaccrual_loans_without_allowance
  us-gaap:
    - FinancingReceivableExcludingAccruedInterestNonaccrual
    - FinancingReceivableRecordedInvestmentNonaccrualStatus
    - LoansAndLeasesReceivableImpairedNonperformingNonaccrualOfInterest

nonaccrual_loans_without_allowance:
  title: Non-accrual loans without an allowance
  description: The non-accrual loans against which nothing is reserved, mostly because collateral covers them.
  statement: notes
  kind: balance
  not_for: [general, insurer, reit, utility]
  us-gaap:
    - FinancingReceivableExcludingAccruedInterestNonaccrualNoAllowance
    - FinancingReceivableNonaccrualNoAllowance

gross_charge_offs:
  title: Gross charge-offs
  description: Loans written off against the allowance, before recoveries.
  statement: notes
  kind: flow
  sign: cost
  never_negative: true
  not_for: [general, insurer, reit, utility]
  # A fallback never gives a negative amount, so one that is tagged as a deduction is found by the second three.
  us-gaap:
    - {use: FinancingReceivableExcludingAccruedInterestAllowanceForCreditLossWriteoff, role: fallback}
    - {use: FinancingReceivableAllowanceForCreditLossesWriteOffs, role: fallback}
    - {use: AllowanceForLoanAndLeaseLossesWriteOffs, role: fallback}
    - {use: -FinancingReceivableExcludingAccruedInterestAllowanceForCreditLossWriteoff, role: fallback}
    - {use: -FinancingReceivableAllowanceForCreditLossesWriteOffs, role: fallback}
    - {use: -AllowanceForLoanAndLeaseLossesWriteOffs, role: fallback}

loan_recoveries:
  title: Loan recoveries
  description: What was collected on loans that had been written off.
  statement: notes
  kind: flow
  never_negative: true
  not_for: [general, insurer, reit, utility]
  us-gaap:
    - {use: FinancingReceivableExcludingAccruedInterestAllowanceForCreditLossRecovery, role: fallback}
    - {use: FinancingReceivableAllowanceForCreditLossesRecovery, role: fallback}
    - {use: AllowanceForLoanAndLeaseLossRecoveryOfBadDebts, role: fallback}
    - {use: -FinancingReceivableExcludingAccruedInterestAllowanceForCreditLossRecovery, role: fallback}
    - {use: -FinancingReceivableAllowanceForCreditLossesRecovery, role: fallback}
    - {use: -AllowanceForLoanAndLeaseLossRecoveryOfBadDebts, role: fallback}

net_charge_offs:
  title: Net charge-offs
  description: Loans written off, less recoveries of those written off before.
  statement: notes
  kind: flow
  sign: cost
  aliases: [NCOs, net write-offs]
  not_for: [general, insurer, reit, utility]
  us-gaap:
    - FinancingReceivableExcludingAccruedInterestAllowanceForCreditLossWriteoffAfterRecovery
    - FinancingReceivableAllowanceForCreditLossWriteoffAfterRecovery
    - AllowanceForLoanAndLeaseLossesWriteoffsNet
  # The net concepts are often tagged with either sign, so the two parts have the last word.
  derive:
    - {use: gross_charge_offs - loan_recoveries, role: challenger}

# What earns interest. metrics/facts/checks/banks.py withholds the sum unless the rest of the assets is accounted for.
interest_bearing_cash:
  title: Interest-bearing cash
  description: Deposits with other banks, federal funds sold and reverse repurchase agreements.
  statement: notes
  kind: balance
  choose: largest
  not_for: [general, insurer, reit, utility]
  us-gaap:
    - InterestBearingDepositsInBanks? + FederalFundsSoldAndSecuritiesPurchasedUnderAgreementsToResell
      + SecuritiesBorrowed?
    - InterestBearingDepositsInBanks? + FederalFundsSold? + SecuritiesPurchasedUnderAgreementsToResell?
    - CashCashEquivalentsAndFederalFundsSold - CashAndDueFromBanks
    - CashAndCashEquivalentsAtCarryingValue - CashAndDueFromBanks
    - CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents - CashAndDueFromBanks

securities_available_for_sale:
  title: Securities available for sale
  description: A lender's debt securities that are carried at fair value through equity.
  statement: notes
  kind: balance
  not_for: [general, insurer, reit, utility]
  us-gaap:
    - DebtSecuritiesAvailableForSaleExcludingAccruedInterest
    - AvailableForSaleSecuritiesDebtSecurities
    - AvailableForSaleSecurities

securities_held_to_maturity:
  title: Securities held to maturity
  description: A lender's debt securities that are carried at amortised cost.
  statement: notes
  kind: balance
  not_for: [general, insurer, reit, utility]
  us-gaap:
    - DebtSecuritiesHeldToMaturityExcludingAccruedInterestAfterAllowanceForCreditLoss
    - DebtSecuritiesHeldToMaturityAmortizedCostAfterAllowanceForCreditLoss
    - HeldToMaturitySecurities

loans_held_for_sale:
  title: Loans held for sale
  description: Loans that the lender means to sell, which gross loans leave out.
  statement: notes
  kind: balance
  not_for: [general, insurer, reit, utility]
  us-gaap:
    - LoansReceivableHeldForSaleNetNotPartOfDisposalGroup
    - LoansReceivableHeldForSaleAmount

reserve_bank_stock:
  title: Reserve bank stock
  description: Shares in the Federal Home Loan Banks and the Federal Reserve, which members must hold.
  statement: notes
  kind: balance
  not_for: [general, insurer, reit, utility]
  us-gaap:
    - FederalHomeLoanBankStockAndFederalReserveBankStock
    - FederalHomeLoanBankStock? + FederalReserveBankStock?

earning_assets:
  title: Earning assets
  description: Loans before the allowance, debt securities and interest-bearing cash.
  statement: notes
  kind: balance
  aliases: [interest-earning assets]
  not_for: [general, insurer, reit, utility]
  derive:
    - use: gross_loans + interest_bearing_cash? + securities_available_for_sale? + securities_held_to_maturity?
        + loans_held_for_sale? + reserve_bank_stock?
      beside: [deposits, total_assets]

cash_due_from_banks:
  title: Cash and due from banks
  description: Till cash and balances at other banks, which as a rule earn nothing.
  statement: notes
  kind: balance
  not_for: [general, insurer, reit, utility]
  us-gaap: [CashAndDueFromBanks]

non_earning_assets:
  title: Non-earning assets other than cash
  description: >-
    A bank's premises, intangibles, life insurance, receivables and other assets, as far as they are tagged.
  statement: notes
  kind: balance
  not_for: [general, insurer, reit, utility]
  us-gaap:
    - use: PropertyPlantAndEquipmentNet? + Goodwill? + IntangibleAssetsNetExcludingGoodwill?
        + BankOwnedLifeInsurance? + CashSurrenderValueOfLifeInsurance? + InterestReceivable? + OtherAssets?
        + InterestReceivableAndOtherAssets? + DeferredIncomeTaxAssetsNet? + ServicingAssetAtFairValueAmount?
      beside: Deposits

# Regulatory capital. A small holding company often gives only that of its bank.
common_equity_tier_1_capital:
  title: Common equity tier 1 capital
  description: Common equity less goodwill and the regulator's other deductions.
  statement: notes
  kind: balance
  aliases: [CET1 capital]
  not_for: [general, insurer, reit, utility]
  us-gaap: [CommonEquityTierOneCapital]

tier_1_capital:
  title: Tier 1 capital
  description: Regulatory capital that absorbs losses while the bank is a going concern.
  statement: notes
  kind: balance
  not_for: [general, insurer, reit, utility]
  us-gaap: [TierOneRiskBasedCapital]

total_regulatory_capital:
  title: Total regulatory capital
  description: Tier 1 capital, with subordinated debt and a part of the allowance.
  statement: notes
  kind: balance
  not_for: [general, insurer, reit, utility]
  us-gaap: [Capital]

risk_weighted_assets:
  title: Risk-weighted assets
  description: Assets and commitments weighted by the regulator's measure of their risk.
  statement: notes
  kind: balance
  aliases: [RWA]
  not_for: [general, insurer, reit, utility]
  us-gaap: [RiskWeightedAssets]

stated_cet1_ratio:
  title: CET1 ratio, as stated
  description: Common equity tier 1 capital over risk-weighted assets, as the bank gives it.
  statement: notes
  kind: balance
  unit: percent
  labels: [Common equity tier 1 capital to risk weighted assets]
  not_for: [general, insurer, reit, utility]
  us-gaap: [CommonEquityTierOneCapitalRatio]

stated_tier_1_ratio:
  title: Tier 1 ratio, as stated
  description: Tier 1 capital over risk-weighted assets, as the bank gives it.
  statement: notes
  kind: balance
  unit: percent
  not_for: [general, insurer, reit, utility]
  us-gaap: [TierOneRiskBasedCapitalToRiskWeightedAssets]

stated_total_capital_ratio:
  title: Total capital ratio, as stated
  description: Total regulatory capital over risk-weighted assets, as the bank gives it.
  statement: notes
  kind: balance
  unit: percent
  not_for: [general, insurer, reit, utility]
  us-gaap: [CapitalToRiskWeightedAssets]

stated_tier_1_leverage_ratio:
  title: Tier 1 leverage ratio, as stated
  description: Tier 1 capital over the last quarter's average assets, as the bank gives it.
  statement: notes
  kind: balance
  unit: percent
  not_for: [general, insurer, reit, utility]
  us-gaap: [TierOneLeverageCapitalToAverageAssets]
