"""From the files of an XBRL filing to its facts and links."""
