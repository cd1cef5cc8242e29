"""A JIT as a server uses it: in tiers, on several threads, and for a long time."""

from typing import Iterator

from measure import Bench, Job, Row
from run_time import build_host, read_seconds

ROW_COUNTS = [10**power for power in range(2, 9)]


def timed(bench: Bench, label: str, *words: object) -> Job:
    command = ["./jit_server", *map(str, words)]
    return Job(label, bench, command, cores=2, read_cost=read_seconds)


def tiers(bench: Bench) -> Iterator[Row]:
    """Compiling and running a query in automatic tiers"""
    build_host(bench, "jit_server")
    for top in (1, 2):
        for rows in ROW_COUNTS[3:4] if bench.smoke else ROW_COUNTS:
            yield Row(timed(bench, f"{rows:,} rows, up to `-O{top}`", "rows", "tiered", top, rows),
                      timed(bench, "the best fixed level", "rows", "fixed", top, rows))


def shared_jit(bench: Bench) -> Iterator[Row]:
    """Queries with new types in one JIT"""
    build_host(bench, "jit_server")
    for level, count in [(0, 20_000), (1, 2_000), (2, 50)]:
        words = [level, bench.scaled(count)]
        yield Row(timed(bench, f"two threads at `-O{level}`", "threads", 2, *words),
                  timed(bench, "one thread", "threads", 1, *words))
    many, few = (
        Job(f"{count:,} queries", bench, ["./jit_server", "memory", str(bench.scaled(count))], 2)
        for count in (1_000_000, 10_000)
    )
    yield Row(many, few)


def helpers(bench: Bench) -> Iterator[Row]:
    """A helper that is inlined from another module"""
    build_host(bench, "jit_server")
    for level in (2,) if bench.smoke else (1, 2):
        words = [level, bench.scaled(20_000_000)]
        own = timed(bench, "built in place", "helper", "own", *words)
        yield Row(timed(bench, f"of helpers, at `-O{level}`", "helper", "lent", *words), own)
        yield Row(timed(bench, f"of any module, at `-O{level}`", "helper", "apart", *words), own)


def cache(bench: Bench) -> Iterator[Row]:
    """A query whose code is in the cache"""
    build_host(bench, "jit_server")
    yield Row(timed(bench, "from the cache", "cache", "code", 2, bench.scaled(2_000)),
              timed(bench, "compiled at `-O2`", "cache", "none", 2, bench.scaled(50)))
