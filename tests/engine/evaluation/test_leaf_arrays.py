"""A cell comes back from its byte as it went in, and a reading sees its own cells and no other's."""

import numpy as np

from ratiobook.engine.evaluation.columns import BLURRED, CURRENCY_SHIFT, IN_DOUBT, MISSING, OMITTED, RECAST, code_of
from ratiobook.engine.evaluation.leaf_arrays import REBASED, LeafArrays, LeafBlock, currencies_of, narrowed

USD, EUR, JPY = (code_of(currency) << CURRENCY_SHIFT for currency in ("USD", "EUR", "JPY"))


def one_row(states, known=(0, 0)):
    states = np.array(states, np.int32)
    currencies = currencies_of(states, known)
    block = LeafBlock(np.ones((len(states), 1)), narrowed(states, *currencies).astype(np.uint8).reshape(-1, 1))
    table = LeafArrays([block], np.ones(1, np.int32), np.array([currencies]), np.empty(0, REBASED))
    return int(table.currencies[0]) << CURRENCY_SHIFT, [state for _, state in table.cells(0, None, range(len(states)))]


def test_only_the_commonest_currency_is_trusted_and_a_third_is_not_held():
    plain = [MISSING | OMITTED, 0, IN_DOUBT | BLURRED, JPY | RECAST, JPY, JPY | IN_DOUBT]
    assert one_row([*plain, USD, USD, EUR]) == (JPY, [*plain, USD | IN_DOUBT, USD | IN_DOUBT, IN_DOUBT | BLURRED])


def test_a_row_has_the_currency_of_the_cells_that_were_asked_for():
    known = code_of("USD"), 0
    assert one_row([EUR], known) == (EUR, [EUR | IN_DOUBT])
    assert one_row([MISSING], known) == (0, [MISSING])


def test_each_reading_sees_its_own_cells():
    blocks = [
        LeafBlock(np.array(numbers), np.zeros((2, 2), np.uint8)) for numbers in ([[1.0, 2], [5, 6]], [[3.0, 4], [7, 8]])
    ]
    rebased = np.array([(3, 40, 0, 1, 0), (0, 50, 0, 1, 1), (3, 80, 0, 0, 1)], REBASED)
    table = LeafArrays(blocks, np.ones(4, np.int32), np.zeros((4, 2), np.int32), rebased)
    for reading, sums in {None: [6, 8, 10, 12], 0: [6, 8, 10, 84], 1: [51, 8, 10, 48], 2: [6, 8, 10, 12]}.items():
        assert table.as_seen(table.column(0)[0] + table.column(1)[0], reading).tolist() == sums
        assert [sum(number for number, _ in table.cells(row, reading, [0, 1])) for row in range(4)] == sums
