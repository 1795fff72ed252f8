"""Gives each of some points a cell (x, y) of its own. As on a screen, y grows downwards."""

from math import ceil, sqrt

import numpy as np

from search.vision.arrays import Floats, Indices

ASPECT = 1.6
LAND_SHARE = 0.66
VACANT_SHARE = 0.1
FEWEST_FOR_ISLANDS = 100
SCATTER_FILL = 0.55
MOST_PERIODS = 48
PERIODS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000, 1_000_000)


def islands(points: Floats) -> Indices:
    """Land rises where the points are dense, and they share it out. Some cells stay free for newcomers."""
    from scipy.ndimage import gaussian_filter

    if len(points) < FEWEST_FOR_ISLANDS:
        cells = huddle(_stretched(points))
        return np.asarray(cells - cells.min(axis=0))
    height = sqrt(len(points) / LAND_SHARE / (1 - VACANT_SHARE) / ASPECT)
    size, shore = np.array([ASPECT * height, height]), ceil(height / 10) + 1
    spots = _stretched(points) * size + shore
    density = np.zeros(np.ceil(size).astype(int) + 2 * shore)
    np.add.at(density, tuple(spots.astype(int).T), 1)
    # The faint, broad hill decides where the near one says nothing.
    density = gaussian_filter(density, max(1.2, height / 45)) + gaussian_filter(density, height / 8) / 20
    density[_evenly_scattered(density.shape) < VACANT_SHARE] = -1
    highest = np.argsort(-density, axis=None, kind="stable")[: len(points)]
    return _shared_out(spots, np.column_stack(np.unravel_index(highest, density.shape)))


def huddle(points: Floats) -> Indices:
    """One oval without gaps."""
    reach = ceil(sqrt(len(points))) + 1
    cells = np.mgrid[-reach:reach, -reach:reach].reshape(2, -1).T
    distances = (np.abs(cells / [ASPECT, 1]) ** 2.5).sum(axis=1)
    return _shared_out(points, cells[np.argsort(distances, kind="stable")[: len(points)]])


def scatter(across: Floats, up: Floats) -> Indices:
    """The columns follow one value strictly. Each point is as near the height of its other as fits."""
    count = len(across)
    width = min(count, ceil(sqrt(count / SCATTER_FILL * ASPECT)))
    height = ceil(count / width / SCATTER_FILL)
    columns, wanted = _ranks(across) * width // count, _ranks(up) * height // count
    order = np.lexsort((up, columns))
    column = columns[order]
    below = np.arange(count) - np.searchsorted(column, column)
    # A point's lift is the number of free cells under it, so it may never fall on the way up a column.
    lift = np.clip(wanted[order] - below, 0, height - np.bincount(column)[column]) + column * height
    lift = (np.maximum.accumulate(lift) + np.minimum.accumulate(lift[::-1])[::-1]) // 2 - column * height
    return np.column_stack([columns, -1 - (below + lift)[np.argsort(order)]])


def skyline(years: Floats) -> Indices:
    """A block for each period that has anything. A fuller period is both wider and taller."""
    for length in PERIODS:
        _, periods, counts = np.unique(years // length, return_inverse=True, return_counts=True)
        if len(counts) <= MOST_PERIODS:
            break
    shares = counts**0.55
    widths = np.ceil(shares * sqrt(ASPECT * (counts / shares).max() / shares.sum())).astype(int)
    heights = -(-counts // widths)
    widths = -(-counts // heights)
    column, row = np.divmod(_ranks(years) - (np.cumsum(counts) - counts)[periods], heights[periods])
    return np.column_stack([(np.cumsum(widths) - widths)[periods] + column, -1 - row])


def shelf(count: int, width: int) -> Indices:
    """Rows, filled as text fills a page."""
    return np.column_stack(np.divmod(np.arange(count), width)[::-1])


def settle(taken: Indices, wanted: Indices) -> Indices:
    """A free cell near each wanted one. First come, first served."""
    margin = ceil(sqrt(len(wanted))) + 8
    both = np.concatenate([taken, wanted])
    origin = both.min(axis=0) - margin
    is_free = np.ones(both.max(axis=0) - origin + margin, bool)
    is_free[tuple((taken - origin).T)] = False
    cells = wanted - origin
    for cell in cells:
        reach, free = 1, cells[:0]
        while not len(free):
            corner, (right, bottom) = np.maximum(cell - reach, 0), cell + reach + 1
            free = np.argwhere(is_free[corner[0] : right, corner[1] : bottom]) + corner
            reach *= 2
        cell[:] = free[np.square(free - cell).sum(axis=1).argmin()]
        is_free[cell[0], cell[1]] = False
    return np.asarray(cells + origin)


def settle_in_columns(taken: Indices, wanted: Indices) -> Indices:
    """Likewise, but each keeps its column, and stays above the axis."""
    taken, cells = taken[np.argsort(taken[:, 0])], wanted.copy()
    for column in np.unique(wanted[:, 0]):
        comers = np.flatnonzero(wanted[:, 0] == column)
        rows = taken[slice(*np.searchsorted(taken[:, 0], [column, column + 1])), 1]
        top = min(rows.min(initial=0), wanted[comers, 1].min()) - len(comers)
        free = np.setdiff1d(np.arange(top, 0), rows)
        for comer in comers:
            cells[comer, 1] = free[nearest := np.abs(free - wanted[comer, 1]).argmin()]
            free = np.delete(free, nearest)
    return cells


def _ranks(values: Floats) -> Indices:
    return np.argsort(np.argsort(values, kind="stable"))


def _stretched(points: Floats) -> Floats:
    """Turned to lie along x, and fitted into the unit square without letting a few strays set the scale."""
    centred = points - points.mean(axis=0)
    (xx, xy), (_, yy) = centred.T @ centred
    angle = np.arctan2(2 * xy, xx - yy) / 2
    turned = centred @ np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    low, high = np.percentile(turned, [0.5, 99.5], axis=0)
    return np.asarray(np.clip((turned - low) / (high - low + 1e-9), 0, 1))


def _evenly_scattered(shape: tuple[int, ...]) -> Floats:
    """A number from 0 to 1 for each cell, such that like numbers keep apart and form no rows."""
    x, y = np.indices(shape)
    return np.asarray((0.7548777 * x + 0.5698403 * y + 0.15 * np.sin(x * y)) % 1)


def _shared_out(points: Floats, cells: Indices) -> Indices:
    """A cell for each point: both sets are halved in the same direction, again and again."""
    count = len(points)
    sets = [(part - part.min(axis=0)) / (np.ptp(part) + 1.0) for part in (points.astype(float), cells)]
    orders, starts = [np.arange(count), np.arange(count)], np.array([0])
    while len(starts) < count:
        sizes = np.diff(starts, append=count)
        group, ordered = np.repeat(np.arange(len(starts)), sizes), cells[orders[1]]
        axis = (np.maximum.reduceat(ordered, starts) - np.minimum.reduceat(ordered, starts)).argmax(axis=1)[
            group
        ]
        for part, order in zip(sets, orders, strict=True):
            order[:] = order[np.argsort(2 * group + part[order, axis] + 1e-5 * part[order, 1 - axis])]
        starts = np.union1d(starts, starts + sizes // 2)
    return cells[orders[1]][np.argsort(orders[0])]
