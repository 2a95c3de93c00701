"""`python -m tests.benchmarks`: every feature at a usual size and at ten times that."""

import json
import re
import tempfile
from importlib import import_module
from pathlib import Path

import attrs
import click

from tests.benchmarks.harness import Setting, compare

AREAS = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*"))
EXISTING = click.Path(exists=True, resolve_path=True, path_type=Path)


@click.command()
@click.argument("areas", nargs=-1, type=click.Choice(AREAS))
@click.option("--data", type=EXISTING, help="The folder with corpora/ and bench/.")
@click.option("--peer", "peers", multiple=True, type=(str, EXISTING), help="A compiled peer.")
@click.option("--scale", "scales", multiple=True, type=int, default=(1, 10), show_default=True)
@click.option("--only", default="", help="Run the cases whose names match this pattern.")
@click.option("--json", "log", type=click.File("a"), help="Append each result to this file.")
def main(areas, data, peers, scales, only, log):
    """Time the AREAS, or all of them. Cases whose data or peer is not given are left out."""
    click.echo("| Case | Size | Seconds | MB | Peer's time over ours |\n|---|--:|--:|--:|---|")
    for area in areas or AREAS:
        for scale in scales:
            with tempfile.TemporaryDirectory() as name:
                setting = Setting(scale, Path(name), data, dict(peers))
                for case in import_module(f"tests.benchmarks.bench_{area}").cases(setting):
                    if re.search(only, case.name):
                        report(area, case, setting, log)


def report(area, case, setting, log):
    ours, *others = compare([case.ours, *case.peers.values()], setting.folder, case.wall)
    peers = {name: cost.seconds for name, cost in zip(case.peers, others, strict=True)}
    ratios = ", ".join(f"{name} {seconds / ours.seconds:.3g}" for name, seconds in peers.items())
    click.echo(
        f"| {case.name} | ×{setting.scale} | {ours.seconds:.3g} | {ours.megabytes:.0f} | {ratios} |"
    )
    if log:
        row = {"area": area, "case": case.name, "scale": setting.scale, "peers": peers}
        print(json.dumps(row | attrs.asdict(ours)), file=log, flush=True)


if __name__ == "__main__":
    main()
