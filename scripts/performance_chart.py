"""A bar chart, as SVG, of one task's ladder and its peers."""

from html import escape
from operator import attrgetter

from benchmark_results import OURS, Comparison, Timing, figure

WIDTH, TOP, ROW, BAR = 760, 72, 28, 20
MARGIN, BARS_LEFT, LONGEST_BAR = 20, 150, 330

# The chart has a background of its own, so it is legible whatever the page's is.
STYLE = """<style>
text { font: 14px system-ui, "Segoe UI", Helvetica, Arial, sans-serif; fill: #1f2328 }
.card { fill: #ffffff; stroke: #d1d9e0 }
.title { font-size: 17px; font-weight: bold }
.strong { font-weight: bold }
.note { font-size: 13px; fill: #59636e }
.step { fill: #7db4ee } .best { fill: #0f6fde } .peer { fill: #8c959f }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 } .note { fill: #9ba5b0 } .card { fill: #0d1117; stroke: #3d444d }
  .step { fill: #2b5f9e } .best { fill: #4c9bff }
}
</style>"""


def text(x: float, y: float, words: str, style: str = "plain", anchor: str = "start") -> str:
    return (f'<text x="{x:.0f}" y="{y:.0f}" class="{style}" text-anchor="{anchor}">'
            f"{escape(words)}</text>")


def bar(top: int, timing: Timing, full_rate: float, colour: str, remark: str = "") -> list[str]:
    baseline = top + 15
    style = "strong" if colour == "best" else "plain"
    name = text(BARS_LEFT - 10, baseline, timing.name, style, anchor="end")
    if timing.fault:
        return [name, text(BARS_LEFT, baseline, timing.fault, "note")]
    length = max(1, LONGEST_BAR * timing.rate / full_rate)
    label = f"{figure(timing.rate)} {timing.unit}{remark}"
    return [name,
            f'<rect x="{BARS_LEFT}" y="{top}" width="{length:.2f}" height="{BAR}" rx="2"'
            f' class="{colour}"/>',
            text(BARS_LEFT + length + 8, baseline, label, style)]


def fastest(timings: list[Timing]) -> Timing | None:
    right = [timing for timing in timings if not timing.fault]
    return min(right, key=attrgetter("ms"), default=None)


def chart(task: str, comparison: Comparison, device: str) -> str:
    peers = comparison.peers
    ladder = comparison.steps or [comparison.timings[OURS]]
    best, best_peer, winner = fastest(ladder), fastest(peers), fastest(ladder + peers)
    full_rate = winner.rate if winner else 1
    ratio = ""
    if best is not None and best_peer is not None:
        ratio = f", {best_peer.ms / best.ms:.2f}× {best_peer.name}"

    shapes = []
    top = TOP
    for timings, colour in (ladder, "step"), (peers, "peer"):
        for timing in timings:
            if timing is best:
                shapes += bar(top, timing, full_rate, "best", ratio)
            else:
                shapes += bar(top, timing, full_rate, colour)
            top += ROW
        top += ROW // 3

    title = f"{task}, size {comparison.size}"
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{top}"'
        f' viewBox="0 0 {WIDTH} {top}" role="img">',
        f"<title>{escape(title)}</title>",
        STYLE,
        f'<rect x="0.5" y="0.5" width="{WIDTH - 1}" height="{top - 1}" rx="8" class="card"/>',
        text(MARGIN, 32, title, "title"),
        text(WIDTH - MARGIN, 32, "our steps in blue, peers in grey; longer is faster", "note",
             anchor="end"),
        text(MARGIN, 54, device, "note"),
        *shapes,
        "</svg>\n",
    ])
