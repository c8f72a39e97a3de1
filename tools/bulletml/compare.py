"""Compares converted BulletML with libbulletml, shot by shot.

usage: compare.py RUMBO RUNNER FOLDER...

The two draw different random numbers, so each `$rand` is given one fixed value in both.
"""

import math
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

FRAMES = 600
# A rank, and the value of `$rand`.
SETTINGS = [(0.0, 0.23), (0.7, 0.61), (1.0, 0.87)]

# The frame, x, y, degrees and speed.
Shot = tuple[float, ...]


def output(*command: object) -> list[str]:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(done.stderr)
    return done.stdout.splitlines()


def on_screen(shots: Iterable[Shot]) -> list[Shot]:
    """Rounding decides whether a bullet lives one tick more at the edge where it is culled."""
    return [shot for shot in shots if -35 < shot[1] < 515 and -35 < shot[2] < 675]


def agree(ours: Shot, theirs: Shot) -> bool:
    turn = (ours[3] - theirs[3] + 180) % 360 - 180
    is_near = math.dist(ours[1:3], theirs[1:3]) < 0.05
    return ours[0] == theirs[0] and is_near and abs(turn) < 0.05 and abs(ours[4] - theirs[4]) < 0.01


def compare(rumbo: str, runner: str, pattern: Path, stage: Path) -> int:
    """Gives how many shots there were, and raises an error at the first that differs."""
    output(rumbo, "convert", pattern, "-o", stage)
    text, count = stage.read_text(), 0
    for rank, rand in SETTINGS:
        stage.write_text(re.sub(r"\brandom\b(?=[^\n]*\")", str(rand), text))
        rows = output(rumbo, "trace", stage, "--shots", "--rank", rank, "--seconds", FRAMES / 60)[1:]
        cells = (row.split(",") for row in rows)
        ours = on_screen(tuple(map(float, [row[0], *row[4:]])) for row in cells)
        rows = output(runner, pattern, rank, FRAMES, rand)
        theirs = on_screen(tuple(map(float, row.split(","))) for row in rows)
        for index, (own, other) in enumerate(zip(ours, theirs)):
            if not agree(own, other):
                raise RuntimeError(f"at rank {rank}, shot {index} is {own}, not {other}")
        if len(ours) != len(theirs):
            raise RuntimeError(f"at rank {rank}, there are {len(ours)} shots, not {len(theirs)}")
        count += len(ours)
    return count


def main(rumbo: str, runner: str, *folders: str) -> int:
    patterns = sorted(path for folder in folders for path in Path(folder).rglob("*.xml"))
    failures = shots = 0
    with tempfile.TemporaryDirectory() as scratch:
        for pattern in patterns:
            try:
                shots += compare(rumbo, runner, pattern, Path(scratch, "stage.toml"))
            except RuntimeError as error:
                failures += 1
                print(f"{pattern}: {error}")
    print(f"{len(patterns) - failures} of {len(patterns)} patterns agree, in {shots} shots")
    return 1 if failures or not shots else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
