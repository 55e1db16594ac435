cash:
  title: Cash and cash equivalents
  description: Cash, and investments that mature within three months of purchase. Restricted cash is out.
  statement: balance
  kind: balance
  aliases: [cash and equivalents, cash balance, cash on hand, cash equivalents]
  labels:
    - Cash & cash equivalents
    - Cash & equivalents
    - Total cash and cash equivalents
    - Cash at bank and in hand
    - Cash at bank and on hand
    - Cash in hand and at bank
    - Cash and bank balances
  us-gaap:
    - CashAndCashEquivalentsAtCarryingValue
    - CashCashEquivalentsAndFederalFundsSold
    - use: CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents
      unless: &restricted_parts
        - RestrictedCashAndCashEquivalents
        - RestrictedCash
        - RestrictedCashAndCashEquivalentsAtCarryingValue
        - RestrictedCashCurrent
        - RestrictedCashNoncurrent
        - RestrictedCashAndCashEquivalentsNoncurrent
        - RestrictedCashAndInvestmentsCurrent
      note: is the total with restricted cash, as the filing shows no restricted part
    - CashAndDueFromBanks + InterestBearingDepositsInBanks?
    - CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents - RestrictedCashAndCashEquivalents
    - CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents - RestrictedCash
    - CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents - RestrictedCashAndCashEquivalentsAtCarryingValue
      - RestrictedCashAndCashEquivalentsNoncurrent?
    - CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents - RestrictedCashCurrent - RestrictedCashNoncurrent?
    - CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents - RestrictedCashNoncurrent
    - CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents - RestrictedCashAndCashEquivalentsNoncurrent
    - Cash + CashEquivalentsAtCarryingValue
    - use: Cash
      unless: CashCashEquivalentsAndShortTermInvestments
    - use: CashAndCashEquivalentsAtCarryingValueIncludingDiscontinuedOperations
      note: includes the cash of any discontinued operations
    - use: CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalentsIncludingDisposalGroupAndDiscontinuedOperations
      unless: *restricted_parts
      note: is the total with restricted cash and that of businesses held for sale, as the filing shows no parts
    # The sum of current assets shows which is the line on the balance sheet.
    - {use: CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents - RestrictedCash, role: challenger}
    - use: CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents
      unless: [CashAndCashEquivalentsAtCarryingValue, Cash]
      role: challenger
      note: is the line on the balance sheet, of which the filing calls a part restricted
    - {use: Cash, unless: CashAndCashEquivalentsAtCarryingValue, role: challenger}
  ifrs-full: [CashAndCashEquivalents]
  lseg: TR.F.CashCashEquiv

restricted_cash:
  title: Restricted cash
  description: Cash and equivalents that the company may not use freely, current and non-current.
  statement: balance
  kind: balance
  labels: [Restricted cash and cash equivalents]
  us-gaap:
    - RestrictedCashAndCashEquivalents
    - RestrictedCash
    - RestrictedCashAndCashEquivalentsAtCarryingValue? + RestrictedCashAndCashEquivalentsNoncurrent?
    - RestrictedCashCurrent? + RestrictedCashNoncurrent?
  ifrs-full:
    - RestrictedCashAndCashEquivalents
    - CurrentRestrictedCashAndCashEquivalents? + NoncurrentRestrictedCashAndCashEquivalents?

