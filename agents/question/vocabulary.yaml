# The words of a question, apart from the names of measures (the catalogue's) and of companies (the store's).
# Phrases are separated by commas, and match in any case and in the singular or plural. The longest match wins.
# A word that is not here is reported as left out, so add one only if it means the same wherever it stands.

# The word classes of the grammar in reader.py.
senses:
  filler: >-
    a, an, the, its, it, their, they, them, this, that, these, those, there, s, one, ones, respective, please, pls,
    plz, kindly, thanks, thank you, thx, ty, cheers, many thanks, thanks a lot, thanks so much, thank you very much,
    thank you so much, thanks in advance, much appreciated, appreciate it, hi, hello, hey, yo, good morning,
    good afternoon, good evening, morning, so, whats up, what up, um, hmm, sorry, excuse me, sorry to bother you,
    quick question, quick one, question, one more thing, one more, out of curiosity, out of interest, curious,
    just curious, i am curious, im curious, by the way, btw, real quick, quickly, asap, again, for me, here, me,
    tell us, give us, show us, get me, can i get, could i get, can i have, could i have, may i have, may i ask,
    let's see, let's look at, display, retrieve, identify, specifically, precisely, at present, presently,
    at the moment, last reported, latest available, can you get, could you get, if you can, if you could, if possible,
    if you do not mind, if you have it, when you get a chance, when you have a moment, when you have a minute, can you,
    could you, would you, will you, can u, could u, can i, could i, may i, can we, would you mind, do you mind,
    do you know, do you happen to know, do you have, would you be able to, are you able to, is it possible to,
    be so kind as to, any idea, any chance, you could, i want, i need, we need, i would like, i would love,
    we would like, id like, i wonder, i was wondering, i am wondering, wondering, i am looking for, looking for,
    i would appreciate, we want, name the, everyone, for a comp sheet, to know, to see, to find, to find out, to get,
    to check, to confirm, to work out, to calculate, to understand, know, let me know, let us, help me, help,
    remind me, tell, telling, give, giving, gimme, show, showing, shown, find, find out, fetch, grab, pull, pull up,
    bring up, look up, looking up, lookup, look at, take a look at, list, state the, provide, see, check, checking,
    confirm, calculate, calculating, calculated, calculation, calc, compute, computed, work out, figure out, determine,
    derive, extract, assess, analyze, analyse, analysis, evaluate, review, examine, summarize, summarise, summary,
    overview, report, reported, record, recorded, post, posted, achieve, achieved, hold, held, holding, carry, carried,
    carrying, sitting on, stand at, standing at, stood at, stand, stood, come in at, came in at, come to, came to,
    amount to, amounted to, end up, ended up, make up, makes up, made up, account for, accounted for, represent,
    represented, go, went, look like, looked like, like, be, been, being, having, just, exactly, exact, roughly,
    approximately, approx, about, around, actually, actual, really, still, also, then, as, total, overall,
    consolidated, gaap, unadjusted, amount, value, level, figure, number, size, metric, result, money, company, firm,
    stock ticker, ticker, symbol, nyse, nasdaq, fiscal, fy, year, fiscal year, financial year, full year, whole year,
    entire year, period, year end, yearend, end, ended, ending, closing, close of, latest, most recent, most recently,
    newest, recent, recently, current, currently, now, right now, today, these days, back in, on hand, on the books,
    on its books, in the bank, in terms of, measured by, when it comes to, wise, both, each, all, the two, these two,
    the three, these three, side by side, yes or no, true or false, true that, for a slide, have got, has got,
    worth of, kind of, sort of, saw, seen, experience, experienced, suffer, suffered, enjoy, enjoyed, register,
    registered, logged, finish, finished, manage to, managed to, mark, basis, regarding, info, information, detail,
    stat, quick q, thank u, dear, sir, mate, i am trying to, i am interested in, i forget, i forgot, for the record,
    by any chance, off hand, offhand, handy, i was hoping, i would be grateful, would be great, sorry to bother,
    effectively, memo, credit memo, as of now, share with me, send me, these four, goes, looking like, put up,
    i am after, walk me through, land, landed, sit, sat, clock in at, clocked in at, work out to, worked out to,
    become, became, come in, came in, run at, ran at, running at, turn out, turned out
  # Filler only where it stands apart from the question.
  aside: put, ok, okay, well, great, right, correct
  stop: "., ;, :, ?, !"
  comma: ","
  open: "(, ["
  close: "), ]"
  link: of, in, for, on, at, by, with, during, across, within, through, between, among, amongst, out of, as of, as at
  from: from
  to: to
  over: over
  and: and, as well as, along with, alongside
  or: or, either, any, positive or negative
  than: than
  against: >-
    vs, versus, v, against, compared to, compared with, compared w/, compared against, relative to, in comparison to,
    in comparison with
  compare: compare, compared, comparing, comparison, stack up, stacked up, measure up, measured up, fare, fared
  what: what, whats, wat, how, hows, how big, how large, how high, how steep
  when: when
  which: >-
    which, who, whos, whose, which one, what company, what companies, what year, which year, which fiscal year,
    who got, whos got
  how_much: how much, how many, how far, by what
  does: >-
    is, are, was, were, do, does, did, has, have, had, whether, me if, know if, check if, see if, confirm if,
    wondering if, curious if, find out if, do you know if, let me know if, i wonder if, i was wondering if,
    i am wondering if, to know if, to see if, just curious if, i am curious if, remind me if, confirm that,
    do you happen to know if, any idea if

  growth: growth, grower, growth rate, rate of growth
  pace: how fast, how quickly
  cagr: >-
    cagr, compound annual growth, compound annual growth rate, compounded annual growth rate, compound growth,
    compound growth rate, annualized growth, annualized growth rate, annualised growth
  change: change, changed, changing, move, moved, movement, shift, shifted, swing, happened to
  grow: grow, grew, grown, growing
  rise: >-
    rise, rose, risen, rising, increase, increased, increasing, up, climb, climbed, jump, jumped, expand, expanded,
    widening, climbing, surging, boosting, lengthen, lengthened, expanding, expansion, widen, widened, gone up,
    going up, surge, surged, boost, boosted, soar, soared, spike, spiked, balloon, ballooned, build up, built up,
    tick up, ticked up, edge up, edged up
  fall: >-
    fall, fell, fallen, falling, decrease, decreased, decreasing, decline, declined, declining, drop, dropped,
    dropping, down, gone down, going down, shrink, shrank, shrunk, shrinking, contracted, contraction, narrow,
    narrowed, dip, dipped, slip, slipped, reduce, reduced, reduction, cut, compression, erosion, plunge, plunged,
    tumble, tumbled, slump, slumped, slide, slid, sink, sank, compress, compressed, erode, eroded, lowered, trim,
    trimmed, plummet, plummeted, come down, came down, narrowing, contracting, slipping, eroding, compressing,
    reducing, cutting, lowering, slash, slashed
  improve: >-
    improve, improved, improving, improvement, get better, got better, gotten better, getting better, strengthen,
    strengthened, strengthening
  worsen: >-
    worsen, worsened, worsening, deteriorate, deteriorated, deteriorating, deterioration, get worse, got worse,
    gotten worse, getting worse, weaken, weakened, weakening
  year_on_year: yoy, year over year, year on year
  sequential: sequential, sequentially, qoq, quarter over quarter, quarter on quarter
  annual: annual, annually, yearly, per year, a year, per annum, respectively, each of the, all of the, in all
  yearly: >-
    any of the, any year, at any point, at any time, in a row, both years, consistently, throughout, stay, stayed,
    remain, remained, each year, every year, by year, year by year, each fiscal year, every fiscal year,
    any fiscal year, by fiscal year, each financial year, every financial year, any financial year, each fy,
    each period
  quarterly: quarter, quarterly, each quarter, every quarter, by quarter, quarter by quarter
  trend: >-
    trend, trending, trended, history, historical, historically, over time, over the years, recent years, evolve,
    evolved, evolution, trajectory, progression
  average: average, mean, on average
  sum: >-
    between them, sum, cumulative, cumulatively, combined, together, in total, in aggregate, altogether, add up,
    added up, sum up, total up
  difference: difference, differ, gap, spread
  opening: opening, beginning, start of

  more: >-
    more, higher, greater, bigger, larger, above, exceed, exceeded, exceeding, in excess of, surpass, surpassed,
    topped, pass, passed, cross, crossed, wider, fatter, longer, heavier, outweigh, outweighed, upward of, north of,
    steeper, sharper
  less: >-
    less, lower, smaller, fewer, below, under, beneath, shorter, thinner, slimmer, narrower, short of, fall short of,
    fell short of, south of
  at_least: >-
    at least, or more, or higher, or above, no less than, greater than or equal to, no lower than, not less than,
    or greater, reach, reached, hit
  at_most: at most, or less, or lower, or below, no more than, less than or equal to, no higher than, not more than
  most: >-
    most, highest, greatest, biggest, largest, top, maximum, max, peak, peaked, longest, steepest, sharpest, widest,
    fattest, heaviest, highest first, largest first, biggest first, descending, high to low
  least: >-
    least, lowest, smallest, fewest, minimum, shortest, thinnest, slimmest, narrowest, lowest first, bottom out,
    bottomed out, bottomed, bottom, ascending, low to high, smallest first
  faster: faster, fastest, quicker, quickest, outgrow, outgrew, outpace, outpaced
  slower: slower, slowest
  better: >-
    better, best, stronger, strongest, beat, outperform, outperformed, win, won, lead, led, come out ahead, ahead of,
    came out ahead, winning, come first, came first, come out on top, came out on top
  worse: >-
    worse, worst, weaker, weakest, trail, trailed, lag, lagged, lag behind, behind, underperform, underperformed,
    come last, came last
  rank: >-
    rank, ranked, ranking, sort, order, put in order, arrange, league table, higher or lower, lower or higher,
    more or less, bigger or smaller
  place: second, third, fourth, 2nd, 3rd, 4th
  duration: how long, take, took, taking, day, wait
  positive: positive
  negative: negative
  loss: in deficit
  how_many_times: how many times

  percent: "%, % term, as a %, in units of %"
  percent_of: >-
    % of, as a % of, proportion of, fraction of, portion of, share of, how much of, each dollar of, every dollar of,
    per dollar of, a dollar of
  in_money: dollar, usd, us dollar, dollar term, absolute, absolute term
  points: "% point, point, basis point, bps"
  ratio: ratio
  margin: margin, intensity
  per_share: per share, per diluted share
  plus: plus, +
  minus: minus, -, after deducting, after subtracting
  times: "*, times, x, multiplied by"
  divided: /, divided by
  segment: segment, business, division, region
  industry: bank, insurer, reit, utility, utility company

  # A clause with one of these words is about the asker, the answerer or where to look.
  scene: >-
    i am, im, i have, we are, my, our, you, your, act as, working on, analyst, answer, answering, respond, response,
    perspective, standpoint
  source: >-
    balance sheet, income statement, cash flow statement, financial statement, statement of financial position,
    statement of cash flow, statement of income, statement of operations, statement of earnings, p&l, p&l statement,
    profit and loss statement, annual report, 10-k, 10k, filing, according to, based on, using, per the
  # These change the figure, so they are reported as left out even in such a clause.
  condition: >-
    exclude, excluding, excl, ex, include leases, including, adjust, adjusted, adjusting, pro forma, non gaap, organic,
    constant currency, like for like, us, hold up, held up, keep up, kept up, give up, gave up, up to, from in,
    january, february, march, april, june, july, august, september, october, november, december, post tax, net of,
    except, euro, eur, pound, gbp, sterling, yen, yuan, rupee, inflation, forecast, projected, restated, pre tax,
    after tax, double the, triple the, double digit, triple digit, roughly double, roughly doubled, today dollar,
    have to, has to, had to, for its size, for their size, go through, went through, consensus, guidance,
    less negative, more negative, less positive, if you, if i, if we, count, counting, lease, 10-q, 10 q, 10q,
    closing balance, ending balance, year end balance, closing basis, ytd, year to date, jan, feb, mar, apr, jun, jul,
    aug, sep, sept, oct, nov, dec, how many year, how many quarter, how many company, how many of, from what, in may,
    continuing, discontinued, quarter to quarter, go out, went out, turn negative, turned negative, turn positive,
    turned positive, go negative, went negative, one of, at all, in a year, growth capex, interest margin
  # These are left out although the catalogue knows them. Current debt may be today's, or what is due within a year.
  ambiguous: current debt

