"""What every layer shares: values, remarks, units, periods, errors and the ledger protocol."""