short_term_investments:
  title: Short-term investments
  description: Marketable securities and deposits among current assets. Cash equivalents are out.
  statement: balance
  kind: balance
  aliases: [marketable securities, current investments]
  labels: [Short-term marketable securities, Current marketable securities]
  not_for: [bank]
  us-gaap:
    # Some count investments of under three months both as cash equivalents and as short-term investments.
    - use: CashCashEquivalentsAndShortTermInvestments - CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents
      unless: [CashAndCashEquivalentsAtCarryingValue, RestrictedCash, RestrictedCashAndCashEquivalents, RestrictedCashCurrent]
    - ShortTermInvestments
    - MarketableSecuritiesCurrent
    - CashCashEquivalentsAndShortTermInvestments - CashAndCashEquivalentsAtCarryingValue
    - use: OtherShortTermInvestments  # the printed line, where a note divides it by kind
      beside: [AvailableForSaleSecuritiesDebtSecuritiesCurrent, HeldToMaturitySecuritiesCurrent]
    - AvailableForSaleSecuritiesCurrent + HeldToMaturitySecuritiesCurrent?
    - AvailableForSaleSecuritiesDebtSecuritiesCurrent + HeldToMaturitySecuritiesCurrent? + TradingSecurities?
    - DebtSecuritiesAvailableForSaleExcludingAccruedInterestCurrent
    - DebtSecuritiesCurrent + EquitySecuritiesFvNi?
    - HeldToMaturitySecuritiesCurrent
    - OtherShortTermInvestments
    - use: Investments
      beside: [LongTermInvestments, AssetsCurrent]
      note: &beside_long_term is tagged only as investments, beside a line for the long-term ones
    - use: Investments
      beside:
        [InvestmentsInAffiliatesSubsidiariesAssociatesAndJointVentures, AvailableForSaleSecuritiesDebtSecurities, AssetsCurrent]
      note: *beside_long_term
    # These do not say that they are current, so the sum of current assets must.
    - {use: AvailableForSaleSecuritiesDebtSecurities, role: challenger}
    - {use: AvailableForSaleSecurities, role: challenger}
    - {use: Investments, role: challenger}
    - {use: DepositsAssetsCurrent, role: challenger}
  ifrs-full: [CurrentInvestments]
  lseg: TR.F.STInvstTot

receivables:
  title: Receivables
  description: >-
    What customers owe within a year, net of allowances. Other receivables are in only where they share the
    line.
  statement: balance
  kind: balance
  choose: largest
  aliases: [accounts receivable, trade receivables, AR, net receivables, trade debtors]
  labels:
    - Accounts receivable net
    - Receivables net
    - Trade accounts receivable
    - Trade receivables net
    - Trade and other receivables
    - Trade accounts receivable net
    - Accounts receivable trade
  not_for: [bank]
  us-gaap:
    - AccountsReceivableNetCurrent
    - ReceivablesNetCurrent
    - AccountsNotesAndLoansReceivableNetCurrent
    - AccountsAndOtherReceivablesNetCurrent
    - use: AccountsReceivableNet
      unless: &current_receivables
        - AccountsReceivableNetCurrent
        - ReceivablesNetCurrent
        - AccountsNotesAndLoansReceivableNetCurrent
        - AccountsAndOtherReceivablesNetCurrent
    - use: AccountsReceivableGrossCurrent - AllowanceForDoubtfulAccountsReceivableCurrent
      unless: *current_receivables
      role: fallback
    - use: AccountsAndNotesReceivableNet
      unless: *current_receivables
      role: fallback
    - use: ContractWithCustomerReceivableAfterAllowanceForCreditLossCurrent
      unless: *current_receivables
      role: fallback
  ifrs-full:
    - CurrentTradeReceivables
    - TradeAndOtherCurrentReceivables
  lseg: TR.F.TradeAcctTradeNotesRcvblNet

allowance_for_doubtful_accounts:
  title: Allowance for doubtful accounts
  description: The part of trade receivables that the company does not expect to collect.
  statement: notes
  kind: balance
  aliases: [bad debt allowance, bad debt reserve]
  not_for: [bank]
  us-gaap:
    - AllowanceForDoubtfulAccountsReceivableCurrent
    - AllowanceForDoubtfulAccountsReceivable

