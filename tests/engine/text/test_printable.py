from ratiobook.engine.text.printable import one_line, printable

TEXT = " Acme\x1b[0m\tLtd \u202e\n é "


def test_printable_text_keeps_its_length():
    assert printable(TEXT) == " Acme?[0m Ltd ?  é "


def test_one_line_has_single_spaces_and_nothing_hidden():
    assert one_line(TEXT) == "Acme[0m Ltd é"
