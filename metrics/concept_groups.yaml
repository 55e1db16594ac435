# Concepts that code reads by their role, and that are not simply those of a metric. Each list has its best concept
# first. A name without a taxonomy is US GAAP's.

split_ratios: [StockholdersEquityNoteStockSplitConversionRatio1, StockholdersEquityNoteStockSplitConversionRatio]

# Concepts that may hold only a part of a metric, so that metrics/facts/checks/fragments.py puts them to a test.
depreciation_alone: [Depreciation]
depreciation_in_parts: [Depreciation, AmortizationOfIntangibleAssets]
amortization_line: [AdjustmentForAmortization]  # as a rule a line of the cash flow statement
interest_on_debt: [InterestExpenseDebt]
fees_and_rents:
  - RevenueFromContractWithCustomerExcludingAssessedTax
  - RevenueFromContractWithCustomerIncludingAssessedTax
  - OperatingLeaseLeaseIncome

# Evidence that is read beside the metrics' own concepts.
interest_earned: [InterestAndDividendIncomeOperating, InterestAndFeeIncomeLoansAndLeases, InterestIncomeExpenseNet]
cash_with_investments: [CashCashEquivalentsAndShortTermInvestments]
fleet_depreciation:
  - CostOfGoodsAndServicesSoldDepreciation
  - CostOfGoodsAndServicesSoldDepreciationAndAmortization
  - CostOfServicesDepreciation
  - CostOfServicesDepreciationAndAmortization
  - OperatingLeasesIncomeStatementDepreciationExpenseOnPropertySubjectToOrHeldForLease
leased_asset_depreciation: [FinanceLeaseRightOfUseAssetAmortization]
other_receivables: [OtherReceivables, OtherReceivablesNetCurrent]
paid_to_minorities: [PaymentsToMinorityShareholders, PaymentsOfDividendsMinorityInterest]
securities_bought:
  [PaymentsToAcquireMarketableSecurities, PaymentsToAcquireAvailableForSaleSecuritiesDebt, PaymentsToAcquireShortTermInvestments]
securities_held:
  [AvailableForSaleSecuritiesDebtSecurities, AvailableForSaleSecurities, MarketableSecurities, Investments, EquitySecuritiesFvNi]
investment_gains: [RealizedInvestmentGainsLosses, GainLossOnInvestments]
net_fees: [ifrs-full:FeeAndCommissionIncomeExpense]
interest_after_provision: [InterestIncomeExpenseAfterProvisionForLoanLoss]

# Those of a metric's own concepts that metrics/facts/inference tells apart.
all_overheads: [SellingGeneralAndAdministrativeExpense, GeneralAndAdministrativeExpense]
nonaccrual_totals:
  [FinancingReceivableExcludingAccruedInterestNonaccrual, FinancingReceivableRecordedInvestmentNonaccrualStatus]
provision_for_loans: [FinancingReceivableExcludingAccruedInterestCreditLossExpenseReversal]
provisions: [ProvisionForLoanLeaseAndOtherLosses, ProvisionForLoanAndLeaseLosses, ProvisionForLoanLossesExpensed]

# What the capital structure lists beside the concepts of debt, leases and equity.
other_borrowings: [ifrs-full:BondsIssued]
face_amount: [DebtInstrumentFaceAmount, ifrs-full:NotionalAmount]
due_this_year: [LongTermDebtMaturitiesRepaymentsOfPrincipalRemainderOfFiscalYear]
preferred_terms: [PreferredStockLiquidationPreferenceValue, PreferredStockSharesOutstanding]

# What a filing may give for each class of shares.
class_shares: [CommonStockSharesOutstanding, ifrs-full:NumberOfSharesOutstanding]
class_earnings: [EarningsPerShareBasic, EarningsPerShareBasicAndDiluted, ifrs-full:BasicEarningsLossPerShare]

# What a filing may give for each business that the company bought.
deal_date:
  - BusinessAcquisitionEffectiveDateOfAcquisition1
  - BusinessAcquisitionEffectiveDateOfAcquisition
  - ifrs-full:DateOfAcquisition2013
deal_consideration:
  - BusinessCombinationConsiderationTransferred1
  - BusinessCombinationConsiderationTransferred
  - BusinessCombinationConsiderationTransferredIncludingEquityInterestInAcquireeHeldPriorToCombination1
  - BusinessAcquisitionCostOfAcquiredEntityPurchasePrice
  - ifrs-full:AcquisitiondateFairValueOfTotalConsiderationTransferred
deal_expected_price: [BusinessCombinationPriceOfAcquisitionExpected]
deal_cash:
  - PaymentsToAcquireBusinessesGross
  - BusinessAcquisitionCostOfAcquiredEntityCashPaid
  - ifrs-full:CashTransferred
deal_net_cash: [PaymentsToAcquireBusinessesNetOfCashAcquired]
deal_goodwill: [GoodwillAcquiredDuringPeriod, Goodwill, ifrs-full:GoodwillRecognisedAsOfAcquisitionDate]
deal_stake: [BusinessAcquisitionPercentageOfVotingInterestsAcquired, ifrs-full:PercentageOfVotingEquityInterestsAcquired]

# The usual concepts for all of a period's depreciation and amortisation.
depreciation_totals: [DepreciationDepletionAndAmortization, DepreciationAndAmortization]