inventory:
  title: Inventory
  description: Raw materials, work in process and finished goods, net of reserves.
  statement: balance
  kind: balance
  aliases: [inventories, total inventory, merchandise inventory]
  labels:
    - Inventories net
    - Inventory net
    - Total inventories
    - Merchandise inventories
    - Merchandise inventory
    - Stocks
    - Stock and work in progress
    - Stocks and work in progress
  not_for: [bank, insurer, reit]
  us-gaap:
    - InventoryNet
    - InventoryNetOfAllowancesCustomerAdvancesAndProgressBillings
    - RetailRelatedInventoryMerchandise
    - RetailRelatedInventory
    - InventoryRealEstate
    - InventoryOperativeBuilders
    - EnergyRelatedInventory
    - AirlineRelatedInventory
    - InventoryGross - InventoryValuationReserves - InventoryLIFOReserve?
    - InventoryGross - InventoryAdjustments
    - FIFOInventoryAmount - InventoryLIFOReserve
    - use: InventoryGross
      unless: InventoryLIFOReserve
    - InventoryFinishedGoodsAndWorkInProcessNetOfReserves + InventoryRawMaterialsAndSuppliesNetOfReserves
    - InventoryFinishedGoodsNetOfReserves + InventoryWorkInProcessNetOfReserves? + InventoryRawMaterialsNetOfReserves?
      + InventoryRawMaterialsAndSuppliesNetOfReserves? + OtherInventoryNetOfReserves? + OtherInventoryCapitalizedCosts?
    - use: InventoryFinishedGoods + InventoryWorkInProcess? + InventoryRawMaterials? + InventoryRawMaterialsAndSupplies?
        + OtherInventory? + OtherInventoryCapitalizedCosts?
      note: adds up the classes of inventory, as the filing tags no total
    - use: InventoryRawMaterialsAndSupplies
      unless: &fuel
        - EnergyRelatedInventoryCoal
        - EnergyRelatedInventoryGasStoredUnderground
        - EnergyRelatedInventoryNaturalGasInStorage
        - EnergyRelatedInventoryOtherFossilFuel
        - EnergyRelatedInventoryPetroleum
        - RegulatoryAssetsCurrent  # a utility's fuel often has a concept of its own
      note: &supplies is materials and supplies, the only inventory that the filing tags
    - {use: MaterialsSuppliesAndOther, unless: *fuel, note: *supplies}
    - {use: InventoryPartsAndComponentsNetOfReserves, unless: *fuel, note: *supplies}
    - {use: Supplies, unless: *fuel, note: *supplies}
    - use: &supplies_and_fuel InventoryRawMaterialsAndSupplies + EnergyRelatedInventoryNaturalGasInStorage?
        + EnergyRelatedInventoryGasStoredUnderground? + EnergyRelatedInventoryCoal? + EnergyRelatedInventoryPetroleum?
        + EnergyRelatedInventoryOtherFossilFuel? + EnergyRelatedInventoryPropaneGas?
      beside: EnergyRelatedInventoryNaturalGasInStorage
      note: &with_fuel adds up supplies and fuel, as the filing tags no total
    - {use: *supplies_and_fuel, beside: EnergyRelatedInventoryGasStoredUnderground, note: *with_fuel}
  ifrs-full:
    - Inventories
    - InventoriesTotal
  lseg: TR.F.InvntTot

raw_materials:
  title: Raw materials
  description: Inventory not yet put into production, with supplies where they share the line.
  statement: notes
  kind: balance
  aliases: [raw materials inventory]
  labels: [Raw materials and supplies]
  not_for: [bank, insurer, reit]
  us-gaap:
    - InventoryRawMaterialsNetOfReserves
    - InventoryRawMaterials
    - InventoryRawMaterialsAndSuppliesNetOfReserves
    - InventoryRawMaterialsAndSupplies
    - InventoryRawMaterialsAndPurchasedPartsNetOfReserves
  ifrs-full: [RawMaterials]

work_in_process:
  title: Work in process
  description: Inventory that is part-way through production.
  statement: notes
  kind: balance
  aliases: [work in progress, WIP]
  not_for: [bank, insurer, reit]
  us-gaap:
    - InventoryWorkInProcessNetOfReserves
    - InventoryWorkInProcess
  ifrs-full: [WorkInProgress]

finished_goods:
  title: Finished goods
  description: Inventory that is ready for sale.
  statement: notes
  kind: balance
  aliases: [finished goods inventory]
  not_for: [bank, insurer, reit]
  us-gaap:
    - InventoryFinishedGoodsNetOfReserves
    - InventoryFinishedGoods
  ifrs-full: [FinishedGoods]

