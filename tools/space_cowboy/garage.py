"""The pods and attachments that ranks unlock. A part is two models: its trim, and a white coat that takes the paint."""

import math

import pod
from mesh import Mesh, circle, rgb
from pod import BRASS, CREAM, DARK, RED, STEEL

SIDES = (-1, 1)


def jackrabbit() -> Mesh:
    mesh = Mesh()
    mesh.include(pod.hull(), scale=(0.8, 1, 0.85))
    for side in SIDES:
        ear = [(side * 0.3, 0.2, 1.1), (side * 0.55, 1.3, 1.7), (side * 0.85, 2, 2.5), (side * 0.5, 0.6, 2)]
        mesh.slab(ear, (0.12, 0, 0), RED)
    mesh.tube([(0, 0.1, 1.6, 0.1), (0, 0.1, 1.9, 0.36), (0, 0.1, 2.3, 0.1)], 6, CREAM)
    return mesh


def longhorn() -> Mesh:
    mesh = Mesh()
    mesh.include(pod.hull(), scale=(1.45, 1.15, 1))
    for side in SIDES:
        horn = [(0.5, 0.3, -1.2, 0.3), (1.6, 0.5, -1.2, 0.26), (2.3, 1, -1.5, 0.17), (2.4, 1.8, -1.9, 0.01)]
        mesh.tube([(side * x, y, z, radius) for x, y, z, radius in horn], 5, CREAM, CREAM, DARK)
        mesh.box((side * 1.15, 0.25, 0.3), (1, 0.22, 2), RED)
    return mesh


def sidewinder() -> Mesh:
    mesh = Mesh()
    mesh.include(pod.hull(), (0, 0, -0.3), (0.85, 0.9, 1.25))
    tail = [(0.3 * math.sin(1.3 * i), 0.035 * i * i, 1.7 + 0.28 * i, 0.34 - 0.035 * i) for i in range(8)]
    mesh.tube(tail, 5, RED, DARK, RED, BRASS)
    for side in SIDES:
        mesh.slab([(0, 0.1, -2.8), (side * 1.3, 0.3, -1.5), (0, 0.1, -0.7)], (0, 0.1, 0), RED)
    return mesh


def magnet() -> Mesh:
    mesh = Mesh()
    bend = [(-0.4, 1.1), (-0.42, 0.8), (-0.4, 0.3), (0, 0), (0.4, 0.3), (0.42, 0.8), (0.4, 1.1)]
    mesh.tube([(x, y, 0.01 * y, 0.15) for x, y in bend], 4, CREAM, RED, RED, RED, RED, CREAM)
    return mesh


def tank() -> Mesh:
    mesh = Mesh()
    for side in SIDES:
        mesh.tube([(side * 0.3, 0.2, z, 0.28) for z in (-0.5, -0.1, 0.1, 0.6)], 6, "#1878f8", CREAM)
    return mesh


def cowcatcher() -> Mesh:
    mesh = Mesh()
    for step in range(-3, 4):
        mesh.tube([(step * 0.3, 0.2, 0, 0.08), (step * 0.5, -0.5, -1 + 0.22 * abs(step), 0.08)], 3, BRASS)
    return mesh


def horseshoe() -> Mesh:
    mesh = Mesh()
    mesh.tube([(x, 0.5 - y, 0.01 * y, 0.1) for x, y in circle(0.45, 8)[5:] + circle(0.45, 8)[:4]], 4, BRASS)
    return mesh


def spurs() -> Mesh:
    mesh = Mesh()
    for side in SIDES:
        mesh.tube([(side * 1.4, 0, 0, 0.07), (side * 2.4, 0, 0.3, 0.07)], 3, STEEL)
        for x, y in circle(0.42, 6):
            mesh.tube([(side * 2.4, 0, 0.3, 0.13), (side * 2.4 + x, y, 0.32, 0)], 3, BRASS)
    return mesh


def split(name: str, mesh: Mesh) -> dict[str, Mesh]:
    trim, coat = Mesh(), Mesh()
    for corners, colors in mesh.faces:
        if colors[0] == rgb(RED):
            coat.faces.append((corners, ((1, 1, 1),) * 3))
        else:
            trim.faces.append((corners, colors))
    return {name: trim, f"{name}_coat": coat}


def models() -> dict[str, Mesh]:
    made = {make.__name__: make() for make in (magnet, tank, cowcatcher, horseshoe, spurs)}
    for make in (pod.hull, pod.wing, pod.left_wing, pod.engine, jackrabbit, longhorn, sidewinder):
        made |= split(make.__name__, make())
    return made
