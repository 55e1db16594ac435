revenue:
  title: Revenue
  description: >-
    The top line: all operating revenue, net of returns and discounts. For a bank it is net of interest
    expense.
  statement: income
  kind: flow
  choose: checked
  whole: true
  never_negative: true
  aliases: [sales, net sales, revenues, total revenue, top line, net revenue, operating revenue, net operating revenue]
  labels:
    - Total revenues
    - Net revenues
    - Total net sales
    - Total net revenue
    - Total net revenues
    - Operating revenues
    - Total operating revenues
    - Sales revenue
    - Total sales
    - Turnover
    - Revenue from operations
  us-gaap:
    - RevenuesNetOfInterestExpense
    - InterestIncomeExpenseNet + NoninterestIncome
    - use: Revenues
      unless: [RevenuesNetOfInterestExpense, NoninterestExpense]  # a bank's is before interest expense
    - use: Revenues
      unless: [RevenuesNetOfInterestExpense, NoninterestIncome]
    - RegulatedAndUnregulatedOperatingRevenue
    - SalesRevenueNet
    - RevenueFromContractWithCustomerExcludingAssessedTax + RevenueNotFromContractWithCustomer?
    - RevenueFromContractWithCustomerIncludingAssessedTax + RevenueNotFromContractWithCustomer?
    - {use: RevenueFromContractWithCustomerExcludingAssessedTax, role: challenger}
    - RealEstateRevenueNet
    - HealthCareOrganizationRevenue
    - SalesRevenueGoodsNet? + SalesRevenueServicesNet?
    - use: OperatingLeaseLeaseIncome + RevenueFromContractWithCustomerExcludingAssessedTax?
      role: fallback
      note: is lease income plus contract revenue, as the filing tags no total
    - use: InterestIncomeExpenseNet
      unless: [OperatingIncomeLoss, GrossProfit, CostOfRevenue, CostOfGoodsAndServicesSold, NoninterestExpense]
      role: fallback
      note: is net interest income, as the filing tags no other total
    # Before 2018 each trade had a concept of its own, which may be the top line or one part of it.
    - {use: RegulatedOperatingRevenue, role: challenger}
    - {use: ElectricUtilityRevenue, role: challenger}
    - {use: OilAndGasRevenue, role: challenger}
    - {use: RefiningAndMarketingRevenue, role: challenger}
    - {use: GasGatheringTransportationMarketingAndProcessingRevenue, role: challenger}
    - {use: RevenueMineralSales, role: challenger}
    - {use: ContractsRevenue, role: challenger}
    - {use: HomeBuildingRevenue, role: challenger}
    - {use: FoodAndBeverageRevenue, role: challenger}
    - {use: RevenueFromLeasedAndOwnedHotels, role: challenger}
    - {use: FinancialServicesRevenue, role: challenger}
    - {use: TechnologyServicesRevenue, role: challenger}
    - {use: LicensesRevenue, role: challenger}
  ifrs-full:
    - {use: RevenueAndOperatingIncome, beside: InterestRevenueExpense, unless: Revenue}  # a bank's
    - Revenue
    - RevenueFromContractsWithCustomers
  derive:
    - gross_profit + cost_of_revenue
  lseg: TR.F.TotRevenue

product_revenue:
  title: Product revenue
  description: >-
    Revenue from goods, where it is a line of its own. Filings since 2018 give it as a product segment
    instead.
  statement: income
  kind: flow
  aliases: [product sales, sales of goods]
  us-gaap: [SalesRevenueGoodsNet]
  ifrs-full: [RevenueFromSaleOfGoods]

service_revenue:
  title: Service revenue
  description: >-
    Revenue from services, where it is a line of its own. Filings since 2018 give it as a product segment
    instead.
  statement: income
  kind: flow
  aliases: [services revenue, service sales]
  us-gaap: [SalesRevenueServicesNet]
  ifrs-full: [RevenueFromRenderingOfServices]

