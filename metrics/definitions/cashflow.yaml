depreciation_amortization:
  title: Depreciation and amortisation
  description: >-
    Depreciation, depletion and amortisation for the period, wherever in the income statement it is charged.
  statement: cashflow
  kind: flow
  never_negative: true
  choose: largest
  sign: cost
  aliases: [D&A, depreciation and amortization, DD&A]
  labels: [Depreciation depletion and amortization, Depreciation and amortization expense]
  us-gaap:
    - DepreciationDepletionAndAmortization
    - DepreciationAmortizationAndAccretionNet
    - DepreciationAndAmortization
    # Where cost of revenue holds none, these two lines of the income statement are all of it, and any other
    # amortisation is a note's part of them, such as that of software.
    - use: Depreciation + AmortizationOfIntangibleAssets
      beside: [AdjustmentForAmortization, CostOfGoodsAndServiceExcludingDepreciationDepletionAndAmortization]
      unless: CostOfGoodsAndServicesSold
      role: fallback
    - use: Depreciation + AmortizationOfIntangibleAssets
      beside: [AdjustmentForAmortization, CostOfServicesExcludingDepreciationDepletionAndAmortization]
      unless: CostOfGoodsSold
      role: fallback
    - {use: Depreciation + AdjustmentForAmortization, role: fallback}  # a line of the cash flow statement, not of a note
    - {use: Depreciation + AmortizationOfIntangibleAssets, role: fallback}
    - use: OtherDepreciationAndAmortization + AmortizationOfIntangibleAssets
      unless: [DepreciationAndAmortization, DepreciationDepletionAndAmortization, Depreciation]
      role: fallback
    - {use: UtilitiesOperatingExpenseDepreciationAndAmortization, role: fallback}
    - use: Depreciation
      role: fallback
      note: is depreciation alone, as the filing tags no amortisation
    # These name a part, and so count only if nothing larger is tagged. Some filers put the total under them.
    - use: CostOfGoodsAndServicesSoldDepreciationAndAmortization
      note: is tagged as the part in cost of sales, but the filing tags nothing larger
    - use: OtherDepreciationAndAmortization
      note: is tagged as "other" depreciation and amortisation, but the filing tags nothing larger
  ifrs-full:
    - AdjustmentsForDepreciationAndAmortisationExpense
    - DepreciationAndAmortisationExpense
    - AdjustmentsForDepreciationExpense + AdjustmentsForAmortisationExpense
    - DepreciationExpense + AmortisationExpense
  lseg: TR.F.DeprDeplAmortCF

depreciation:
  title: Depreciation
  description: Depreciation of property, plant and equipment. Amortisation of intangible assets is out.
  statement: cashflow
  kind: flow
  sign: cost
  aliases: [depreciation expense]
  us-gaap: [Depreciation]
  ifrs-full:
    - AdjustmentsForDepreciationExpense
    - DepreciationExpense
    - DepreciationPropertyPlantAndEquipment

amortization:
  title: Amortisation of intangible assets
  description: The period's charge for intangible assets with a finite life.
  statement: cashflow
  kind: flow
  sign: cost
  aliases: [amortisation, amortization of intangibles, amortization expense]
  labels: [Amortization of intangible assets]
  us-gaap:
    - AmortizationOfIntangibleAssets
    - FiniteLivedIntangibleAssetsAmortizationExpense
  ifrs-full:
    - AmortisationIntangibleAssetsOtherThanGoodwill
    - AdjustmentsForAmortisationExpense
    - AmortisationExpense

share_based_compensation:
  title: Share-based compensation
  description: The expense of pay in shares and options, before tax.
  statement: cashflow
  kind: flow
  sign: cost
  aliases: [SBC, stock-based compensation, share-based pay, stock compensation]
  labels: [Share-based compensation expense, Stock-based compensation expense, Share-based payments]
  us-gaap:
    - ShareBasedCompensation
    - AllocatedShareBasedCompensationExpense
  ifrs-full:
    - AdjustmentsForSharebasedPayments
    - ExpenseFromSharebasedPaymentTransactionsWithEmployees
  lseg: TR.F.ShrBasedPaymtCF

