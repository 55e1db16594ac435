"""One SELECT from many expressions that share parts. A shared part is written, and worked out, once."""

import re
from collections import Counter
from collections.abc import Sequence

_REFERENCE = re.compile(r"#(\d+)")
_DEEPEST = 12  # the most parts that are written inside one another


class SqlQuery:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def let(self, sql: str) -> str:
        """A reference that stands for the expression in later ones. A bare name is a column of the table."""
        return sql if _REFERENCE.fullmatch(sql) else f"#{self._numbers.setdefault(sql, len(self._numbers))}"

    def case(self, *branches: tuple[str, str | int], otherwise: str | int = "NULL") -> str:
        """A reference to the result of the first branch, a condition and a result, whose condition holds."""
        whens = " ".join(f"WHEN {condition} THEN {result}" for condition, result in branches)
        return self.let(f"(CASE {whens} ELSE {otherwise} END)")

    def select(self, outputs: Sequence[str], table: str) -> str:
        """Shared parts become columns of nested SELECTs, each of which passes on only what is still needed."""
        parts = [*self._numbers, ", ".join(f"{sql} AS c{place}" for place, sql in enumerate(outputs))]
        last = len(parts) - 1
        uses = Counter([last])
        for number in range(last, -1, -1):
            if uses[number]:
                uses.update(_references(parts[number]))

        depths: dict[int, int] = {}  # of the parts that are used once, and so are written in place
        levels: dict[int, int] = {}  # for each other part, the SELECT that works it out, counted from the innermost
        needed_until: dict[int, int] = {}  # and the outermost SELECT that uses it
        for number in sorted(uses):
            inside = [part for part in _references(parts[number]) if part in depths]
            parts[number] = _REFERENCE.sub(lambda m: parts[int(m[1])] if int(m[1]) in depths else m[0], parts[number])
            depth = 1 + max((depths[part] for part in inside), default=0)
            # Only the innermost SELECT can read a column of the table.
            if uses[number] == 1 and depth < _DEEPEST and number != last and not parts[number].isidentifier():
                depths[number] = depth
                continue
            needs = _references(parts[number])
            levels[number] = level = 1 + max((levels[part] for part in needs), default=-1)
            for part in needs:
                needed_until[part] = max(needed_until.get(part, 0), level)

        layers: list[list[str]] = [[] for _ in range(levels[last])]
        for number, until in sorted(needed_until.items()):
            layers[levels[number]].append(f"{parts[number]} AS #{number}")
            for layer in layers[levels[number] + 1 : until]:
                layer.append(f"#{number}")
        opening = "".join(f"(SELECT {', '.join(layer)}\nFROM " for layer in reversed(layers))
        return f"SELECT {parts[last]}\nFROM {opening}{table}{')' * len(layers)}".replace("#", "x")


def _references(sql: str) -> list[int]:
    return [int(number) for number in _REFERENCE.findall(sql)]
