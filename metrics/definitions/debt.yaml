commercial_paper:
  title: Commercial paper
  description: Unsecured short-term notes outstanding.
  statement: balance
  kind: balance
  us-gaap: [CommercialPaper]
  ifrs-full: [CommercialPapersIssued]

short_term_borrowings:
  title: Short-term borrowings
  description: >-
    Debt that had a term of a year or less when it was raised, commercial paper included. The current portion
    of long-term debt is out.
  statement: balance
  kind: balance
  aliases: [short-term loans]
  us-gaap:
    - ShortTermBorrowings
    - CommercialPaper? + OtherShortTermBorrowings? + ShortTermBankLoansAndNotesPayable?
  ifrs-full: [ShorttermBorrowings]

current_portion_of_long_term_debt:
  title: Current portion of long-term debt
  description: Long-term debt that falls due within a year, with finance leases where they share the line.
  statement: balance
  kind: balance
  aliases: [current maturities of long-term debt, CPLTD]
  labels: [Long-term debt due within one year, Current portion of LTD]
  us-gaap:
    - LongTermDebtCurrent
    - LongTermDebtAndCapitalLeaseObligationsCurrent
  ifrs-full: [CurrentPortionOfLongtermBorrowings]

noncurrent_bonds:
  title: Non-current bonds
  description: Bonds due after more than a year, where a company under IFRS shows them apart from other borrowings.
  statement: notes
  kind: balance
  ifrs-full: [NoncurrentPortionOfNoncurrentBondsIssued]

# Under US GAAP the next three are built from their parts (see debt_concepts.yaml). IFRS has only one kind of lease.
short_term_debt:
  title: Short-term debt
  description: >-
    All borrowings and finance leases due within a year, the current portion of long-term debt included.
  statement: balance
  kind: balance
  aliases: [current debt, debt due within one year]
  labels: [Total short-term debt, Short-term debt and current portion of long-term debt]
  ifrs-full:
    - CurrentBorrowingsAndCurrentPortionOfNoncurrentBorrowings + CurrentLeaseLiabilities?
    - CurrentPortionOfLongtermBorrowings + ShorttermBorrowings? + CurrentLeaseLiabilities?
    - CurrentBondsIssuedAndCurrentPortionOfNoncurrentBondsIssued + ShorttermBorrowings? + CurrentLeaseLiabilities?
    - ShorttermBorrowings + CurrentLeaseLiabilities?
  lseg: TR.F.STDebtCurrPortOfLTDebt

long_term_debt:
  title: Long-term debt
  description: Borrowings and finance leases due after more than a year.
  statement: balance
  kind: balance
  aliases: [non-current debt, long-term borrowings, LTD]
  labels:
    - Long-term debt net of current portion
    - Long-term debt less current portion
    - Long-term debt net
    - Long-term debt excluding current maturities
  # Under IFRS, borrowings hold the bonds unless they are too small to.
  at_least: noncurrent_bonds
  ifrs-full:
    - NoncurrentPortionOfNoncurrentBorrowings + NoncurrentLeaseLiabilities?
    - LongtermBorrowings + NoncurrentLeaseLiabilities?
    - NoncurrentPortionOfNoncurrentBondsIssued + LongtermBorrowings? + NoncurrentLeaseLiabilities?
  lseg: TR.F.DebtLTTot

total_debt:
  title: Total debt
  description: >-
    All borrowings and finance leases, at their carrying amount. Operating leases and customers' deposits are
    out.
  statement: balance
  kind: balance
  aliases: [debt, gross debt, borrowings, total borrowings]
  at_least: noncurrent_bonds
  ifrs-full:
    - Borrowings + LeaseLiabilities
    - Borrowings + CurrentLeaseLiabilities? + NoncurrentLeaseLiabilities?
    - use: LongtermBorrowings + CurrentBorrowingsAndCurrentPortionOfNoncurrentBorrowings + LeaseLiabilities
      unless: NoncurrentPortionOfNoncurrentBondsIssued
    - use: LongtermBorrowings + ShorttermBorrowings? + CurrentPortionOfLongtermBorrowings? + LeaseLiabilities
      unless: NoncurrentPortionOfNoncurrentBondsIssued
  derive:
    - short_term_debt + long_term_debt
    - {use: long_term_debt, note: "is long-term debt, as no short-term debt is given"}
    - {use: short_term_debt, note: "is short-term debt, as no long-term debt is given"}
  lseg: TR.F.DebtTot

debt_due_year_1:
  title: Debt due in year 1
  description: Principal of long-term debt that falls due in the next fiscal year.
  statement: notes
  kind: balance
  aliases: [debt maturing next year]
  us-gaap:
    - LongTermDebtMaturitiesRepaymentsOfPrincipalInNextTwelveMonths
    - LongTermDebtMaturitiesRepaymentsOfPrincipalInNextRollingTwelveMonths

debt_due_year_2:
  title: Debt due in year 2
  description: Principal of long-term debt that falls due in the second year from now.
  statement: notes
  kind: balance
  us-gaap:
    - LongTermDebtMaturitiesRepaymentsOfPrincipalInYearTwo
    - LongTermDebtMaturitiesRepaymentsOfPrincipalInRollingYearTwo

