"""What pip calls to build the wheel from a checkout or a git URL (PEP 517). scripts/package does the work."""

import os
import shutil
import subprocess
from pathlib import Path


class UnsupportedOperation(Exception):
    """By this name, a front end knows to build the wheel without a source archive."""


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    # pip's isolation is meant for its own Python, and would hide the toolchain's packages from that one.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    subprocess.run(["scripts/package", "wheel"], env=environment, check=True)
    wheel = max(Path("dist").glob("*.whl"), key=os.path.getmtime)
    shutil.copy(wheel, wheel_directory)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("Lockstep has no source archive. Build its wheel from a checkout.")
