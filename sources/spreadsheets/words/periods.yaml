# The words of period headings and titles, in lower case. English month names are those of dates.

# Each is put into English before a heading is read.
translations:
  january: [januar, jänner, janvier, janv, enero, ene, gennaio, januari]
  february: [februar, février, févr, febrero, febbraio, februari]
  march: [märz, maerz, mär, mrz, mars, marzo, maart]
  april: [avril, avr, abril, abr, aprile]
  may: [mai, mayo, maggio, mei]
  june: [juni, juin, junio, giugno]
  july: [juli, juillet, juil, julio, luglio]
  august: [août, agosto, augustus]
  september: [septembre, septiembre, settembre]
  october: [oktober, okt, octobre, octubre, ottobre]
  november: [novembre, noviembre]
  december: [dezember, dez, décembre, déc, diciembre, dic, dicembre]
  to: [through, thru, until, till, 'bis( zum)?']
  from: [vom, von, commencing, beginning]
  as at: [zum, per, stand, as on, end of]
  ytd: ['year[ -]to[ -]date', y-t-d, cumulative, cum, kumuliert, fytd]
  ltm: [ttm, '(last|trailing|rolling) (twelve|12)[ -]months?', 't12m?', l12m]
  prior year ytd: ['(prior|previous|last) ytd', pytd, lytd]
  month: [monat, mtd, 'month[ -]to[ -]date', ptd]
  months: [monate, 'mths?', mos]
  quarter: [quartal, qtr, qtd]
  half year: [halbjahr, 'semi-?annual', 'half[ -]yearly']
  prior year: ['vorjahr(es)?', vj, py, ly, '(previous|last|preceding) (financial |fiscal |reporting )?(year|period)', prior period, comparative,
               'comparison amount(?= ?\()']
  current year: [berichtsjahr, '(this|current) (financial |fiscal |reporting )?year', current reporting period]
  fy: ['(geschäfts|wirtschafts)jahr(es)?', gj, wj, 'f\.y\.?', f/y]
  year: [jahr, yr]
  year ended: [y/e, 'y\.e\.']
  actual: [ist, actuals, act, ac]

counts: [one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen, sixteen,
         seventeen, eighteen]
weeks: {thirteen: 13, fourteen: 14, twenty-six: 26, twenty-seven: 27, thirty-nine: 39, forty: 40, fifty-two: 52, fifty-three: 53}

forecast: ['est(imated?|imates)?', 'forecasts?', fcst, fc, 'proj(ected|ections?)?', 'pro[ -]?forma', outlook, prognose, consensus]
budget: ['(overall )?budget(ed|s)?', bud, bu, bgt, 'plan(ned)?', 'targets?', soll, aop]
# A title with one of these may set actuals against a budget without saying "actual".
comparisons: ['variances?', comparison, '\w*vergleich']
parent: [company, parent, 'stand-?alone']
# Words that change nothing in a heading.
filler: [for, the, as, at, of, on, to, in, from, end, ends, ended, ending, 'periods?', fiscal, financial, calendar, date, historical,
         '(un)?audited', reviewed, restated, reclassified, revised, recast, reported, consolidated, group, konzern, 'totals?', 'amounts?',
         value, balance, figures, press release, current, reporting, das, den, für, betrag, summe, gesamt, pp]
# A title with these gives the day on which a report was made, or a period starts.
not_an_end: [start\w*, begin\w*, filed, filing, filling, accepted, publish\w*, restated date, prepared, printed, updated, generated, exported, created,
             'run (on|at|date)', downloaded, approved, signed, incorporated, established, founded, '^date(?=:)', '\d\d?:\d\d']
# Left over in a title, these speak of a span that was not understood.
spans: ['months?', 'weeks?', weekly, days ended, daily, interim, stub, '(short|long|transition(al)?|part(ial)?) (period|year)', inception,
        'rumpf\w+', '(quartals|monats|halbjahres|zwischen)\w+', '\d+ days', 'period \d\d?', 'p\d\d?',
        half, semester, to date, annualized, annualised, 'run[ -]rate']
# Before a number of months, these tell when something falls due.
maturities: [within, after, than, over, under, next, due, beyond, up to]