# Everyday names of measures that the catalogue does not give.
names:
  net_income: income, net profit after tax, after tax earnings, pat, npat
  receivables: debtors
  interest_expense: interest
  income_taxes_paid: tax payment
  dividends_paid: dividend payment, dividend payer
  inventory_turnover: >-
    inv turnover, turn inventory, turn its inventory, turn their inventory, turn over inventory,
    turn over its inventory, turn over their inventory, turned its inventory, turned over its inventory
  interest_coverage: >-
    cover interest, cover its interest, cover their interest, covered its interest, interest covered,
    cover interest expense, cover its interest expense, cover its interest payments, cover its interest bill,
    able to cover its interest, able to cover interest
  nonoperating_income: non operating
  market_capitalization: equity value, market value
  accounts_payable: owe suppliers, owe its suppliers, owe to suppliers, owe to its suppliers, owed to suppliers
  return_on_assets: earn on its assets, earned on its assets
  return_on_equity: earn on its equity, earned on its equity
  debt_to_equity: current debt to equity, current debt/equity
  debt_to_ebitda: current debt to ebitda, current debt/ebitda
  total_assets: asset base, balance sheet size, balance sheet total
  total_debt: interest bearing debt, debt load, debt pile, debt burden, indebtedness
  effective_tax_rate: tax ratio, tax %
  cash: cash position, cash pile, cash reserve
  share_repurchases: repurchase
  share_based_compensation: stock comp, stock based comp
  research_and_development: research, r and d
  financing_cash_flow: cash flow from financing
  investing_cash_flow: cash flow from investing
  operating_cash_flow: cash generated by operations, cash generated by operating activities

