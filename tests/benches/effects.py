"""Lists what each effect adds to a frame at preview quality.

    python3 effects.py BACKLOT [--source FILE] [--size WxH] [--frames N] [--runs N] [--only WORD ...]

The effects are the sections of effects.cut.toml. Times are from `render --timings`, without the first frame. A
machine's speed drifts by more than most effects cost, so each run is compared with the bare scene's on either side.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean, median

SOURCE = Path(__file__).with_name("effects.cut.toml")
NOT_DRAWING = ("encode", "wait for encoder", "read back", "all")


def cost(arguments: argparse.Namespace, source: str, folder: Path) -> float:
    """Milliseconds of processor time."""
    scene = folder / "scene.cut.toml"
    scene.write_text(source.replace("../../", f"{SOURCE.resolve().parents[2].as_posix()}/"))
    flags = ["--size", arguments.size, "--range", f"0f..{arguments.frames + 1}f", "--timings"]
    run = subprocess.run(
        [arguments.backlot, "render", scene, "-o", folder / "%04d.jpg", *flags], capture_output=True, text=True
    )
    if run.returncode:
        sys.exit(run.stderr)
    rows = [line.rsplit(None, 2) for line in (run.stdout + run.stderr).partition("ms a frame")[2].splitlines()[1:]]
    rows = rows[: [row[0] for row in rows].index("all")]
    return sum(float(row[1]) for row in rows if row[0] not in NOT_DRAWING)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("backlot")
    parser.add_argument("--source", type=Path, default=SOURCE)
    parser.add_argument("--size", default="640x360")
    parser.add_argument("--frames", type=int, default=3)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", nargs="+", default=[""])
    arguments = parser.parse_args()
    stage, *sections = arguments.source.read_text().split("\n## ")
    effects = dict(section.split("\n", 1) for section in sections)
    effects["Everything"] = "".join(effects.values())
    wanted = [name for name in effects if any(word.lower() in name.lower() for word in arguments.only)]
    shares: dict[str, list[float]] = {name: [] for name in wanted}
    with tempfile.TemporaryDirectory() as folder:
        bare = [cost(arguments, stage, Path(folder))]
        for name in wanted * arguments.runs:
            own = cost(arguments, stage + effects[name], Path(folder))
            bare.append(cost(arguments, stage, Path(folder)))
            shares[name].append(own / mean(bare[-2:]) - 1)
    print(f"With no effect, a frame at {arguments.size} takes {median(bare):.0f} ms of processor time.\n")
    print("| Effect | Added, median | Least | Most |\n|---|---|---|---|")
    for name, own_shares in shares.items():
        print(f"| {name} | {median(own_shares):.0%} | {min(own_shares):.0%} | {max(own_shares):.0%} |")


if __name__ == "__main__":
    main()
