# The words of titles and captions, in lower case. English scale words and the main currencies are those of amounts.

# What looks like a scale of money and is none, taken out of a caption first. Capitals count here.
not_scales:
  - '(?i:\b(dr|debits?)\b\W{0,6}(or )?cr\b|\bcr\W{0,6}(or )?(dr|debits?)\b)'
  - '(?i:\b(credits?|debits?) (\w+ ){0,3}(as|by|with|marked) \(?cr\b)'
  - '(?i:(\b000s?|\bthousands?|\bmillions?|\bm[nm]?|\bk)(?= (of )?(tonnes|tons|barrels|litres|liters|gallons|sq|[km]wh)\b))'
  - '(?<=[a-z]{4}), (MD|MN|TN)$'  # a town and its state
  - '(?i:registered|incorporated|organized|based|located) in [A-Z]{2}\b'
  - '(?i:\b(schedule|exhibit|appendix|annex(ure)?|form|part|section) \([a-z]\))'
  - '(?i:prepared|reviewed|approved|checked) by[\w .:]{0,30}\([A-Z]{2}\)'

# Each is a scale, and also a state or the mark of a credit. Alone in brackets, nothing tells which.
ambiguous_scales: [CR, MD, MN, TN]

# Put into words that the lists below have, before a caption is read.
respellings:
  '(r\$|reais|pesos|soles) mil\b': '\1 thousand'  # "mil" is a million only in English
  '\bmiles de\b': thousands of
  '\bt\.kr\b': tkr
  '\b(?:tens of|ten) (?=thousand|million)': '10 '
  '\b(?:10 ?\^ ?|1?e\+?0?)3\b': ' thousands '
  '\b(?:10 ?\^ ?|1?e\+?0?)6\b': ' millions '
  '\b(?:10 ?\^ ?|1?e\+?0?)9\b': ' billions '
  '\* ?(?=1[.,]?000)': ' x '
  'u\.s\.': us

scales:  # by power of ten
  -2: [cents, pence, paise]
  0: [units, unit, whole, ones, actuals, absolute, full]
  2: [hundred, hundreds]
  3: [thous, thou, thsd, thsds, ths, thnd, tsd, tausend, milliers, miles, migliaia, milhares, duizenden, tusen, tusental,
      tusinde, tys, duizend, mila, ribu, ribuan, 千]
  4: [万, 萬]
  5: [lakh, lakhs, lac, lacs]
  6: [mln, mlns, mio, mil, mils, mill, mns, mms, millionen, millones, milioni, milhões, miljoen, miljoenen, miljoner,
      millioner, juta, jutaan, 百万, 百萬, 백만]
  7: [crore, crores, cr, crs]
  8: [亿, 億]
  9: [bln, bil, bns, mrd, mld, md, mds, mia, miliar, milliarden, milliard, milliards]
  12: [tn, trn]
# Also ordinary words, names or letters of a list. They count beside a currency, after "in", or alone in brackets.
doubtful_scales: [md, mia, mila, k, m, b, mm, cr, mil, mill, miles, lac, thou, bil, tn, units, unit, whole, ones, actuals, absolute, full]
# These mark lines, and need be no scale, where other lines are marked with what follows each.
marks: {k: [j, l], m: [l, n], cr: [dr]}
# An unknown word that starts like this, beside a currency or after "in", is taken for a scale that is not understood.
like_scales: ['th[osn]', ts, 'tau', 'tus', 'mi[lo]', ml, bil, 'bl[ln]', 'la[ck]', 'cro', hund, tril, grand, myriad, '\d']

currencies:
  $: [$, dollars, dollar]  # American, unless another dollar is named
  USD: [us dollars, us dollar, united states dollars, american dollars, us $, usd$, $us, $usd]
  CAD: [canadian dollar, canadian $, cdn$, cdn $, cdn, can$, cad$, $cad, $cdn]
  AUD: [australian dollar, aud$, $a, $aud]
  NZD: [new zealand dollar, nz dollars, $nz]
  SGD: [singapore dollar, sg$]
  HKD: [hong kong dollar, hk dollars]
  TWD: [new taiwan dollars, taiwan dollars, nt$, ntd]
  MXN: [mexican pesos, mx$, mex$]
  GBP: [sterling, pound sterling, british pounds, gb pounds, stg]
  EGP: [egyptian pounds]
  INR: [rs, rupees, indian rupees]
  PKR: [pakistani rupees, pakistan rupees, pak rupees]
  LKR: [sri lankan rupees, sri lanka rupees]
  NPR: [nepalese rupees]
  JPY: [japanese yen, 円]
  CNY: [renminbi, yuan, chinese yuan, 人民币]
  KRW: [won, korean won, 원]
  CHF: [swiss franc, sfr, franken]
  SEK: [swedish kronor, swedish krona, kronor]
  NOK: [norwegian kroner, norwegian krone]
  DKK: [danish kroner, danish krone]
  PLN: [zloty, zlotys, zł]
  ZAR: [rand, rands, south african rand]
  BRL: [reais, brazilian reais]
  MYR: [rm, ringgit]
  IDR: [rp, rupiah]
  THB: [baht]
  NGN: [naira, ₦]
  KES: [ksh, kshs, kenya shillings, kenyan shillings]
  ILS: [nis, shekels, ₪]
  TRY: [turkish lira, ₺]
  RUB: [roubles, rubles, ₽]
  PHP: [philippine pesos, ₱]
  VND: [dong, ₫]
  AED: [uae dirhams]
  SAR: [saudi riyals]
  # Used in several countries, so the figures are given no currency.
  '': [¥, kr, kroner, pesos, francs, dirhams, riyals, dinars, shillings, r, n, 元]