cost_of_revenue:
  title: Cost of revenue
  description: >-
    What the goods and services sold in the period cost. Depreciation is in or out as the company presents it.
  statement: income
  kind: flow
  never_negative: true
  choose: largest
  sign: cost
  aliases: [COGS, cost of goods sold, cost of sales, COS, cost of goods]
  labels:
    - Total cost of sales
    - Costs of goods sold
    - Cost of revenues
    - Total cost of revenue
    - Total cost of revenues
    - Cost of goods and services sold
    - Cost of products sold
  not_for: [bank, insurer]
  us-gaap:
    - CostOfRevenue
    - CostOfGoodsAndServicesSold
    - CostOfGoodsSold? + CostOfServices?
    - CostOfGoodsAndServiceExcludingDepreciationDepletionAndAmortization
    - CostOfGoodsSoldExcludingDepreciationDepletionAndAmortization?
      + CostOfServicesExcludingDepreciationDepletionAndAmortization?
  ifrs-full: [CostOfSales]
  derive: [revenue - gross_profit]
  lseg: TR.F.CostOfOpRev

excise_taxes:
  title: Excise taxes
  description: Excise and sales taxes that the company counts in its revenue and charges as a cost.
  statement: notes
  kind: flow
  sign: cost
  aliases: [excise tax, excise duties]
  us-gaap: [ExciseAndSalesTaxes]

cost_of_products:
  title: Cost of products
  description: >-
    The part of cost of revenue that belongs to goods, where it is a line of its own (filings up to 2018).
  statement: income
  kind: flow
  sign: cost
  aliases: [product costs, cost of product revenue, cost of products sold]
  not_for: [bank, insurer]
  nearest: cost_of_revenue
  us-gaap: [CostOfGoodsSold]

cost_of_services:
  title: Cost of services
  description: >-
    The part of cost of revenue that belongs to services, where it is a line of its own (filings up to 2018).
  statement: income
  kind: flow
  sign: cost
  aliases: [cost of service revenue, service costs]
  not_for: [bank, insurer]
  nearest: cost_of_revenue
  us-gaap: [CostOfServices]

gross_profit:
  title: Gross profit
  description: Revenue less cost of revenue and, at a health plan, less medical costs.
  statement: income
  kind: flow
  aliases: [gross income, GP]
  labels: [Total gross profit, Gross profit (loss)]
  not_for: [bank, insurer]
  us-gaap: [GrossProfit]
  ifrs-full: [GrossProfit]
  derive: [revenue - cost_of_revenue]
  lseg: TR.F.GrossProfIndPropTot

research_and_development:
  title: Research and development
  description: Research and development charged to income. Capitalised development is out.
  statement: income
  kind: flow
  choose: checked
  never_negative: true
  sign: cost
  aliases: [R&D, R&D expense, research and development expense]
  labels: [Research and development expenses, Research & development, R&D expenses]
  us-gaap:
    - ResearchAndDevelopmentExpenseExcludingAcquiredInProcessCost
    - ResearchAndDevelopmentExpense
    - ResearchAndDevelopmentExpenseSoftwareExcludingAcquiredInProcessCost
  ifrs-full: [ResearchAndDevelopmentExpense]
  lseg: TR.F.RnD

selling_and_marketing:
  title: Selling and marketing
  description: >-
    The cost of selling and promoting, where it is shown apart from general and administrative expense.
  statement: income
  kind: flow
  sign: cost
  aliases: [sales and marketing, S&M, selling expense, selling expenses]
  labels: [Sales & marketing, Selling and marketing expenses, Sales and marketing expenses]
  us-gaap:
    - SellingAndMarketingExpense
    - SellingExpense
  ifrs-full:
    - SalesAndMarketingExpense
    - SellingExpense

marketing_expense:
  title: Marketing expense
  description: The cost of marketing alone, advertising included.
  statement: income
  kind: flow
  sign: cost
  aliases: [marketing, marketing spend]
  labels: [Marketing expenses]
  us-gaap:
    - MarketingExpense
    - MarketingAndAdvertisingExpense

general_and_administrative:
  title: General and administrative
  description: The cost of running the company, where it is shown apart from selling expense.
  statement: income
  kind: flow
  sign: cost
  aliases: [G&A, G&A expense, administrative expenses]
  labels: [General and administrative expenses, General & administrative]
  us-gaap: [GeneralAndAdministrativeExpense]
  ifrs-full:
    - GeneralAndAdministrativeExpense
    - AdministrativeExpense

