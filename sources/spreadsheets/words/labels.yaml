# What bookkeeping programs, statutory accounts and data sites call a line, besides the labels in the metrics' own
# definitions. Labels are separated by bars. Case, punctuation, numbering, "Total" and asides do not count.

labels:
  revenue: >-
    Trading income | Net turnover | Sales turnover | Group turnover | Group revenue | Sales/Revenue | Net sales revenue
    | Revenue from operations (net) | Total revenue from operations | Net revenue from operations
    | Total income from operations | Revenue from contracts with customers | Revenues, net | Sales, net
    | Sales to customers | Umsatzerlöse | Umsatzerloese | Nettoumsatzerlöse | Chiffre d'affaires | Chiffre d'affaires net | Netto-omzet
  cost_of_revenue: >-
    Cost of goods sold (COGS) | Cost of goods sold (COGS) incl. D&A | Cost of revenue (COGS) | Cost of net revenue
    | Herstellungskosten der zur Erzielung der Umsatzerlöse erbrachten Leistungen | Umsatzkosten
    | Herstellungskosten des Umsatzes
  gross_profit: Gross loss | Bruttoergebnis vom Umsatz | Bruttoergebnis | Bruttogewinn
  research_and_development: R & D Exp. | Forschungs- und Entwicklungskosten | Research and development costs
  selling_and_marketing: Vertriebskosten | Selling and distribution expenses | Selling and marketing
  general_and_administrative: >-
    Administration expenses | Administrative costs | Admin expenses | Allgemeine Verwaltungskosten | Verwaltungskosten
  sga: Selling General & Admin Exp. | Selling, General & Admin | Selling General and Administration
  staff_costs: Employee benefit expenses | Employee costs | Personnel costs | Personalaufwand
  operating_income: >-
    Net operating income | Net ordinary income | Operating result | Results from operating activities
    | Group operating profit | Operating income or loss | Betriebsergebnis | Betriebsergebnis (EBIT)
    | Ergebnis der betrieblichen Tätigkeit | Operatives Ergebnis | Résultat d'exploitation
  interest_income: >-
    Interest receivable | Interest income non operating | Sonstige Zinsen und ähnliche Erträge | Zinserträge
  interest_expense: >-
    Finance expenses | Interest payable and similar costs | Interest expense non operating
    | Zinsen und ähnliche Aufwendungen | Zinsaufwand | Zinsaufwendungen
  nonoperating_income: Net other income
  pretax_income: >-
    Pretax income | Profit before income tax | Profit before income tax expense | Loss before tax | Loss before taxation
    | Loss on ordinary activities before taxation | Net profit before taxation | Profit before tax (PBT)
    | Profit before tax for the year | Profit before tax from continuing operations | EBT Incl. Unusual Items
    | Ergebnis vor Steuern | Ergebnis vor Ertragsteuern | Ergebnis vor Steuern (EBT)
    | Ergebnis der gewöhnlichen Geschäftstätigkeit
  income_tax: >-
    Tax on loss | Tax on profit or loss | Taxation on profit | Taxation on profit on ordinary activities | Tax charge
    | Taxation charge | Income tax charge | Income Tax (Expense) Benefit, Net | Steuern vom Einkommen und vom Ertrag
    | Steuern vom Einkommen und Ertrag | Ertragsteuern | Ertragssteuern
  income_continuing_operations: >-
    Net income continuous operations | Earnings from Cont. Ops. | Profit for the year from continuing operations
    | Profit for the period from continuing operations
  net_income_including_minorities: >-
    Loss for the year | Loss for the period | Loss for the financial year | Profit for the financial period
    | Profit or loss for the financial year | Net profit for the year | Net profit for the period
    | Net profit for the financial year | Profit after tax for the year | Profit for the year after tax
    | Profit on ordinary activities after taxation | Profit on ordinary activities after tax
    | Profit for the financial year and total comprehensive income | Profit and total comprehensive income for the year
    | Net income to company | Jahresüberschuss | Jahresueberschuss | Jahresfehlbetrag | Jahresergebnis
    | Jahresüberschuss/Jahresfehlbetrag | Jahresüberschuss/-fehlbetrag | Konzernjahresüberschuss | Periodenergebnis
    | Konzernergebnis | Konzernperiodenergebnis | Konzernüberschuss
  minority_income: Minority Int. in Earnings | Minority interest expense
  net_income: Profit after tax (PAT) | PAT | Loss after taxation | Net profit after taxation
  net_income_to_common: >-
    Net income common stockholders | Net Income (Common) | Net income to common | NI to Common Incl Extra Items
  eps_basic: EPS (Basic) | Basic earnings per share | Basic earnings per equity share
  eps_diluted: EPS (Diluted) | Diluted earnings per share | Diluted earnings per equity share
  shares_basic: Shares (Basic) | Basic average shares | Shares Outstanding (Basic) | Weighted Avg. Basic Shares Out.
  shares_diluted: >-
    Shares (Diluted) | Diluted average shares | Shares Outstanding (Diluted) | Weighted Avg. Diluted Shares Out.
  shares_outstanding: Ordinary shares number
  depreciation_amortization: >-
    Depreciation & Amort., Total | Depreciation amortization depletion | Depreciation and amortization charges
    | Abschreibungen | Abschreibungen auf immaterielle Vermögensgegenstände des Anlagevermögens und Sachanlagen
    | Abschreibungen auf immaterielle Vermögensgegenstände und Sachanlagen
  depreciation: Depreciation charge | Depreciation of tangible assets | Depreciation of tangible fixed assets

  cash: >-
    Cash at bank | Cash and bank | Cash at bank and cash in hand | Liquide Mittel | Flüssige Mittel
    | Kassenbestand, Bundesbankguthaben, Guthaben bei Kreditinstituten und Schecks
    | Kassenbestand, Guthaben bei Kreditinstituten | Kassenbestand, Guthaben bei Kreditinstituten und Schecks
    | Zahlungsmittel und Zahlungsmitteläquivalente
  receivables: >-
    Debtors | Sundry debtors | Debtors: amounts falling due within one year | Accounts Receivable (A/R)
    | Accounts & Notes Receivable | Forderungen aus Lieferungen und Leistungen
  inventory: Inventory asset | Stock on hand | Vorräte | Vorraete
  current_assets: Umlaufvermögen | Umlaufvermoegen | Kurzfristige Vermögenswerte
  ppe_net: Tangible assets | Net PPE | Net Property, Plant & Equipment | Sachanlagen
  intangible_assets: Intangible fixed assets | Other intangibles | Immaterielle Vermögensgegenstände
  goodwill: Geschäfts- oder Firmenwert
  noncurrent_assets: Anlagevermögen | Anlagevermoegen | Langfristige Vermögenswerte
  short_term_debt: Debt maturing within one year | Current debt obligations
  total_assets: Bilanzsumme | Aktiva | Bilanzsumme Aktiva
  accounts_payable: Sundry creditors | Accounts Payable (A/P) | Verbindlichkeiten aus Lieferungen und Leistungen
  payables_and_accruals: Payables & Accruals | Payables and accrued expenses
  current_liabilities: >-
    Creditors due within one year | Creditors falling due within one year | Creditors: amounts due within one year
    | Creditors: amounts falling due within 1 year | Creditors: due within one year | Kurzfristige Schulden
  noncurrent_liabilities: Total non current liabilities net minority interest | Langfristige Schulden
  total_liabilities: Total liabilities net minority interest | Fremdkapital
  retained_earnings: Profit and loss account
  additional_paid_in_capital: Kapitalrücklage | Securities premium
  equity: >-
    Equity attributable to owners of the company | Equity attributable to equity holders of the parent
    | Equity attributable to shareholders | Members' funds
  total_equity: Total equity gross minority interest | Eigenkapital
  total_liabilities_and_equity: >-
    Equity and liabilities | Liabilities and equity | Liabilities and shareholders' equity
    | Total liabilities and capital | Total capital and liabilities | Passiva | Bilanzsumme Passiva
    | Total liabilities and owner's equity | Total shareholders' equity and liabilities

  operating_cash_flow: >-
    Cash from Ops. | Net operating cash flow | Net cash inflow from operating activities
    | Net cash generated from operating activities | Cash flow from continuing operating activities
    | Total cash from operating activities | Cash from operating activity | Cashflow aus laufender Geschäftstätigkeit
    | Cashflow aus der laufenden Geschäftstätigkeit | Cashflow aus betrieblicher Tätigkeit
  investing_cash_flow: >-
    Net investing cash flow | Net cash provided by investing activities | Net cash outflow from investing activities
    | Cash flow from continuing investing activities | Cash from investing activity
    | Cashflow aus der Investitionstätigkeit | Cashflow aus Investitionstätigkeit
  financing_cash_flow: >-
    Net financing cash flow | Net cash outflow from financing activities | Net cash inflow from financing activities
    | Cash flow from continuing financing activities | Cash from financing activity
    | Cashflow aus der Finanzierungstätigkeit | Cashflow aus Finanzierungstätigkeit
  capex: >-
    Purchase of PPE | Purchase of fixed assets | Payments to acquire tangible fixed assets
    | Auszahlungen für Investitionen in das Sachanlagevermögen
  share_repurchases: Repurchase of capital stock
  dividends_paid: Total dividends paid
  net_change_in_cash: Net cash increase for period | Changes in cash | Net change in cash

