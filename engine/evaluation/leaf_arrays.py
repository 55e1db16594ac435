"""The leaves of every row of a screen, left in the blocks in which they were read.

Nearly all the figures of a row are in one currency. So a row names its currencies, and a cell's state is one byte.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from .columns import BLURRED, CURRENCY_SHIFT, IN_DOUBT, OMITTED
from .error_bounds import Array

# What stands for a currency's letters in a byte. Only exact evaluation follows currencies, so all but the first are in
# doubt. No figure is omitted, which leaves that flag free to mark the second. A third is left to the company's ledger.
_IN_FIRST = 1 << CURRENCY_SHIFT
_IN_SECOND = IN_DOUBT | OMITTED
_IN_ANOTHER = IN_DOUBT | BLURRED

# A cell that is different once a reading is put on one basis.
REBASED = np.dtype([("row", "<i8"), ("number", "<f8"), *((name, "<i4") for name in ("state", "reading", "column"))])


def currencies_of(states: Array, known: Iterable[int]) -> list[int]:
    """The codes of a row's first two currencies: those known, and then the commonest in these states. 0 is none."""
    codes = (states[states >= _IN_FIRST] >> CURRENCY_SHIFT).tolist()
    commonest = sorted(sorted(set(codes)), key=codes.count, reverse=True)
    return [*dict.fromkeys([*filter(None, known), *commonest]), 0, 0][:2]


def narrowed(states: Array, first: Array, second: Array) -> Array:
    """States that hold the letters of a currency, as bytes."""
    codes = states >> CURRENCY_SHIFT
    marks = np.where(codes == first, _IN_FIRST, np.where(codes == second, _IN_SECOND, _IN_ANOTHER))
    return states % _IN_FIRST | marks * (codes != 0)


def _widened(state: int, first: int, second: int) -> int:
    if state & _IN_FIRST:
        return state ^ _IN_FIRST | first << CURRENCY_SHIFT
    return state ^ OMITTED | second << CURRENCY_SHIFT if state & _IN_SECOND == _IN_SECOND else state


class LeafBlock(NamedTuple):
    """Some rows of a layout, as `numbers[column][row]` and `states[column][row]`."""

    numbers: Array
    states: Array


class LeafArrays:
    """Blocks of equal width, one after another. A column is joined when it is read, so memory holds no second copy.

    A reading that changes some cells of a row gets a copy of that row, with those cells changed, after the last block.
    Plans with different readings can then share their steps, and each takes its results from the rows that it sees.
    """

    def __init__(self, blocks: Sequence[LeafBlock], industries: Array, currencies: Array, rebased: Array) -> None:
        """`currencies` has the first and the second of each row."""
        self.size = len(industries)  # without the copies
        self._width, self._currencies = self.size // len(blocks), currencies
        pairs, copy_of_cell = np.unique(rebased["row"] << 32 | rebased["reading"], return_inverse=True)
        self._originals, readings = pairs >> 32, pairs & 0xFFFFFFFF
        self._copies = {reading: np.flatnonzero(readings == reading) for reading in np.unique(readings).tolist()}

        in_block, places = np.divmod(self._originals, self._width)
        parts = [[matrix[:, places[in_block == number]] for matrix in block] for number, block in enumerate(blocks)]
        copies = LeafBlock(*map(np.hstack, zip(*parts, strict=True)))
        cells = rebased["column"], copy_of_cell
        copies.numbers[cells], copies.states[cells] = rebased["number"], rebased["state"]
        self._blocks = [*blocks, copies]

        has_first = np.concatenate([block.states.max(axis=0, initial=0) >= _IN_FIRST for block in blocks])
        has_first[rebased["row"][rebased["state"] >= _IN_FIRST]] = True
        self.industries = self._with_copies(industries.astype(np.uint8))
        self.currencies = self._with_copies(np.where(has_first, *currencies.T))  # where a row has several, one of them

    def _with_copies(self, by_row: Array) -> Array:
        return np.concatenate([by_row, by_row[self._originals]])

    def column(self, place: int) -> tuple[Array, Array]:
        """Its numbers and its states, in new arrays."""
        numbers = np.concatenate([block.numbers[place] for block in self._blocks])
        return numbers, np.concatenate([block.states[place] for block in self._blocks])

    def as_seen(self, column: Array, reading: int | None) -> Array:
        """What the plans with this reading see of a column of results, which is changed in place."""
        if reading in self._copies:
            copies = self._copies[reading]
            column[self._originals[copies]] = column[self.size + copies]
        return column[: self.size]

    def cells(self, row: int, reading: int | None, columns: Iterable[int]) -> list[tuple[float, int]]:
        """Their numbers, and their states with the letters of their currency, as plans with this reading see them."""
        number, place = divmod(row, self._width)
        if reading in self._copies:
            for copy in self._copies[reading][self._originals[self._copies[reading]] == row]:
                number, place = -1, int(copy)
        (numbers, states), currencies = self._blocks[number], self._currencies[row].tolist()
        return [(numbers.item(column, place), _widened(states.item(column, place), *currencies)) for column in columns]
