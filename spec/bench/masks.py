"""Pixel tests by pygame: masks.py near-miss|shapes|area|terrain|islands|from-surface SIZE"""
import math
import os
import resource
import sys
import time

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame.mask
from pygame.mask import Mask


def generator(seed):
    def draw(n):
        nonlocal seed
        seed = seed * 16807 % 2147483647
        return seed % n

    return draw


def disc(r):
    mask = Mask((2 * r, 2 * r))
    for y in range(2 * r):
        half = (math.isqrt(4 * r * r - (2 * (y - r) + 1) ** 2) + 1) // 2
        mask.draw(Mask((2 * half, 1), fill=True), (r - half, y))
    return mask


def checkerboard(size):
    row, mask = Mask((size, 1)), Mask((size, size))
    for x in range(0, size, 2):
        row.set_at((x, 0))
    for y in range(size):
        mask.draw(row, (y % 2, y))
    return mask


# A query holds its offset as a ready tuple, so that the timed loops build nothing.
def near_misses(size):
    draw, a, b = generator(1), checkerboard(size), checkerboard(size)
    for _ in range(2**20 // size):
        dx, dy = draw(size // 2) - size // 4, draw(size // 2) - size // 4
        yield a, b, (dx, dy + ((dx + dy) % 2 == 0))


def shape_queries(size):
    draw, eighth = generator(2), size // 8
    masks = [disc(size // 2), disc(size // 2)] + [Mask((size, size)) for _ in range(6)]
    masks[1].erase(disc(3 * eighth), (eighth, eighth))
    for mask in masks[2:]:
        for _ in range(6):
            r = eighth + draw(eighth)
            mask.draw(disc(r), (draw(size - 2 * r), draw(size - 2 * r)))
    for _ in range(2**20 // size):
        a, b = masks[draw(8)], masks[draw(8)]
        yield a, b, (draw(2 * size - 1) - size + 1, draw(2 * size - 1) - size + 1)


def terrain(draw):
    ground, column = Mask((4096, 2048)), Mask((1, 2048), fill=True)
    for x in range(4096):
        ground.draw(column, (x, 896 + abs(x % 512 - 256)))
    for _ in range(200):
        x, y, r = draw(4096), 1280 + draw(768), 16 + draw(64)
        ground.erase(disc(r), (x - r, y - r))
    return ground


def terrain_queries(size):
    draw = generator(3)
    ground, ball = terrain(draw), disc(size // 2)
    for _ in range(2**20 // size):
        yield ground, ball, (draw(4096 - size), draw(2048 - size))


def count_hits(queries):
    hits = 0
    for a, b, offset in queries:
        if a.overlap(b, offset):
            hits += 1
    return hits


def count_pixels(queries):
    pixels = 0
    for a, b, offset in queries:
        pixels += a.overlap_area(b, offset)
    return pixels


def surfaces(size):
    return [disc(size // 2).to_surface(unsetcolor=(0, 0, 0, 0))] * 100


def convert(images):
    from_surface = pygame.mask.from_surface
    for image in images:
        mask = from_surface(image)
    return mask.count()


def split(grounds):
    return grounds[0].connected_components()


WORKLOADS = {
    "near-miss": (near_misses, count_hits),
    "shapes": (shape_queries, count_hits),
    "area": (shape_queries, count_pixels),
    "terrain": (terrain_queries, count_hits),
    "islands": (lambda size: [terrain(generator(3))], split),
    "from-surface": (surfaces, convert),
}


def main():
    if len(sys.argv) != 3 or sys.argv[1] not in WORKLOADS:
        sys.exit(__doc__)
    make, run = WORKLOADS[sys.argv[1]]
    items = list(make(int(sys.argv[2])))
    least = float(os.environ.get("BENCH_SECONDS", 0.1))
    start = time.process_time()
    answer, passes = run(items), 1
    while time.process_time() - start < least:
        run(items)
        passes += 1
    nanoseconds = (time.process_time() - start) * 1e9 / passes / len(items)
    if run is split:
        answer = f"{len(answer)}/{sum(island.count() for island in answer)}"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak //= 1024 if sys.platform == "darwin" else 1
    print(f"ns={nanoseconds:.2f} checksum={answer} peak_kb={peak}")


main()