sga:
  title: Selling, general and administrative
  description: >-
    Selling, marketing, general and administrative expense together. Research and development is out.
  statement: income
  kind: flow
  choose: checked
  never_negative: true
  sign: cost
  aliases: [SG&A expense, selling general and administrative expense, SG&A]
  labels: [Selling general and administrative expenses, Selling general & administrative, SG&A expenses]
  nearest: operating_expenses
  us-gaap:
    - SellingGeneralAndAdministrativeExpense
    - use: GeneralAndAdministrativeExpense + SellingAndMarketingExpense
      unless: SellingGeneralAndAdministrativeExpense
    - use: GeneralAndAdministrativeExpense + SellingExpense + MarketingExpense?
      unless: SellingGeneralAndAdministrativeExpense
    - use: GeneralAndAdministrativeExpense + MarketingExpense
      unless: SellingGeneralAndAdministrativeExpense
    - use: GeneralAndAdministrativeExpense
      unless: SellingGeneralAndAdministrativeExpense
      note: is general and administrative expense, as the statement shows no selling expense apart
    - use: OtherSellingGeneralAndAdministrativeExpense
      unless: [SellingGeneralAndAdministrativeExpense, GeneralAndAdministrativeExpense, LaborAndRelatedExpense]
      note: is tagged as other selling, general and administrative expense, so some may be on other lines
  ifrs-full:
    - SellingGeneralAndAdministrativeExpense
    - AdministrativeExpense + DistributionCosts
  derive: [selling_and_marketing + general_and_administrative]
  lseg: TR.F.SGAExclRnD

advertising:
  title: Advertising
  description: Advertising charged to income, whichever line holds it.
  statement: notes
  kind: flow
  sign: cost
  aliases: [advertising expense, advertising costs, ad spend]
  us-gaap: [AdvertisingExpense]
  ifrs-full: [AdvertisingExpense]

staff_costs:
  title: Staff costs
  description: Salaries, wages and benefits, where the company reports expenses by nature.
  statement: income
  kind: flow
  sign: cost
  aliases:
    [labor costs, labour costs, compensation and benefits, personnel expenses, salaries and wages,
     compensation expense]
  labels: [Salaries and employee benefits, Salaries wages and benefits, Employee benefits expense]
  us-gaap: [LaborAndRelatedExpense]
  ifrs-full: [EmployeeBenefitsExpense]

restructuring:
  title: Restructuring
  description: Charges for severance, closures and other exit activities.
  statement: income
  kind: flow
  sign: cost
  aliases: [restructuring charges, restructuring costs, restructuring expense]
  us-gaap:
    - RestructuringCharges
    - RestructuringCosts
  ifrs-full: [ExpenseOfRestructuringActivities]

impairment:
  title: Asset impairment
  description: >-
    Write-downs of assets, as the company totals them. Some companies count goodwill here and others show it
    apart.
  statement: income
  kind: flow
  sign: cost
  aliases: [impairment charges, impairments, asset impairment charges]
  labels: [Impairment of assets, Impairment losses]
  us-gaap: [AssetImpairmentCharges]
  ifrs-full:
    - ImpairmentLossRecognisedInProfitOrLoss
    - ImpairmentLoss

goodwill_impairment:
  title: Goodwill impairment
  description: The write-down of goodwill in the period.
  statement: income
  kind: flow
  sign: cost
  aliases: [impairment of goodwill, goodwill write-down]
  us-gaap: [GoodwillImpairmentLoss]
  ifrs-full: [ImpairmentLossRecognisedInProfitOrLossGoodwill]

gain_on_business_sales:
  title: Gain on sales of businesses
  description: The gain before tax on selling businesses that are not discontinued operations. A loss is negative.
  statement: notes
  kind: flow
  us-gaap: [GainLossOnSaleOfBusiness]

unusual_items:
  title: Unusual items
  description: >-
    Gains and losses on disposals, impairments and restructuring that are printed as lines above operating income.
    A gain is positive and a charge negative. It needs the printed statement; company facts cannot place a figure.
  statement: income
  kind: flow
  aliases: [one-off items, exceptional items, non-recurring items]

