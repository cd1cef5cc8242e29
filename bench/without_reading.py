#!/usr/bin/env python3
"""Print the seconds of CPU time that a compiler takes beyond LLVM's reading of its input.

    without_reading.py COMMAND...                for Tenon, which reads in a child process
    without_reading.py COMMAND... -- READER...   for the difference between two commands
"""

import os
import sys
import time


def own_seconds(words: list[str]) -> float:
    """Of its threads, and not of its children. The clock lasts until the process is reaped."""
    child = os.posix_spawnp(words[0], words, os.environ)
    os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
    seconds = time.clock_gettime(~child << 3 | 2)  # as clock_getcpuclockid makes it
    if os.waitpid(child, 0)[1] != 0:
        sys.exit(f"{words[0]} failed")
    return seconds


def main() -> None:
    words = sys.argv[1:]
    end = words.index("--") if "--" in words else len(words)
    reading = own_seconds(words[end + 1:]) if words[end + 1:] else 0
    print(max(own_seconds(words[:end]) - reading, 1e-6))


if __name__ == "__main__":
    main()
