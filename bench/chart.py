"""Draws the compilers' times as bars, in SVG."""

from html import escape

from table import duration

WIDTH, LABELS, BARS = 720, 150, 470
TOP, ROW, BAR = 48, 30, 18
OURS, THEIRS, INK = "#1f6feb", "#afb8c1", "#24292f"


def bar(place: int, label: str, seconds: float, longest: float) -> str:
    top, length = TOP + place * ROW, BARS * seconds / longest
    colour = OURS if label.startswith("tenon") else THEIRS
    return (
        f'<text x="{LABELS - 10}" y="{top + 14}" text-anchor="end">{escape(label)}</text>'
        f'<rect x="{LABELS}" y="{top}" width="{length:.1f}" height="{BAR}" fill="{colour}"/>'
        f'<text x="{LABELS + length + 8:.1f}" y="{top + 14}">{duration(seconds)}</text>'
    )


def draw(title: str, times: dict[str, float]) -> str:
    ranked = sorted(times.items(), key=lambda entry: entry[1])
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" '
        f'height="{TOP + len(ranked) * ROW + 8}" font-family="sans-serif" font-size="14" '
        f'fill="{INK}">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="16" y="28" font-weight="bold">{escape(title)}</text>',
        *(bar(place, *entry, ranked[-1][1]) for place, entry in enumerate(ranked)),
        "</svg>\n",
    ]
    return "\n".join(lines)