operating_expenses:
  title: Operating expenses
  description: The expenses between gross profit and operating income. Cost of revenue is out.
  statement: income
  kind: flow
  never_negative: true
  choose: checked
  sign: cost
  aliases: [opex, total operating expenses, operating costs]
  labels: [Operating expense]
  us-gaap:
    - OperatingExpenses
    # Some companies count cost of revenue among their operating expenses.
    - {use: OperatingExpenses - CostOfRevenue, role: challenger}
    - {use: OperatingExpenses - CostOfGoodsAndServicesSold, role: challenger}
    - {use: "OperatingExpenses - CostOfGoodsSold - CostOfServices?", role: challenger}
  ifrs-full: [OperatingExpenseExcludingCostOfSales]
  derive:
    - gross_profit - operating_income
    - use: total_costs_and_expenses
      unless: [cost_of_revenue, gross_profit]
      note: is all operating costs, as the company shows no cost of revenue apart
  lseg: TR.F.OpExpnTot - TR.F.CostOfOpRev

total_costs_and_expenses:
  title: Total costs and expenses
  description: Cost of revenue and operating expenses together.
  statement: income
  kind: flow
  sign: cost
  aliases: [total costs, total expenses, costs and expenses]
  labels: [Total operating costs and expenses]
  us-gaap:
    - CostsAndExpenses
    - BenefitsLossesAndExpenses
  derive: [revenue - operating_income]
  lseg: TR.F.OpExpnTot

operating_income:
  title: Operating income
  description: Profit from operations as the company reports it, before non-operating items, interest and tax.
  statement: income
  kind: flow
  aliases:
    [operating profit, income from operations, operating earnings, OI, income from operating activities,
     income from ops]
  labels:
    - Operating income (loss)
    - Income (loss) from operations
    - Operating loss
    - Loss from operations
    - Total operating income
    - Profit from operations
  not_for: [bank, insurer]
  nearest: pretax_income
  us-gaap:
    - OperatingIncomeLoss
    - use: GrossProfit - OperatingExpenses
      note: is gross profit less operating expenses, as the filing tags no operating income
  ifrs-full: [ProfitLossFromOperatingActivities]

stated_ebitda:
  title: EBITDA as stated
  description: The EBITDA row of your own statements, however it was defined. Filings have no such line.
  kind: flow
  labels: [EBITDA]

interest_income:
  title: Interest income
  description: Interest earned on cash, investments and loans, with dividends where the two share a line.
  statement: income
  kind: flow
  choose: checked
  aliases: [finance income, interest revenue]
  labels:
    - Total interest income
    - Interest and dividend income
    - Total interest and dividend income
    - Interest receivable and similar income
    - Other interest receivable and similar income
  us-gaap:
    - InterestAndDividendIncomeOperating
    - InvestmentIncomeInterest
    - InvestmentIncomeInterestAndDividend
    - InterestIncomeOperating
  ifrs-full:
    - RevenueFromInterest
    - FinanceIncome

interest_expense:
  title: Interest expense
  description: >-
    Interest charged to income, after any that was capitalised and before interest income. For a bank it
    includes interest on deposits.
  statement: income
  kind: flow
  never_negative: true
  sign: cost
  aliases: [finance costs, interest costs, interest charges]
  labels:
    - Total interest expense
    - Interest expenses
    - Interest and debt expense
    - Interest payable and similar charges
    - Interest payable and similar expenses
  nearest: net_interest_expense
  us-gaap:
    - InterestExpense
    - InterestExpenseNonoperating? + InterestExpenseOperating?
    - InterestAndDebtExpense
    - {use: InterestExpenseDebt, unless: RealEstateInventoryCapitalizedInterestCostsIncurred}
    - use: InterestExpenseDebt
      note: is from the note on debt, and may be before the interest that was capitalised in inventory
    - InterestCostsIncurred - InterestCostsCapitalized
    - InterestCostsIncurred - InterestCostsCapitalizedAdjustment
  ifrs-full:
    - InterestExpense
    - FinanceCosts
  lseg: TR.F.IntrExpn

net_interest_expense:
  title: Net interest expense
  description: >-
    Non-operating interest expense less interest income. Negative when the company earns more interest than it
    pays.
  statement: income
  kind: flow
  sign: cost
  choose: checked
  aliases: [net finance costs]
  labels: [Interest expense net]
  not_for: [bank]
  us-gaap:
    - -InterestIncomeExpenseNonoperatingNet
    # Filers often give a net expense the sign of income, or the concept that is meant for banks.
    - {use: InterestIncomeExpenseNonoperatingNet, role: challenger}
    - {use: -InterestIncomeExpenseNet, role: challenger}
    - {use: InterestIncomeExpenseNet, role: challenger}
  ifrs-full: [-FinanceIncomeCost]
  derive: [interest_expense - interest_income]

