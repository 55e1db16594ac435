# The US GAAP concepts from which metrics/facts/debt.py builds short-term, long-term and total debt.

# Each of these lists names one thing, best concept first.
current_total: [DebtCurrent]
current_portion: [LongTermDebtAndCapitalLeaseObligationsCurrent, LongTermDebtCurrent]
short_term_borrowings: [ShortTermBorrowings]
noncurrent: [LongTermDebtAndCapitalLeaseObligations, LongTermDebtNoncurrent]
grand_total: [DebtAndCapitalLeaseObligations, DebtLongtermAndShorttermCombinedAmount]
long_term_total: [LongTermDebtAndCapitalLeaseObligationsIncludingCurrentMaturities, LongTermDebt]
ambiguous_long_term: [LongTermDebt]  # may or may not hold the current portion
principal: [DebtInstrumentCarryingAmount]
due_in_a_year: [LongTermDebtMaturitiesRepaymentsOfPrincipalInNextTwelveMonths]
leases: [FinanceLeaseLiability, CapitalLeaseObligations]
current_leases: [FinanceLeaseLiabilityCurrent, CapitalLeaseObligationsCurrent]
noncurrent_leases: [FinanceLeaseLiabilityNoncurrent, CapitalLeaseObligationsNoncurrent]
current_convertibles: [ConvertibleDebtCurrent, ConvertibleNotesPayableCurrent]
noncurrent_convertibles: [ConvertibleDebtNoncurrent, ConvertibleLongTermNotesPayable]

# Each of these lists names different instruments, which add up.
commercial_paper: [CommercialPaper]
short_term_instruments:  # other than commercial paper
  - ShortTermBankLoansAndNotesPayable
  - OtherShortTermBorrowings
  - LinesOfCreditCurrent
  - ShortTermNonBankLoansAndNotesPayable
current_instruments:
  - NotesPayableCurrent
  - SeniorNotesCurrent
  - SecuredDebtCurrent
  - UnsecuredDebtCurrent
  - LoansPayableCurrent
  - LoansPayableToBankCurrent
  - NotesPayableToBankCurrent
  - NotesAndLoansPayableCurrent
  - OtherLongTermDebtCurrent
  - OtherNotesPayableCurrent
  - NotesPayableRelatedPartiesClassifiedCurrent
noncurrent_instruments:
  - LongTermNotesPayable
  - SeniorLongTermNotes
  - SecuredLongTermDebt
  - UnsecuredLongTermDebt
  - LongTermLineOfCredit
  - LongTermLoansPayable
  - LongTermLoansFromBank
  - LongTermNotesAndLoans
  - SubordinatedLongTermDebt
  - OtherLongTermDebtNoncurrent
  - NotesPayableRelatedPartiesNoncurrent
unclassified_instruments:
  - SeniorNotes
  - SeniorLongTermNotes  # REITs use it on balance sheets that have no current part
  - NotesPayable
  - UnsecuredDebt
  - SecuredDebt
  - LineOfCredit
  - LoansPayable
  - LoansPayableToBank
  - ConstructionLoan
  - NotesAndLoansPayable
  - OtherNotesPayable
  - ConvertibleDebt
  - ConvertibleNotesPayable
  - SubordinatedDebt
  - JuniorSubordinatedNotes
  - AdvancesFromFederalHomeLoanBanks
  - OtherLongTermDebt
  - OtherBorrowings
