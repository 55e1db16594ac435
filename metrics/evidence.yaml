# What the tags of a filing prove about a line that has no tag. metrics/facts/inference applies it.
# A name in lower case is a metric; any other is a US GAAP concept. A line with a minus is subtracted.

# Totals, each with the lines that it may be made of. A filing also tags parts of lines and figures of the notes, so
# not every line that is tagged need take part. One that is missing here costs a proof, and never makes a false one.
#   total, change_in  the metric that the lines add up to, or whose movement over the period they do
#   needs             lines that must take part
#   like              another entry, whose lines and settings this one adds to
#   bound             all tagged lines take part, and it is enough that the total is no lower than their sum
totals:
  financing_without_debt:
    says: the financing flows add up with no borrowing or repayment, and no interest to speak of is tagged
    total: financing_cash_flow
    lines:
      # Shares
      - ProceedsFromIssuanceOfCommonStock
      - ProceedsFromIssuanceOrSaleOfEquity
      - ProceedsFromIssuanceInitialPublicOffering
      - ProceedsFromIssuanceOfPrivatePlacement
      - ProceedsFromIssuanceOfPreferredStockAndPreferenceStock
      - ProceedsFromIssuanceOfConvertiblePreferredStock
      - ProceedsFromIssuanceOfRedeemableConvertiblePreferredStock
      - ProceedsFromIssuanceOfWarrants
      - ProceedsFromWarrantExercises
      - ProceedsFromSaleOfTreasuryStock
      - ProceedsFromStockOptionsExercised
      - ProceedsFromStockPlans
      - ProceedsFromIssuanceOfSharesUnderIncentiveAndShareBasedCompensationPlans
      - ProceedsFromIssuanceOfSharesUnderIncentiveAndShareBasedCompensationPlansIncludingStockOptions
      - ProceedsAndExcessTaxBenefitFromSharebasedCompensation
      - ExcessTaxBenefitFromShareBasedCompensationFinancingActivities
      - -PaymentsRelatedToTaxWithholdingForShareBasedCompensation
      - -PaymentsOfStockIssuanceCosts
      - -PaymentsForRepurchaseOfCommonStock
      - -PaymentsForRepurchaseOfEquity
      - -PaymentsForRepurchaseOfOtherEquity
      - -PaymentsForRepurchaseOfWarrants
      - -PaymentsForRepurchaseOfPreferredStockAndPreferenceStock
      - -PaymentsForRepurchaseOfRedeemablePreferredStock
      - -dividends_paid
      # Minorities
      - ProceedsFromMinorityShareholders
      - ProceedsFromPaymentsToMinorityShareholders
      - -PaymentsToMinorityShareholders
      - -PaymentsOfDividendsMinorityInterest
      - -PaymentsForRepurchaseOfRedeemableNoncontrollingInterest
      # The rest
      - ProceedsFromDerivativeInstrumentFinancingActivities
      - ProceedsFromHedgeFinancingActivities
      - -PaymentsForDerivativeInstrumentFinancingActivities
      - -PaymentsForHedgeFinancingActivities
      - -PaymentsForProceedsFromDerivativeInstrumentFinancingActivities
      - -PaymentsForProceedsFromHedgeFinancingActivities
      - -PaymentForContingentConsiderationLiabilityFinancingActivities
      - -PaymentsOfMergerRelatedCostsFinancingActivities
      - ProceedsFromRepaymentsOfRestrictedCashFinancingActivities
      - CashProvidedByUsedInFinancingActivitiesDiscontinuedOperations
      - ProceedsFromPaymentsForOtherFinancingActivities

  financing:
    like: financing_without_debt
    says: the financing flows that are tagged add up to their total
    lines:
      - ProceedsFromIssuanceOfDebt
      - ProceedsFromDebtNetOfIssuanceCosts
      - ProceedsFromIssuanceOfLongTermDebt
      - ProceedsFromIssuanceOfLongTermDebtAndCapitalSecuritiesNet
      - ProceedsFromIssuanceOfSeniorLongTermDebt
      - ProceedsFromIssuanceOfSecuredDebt
      - ProceedsFromIssuanceOfUnsecuredDebt
      - ProceedsFromIssuanceOfOtherLongTermDebt
      - ProceedsFromIssuanceOfMediumTermNotes
      - ProceedsFromIssuanceOfCommercialPaper
      - ProceedsFromConvertibleDebt
      - ProceedsFromNotesPayable
      - ProceedsFromBankDebt
      - ProceedsFromOtherDebt
      - ProceedsFromRelatedPartyDebt
      - ProceedsFromLinesOfCredit
      - ProceedsFromLongTermLinesOfCredit
      - ProceedsFromSecuredLinesOfCredit
      - ProceedsFromShortTermDebt
      - ProceedsFromOtherShortTermDebt
      - ProceedsFromShortTermDebtMaturingInMoreThanThreeMonths
      - ProceedsFromDebtMaturingInMoreThanThreeMonths
      - ProceedsFromRepaymentsOfDebt
      - ProceedsFromRepaymentsOfShortTermDebt
      - ProceedsFromRepaymentsOfShortTermDebtMaturingInThreeMonthsOrLess
      - ProceedsFromRepaymentsOfCommercialPaper
      - ProceedsFromRepaymentsOfLinesOfCredit
      - ProceedsFromRepaymentsOfNotesPayable
      - ProceedsFromRepaymentsOfSecuredDebt
      - ProceedsFromRepaymentsOfOtherDebt
      - ProceedsFromRepaymentsOfOtherLongTermDebt
      - ProceedsFromRepaymentsOfRelatedPartyDebt
      - ProceedsFromRepaymentsOfBankOverdrafts
      - ProceedsFromRepaymentsOfLongTermDebtAndCapitalSecurities
      - -RepaymentsOfDebt
      - -RepaymentsOfDebtAndCapitalLeaseObligations
      - -RepaymentsOfLongTermDebt
      - -RepaymentsOfLongTermDebtAndCapitalSecurities
      - -RepaymentsOfSeniorDebt
      - -RepaymentsOfSecuredDebt
      - -RepaymentsOfUnsecuredDebt
      - -RepaymentsOfSubordinatedDebt
      - -RepaymentsOfConvertibleDebt
      - -RepaymentsOfNotesPayable
      - -RepaymentsOfMediumTermNotes
      - -RepaymentsOfBankDebt
      - -RepaymentsOfAssumedDebt
      - -RepaymentsOfOtherDebt
      - -RepaymentsOfOtherLongTermDebt
      - -RepaymentsOfRelatedPartyDebt
      - -RepaymentsOfLinesOfCredit
      - -RepaymentsOfLongTermLinesOfCredit
      - -RepaymentsOfCommercialPaper
      - -RepaymentsOfShortTermDebt
      - -RepaymentsOfOtherShortTermDebt
      - -RepaymentsOfShortTermDebtMaturingInMoreThanThreeMonths
      - -RepaymentsOfDebtMaturingInMoreThanThreeMonths
      - -RepaymentsOfLongTermCapitalLeaseObligations
      - -FinanceLeasePrincipalPayments
      - -PaymentsOfDebtIssuanceCosts
      - -PaymentsOfDebtExtinguishmentCosts
      - -PaymentsOfDebtRestructuringCosts
      - -PaymentsOfFinancingCosts
      - -PaymentsOfLoanCosts
      - -PaymentOfFinancingAndStockIssuanceCosts

  cash_paid_out:
    like: financing
    bound: true
    says: the financing flows that are tagged leave no net outflow unexplained

  investing:
    says: the investing flows that are tagged add up to their total
    total: investing_cash_flow
    lines:  # other than those of capex, which are under `sums`
      - CashAcquiredFromAcquisition
      - CashAcquiredInExcessOfPaymentsToAcquireBusiness
      - -CashDivestedFromDeconsolidation
      - -IncreaseDecreaseInRestrictedCash
      - -PaymentsForAdvanceToAffiliate
      - -PaymentsForDepositsOnRealEstateAcquisitions
      - -PaymentsForDerivativeInstrumentInvestingActivities
      - -PaymentsForHedgeInvestingActivities
      - -PaymentsForProceedsFromBusinessesAndInterestInAffiliates
      - -PaymentsForProceedsFromDepositsOnRealEstateAcquisitions
      - -PaymentsForProceedsFromDerivativeInstrumentInvestingActivities
      - -PaymentsForProceedsFromHedgeInvestingActivities
      - -PaymentsForProceedsFromInvestments
      - -PaymentsForProceedsFromLoansAndLeases
      - -PaymentsForProceedsFromLoansReceivable
      - -PaymentsForProceedsFromOtherInvestingActivities
      - -PaymentsForProceedsFromShortTermInvestments
      - -PaymentsForSoftware
      - -PaymentsToAcquireAdditionalInterestInSubsidiaries
      - -PaymentsToAcquireAndDevelopRealEstate
      - -PaymentsToAcquireAssetsInvestingActivities
      - -PaymentsToAcquireAvailableForSaleSecurities
      - -PaymentsToAcquireAvailableForSaleSecuritiesDebt
      - -PaymentsToAcquireAvailableForSaleSecuritiesEquity
      - -PaymentsToAcquireBusinessTwoNetOfCashAcquired
      - -PaymentsToAcquireBusinessesAndInterestInAffiliates
      - -PaymentsToAcquireBusinessesGross
      - -PaymentsToAcquireBusinessesNetOfCashAcquired
      - -PaymentsToAcquireCommercialRealEstate
      - -PaymentsToAcquireEquityMethodInvestments
      - -PaymentsToAcquireEquitySecuritiesFvNi
      - -PaymentsToAcquireFinanceReceivables
      - -PaymentsToAcquireHeldToMaturitySecurities
      - -PaymentsToAcquireInProcessResearchAndDevelopment
      - -PaymentsToAcquireIntangibleAssets
      - -PaymentsToAcquireInterestInJointVenture
      - -PaymentsToAcquireInterestInSubsidiariesAndAffiliates
      - -PaymentsToAcquireInvestments
      - -PaymentsToAcquireLifeInsurancePolicies
      - -PaymentsToAcquireLoansReceivable
      - -PaymentsToAcquireLongtermInvestments
      - -PaymentsToAcquireMarketableSecurities
      - -PaymentsToAcquireMortgageNotesReceivable
      - -PaymentsToAcquireNotesReceivable
      - -PaymentsToAcquireOtherInvestments
      - -PaymentsToAcquireOtherProductiveAssets  # beside a line for property, seldom more of it
      - -PaymentsToAcquireRealEstate
      - -PaymentsToAcquireRealEstateHeldForInvestment
      - -PaymentsToAcquireRestrictedCertificatesOfDeposit
      - -PaymentsToAcquireRestrictedInvestments
      - -PaymentsToAcquireShortTermInvestments
      - -PaymentsToAcquireSoftware
      - -PaymentsToAcquireTradingSecuritiesHeldforinvestment
      - -PaymentsToDevelopSoftware
      - -PaymentsToFundLongtermLoansToRelatedParties
      - -PaymentsToInvestInDecommissioningFund
      - ProceedsFromCollectionOfAdvanceToAffiliate
      - ProceedsFromCollectionOfFinanceReceivables
      - ProceedsFromCollectionOfLoansReceivable
      - ProceedsFromCollectionOfLongtermLoansToRelatedParties
      - ProceedsFromCollectionOfNotesReceivable
      - ProceedsFromCollectionOfRetainedInterestInSecuritizedReceivables
      - ProceedsFromDerivativeInstrumentInvestingActivities
      - ProceedsFromDivestitureOfBusinesses
      - ProceedsFromDivestitureOfBusinessesAndInterestsInAffiliates
      - ProceedsFromDivestitureOfBusinessesNetOfCashDivested
      - ProceedsFromDivestitureOfInterestInConsolidatedSubsidiaries
      - ProceedsFromDivestitureOfInterestInSubsidiariesAndAffiliates
      - ProceedsFromEquityMethodInvestmentDividendsOrDistributionsReturnOfCapital
      - ProceedsFromHedgeInvestingActivities
      - ProceedsFromInsuranceSettlementInvestingActivities
      - ProceedsFromLifeInsurancePolicies
      - ProceedsFromMaturitiesPrepaymentsAndCallsOfAvailableForSaleSecurities
      - ProceedsFromMaturitiesPrepaymentsAndCallsOfHeldToMaturitySecurities
      - ProceedsFromMaturitiesPrepaymentsAndCallsOfShorttermInvestments
      - ProceedsFromPaymentsForInInterestBearingDepositsInBanks
      - ProceedsFromPaymentsForLongTermLoansForRelatedParties
      - ProceedsFromSaleAndCollectionOfFinanceReceivables
      - ProceedsFromSaleAndCollectionOfNotesReceivable
      - ProceedsFromSaleAndMaturityOfAvailableForSaleSecurities
      - ProceedsFromSaleAndMaturityOfMarketableSecurities
      - ProceedsFromSaleAndMaturityOfOtherInvestments
      - ProceedsFromSaleMaturityAndCollectionOfShorttermInvestments
      - ProceedsFromSaleMaturityAndCollectionsOfInvestments
      - ProceedsFromSaleOfAvailableForSaleSecurities
      - ProceedsFromSaleOfAvailableForSaleSecuritiesDebt
      - ProceedsFromSaleOfAvailableForSaleSecuritiesEquity
      - ProceedsFromSaleOfBuildings
      - ProceedsFromSaleOfEquityMethodInvestments
      - ProceedsFromSaleOfEquitySecuritiesFvNi
      - ProceedsFromSaleOfForeclosedAssets
      - ProceedsFromSaleOfHeldToMaturitySecurities
      - ProceedsFromSaleOfIntangibleAssets
      - ProceedsFromSaleOfLoansAndLeasesHeldForInvestment
      - ProceedsFromSaleOfLongtermInvestments
      - ProceedsFromSaleOfMachineryAndEquipment
      - ProceedsFromSaleOfMortgageServicingRightsMSR
      - ProceedsFromSaleOfOilAndGasPropertyAndEquipment
      - ProceedsFromSaleOfOtherAssets1
      - ProceedsFromSaleOfOtherAssetsInvestingActivities
      - ProceedsFromSaleOfOtherInvestments
      - ProceedsFromSaleOfOtherProductiveAssets
      - ProceedsFromSaleOfOtherPropertyPlantAndEquipment
      - ProceedsFromSaleOfOtherRealEstate
      - ProceedsFromSaleOfProductiveAssets
      - ProceedsFromSaleOfPropertyHeldForSale
      - ProceedsFromSaleOfPropertyPlantAndEquipment
      - ProceedsFromSaleOfRealEstateHeldforinvestment
      - ProceedsFromSaleOfRestrictedInvestments
      - ProceedsFromSaleOfShortTermInvestments
      - ProceedsFromSalesOfAssetsInvestingActivities
      - ProceedsFromSalesOfBusinessAffiliateAndProductiveAssets
      - ProceedsFromShortTermDebtMaturingInMoreThanThreeMonths
      - CashProvidedByUsedInInvestingActivitiesDiscontinuedOperations

  retained_earnings:
    says: retained earnings moved by net income and what else is tagged
    change_in: retained_earnings
    needs: [net_income]
    lines:
      - -StockRepurchasedAndRetiredDuringPeriodValue
      - -StockRepurchasedDuringPeriodValue
      - -TreasuryStockRetiredCostMethodAmount
      - -MinorityInterestChangeInRedemptionValue
      - CumulativeEffectOnRetainedEarningsNetOfTax1

  earnings_kept:
    like: retained_earnings
    bound: true
    says: retained earnings kept all of net income that buybacks did not take

  equity:
    says: equity moved by profit and the dealings in shares that are tagged
    change_in: total_equity
    needs: [net_income_including_minorities]
    lines:
      - OtherComprehensiveIncomeLossNetOfTax
      - OtherComprehensiveIncomeLossNetOfTaxPortionAttributableToParent
      - AdjustmentsToAdditionalPaidInCapitalSharebasedCompensationRequisiteServicePeriodRecognitionValue
      - AdjustmentsToAdditionalPaidInCapitalShareBasedCompensationStockOptionsRequisiteServicePeriodRecognition
      - AdjustmentsToAdditionalPaidInCapitalShareBasedCompensationRestrictedStockUnitsRequisiteServicePeriodRecognition
      - AdjustmentsToAdditionalPaidInCapitalSharebasedCompensationAndExerciseOfStockOptions
      - AdjustmentsToAdditionalPaidInCapitalTaxEffectFromShareBasedCompensation
      - AdjustmentsToAdditionalPaidInCapitalEquityComponentOfConvertibleDebt
      - AdjustmentsToAdditionalPaidInCapitalWarrantIssued
      - AdjustmentsToAdditionalPaidInCapitalOther
      - -AdjustmentsToAdditionalPaidInCapitalStockIssuedIssuanceCosts
      - -AdjustmentsRelatedToTaxWithholdingForShareBasedCompensation
      - StockIssuedDuringPeriodValueNewIssues
      - StockIssuedDuringPeriodValueShareBasedCompensation
      - StockIssuedDuringPeriodValueShareBasedCompensationGross
      - StockIssuedDuringPeriodValueStockOptionsExercised
      - StockIssuedDuringPeriodValueEmployeeStockPurchasePlan
      - StockIssuedDuringPeriodValueEmployeeBenefitPlan
      - StockIssuedDuringPeriodValueRestrictedStockAwardGross
      - StockIssuedDuringPeriodValueRestrictedStockAwardNetOfForfeitures
      - StockIssuedDuringPeriodValueAcquisitions
      - StockIssuedDuringPeriodValueConversionOfConvertibleSecurities
      - StockIssuedDuringPeriodValueIssuedForServices
      - StockIssuedDuringPeriodValueTreasuryStockReissued
      - StockIssuedDuringPeriodValueOther
      - -TreasuryStockValueAcquiredCostMethod
      - -TreasuryStockValueAcquiredParValueMethod
      - -StockRepurchasedDuringPeriodValue
      - -StockRepurchasedAndRetiredDuringPeriodValue
      - -MinorityInterestDecreaseFromDistributionsToNoncontrollingInterestHolders
      - -MinorityInterestDecreaseFromRedemptions
      - -NoncontrollingInterestDecreaseFromDeconsolidation
      - NoncontrollingInterestIncreaseFromBusinessCombination
      - NoncontrollingInterestIncreaseFromSubsidiaryEquityIssuance
      - NoncontrollingInterestIncreaseFromSaleOfParentEquityInterest
      - MinorityInterestPeriodIncreaseDecrease
      - -StockholdersEquityOther

  equity_kept:
    like: equity
    bound: true
    says: equity shows no fall that the tagged lines leave unexplained

  current_assets:
    says: the current assets that are tagged add up to their total
    total: current_assets
    needs: [cash]
    lines:
      - short_term_investments
      - receivables
      - inventory
      - ShortTermInvestments
      - MarketableSecuritiesCurrent
      - AvailableForSaleSecuritiesDebtSecuritiesCurrent
      - AvailableForSaleSecuritiesDebtSecurities
      - EquitySecuritiesFvNi
      - RestrictedCashCurrent
      - RestrictedCashAndCashEquivalentsAtCarryingValue
      - RestrictedCashAndInvestmentsCurrent
      - RestrictedInvestmentsCurrent
      - RestrictedCashAndCashEquivalents
      - RestrictedCash
      - EscrowDeposit
      - AccountsAndOtherReceivablesNetCurrent
      - OilAndGasJointInterestBillingReceivablesCurrent
      - OtherReceivables
      - OtherReceivablesNetCurrent
      - NontradeReceivablesCurrent
      - UnbilledReceivablesCurrent
      - UnbilledContractsReceivable
      - ContractWithCustomerAssetNetCurrent
      - NotesAndLoansReceivableNetCurrent
      - LoansReceivableHeldForSaleNetNotPartOfDisposalGroup
      - DueFromRelatedPartiesCurrent
      - DueFromAffiliateCurrent
      - AccountsReceivableRelatedPartiesCurrent
      - IncomeTaxesReceivable
      - IncomeTaxReceivable
      - PrepaidTaxes
      - PrepaidExpenseCurrent
      - PrepaidExpenseAndOtherAssetsCurrent
      - PrepaidExpenseAndOtherAssets
      - OtherPrepaidExpenseCurrent
      - CapitalizedContractCostNetCurrent
      - DeferredCostsCurrent
      - DeferredCostsAndOtherAssets
      - DeferredTaxAssetsNetCurrent
      - DeferredTaxAssetsLiabilitiesNetCurrent
      - DerivativeAssetsCurrent
      - FundsHeldForClients
      - SettlementAssetsCurrent
      - AssetsHeldInTrustCurrent
      - DepositsAssetsCurrent
      - AssetsOfDisposalGroupIncludingDiscontinuedOperationCurrent
      - AssetsHeldForSaleNotPartOfDisposalGroupCurrent
      - OtherAssetsCurrent

  current_liabilities:
    says: the current liabilities that are tagged add up to their total
    total: current_liabilities
    lines:
      - accounts_payable
      - AccountsPayableOtherCurrent
      - AccountsPayableRelatedPartiesCurrent
      - AccountsPayableAndAccruedLiabilitiesCurrent
      - AccountsPayableAndOtherAccruedLiabilitiesCurrent
      - AccruedLiabilitiesCurrent
      - AccruedLiabilitiesAndOtherLiabilities
      - OtherAccruedLiabilitiesCurrent
      - EmployeeRelatedLiabilitiesCurrent
      - AccruedSalariesCurrent
      - DeferredCompensationLiabilityCurrent
      - AccruedRoyaltiesCurrent
      - AccruedIncomeTaxesCurrent
      - TaxesPayableCurrent
      - DividendsPayableCurrent
      - ProductWarrantyAccrualClassifiedCurrent
      - ContractWithCustomerLiabilityCurrent
      - ContractWithCustomerRefundLiabilityCurrent
      - DeferredRevenueCurrent
      - CustomerDepositsCurrent
      - CustomerAdvancesCurrent
      - SettlementLiabilitiesCurrent
      - DeferredRentCreditCurrent
      - DeferredTaxLiabilitiesCurrent
      - OperatingLeaseLiabilityCurrent
      - BusinessCombinationContingentConsiderationLiabilityCurrent
      - LiabilitiesOfDisposalGroupIncludingDiscontinuedOperationCurrent
      - OtherLiabilitiesCurrent

  noncurrent_liabilities:
    says: the non-current liabilities that are tagged add up to their total
    total: noncurrent_liabilities
    lines:
      - OperatingLeaseLiabilityNoncurrent
      - DeferredRentCreditNoncurrent
      - IncentiveFromLessor
      - ContractWithCustomerLiabilityNoncurrent
      - DeferredRevenueNoncurrent
      - deferred_tax_liabilities
      - DeferredTaxLiabilities
      - DeferredIncomeTaxLiabilities
      - AccruedIncomeTaxesNoncurrent
      - LiabilityForUncertainTaxPositionsNoncurrent
      - DeferredIncomeTaxesAndOtherLiabilitiesNoncurrent
      - DeferredIncomeTaxesAndOtherTaxLiabilitiesNoncurrent
      - DeferredTaxAndOtherLiabilitiesNoncurrent
      - PensionAndOtherPostretirementDefinedBenefitPlansLiabilitiesNoncurrent
      - DefinedBenefitPensionPlanLiabilitiesNoncurrent
      - OtherPostretirementDefinedBenefitPlanLiabilitiesNoncurrent
      - OtherPostretirementBenefitsPayableNoncurrent
      - DeferredCompensationLiabilityClassifiedNoncurrent
      - AssetRetirementObligationsNoncurrent
      - ProductWarrantyAccrualNoncurrent
      - SelfInsuranceReserveNoncurrent
      - BusinessCombinationContingentConsiderationLiabilityNoncurrent
      - DerivativeLiabilitiesNoncurrent
      - LiabilitiesOfDisposalGroupIncludingDiscontinuedOperationNoncurrent
      - OtherAccruedLiabilitiesNoncurrent
      - OtherLiabilitiesNoncurrent

