"""Times baking beside Cycles, and a frame with and without bounce light.

    BACKLOT_SHARED=FOLDER python3 bounce.py BACKLOT [--only NAME ...] [--samples N]

Cycles needs the `bpy` package. Its time is in proportion to its samples, so it renders fewer and is scaled to 1,024.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CYCLES = Path(__file__).resolve().parent.parent / "oracles/path_trace.py"
ROOMS = ["bounce", "window"]
FRAMES = 6
TURNS = 4


def measure(*command: object) -> tuple[float, float, str]:
    """Seconds on the clock, seconds of processor time, and the output."""
    began, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    run = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if run.returncode:
        sys.exit(run.stderr)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - began, sum(after[:2]) - sum(before[:2]), (run.stdout + run.stderr).strip()


def race_cycles(backlot: str, shared: Path, folder: Path, samples: int) -> None:
    def cycles(source: Path, count: int) -> list[float]:
        output = measure(sys.executable, CYCLES, source, folder / "cycles.exr", "--samples", count)[2]
        return [float(word) for word in output.split("seconds:")[1].split()[:2]]

    for room in ROOMS:
        source = shared / f"reference/{room}.cut.toml"
        wall, cpu, _ = measure(backlot, "bake", source, "--force")
        costs = zip(cycles(source, 1), cycles(source, samples), strict=True)
        peer_wall, peer_cpu = (one + (many - one) * 1023 / (samples - 1) for one, many in costs)
        print(
            f"{room}: baked in {wall:.2f} s ({cpu:.2f} s of CPU), Cycles {peer_wall:.1f} s ({peer_cpu:.1f} s): "
            f"{peer_wall / wall:.0f} times sooner ({peer_cpu / cpu:.0f} times less CPU)",
            flush=True,
        )


def level(shared: Path, folder: Path, has_bounce: bool) -> Path:
    source = folder / f"level-{has_bounce}.cut.toml"
    text = (shared / "examples/speed.cut.toml").read_text().replace('"../', f'"{shared}/')
    source.write_text(text.replace("gi = false", "gi = true") if has_bounce else text)
    return source


def bake_level(backlot: str, shared: Path, folder: Path) -> None:
    wall, cpu, output = measure(backlot, "bake", level(shared, folder, True), "--force")
    print(f"zdm2: {wall:.1f} s ({cpu:.1f} s of CPU),{output.split(':')[1]}", flush=True)


def compare_frames(backlot: str, shared: Path, folder: Path) -> None:
    def frame(source: Path) -> list[float]:
        render = [backlot, "render", source, "-o", folder / "out.mp4", "--size", "1280x720", "--timings"]
        output = measure(*render, f"--range=0f..{FRAMES}f")[2]
        cpu, wall = next(line for line in output.splitlines() if line.startswith("all ")).split()[1:]
        return [float(wall) / 1000, float(cpu) / 1000]

    # The best of several turns each, since the first fills the caches and a machine's speed drifts.
    runs = [frame(level(shared, folder, has_bounce)) for has_bounce in (False, True) * TURNS]
    (wall, cpu), (lit_wall, lit_cpu) = (map(min, *runs[side::2]) for side in (0, 1))
    print(
        f"a frame of zdm2 at 1280x720: {wall * 1000:.0f} ms without, {lit_wall * 1000:.0f} ms with: "
        f"{lit_wall / wall - 1:+.0%} (CPU {cpu * 1000:.0f} ms, {lit_cpu * 1000:.0f} ms: {lit_cpu / cpu - 1:+.0%})"
    )


def main() -> None:
    names = ["rooms", "level", "frame"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backlot")
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--samples", type=int, default=32, choices=[2**power for power in range(1, 11)])
    arguments = parser.parse_args()
    if "BACKLOT_SHARED" not in os.environ:
        print("bounce: skipped, as BACKLOT_SHARED is not set")
        return
    shared = Path(os.environ["BACKLOT_SHARED"]).resolve()
    with tempfile.TemporaryDirectory() as name:
        if "rooms" in arguments.only:
            race_cycles(arguments.backlot, shared, Path(name), arguments.samples)
        if "level" in arguments.only:
            bake_level(arguments.backlot, shared, Path(name))
        if "frame" in arguments.only:
            compare_frames(arguments.backlot, shared, Path(name))


if __name__ == "__main__":
    main()
