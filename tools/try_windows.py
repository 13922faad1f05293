"""Tries a Windows build under Wine, as a user would. `.ci/windows` runs it, on a display of its own.

python3 tools/try_windows.py WINDOWS_EXE LINUX_EXE [CHECK...]
"""

import contextlib
import json
import os
import queue
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Only so that a broken check ends.
TIMEOUT = 600
# What Windows 10 itself has.
SYSTEM_LIBRARIES = re.compile(
    r"(api-ms-win-.*|advapi32|bcryptprimitives|combase|gdi32|imm32|kernel32|mmdevapi|msvcrt|ntdll|ole32|oleaut32|"
    r"opengl32|propsys|rpcrt4|shell32|shlwapi|user32|userenv|winmm|ws2_32)\.dll"
)


class Running:
    """A program whose lines can be waited for."""

    def __init__(self, process):
        self.process = process
        self.lines = queue.Queue()
        self.seen = []
        threading.Thread(target=self.read, daemon=True).start()

    def read(self):
        for line in self.process.stdout:
            self.lines.put(line)
        self.lines.put(None)

    def wait_for(self, text):
        while line := self.lines.get(timeout=TIMEOUT):
            self.seen.append(line)
            if text in line:
                return line
        raise AssertionError(f"no line with {text!r}; the last were {self.seen[-10:]}")


class Folder:
    """A working folder with spaces and accents in its path, and nothing in it but moonrail.exe."""

    def __init__(self, parent, windows, linux):
        self.path = Path(parent) / "Jesús y Zoë"
        self.path.mkdir()
        shutil.copy(windows, self.path / "moonrail.exe")
        self.linux = linux
        self.options = {
            "cwd": self.path,
            "env": os.environ | {"MOONRAIL_HOME": "mi carpeta ñ"},
            "encoding": "utf-8",
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.STDOUT,
        }
        self.home = self.path / "mi carpeta ñ"

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(text, encoding="utf-8", newline="\r\n")

    def add_game(self, main, **fields):
        self.write("g/mod.json", json.dumps({"id": "g", "version": "1.0.0", "kind": "game"} | fields))
        self.write("g/main.lua", main)

    def run(self, *command, status=0):
        done = subprocess.run(command, check=False, timeout=10 * TIMEOUT, **self.options)
        assert done.returncode == status, f"{command} ended with {done.returncode}:\n{done.stdout[-3000:]}"
        return done.stdout

    def moonrail(self, *arguments, status=0):
        return self.run("wine", "moonrail.exe", *arguments, status=status)

    @contextlib.contextmanager
    def start(self, *arguments):
        process = subprocess.Popen(["wine", *arguments], **self.options)
        try:
            yield Running(process)
        finally:
            process.kill()


def press(title, *keys):
    find = ["xdotool", "search", "--sync", "--onlyvisible", "--name", f"^{title}$"]
    subprocess.run([*find, "windowfocus", "--sync", "key", "--delay", "300", *keys], check=True, timeout=TIMEOUT)


def executable(folder):
    headers = folder.run("x86_64-w64-mingw32-objdump", "-p", "moonrail.exe")
    assert "(Windows GUI)" in headers, "a double click would open a console"
    needed = re.findall(r"DLL Name: (\S+)", headers)
    foreign = [name for name in needed if not SYSTEM_LIBRARIES.fullmatch(name.lower())]
    assert needed and not foreign, f"it needs {foreign}"


def terminal(folder):
    # `script` gives it a terminal, which Wine turns into the console of cmd.exe.
    shown = folder.run("script", "-qec", "wine cmd /c moonrail.exe --version", "/dev/null")
    assert re.search(r"moonrail.*\d+\.\d+\.\d+", shown), shown


def commands(folder):
    folder.moonrail("new", "my_mod")
    (folder.path / "my_mod").rename(folder.path / "mi mod é")
    folder.moonrail("check", "mi mod é")
    folder.moonrail("test", ".\\mi mod é")
    folder.moonrail("pack", "mi mod é", "-o", "añadido uno.zip")
    folder.moonrail("mods", "install", "añadido uno.zip")
    assert "my_mod" in folder.moonrail("mods")
    folder.moonrail("run", "space_cowboy", "--mod", "my_mod", "--ticks", "60", "--record", "vuelo ñ.replay")
    folder.moonrail("replay", "vuelo ñ.replay", "--verify")
    folder.moonrail("mods", "remove", "my_mod")
    folder.moonrail("copy", "firefly", "mine")
    assert len(folder.moonrail("run", "mine", "--seeds", "1..3", "--ticks", "5").splitlines()) == 3
    assert "Register-ArgumentCompleter" in folder.moonrail("completions", "powershell")
    assert "unknown game" in folder.moonrail("run", "nothing", status=2)


def faults(folder):
    for main, cause in [
        ("events.on('tick', function() draw.rect('x') end)", "main.lua:1"),
        ("events.on('tick', function() while true do end end)", "main.lua:1"),
        ("local function f() return 1 + f() end events.on('tick', f)", "stack overflow"),
    ]:
        folder.add_game(main)
        # An error unwinds through machine code by other means than through the interpreter.
        for first_native_tick in ["0", "1000"]:
            folder.options["env"]["MOONRAIL_MACHINE_CODE_FROM"] = first_native_tick
            assert cause in folder.moonrail("run", "g", "--ticks", "5", status=1)