# Lines that are zero where one of the ways of `proved_by` holds: all its totals add up without them. That proves
# nothing if the filing gives an amount to one of their `signs` within the period, since the line is then inside another.
# Where a sign is large beside the total that the line is `material_to`, the line is withheld, so that no formula takes it
# as zero. So it is where the total that it `may_hide_in` leaves a large outflow unexplained.
zeros:
  dividends_paid:
    material_to: operating_cash_flow
    proved_by:
      - [financing]
      - [equity]
      # Dividends may be charged to paid-in capital, and an untagged inflow may hide them, so it takes two of these.
      - [retained_earnings, cash_paid_out]
      - [retained_earnings, equity_kept]
      - [earnings_kept, cash_paid_out]
      - [earnings_kept, equity_kept]
    signs: &dividends
      - dividends_paid
      - dividends_per_share
      - Dividends
      - DividendsCash
      - DividendsCommonStock
      - DividendsCommonStockCash
      - DividendsPreferredStock
      - DividendsPreferredStockCash
      - DividendsPayableCurrent
      - DividendsPayableCurrentAndNoncurrent
      - AdjustmentsToAdditionalPaidInCapitalDividendsInExcessOfRetainedEarnings
      - PaymentsOfDividendsPreferredStockAndPreferenceStock
      - PreferredStockDividendsIncomeStatementImpact
      - PaymentsOfCapitalDistribution
      - PaymentsOfDistributionsToAffiliates
      - DistributionMadeToLimitedPartnerCashDistributionsPaid
      - DistributionMadeToLimitedLiabilityCompanyLLCMemberCashDistributionsPaid
  dividends_per_share:
    # A first dividend may be declared in one period and paid in the next, so cash proves nothing.
    proved_by: [[equity], [retained_earnings, equity_kept]]
    signs: *dividends
  share_repurchases:
    material_to: operating_cash_flow
    may_hide_in: financing
    proved_by: [[financing], [equity]]
    signs:
      - share_repurchases
      - PaymentsForRepurchaseOfOtherEquity
      - StockRepurchasedDuringPeriodValue
      - StockRepurchasedAndRetiredDuringPeriodValue
      - TreasuryStockValueAcquiredCostMethod
      - TreasuryStockValueAcquiredParValueMethod
  inventory:
    material_to: current_assets
    proved_by: [[current_assets]]
    signs:
      - inventory
      - raw_materials
      - work_in_process
      - finished_goods
      - change_in_inventory
      - IncreaseDecreaseInMaterialsAndSupplies
      - InventoryWriteDown
      - InventoryValuationReserves
      - InventoryNoncurrent
      - OtherInventory
      - OtherInventorySupplies
      - OtherInventoryNetOfReserves
      - InventorySuppliesNetOfReserves
      - Supplies
  receivables:
    proved_by: [[current_assets]]
    signs:
      - receivables
      - allowance_for_doubtful_accounts
      - change_in_receivables
      - OtherReceivables
      - OtherReceivablesNetCurrent
      - UnbilledReceivablesCurrent
      - UnbilledContractsReceivable
      - ContractWithCustomerAssetNetCurrent
      - NotesAndLoansReceivableNetCurrent
      - AccountsReceivableRelatedPartiesCurrent
      - DueFromRelatedPartiesCurrent
      - DueFromAffiliateCurrent
      - OilAndGasJointInterestBillingReceivablesCurrent
      - ProvisionForDoubtfulAccounts
  total_debt:
    material_to: total_liabilities
    proved_by: &no_debt [[current_liabilities, noncurrent_liabilities], [financing_without_debt]]
    signs: &debt
      - total_debt
      - short_term_debt
      - long_term_debt
      - short_term_borrowings
      - current_portion_of_long_term_debt
      - finance_lease_liabilities
      - debt_due_year_1
      - debt_due_year_2
      - debt_due_after_year_5
      - LongTermDebt
      - LongTermDebtFairValue
      - DebtInstrumentCarryingAmount
      - LineOfCredit
      - NotesPayable
      - LoansPayable
      - OtherLongTermDebt
      - OtherBorrowings
      - DebtInstrumentFairValue
      - ConvertibleDebt
      - ConvertibleDebtNoncurrent
      - ConvertibleDebtFairValueDisclosures
      - SecuredDebt
      - UnsecuredDebt
      - SeniorNotes
      - DebtInstrumentUnamortizedDiscount
      - AmortizationOfDebtDiscountPremium
    # Fees on an undrawn facility are charged as interest, so a little of these is no sign.
    small_signs: &interest [interest_expense, interest_paid, net_interest_expense]
  short_term_debt:
    proved_by: *no_debt
    signs: *debt
    small_signs: *interest
  long_term_debt:
    proved_by: *no_debt
    signs: *debt
    small_signs: *interest

