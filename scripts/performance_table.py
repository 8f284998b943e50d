"""The Markdown table of one task: our default against each peer, at every size."""

from benchmark_results import OURS, Comparison, Timing, figure
from runtime_table import row

HEADER = ["Size", "Our ms", "Our rate", "Peer", "Its ms", "Its rate", "Our speed"]
ALIGNMENT = "|---|--:|--:|---|--:|--:|--:|"


def timing_cells(timing: Timing) -> list[str]:
    if timing.fault:
        return [timing.fault, ""]
    return [figure(timing.ms), f"{figure(timing.rate)} {timing.unit}"]


def comparison_rows(comparison: Comparison) -> list[str]:
    ours = comparison.timings[OURS]
    our_cells = [comparison.size, *timing_cells(ours)]
    rows = []
    for peer in comparison.peers:
        ratio = "" if ours.fault or peer.fault else f"{peer.ms / ours.ms:.2f}×"
        rows.append(row([*our_cells, peer.name, *timing_cells(peer), ratio]))
        our_cells = ["", "", ""]
    return rows or [row([*our_cells, "none", "", "", ""])]


def task_table(comparisons: list[Comparison]) -> str:
    rows = [line for comparison in comparisons for line in comparison_rows(comparison)]
    return "\n".join([row(HEADER), ALIGNMENT, *rows])