deferred_income_tax:
  title: Deferred income tax
  description: The part of the tax charge that is not payable for the period. A benefit is negative.
  statement: cashflow
  kind: flow
  sign: cost
  aliases: [deferred tax expense, deferred taxes]
  labels: [Deferred income taxes]
  us-gaap:
    - DeferredIncomeTaxExpenseBenefit
    - DeferredIncomeTaxesAndTaxCredits
  ifrs-full:
    - DeferredTaxExpenseIncome
    - DeferredTaxExpenseIncomeRecognisedInProfitOrLoss
  lseg: TR.F.DefIncTaxIncTaxCreditsCF

gain_on_asset_sales:
  title: Gain on asset sales
  description: >-
    Gains less losses on selling property and other long-lived assets. A gain is positive, though the
    cash-flow statement deducts it.
  statement: cashflow
  kind: flow
  aliases: [gain on sale of assets, gain on disposal of assets]
  us-gaap:
    - GainLossOnDispositionOfAssets1
    - GainLossOnDispositionOfAssets
    - GainLossOnSaleOfPropertyPlantEquipment
  ifrs-full: [GainsLossesOnDisposalsOfPropertyPlantAndEquipment]

other_noncash_items:
  title: Other non-cash items
  description: >-
    The non-cash adjustments to profit that have no line of their own, as their effect on operating cash flow.
  statement: cashflow
  kind: flow
  sign: cash
  labels: [Other non-cash charges]
  us-gaap:
    - -OtherNoncashIncomeExpense
    - OtherNoncashExpense? - OtherNoncashIncome?
  ifrs-full: [OtherAdjustmentsForNoncashItems]

change_in_receivables:
  title: Change in receivables
  description: >-
    The effect of receivables on operating cash flow: negative when they grow.
  statement: cashflow
  kind: flow
  sign: cash
  aliases: [change in accounts receivable]
  not_for: [bank]
  us-gaap:
    - -IncreaseDecreaseInAccountsReceivable
    - -IncreaseDecreaseInReceivables
    - -IncreaseDecreaseInAccountsAndOtherReceivables
    - -IncreaseDecreaseInAccountsAndNotesReceivable
  ifrs-full:
    - AdjustmentsForDecreaseIncreaseInTradeAccountReceivable
    - AdjustmentsForDecreaseIncreaseInTradeAndOtherReceivables
  lseg: TR.F.AcctRcvblCF

change_in_inventory:
  title: Change in inventory
  description: >-
    The effect of inventory on operating cash flow: negative when it grows.
  statement: cashflow
  kind: flow
  sign: cash
  aliases: [change in inventories]
  not_for: [bank, insurer, reit]
  us-gaap:
    - -IncreaseDecreaseInInventories
    - -IncreaseDecreaseInRetailRelatedInventories
  ifrs-full: [AdjustmentsForDecreaseIncreaseInInventories]
  lseg: TR.F.InvntCF

change_in_payables:
  title: Change in payables
  description: >-
    The effect of payables on operating cash flow: positive when they grow. Accrued liabilities are in where
    they share the line.
  statement: cashflow
  kind: flow
  sign: cash
  aliases: [change in accounts payable]
  not_for: [bank]
  us-gaap:
    - IncreaseDecreaseInAccountsPayable
    - IncreaseDecreaseInAccountsPayableTrade
    - IncreaseDecreaseInAccountsPayableAndAccruedLiabilities
  ifrs-full:
    - AdjustmentsForIncreaseDecreaseInTradeAccountPayable
    - AdjustmentsForIncreaseDecreaseInTradeAndOtherPayables
  lseg: TR.F.AcctPbleCF

