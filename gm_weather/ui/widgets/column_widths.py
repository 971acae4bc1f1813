from collections.abc import Sequence
from typing import NamedTuple

from gm_weather.rulesets.status import Column
from gm_weather.ui.widgets.cell_painter import FULL_BAR, GAP, SHORT_BAR, CellWidths

_LEAST_TITLES = 2  # how many times as wide as its title an optional column must be, if it is cut


class ColumnWidth(NamedTuple):
    width: int  # 0 for a column that is left out
    bar: int  # the part of it that is for a bar


def share_width(
    room: int, columns: Sequence[Column], titles: Sequence[int], wants: Sequence[CellWidths]
) -> list[ColumnWidth]:
    """Share the width: first to the text, then to short bars, optional columns, details and full bars."""
    kept = [index for index, column in enumerate(columns) if not column.optional]
    texts = [max(titles[index], wants[index].needed) if index in kept else 0 for index in range(len(columns))]
    optional = [index for index, column in enumerate(columns) if column.optional]
    bars = [0] * len(columns)

    def spare() -> int:
        return room - sum(texts) - sum(bars)

    def lengthen_bars(most: int) -> None:
        barred = [index for index in kept if wants[index].has_bar]
        extra = spare() // max(1, len(barred))
        for index in barred:
            bars[index] = min(most + GAP, bars[index] + extra)

    # The first column holds names, which can be very long and are known by their beginnings.
    can_cut = max(0, texts[0] - room // 3)
    # Those that foretell are the last to go, and otherwise they go from the right.
    for index in sorted(kept, key=lambda index: (columns[index].foretells, -index)):
        if columns[index].gives_way and spare() + can_cut < 0:
            kept.remove(index)
            texts[index] = 0
    # A title runs over the bar as well as the text.
    beside_bars = {
        index: max(wants[index].needed, titles[index] - SHORT_BAR - GAP)
        for index in kept
        if wants[index].has_bar
    }
    if spare() >= sum(text + SHORT_BAR + GAP - texts[index] for index, text in beside_bars.items()):
        for index, text in beside_bars.items():
            texts[index] = text
        lengthen_bars(SHORT_BAR)
        for index in optional:
            # Its beginning is worth showing, so that one long cell does not hide the whole column.
            least = max(titles[index], min(wants[index].with_detail, _LEAST_TITLES * titles[index]))
            texts[index] = least if least <= spare() else 0
        for index in sorted(kept, key=lambda index: wants[index].with_detail - wants[index].needed):
            if 0 < wants[index].with_detail - texts[index] <= spare():
                texts[index] = wants[index].with_detail
        lengthen_bars(FULL_BAR)
        for index in optional:
            if texts[index]:
                texts[index] += max(0, min(wants[index].with_detail - texts[index], spare()))
    if spare() < 0:
        texts[0] = max(min(texts[0], room // 4), texts[0] + spare())
    if spare() < 0:
        texts[-1] = max(texts[-1] // 2, texts[-1] + spare())
    over = max(0, spare())
    shares = [column.stretch + 1 if text else 0 for column, text in zip(columns, texts, strict=True)]
    return [
        ColumnWidth(text + bar + over * share // sum(shares), bar)
        for text, bar, share in zip(texts, bars, shares, strict=True)
    ]