lifo_reserve:
  title: LIFO reserve
  description: How far the current cost of inventory exceeds its last-in, first-out carrying amount.
  statement: notes
  kind: balance
  not_for: [bank, insurer, reit]
  us-gaap:
    - InventoryLIFOReserve
    - ExcessOfReplacementOrCurrentCostsOverStatedLIFOValue

prepaid_expenses:
  title: Prepaid expenses
  description: Costs paid in advance, with other current assets where the two share a line.
  statement: balance
  kind: balance
  aliases: [prepayments, prepaids]
  labels: [Prepaid expenses and other current assets, Prepaid expenses and other]
  us-gaap:
    - PrepaidExpenseCurrent
    - PrepaidExpenseAndOtherAssetsCurrent
  ifrs-full:
    - CurrentPrepaidExpenses
    - CurrentPrepayments

other_current_assets:
  title: Other current assets
  description: Current assets that have no line of their own.
  statement: balance
  kind: balance
  not_for: [bank, insurer, reit]
  us-gaap: [OtherAssetsCurrent]
  ifrs-full: [OtherCurrentAssets]

current_assets:
  title: Current assets
  description: Assets expected to be sold, used or collected within a year or an operating cycle.
  statement: balance
  kind: balance
  aliases: [total current assets, CA]
  not_for: [bank, insurer, reit]
  us-gaap: [AssetsCurrent]
  ifrs-full: [CurrentAssets]
  lseg: TR.F.TotCurrAssets

long_term_investments:
  title: Long-term investments
  description: Securities and other investments among non-current assets.
  statement: balance
  kind: balance
  aliases: [non-current investments]
  labels: [Long-term marketable securities, Non-current marketable securities]
  us-gaap:
    - LongTermInvestments
    - MarketableSecuritiesNoncurrent
    - AvailableForSaleSecuritiesNoncurrent + HeldToMaturitySecuritiesNoncurrent?
    - AvailableForSaleSecuritiesDebtSecuritiesNoncurrent + HeldToMaturitySecuritiesNoncurrent?
  ifrs-full: [NoncurrentInvestmentsOtherThanInvestmentsAccountedForUsingEquityMethod]
  lseg: TR.F.InvstLT

equity_method_investments:
  title: Equity-method investments
  description: The carrying amount of stakes in associates and joint ventures.
  statement: balance
  kind: balance
  aliases: [investments in associates, investments in affiliates]
  us-gaap:
    - EquityMethodInvestments
    - InvestmentsInAffiliatesSubsidiariesAssociatesAndJointVentures
  ifrs-full: [InvestmentAccountedForUsingEquityMethod]

ppe_gross:
  title: Gross property, plant and equipment
  description: Property, plant and equipment at cost, before depreciation.
  statement: balance
  kind: balance
  aliases: [gross PP&E, gross fixed assets]
  labels: [Property plant and equipment gross, Property and equipment at cost]
  us-gaap:
    - PropertyPlantAndEquipmentGross
    - PropertyPlantAndEquipmentAndFinanceLeaseRightOfUseAssetBeforeAccumulatedDepreciationAndAmortization
  derive: [ppe_net + accumulated_depreciation]
  lseg: TR.F.PPEGrossTot

accumulated_depreciation:
  title: Accumulated depreciation
  description: All depreciation charged so far on the property, plant and equipment still held.
  statement: balance
  kind: balance
  sign: cost
  labels: [Less accumulated depreciation, Accumulated depreciation and amortization]
  us-gaap:
    - AccumulatedDepreciationDepletionAndAmortizationPropertyPlantAndEquipment
    - PropertyPlantAndEquipmentAndFinanceLeaseRightOfUseAssetAccumulatedDepreciationAndAmortization