change_in_deferred_revenue:
  title: Change in deferred revenue
  description: >-
    The effect of deferred revenue on operating cash flow: positive when it grows.
  statement: cashflow
  kind: flow
  sign: cash
  aliases: [change in unearned revenue]
  us-gaap:
    - IncreaseDecreaseInContractWithCustomerLiability
    - IncreaseDecreaseInDeferredRevenue
  ifrs-full: [AdjustmentsForIncreaseDecreaseInContractLiabilities]

change_in_working_capital:
  title: Change in working capital
  description: >-
    The effect of all operating assets and liabilities on operating cash flow, where the company prints the
    total.
  statement: cashflow
  kind: flow
  sign: cash
  aliases: [changes in working capital, changes in operating assets and liabilities]
  us-gaap: [-IncreaseDecreaseInOperatingCapital]
  ifrs-full: [-IncreaseDecreaseInWorkingCapital]
  lseg: TR.F.WkgCapCF

operating_cash_flow:
  title: Operating cash flow
  description: Net cash from operating activities, discontinued operations included.
  statement: cashflow
  kind: flow
  sign: cash
  aliases:
    [OCF, CFO, cash from operations, cash flow from operations, cash flow from operating activities,
     cash from operating activities, cash provided by operating activities, net cash from operations,
     net cash from operating activities, net cash flow from operating activities, cash generated from operations]
  labels:
    - Net cash provided by operating activities
    - Net cash provided by (used in) operating activities
    - Net cash from operating activities
    - Cash generated by operating activities
    - Net cash used in operating activities
    - Cash from operating activities
  us-gaap:
    - NetCashProvidedByUsedInOperatingActivities
    - NetCashProvidedByUsedInOperatingActivitiesContinuingOperations
      + CashProvidedByUsedInOperatingActivitiesDiscontinuedOperations?
  ifrs-full:
    - CashFlowsFromUsedInOperatingActivities
    - {use: CashFlowsFromUsedInOperations, role: challenger}  # is usually before interest and tax
  lseg: TR.F.NetCashFlowOp

capex:
  title: Capital expenditure
  description: >-
    Cash paid for property, plant and equipment, with software and intangibles where they share the line.
    Acquisitions of businesses are out.
  statement: cashflow
  kind: flow
  choose: checked
  never_negative: true
  sign: cost
  aliases: [capital expenditures, capital spending, purchases of property and equipment, purchases of PP&E]
  labels:
    - Purchases of property plant and equipment
    - Purchase of property plant and equipment
    - Additions to property plant and equipment
    - Additions to property and equipment
    - Payments for acquisition of property plant and equipment
    - Purchase of tangible fixed assets
  us-gaap:
    - PaymentsToAcquirePropertyPlantAndEquipment
    - PaymentsToAcquireProductiveAssets
    - PaymentsToAcquireOilAndGasPropertyAndEquipment + PaymentsToAcquireOtherPropertyPlantAndEquipment?
    - PaymentsToExploreAndDevelopOilAndGasProperties + PaymentsToAcquireOtherPropertyPlantAndEquipment?
    - PaymentsForCapitalImprovements + PaymentsToDevelopRealEstateAssets? + PaymentsForConstructionInProcess?
    - use: PaymentsToDevelopRealEstateAssets
      role: fallback
      note: is spending on the development of real estate; other capital spending may be on lines of its own
    - PaymentsForConstructionInProcess + PaymentsToAcquireOtherPropertyPlantAndEquipment?
    - PaymentsForFlightEquipment + PaymentsToAcquireOtherPropertyPlantAndEquipment? + PaymentsToAcquireOtherProductiveAssets?
    - PaymentsToAcquireMachineryAndEquipment + PaymentsToAcquireBuildings?
    - use: PaymentsForProceedsFromProductiveAssets
      note: is net of proceeds from disposals
    - PaymentsToAcquireOtherPropertyPlantAndEquipment
    - PaymentsToAcquireOtherProductiveAssets
  ifrs-full:
    - PurchaseOfPropertyPlantAndEquipmentClassifiedAsInvestingActivities
    - PurchaseOfPropertyPlantAndEquipmentIntangibleAssetsOtherThanGoodwillInvestmentPropertyAndOtherNoncurrentAssets
  lseg: TR.F.CAPEXTot

