# How printed lines are recognised. A rule claims a line by its concept, else by its label, else by the words in the
# name of the company's own concept.
#
#   concepts      names without their taxonomy
#   names         words in the name of any concept
#   labels        regular expressions, matched on whole words of the label in lower case. Brackets, punctuation and
#                 qualifiers ("net of ...", "excluding ...") are taken out first.
#   unless        labels that rule a line out, whatever its concept
#   not_concepts  words in a concept's name that rule a line out, whatever its label
#   maybe         labels of lines that could belong. They are not counted; a material one is named in the answer.

# The main totals, which divide a statement into places.
totals:
  balance:
    current_assets:
      concepts: AssetsCurrent CurrentAssets
      labels: [^total current assets$]
    total_assets:
      concepts: Assets
      labels: [^total assets$]
      unless: [current, other, deferred]
    current_liabilities:
      concepts: LiabilitiesCurrent CurrentLiabilities
      labels: [^total current liabilities$]
    total_liabilities:
      concepts: Liabilities
      labels: [^total liabilities$]
      unless: [current, noncurrent, long term, other, equity, deferred]
    total_liabilities_and_equity:
      concepts: LiabilitiesAndStockholdersEquity EquityAndLiabilities
      labels:
        - '^total liabilities .*(equity|deficit|capital|investment|capitalization)$'
        - ^total (equity|capitalization) and liabilities$
    equity:
      concepts: >-
        StockholdersEquity StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest PartnersCapital
        PartnersCapitalIncludingPortionAttributableToNoncontrollingInterest MembersEquity Equity
        EquityAttributableToOwnersOfParent
      labels: ['^total (?!.*(liabilities|redeemable|temporary|mezzanine)).*(equity|deficit)$']
      unless: [liabilities]
  income:
    gross_profit:
      concepts: GrossProfit
      labels: ['^(total )?gross (profit|margin)$']
    pretax_income:
      concepts: >-
        IncomeLossFromContinuingOperationsBeforeIncomeTaxesMinorityInterestAndIncomeLossFromEquityMethodInvestments
        IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest ProfitLossBeforeTax
      labels:
        - '^(?!.*(comprehensive|discontinued|recognized))(\w+ ){0,3}(income|earnings|loss|profit) .*before (?!.*(interest (and|expense|income)|other|depreciation)).*tax(es)?'
    operating_income:
      concepts: OperatingIncomeLoss ProfitLossFromOperatingActivities
      labels:
        - ^(total )?operating (income|profit|earnings|loss)( loss)?$
        - ^(total )?(income|earnings|profit|loss) from operations$
    net_income:
      concepts: NetIncomeLoss ProfitLoss
      labels:
        - '^(consolidated )?net (income|earnings|loss|profit)( loss)?$'
        - '^(net )?(income|loss) and comprehensive (income|loss)$'
        - ^profit for the (year|period)$
      unless: [continuing operations, discontinued, per share]
  cashflow:
    operating_cash_flow:
      concepts: >-
        NetCashProvidedByUsedInOperatingActivities NetCashProvidedByUsedInOperatingActivitiesContinuingOperations
        CashFlowsFromUsedInOperatingActivities
      labels: ['^((net|total) (\w+ ){0,2})?cash (?!.*before).*operating activities']
      unless: &not_continuing ['^(?!.*continuing).*discontinued', adjustments, 'non ?cash']
      not_concepts: &of_discontinued [discontinued]
    investing_cash_flow:
      concepts: >-
        NetCashProvidedByUsedInInvestingActivities NetCashProvidedByUsedInInvestingActivitiesContinuingOperations
        CashFlowsFromUsedInInvestingActivities
      labels: ['^((net|total) (\w+ ){0,2})?cash (?!.*other).*(investing|investment) activities']
      unless: *not_continuing
      not_concepts: *of_discontinued
    financing_cash_flow:
      concepts: >-
        NetCashProvidedByUsedInFinancingActivities NetCashProvidedByUsedInFinancingActivitiesContinuingOperations
        CashFlowsFromUsedInFinancingActivities
      labels: ['^((net|total) (\w+ ){0,2})?cash (?!.*other).*financing activities']
      unless: *not_continuing
      not_concepts: *of_discontinued