ppe_net:
  title: Net property, plant and equipment
  description: >-
    Property, plant and equipment after depreciation, with finance-lease assets where they share the line.
  statement: balance
  kind: balance
  choose: checked
  aliases:
    [PP&E, net PP&E, fixed assets, net fixed assets, property plant and equipment, PPE, PPNE, property and equipment]
  labels:
    - Property plant and equipment net
    - Property and equipment net
    - Property and equipment
    - Net property and equipment
    - Tangible fixed assets
  us-gaap:
    - PropertyPlantAndEquipmentNet
    - PropertyPlantAndEquipmentAndFinanceLeaseRightOfUseAssetAfterAccumulatedDepreciationAndAmortization
    - PublicUtilitiesPropertyPlantAndEquipmentNet
    - use: PropertyPlantAndEquipmentExcludingLessorAssetUnderOperatingLeaseAfterAccumulatedDepreciation
      role: fallback
      note: leaves out equipment that is leased to customers
  ifrs-full: [PropertyPlantAndEquipment]
  derive: [ppe_gross - accumulated_depreciation]
  lseg: TR.F.PPENetTot

goodwill:
  title: Goodwill
  description: What was paid for acquired businesses above their identifiable net assets, less impairment.
  statement: balance
  kind: balance
  labels: [Goodwill net]
  us-gaap: [Goodwill]
  ifrs-full:
    - Goodwill
    - IntangibleAssetsAndGoodwill - IntangibleAssetsOtherThanGoodwill
  lseg: TR.F.GoodwNet

intangible_assets:
  title: Intangible assets
  description: >-
    Brands, patents, licences, customer relationships and the like, after amortisation. Goodwill is out.
  statement: balance
  kind: balance
  choose: checked
  never_negative: true
  aliases: [intangibles, other intangible assets]
  labels: [Intangible assets net, Other intangible assets net, Acquired intangible assets net]
  us-gaap:
    - IntangibleAssetsNetExcludingGoodwill
    - IntangibleAssetsNetIncludingGoodwill - Goodwill
    - use: FiniteLivedIntangibleAssetsNet? + IndefiniteLivedIntangibleAssetsExcludingGoodwill?
      role: fallback
    - use: FiniteLivedIntangibleAssetsNet + IndefiniteLivedLicenseAgreements? + IndefiniteLivedTrademarks?
        + IndefiniteLivedTradeNames?
      unless: IndefiniteLivedIntangibleAssetsExcludingGoodwill
      role: fallback
  ifrs-full:
    - IntangibleAssetsOtherThanGoodwill
    - IntangibleAssetsAndGoodwill - Goodwill
  lseg: TR.F.IntangExclGoodwNetTot

deferred_tax_assets:
  title: Deferred tax assets
  description: >-
    Future tax savings carried on the balance sheet, after allowances and netting within each jurisdiction.
  statement: balance
  kind: balance
  aliases: [DTA, deferred income tax assets]
  us-gaap:
    - DeferredIncomeTaxAssetsNet
    - DeferredTaxAssetsNetCurrent? + DeferredTaxAssetsNetNoncurrent?
  ifrs-full: [DeferredTaxAssets]

other_noncurrent_assets:
  title: Other non-current assets
  description: Non-current assets that have no line of their own.
  statement: balance
  kind: balance
  aliases: [other long-term assets]
  not_for: [bank, insurer, reit]
  us-gaap: [OtherAssetsNoncurrent]
  ifrs-full: [OtherNoncurrentAssets]

noncurrent_assets:
  title: Non-current assets
  description: All assets that are not current.
  statement: balance
  kind: balance
  aliases: [total non-current assets, long-term assets]
  not_for: [bank, insurer, reit]
  us-gaap:
    - Assets - AssetsCurrent
    - AssetsNoncurrent
  ifrs-full: [NoncurrentAssets]
  derive: [total_assets - current_assets]
  lseg: TR.F.TotNonCurrAssets

total_assets:
  title: Total assets
  description: Everything on the asset side of the balance sheet.
  statement: balance
  kind: balance
  whole: true
  aliases: [assets]
  us-gaap: [Assets]
  ifrs-full: [Assets]
  derive: [total_liabilities_and_equity]
  lseg: TR.F.TotAssets

