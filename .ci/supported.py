"""Refuse a system on which the pinned packages do not install. Even Python 2 can run this."""

import platform
import sys

OTHER = " Name another with `make PYTHON=python3.11`."

if not (3, 11) <= sys.version_info[:2] <= (3, 13):
    sys.exit("make needs Python 3.11, 3.12 or 3.13, not " + platform.python_version() + "." + OTHER)
if "torch" in sys.argv and (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
    sys.exit("The pinned PyTorch has no build for Intel Macs, so only plain `make` works here.")
if sys.prefix == sys.base_prefix:
    try:
        import ensurepip  # noqa: F401
    except ImportError:
        sys.exit("This Python cannot make a .venv. On Debian, install python3-venv." + OTHER)