other_nonoperating_income:
  title: Other non-operating income
  description: Non-operating gains less losses that have no line of their own.
  statement: income
  kind: flow
  aliases: [other income]
  labels: [Other income (expense) net, Other income (expense), Other income net]
  us-gaap:
    - OtherNonoperatingIncomeExpense
    - {use: NonoperatingIncomeExpense, role: challenger}
  lseg: TR.F.OthNonOpIncExpnTot

nonoperating_income:
  title: Non-operating income
  description: >-
    Everything between operating income and pre-tax income, net. Negative when the expenses are larger.
  statement: income
  kind: flow
  aliases: [non-operating items, total non-operating income, non-operating expenses]
  labels: [Total other income (expense) net, Total other income (expense), Non-operating income (expense)]
  not_for: [bank, insurer]
  us-gaap: [NonoperatingIncomeExpense]
  derive:
    # Many companies give the concept to a line that leaves interest out.
    - {use: pretax_income - operating_income, role: challenger}

pretax_income:
  title: Pre-tax income
  description: >-
    Income from continuing operations before income tax and minorities. Where the filing gives it both before
    and after equity-method income, it is the figure after.
  statement: income
  kind: flow
  choose: checked
  aliases:
    [EBT, PBT, pre-tax profit, profit before tax, income before taxes, earnings before taxes, pre-tax earnings, IBT,
     income before income taxes, earnings before income taxes, profit before income taxes, income before tax,
     earnings before tax]
  labels:
    - Income before income taxes
    - Income before provision for income taxes
    - Income (loss) before income taxes
    - Earnings before income taxes
    - Income before tax
    - Loss before income taxes
    - Profit before taxation
    - Profit on ordinary activities before taxation
    - Profit on ordinary activities before tax
    - Net profit before tax
    - Net income before taxes
  us-gaap:
    - IncomeLossFromContinuingOperationsBeforeIncomeTaxesMinorityInterestAndIncomeLossFromEquityMethodInvestments
    - IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest
    - use: IncomeLossFromContinuingOperationsBeforeIncomeTaxesDomestic
        + IncomeLossFromContinuingOperationsBeforeIncomeTaxesForeign
      unless:
        - IncomeLossFromContinuingOperationsBeforeIncomeTaxesMinorityInterestAndIncomeLossFromEquityMethodInvestments
        - IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest
  ifrs-full: [ProfitLossBeforeTax]
  derive: [income_continuing_operations + income_tax]
  lseg: TR.F.IncBefTax

income_tax:
  title: Income tax
  description: Current and deferred tax on income from continuing operations. A benefit is negative.
  statement: income
  kind: flow
  sign: cost
  aliases:
    [income tax expense, tax expense, provision for income taxes, tax provision, income taxes, taxes, tax,
     income tax provision]
  labels:
    - Income tax expense (benefit)
    - Income tax provision
    - Provision for (benefit from) income taxes
    - Taxation
    - Tax on profit
    - Tax on profit on ordinary activities
    - Corporation tax charge
  us-gaap:
    - IncomeTaxExpenseBenefit
    - IncomeTaxExpenseBenefitContinuingOperations
    - CurrentIncomeTaxExpenseBenefit + DeferredIncomeTaxExpenseBenefit
  ifrs-full: [IncomeTaxExpenseContinuingOperations]
  lseg: TR.F.IncTax

current_income_tax:
  title: Current income tax
  description: The part of the tax charge that is payable for the period.
  statement: notes
  kind: flow
  sign: cost
  aliases: [current tax, current tax expense]
  us-gaap:
    - CurrentIncomeTaxExpenseBenefit
    - CurrentFederalTaxExpenseBenefit + CurrentStateAndLocalTaxExpenseBenefit
      + CurrentForeignTaxExpenseBenefit
  ifrs-full:
    - CurrentTaxExpenseIncomeAndAdjustmentsForCurrentTaxOfPriorPeriods
    - CurrentTaxExpenseIncome