accounts_payable:
  title: Accounts payable
  description: >-
    What is owed to suppliers within a year. A line that mixes in accrued liabilities is a different metric.
  statement: balance
  kind: balance
  aliases: [payables, trade payables, AP, trade creditors]
  labels: [Trade accounts payable, Accounts payable trade]
  not_for: [bank]
  us-gaap:
    - AccountsPayableCurrent
    - AccountsPayableTradeCurrent
    - AccountsPayableCurrentAndNoncurrent
    - AccountsPayableTradeCurrentAndNoncurrent
  ifrs-full:
    - TradeAndOtherCurrentPayablesToTradeSuppliers
    - TradeAndOtherPayablesToTradeSuppliers
  lseg: TR.F.TradeAcctTradeNotesPbleST

accrued_liabilities:
  title: Accrued liabilities
  description: Expenses incurred and not yet billed or paid, due within a year.
  statement: balance
  kind: balance
  aliases: [accrued expenses]
  labels: [Accrued expenses and other current liabilities, Accrued expenses and other]
  us-gaap: [AccruedLiabilitiesCurrent]
  ifrs-full: [AccrualsClassifiedAsCurrent]

payables_and_accruals:
  title: Payables and accrued liabilities
  description: Accounts payable and accrued liabilities together, as many companies print them.
  statement: balance
  kind: balance
  aliases:
    - accounts payable and accrued liabilities
    - accounts payable and accrued expenses
    - trade and other payables
  us-gaap:
    - AccountsPayableAndAccruedLiabilitiesCurrent
    - AccountsPayableAndOtherAccruedLiabilitiesCurrent
    - AccountsPayableAndAccruedLiabilitiesCurrentAndNoncurrent
    - AccountsPayableCurrent + AccruedLiabilitiesCurrent
  ifrs-full: [TradeAndOtherCurrentPayables]

deferred_revenue:
  title: Deferred revenue
  description: Amounts billed or received for goods and services not yet delivered, current and non-current.
  statement: balance
  kind: balance
  aliases: [unearned revenue, contract liabilities, total deferred revenue]
  us-gaap:
    - ContractWithCustomerLiabilityCurrent + ContractWithCustomerLiabilityNoncurrent
    - DeferredRevenueCurrent + DeferredRevenueNoncurrent
    - ContractWithCustomerLiability
    - DeferredRevenue
    - ContractWithCustomerLiabilityCurrent
    - DeferredRevenueCurrent
  ifrs-full:
    - ContractLiabilities
    - CurrentContractLiabilities + NoncurrentContractLiabilities?

current_deferred_revenue:
  title: Current deferred revenue
  description: The part of deferred revenue to be earned within a year.
  statement: balance
  kind: balance
  aliases: [short-term deferred revenue, short-term unearned revenue]
  labels: [Deferred revenue current]
  us-gaap:
    - ContractWithCustomerLiabilityCurrent
    - DeferredRevenueCurrent
  ifrs-full: [CurrentContractLiabilities]

remaining_performance_obligations:
  title: Remaining performance obligations
  description: Contracted revenue not yet recognised, billed or not.
  statement: notes
  kind: balance
  aliases: [RPO]
  us-gaap: [RevenueRemainingPerformanceObligation]
  ifrs-full: [TransactionPriceAllocatedToRemainingPerformanceObligations]

other_current_liabilities:
  title: Other current liabilities
  description: Current liabilities that have no line of their own.
  statement: balance
  kind: balance
  not_for: [bank, insurer, reit]
  us-gaap: [OtherLiabilitiesCurrent]
  ifrs-full: [OtherCurrentLiabilities]

current_liabilities:
  title: Current liabilities
  description: Obligations due within a year or an operating cycle.
  statement: balance
  kind: balance
  aliases: [total current liabilities, CL]
  not_for: [bank, insurer, reit]
  us-gaap: [LiabilitiesCurrent]
  ifrs-full: [CurrentLiabilities]
  labels:
    - "Creditors: amounts falling due within one year"
  lseg: TR.F.TotCurrLiab

