"""finish.py FOLDER VERSION

Makes a staged package ready for `wheel pack`: keeps its libraries apart from those of other packages, and
writes its metadata. It needs patchelf on the PATH. auditwheel would do this, but leaves out the C++ library,
and few systems have one that is new enough.
"""

import platform
import re
import subprocess
import sys
import tomllib
from pathlib import Path

from elftools.elf.elffile import ELFFile


def patchelf(*words: str | Path) -> str:
    return subprocess.run(["patchelf", *words], check=True, capture_output=True, text=True).stdout


def private_name(library: str) -> str:
    """A process loads only one library of each name, and pyarrow may have brought another version."""
    return library.replace(".so", "-lockstep.so", 1)


def unshare_symbols(file: Path) -> None:
    """The loader makes a GNU unique symbol one for the whole process, whichever libraries have it."""
    unique, weak = 10, 2  # bindings, in the upper half of the fifth byte of a symbol's entry
    with file.open("rb") as stream:
        table = ELFFile(stream).get_section_by_name(".dynsym").header
    contents = bytearray(file.read_bytes())
    for place in range(table.sh_offset + 4, table.sh_offset + table.sh_size, table.sh_entsize):
        if contents[place] >> 4 == unique:
            contents[place] = weak << 4 | contents[place] & 0xF
    file.write_bytes(contents)


def isolate(modules: list[Path], libraries: list[Path]) -> None:
    names = {library.name for library in libraries}
    for file in modules + libraries:
        unshare_symbols(file)
        for needed in patchelf("--print-needed", file).split():
            if Path(needed).name in names:
                patchelf("--replace-needed", needed, private_name(Path(needed).name), file)
        patchelf("--force-rpath", "--set-rpath", "$ORIGIN/../lockstep.libs", file)
    for library in libraries:
        patchelf("--set-soname", private_name(library.name), library)
        library.rename(library.with_name(private_name(library.name)))


def platform_tag(files: list[Path]) -> str:
    """By the newest version of the C library that any of them asks for."""
    newest = max(
        int(minor) for file in files for minor in re.findall(rb"\0GLIBC_2\.(\d+)", file.read_bytes())
    )
    return f"manylinux_2_{newest}_{platform.machine()}"


def metadata(version: str) -> str:
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    lines = [
        "Metadata-Version: 2.4",
        f"Name: {project['name']}",
        f"Version: {version}",
        f"Summary: {project['description']}",
        f"License-Expression: {project['license']}",
        f"Requires-Python: {project['requires-python']}",
        *(f"Requires-Dist: {need}" for need in project["dependencies"]),
    ]
    for extra, needs in project["optional-dependencies"].items():
        lines += [
            f"Provides-Extra: {extra}",
            *(f'Requires-Dist: {need}; extra == "{extra}"' for need in needs),
        ]
    return "\n".join(lines) + "\n"


def main(folder: Path, version: str) -> None:
    modules, libraries = sorted(folder.glob("lockstep/*.so")), sorted(folder.glob("lockstep.libs/*"))
    tag = f"cp311-abi3-{platform_tag(modules + libraries)}"
    isolate(modules, libraries)
    about = folder / f"lockstep-{version}.dist-info"
    (about / "METADATA").write_text(metadata(version))
    (about / "WHEEL").write_text(
        f"Wheel-Version: 1.0\nGenerator: lockstep\nRoot-Is-Purelib: false\nTag: {tag}\n"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