capitalized_software:
  title: Capitalised software
  description: >-
    Cash paid to develop or buy software, where it is printed apart from capital expenditure. Software that shares a
    line with property is in capex.
  statement: cashflow
  kind: flow
  choose: largest
  never_negative: true
  sign: cost
  aliases: [capitalised software, capitalized software costs, software development spending]
  labels: [Capitalized software development costs, Capitalised development costs, Purchases of software]
  us-gaap:
    # The concept for productive assets covers software, so beside it these are a note's detail of that line.
    - {use: PaymentsToDevelopSoftware, unless: PaymentsToAcquireProductiveAssets}
    - {use: PaymentsForSoftware, unless: PaymentsToAcquireProductiveAssets}
    - {use: PaymentsToAcquireSoftware, unless: PaymentsToAcquireProductiveAssets}

asset_sale_proceeds:
  title: Proceeds from asset sales
  description: Cash received for property, plant and equipment sold.
  statement: cashflow
  kind: flow
  aliases: [proceeds from sale of PP&E]
  labels: [Proceeds from sale of property and equipment, Proceeds from sale of property plant and equipment]
  us-gaap:
    - ProceedsFromSaleOfPropertyPlantAndEquipment
    - ProceedsFromSaleOfProductiveAssets
  ifrs-full: [ProceedsFromSalesOfPropertyPlantAndEquipmentClassifiedAsInvestingActivities]

acquisitions:
  title: Acquisitions
  description: Cash paid for businesses, net of the cash that came with them.
  statement: cashflow
  kind: flow
  sign: cost
  aliases: [cash paid for acquisitions, acquisition spending]
  labels:
    - Acquisitions net of cash acquired
    - Acquisitions of businesses net of cash acquired
    - Business acquisitions net of cash acquired
  us-gaap:
    - PaymentsToAcquireBusinessesNetOfCashAcquired
    - PaymentsToAcquireBusinessesGross - CashAcquiredFromAcquisition?
  ifrs-full: [CashFlowsUsedInObtainingControlOfSubsidiariesOrOtherBusinessesClassifiedAsInvestingActivities]
  lseg: TR.F.AcqOfBizCF

divestitures:
  title: Divestitures
  description: Cash received for businesses sold.
  statement: cashflow
  kind: flow
  aliases: [proceeds from divestitures, proceeds from sale of businesses]
  us-gaap:
    - ProceedsFromDivestitureOfBusinessesNetOfCashDivested
    - ProceedsFromDivestitureOfBusinesses
  ifrs-full: [CashFlowsFromLosingControlOfSubsidiariesOrOtherBusinessesClassifiedAsInvestingActivities]

investing_cash_flow:
  title: Investing cash flow
  description: Net cash from investing activities, discontinued operations included.
  statement: cashflow
  kind: flow
  sign: cash
  aliases:
    [CFI, cash from investing, cash flow from investing activities, cash from investing activities,
     net cash used in investing activities, cash used in investing activities, net cash from investing activities]
  labels:
    - Net cash used in investing activities
    - Net cash provided by (used in) investing activities
    - Net cash from investing activities
    - Cash from investing activities
  us-gaap:
    - NetCashProvidedByUsedInInvestingActivities
    - NetCashProvidedByUsedInInvestingActivitiesContinuingOperations
      + CashProvidedByUsedInInvestingActivitiesDiscontinuedOperations?
  ifrs-full: [CashFlowsFromUsedInInvestingActivities]
  lseg: TR.F.NetCashFlowInvst

