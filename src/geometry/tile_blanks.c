#include "tile_blanks.h"
#include "bits.h"
#include "tile_map.h"

/* A block is 2^shift cells long, on an axis of `count` cells. */
static int block_shift(int count) {
    return count <= 64 ? 0 : sc_bits_highest((uint64_t)count - 1) - 5;
}

void sc_find_blanks(sc_tile_map *map) {
    const int x_shift = block_shift(map->cols), y_shift = block_shift(map->rows);
    for (int y = 0; y < 64; y++) map->blanks[y] = UINT64_MAX;
    for (int row = 0; row < map->rows; row++) {
        const uint32_t *ids = sc_tile_map_row(map, row);
        for (int col = 0; col < map->cols; col++) {
            if (!ids[col]) continue;
            map->blanks[row >> y_shift] &= ~((uint64_t)1 << (col >> x_shift));
            col |= (1 << x_shift) - 1;
        }
    }
}

void sc_mark_used(sc_tile_map *map, int col, int row) {
    map->blanks[row >> block_shift(map->rows)] &= ~((uint64_t)1 << (col >> block_shift(map->cols)));
}

bool sc_is_blank(const sc_tile_map *map, sc_area cells) {
    const int x_shift = block_shift(map->cols), y_shift = block_shift(map->rows);
    const uint64_t columns = sc_bits_range(cells.x0 >> x_shift, ((cells.x1 - 1) >> x_shift) + 1);
    for (int y = cells.y0 >> y_shift; y <= (cells.y1 - 1) >> y_shift; y++)
        if (columns & ~map->blanks[y]) return false;
    return true;
}