# Metrics that may take several lines. Those of their `lines` are added up that take part when the total that they are
# `within` adds up. Where it does not, the lines that last did so are; failing that, the `second_lines` are added to
# what the metric's own concepts gave. What those gave is set aside only for lines that include one of the `wholes`.
sums:
  capex:
    within: investing
    sign: -1
    wholes: [PaymentsToAcquirePropertyPlantAndEquipment, PaymentsToAcquireProductiveAssets]
    lines:
      - PaymentsForCapitalImprovements
      - PaymentsToDevelopRealEstateAssets
      - PaymentsForFlightEquipment
      - PaymentsToAcquireMachineryAndEquipment
      - PaymentsToAcquireBuildings
      - PaymentsToAcquireFurnitureAndFixtures
      - PaymentsToAcquireWaterSystems
      - PaymentsForProceedsFromProductiveAssets
    second_lines:
      - PaymentsToAcquireEquipmentOnLease
      - PaymentsToExploreAndDevelopOilAndGasProperties
      - PaymentsToAcquireMiningAssets
      - PaymentsForConstructionInProcess
      - PaymentsToAcquireOtherPropertyPlantAndEquipment
    # Purchases of producing fields are acquisitions, but some filers tag their drilling so. These count only where the
    # other lines are too small to be the capex.
    last_resorts:
      - PaymentsToAcquireOilAndGasPropertyAndEquipment
      - PaymentsToAcquireOilAndGasProperty
  short_term_investments:
    within: current_assets
    wholes: [ShortTermInvestments, MarketableSecuritiesCurrent, OtherShortTermInvestments]
    lines:
      - AvailableForSaleSecuritiesCurrent
      - AvailableForSaleSecuritiesDebtSecuritiesCurrent
      - AvailableForSaleSecuritiesEquitySecuritiesCurrent
      - DebtSecuritiesAvailableForSaleExcludingAccruedInterestCurrent
      - DebtSecuritiesCurrent
      - HeldToMaturitySecuritiesCurrent
      - DebtSecuritiesHeldToMaturityAmortizedCostAfterAllowanceForCreditLossCurrent
      - TradingSecuritiesCurrent
      - MarketableSecurities
      - Investments
      - CertificatesOfDepositAtCarryingValue