# Words that narrow or change the measure that they go with. One `gives` another measure for some, leaves those that it
# `fits` as they are, and stands for a measure `alone`. An idiom also `means` some plainer words. It is left out with
# any other measure, or if the question does not match the pattern that it `needs` (see patterns.py).
#
# `fits` holds patterns of names, and kinds. A measure is a RATIO or an AMOUNT, and an amount is a BALANCE or a FLOW.
# A LINE is a metric, and may be a COST or a WHOLE. The unit is a kind too, such as MONEY, and so is how the measure is
# taken over time: as a LEVEL, GROWTH, CHANGE, CAGR, AVERAGE or SUM.
qualifiers:
  - words: collect, collected, collecting, collect from customers, collect from its customers, get paid,
      collect payment, collect from their customers, get paid by customers, get paid by its customers
    alone: [days_sales_outstanding]
    gives: {receivables: days_sales_outstanding}
    fits: days_sales_outstanding
    needs: DURATION|FASTER|SLOWER|PACE
  - words: pay suppliers, pay its suppliers, pay their suppliers, pay its bills, pay their bills, pay vendors,
      pay its vendors, paid its suppliers
    alone: [days_payables_outstanding]
    needs: DURATION|FASTER|SLOWER|PACE
  - words: sell inventory, sell its inventory, sell their inventory, sell through its inventory,
      move its inventory, clear its inventory
    alone: [days_inventory_outstanding]
    needs: DURATION|FASTER|SLOWER|PACE
  - words: how many shares
    alone: [shares_outstanding]
    gives: {share_repurchases: shares_repurchased}
    fits: shares_*
  - words: buy back, bought back, buying back, repurchased, repurchasing, buy back stock, buy back shares,
      buying back stock, buying back shares, stock buy back, share buy back
    alone: [share_repurchases]
    gives: {shares_outstanding: shares_repurchased}
    fits: share*_repurchase*
  - words: lose, lost, loss, losing, net loss, unprofitable, in the red, loss making
    alone: [net_income]
    fits: net_income
    means: in deficit
  - {words: operating loss, alone: [operating_income], fits: operating_income, means: in deficit}
  - {words: owe, alone: [total_debt], fits: "*debt* *liabilities *payable*"}
  - {words: owed, fits: "*debt* *liabilities *payable*"}  # what a company "is owed" is not its debt
  - {words: "get, got, receive, received", fits: "*revenue return_on_* roic *margin"}
  - {words: "stock, share", fits: share_repurchases price* *_yield}
  - {words: "sell, sold", alone: [revenue], fits: revenue}
  - words: earn, earned, make, made, making, turn, turned
    alone: [net_income]
    gives: {interest_expense: interest_income}
    fits: "*revenue *income* *profit ebit* eps_* *margin return_on_* roic *cash_flow"
  - words: bring in, brought in, take in, took in, pull in, pulled in, rake in, raked in
    alone: [revenue]
    gives: {interest_expense: interest_income}
    fits: FLOW
  - {words: "book, booked", fits: FLOW BALANCE *debt}
  - {words: "produce, produced, deliver, delivered, incur, incurred", fits: FLOW RATIO}
  - words: from operations, from its operations, from operating activities
    gives: {cash: operating_cash_flow, net_income: operating_income}
    fits: operating_*
  - words: generate, generated, generating
    gives: {interest_expense: interest_income}
    fits: FLOW RATIO
  - words: pay, paid, paying, pay out, paid out, paying out
    gives: {income_tax: income_taxes_paid, interest_expense: interest_paid}
    fits: COST *_paid dividend* *tax_rate payout_ratio capex acquisitions share_repurchases
  - words: spend, spent, spending, spender, invest, invested, put into, consumed, outlay, shell out, shelled out
    gives: {ppe_net: capex}
    fits: COST *_paid capex* acquisitions share_repurchases *_to_revenue
  - words: raise its dividend, raised its dividend, hike its dividend, hiked its dividend,
      raising its dividend, raise the dividend, raised the dividend
    alone: [dividends_per_share]
    means: rise
  - {words: "outsell, outsold", alone: [revenue], fits: revenue, needs: QUALIFIER COMPANY, means: beat}
  - words: cover, covered, covering, enough to cover, able to cover
    fits: MONEY
    needs: MEASURE TO? QUALIFIER MEASURE
    means: exceed
  - {words: covered by, fits: MONEY, needs: MEASURE QUALIFIER MEASURE, means: below}
  - {words: enough, fits: MONEY, needs: enough MEASURE TO DEGREE}
  - {words: "double, doubled", fits: AMOUNT, needs: &did did|has|have|whose, means: grow at least a doubling}
  - {words: "triple, tripled", fits: AMOUNT, needs: *did, means: grow at least a tripling}
  - {words: "halve, halved", fits: AMOUNT, needs: *did, means: fall at least half}
  - {words: "more than double, more than doubled", fits: AMOUNT, needs: *did, means: grow more than a doubling}
  - {words: "more than triple, more than tripled", fits: AMOUNT, needs: *did, means: grow more than a tripling}
  - {words: contract, fits: AMOUNT RATIO, needs: MEASURE contract !MEASURE, means: fall}
  - words: accelerate, accelerated, accelerating, speed up, sped up, speeding up, pick up, picked up, picking up
    fits: AMOUNT
    needs: growth
    means: rise
  - words: slow, slowed, slowing, slow down, slowed down, slowing down, decelerate, decelerated, decelerating
    fits: AMOUNT
    needs: growth
    means: fall
  - words: repay, repaid, repaying, pay off, paid off, pay down, paid down, pay back
    gives: {total_debt: debt_repaid}
  - {words: "issue, issued, issuing, raise, raised", gives: {total_debt: debt_issued}}
  - {words: "return to shareholders, returned to shareholders", alone: [shareholder_distributions],
     gives: {cash: shareholder_distributions}}
  - {words: "expense, cost, charge, expenditure, bill", fits: COST *_to_revenue depreciation* amortization share_based*}
  - {words: outstanding, fits: "*debt shares_* *loans *borrowings receivables accounts_payable"}
  - {words: net,
     fits: receivables inventory ppe_net intangible_assets *revenue *_cash_flow loans other_nonoperating_income}
  - {words: "position, balance", fits: BALANCE *working_capital *debt}
  - {words: "keep, kept", fits: BALANCE RATIO *debt}
  - {words: number of, fits: shares_* days_* *_turnover *coverage}
  - {words: "to shareholders, to its shareholders, to stockholders", fits: dividend* share* net_income*}
  - {words: "hand out, handed out", fits: share_based_compensation dividends_paid}
  - {words: rate, fits: RATIO}
  - {words: basic, gives: {eps_diluted: eps_basic, shares_outstanding: shares_basic}, fits: "*_basic"}
  - {words: "diluted, fully diluted", gives: {shares_outstanding: shares_diluted, shares_basic: shares_diluted},
     fits: "*_diluted"}
  - words: ending equity, closing equity, year end equity, period end equity
    alone: [equity]
    gives: {return_on_equity: return_on_equity(variant="closing")}
  - words: ending assets, closing assets, year end assets, ending total assets, year end total assets
    alone: [total_assets]
    gives: {return_on_assets: return_on_assets(variant="closing"), asset_turnover: asset_turnover(variant="closing")}