# For labels that are not listed, most of which name the company. Each must match all the words of a label, in lower
# case and without what stands in brackets. The first that matches counts.
patterns:
  minority_income:
    - (?!.*(comprehensive|before|including|excluding|per share))(.* )?(income|earnings|loss|profit) (.* )?(non ?controlling|minority) (interests?|shareholders)( .*)?
    - (auf )?(nicht beherrschende|andere gesellschafter|minderheiten)\w* .*(gewinn|ergebnis|überschuss)\w*
    - davon (nicht beherrschende anteile|anteile anderer gesellschafter|minderheitsanteile)
  minority_interest:
    - ((equity )?attributable to |non ?redeemable )?(non ?controlling|minority) interests?( in .*)?
  eps_diluted:
    - (?!.*(continu|adjusted|non gaap|shares|class))(total )?(diluted (net )?(income|earnings|loss) per .*share( attributable .*)?|(net )?(income|earnings|loss) per .*share.* diluted)
  eps_basic:
    - (?!.*(continu|adjusted|non gaap|shares|class))(total )?(basic (net )?(income|earnings|loss) per .*share( attributable .*)?|(net )?(income|earnings|loss) per .*share.* basic)
  shares_diluted:
    - (diluted (weighted )?average .*shares( outstanding)?|(weighted )?average .*shares (outstanding )?diluted|shares used .* diluted .*)
  shares_basic:
    - (basic (weighted )?average .*shares( outstanding)?|(weighted )?average .*shares (outstanding )?basic|shares used .* basic (?!and).*)
  net_income:
    - (consolidated )?(net (income|earnings|profit|loss)( loss)?|profit( for the (year|period))?) attributable to (?!.*(controlling|minorit|preferred|participating|redeemable|per share)).*
    - net income loss
    - (davon )?(auf (die )?|anteil der )?(aktionäre|anteilseigner|gesellschafter des mutterunternehmens)\w* .*(entfallend|zuzurechnend)\w* (konzern|jahres|perioden)?(ergebnis|gewinn|überschuss)
  operating_income: [operating income loss]
  income_tax: ['(benefit )?provision (for )?(income taxes|taxes( on (income|earnings))?)', income tax expense benefit]
  equity:
    - total (?!.*(controlling|minorit|preferred|redeemable|liabilit|other)).+ (share|stock)(holders|owners) (equity|deficit)
    - (total )?equity attributable to (?!.*(controlling|minorit|preferred|hybrid|perpetual)).*
  receivables: ['(trade )?(accounts )?receivables?( trade)?( net)?( less| net of) allowances?.*']
  ppe_net: ['(net )?propert(y|ies)( plant)? and equipment( net)?( net of| less) accumulated .*', net properties]
  operating_cash_flow: ['(net )?cash (provided|generated) (by|from) operations', total operating activities]
  investing_cash_flow: [total investing activities]
  financing_cash_flow: [total financing activities]