deferred_tax_liabilities:
  title: Deferred tax liabilities
  description: Future tax carried on the balance sheet, after netting within each jurisdiction.
  statement: balance
  kind: balance
  aliases: [DTL, deferred income tax liabilities]
  us-gaap:
    - DeferredIncomeTaxLiabilitiesNet
    - DeferredTaxLiabilitiesNoncurrent + DeferredTaxLiabilitiesCurrent?
  ifrs-full: [DeferredTaxLiabilities]

other_noncurrent_liabilities:
  title: Other non-current liabilities
  description: Non-current liabilities that have no line of their own.
  statement: balance
  kind: balance
  aliases: [other long-term liabilities]
  not_for: [bank, insurer, reit]
  us-gaap: [OtherLiabilitiesNoncurrent]
  ifrs-full: [OtherNoncurrentLiabilities]

noncurrent_liabilities:
  title: Non-current liabilities
  description: All liabilities that are not current.
  statement: balance
  kind: balance
  aliases: [total non-current liabilities, long-term liabilities]
  not_for: [bank, insurer, reit]
  us-gaap: [Liabilities - LiabilitiesCurrent]
  ifrs-full: [NoncurrentLiabilities]
  derive: [total_liabilities - current_liabilities]

total_liabilities:
  title: Total liabilities
  description: Everything the company owes. Temporary equity and minority interests are out.
  statement: balance
  kind: balance
  aliases: [liabilities]
  us-gaap: [Liabilities]
  ifrs-full:
    - Liabilities
    - CurrentLiabilities + NoncurrentLiabilities
  derive:
    - total_liabilities_and_equity - total_equity - temporary_equity?
  lseg: TR.F.TotLiab

temporary_equity:
  title: Temporary equity
  description: Redeemable shares and redeemable minority interests, shown between liabilities and equity.
  statement: balance
  kind: balance
  choose: checked
  aliases: [mezzanine equity]
  labels: [Redeemable noncontrolling interests, Redeemable noncontrolling interest]
  us-gaap:
    - TemporaryEquityCarryingAmountIncludingPortionAttributableToNoncontrollingInterests
    - TemporaryEquityCarryingAmountAttributableToParent?
      + RedeemableNoncontrollingInterestEquityCarryingAmount?
    - TemporaryEquityCarryingAmount
    - RedeemableNoncontrollingInterestEquityCommonCarryingAmount?
      + RedeemableNoncontrollingInterestEquityPreferredCarryingAmount?
      + RedeemableNoncontrollingInterestEquityOtherCarryingAmount?
    - RedeemableNoncontrollingInterestEquityFairValue
    - TemporaryEquityValueExcludingAdditionalPaidInCapital
  lseg: TR.F.TotAssets - TR.F.TotLiab - TR.F.TotShHoldEq

preferred_equity:
  title: Preferred equity
  description: >-
    The carrying amount of preferred stock within equity. Some companies carry only its par value here.
  statement: balance
  kind: balance
  aliases: [preferred stock, preference shares]
  us-gaap:
    - PreferredStockIncludingAdditionalPaidInCapitalNetOfDiscount
    - PreferredStockIncludingAdditionalPaidInCapital
    - PreferredStockValue + AdditionalPaidInCapitalPreferredStock?
    - PreferredStockValueOutstanding
  lseg: TR.F.PrefShHoldEq

additional_paid_in_capital:
  title: Additional paid-in capital
  description: What shareholders paid in above par value.
  statement: balance
  kind: balance
  aliases: [APIC, share premium, capital surplus]
  labels: [Capital in excess of par value, Share premium account]
  us-gaap:
    - AdditionalPaidInCapital
    - AdditionalPaidInCapitalCommonStock
  ifrs-full:
    - SharePremium
    - AdditionalPaidinCapital

retained_earnings:
  title: Retained earnings
  description: Profits kept since the company began. An accumulated deficit is negative.
  statement: balance
  kind: balance
  aliases: [retained profits]
  labels:
    - Retained earnings (accumulated deficit)
    - Accumulated deficit
    - Reinvested earnings
    - Retained earnings (deficit)
    - Profit and loss reserve
    - Profit and loss reserves
  us-gaap:
    - RetainedEarningsAccumulatedDeficit
    - RetainedEarningsUnappropriated + RetainedEarningsAppropriated?
    - -AccumulatedDistributionsInExcessOfNetIncome
  ifrs-full: [RetainedEarnings]
  lseg: TR.F.RetainedEarnTot