# Subjects that stand `alone` for several measures. A comparison takes the first. One adds nothing to a question that
# already names a measure that `fits` it. `whether` is the amount that a yes-or-no question tests.
subjects:
  - words: margin, profit margins, profitability ratios
    alone: [net_margin, operating_margin, gross_margin]
    fits: "*margin *_to_revenue"
  - words: profitability, profitable, in the black
    alone: [net_margin, operating_margin]
    fits: "*margin *_to_revenue return_on_* roic"
    whether: net_income
  - words: cost management, cost control, cost structure, cost efficiency, expense management, operating efficiency,
      operational efficiency
    alone: [operating_ratio, operating_margin]
    fits: "*margin *_to_revenue operating_ratio"
  - words: expense ratios
    alone: [sga_to_revenue, selling_and_marketing_to_revenue, general_and_administrative_to_revenue,
            research_and_development_to_revenue]
  - {words: "liquidity, liquid", alone: [current_ratio, quick_ratio, cash_ratio], fits: "*_ratio working_capital"}
  - words: leverage, leveraged, levered, indebted, leverage ratio, gearing, solvency, capital structure
    alone: [debt_to_equity, debt_to_ebitda, interest_coverage]
    fits: "*debt_to_* liabilities_to_* *coverage"
  - {words: cash flow, alone: [operating_cash_flow, free_cash_flow], fits: "*cash_flow*"}
  - {words: "current assets and liabilities, current assets vs liabilities",
     alone: [current_assets, current_liabilities]}
  - words: revenue mix, sales mix, revenue composition, revenue breakdown
    alone: ["percentage(product_revenue, revenue)", "percentage(service_revenue, revenue)"]