def hot_reload(folder):
    main = "local n = 0 events.on('tick', function() n += 1 print('%s', n == game.tick(), require('más.word')()) end)"
    folder.add_game(main % "one")
    folder.write("g/más/word.lua", "return function() return 'uno' end")
    with folder.start("moonrail.exe", "run", "g", "--realtime") as game:
        game.wait_for("one\ttrue\tuno")
        folder.write("g/main.lua", main % "two")
        game.wait_for("two\ttrue\tuno")
        folder.write("g/main.lua", "end")
        game.wait_for("main.lua:1")
        folder.write("g/main.lua", main % "three")
        game.wait_for("three\ttrue\tuno")
        # As an editor saves that replaces the file.
        folder.write("saved.tmp", "return function() return 'dos' end")
        (folder.path / "saved.tmp").replace(folder.path / "g/más/word.lua")
        game.wait_for("three\ttrue\tdos")


def two_copies(folder):
    # Each goes on saving until it has seen what the other saved, and for a while after.
    folder.add_game("""local together = 0
        events.on('tick', function()
          store.set('count ' .. game.seed(), game.tick())
          together += store.get('count ' .. 3 - game.seed()) and 1 or 0
          if together == 120 then store.set('año ' .. game.seed(), true) game.quit() end
        end)""")
    with (
        folder.start("moonrail.exe", "play", "g", "--seed", "1") as first,
        folder.start("moonrail.exe", "play", "g", "--seed", "2") as second,
    ):
        for copy in [first, second]:
            copy.wait_for('"errors":[]')
            assert copy.process.wait(TIMEOUT) == 0
            assert not [line for line in copy.seen if "could not" in line], copy.seen
    saved = json.loads((folder.home / "saves/g.json").read_text(encoding="utf-8"))["shelves"]["g"]
    assert saved["año 1"] and saved["año 2"], saved


def window(folder):
    folder.add_game("""events.on('tick', function()
          if game.tick() == 3 then print('ready') end
          for _, key in input.typed_keys() do print('key', key, input.text()) end
        end)""")
    with folder.start("moonrail.exe", "play", "g") as game:
        game.wait_for("ready")
        press("g", "a", "Left", "F5")
        game.wait_for("key\ta\ta")
        game.wait_for("key\tleft")
        game.wait_for("ready")
    folder.moonrail("play", "space_cowboy", "--ticks", "9", "--screenshot", "foto é.png", "--record", "r.replay")
    assert (folder.path / "foto é.png").stat().st_size > 50_000, "the picture is blank"
    folder.moonrail("replay", "r.replay", "--gif", "r.gif")
    assert (folder.path / "r.gif").read_bytes().startswith(b"GIF89a")


def menu(folder):
    manifest = {"id": "probe", "version": "1.0.0", "depends": {"menu": "*"}}
    folder.write(folder.home / "mods/probe/mod.json", json.dumps(manifest))
    probe = "events.on('draw', function() if spec.find_text('Replays') then print('the menu shows') end end)"
    folder.write(folder.home / "mods/probe/main.lua", probe)
    folder.moonrail("mods", "on", "probe")
    with folder.start("moonrail.exe") as running:
        running.wait_for("the menu shows")


def standalone(folder):
    main = """events.on('tick', function()
          if game.tick() == 3 then print('plays', store.get('plays')) store.set('plays', 1) end
          if input.text() == 'q' then game.quit() end
        end)"""
    folder.add_game(main, name="Mi juego", icon="icon.png")
    shutil.copy(ROOT / "mods/firefly/assets/glow.png", folder.path / "g/icon.png")
    assert folder.run(folder.linux, "pack", "g", "--standalone", "--runtime", "moonrail.exe") == "g-1.0.0.exe\n"
    assert ".pedata" in folder.run("x86_64-w64-mingw32-objdump", "-h", "g-1.0.0.exe"), "it has no icon"
    subject = ["-subj", "/CN=test", "-nodes", "-keyout", "key.pem", "-out", "certificate.pem"]
    folder.run("openssl", "req", "-x509", "-newkey", "rsa:2048", *subject)
    signer = ["-certs", "certificate.pem", "-key", "key.pem"]
    folder.run("osslsigncode", "sign", *signer, "-in", "g-1.0.0.exe", "-out", "Mi juego.exe")

    del folder.options["env"]["MOONRAIL_HOME"]
    for saves in Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Roaming/moonrail-games"):
        shutil.rmtree(saves)
    for plays in ["nil", "1"]:
        with folder.start("Mi juego.exe") as game:
            assert game.wait_for("plays") == f"plays\t{plays}\n"
            press("Mi juego", "q")
            assert game.process.wait(TIMEOUT) == 0
    assert list(Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Roaming/moonrail-games/g/saves/g.json"))


def space_cowboy_specs(folder):
    print(folder.moonrail("test", "space_cowboy").splitlines()[-1])


def puente_specs(folder):
    print(folder.moonrail("test", "puente").splitlines()[-1])


CHECKS = [
    executable,
    terminal,
    commands,
    faults,
    hot_reload,
    two_copies,
    window,
    menu,
    standalone,
    space_cowboy_specs,
    puente_specs,
]


def main():
    windows, linux, *names = sys.argv[1:]
    by_name = {check.__name__: check for check in CHECKS}
    for name in names or by_name:
        with tempfile.TemporaryDirectory() as parent:
            by_name[name](Folder(parent, windows, linux))
        print("ok  ", name, flush=True)


if __name__ == "__main__":
    main()