debt_due_year_3:
  title: Debt due in year 3
  description: Principal of long-term debt that falls due in the third year from now.
  statement: notes
  kind: balance
  us-gaap:
    - LongTermDebtMaturitiesRepaymentsOfPrincipalInYearThree
    - LongTermDebtMaturitiesRepaymentsOfPrincipalInRollingYearThree

debt_due_year_4:
  title: Debt due in year 4
  description: Principal of long-term debt that falls due in the fourth year from now.
  statement: notes
  kind: balance
  us-gaap:
    - LongTermDebtMaturitiesRepaymentsOfPrincipalInYearFour
    - LongTermDebtMaturitiesRepaymentsOfPrincipalInRollingYearFour

debt_due_year_5:
  title: Debt due in year 5
  description: Principal of long-term debt that falls due in the fifth year from now.
  statement: notes
  kind: balance
  us-gaap:
    - LongTermDebtMaturitiesRepaymentsOfPrincipalInYearFive
    - LongTermDebtMaturitiesRepaymentsOfPrincipalInRollingYearFive

debt_due_after_year_5:
  title: Debt due after year 5
  description: Principal of long-term debt that falls due more than five years from now.
  statement: notes
  kind: balance
  aliases: [debt due thereafter]
  us-gaap:
    - LongTermDebtMaturitiesRepaymentsOfPrincipalAfterYearFive
    - LongTermDebtMaturitiesRepaymentsOfPrincipalInRollingAfterYearFive

capitalized_interest:
  title: Capitalised interest
  description: Interest added to the cost of assets under construction, and so left out of interest expense.
  statement: notes
  kind: flow
  sign: cost
  aliases: [interest capitalized]
  us-gaap: [InterestCostsCapitalized]
  ifrs-full: [BorrowingCostsCapitalised]

finance_lease_liabilities:
  title: Finance lease liabilities
  description: >-
    The present value of payments due on finance (capital) leases, current and non-current. Under IFRS 16
    every lease counts.
  statement: balance
  kind: balance
  aliases: [finance leases, capital leases, capital lease obligations]
  labels: [Total finance lease liabilities]
  us-gaap:
    - FinanceLeaseLiability
    - FinanceLeaseLiabilityCurrent? + FinanceLeaseLiabilityNoncurrent?
    - CapitalLeaseObligations
    - CapitalLeaseObligationsCurrent? + CapitalLeaseObligationsNoncurrent?
    - CapitalLeasesFutureMinimumPaymentsPresentValueOfNetMinimumPayments
  ifrs-full:
    - LeaseLiabilities
    - CurrentLeaseLiabilities? + NoncurrentLeaseLiabilities?
    - FinanceLeaseLiabilities
    - CurrentFinanceLeaseLiabilities? + NoncurrentFinanceLeaseLiabilities?

operating_lease_assets:
  title: Operating lease assets
  description: The right to use assets held under operating leases.
  statement: balance
  kind: balance
  aliases: [operating lease right-of-use assets, ROU assets, right-of-use assets]
  us-gaap: [OperatingLeaseRightOfUseAsset]

current_operating_lease_liabilities:
  title: Current operating lease liabilities
  description: The part of operating lease liabilities due within a year.
  statement: balance
  kind: balance
  labels: [Operating lease liabilities current, Current portion of operating lease liabilities]
  us-gaap:
    - OperatingLeaseLiabilityCurrent
    - OperatingLeaseLiability - OperatingLeaseLiabilityNoncurrent

noncurrent_operating_lease_liabilities:
  title: Non-current operating lease liabilities
  description: The part of operating lease liabilities due after more than a year.
  statement: balance
  kind: balance
  aliases: [long-term operating lease liabilities]
  labels: [Operating lease liabilities non-current]
  us-gaap:
    - OperatingLeaseLiabilityNoncurrent
    - OperatingLeaseLiability - OperatingLeaseLiabilityCurrent
  lseg: TR.F.OpLeaseLiabLT

operating_lease_liabilities:
  title: Operating lease liabilities
  description: >-
    The present value of payments due on operating leases, current and non-current. US balance sheets carry it
    from 2019.
  statement: balance
  kind: balance
  aliases: [operating leases, operating lease obligations]
  labels: [Total operating lease liabilities]
  us-gaap: [OperatingLeaseLiability]
  derive: [current_operating_lease_liabilities + noncurrent_operating_lease_liabilities]

operating_lease_cost:
  title: Operating lease cost
  description: >-
    Rent charged to income for operating leases. From 2019, variable and short-term lease costs are out.
  statement: notes
  kind: flow
  sign: cost
  aliases: [rent expense, lease expense, rent, operating lease expense, rental expense]
  us-gaap:
    - OperatingLeaseCost
    - OperatingLeasesRentExpenseNet
    - LeaseAndRentalExpense
    - OperatingLeaseExpense
  ifrs-full: [LeaseAndSubleasePaymentsRecognisedAsExpense]

finance_lease_payments:
  title: Finance lease principal payments
  description: Principal repaid on finance (capital) leases. Under IFRS 16 every lease counts.
  statement: cashflow
  kind: flow
  sign: cost
  labels: [Principal repayments of finance leases, Principal payments on finance leases]
  us-gaap:
    - FinanceLeasePrincipalPayments
    - RepaymentsOfLongTermCapitalLeaseObligations
  ifrs-full:
    - PaymentsOfLeaseLiabilitiesClassifiedAsFinancingActivities
    - PaymentsOfFinanceLeaseLiabilitiesClassifiedAsFinancingActivities
