"""Writes the models and sounds of SpaceCowboy and of its example mods: `python3 tools/space_cowboy/build.py`.

The music is compressed by `sox`, which must be on the path.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

# wav.py is in the folder above, with the other generators that use it.
sys.path.append(str(Path(__file__).resolve().parents[1]))

import fiesta
import frontier_sounds
import garage
import landscape
import obstacles
import pod
import props
import region_obstacles
import regions
import sounds
from wav import Samples, scaled, write_wav

ROOT = Path(__file__).resolve().parents[2]
ASSETS = ROOT / "scripts/space_cowboy/assets"
FIESTA = ROOT / "mods/fiesta/overrides/space_cowboy/assets"


def write_sound(path: Path, samples: Samples) -> None:
    write_wav(path, scaled(samples, 0.85))


def write_music(path: Path, samples: Samples) -> None:
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder) / "music.wav"
        write_sound(plain, samples)
        subprocess.run(["sox", "-R", plain, "-C", "2", path], check=True)


def write_models() -> None:
    makers = [pod.hull, pod.rider, pod.hat, pod.engine, pod.flame, pod.blot, pod.wing, pod.left_wing, pod.ghost]
    makers += [obstacles.spire, obstacles.boulder, obstacles.cactus, obstacles.wreck, obstacles.wagon]
    makers += [obstacles.crystal, landscape.beacons, landscape.gate, landscape.gate_lights]
    makers += [landscape.giant, landscape.moon, landscape.halo]
    models = {make.__name__: make() for make in makers} | {f"canyon_{n}": landscape.canyon(n) for n in range(1, 5)}
    for module in (garage, props, region_obstacles, regions):
        models |= {f"frontier/{name}": mesh for name, mesh in module.models().items()}
    for name, mesh in models.items():
        mesh.save(ASSETS / f"models/{name}.glb")
        print(f"{name}: {len(mesh.faces)} triangles")
    for make in (fiesta.hat, fiesta.cactus):
        make().save(FIESTA / f"models/{make.__name__}.glb")


def write_sounds() -> None:
    for make in (sounds.engine, sounds.crash, sounds.whoosh):
        write_sound(ASSETS / f"sounds/{make.__name__}.wav", make())
    write_sound(ASSETS / "sounds/gate.wav", sounds.chime((74, 81)))
    write_sound(ROOT / "mods/shields/assets/pickup.wav", sounds.chime((74, 77, 81, 86)))
    write_sound(FIESTA / "sounds/gate.wav", sounds.chime((67, 72, 76, 79)))
    write_music(ASSETS / "sounds/theme.ogg", sounds.theme())
    for make in frontier_sounds.EFFECTS:
        write_sound(ASSETS / f"sounds/frontier/{make.__name__}.wav", make())
    for make in frontier_sounds.LAYERS:
        write_music(ASSETS / f"music/{make.__name__}.ogg", make())


if __name__ == "__main__":
    write_models()
    write_sounds()