equity_method_income:
  title: Equity-method income
  description: The company's share of the profit of associates and joint ventures.
  statement: income
  kind: flow
  aliases:
    [equity income, share of profit of associates, equity in earnings of affiliates, equity earnings,
     equity in earnings]
  labels: [Income from equity method investments]
  us-gaap: [IncomeLossFromEquityMethodInvestments]
  ifrs-full:
    - ShareOfProfitLossOfAssociatesAndJointVenturesAccountedForUsingEquityMethod
    - ShareOfProfitLossOfAssociatesAccountedForUsingEquityMethod?
      + ShareOfProfitLossOfJointVenturesAccountedForUsingEquityMethod?

income_continuing_operations:
  title: Income from continuing operations
  description: Profit after tax and before discontinued operations, with the minorities' share in.
  statement: income
  kind: flow
  aliases:
    [earnings from continuing operations, profit from continuing operations, net income from continuing operations,
     continuing income]
  labels: [Income (loss) from continuing operations]
  us-gaap: [IncomeLossFromContinuingOperationsIncludingPortionAttributableToNoncontrollingInterest]
  ifrs-full: [ProfitLossFromContinuingOperations]
  derive:
    - net_income_including_minorities - income_discontinued_operations?

income_discontinued_operations:
  title: Income from discontinued operations
  description: Profit after tax of businesses sold or held for sale, with gains on their disposal.
  statement: income
  kind: flow
  aliases: [discontinued operations]
  labels: [Income (loss) from discontinued operations net of tax, Discontinued operations net of tax]
  us-gaap:
    - IncomeLossFromDiscontinuedOperationsNetOfTax
    - IncomeLossFromDiscontinuedOperationsNetOfTaxAttributableToReportingEntity
      + IncomeLossFromDiscontinuedOperationsNetOfTaxAttributableToNoncontrollingInterest?
  ifrs-full: [ProfitLossFromDiscontinuedOperations]
  lseg: TR.F.DiscOpsNetOfTaxTot

net_income_including_minorities:
  title: Net income including minorities
  description: The whole group's profit after tax, before the minorities' share is taken out.
  statement: income
  kind: flow
  aliases: [consolidated net income, net income including noncontrolling interests, group profit]
  labels: [Profit for the year, Profit for the period, Profit for the financial year]
  us-gaap: [ProfitLoss]
  ifrs-full: [ProfitLoss]
  derive:
    - net_income + minority_income?

minority_income:
  title: Minorities' share of income
  description: The profit that belongs to outside shareholders of subsidiaries, redeemable interests included.
  statement: income
  kind: flow
  aliases:
    [net income attributable to noncontrolling interests, minority interest in earnings, net income attributable to NCI,
     minority income]
  labels:
    - Net income attributable to noncontrolling interest
    - "Less: net income attributable to noncontrolling interests"
  us-gaap:
    - NetIncomeLossAttributableToNoncontrollingInterest
    - NetIncomeLossAttributableToNonredeemableNoncontrollingInterest?
      + NetIncomeLossAttributableToRedeemableNoncontrollingInterest?
    - IncomeLossFromContinuingOperationsAttributableToNoncontrollingEntity
      + IncomeLossFromDiscontinuedOperationsNetOfTaxAttributableToNoncontrollingInterest?
    - MinorityInterestInNetIncomeLossOperatingPartnerships? + MinorityInterestInNetIncomeLossJointVenturePartners?
  ifrs-full: [ProfitLossAttributableToNoncontrollingInterests]

