"""Times `backlot render` beside Blender on one scene, and watches its memory.

    BACKLOT_SHARED=FOLDER python3 recording.py BACKLOT [--only NAME ...] [--brief] [--pictures FOLDER]

Both programs' first frames are left out: Blender's by the peer script, ours by taking off a recording of one frame.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

# The peer reads the clock after each frame, which is when we want its processor time too.
SAY_CPU = "import time; c = time.perf_counter; time.perf_counter = lambda: print('cpu', time.process_time()) or c()"
STILL_CAMERA = "position = [1.5, 0.2, 18.8]"
MOVING_CAMERA = 'position = [{ at = 0, value = [1.5, 0.2, 18.8], ease = "linear" }, { at = 10, value = [-1, 0, 18] }]'


@dataclass
class Race:
    quality: str
    frames: int
    engine: str
    samples: int
    peer_frames: int


@dataclass
class Cost:
    wall: float
    cpu: float
    megabytes: float = 0


RACES = [Race("draft", 97, "workbench", 1, 9), Race("preview", 49, "eevee", 1, 7), Race("final", 7, "eevee", 16, 3)]


def measure(command: list[str]) -> Cost:
    began = time.perf_counter()
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as child:
        messages = child.stderr.read() if child.stderr else ""
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(messages)
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def record(backlot: str, scene: Path, output: Path, size: str, quality: str, frames: range) -> Cost:
    span = f"--range={frames.start}f..{frames.stop}f"
    return measure([backlot, "render", str(scene), "-o", str(output), "--size", size, "--quality", quality, span])


def our_frame(backlot: str, scene: Path, folder: Path, race: Race) -> Cost:
    one, many = (
        record(backlot, scene, folder / "ours.mp4", "1280x720", race.quality, range(count))
        for count in (1, race.frames)
    )
    return Cost((many.wall - one.wall) / (race.frames - 1), (many.cpu - one.cpu) / (race.frames - 1))


def peer_frame(shared: Path, folder: Path, race: Race) -> Cost:
    display = [] if os.environ.get("DISPLAY") else ["xvfb-run", "-a"]
    blender = ["blender", "-b", "--factory-startup", "--python-exit-code", "1", "--python-expr", SAY_CPU]
    script = ["-P", str(shared / "tools/blender_peer.py"), "--", race.engine, str(race.samples), str(race.peer_frames)]
    # Debian's Blender must find Debian's Python first.
    environment = os.environ | {"PATH": "/usr/bin:/bin:" + os.environ["PATH"]}
    run = subprocess.run([*display, *blender, *script, folder], env=environment, capture_output=True, text=True)
    lines = run.stdout.splitlines()
    walls = [float(line.split()[-1]) for line in lines if line.startswith("seconds a frame")]
    if not walls:
        sys.exit(run.stdout + run.stderr)
    clocks = [float(line.split()[1]) for line in lines if line.startswith("cpu ")][-race.peer_frames :]
    return Cost(walls[0], statistics.median(after - before for before, after in zip(clocks, clocks[1:], strict=False)))


def run_race(backlot: str, shared: Path, folder: Path, race: Race, pictures: Path | None) -> None:
    scene, moving = shared / "examples/speed.cut.toml", folder / "moving.cut.toml"
    moving.write_text(scene.read_text().replace('"../', f'"{shared}/').replace(STILL_CAMERA, MOVING_CAMERA))
    # This also fills the shader cache.
    record(backlot, scene, folder / "ours.png", "1280x720", race.quality, range(1, 2))
    peer = peer_frame(shared, folder, race)
    print(f"{race.engine}, {race.samples} samples: {peer.wall * 1000:.0f} ms a frame, {peer.cpu * 1000:.0f} ms of CPU")
    for name, source in [(race.quality, scene), (f"{race.quality}, camera moving", moving)]:
        ours = our_frame(backlot, source, folder, race)
        print(
            f"  {name}: {ours.wall * 1000:.0f} ms a frame ({peer.wall / ours.wall:.1f} times as fast), "
            f"{ours.cpu * 1000:.0f} ms of CPU ({peer.cpu / ours.cpu:.1f} times less)",
            flush=True,
        )
    if pictures:
        pictures.mkdir(parents=True, exist_ok=True)
        inputs = ["-i", str(folder / "ours.png"), "-i", str(folder / "0001.bmp")]
        pair = ["-filter_complex", "hstack", str(pictures / f"{race.quality}.png")]
        subprocess.run(["ffmpeg", "-v", "error", "-y", *inputs, *pair], check=True)


def watch_memory(backlot: str, shared: Path, folder: Path, long_quality: str) -> None:
    for quality, frames in [(long_quality, 24), (long_quality, 240), ("final", 1)]:
        cost = record(
            backlot, shared / "examples/speed.cut.toml", folder / "ours.mp4", "1920x1080", quality, range(frames)
        )
        print(f"memory at 1920x1080, {quality}, {frames} frames: {cost.megabytes:.0f} MB at most", flush=True)


def main() -> None:
    names = [race.quality for race in RACES] + ["memory"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backlot")
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--brief", action="store_true", help="half as many frames, and memory at draft quality")
    parser.add_argument("--pictures", type=Path, help="keep a frame of ours beside the peer's here")
    arguments = parser.parse_args()
    if "BACKLOT_SHARED" not in os.environ:
        print("recording: skipped, as BACKLOT_SHARED is not set")
        return
    shared = Path(os.environ["BACKLOT_SHARED"]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        for race in (race for race in RACES if race.quality in arguments.only):
            if arguments.brief:
                race.frames, race.peer_frames = race.frames // 2 + 1, race.peer_frames // 2 + 1
            run_race(arguments.backlot, shared, Path(folder), race, arguments.pictures)
        if "memory" in arguments.only:
            watch_memory(arguments.backlot, shared, Path(folder), "draft" if arguments.brief else "preview")


if __name__ == "__main__":
    main()