# Lines that announce themselves as a sum. For these, rounding is allowed and unusual signs are searched for.
subtotals:
  concepts: >-
    Revenues SalesRevenueNet CostsAndExpenses OperatingExpenses CostOfRevenue NonoperatingIncomeExpense
    PropertyPlantAndEquipmentNet InventoryNet IncomeLossFromContinuingOperations InterestIncomeExpenseNet
    NoninterestIncome NoninterestExpense InterestAndDividendIncomeOperating BenefitsLossesAndExpenses
    NetIncomeLossAvailableToCommonStockholdersBasic LoansAndLeasesReceivableNetReportedAmount
  labels:
    - ^(sub)?total
    - total$
    - ^net (?!proceeds|payments?|repayments?|gains?|loss(es)? on|purchases|borrowings)
    - (income|earnings|loss|profit) (.* )?(before|after|from continuing|attributable|available|applicable)
    - (increase|decrease|change) in cash
    - (property|plant|equipment|loans|receivables?|estate|properties|inventories|interest|debt|assets) net$

# On an income statement, the words of concepts whose positive amounts reduce profit. This only orders the search for
# signs; the sums decide.
costs:
  labels:
    - costs?|expenses?|charges?|provision|impairments?|depreciation|amortization|tax(es)?|restructuring|dividends
    - labor|compensation|salaries|benefits|selling|marketing|administrative|occupancy|fuel|purchased?|claims
    - attributable to (noncontrolling|minority)|minority interest in|write ?(down|off)s?
  unless:
    - ^(?!.*attributable to (noncontrolling|minority))(net )?(income loss|profit loss|gain loss|gains losses|earnings|revenues?|sales)
    - income expense|income before|^investment income|interest and dividend income|nonoperating income

# The lines at the top of an income statement that are revenue, and the subtotals of them.
revenue:
  concepts: >-
    Revenues SalesRevenueNet RevenueFromContractWithCustomerExcludingAssessedTax Revenue
    RevenueFromContractWithCustomerIncludingAssessedTax RegulatedAndUnregulatedOperatingRevenue RealEstateRevenueNet
  names: ['^(?!.*(cost|expense|gain|income|tax)).*(revenues?|sales)']
  labels: ['revenues?', sales]
  unless:
    - other income
    - non ?operating
    - equity
    - 'costs?'
    - 'expenses?'
    - 'gains?'
    - 'losse?s?'
    - profit
    - before
    - after
    - margin

# Where the parts of equity do not add up to it, they start at the first of these.
equity:
  labels:
    - (common|preferred|capital|ordinary|treasury) (stock|shares?)|paid in capital|capital (in excess|surplus)
    - retained (earnings|deficit)|accumulated (deficit|other comprehensive)
  unless: [redeemable, mandator\w+, subsidiar\w+, payable, liability, subject to]
  not_concepts: [temporary equity]

# A spreadsheet has no concepts, and its accounts may have any name, so its reader asks more of a label than the sums
# below do. These match all the words of a label, brackets and qualifiers included.
private_accounts:
  # What may be a loan, besides what `borrowings` and `finance_leases` claim.
  like_debt:
    labels:
      - overdrafts?|revolving|loc|of ltd|^ltd|bond|^note|due to banks?|hire purchase|invoice (discounting|finance)|factoring
      - (equipment|vehicle|asset) financ\w+|home equity|heloc|eidl|ppp|pay(roll|check) protection
      - credit cards?( payable)?$|creditors .*after (more than )?(one|1) year
    unless: ['receivables?', securities, credit notes, '(loans?|notes?|advances?) to']
  # A loan for certain has no other words than these. Owners' loans have, and lenders may count them as equity.
  plain_loan:
    labels:
      - "^((debt|ltd|borrowings?|loans?|overdrafts?|mortgages?|notes?|bonds|debentures|revolver|revolving|lines?|credit\
        |facility|facilities|commercial|paper|payable|banks?|term|senior|secured|unsecured|subordinated|equipment|vehicle\
        |sba|other|long|short|non|current|noncurrent|portion|maturities|net|less|excluding|due|within|after|more|than\
        |obligations|installments|one|year|of|to|from|and( finance leases?)?|[a-d1-9])( |$))+$"
  # Liabilities that are known to be something else. "Payable" is not enough: a loan may be named for its lender.
  not_debt:
    labels:
      - deferred|unearned|accru\w+|provisions?|tax(es|ation)?|vat|gst|hst|paye|nic?|social security|dividends?
      - payroll|wages|salaries|compensation|bonus\w*|commissions?|vacation|holiday
      - pensions?|retirement|superannuation|benefits?|warrant(y|ies)|gift cards?|rebates?|operating leases?
      - contract liabilit\w+|billings in excess|held for sale|commitments and contingencies
      - (customer|client|tenant|security) (deposits?|advances?)|(advances|deposits) from customers
      - (trade|accounts?|interest|rent) payables?|trade creditors
      - ^(total )?other ((non ?)?current |long term )?(liabilities|payables|creditors)$|^other$
    unless: ['financ\w*', funding, 'loans?', 'borrow\w+', issuance]
  equity:
    labels:
      - draw(s|ings?)?|distributions?|contributions?|retained|opening balance|earnings|surplus|equity|^(reserves|capital)$
      - (share|paid in|contributed|issued|(member|partner|owner|proprietor)s?) (capital|investments?)
      - capital (accounts?|introduced|stock|redemption)|(common|preferred|treasury|ordinary) (stock|shares)
      - (revaluation|other|capital|merger) reserves?|profit and loss|(general|limited) partners?
  # Financing flows that are no payment to the owners, besides those of loans.
  not_payout:
    labels: ['interest|leases?|(proceeds from|issue of|issuance of) (\w+ ){0,4}(shares|stock|share capital|options)']
    unless: [net, 'repurchases?', 'buy ?backs?']
  # Of the lines that are added to revenue before any cost: those that are revenue too, and those that are not.
  more_revenue:
    labels: ['revenues?', sales, turnover, income, fees]
  other_income:
    labels:
      - (other|sundry|miscellaneous|non ?operating|investment|financ\w+) (\w+ )?income|interest|dividends?|gains?|disposals?
      - grants?|subsid\w+|stocks?|inventor\w+|capitali[sz]ed|share of|equity|exchange|fair value
  deducted_from_revenue:
    labels: ['returns?', 'refunds?', 'discounts?', 'allowances?', 'rebates?']