# By law or by custom these are all the revenue, whatever else is added before the first profit.
whole_revenue: Umsatzerlöse | Revenue from operations | Turnover | Chiffre d'affaires | Netto-omzet
# Words that make a line a total.
total_words: [total, summe, gesamt, subtotal, sub total, grand total, zwischensumme]
# Headings within "Current assets" and the like, which do not end that section.
subheadings: Financial assets | Financial liabilities | Trade payables | Bank | Other current assets | Other current liabilities
# One form of words that have two.
same_words:
  {stockholders: shareholders, shareowners: shareholders, amortisation: amortization, expenses: expense, revenues: revenue,
   costs: cost, taxes: tax, flows: flow, generated: provided, purchases: purchase, summe: total, gesamt: total,
   the: '', and: '', und: ''}
# Clear in a question, but on a row they may be a part or something else: NI is also National Insurance, GP a general
# partner, "Premiums" and "Medical costs" are any firm's expenses, and "Rent" is a landlord's income.
not_labels: >-
  salaries | claims | premiums | earnings | profit | rent | NI | NP | GP | OI | CA | CL | SE | fee revenue | fee income
  | medical costs | benefit expense | insurance losses | book value

# Kinds of line, as regular expressions that match whole words of a label.
kinds:
  tax_on_profit:
    - ^(?!.*(before|after|payroll|sales|property|other|sonstige))(.* )?(current|deferred|income|corporation|corporate|federal|state) (\w+ )?tax\w*
    - ^(current|deferred|taxation|tax|tax expense)$|mat credit|(earlier|prior|previous) years?|^provision for tax\w*|latente steuern
  write_down: ['(?<!accumulated )(depreciation|amorti[sz]ation|depletion|abschreibung\w*)']
  not_tangible: ['intangibles?', goodwill, 'investments?', software]
  net_assets: ['net (current )?(assets|liabilities)', assets less current liabilities]
  capital_employed: [^total assets less current liabilities$]
  minority: ['(?<!before )(?<!including )(?<!redeemable )(non ?controlling|minority|minorities|nci)', 'minderheit\w*', 'nicht beherrschende\w*',
             'andere[rn]? gesellschafter', 'fremdanteil\w*', 'konzernfremde\w*']
  count: [employees, headcount, staff, 'ftes?', 'shares?', eps, days, number, count, stores, units, customers, 'mitarbeiter\w*']
  lease: ['leases?']
  german: ['\w*(erlöse|aufwand|aufwendungen|erträge|ergebnis|überschuss|vermögen|kosten|kapital|steuern)', verbindlichkeiten]
  german_loan: [verbindlichkeiten gegenüber kreditinstituten, bankverbindlichkeiten, anleihen]
  german_other_loan: ['\w*darlehen', 'gegenüber (gesellschaftern|verbundenen|unternehmen)', '\w*finanzverbindlichkeiten', 'wechsel\w*']

