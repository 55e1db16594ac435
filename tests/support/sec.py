"""Small documents in the SEC's shapes, and a stand-in for its service."""

import gzip
import io
import json
import zipfile

from support.loopback import Loopback, Reply

CONTACT = "Test Runner tests@example.com"
ARCHIVE_PATH = "/Archives/edgar/daily-index/xbrl/companyfacts.zip"

NOT_FOUND = Reply("<Error><Code>NoSuchKey</Code></Error>", 404)
ACCESS_DENIED = Reply("<Error><Code>AccessDenied</Code></Error>", 403)
UNDECLARED = Reply(
    "<html><title>SEC.gov | Request Rate Threshold Exceeded</title>"
    "<h1>Your Request Originates from an Undeclared Automated Tool</h1></html>",
    403,
)
TOO_FAST = Reply("<html><title>SEC.gov | Request Rate Threshold Exceeded</title></html>", 403)


def fact(value, end="2023-12-31", *, start=None, filed="2024-02-15", form="10-K", accn="0000000001-24-000001"):
    row = {"end": end, "val": value, "accn": accn, "fy": int(end[:4]), "fp": "FY", "form": form, "filed": filed}
    return {"start": start, **row} if start else row


def company_facts(cik, name="Acme Corp", **concepts):
    """Each keyword is a US GAAP concept with a list of facts in dollars. Without any, the company reports assets."""
    concepts = concepts or {"Assets": [fact(1000)]}
    taxonomy = {concept: {"label": concept, "units": {"USD": facts}} for concept, facts in concepts.items()}
    return _json({"cik": cik, "entityName": name, "facts": {"us-gaap": taxonomy}})


def submissions(cik, name="Acme Corp", tickers=(), *, sic="3571", former=(), filed="2024-02-15", pages=0):
    return _json(
        {
            "cik": f"{cik:010}",
            "name": name,
            "tickers": list(tickers),
            "exchanges": ["NYSE" for _ in tickers],
            "sic": sic,
            "sicDescription": "Electronic Computers" if sic == "3571" else "",
            "stateOfIncorporation": "DE",
            "fiscalYearEnd": "1231",
            "addresses": {"business": {"stateOrCountry": "CA"}},
            "formerNames": [{"name": old} for old in former],
            "filings": {
                "recent": json.loads(submissions_page(filed)),
                "files": [{"name": f"CIK{cik:010}-submissions-{n:03}.json"} for n in range(1, pages + 1)],
            },
        }
    )


def submissions_page(filed="2014-02-15"):
    return _json({"accessionNumber": [f"0000000001-{filed[2:4]}-000001"], "filingDate": [filed], "form": ["10-K"]})


def ticker_list(*rows):
    """Each row is (cik, name, ticker)."""
    return _json({str(n): {"cik_str": row[0], "ticker": row[2], "title": row[1]} for n, row in enumerate(rows)})


def exchange_list(*rows):
    return _json({"fields": ["cik", "name", "ticker", "exchange"], "data": [[*row, "NYSE"] for row in rows]})


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def facts_path(cik):
    return f"/api/xbrl/companyfacts/CIK{cik:010}.json"


class LoopbackSec(Loopback):
    """Point Ratiobook at it with `Settings(home, **sec.settings)`."""

    def __init__(self):
        super().__init__()
        self.otherwise = NOT_FOUND
        self.settings = {"contact": CONTACT, "sec_url": self.url, "sec_data_url": self.url, "offline": False}
        self._listed = []
        self.on("/files/company_tickers.json", lambda _: ticker_list(*self._listed))
        self.on("/files/company_tickers_exchange.json", lambda _: exchange_list(*self._listed))

    def add(self, cik, name, ticker=None, facts=None, **details):
        tickers = [ticker] if ticker else []
        self._listed += [(cik, name, ticker) for ticker in tickers]
        packed = gzip.compress(facts or company_facts(cik, name))
        self.on(facts_path(cik), Reply(packed, headers={"Content-Encoding": "gzip"}))
        self.on(f"/submissions/CIK{cik:010}.json", submissions(cik, name, tickers, **details))

    def publish(self, archive, etag='"v1"', cut_after=None, path=ARCHIVE_PATH):
        """Serve a large zip with ranges and validators. `cut_after` ends every response after so many bytes."""

        def reply(request):
            headers = {"ETag": etag}
            if request.headers["If-None-Match"] == etag:
                return Reply(status=304, headers=headers)
            if request.headers["Range"] and request.headers["If-Range"] == etag:
                start = int(request.headers["Range"].removeprefix("bytes=").rstrip("-"))
                headers["Content-Range"] = f"bytes {start}-{len(archive) - 1}/{len(archive)}"
                return Reply(archive[start:], 206, headers, cut_after)
            return Reply(archive, 200, headers, cut_after)

        self.on(path, reply)


def _json(document):
    return json.dumps(document).encode()
