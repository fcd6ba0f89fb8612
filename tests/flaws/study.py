#!/usr/bin/env python3
"""Reviews each game of cases.txt on several seeds, and counts how often it gets its finding, or none.

    study.py PATH/TO/houserules SEEDS [FLAGS OF REVIEW]
"""

import json
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent


def kinds_found(program, arguments, seed):
    command = [program, "review", *arguments, "--seed", str(seed), "--json"]
    printed = subprocess.run(command, cwd=FOLDER, check=True, capture_output=True).stdout
    return [finding["kind"] for finding in json.loads(printed)["findings"]]


def main(program, seeds, *flags):
    program = Path(program).resolve()
    for line in (FOLDER / "cases.txt").read_text().splitlines():
        if line.startswith("#"):
            continue
        wanted, *game = line.split()
        reviews = [kinds_found(program, [*game, *flags], seed) for seed in range(1, int(seeds) + 1)]
        right = sum(not kinds if wanted == "none" else wanted in kinds for kinds in reviews)
        others = sorted({kind for kinds in reviews for kind in kinds} - {wanted})
        print(f"{wanted:16} {right} of {len(reviews)}  {' '.join(game)}  other findings: {others}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