accumulated_other_comprehensive_income:
  title: Accumulated other comprehensive income
  description: Gains and losses taken straight to equity and not yet passed through income.
  statement: balance
  kind: balance
  aliases: [AOCI]
  labels: [Accumulated other comprehensive income (loss), Accumulated other comprehensive loss]
  us-gaap: [AccumulatedOtherComprehensiveIncomeLossNetOfTax]
  ifrs-full: [AccumulatedOtherComprehensiveIncome]

treasury_stock:
  title: Treasury stock
  description: The cost of the company's own shares that it holds, which is deducted from equity.
  statement: balance
  kind: balance
  sign: cost
  labels: [Treasury stock at cost]
  us-gaap:
    - TreasuryStockValue
    - TreasuryStockCommonValue
  ifrs-full: [TreasuryShares]

equity:
  title: Shareholders' equity
  description: >-
    The equity of the parent's shareholders, preferred stock included. Minority interests and temporary equity
    are out.
  statement: balance
  kind: balance
  aliases: [stockholders' equity, book value, book equity, net worth, SE, shareholder equity]
  labels:
    - Total shareholders' equity
    - Total stockholders' equity
    - Total stockholders' equity (deficit)
    - Equity attributable to owners of the parent
    - Total shareowners' equity
    - Shareholders' funds
    - Shareholder funds
    - Equity shareholders' funds
  us-gaap:
    - StockholdersEquity
    - PartnersCapital
    - MembersEquity
  ifrs-full: [EquityAttributableToOwnersOfParent]
  derive:
    - total_equity - minority_interest?
  lseg: TR.F.ShHoldEqParentShHoldTot

minority_interest:
  title: Minority interest
  description: >-
    The equity of outside shareholders in subsidiaries. Redeemable interests are temporary equity instead.
  statement: balance
  kind: balance
  aliases: [noncontrolling interests, noncontrolling interest, minority interests, NCI]
  us-gaap:
    - MinorityInterest
    - PartnersCapitalAttributableToNoncontrollingInterest
    - MembersEquityAttributableToNoncontrollingInterest
    - NonredeemableNoncontrollingInterest
    - StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest - StockholdersEquity
    - use: MinorityInterestInJointVentures? + MinorityInterestInOperatingPartnerships?
        + MinorityInterestInLimitedPartnerships? + NoncontrollingInterestInVariableInterestEntity?
        + OtherMinorityInterests?
      unless: StockholdersEquity  # a company that gives only that total may count them in it
  ifrs-full: [NoncontrollingInterests]
  lseg: TR.F.MinIntrNonCtrlIntrTot

total_equity:
  title: Total equity
  description: Shareholders' equity and minority interests together.
  statement: balance
  kind: balance
  aliases: [equity including minorities, equity including noncontrolling interests]
  labels: [Capital and reserves]
  us-gaap:
    - StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest
    - PartnersCapitalIncludingPortionAttributableToNoncontrollingInterest
    - LimitedLiabilityCompanyLlcMembersEquityIncludingPortionAttributableToNoncontrollingInterest
  ifrs-full: [Equity]
  derive:
    - equity + minority_interest?
  lseg: TR.F.TotShHoldEq

total_liabilities_and_equity:
  title: Total liabilities and equity
  description: Liabilities, temporary equity and total equity together, which equal total assets.
  statement: balance
  kind: balance
  labels:
    - Total liabilities and shareholders' equity
    - Total liabilities and stockholders' equity
    - Total equity and liabilities
    - Total liabilities and members' equity
    - Total liabilities and partners' capital
    - Total liabilities and owners' equity
  us-gaap: [LiabilitiesAndStockholdersEquity]
  ifrs-full: [EquityAndLiabilities]
  derive: [total_assets]
