"""Reading the desk's pages without a browser."""

from lxml import html


def page(client, path, status=200, **query):
    response = client.get(path, params=query or None)
    assert response.status_code == status, response.text
    return html.fromstring(response.text)


def text(element):
    return " ".join(element.text_content().split())


def row(document, title):
    return document.xpath("//tr[th[normalize-space(text())=$title]]//a[contains(@class, 'number')]", title=title)


def link(document, words):
    return document.xpath("//a[contains(., $words)]/@href", words=words)[0]
