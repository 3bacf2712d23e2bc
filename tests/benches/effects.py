"""Lists what each effect adds to a frame at preview quality.

    python3 effects.py BACKLOT [--source FILE] [--size WxH] [--frames N] [--only WORD ...]

The effects are the sections of effects.cut.toml. Times are from `render --timings`, without the first frame.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).with_name("effects.cut.toml")
NOT_DRAWING = ("encode", "wait for encoder", "read back", "all")


def cost(arguments: argparse.Namespace, source: str, folder: Path) -> tuple[float, float]:
    """Milliseconds of processor time and of the clock."""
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
    drawing = [row for row in rows if row[0] not in NOT_DRAWING]
    return sum(float(row[1]) for row in drawing), sum(float(row[2]) for row in drawing)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("backlot")
    parser.add_argument("--source", type=Path, default=SOURCE)
    parser.add_argument("--size", default="640x360")
    parser.add_argument("--frames", type=int, default=3)
    parser.add_argument("--only", nargs="+", default=[""])
    arguments = parser.parse_args()
    stage, *sections = arguments.source.read_text().split("\n## ")
    effects = dict(section.split("\n", 1) for section in sections)
    effects["Everything"] = "".join(effects.values())
    with tempfile.TemporaryDirectory() as folder:
        cpu, wall = cost(arguments, stage, Path(folder))
        print(f"| ms a frame at {arguments.size} | Processor | Clock | Added |\n|---|---|---|---|")
        print(f"| No effect | {cpu:.0f} | {wall:.0f} | |")
        for name, keys in effects.items():
            if any(word.lower() in name.lower() for word in arguments.only):
                own_cpu, own_wall = cost(arguments, stage + keys, Path(folder))
                print(
                    f"| {name} | {own_cpu - cpu:+.0f} | {own_wall - wall:+.0f} | {own_cpu / cpu - 1:.0%} |", flush=True
                )


if __name__ == "__main__":
    main()
