rental_revenue:
  title: Rental revenue
  description: What the company earned as landlord under operating leases.
  statement: income
  kind: flow
  aliases: [rental income, lease income, lease revenue]
  not_for: [general, bank, insurer, utility]
  us-gaap:
    - OperatingLeaseLeaseIncome
    - OperatingLeasesIncomeStatementLeaseRevenue
  ifrs-full:
    - RentalIncomeFromInvestmentProperty
    - RentalIncome

property_operating_expenses:
  title: Property operating expenses
  description: The cost of running the properties, real estate taxes included. Depreciation and head office are out.
  statement: income
  kind: flow
  sign: cost
  aliases: [property expenses, rental expenses]
  not_for: [general, bank, insurer, utility]
  us-gaap:
    - DirectCostsOfLeasedAndRentedPropertyOrEquipment + RealEstateTaxesAndInsurance
    - DirectCostsOfLeasedAndRentedPropertyOrEquipment + RealEstateTaxExpense?
    - CostOfOtherPropertyOperatingExpense + RealEstateTaxesAndInsurance
    - CostOfOtherPropertyOperatingExpense + RealEstateTaxExpense?
    - CostOfRealEstateRevenue
    - use: CostOfPropertyRepairsAndMaintenance + RealEstateTaxExpense?
      beside: OperatingLeaseLeaseIncome
      unless: [CostOfRevenue, CostOfGoodsAndServicesSold]
  ifrs-full: [DirectOperatingExpenseFromInvestmentProperty]

real_estate_impairment:
  title: Real estate impairment
  description: Write-downs of property held for investment or for sale.
  statement: income
  kind: flow
  sign: cost
  aliases: [impairment of real estate]
  not_for: [general, bank, insurer, utility]
  us-gaap: [ImpairmentOfRealEstate]

gain_on_property_sales:
  title: Gain on property sales
  description: Gains less losses on selling investment property.
  statement: income
  kind: flow
  aliases: [gain on sale of real estate, gain on sale of properties]
  labels: [Gain on sales of real estate, Gain on dispositions of real estate]
  not_for: [general, bank, insurer, utility]
  us-gaap:
    - GainsLossesOnSalesOfInvestmentRealEstate
    - GainLossOnSaleOfProperties
    - GainLossOnSaleOfPropertiesNetOfApplicableIncomeTaxes
    - GainLossOnSaleOfProperty
  ifrs-full: [GainsLossesOnDisposalsOfInvestmentProperties]

gain_on_change_of_control:
  title: Gain on change of control
  description: The gain from revaluing a stake in a joint venture when the company takes control of it.
  statement: notes
  kind: flow
  not_for: [general, bank, insurer, utility]
  us-gaap:
    - BusinessCombinationStepAcquisitionEquityInterestInAcquireeRemeasurementGainOrLoss
    - BusinessCombinationStepAcquisitionEquityInterestInAcquireeRemeasurementGain
    - VariableInterestEntityInitialConsolidationGainOrLoss

real_estate_sold:
  title: Real estate sold
  description: The cash received for investment property, or the cost of what was sold if that is more.
  statement: cashflow
  kind: flow
  not_for: [general, bank, insurer, utility]
  choose: largest
  us-gaap:
    - ProceedsFromSaleOfRealEstateHeldforinvestment
    - ProceedsFromSaleOfRealEstate
    - ProceedsFromRealEstateAndRealEstateJointVentures
    - ProceedsFromSaleOfOtherRealEstateHeldForInvestment
    - RealEstateCostOfRealEstateSold

straight_line_rent:
  title: Straight-line rent
  description: Rent recognised ahead of billing because lease income is spread evenly over the term.
  statement: notes
  kind: flow
  aliases: [straight-line rent adjustment]
  not_for: [general, bank, insurer, utility]
  us-gaap: [StraightLineRent]

real_estate_gross:
  title: Real estate at cost
  description: Investment property before depreciation.
  statement: balance
  kind: balance
  aliases: [gross real estate]
  not_for: [general, bank, insurer, utility]
  us-gaap: [RealEstateInvestmentPropertyAtCost]

real_estate_depreciation:
  title: Accumulated depreciation of real estate
  description: All the depreciation so far charged on the investment property that is still held.
  statement: balance
  kind: balance
  sign: cost
  not_for: [general, bank, insurer, utility]
  us-gaap: [RealEstateInvestmentPropertyAccumulatedDepreciation, RealEstateAccumulatedDepreciation]
  derive: [real_estate_gross - real_estate_net]

real_estate_net:
  title: Net real estate
  description: Investment property after depreciation, or at fair value where IFRS filers carry it so.
  statement: balance
  kind: balance
  aliases: [investment property, real estate investments]
  labels: [Real estate investments net]
  not_for: [general, bank, insurer, utility]
  us-gaap:
    - RealEstateInvestmentPropertyNet
    - RealEstateInvestmentPropertyAtCost - RealEstateInvestmentPropertyAccumulatedDepreciation
  ifrs-full: [InvestmentProperty]

real_estate_acquisitions:
  title: Real estate acquisitions
  description: Cash paid to buy investment property.
  statement: cashflow
  kind: flow
  sign: cost
  aliases: [property acquisitions, acquisitions of real estate]
  not_for: [general, bank, insurer, utility]
  us-gaap:
    - PaymentsToAcquireRealEstate
    - PaymentsToAcquireRealEstateHeldForInvestment
    - PaymentsToAcquireCommercialRealEstate
  ifrs-full: [PurchaseOfInvestmentProperty]
