"""Time the build of `eltec` from cached files.

python benchmark/speed/eltec_build.py FOLDER

On a busy machine, go by the CPU seconds.
"""

import resource
import sys
import time
from pathlib import Path

from aficionados.dataset import eltec
from aficionados.dataset.sources import fetch


def main(folder: Path) -> None:
    for file in eltec.files():
        fetch(file)
    wall, cpu = time.perf_counter(), time.process_time()
    eltec.write(folder)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9
    print(f"{wall:.0f} s, {cpu:.0f} s of CPU, {peak:.2f} GB at the peak")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
