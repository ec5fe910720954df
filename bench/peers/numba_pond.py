"""`fish-school` as a sorted cell list in Numba, in single precision. A step allocates nothing.

Each fish looks first just beyond where its farthest neighbor was, so that it meets few more than it
needs. All else is loops over columns without branches, which LLVM vectorizes.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy import float32 as real
from numpy import uint32 as word
from numpy.typing import NDArray
from pond import Pond, School, Swimmer, read_pond
from serving import Peer, Rows, serve

Columns = NDArray[real]
Words = NDArray[word]  # unsigned, which spares Numba's test for negative indices
Size = tuple[real, real]
Function = TypeVar("Function", bound=Callable[..., Any])

# An agent's columns. REACH is the distance of a fish's farthest neighbor.
X, Y, HEADING_X, HEADING_Y, ID, REACH = range(6)
# The columns of a step's work.
WISH_X, WISH_Y, SUM_X, SUM_Y, COUNT, GAP = range(6)

CELL_WIDTH, CELL_HEIGHT = 1.0, 6.0  # a row's cells are one run of slots, so they can be narrow
MARGIN = real(0.1)  # by which a fish looks beyond its reach
SKIN = real(5e-5)  # the gap that a swimmer keeps to a rock
TINY, FAR = real(1e-30), real(1e9)
SLOTS = 1023  # the low bits of a key, which hold a slot
ZERO, ONE = real(0), real(1)


def compiled(function: Function) -> Function:
    """Without reference counts, and so unable to allocate."""
    return cast(Function, numba.njit(fastmath=True, error_model="numpy", _nrt=False)(function))


@compiled
def shortest(way: real, side: real) -> real:
    return real(way - side * np.rint(way * (ONE / side)))


@compiled
def key_of(share: real, slot: word) -> word:
    """Keys compare as distances do. `share` is a squared distance over that of the range."""
    return word(word(np.int32(min(share, ONE) * real(2**21))) * word(SLOTS + 1) | slot)


@compiled
def sort(fish: Columns, into: Columns, starts: Words, homes: Words, size: Size) -> None:
    columns, rows = int(size[0] / CELL_WIDTH), int(size[1] / CELL_HEIGHT)
    across, up = real(columns / size[0]), real(rows / size[1])
    for i in range(fish.shape[1]):
        row = min(np.int32(fish[Y, i] * up), np.int32(rows - 1))
        homes[i] = row * columns + min(np.int32(fish[X, i] * across), np.int32(columns - 1))
    for cell in range(len(starts)):
        starts[cell] = 0
    for i in range(fish.shape[1]):
        starts[homes[i] + word(2)] += word(1)
    total = word(0)
    for cell in range(len(starts)):
        total = word(total + starts[cell])
        starts[cell] = total
    for i in range(fish.shape[1]):
        slot = starts[homes[i] + word(1)]
        starts[homes[i] + word(1)] = slot + word(1)
        for column in range(6):
            into[column, slot] = fish[column, i]


@compiled
def find_nearest(
    fish: Columns, starts: Words, met: Words, chosen: Words, size: Size, farthest: real
) -> None:
    """Fills each fish's column of `chosen` with its nearest's keys, and any rest with itself."""
    columns, rows = int(size[0] / CELL_WIDTH), int(size[1] / CELL_HEIGHT)
    across, up = real(columns / size[0]), real(rows / size[1])
    wanted = chosen.shape[0]
    for i in range(fish.shape[1]):
        x, y = fish[X, i], fish[Y, i]
        reach = min(fish[REACH, i] + MARGIN, farthest)
        while True:
            count, per_square = word(0), ONE / (reach * reach)
            left, right = int(np.floor((x - reach) * across)), int((x + reach) * across) + 1
            for row in range(int(np.floor((y - reach) * up)), int((y + reach) * up) + 1):
                lap_y = (row >= rows) - (row < 0)
                first, own_y = (row - lap_y * rows) * columns, y - real(lap_y) * size[1]
                for lap in range(-(left < 0), 1 + (right > columns)):
                    own_x = x - real(lap) * size[0]
                    begin = starts[word(first + max(left - lap * columns, 0))]
                    for j in range(
                        begin, starts[word(first + min(right - lap * columns, columns))]
                    ):
                        dx, dy = fish[X, j] - own_x, fish[Y, j] - own_y
                        squared = dx * dx + dy * dy
                        met[count] = key_of(squared * per_square, word(j))
                        count = word(count + ((squared < reach * reach) & (j != i)))
            if count >= wanted or reach >= farthest:
                break
            reach = min(real(1.25) * reach, farthest)
        for k in range(wanted):
            chosen[k, i] = met[k] if k < count else i
        # Each extra one sinks through those chosen, and the farthest of all falls out.
        for extra in range(wanted, count):
            key = met[extra]
            for k in range(wanted):
                chosen[k, i], key = min(chosen[k, i], key), max(chosen[k, i], key)


@compiled
def school(
    fish: Columns, chosen: Words, near: Columns, work: Columns, size: Size, rule: School
) -> None:
    count = fish.shape[1]
    inner, outer = rule.dist_repulsive, rule.dist_parallel
    for i in range(count):
        work[WISH_X, i] = work[WISH_Y, i] = work[COUNT, i] = fish[REACH, i] = ZERO
    for k in range(chosen.shape[0]):
        for i in range(count):
            slot = chosen[k, i] & word(SLOTS)
            for column in range(4):
                near[column, i] = fish[column, slot]
        for i in range(count):
            dx = shortest(near[X, i] - fish[X, i], size[0])
            dy = shortest(near[Y, i] - fish[Y, i], size[1])
            squared = dx * dx + dy * dy
            inverse = ONE / np.sqrt(squared + TINY)
            distance = squared * inverse
            pull = (-rule.repel if distance < inner else ONE) * inverse
            aligns = (distance >= inner) & (distance <= outer)
            heading_x, heading_y = near[HEADING_X, i], near[HEADING_Y, i]
            near[X, i] = heading_x if aligns else dx * pull
            near[Y, i] = heading_y if aligns else dy * pull
            near[HEADING_X, i] = distance
        for i in range(count):
            work[WISH_X, i] += near[X, i]
            work[WISH_Y, i] += near[Y, i]
            work[COUNT, i] += real(near[HEADING_X, i] > 0)
        for i in range(count):
            fish[REACH, i] = max(fish[REACH, i], near[HEADING_X, i])
    for i in range(count):
        share = ONE / max(work[COUNT, i], ONE)
        work[WISH_X, i] *= share
        work[WISH_Y, i] *= share
        fish[REACH, i] = fish[REACH, i] if work[COUNT, i] >= chosen.shape[0] else FAR


@compiled
def chase(sharks: Columns, fish: Columns, work: Columns, size: Size, reach: real) -> None:
    for i in range(sharks.shape[1]):
        x, y = sharks[X, i], sharks[Y, i]
        least = word(2**32 - 1)
        for j in range(fish.shape[1]):
            dx, dy = shortest(fish[X, j] - x, size[0]), shortest(fish[Y, j] - y, size[1])
            least = min(least, key_of((dx * dx + dy * dy) / (reach * reach), word(j)))
        prey = least & word(SLOTS)
        dx, dy = shortest(fish[X, prey] - x, size[0]), shortest(fish[Y, prey] - y, size[1])
        distance = np.sqrt(dx * dx + dy * dy + TINY)
        pull = ONE / distance if distance < reach else ZERO
        work[WISH_X, i], work[WISH_Y, i] = dx * pull, dy * pull


@compiled
def flee(agents: Columns, sharks: Columns, work: Columns, size: Size, own: Swimmer) -> None:
    count = agents.shape[1]
    for i in range(count):
        work[SUM_X, i] = work[SUM_Y, i] = work[COUNT, i] = ZERO
    for shark in range(sharks.shape[1]):
        x, y = sharks[X, shark], sharks[Y, shark]
        for i in range(count):
            dx, dy = shortest(agents[X, i] - x, size[0]), shortest(agents[Y, i] - y, size[1])
            squared = dx * dx + dy * dy
            counts = real((squared < own.flee_range * own.flee_range) & (squared > 0))
            push = counts / np.sqrt(squared + TINY)
            work[SUM_X, i] += dx * push
            work[SUM_Y, i] += dy * push
            work[COUNT, i] += counts
    for i in range(count):
        share = own.flee_weight / max(work[COUNT, i], ONE)
        work[WISH_X, i] += work[SUM_X, i] * share
        work[WISH_Y, i] += work[SUM_Y, i] * share


@compiled
def avoid(agents: Columns, rocks: Columns, work: Columns, own: Swimmer) -> None:
    """No rock is in range across an edge."""
    count = agents.shape[1]
    for i in range(count):
        work[GAP, i] = FAR
    for rock in range(rocks.shape[0]):
        x, y, radius = rocks[rock, 0], rocks[rock, 1], rocks[rock, 2]
        for i in range(count):
            dx, dy = agents[X, i] - x, agents[Y, i] - y
            gap = np.sqrt(dx * dx + dy * dy) - radius
            least, old_x, old_y = work[GAP, i], work[SUM_X, i], work[SUM_Y, i]
            work[SUM_X, i] = dx if gap < least else old_x
            work[SUM_Y, i] = dy if gap < least else old_y
            work[GAP, i] = min(gap, least)
    for i in range(count):
        dx, dy = work[SUM_X, i], work[SUM_Y, i]
        strength = own.avoid_weight * max(ONE - work[GAP, i] / own.avoid_range, ZERO)
        push = strength / np.sqrt(dx * dx + dy * dy)
        work[WISH_X, i] += dx * push
        work[WISH_Y, i] += dy * push


@compiled
def slide(x: real, y: real, move_x: real, move_y: real, rocks: Columns) -> tuple[real, real]:
    """Drops the part of a move that would enter a rock."""
    for _ in range(5):
        first, push_x, push_y = FAR, ZERO, ZERO
        for rock in range(rocks.shape[0]):
            dx, dy, radius = x - rocks[rock, 0], y - rocks[rock, 1], rocks[rock, 2]
            closing = -(dx * move_x + dy * move_y)
            outside = dx * dx + dy * dy - (radius + SKIN) * (radius + SKIN)
            discriminant = closing * closing - (move_x * move_x + move_y * move_y) * outside
            if closing <= 0 or discriminant < 0:
                continue
            share = max(outside / (closing + np.sqrt(discriminant)), ZERO)
            if share < first:
                out_x, out_y = dx + share * move_x, dy + share * move_y
                scale = ONE / np.sqrt(out_x * out_x + out_y * out_y)
                height = ((dx + move_x) * out_x + (dy + move_y) * out_y) * scale - radius
                push = (SKIN + SKIN - height) * scale
                first, push_x, push_y = share, out_x * push, out_y * push
        if first > 1:
            return move_x, move_y
        move_x, move_y = move_x + push_x, move_y + push_y
    return ZERO, ZERO


@compiled
def move(
    agents: Columns, rocks: Columns, work: Columns, seeds: Words, size: Size, own: Swimmer
) -> None:
    count = agents.shape[1]
    for i in range(count):
        bits = word(seeds[i] ^ word(seeds[i] << word(13)))  # Marsaglia's xorshift
        bits = word(bits ^ word(bits >> word(17)))
        seeds[i] = bits = word(bits ^ word(bits << word(5)))
        work[COUNT, i] = own.turn * real(2.0**-31) * real(np.int32(bits))
    for i in range(count):
        # The turn is small enough for a short series.
        angle = work[COUNT, i]
        cos, sin = ONE - real(1 / 2) * angle * angle, angle - real(1 / 6) * angle * angle * angle
        x = own.latency * agents[HEADING_X, i] + (ONE - own.latency) * work[WISH_X, i]
        y = own.latency * agents[HEADING_Y, i] + (ONE - own.latency) * work[WISH_Y, i]
        x, y = x * cos - y * sin, x * sin + y * cos
        scale = ONE / np.sqrt(x * x + y * y)
        agents[HEADING_X, i], agents[HEADING_Y, i] = x * scale, y * scale
    for i in range(count):
        work[SUM_X, i] = own.speed * agents[HEADING_X, i]
        work[SUM_Y, i] = own.speed * agents[HEADING_Y, i]
    for i in range(count):
        if work[GAP, i] < own.speed + own.speed:
            work[SUM_X, i], work[SUM_Y, i] = slide(
                agents[X, i], agents[Y, i], work[SUM_X, i], work[SUM_Y, i], rocks
            )
    for axis in range(2):
        side = size[axis]
        for i in range(count):
            place = agents[axis, i] + work[SUM_X + axis, i]
            agents[axis, i] = place + (side if place < 0 else -side if place >= side else ZERO)


@compiled
def run(
    agents: tuple[Columns, Columns, Columns],
    floats: tuple[Columns, Columns, Columns, Columns],
    words: tuple[Words, Words, Words, Words],
    chosen: Words,
    values: tuple[Size, Swimmer, Swimmer, School, real],
    steps: int,
) -> None:
    """The fish end up in their spare columns after an odd number of steps."""
    fish, spare, sharks = agents
    rocks, near, work, shark_work = floats
    starts, homes, met, seeds = words
    size, of_fish, of_shark, rule, chase_range = values
    for _ in range(steps):
        sort(fish, spare, starts, homes, size)
        fish, spare = spare, fish
        find_nearest(fish, starts, met, chosen, size, real(rule.sensory_range))
        school(fish, chosen, near, work, size, rule)
        chase(sharks, fish, shark_work, size, chase_range)
        flee(fish, sharks, work, size, of_fish)
        flee(sharks, sharks, shark_work, size, of_shark)
        avoid(fish, rocks, work, of_fish)
        avoid(sharks, rocks, shark_work, of_shark)
        move(fish, rocks, work, seeds, size, of_fish)
        move(sharks, rocks, shark_work, seeds, size, of_shark)


def columns_of(start: Rows) -> Columns:
    count = len(start)
    return np.ascontiguousarray(np.vstack([start.T, np.arange(count), np.ones(count)]), real)


class CellList(Peer):
    def __init__(self, pond: Pond) -> None:
        count = len(pond.fish_start)
        if count > SLOTS or max(pond.fish.turn, pond.shark.turn) > 0.1:
            raise ValueError("this peer is made for up to 1,023 fish, which turn little by chance")
        self.fish, self.sharks = columns_of(pond.fish_start), columns_of(pond.shark_start)
        self.spare = np.zeros_like(self.fish)
        self.floats = (
            np.array(pond.rocks, real),
            np.zeros((4, count), real),
            np.zeros_like(self.fish),
            np.zeros_like(self.sharks),
        )
        cells = int(pond.size[0] / CELL_WIDTH) * int(pond.size[1] / CELL_HEIGHT)
        self.words = (
            np.zeros(cells + 2, word),
            np.zeros(count, word),
            np.zeros(count + 1, word),
            np.random.default_rng(1).integers(1, 2**32, count, word),
        )
        self.chosen = np.zeros((pond.nearest, count), word)
        self.values = (
            (real(pond.size[0]), real(pond.size[1])),
            Swimmer._make(map(real, pond.fish)),
            Swimmer._make(map(real, pond.shark)),
            School._make(map(real, pond.school)),
            real(pond.chase_range),
        )

    def step(self, steps: int) -> None:
        agents = (self.fish, self.spare, self.sharks)
        run(agents, self.floats, self.words, self.chosen, self.values, steps)
        if steps % 2:
            self.fish, self.spare = self.spare, self.fish

    def agents(self) -> Rows:
        fish = self.fish[:4, np.argsort(self.fish[ID])]
        return np.hstack([fish, self.sharks[:4]]).T.astype(np.float64)


if __name__ == "__main__":
    serve(CellList, f"Numba {numba.__version__}", read_pond)