# Also names or letters. They count beside a scale, after "in", or alone.
doubtful_currencies: [r, n, rs, rm, rp, kr, won, dong, rand, nis, sterling, euro, dollar, yen, yuan, cdn, franken, pounds]
# Written as one word with a scale before them, as in TEUR, MSEK and k€.
prefixed_currencies: [eur, euro, usd, gbp, chf, sek, nok, dkk, pln, czk, huf, cad, aud, kr, €, $, £]

leads: [in, x, ×, of, en, em, i, de, di, nearest]
subjects: [amounts, amount, figures, values, numbers, beträge, angaben, werte, montants]
keys: [currency, ccy, währung, units, unit, scale, einheit, denomination, magnitude, multiplier, scaling, scale factor]
filler: [all, are, is, the, and, which, expressed, stated, shown, reported, reporting, presented, presentation, reflected,
         given, omitted, unless, otherwise, specified, indicated, noted, data, information, items, number, for, to, as, off,
         local, functional, currency, unaudited, audited, consolidated, alle, d, s, common, counts, count, default, trading,
         original, native, constant, nominal, actual, exact, current, real, money]
# What may follow "in" or a key, and is no unit.
harmless: [accordance, liquidation, administration, progress, process, transit, total, summary, brief, detail, thereof,
           compliance, conformity, kind, store, house, year, period, use, service, force, issue, treasury, hand, which, order,
           line, addition, respect, english, percent, days, years, times, capital, change, variance, var, growth, account,
           accounts, loan, loans, denominated, equivalent, basis, terms, only, trust, escrow]
# A title is a company's name as far as one of these, and says nothing of the figures.
legal_forms: [ltd, limited, inc, incorporated, llc, llp, plc, corp, corporation, gmbh, ag, pty, '& co', bv, nv]

statements:
  cashflow:
    - cash ?flows?|^cfs?$|(operating|investing|financing) activities|changes? in (operating assets|working)
    - kapitalfluss|cashflow ?rechnung
  balance:
    - balance ?sheets?|financial (position|condition)|^bs$|^balance$|^(non|total )?current (assets|liab)
    - ^assets:?$|^liabilities\b|^equity and liabilities|bilanz\b|^aktiva|^passiva
  income:
    - income statements?|statements? of (consolidated )?(income|operations|earnings)|profit (and|&|or) loss(?! (account )?reserve)
    - \bp ?(&|n|and) ?l\b|^is$|^pl$|^income$|^operations$|verlustrechnung|\bguv\b|erfolgsrechnung

# Titles of tables whose figures are not the company's own amounts.
scopes:
  part:
    - segments?|segmental|divisions?|divisional|business units?|cost cent(er|re)s?|department(al)?(?! stores?)
    - (?<!by )(\w+ region|regional (p&l|results))|geographic(al)?
    - '^(class|branch|job|tracking category): (?!all\b)\w+'  # the filters of bookkeeping programs
    - ^(region|location|branch|store|project|class) is (?!all\b)\w+
  adjusted: ['^(non.?gaap|non.?ifrs|adjusted|underlying|normali[sz]ed)( (results|basis|figures|income statement|p&l))?:?$']
  relative:
    - common.siz(e|ed)|vertical analysis|horizontal analysis|(%|percent(age)?) of (total |net )?(revenues?|sales|assets|turnover|income)
    - in (%|percent)|growth rates?|per cent of \w+
    - ^(year.(over|on).year|yoy|y/y) (change|growth)s?$|^(\w+ )?per (employee|head|fte|store|customer)$
  parent: ['stand.?alone', 'parent( company)?( only)?', company (only|balance sheet|statement of \w+), unconsolidated, einzelabschluss]
  group: [consolidated, consol, group, ^total$, total company, konzern\w*]
  note: ['^notes?( \d+| to .*)?$', '^notes? \d+\W.*']
