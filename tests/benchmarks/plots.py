"""`python -m tests.benchmarks.plots LOG FOLDER`: the benchmarks page's plots, from `--json`."""

import json
from pathlib import Path

import click
import matplotlib as mpl
from matplotlib.figure import Figure

COLOURS = "#0072b2", "#d55e00", "#009e73"


def beside_nltk(rows):
    """One dot for each case at its usual size, to the right of the line where both are level."""
    ratios, cases = zip(
        *sorted(
            (row["peers"]["NLTK"] / row["seconds"], row["case"])
            for row in rows
            if "NLTK" in row["peers"] and row["scale"] == 1
        ),
        strict=True,
    )
    figure = Figure((7.5, 0.8 + 0.21 * len(cases)), layout="constrained")
    axes = figure.subplots()
    axes.scatter(ratios, cases, color=COLOURS[0], zorder=3)
    for ratio, case in zip(ratios, cases, strict=True):
        text = f"{float(f'{ratio:.2g}'):,g}"
        axes.annotate(text, (ratio, case), (6, 0), textcoords="offset points", va="center")
    axes.set(xscale="log", xlabel="NLTK's time over ours", xlim=(0.8, 4 * ratios[-1]))
    axes.margins(y=0.02)
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.axvline(1, color="black", linewidth=0.8)
    axes.grid(color="0.9")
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
    for name, figure in [("nltk", beside_nltk(rows)), ("strings", growth(rows))]:
        figure.savefig(folder / f"speed-{name}.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