# Each metric, or side of one, as a sum of lines.
#
#   places     where its lines may stand: see `places` in metrics/statements/places.py
#   direction  -1 if the metric counts as positive what the statement takes away
#   besides    sums that have the first claim on a line
#   whole      a claimed subtotal counts with all its lines; otherwise those that are ruled out are left out
#   needs      without a line of this kind, the sum may be only a part
#   sides      one: a line that goes the other way, such as proceeds among payments, does not count
#              both: gains and losses alike. By default a line that goes the other way is a deduction.
#   zero       it must be printed if it exists, so a statement that ties without it proves it zero
#   only_printed  it is a line of the statement by definition, so a figure from the notes is not it
sums:
  cost_of_revenue:
    statement: income
    places: [direct_costs, operating]
    direction: -1
    whole: true
    concepts: &cost_concepts >-
      CostOfRevenue CostOfGoodsAndServicesSold CostOfGoodsSold CostOfServices CostOfSales
      CostOfGoodsAndServiceExcludingDepreciationDepletionAndAmortization
      CostOfGoodsSoldExcludingDepreciationDepletionAndAmortization
      CostOfServicesExcludingDepreciationDepletionAndAmortization
    labels: ['^(total )?(direct )?costs? (of|applicable to)']
    unless: ['and (operating )?expenses$', '^total (operating )?(expenses|costs and)']
    maybe:
      - fuel|purchased (power|gas|electricity|transportation)|^direct|medical (costs|claims)|reimbursable
      - ^(?!.*(administrative|selling|general|marketing)).*(salaries|labor|occupancy|restaurant|franchise)
      - ^(?!.*(professional|administrative|general)).*(services?|support|licenses?)( costs| expenses)?$
    needs:
      concepts: *cost_concepts
      labels:
        - 'costs? of (\w+ ){0,2}(sales|revenues?|goods|products?|services?|merchandise)'
        - costs applicable to sales

  interest_expense:
    statement: income
    places: [revenue, operating, nonoperating]
    direction: -1
    concepts: >-
      InterestExpense InterestExpenseNonoperating InterestExpenseOperating InterestAndDebtExpense InterestExpenseDebt
      InterestExpenseLongTermDebt InterestExpenseOther InterestExpenseShortTermBorrowings InterestExpenseRelatedParty
      InterestExpenseBorrowings FinanceLeaseInterestExpense InterestExpenseLesseeAssetsUnderCapitalLease FinanceCosts
      InterestCostsIncurred InterestCostsIncurredCapitalized InterestCostsCapitalized
      PublicUtilitiesAllowanceForFundsUsedDuringConstructionCapitalizedInterest
    needs: {labels: [interest]}
    names: ['^interest expense(?!.* net$)']
    labels:
      - ^(?!.*(net$|^net|non ?interest)).*interest (and (\w+ ){1,2})?(expenses?|charges|costs?)
      - ^(other )?interest on (\w+ ){0,5}(debt|borrowings|notes|bonds)
      - ^(capitalized interest|interest capitalized)
      - allowance for borrowed funds
    # A line that nets interest income is another metric.
    unless: [income, credited, '^total (other|non ?operating)']
    maybe: ['^(?!.*(swap|gain|investment)).*interest (\w+ )*net', '^(net )?financing (costs|charges)']

  # An insurer within a wider group may tag these only for its own part of the statement.
  premiums_earned:
    statement: income
    places: [revenue, operating]
    whole: true
    concepts: PremiumsEarnedNet PremiumsEarnedNetPropertyAndCasualty PremiumsEarnedNetLife
    labels: ['^(net |insurance )?(premiums earned|earned premiums)$']

  claims_incurred:
    statement: income
    places: [direct_costs, operating]
    direction: -1
    whole: true
    concepts: >-
      PolicyholderBenefitsAndClaimsIncurredNet PolicyholderBenefitsAndClaimsIncurredHealthCare
      IncurredClaimsPropertyCasualtyAndLiability LiabilityForUnpaidClaimsAndClaimsAdjustmentExpenseIncurredClaims1
    names: [^policyholder benefits and claims incurred]
    labels:
      - ^(net |insurance )?(claims|losses) and (claim|loss) (adjustment )?expenses$
      - ^(medical costs|policyholders? benefits)$

  underwriting_expenses:
    statement: income
    places: [operating]
    direction: -1
    labels: ['^(total|insurance) underwriting expenses$']
    maybe: [acquisition (costs|expenses)]

  unusual_items:
    only_printed: true
    statement: income
    places: [revenue, direct_costs, operating]
    sides: both
    concepts: >-
      RestructuringCharges RestructuringCosts RestructuringSettlementAndImpairmentProvisions AssetImpairmentCharges
      RestructuringCostsAndAssetImpairmentCharges GoodwillImpairmentLoss GoodwillAndIntangibleAssetImpairment
      ImpairmentOfLongLivedAssetsHeldForUse ImpairmentOfIntangibleAssetsExcludingGoodwill ImpairmentOfRealEstate
      ImpairmentOfOilAndGasProperties GainLossOnDispositionOfAssets GainLossOnDispositionOfAssets1
      GainLossOnSaleOfBusiness GainLossOnSaleOfPropertyPlantEquipment SeveranceCosts1 BusinessExitCosts1
      GainLossOnSalesOfAssetsAndAssetImpairmentCharges
    labels:
      - restructuring|impairments?|severance|write ?(downs?|offs?)|special (charges|items)
      - (gains?|loss(es)?) (\w+ ){0,2}(on|from) (\w+ ){0,3}(sales?|dispos\w+|divest\w+|deconsolidation)
    # Selling loans or securities is a lender's or an insurer's daily business, and a line shared with depreciation
    # or other running costs is mostly those.
    unless:
      - 'loans?'
      - securities
      - 'investments?'
      - 'receivables?'
      - credit
      - depreciation
      - ^amortization
      - '^costs? of'
      - administrative
    maybe: [litigation, 'settlements?', merger, acquisition related, integration]
    zero: true

  depreciation_amortization:
    statement: cashflow
    places: [operating_activities]
    sides: one
    needs: {names: [depreciation|depletion], labels: [depreciation|depletion]}
    concepts: >-
      DepreciationDepletionAndAmortization DepreciationAmortizationAndAccretionNet DepreciationAndAmortization
      Depreciation DepreciationNonproduction AmortizationOfIntangibleAssets OtherDepreciationAndAmortization
      CapitalizedComputerSoftwareAmortization CapitalizedComputerSoftwareAmortization1 Depletion
      FinanceLeaseRightOfUseAssetAmortization AdjustmentsForDepreciationAndAmortisationExpense
      AdjustmentsForDepreciationExpense AdjustmentsForAmortisationExpense
    labels:
      - depreciation|depletion
      - ^(all )?(other )?amorti[sz]ation( expenses?)?$
      - amorti[sz]ation (\w+ )*(intangibles?|software|patents?|technology|trademarks|finance leases?|leasehold)
      - (intangibles?|software) (\w+ ){0,2}amorti[sz]ation
    # Amortisation of discounts, pay and deferred costs is interest, wages or rent, and is not added back.
    unless:
      - ^(?!.*(depreciation|intangible)).*(debt|discounts?|premiums?|financing|issuance|compensation|stock|securities|investments?|operating lease|deferred|incentives?)
      - unrealized|appreciation|gains?|accumulated|taxes|(above|below) market|^(?!.*(depreciation|finance)).*right of use
    maybe:
      - 'amorti[sz]ation (\w+ )*(nuclear|fuel|content|film|program\w*|rights|tooling)'
      - nuclear fuel
      - ^amortization and other

  capitalized_software:
    only_printed: true
    statement: cashflow
    places: [investing_activities]
    sides: one
    direction: -1
    concepts: PaymentsToDevelopSoftware PaymentsForSoftware PaymentsToAcquireSoftware
    labels: [software, (website|web site) development]
    # Where software shares a line with property, that line is capex.
    unless:
      - property
      - equipment
      - fixed assets
      - premises
      - hardware
      - capital expenditures$
      - capital expenditures and
      - ^proceeds
      - 'sales?'
      - 'business(es)?'
    zero: true

  capex:
    statement: cashflow
    places: [investing_activities]
    sides: one
    direction: -1
    besides: [capitalized_software]
    concepts: >-
      PaymentsToAcquirePropertyPlantAndEquipment PaymentsToAcquireProductiveAssets PaymentsForCapitalImprovements
      PaymentsToAcquireOtherPropertyPlantAndEquipment PaymentsToAcquireOtherProductiveAssets PaymentsForFlightEquipment
      PaymentsToAcquireOilAndGasPropertyAndEquipment PaymentsToExploreAndDevelopOilAndGasProperties
      PaymentsForConstructionInProcess PaymentsToAcquireMachineryAndEquipment PaymentsToAcquireBuildings
      PaymentsToDevelopRealEstateAssets PaymentsToAcquireFurnitureAndFixtures PaymentsToAcquireMiningAssets
      PaymentsForProceedsFromProductiveAssets
      PurchaseOfPropertyPlantAndEquipmentClassifiedAsInvestingActivities
      PurchaseOfPropertyPlantAndEquipmentIntangibleAssetsOtherThanGoodwillInvestmentPropertyAndOtherNoncurrentAssets
    labels:
      - capital (expenditures?|spending|additions|improvements|expended)|construction (expenditures|costs|in progress)
      - capital projects|^(net )?property (plant )?and equipment|(system|plant|utility) expenditures
      - (rental|revenue earning|leased?) (equipment|fleet|vehicles)|equipment (leased to|on operating|for lease)
      - ^(?!.*real estate)(\w+ ){0,2}(purchases?|acquisitions?|additions?|payments?|paid|expenditures?|investments?) (\w+ ){0,6}(plant|equipment|fixed assets|premises|facilities|leasehold improvements|systems)
      - (additions?|expenditures?|improvements) (to|for|of) (\w+ ){0,5}(property|properties|real estate)
      - (property|properties|plant|equipment|fixed assets?) (\w+ ){0,2}(additions|expenditures|purchases|improvements)
      - (exploration and development|development and exploration|drilling) (\w+ ){0,2}(costs|expenditures|activities)
    # Buying producing oil fields or finished buildings is an acquisition, whichever concept it is tagged with.
    unless:
      - ^(net )?(cash )?(proceeds|sales?|disposals?|dispositions?|reimbursements?|recover\w+|refunds?|contributions)
      - ^(?!.*(capital expenditures|property and equipment|plant and equipment)).*(business(es)?|subsidiar\w+|affiliates?|securities|joint ventures?)
      - ^(?!.*(additions|development|expenditures|equipment)).*(acquisitions?|purchases?) (\w+ ){0,4}(oil|gas|proved|unproved|producing|mineral)
      - ^(\w+ ){0,3}property acquisitions?( costs)?$|^acquisitions?$|^acquisitions? (?!.*equipment).*real estate
      - payables?|accruals?|working capital|escrows?|restricted|trust|held for sale|intellectual|receivables
      - ^(?!.*(propert|equipment|capital|plant)).*(intangibles?|licenses?|patents?|other assets)
    maybe:
      - nuclear fuel
      - leased assets
      - '(on|for) (operating )?leases?'
      - operating leases
      - rental
      - fleet
      - vehicles
      - aircraft
      - development
      - construction
      - deposits (on|for)
      - '^(?!.*(invest|receivable|intangible|royalt|rights)).*(additions|expenditures)'

  dividends_paid:
    statement: cashflow
    places: [financing_activities]
    sides: one
    direction: -1
    concepts: >-
      PaymentsOfDividends PaymentsOfDividendsCommonStock PaymentsOfOrdinaryDividends DividendsCommonStockCash
      PaymentsOfDividendsPreferredStockAndPreferenceStock DistributionMadeToLimitedPartnerCashDistributionsPaid
      DividendsPaidToEquityHoldersOfParentClassifiedAsFinancingActivities DividendsPaidClassifiedAsFinancingActivities
    labels:
      - dividends?
      - distributions? (\w+ ){0,5}(shareholders|stockholders|unitholders|shareowners|common|preferred)
      - distributions? (paid )?(to )?(general and limited |limited |general )?(partners?|owners|members)$
      - ^(cash )?distributions paid$
    not_concepts: [minority, noncontrolling]
    unless:
      - ^(?!.*(common|(share|stock)(holders|owners) and|^dividends (paid )?and)).*(non ?controlling|minority|subsidiar\w+)
      - ^(net )?(proceeds|issuance|sale)|reinvest\w+|tax benefits?|received|policyholders?|(stock|shares) issued
      - operating partnership|op unit\w*|downreit
    maybe: ['^(?!.*(non ?controlling|minority)).*distributions?']
    zero: true

  share_repurchases:
    statement: cashflow
    places: [financing_activities]
    sides: one
    direction: -1
    concepts: PaymentsForRepurchaseOfCommonStock PaymentsForRepurchaseOfEquity PaymentsToAcquireOrRedeemEntitysShares
    labels:
      - (re)?purchases? (\w+ ){0,5}(stock|shares|common units)|(acquisitions?|acquire|reacquire) (\w+ ){0,3}(stock|shares)
      - (stock|shares?) (\w+ )?(repurchases?|repurchased|purchased|acquired?|reacquired|buy ?backs?)|treasury (stock|shares?) purchases?
      - (acquisitions?|(re)?purchases?) of (treasury units|(own )?equity instruments)|reacquisition of (\w+ )?(equity|stock|shares)
    not_concepts: [tax withholding, preferred, minority, noncontrolling]
    unless:
      - ^(?!.*common).*(preferred|preference)|non ?controlling|minority|subsidiar\w+|^(net )?(proceeds|issuances?|sales?)
      - ^(?!.*(repurchases? of (common )?(stock|shares) and|program)).*(tax(es)?|withh[eo]ld\w*)|net share settlements?
      - purchase plans?|^(?!.* and ).*warrants?|^(?!.*(stock|shares?)).*options?
    maybe:
      - '^(?!.*(debt|borrowings|notes|agreements?|debentures|bonds|preferred|non ?controlling)).*(repurchases?|retirement of common)'
      - '^(?!.*(sales|issu\w+|department)).*treasury (stock|shares|units)|shares for treasury|(purchases?|redemptions?) of (\w+ ){0,2}units'
    zero: true

  short_term_investments:
    statement: balance
    places: [current_assets]
    concepts: >-
      ShortTermInvestments MarketableSecuritiesCurrent AvailableForSaleSecuritiesCurrent OtherShortTermInvestments
      HeldToMaturitySecuritiesCurrent AvailableForSaleSecuritiesDebtSecuritiesCurrent TradingSecuritiesCurrent
      DebtSecuritiesAvailableForSaleExcludingAccruedInterestCurrent DebtSecuritiesCurrent CurrentInvestments
    labels:
      - (short term|marketable|temporary) (\w+ ){0,2}(investments?|securities)
      - ^(current |other )?investments?( securities| current)?( at (fair value|cost|market))?$
      - (available for sale|held to maturity|trading) (\w+ )?(securities|investments|assets)|securities available for sale
      - ^(short term |bank )?(time|term) deposits|certificates? of deposits?
    unless: [cash, restricted, pledged, collateral, loaned, lending, trust, 'clients?', 'customers?', segregated]
    maybe:
      - '^(?!.*(restricted|clients?|customers?|collateral|receivable|income|fees|leases|held for)).*(investments?|securities)'

  # The note on property often has the standard concept, on a subtotal that leaves out software or leased assets.
  ppe_net:
    statement: balance
    places: [other_assets, unclassified_assets]
    whole: true
    concepts: >-
      PropertyPlantAndEquipmentNet
      PropertyPlantAndEquipmentAndFinanceLeaseRightOfUseAssetAfterAccumulatedDepreciationAndAmortization
    labels: ['^(total |net )?(property|premises) (\w+ ){0,3}(equipment|software)( \w+){0,4}$']
    unless: ['non ?utility', ^other, gross, cost, held for sale, discontinued, 'deposits?']
    not_concepts: [gross, other$]

  receivables:
    statement: balance
    places: [current_assets, unclassified_assets]
    concepts: >-
      AccountsReceivableNetCurrent ReceivablesNetCurrent AccountsNotesAndLoansReceivableNetCurrent AccountsReceivableNet
      AccountsAndOtherReceivablesNetCurrent AccountsAndNotesReceivableNet AccountsReceivableGrossCurrent
      AllowanceForDoubtfulAccountsReceivableCurrent ContractWithCustomerReceivableAfterAllowanceForCreditLossCurrent
      CurrentTradeReceivables TradeAndOtherCurrentReceivables
    labels:
      - ^(total |net )?(trade |customer )?(accounts )?(and (notes|other) )?receivables?( net| trade| trade net| customers?)?$
      - ^(trade|customers?)( \w+){0,3} receivables?|^notes and accounts receivable|^allowances? for (doubtful|uncollectible)
    not_concepts: [^other, related part\w+, 'tax(es)?', loans and leases]
    unless:
      - ^(?!.*trade).*(related part\w+|affiliate\w*|tax(es)?|financing|vendor|settlement|interest)|finance
      - ^other|^(accounts )?receivables? other|^unbilled|non trade|^notes receivable|^accrued|^miscellaneous
    maybe: ['^(accounts|trade|customer) (\w+ )*receivables?', 'oil and gas (\w+ )*receivables?']

  inventory:
    statement: balance
    places: [current_assets, unclassified_assets]
    whole: true
    concepts: >-
      InventoryNet InventoryNetOfAllowancesCustomerAdvancesAndProgressBillings RetailRelatedInventoryMerchandise
      RetailRelatedInventory EnergyRelatedInventory AirlineRelatedInventory InventoryFinishedGoods InventoryWorkInProcess
      InventoryRawMaterials InventoryRawMaterialsAndSupplies InventoryGross InventoryLIFOReserve Inventories
      InventoryFinishedGoodsNetOfReserves InventoryWorkInProcessNetOfReserves InventoryRawMaterialsNetOfReserves
      EnergyRelatedInventoryCoal EnergyRelatedInventoryGasStoredUnderground EnergyRelatedInventoryNaturalGasInStorage
      EnergyRelatedInventoryOtherFossilFuel EnergyRelatedInventoryPetroleum OtherInventorySupplies
    names: [inventory|inventories]
    labels:
      - inventory|inventories|inventoried|^crude oil|merchandise$|raw materials?|work in (process|progress)|finished (goods|products)|lifo reserve
      - ^(?!.*long term).*stockpiles|^(finished |refined )?products?$
      - materials (and )?supplies|(^|and |operating )supplies$|parts (\w+ )?and supplies|^(fossil )?fuel( stock| oil| supplies)?( at \w+ cost)?$|(gas|propane) (\w+ )?(in storage|stored)|stored gas
    unless: [prepaid, 'receivables?', securities, not owned, deferred, financial instruments]

  gross_loans:
    statement: balance
    places: [unclassified_assets]
    concepts: >-
      FinancingReceivableExcludingAccruedInterestBeforeAllowanceForCreditLoss LoansAndLeasesReceivableNetOfDeferredIncome
    labels: ['^(total )?loans( and leases)?( held for investment)?$']
    not_concepts: [after allowance, net reported]
    unless: [held for sale, allowance, ^net, net$]
    whole: true

  # The parts of debt. metrics/statements/debt.py joins them with what the notes add.
  finance_leases:
    statement: balance
    places: [current_liabilities, other_liabilities]
    concepts: >-
      FinanceLeaseLiability FinanceLeaseLiabilityCurrent FinanceLeaseLiabilityNoncurrent CapitalLeaseObligations
      CapitalLeaseObligationsCurrent CapitalLeaseObligationsNoncurrent LeaseLiabilities CurrentLeaseLiabilities
      NoncurrentLeaseLiabilities
    labels: ['(finance|financing|capital|capitalized) leases?']
    unless: [debt, borrowings, notes, 'loans?', operating, other]

  borrowings:
    statement: balance
    places: [current_liabilities, other_liabilities]
    besides: [finance_leases]
    concepts: >-
      DebtCurrent LongTermDebtAndCapitalLeaseObligationsCurrent LongTermDebtCurrent ShortTermBorrowings CommercialPaper
      LongTermDebtAndCapitalLeaseObligations LongTermDebtNoncurrent DebtAndCapitalLeaseObligations LongTermDebt
      DebtLongtermAndShorttermCombinedAmount LongTermDebtAndCapitalLeaseObligationsIncludingCurrentMaturities
      ShortTermBankLoansAndNotesPayable OtherShortTermBorrowings LinesOfCreditCurrent NotesPayableCurrent
      SeniorNotesCurrent SecuredDebtCurrent UnsecuredDebtCurrent LoansPayableCurrent NotesPayableToBankCurrent
      NotesAndLoansPayableCurrent OtherLongTermDebtCurrent LongTermNotesPayable SeniorLongTermNotes SecuredLongTermDebt
      UnsecuredLongTermDebt LongTermLineOfCredit LongTermLoansPayable LongTermLoansFromBank LongTermNotesAndLoans
      SubordinatedLongTermDebt OtherLongTermDebtNoncurrent SeniorNotes NotesPayable UnsecuredDebt SecuredDebt LineOfCredit
      LoansPayable NotesAndLoansPayable ConvertibleDebt ConvertibleNotesPayable ConvertibleDebtCurrent SubordinatedDebt
      ConvertibleNotesPayableCurrent ConvertibleDebtNoncurrent ConvertibleLongTermNotesPayable JuniorSubordinatedNotes
      AdvancesFromFederalHomeLoanBanks OtherLongTermDebt OtherBorrowings SecuritiesSoldUnderAgreementsToRepurchase
      FederalFundsPurchased FederalFundsPurchasedAndSecuritiesSoldUnderAgreementsToRepurchase
      Borrowings LongtermBorrowings ShorttermBorrowings CurrentPortionOfLongtermBorrowings
      CurrentBorrowingsAndCurrentPortionOfNoncurrentBorrowings
    labels:
      - debts?|borrowings?|borrowed|indebtedness|debentures?|bonds|commercial paper|notes|note payable|loans?|mortgages?
      - lines? of credit|credit (facility|facilities|lines?|agreement)|revolver|bank overdrafts?
      - repurchase agreements|agreements to repurchase|federal funds purchased|(home loan bank|fhlb\w*) advances|advances from (the )?federal
      - current (maturities|installments)
    unless:
      - ^(accrued )?interest|^investments? in|^trade|^other (non ?current |long term |current )?liabilities
      - ^(?!.*(debt|borrowings|notes payable|credit facility)).*(warrants?|operating leases?|deposits|receivable|reserves?|pension|retirement)
      - ^(?!.*repurchase).*securities (loan|loaned|lending)|derivatives?$|^derivatives?|allowance
      - ^(?!.*(debt|borrowings)).*(accounts|trade) (and notes )?payable|^(trade )?notes and accounts payable|^accounts payable and
      - esop|stock subscription|guarantee\w*|contingenc\w+|commitments|deferred (tax|revenue|income)|preferred stock|capitalization|equity$
    maybe:
      - ^(?!.*(guarantee|payable)).*financings?|non ?recourse|trust preferred|(capital|finance) leases?
      - securiti[sz]ations?|overdrafts?|due to (banks?|related|affiliates?|parent|officers?|directors?|shareholders?|stockholders?)
      - ^(current portion of )?long term obligations|notes and accounts payable|accounts and notes payable|mandatorily redeemable|floor ?plan|advances from (related|officers?|directors?|shareholders?|stockholders?)
    zero: true

# A bank tags its regulatory capital twice or more: for the group and for its main bank, and by each approach to
# risk weights. Company facts then has none of it. These members mark the group's figure by the standardised approach.
group_members: >-
  ParentCompanyMember ConsolidatedEntitiesMember BaselIIIMember BaselIIIStandardizedMember StandardizedApproachMember
by_member:
  common_equity_tier_1_capital:
    concepts: CommonEquityTierOneCapital
    names: ['^common equity tier ?(1|one) ?(risk based )?capital$']
  tier_1_capital: {concepts: TierOneRiskBasedCapital}
  total_regulatory_capital: {concepts: Capital}
  risk_weighted_assets: {concepts: RiskWeightedAssets}
  stated_cet1_ratio:
    concepts: CommonEquityTierOneCapitalRatio
    names: ['^common equity tier ?(1|one) ?(risk based )?capital ?(ratio|to risk weighted assets)$']
  stated_tier_1_ratio: {concepts: TierOneRiskBasedCapitalToRiskWeightedAssets}
  stated_total_capital_ratio: {concepts: CapitalToRiskWeightedAssets}
  stated_tier_1_leverage_ratio: {concepts: TierOneLeverageCapitalToAverageAssets}