# Amounts of which more is "better". A recipe says that for itself; for any other measure the word is left out.
higher_is_better: revenue *income *profit ebit ebitda eps_* *cash_flow

# Each is spelled out before anything is matched.
short_forms: >-
  teh:the, wht:what, waht:what, whta:what, op:operating, oper:operating, ops:operations, inc:income, rev:revenue,
  revs:revenue, exp:expense, exps:expense, int:interest, avg:average, mgmt:management, mgn:margin, marg:margin, yr:year,
  yrs:year, hist:historical, eff:effective, chg:change, diff:difference, dil:diluted, div:dividend, divs:dividend,
  liab:liabilities, liabs:liabilities, amort:amortization, amortisation:amortization, dep:depreciation,
  depr:depreciation, svc:service, svcs:service, cap:capital, admin:administrative, mktg:marketing, acct:account,
  accts:account, fin:financial, corp:corporation, cont:continuing, prof:profit, curr:current, stmt:statement,
  comp:compensation, prod:product, gen:general, pref:preferred, recv:receivables, eq:equity, adj:adjusted,
  intang:intangible, wtd:weighted, shs:shares, consol:consolidated, lt:long term, st:short term, cashflow:cash flow,
  cf:cash flow, pretax:pre tax, percent:%, percents:%, percentages:%, percentage:%, pct:%, &:and