debt_issued:
  title: Debt issued
  description: >-
    Cash raised from bonds, notes and term loans. Short-term and revolving borrowing is out unless the company
    prints one line for all debt.
  statement: cashflow
  kind: flow
  choose: checked
  aliases: [proceeds from debt, debt raised, debt issuance]
  labels: [Proceeds from issuance of long-term debt, Proceeds from issuance of debt, Proceeds from borrowings]
  us-gaap:
    - ProceedsFromIssuanceOfLongTermDebt
    - ProceedsFromIssuanceOfDebt
    - ProceedsFromDebtNetOfIssuanceCosts
    - ProceedsFromIssuanceOfLongTermDebtAndCapitalSecuritiesNet
    # Beside the long-term line, the next two may be short-term borrowing.
    - {use: ProceedsFromDebtMaturingInMoreThanThreeMonths, unless: ProceedsFromIssuanceOfLongTermDebt}
    - use: ProceedsFromIssuanceOfSeniorLongTermDebt? + ProceedsFromIssuanceOfSecuredDebt?
        + ProceedsFromIssuanceOfUnsecuredDebt? + ProceedsFromConvertibleDebt? + ProceedsFromNotesPayable?
        + ProceedsFromBankDebt? + ProceedsFromIssuanceOfOtherLongTermDebt?
      unless: ProceedsFromIssuanceOfLongTermDebt
    - ProceedsFromIssuanceOfSeniorLongTermDebt? + ProceedsFromIssuanceOfUnsecuredDebt? + ProceedsFromConvertibleDebt?
  ifrs-full:
    - ProceedsFromBorrowingsClassifiedAsFinancingActivities
    - ProceedsFromNoncurrentBorrowings? + ProceedsFromIssueOfBondsNotesAndDebentures?
  lseg: TR.F.DebtIssuedLTCF

debt_repaid:
  title: Debt repaid
  description: >-
    Principal repaid on bonds, notes and term loans. Short-term and revolving borrowing is out unless the
    company prints one line for all debt.
  statement: cashflow
  kind: flow
  choose: checked
  never_negative: true
  sign: cost
  aliases: [debt repayments, repayments of debt, principal repayments]
  labels: [Repayments of long-term debt, Repayment of long-term debt, Repayments of borrowings]
  us-gaap:
    - RepaymentsOfLongTermDebt
    - RepaymentsOfDebt
    - RepaymentsOfLongTermDebtAndCapitalSecurities
    - RepaymentsOfDebtAndCapitalLeaseObligations
    - {use: RepaymentsOfDebtMaturingInMoreThanThreeMonths, unless: RepaymentsOfLongTermDebt}
    - use: RepaymentsOfSeniorDebt? + RepaymentsOfSecuredDebt? + RepaymentsOfUnsecuredDebt?
        + RepaymentsOfConvertibleDebt? + RepaymentsOfNotesPayable? + RepaymentsOfBankDebt?
        + RepaymentsOfOtherLongTermDebt?
      unless: RepaymentsOfLongTermDebt
    - RepaymentsOfSeniorDebt? + RepaymentsOfUnsecuredDebt? + RepaymentsOfConvertibleDebt?
  ifrs-full:
    - RepaymentsOfBorrowingsClassifiedAsFinancingActivities
    - RepaymentsOfNoncurrentBorrowings? + RepaymentsOfBondsNotesAndDebentures?
  lseg: TR.F.DebtReducedLTCF

net_short_term_borrowing:
  title: Net short-term borrowing
  description: Cash raised less cash repaid on commercial paper, credit lines and other short-term debt.
  statement: cashflow
  kind: flow
  sign: cash
  aliases: [change in short-term debt]
  us-gaap:
    - ProceedsFromRepaymentsOfShortTermDebt?
      + ProceedsFromRepaymentsOfShortTermDebtMaturingInThreeMonthsOrLess?
      + ProceedsFromRepaymentsOfShortTermDebtMaturingInMoreThanThreeMonths?
      + ProceedsFromShortTermDebtMaturingInMoreThanThreeMonths? - RepaymentsOfShortTermDebtMaturingInMoreThanThreeMonths?
      + ProceedsFromOtherShortTermDebt? - RepaymentsOfOtherShortTermDebt?
      + ProceedsFromRepaymentsOfCommercialPaper? + ProceedsFromRepaymentsOfLinesOfCredit?
      + ProceedsFromShortTermDebt? - RepaymentsOfShortTermDebt? + ProceedsFromIssuanceOfCommercialPaper?
      - RepaymentsOfCommercialPaper? + ProceedsFromLinesOfCredit? - RepaymentsOfLinesOfCredit?
      + ProceedsFromLongTermLinesOfCredit? - RepaymentsOfLongTermLinesOfCredit?
  ifrs-full: [CashFlowsFromUsedInIncreaseDecreaseInCurrentBorrowings]

