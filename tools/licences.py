"""Gathers the licences of everything in an executable, for `.ci/release`.

python3 tools/licences.py TARGET RUST_FOLDER > THIRD-PARTY-LICENCES.txt
"""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice|^ofl|^ufl", re.IGNORECASE)
NOT_NOTICES = {".a", ".lua", ".rs", ".py", ".json", ".toml", ".yml", ".html"}
# Cargo counts it as a build tool, but the C++ that it holds is compiled in.
COMPILED_IN = {"luau0-src"}
RULE = "=" * 100
GCC_RUNTIME = """libstdc++ and libgcc are linked in. They are under the GNU GPL 3 with the GCC Runtime Library Exception
3.1, which lets the executable be passed on under any terms."""


def linked_packages(target):
    """The crates whose code is in the executable, by name."""

    def cargo(*arguments):
        return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")

    tree = cargo("tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))["packages"]
    for package in sorted(packages, key=lambda package: package["name"]):
        is_linked = (package["name"], "v" + package["version"]) in linked or package["name"] in COMPILED_IN
        if is_linked and package["source"]:
            yield package


def notices_in(folder):
    """Also those of the code and fonts that a crate has taken from others."""
    for path in sorted(folder.rglob("*")):
        is_for_a_font = path.suffix == ".txt" and path.parent.name == "fonts"
        if path.is_file() and path.suffix not in NOT_NOTICES and (NOTICE.search(path.name) or is_for_a_font):
            yield path


def main():
    target, rust = sys.argv[1:]
    holders = {}

    def add(holder, path):
        holders.setdefault(path.read_text(encoding="utf-8", errors="replace").strip(), []).append(holder)

    print("Moonrail is under the licence in LICENSE. The executable also holds the following.")
    print("No crate is changed, and the source of each is at https://crates.io/crates/NAME/VERSION.\n")
    for package in linked_packages(target):
        name = f"{package['name']} {package['version']}"
        authors = "".join(f", by {author}" for author in package["authors"])
        print(f"{name}{authors}: {package['license']}")
        for path in notices_in(Path(package["manifest_path"]).parent):
            add(name, path)
    for folder in ["src", "scripts", "mods", "templates"]:
        for path in notices_in(ROOT / folder):
            add(path.relative_to(ROOT).as_posix(), path)
    for licence in ["MIT", "Apache-2.0", "Unicode-3.0"]:
        add("Rust's standard library", Path(rust) / f"share/doc/rust/licenses/{licence}.txt")
    if "windows" in target:
        add("The MinGW-w64 runtime and winpthreads", Path("/usr/share/doc/mingw-w64-common/copyright"))
    print(f"\n{GCC_RUNTIME}")
    for text, names in holders.items():
        print(f"\n{RULE}\n{', '.join(dict.fromkeys(names))}\n{RULE}\n\n{text}")


if __name__ == "__main__":
    main()