# Concepts that are too loose to give a metric, but to which a company may move its line. One counts in a filing that
# lacks the metric and everything under `unless`, and that repeats under it a figure which the line had before.
retagged:
  receivables:
    as: [ReceivablesFromCustomers, OtherReceivables, OtherReceivablesNetCurrent, AccountsReceivableGrossCurrent]
  short_term_investments:
    as: [AvailableForSaleSecuritiesDebtSecurities, DebtSecuritiesAvailableForSaleExcludingAccruedInterest]
    unless:
      - LongTermInvestments
      - MarketableSecuritiesNoncurrent
      - AvailableForSaleSecuritiesDebtSecuritiesNoncurrent
      - DebtSecuritiesAvailableForSaleExcludingAccruedInterestNoncurrent
  cost_of_revenue:
    as: [DirectOperatingCosts]
    unless: [gross_profit]
  interest_expense:
    as: [InterestExpenseLongTermDebt, InterestExpenseBorrowings, InterestExpenseOther, InvestmentIncomeInvestmentExpense]
  net_interest_expense:
    as: [-NonoperatingIncomeExpense]
    unless: [interest_expense, interest_income, OtherNonoperatingIncomeExpense]  # it is then a total of several lines

# Where company facts stands in for a filing, these follow what the company's last printed statement showed.
follow_print:
  [capex, capitalized_software, depreciation_amortization, dividends_paid, share_repurchases, short_term_investments,
   ppe_net, interest_expense, short_term_debt, long_term_debt, total_debt]