# Lines that are `parts` of a metric, labels that say that they are the `whole` of it, and lines so `akin` to it that
# a sum without them might be short. Where there is no list of those, parts are added only to a line of the metric.
families:
  revenue:
    parts: ['^(?!.*(tax|marketing|commission|cost|per |on sales?|returns?|discounts?|expense|salar|deferred|unearned|unbilled|non ?operating|gross))(.* )?(revenues?|sales)$']
    whole: [^net, turnover, from operations, umsatzerlöse]
  cost_of_revenue:
    parts: ['^direct \w+', '^cost of (?!capital|debt|equity)\w+', '^(carriage|freight) in\w*', '^subcontract\w*']
    whole: [^total]
  interest_expense:
    parts: ['^interest (expense|payable|paid|on)(?! (and|net))', '^(bank|loan|mortgage|lease|overdraft) interest( expense| paid| payable)?$']
    whole: [finance, similar, zinsen]
    akin: ['^(?!.*(income|receiv|earned|before)).*(interest|financ\w+|leas\w+|loans?)']
  depreciation_amortization:
    parts: ['^(depreciation|amorti[sz]ation|depletion)(?!.* (debt|loan|financing|discount))', 'depreciation( expense)?$']
    whole: [and, 'abschreibung\w*', d a]
    akin: ['depn?', 'amort\w*', 'deprec\w*']
  cash:
    parts: ['^(petty )?cash( (in|at|on) (the )?(banks?|hand))?$', ^cash equivalents$, checking, savings, money market,
            '(bank|current|cheque|operating) accounts?$', ^bank$]
    whole: [and, 'mittel\w*', kassenbestand, balance]
  inventory:
    parts: [^raw materials, ^work in (progress|process), ^finished goods]
    whole: ['inventor\w+', 'stocks?', vorräte]
    akin: ['(?<!common )(?<!preferred )(?<!treasury )stocks?', 'inventor\w+', materials, goods, consumables, supplies, spares, parts, wip]
