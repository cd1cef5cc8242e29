"""Prints measured rows as a table in Markdown."""

from statistics import geometric_mean
from typing import Optional

from measure import Cost, Job, Row

HEADING = """\
| Measure | Wall | CPU | Memory | Against | Wall | CPU | Memory |
|---|---:|---:|---:|---|---:|---:|---:|"""


def rounded(number: float) -> str:
    """Three digits, or all of those before the point."""
    return f"{number:,.{(number < 9.995) + (number < 99.95)}f}"


def duration(seconds: Optional[float]) -> str:
    if seconds is None:
        return ""
    units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)]
    name, size = next((unit for unit in units if seconds >= unit[1]), ("ns", 1e-9))
    return f"{rounded(seconds / size)} {name}"


def ratios(ours: Cost, theirs: Cost) -> list[Optional[float]]:
    pairs = [(ours.wall, theirs.wall), (ours.cpu, theirs.cpu), (ours.megabytes, theirs.megabytes)]
    return [one / other if one and other else None for one, other in pairs]


def in_words(ratio: Optional[float]) -> str:
    if ratio is None:
        return ""
    return f"{rounded(ratio)}× more" if ratio > 1 else f"{rounded(1 / ratio)}× less"


def print_cells(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_row(row: Row, costs: dict[Job, Cost]) -> None:
    ours = costs[row.ours]
    memory = f"{ours.megabytes:.0f} MB" if ours.megabytes else ""
    against = [f"{row.against}: absent" if row.against else "", "", "", ""]
    if isinstance(row.against, Job):
        against = [row.against.label, *map(in_words, ratios(ours, costs[row.against]))]
    first = f"{rounded(ours.wall / 1e6)} M" if row.ours.counts_instructions else duration(ours.wall)
    print_cells(row.ours.label, first, duration(ours.cpu), memory, *against)


def print_mean(group: str, rows: list[Row], costs: dict[Job, Cost]) -> None:
    members = [
        ratios(costs[row.ours], costs[row.against])
        for row in rows
        if row.group == group and isinstance(row.against, Job)
    ]
    if members:
        means = [geometric_mean(filter(None, column)) if any(column) else None
                 for column in list(zip(*members))[:2]]
        print_cells(f"**{group}**", "", "", "", "", *map(in_words, means), "")


def total(costs: list[Cost]) -> Cost:
    return Cost(sum(cost.wall for cost in costs), sum(cost.cpu or 0 for cost in costs),
                sum(cost.megabytes or 0 for cost in costs))


def print_sum(group: str, rows: list[Row], costs: dict[Job, Cost]) -> None:
    pairs = [(row.ours, row.against) for row in rows
             if row.group == group and isinstance(row.against, Job)]
    ours, theirs = (total([costs[job] for job in side]) for side in zip(*pairs))
    print_cells(f"**{group}**", duration(ours.wall), duration(ours.cpu), "", "",
                *map(in_words, ratios(ours, theirs)))


def print_table(rows: list[Row], costs: dict[Job, Cost]) -> None:
    print(HEADING.replace("Wall", "Instructions") if rows[0].ours.counts_instructions else HEADING)
    for row, following in zip(rows, [*(row.group for row in rows[1:]), None]):
        print_row(row, costs)
        if row.group and row.group != following:
            (print_sum if row.is_summed else print_mean)(row.group, rows, costs)
