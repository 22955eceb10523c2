"""Time everyday commands against starting Python and importing NumPy, in one run.

    python benchmark/speed/commands.py

Run it where `dataset/` is built and mined. Each command runs twice, and the second run is shown, so
that downloads and training are left out.
"""

import os
import shlex
import subprocess
import sys
import tempfile
import time

COMMANDS = (
    "--help",
    "build",
    "evaluate count",
    "paraphrase 'She finished the whisky.'",
    "paraphrase 'He began the letter.'",
)


def measure(*arguments: str) -> tuple[float, float]:
    """Seconds, and peak memory in GB."""
    for _ in range(2):
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{shlex.join(arguments)} failed.")
    unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - start, usage.ru_maxrss * unit / 1e9


def main() -> None:
    bare, _ = measure("-c", "import numpy")
    print("| Command | Seconds | Times `import numpy` | Peak memory |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        for command in COMMANDS:
            words = shlex.split(command) + ["--output", scratch] * (command == "build")
            seconds, peak = measure("-m", "aficionados", *words)
            print(f"| `{command}` | {seconds:.1f} | {seconds / bare:.0f} | {peak:.2f} GB |")


if __name__ == "__main__":
    main()
