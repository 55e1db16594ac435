premiums_written:
  title: Net premiums written
  description: Premiums on the policies sold in the period, after reinsurance.
  statement: notes
  kind: flow
  aliases: [NPW, net written premiums]
  not_for: [general, bank, reit, utility]
  us-gaap:
    - PremiumsWrittenNet
    - PremiumsWrittenNetPropertyAndCasualty
    - DirectPremiumsWritten + AssumedPremiumsWritten? - CededPremiumsWritten

premiums_earned:
  title: Net premiums earned
  description: Premiums for the cover given in the period, after reinsurance.
  statement: income
  kind: flow
  aliases: [premiums, earned premiums, NPE, net earned premiums]
  not_for: [general, bank, reit, utility]
  us-gaap:
    - PremiumsEarnedNet
    - PremiumsEarnedNetPropertyAndCasualty? + PremiumsEarnedNetLife?

net_investment_income:
  title: Net investment income
  description: >-
    Interest, dividends and rent from an insurer's investments, less the cost of managing them. Gains on sales
    are out.
  statement: income
  kind: flow
  aliases: [investment income]
  not_for: [general, bank, reit, utility]
  us-gaap: [NetInvestmentIncome]

claims_incurred:
  title: Claims incurred
  description: >-
    Claims, benefits and the cost of settling them, after reinsurance and with changes to earlier years'
    estimates.
  statement: income
  kind: flow
  sign: cost
  aliases:
    [losses incurred, incurred losses, losses and loss adjustment expenses, policyholder benefits, insurance losses,
     medical costs, benefit expense]
  labels: [Claims and claim adjustment expenses, Losses and loss expenses]
  not_for: [general, bank, reit, utility]
  us-gaap:
    - PolicyholderBenefitsAndClaimsIncurredNet
    - PolicyholderBenefitsAndClaimsIncurredHealthCare
    - IncurredClaimsPropertyCasualtyAndLiability
    - LiabilityForUnpaidClaimsAndClaimsAdjustmentExpenseIncurredClaims1
    - LiabilityForUnpaidClaimsAndClaimsAdjustmentExpenseIncurredClaims

policy_acquisition_costs:
  title: Policy acquisition costs
  description: Commissions and other costs of selling policies, as they are charged to income.
  statement: income
  kind: flow
  sign: cost
  aliases: [DAC amortization, amortization of deferred acquisition costs]
  not_for: [general, bank, reit, utility]
  us-gaap: [DeferredPolicyAcquisitionCostAmortizationExpense]

underwriting_expenses:
  title: Underwriting expenses
  description: Policy acquisition costs and the other costs of writing insurance. Claims are out.
  statement: income
  kind: flow
  choose: checked
  sign: cost
  labels: [Total underwriting expenses]
  not_for: [general, bank, reit, utility]
  us-gaap:
    - DeferredPolicyAcquisitionCostAmortizationExpense + OtherUnderwritingExpense
    - {use: OtherUnderwritingExpense, role: challenger}  # some count acquisition costs in it already
    - use: DeferredPolicyAcquisitionCostAmortizationExpense + SellingGeneralAndAdministrativeExpense
        + OtherCostAndExpenseOperating?
      beside: BenefitsLossesAndExpenses
      unless: &other_layouts [OtherUnderwritingExpense, CostOfGoodsAndServicesSold, CostOfRevenue]
      role: fallback
      note: &with_overheads counts all other operating expenses, corporate ones included
    - use: DeferredPolicyAcquisitionCostAmortizationExpense + GeneralAndAdministrativeExpense
        + OtherCostAndExpenseOperating?
      beside: BenefitsLossesAndExpenses
      unless: *other_layouts
      role: fallback
      note: *with_overheads
    - use: DeferredPolicyAcquisitionCostAmortizationExpense + OtherCostAndExpenseOperating
      beside: BenefitsLossesAndExpenses
      unless: [OtherUnderwritingExpense, SellingGeneralAndAdministrativeExpense, GeneralAndAdministrativeExpense]
      role: fallback
      note: *with_overheads

underwriting_income:
  title: Underwriting income
  description: Premiums earned less claims and underwriting expenses, before investment income.
  statement: income
  kind: flow
  aliases: [underwriting profit, underwriting result]
  not_for: [general, bank, reit, utility]
  us-gaap:
    - {use: UnderwritingIncomeLoss, unless: NoninterestIncome}  # a bank means fees from issuing securities
  derive: [premiums_earned - claims_incurred - underwriting_expenses]

total_investments:
  title: Total investments
  description: An insurer's whole portfolio of bonds, shares, loans and other investments.
  statement: balance
  kind: balance
  aliases: [invested assets, investment portfolio]
  not_for: [general, bank, reit, utility]
  us-gaap: [Investments]

loss_reserves:
  title: Loss reserves
  description: The estimated cost of claims incurred and not yet paid, before reinsurance.
  statement: balance
  kind: balance
  aliases: [claims reserves, unpaid losses and loss adjustment expenses]
  not_for: [general, bank, reit, utility]
  us-gaap:
    - LiabilityForClaimsAndClaimsAdjustmentExpense
    - LiabilityForClaimsAndClaimsAdjustmentExpensePropertyCasualtyLiability

unearned_premiums:
  title: Unearned premiums
  description: Premiums written for cover that has yet to be given.
  statement: balance
  kind: balance
  aliases: [unearned premium reserve]
  not_for: [general, bank, reit, utility]
  us-gaap: [UnearnedPremiums]
