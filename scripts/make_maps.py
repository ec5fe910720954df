#!/usr/bin/env python3
"""Writes the built-in maps in scenarios/maps/. Cells are counted from the lower left."""

import math
from collections.abc import Callable
from pathlib import Path

Box = tuple[int, int, int, int]  # left, bottom, right, top

WIDTH, HEIGHT = 96, 64
FOLDER = Path(__file__).resolve().parent.parent / "scenarios" / "maps"

# The town's blocks lie between these streets, each given as (first cell, width).
AVENUES = [(7, 2), (17, 2), (27, 3), (38, 1), (56, 1), (66, 3), (77, 2), (87, 2)]
STREETS = [(3, 1), (11, 3), (21, 2), (30, 4), (41, 2), (50, 3), (60, 1)]
BRIDGES = [(11, 3), (30, 4), (50, 3)]
SQUARES = [(66, 23, 79, 41), (17, 43, 27, 50)]
LANDMARKS = [(72, 31, 74, 33), (70, 37, 76, 41), (21, 46, 23, 48)]  # fountains and a town hall
PARK = (9, 14, 27, 21)


def on(bands: list[tuple[int, int]], cell: int) -> bool:
    return any(first <= cell < first + width for first, width in bands)


def within(box: Box, x: int, y: int) -> bool:
    return box[0] <= x < box[2] and box[1] <= y < box[3]


def block_at(x: int, y: int) -> Box | None:
    """The box between the streets around a cell, or None outside the town."""
    spans = []
    for bands, cell in ((AVENUES, x), (STREETS, y)):
        before = [first + width for first, width in bands if first + width <= cell]
        after = [first for first, _ in bands if first > cell]
        if not before or not after:
            return None
        spans.append((max(before), min(after)))
    return spans[0][0], spans[1][0], spans[0][1], spans[1][1]


def is_built(block: Box, x: int, y: int) -> bool:
    """Blocks are whole, cut by an alley, built around a yard, or notched."""
    left, bottom, right, top = block
    if right - left > 12:  # by the river
        return True
    middle = (left + right) // 2
    style = (left * 7 + bottom * 3 + left * bottom // 5) % 5
    if style == 0:
        return x != middle
    if style == 1:
        in_yard = within((left + 2, bottom + 2, right - 2, top - 2), x, y)
        return not (in_yard or (x == middle and y < bottom + 2))
    if style == 2:
        return not (x >= middle + 1 and y >= top - 3)
    return True


def city_cell(x: int, y: int) -> str:
    off_river = abs(x + 0.5 - (47.5 + 3.5 * math.sin((y - 31.5) / 8)))
    if off_river < 2.5:
        return "." if on(BRIDGES, y) else "W"
    if any(within(box, x, y) for box in LANDMARKS):
        return "@"
    if within(PARK, x, y):
        return "T" if x % 3 == 1 and (y + x // 3) % 4 == 0 else "."
    if off_river < 4.5 or any(within(box, x, y) for box in SQUARES):
        return "."
    block = None if on(AVENUES, x) or on(STREETS, y) else block_at(x, y)
    if block is None:
        return "."
    # The town thins out toward its corners.
    center = (block[0] + block[2]) / 2, (block[1] + block[3]) / 2
    if math.hypot((center[0] - 48) / 48, (center[1] - 32) / 32) > 1:
        return "T" if (x * 5 + y * 3) % 17 == 0 else "."
    return "@" if is_built(block, x, y) else "."


def bell(offset: float, width: float) -> float:
    return math.exp(-0.5 * (offset / width) ** 2)


def ridge_height(x: int, y: int) -> float:
    """Meters. The ridge runs from south to north, and spreads out at its passes."""
    low_pass, high_pass = bell(y - 12, 6.5), bell(y - 42, 4.5)
    crest = 80 + 6 * math.sin(y / 3.1) * (1 - low_pass) * (1 - high_pass)
    crest -= 68 * low_pass + 38 * high_pass
    ridge = crest * bell(x - 47.5 - 3 * math.sin(y / 9), 5.5 + 2 * low_pass + 1.5 * high_pass)
    knolls = 14 * bell(math.hypot(x - 18, y - 50), 6) + 11 * bell(math.hypot(x - 78, y - 18), 5)
    return 200 + ridge + knolls + 1.5 * math.sin(x / 7 + y / 11) * math.cos(y / 6)


def outpost_height(column: int, row: int) -> float:
    """Meters. A low ridge overlooks a slope, on which a knoll and a spur leave dead ground."""
    x, y = 20 * column + 10, 20 * row + 10
    ridge = 20 * bell(x - 150, 70) * (0.55 + 0.45 * bell(y - 200, 170))
    knoll = 9 * bell(x - 400, 35) * bell(y - 270, 55)
    spur = 7 * bell(x - 490, 35) * bell(y - 110, 70)
    return 100 + ridge + knoll + spur


def write(
    name: str,
    header: list[str],
    cell: Callable[[int, int], str],
    separator: str,
    size: tuple[int, int] = (WIDTH, HEIGHT),
) -> None:
    rows = (separator.join(cell(x, y) for x in range(size[0])) for y in reversed(range(size[1])))
    (FOLDER / name).write_text("\n".join([*header, *rows]) + "\n")


def write_heights(
    name: str, height: Callable[[int, int], float], size: tuple[int, int], cell_size: int
) -> None:
    header = [f"ncols {size[0]}", f"nrows {size[1]}", "xllcorner 0", "yllcorner 0"]
    write(name, [*header, f"cellsize {cell_size}"], lambda x, y: f"{height(x, y):.1f}", " ", size)


FOLDER.mkdir(exist_ok=True)
write("city.map", ["type octile", f"height {HEIGHT}", f"width {WIDTH}", "map"], city_cell, "")
write_heights("ridge.asc", ridge_height, (WIDTH, HEIGHT), 10)
write_heights("outpost.asc", outpost_height, (32, 20), 20)