# What a balance sheet cannot have unless it sets current items apart.
classified_only:
  - current_assets
  - current_liabilities
  - noncurrent_assets
  - noncurrent_liabilities
  - other_current_assets
  - other_current_liabilities
  - other_noncurrent_assets
  - other_noncurrent_liabilities

# From revenue down to pre-tax income, for a company that tags no operating income.
income_statement:
  says: the lines of the income statement that are tagged add up to its profit
  operating:  # below gross profit
    - -sga
    - -research_and_development
    - -ResearchAndDevelopmentInProcess
    - -AmortizationOfIntangibleAssets
    - -DepreciationAndAmortization
    - -DepreciationDepletionAndAmortization
    - -ExplorationExpense
    - -PreOpeningCosts
    - -TaxesExcludingIncomeAndExciseTaxes
    - -RestructuringCharges
    - -RestructuringSettlementAndImpairmentProvisions
    - -RestructuringCostsAndAssetImpairmentCharges
    - -AssetImpairmentCharges
    - -GoodwillImpairmentLoss
    - -GoodwillAndIntangibleAssetImpairment
    - -ImpairmentOfIntangibleAssetsExcludingGoodwill
    - -BusinessCombinationAcquisitionRelatedCosts
    - -OtherCostAndExpenseOperating
    - OtherOperatingIncomeExpenseNet
    - GainLossOnSaleOfProperties
    - GainsLossesOnSalesOfInvestmentRealEstate
    - GainLossOnSaleOfPropertyPlantEquipment
    - GainLossOnDispositionOfAssets
    - GainLossOnDispositionOfAssets1
    - GainLossOnSaleOfBusiness
    - -ImpairmentOfRealEstate
  interest: [-interest_expense, -net_interest_expense]  # rivals, the best first
  net_interest: [InterestIncomeExpenseNet]  # filers give it either sign, so it counts only in a sum that adds up
  nonoperating:
    - NonoperatingIncomeExpense
    - OtherNonoperatingIncomeExpense
    - OtherNonoperatingIncome
    - -OtherNonoperatingExpense
    - interest_income
    - InterestIncomeExpenseNet
    - InterestAndOtherIncome
    - InterestIncomeOther
    - InvestmentIncomeNonoperating
    - equity_method_income
    - GainLossOnInvestments
    - GainsLossesOnExtinguishmentOfDebt
    - ForeignCurrencyTransactionGainLossBeforeTax
    - -NetPeriodicDefinedBenefitsExpenseReversalOfExpenseExcludingServiceCostComponent
  # The same lines on a printed statement, recognised as lines.yaml explains.
  printed:
    labels:
      - interest|debt expense|financ(e|ing) (costs?|charges|income|expenses?)
      - non ?operating|sundry|^other (\w+ ){0,2}(income|earnings|deductions)|^other (expenses? )?net$|^other and expense
      - ^equity (in|income|earnings)|(unconsolidated|nonconsolidated|equity method) (affiliates|entities|investments)
      - investment (income|gains?|loss(es)?)|(gains?|loss(es)?|value) (\w+ ){0,4}(investments|securities)
      - foreign (currency|exchange)|exchange (gains?|loss(es)?)|(extinguishment|retirement) of debt|debt extinguishment
    names: [nonoperating]
    unless:
      - (?<!non )operating (income|expenses?|costs?)
      - credited|noncontrolling|working interest|intellectual property
  # The total of the non-operating lines, which at some companies leaves interest out; and the line for the rest.
  nonoperating_total: [NonoperatingIncomeExpense]
  other: [OtherNonoperatingIncomeExpense]
  # Where the lines do not add up, one has a concept of the company's own. These are then taken to be on the statement.
  usual_costs: [-sga, -research_and_development, -RestructuringCharges, -GoodwillImpairmentLoss]
  usual_interest_income: [interest_income, InterestAndOtherIncome, InterestIncomeOther]
  usual_without_other: [ForeignCurrencyTransactionGainLossBeforeTax]  # beside a line for the rest, it is a part of that
  capitalised_in_inventory: [RealEstateInventoryCapitalizedInterestCostsIncurred]  # a builder's interest
  # The total of a statement that lists all its costs in one block.
  all_costs: [CostsAndExpenses, OperatingExpenses]
  # Operating lines that the notes also give where they are spread over the other costs, so that a tag is no sign of one.
  overlapping:
    [research_and_development, AmortizationOfIntangibleAssets, DepreciationAndAmortization,
     DepreciationDepletionAndAmortization]
