# Headings that show what a table is, where its own reader could not take it. Each is in lower case, with letters only.

# A closing price, as vendors and other languages head it.
closes: [
  price, shareprice, stockprice, close, closeprice, closingprice, last, lastprice, adjclose, adjustedclose,
  pxlast, prc, prccd, trdprc, trpriceclose, priceclose, iqcloseprice, nav, settle, ltp,
  schluss, schlusskurs, kurs, zuletzt, clôture, cloture, dernier, cours, cierre, último, ultimo, precio, chiusura,
  prezzo, fechamento, preço, slot, slotkoers, koers, stängningskurs, zamkniecie, 終値, 收盘, 收盘价, 종가,
]

# With one of these, dated prices are those of trades or sales.
dealings: [quantity, qty, shares, units, amount, side, action, fee, commission, product, customer, menge, anzahl]

# The two sides of a trial balance or a ledger.
sides: [[debit, credit], [debits, credits], [dr, cr], [soll, haben], [débit, crédit], [debe, haber]]