net_income:
  title: Net income
  description: >-
    Profit after tax that belongs to the parent's shareholders: after minorities, before preferred dividends.
  statement: income
  kind: flow
  choose: checked
  aliases:
    [net profit, net earnings, earnings, profit, bottom line, profit after tax, net income attributable to shareholders,
     NI, NP, net income attributable to the company, net earnings attributable to shareholders,
     net income attributable to stockholders, net income attributable to shareowners, net income attributable to parent]
  labels:
    - Net income (loss)
    - Net loss
    - Net earnings (loss)
    - Net income attributable to parent
    - Profit attributable to owners of the parent
    - Profit after taxation
    - Net profit after tax
  us-gaap:
    - NetIncomeLoss
    - use: ProfitLoss - NetIncomeLossAttributableToNoncontrollingInterest
      unless: NetIncomeLoss
    - use: ProfitLoss - NetIncomeLossAttributableToNoncontrollingInterest
        - NetIncomeLossAttributableToRedeemableNoncontrollingInterest
      unless: NetIncomeLoss
      role: challenger
    - use: NetIncomeLossAvailableToCommonStockholdersBasic + PreferredStockDividendsAndOtherAdjustments
      unless: [NetIncomeLoss, NetIncomeLossAttributableToNoncontrollingInterest]
    - use: NetIncomeLossAvailableToCommonStockholdersBasic + PreferredStockDividendsIncomeStatementImpact?
        + ParticipatingSecuritiesDistributedAndUndistributedEarningsLossBasic
      unless:
        [NetIncomeLoss, NetIncomeLossAttributableToNoncontrollingInterest, PreferredStockDividendsAndOtherAdjustments]
    - use: NetIncomeLossAvailableToCommonStockholdersBasic + PreferredStockDividendsIncomeStatementImpact?
        + UndistributedEarningsLossAllocatedToParticipatingSecuritiesBasic?
      unless:
        - NetIncomeLoss
        - NetIncomeLossAttributableToNoncontrollingInterest
        - PreferredStockDividendsAndOtherAdjustments
        - ParticipatingSecuritiesDistributedAndUndistributedEarningsLossBasic
    - use: NetIncomeLossAvailableToCommonStockholdersBasic + PreferredStockDividendsIncomeStatementImpact?
      unless: [NetIncomeLoss, ProfitLoss, PreferredStockDividendsAndOtherAdjustments]
    # A minority share too small for the statement may be given in a note alone; EPS then shows what was printed.
    - use: ProfitLoss
      unless: [NetIncomeLoss, NetIncomeLossAvailableToCommonStockholdersBasic]
      role: challenger
  ifrs-full:
    - ProfitLossAttributableToOwnersOfParent
    - use: ProfitLossAttributableToOrdinaryEquityHoldersOfParentEntity
      unless: [ProfitLossAttributableToOwnersOfParent, ProfitLossAttributableToNoncontrollingInterests]
  derive:
    - net_income_including_minorities - minority_income?
  lseg: TR.F.NetIncAfterMinIntr

preferred_dividends:
  title: Preferred dividends
  description: Dividends on preferred stock that are deducted to reach income to common shareholders.
  statement: income
  kind: flow
  sign: cost
  aliases: [preferred stock dividends, preference dividends]
  us-gaap:
    - PreferredStockDividendsIncomeStatementImpact
    - PreferredStockDividendsAndOtherAdjustments
    - DividendsPreferredStock
    - DividendsPreferredStockCash

net_income_to_common:
  title: Net income to common shareholders
  description: >-
    Net income less preferred dividends and the share of participating securities: the numerator of basic EPS.
  statement: income
  kind: flow
  aliases:
    [net income available to common shareholders, earnings to common, net income attributable to common shareholders,
     net income attributable to common stockholders, common net income]
  labels:
    - Net income attributable to common stockholders
    - Net income applicable to common stockholders
    - Net income attributable to common shareholders
  us-gaap:
    - NetIncomeLossAvailableToCommonStockholdersBasic
    - NetIncomeLoss - PreferredStockDividendsIncomeStatementImpact?
      - UndistributedEarningsLossAllocatedToParticipatingSecuritiesBasic
  ifrs-full: [ProfitLossAttributableToOrdinaryEquityHoldersOfParentEntity]
  derive:
    - net_income - preferred_dividends?
  lseg: TR.F.IncAvailToComShr

comprehensive_income:
  title: Comprehensive income
  description: Net income plus the gains and losses taken straight to equity, for the parent's shareholders.
  statement: income
  kind: flow
  aliases: [total comprehensive income]
  us-gaap:
    - ComprehensiveIncomeNetOfTax
    - ComprehensiveIncomeNetOfTaxIncludingPortionAttributableToNoncontrollingInterest
      - ComprehensiveIncomeNetOfTaxAttributableToNoncontrollingInterest
  ifrs-full:
    - ComprehensiveIncomeAttributableToOwnersOfParent
    - ComprehensiveIncome - ComprehensiveIncomeAttributableToNoncontrollingInterests
  lseg: TR.F.ComprIncParentTot