share_issuance:
  title: Share issuance
  description: >-
    Cash raised by selling common shares. Option exercises and employee plans are out where they have their
    own line.
  statement: cashflow
  kind: flow
  aliases: [stock issuance, equity issuance, proceeds from issuance of common stock]
  labels: [Issuance of common stock]
  us-gaap:
    - ProceedsFromIssuanceOfCommonStock
    - ProceedsFromIssuanceOrSaleOfEquity
    - ProceedsFromIssuanceInitialPublicOffering
  ifrs-full: [ProceedsFromIssuingShares]
  lseg: TR.F.StockComIssuedSoldCF

share_repurchases:
  title: Share repurchases
  description: >-
    Cash paid to buy back common shares. Shares withheld for employees' taxes are out where they have their
    own line.
  statement: cashflow
  kind: flow
  sign: cost
  aliases: [buybacks, share buybacks, stock buybacks, stock repurchases, repurchases of common stock]
  labels:
    - Repurchases of common stock
    - Repurchase of common stock
    - Purchases of treasury stock
    - Purchase of treasury stock
    - Common stock repurchased
  us-gaap:
    - PaymentsForRepurchaseOfCommonStock
    - PaymentsForRepurchaseOfEquity
  ifrs-full: [PaymentsToAcquireOrRedeemEntitysShares]
  lseg: TR.F.StockComRepurchRetiredCF

dividends_paid:
  title: Dividends paid
  description: >-
    Cash dividends to common and preferred shareholders. Dividends to minorities are out where they have their
    own line.
  statement: cashflow
  kind: flow
  choose: checked
  never_negative: true
  sign: cost
  nearest: [dividends_declared]
  aliases: [dividends, cash dividends, total dividends, cash dividends paid]
  labels:
    - Cash dividends paid
    - Payments of dividends
    - Dividends paid to shareholders
    - Payments for dividends and dividend equivalents
    - Equity dividends paid
  us-gaap:
    - PaymentsOfDividendsCommonStock + PaymentsOfDividendsPreferredStockAndPreferenceStock
    - PaymentsOfDividends
    - PaymentsOfOrdinaryDividends
    - PaymentsOfDividendsCommonStock
    - use: PaymentsOfDividendsPreferredStockAndPreferenceStock
      unless:
        - PaymentsOfDividends
        - PaymentsOfOrdinaryDividends
        - PaymentsOfDividendsCommonStock
        - CommonStockDividendsPerShareDeclared
        - CommonStockDividendsPerShareCashPaid
        - DividendsCommonStock
        - DividendsCommonStockCash
        - Dividends
        - DividendsCash
      note: is the preferred dividend, as the filing tags none on common shares
  ifrs-full:
    - DividendsPaidToEquityHoldersOfParentClassifiedAsFinancingActivities
    - DividendsPaidClassifiedAsFinancingActivities
    - DividendsPaidClassifiedAsOperatingActivities
  lseg: TR.F.DivPaidCashTotCF

dividends_declared:
  title: Dividends declared
  description: Dividends charged to equity in the period, paid or not. They are the common shareholders' where given apart.
  statement: notes
  kind: flow
  sign: cost
  us-gaap: [DividendsCommonStockCash, DividendsCommonStock, DividendsCash, Dividends]
  ifrs-full: [DividendsRecognisedAsDistributionsToOwnersOfParent]