not_a_part: [of which, thereof, restricted, accumulated, growth, receivable, received, income, 'directors?', 'partners?', days]
# Without these, a line of revenue and the line of its cost have the same words.
not_a_source: ['costs? of', 'revenues?', sales, sold, net]
# Under "Attributable to:", the lines of the parent's owners.
owners: [owners, equity holders, 'shareholders', stockholders, members, parent, company]

# Data sites use fixed labels, and print totals, details and restatements of one figure side by side. A table that has
# one of a template's `signs` takes each metric from the first of its labels that is there, and never from `never`.
templates:
  Yahoo Finance:
    signs: >-
      Total liabilities net minority interest | Total equity gross minority interest | Net income common stockholders
      | Reconciled depreciation | Reconciled cost of revenue | Tax effect of unusual items | End cash position
      | Net income continuous operations | Cash flow from continuing operating activities | Ordinary shares number
      | Net income from continuing operation net minority interest | Repurchase of capital stock
    blank: '--'
    labels:
      revenue: Total revenue | Operating revenue
      cost_of_revenue: Cost of revenue
      operating_income: Operating income | Total operating income as reported
      operating_expenses: Operating expense
      interest_expense: Interest expense | Interest expense non operating
      interest_income: Interest income | Interest income non operating
      net_income: >-
        Net income | Net income from continuing and discontinued operation | Net income common stockholders
      minority_income: Minority interests
      minority_interest: Minority interest
      depreciation_amortization: Depreciation amortization depletion | Depreciation and amortization | Reconciled depreciation
      cash: Cash and cash equivalents
      short_term_investments: Other short term investments
      receivables: Accounts receivable | Receivables
      accounts_payable: Accounts payable
      ppe_net: Net PPE
      ppe_gross: Gross PPE
      equity: Stockholders equity | Common stock equity
      short_term_debt: Current debt
      long_term_debt: Long term debt
      operating_cash_flow: Operating cash flow | Cash flow from continuing operating activities
      investing_cash_flow: Investing cash flow | Cash flow from continuing investing activities
      financing_cash_flow: Financing cash flow | Cash flow from continuing financing activities
      capex: Capital expenditure | Purchase of PPE
      dividends_paid: Cash dividends paid | Common stock dividend paid
      share_repurchases: Repurchase of capital stock
      debt_issued: Issuance of debt
      debt_repaid: Repayment of debt
    never: >-
      Net interest income | Payables | Cash equivalents | Capital lease obligations | Total unusual items
      | Net income from continuing operations | Deferred tax
  Capital IQ:
    signs: >-
      EBT Incl. Unusual Items | EBT Excl. Unusual Items | Net Income to Company | Total Cash & ST Investments
      | Cash from Ops. | Total Common Equity | Curr. Port. of LT Debt | Selling General & Admin Exp.
    labels:
      revenue: Total revenue | Revenue
      operating_income: Operating income
      net_income: Net income
      eps_diluted: Diluted EPS | Diluted EPS Incl. Extra Items
      receivables: Accounts receivable | Total receivables
      ppe_gross: Gross Property, Plant & Equipment
      short_term_borrowings: Short-term borrowings
      current_portion_of_long_term_debt: Curr. Port. of LT Debt
      long_term_debt: Long-term debt
      total_equity: Total equity
      dividends_paid: Total dividends paid | Common dividends paid
    never: Net Interest Exp. | Capital leases | Finance leases | Total cash | Marketing Exp. | Interest and Invest. Income
  SimFin:
    signs: SimFinId | Net Income (Common) | Pretax Income (Loss), Adj. | Net Income/Starting Line | Payables & Accruals
    labels:
      total_equity: Total equity
      short_term_debt: Short term debt
      long_term_debt: Long term debt
    never: Non-Operating Income (Loss)

# Sheets of the SEC's Financial_Report.xlsx that are not main statements.
filing_details: ['parentheticals?', 'details?', tables, policies, narrative, components]
