"""`python -m tests.benchmarks.plots LOG FOLDER`: the benchmarks page's plots, from `--json`."""

import json
from pathlib import Path

import click
import matplotlib as mpl
from matplotlib.figure import Figure

COLOURS = "#0072b2", "#d55e00", "#009e73", "#cc79a7"
COMPILED = "llncky", "Rust", "EVALB"


def ratios(rows, peers):
    """One dot for each case and peer, on either side of the line where both are level."""
    dots = sorted(
        (row["peers"][peer] / row["seconds"], f"{row['case']} ×{row['scale']}", peer)
        for row in rows
        for peer in peers
        if peer in row["peers"] and (row["scale"] == 1 or peer in COMPILED)
    )
    figure = Figure((7.5, 1.1 + 0.21 * len(dots)), layout="constrained")
    axes = figure.subplots()
    for peer, colour in zip(peers, COLOURS, strict=False):
        places = [(ratio, at) for at, (ratio, _, name) in enumerate(dots) if name == peer]
        axes.scatter(*zip(*places, strict=True), color=colour, label=peer, zorder=3)
    axes.set_yticks(range(len(dots)), [label for _, label, _ in dots])
    axes.set(xscale="log", xlabel="The peer's time over ours", ylim=(-1, len(dots)))
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.axvline(1, color="black", linewidth=0.8)
    axes.grid(color="0.9")
    axes.legend(loc="lower right")
    return figure


def growth(rows):
    """The three ways of learning from strings, as the longer of two strings grows."""
    lines = {}
    for row in rows:
        name, _, length = row["case"].partition(": ")
        if name == "two letters":
            for method, seconds in {"twoletter": row["seconds"], **row["peers"]}.items():
                lines.setdefault(method, []).append((int(length), seconds))
    figure = Figure((7.5, 4), layout="constrained")
    axes = figure.subplots()
    for (method, points), colour in zip(lines.items(), COLOURS, strict=False):
        axes.loglog(*zip(*points, strict=True), "o-", color=colour, label=method)
    axes.set(xlabel="Letters in the longer string", ylabel="Seconds")
    axes.grid(color="0.9")
    axes.legend()
    return figure


@click.command()
@click.argument("log", type=click.File(encoding="utf-8"))
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(log, folder):
    """Plot LOG into FOLDER. Of a case that was run again, the last result counts."""
    rows = {(row["area"], row["case"], row["scale"]): row for row in map(json.loads, log)}.values()
    mpl.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "rigidcat", "font.size": 9})
    for name, figure in [
        ("compiled", ratios(rows, COMPILED)),
        ("nltk", ratios(rows, ["NLTK"])),
        ("strings", growth(rows)),
    ]:
        figure.savefig(folder / f"speed-{name}.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