financing_cash_flow:
  title: Financing cash flow
  description: Net cash from financing activities, discontinued operations included.
  statement: cashflow
  kind: flow
  sign: cash
  aliases:
    [CFF, cash from financing, cash flow from financing activities, cash from financing activities,
     net cash used in financing activities, cash used in financing activities, net cash from financing activities]
  labels:
    - Net cash used in financing activities
    - Net cash provided by (used in) financing activities
    - Net cash provided by financing activities
    - Net cash from financing activities
    - Cash from financing activities
  us-gaap:
    - NetCashProvidedByUsedInFinancingActivities
    - NetCashProvidedByUsedInFinancingActivitiesContinuingOperations
      + CashProvidedByUsedInFinancingActivitiesDiscontinuedOperations?
  ifrs-full: [CashFlowsFromUsedInFinancingActivities]
  lseg: TR.F.NetCashFlowFin

fx_effect_on_cash:
  title: Effect of exchange rates on cash
  description: The change in cash that comes from translating foreign balances.
  statement: cashflow
  kind: flow
  sign: cash
  labels:
    - Effect of exchange rate changes on cash
    - Effect of exchange rate changes on cash and cash equivalents
  us-gaap:
    - EffectOfExchangeRateOnCashCashEquivalentsRestrictedCashAndRestrictedCashEquivalentsIncludingDisposalGroupAndDiscontinuedOperations
    - EffectOfExchangeRateOnCashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents
    - EffectOfExchangeRateOnCashAndCashEquivalents
    - EffectOfExchangeRateOnCashAndCashEquivalentsContinuingOperations
    - EffectOfExchangeRateOnCash
  ifrs-full: [EffectOfExchangeRateChangesOnCashAndCashEquivalents]

net_change_in_cash:
  title: Net change in cash
  description: >-
    The period's change in cash and equivalents, exchange effects included. Since 2018 US filings count
    restricted cash too.
  statement: cashflow
  kind: flow
  sign: cash
  aliases: [change in cash, net cash flow]
  labels:
    - Net increase (decrease) in cash and cash equivalents
    - Net increase in cash and cash equivalents
    - Net change in cash and cash equivalents
    - Net increase (decrease) in cash
  us-gaap:
    - CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalentsPeriodIncreaseDecreaseIncludingExchangeRateEffect
    - CashAndCashEquivalentsPeriodIncreaseDecrease
    - CashPeriodIncreaseDecrease
  ifrs-full: [IncreaseDecreaseInCashAndCashEquivalents]
  derive:
    - operating_cash_flow + investing_cash_flow + financing_cash_flow + fx_effect_on_cash?
  lseg: TR.F.NetChgInCashTot

interest_paid:
  title: Interest paid
  description: Interest paid in cash, net of capitalised interest where the company reports it so.
  statement: cashflow
  kind: flow
  sign: cost
  aliases: [cash interest, cash paid for interest]
  us-gaap:
    - InterestPaidNet
    - InterestPaid
  ifrs-full:
    - InterestPaidClassifiedAsOperatingActivities? + InterestPaidClassifiedAsFinancingActivities?
  lseg: TR.F.IntrPaidCash

income_taxes_paid:
  title: Income taxes paid
  description: Income tax paid in cash, net of refunds where the company reports it so.
  statement: cashflow
  kind: flow
  sign: cost
  aliases: [cash taxes, taxes paid, cash paid for income taxes]
  labels: [Cash paid for income taxes net, Income tax paid]
  us-gaap:
    - IncomeTaxesPaidNet
    - IncomeTaxesPaid
  ifrs-full:
    - IncomeTaxesPaidRefundClassifiedAsOperatingActivities
    - IncomeTaxesPaidClassifiedAsOperatingActivities
    - IncomeTaxesPaidRefund
  lseg: TR.F.IncTaxPaidReimbCFSuppl
