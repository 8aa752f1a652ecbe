/* A shape counts by what it holds, and never by which bodies share it: a late joiner's new bodies
   get the game's own shapes, while its old ones have decoded copies. */
#include "encode.h"

/* Hashing a figure this small is quicker than looking it up. */
enum { FEW_POINTS = 8 };

typedef struct hashing {
    const sc_allocator *allocator;
    sc_pointer_index *seen; /* a shape's digest, or the number of an entity's first body */
    bool has_failed;
} hashing;

static uint64_t remember(hashing *self, const void *pointer, uint64_t value) {
    self->has_failed |= !sc_index_add(self->seen, self->allocator, (sc_indexed){pointer, value});
    return value;
}

/* Rows take turns among several hashes, which a processor works on side by side. */
static uint64_t hash_pixels(const sc_mask *mask) {
    enum { LANES = 4 };
    uint64_t lanes[LANES] = {0}, hash = 0;
    for (int strip = 0; strip < mask->strips; strip++) {
        const uint64_t *rows = sc_mask_strip(mask, strip);
        for (int y = 0; y < mask->height; y += LANES)
            for (int i = 0; i < LANES; i++) lanes[i] = sc_mix(lanes[i] + 1, rows[y + i]);
    }
    for (int i = 0; i < LANES; i++) hash = sc_mix(hash, lanes[i]);
    return hash;
}

static uint64_t hash_cells(const sc_tile_map *map) {
    uint64_t hash = 0;
    for (int cell = 0; cell < map->cols * map->rows; cell++)
        hash = sc_mix(hash + 1, map->ids[cell]);
    return hash;
}

static uint64_t digest_of_contents(const sc_shape *grid) {
    sc_grid_history *history = sc_history_of(grid);
    if (!history->digest || history->digested_edits != sc_edit_count_of(grid)) {
        history->digest = grid->kind == SC_MASK ? hash_pixels(grid->mask) : hash_cells(grid->map);
        history->digested_edits = sc_edit_count_of(grid);
    }
    return history->digest;
}

static uint64_t digest_of(hashing *self, const sc_shape *shape);

/* A sum, since the order of the table is no part of the state. */
static uint64_t digest_of_tiles(hashing *self, const sc_tile_map *map) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < map->tile_capacity; i++) {
        const sc_tile *tile = &map->tiles[i];
        if (!tile->id) continue;
        sum += sc_mix(sc_mix(sc_mix(0, tile->id), tile->one_way),
                      tile->shape ? digest_of(self, tile->shape) : 0);
    }
    return sum;
}

static uint64_t digest_of(hashing *self, const sc_shape *shape) {
    bool is_large = shape->kind == SC_TILE_MAP ||
                    (sc_is_figure(shape) && shape->figure.point_count > FEW_POINTS);
    /* A shape can be an entity too, but its address is then that of the host's object. */
    uint32_t place = is_large ? sc_index_find(self->seen, shape) : SC_NOT_INDEXED;
    if (place != SC_NOT_INDEXED) return self->seen->seen.items[place].value;
    sc_writer writer = {.hash = 1};
    sc_write_outline(&writer, shape);
    if (!sc_is_figure(shape)) sc_write_whole(&writer, digest_of_contents(shape));
    if (shape->kind == SC_TILE_MAP) sc_write_whole(&writer, digest_of_tiles(self, shape->map));
    return is_large ? remember(self, shape, writer.hash) : writer.hash;
}

static uint64_t first_body_of(hashing *self, const void *owner, size_t number) {
    uint32_t place = sc_index_find(self->seen, owner);
    return place == SC_NOT_INDEXED ? remember(self, owner, number)
                                   : self->seen->seen.items[place].value;
}

bool sc_checksum(const sc_snapshot *snapshot, const sc_layer_names *layers,
                 const sc_allocator *allocator, sc_pointer_index *scratch, uint64_t *checksum) {
    hashing self = {allocator, scratch, false};
    sc_writer writer = {.hash = 1};
    sc_index_clear(scratch);
    sc_write_layers(&writer, layers);
    sc_write_whole(&writer, snapshot->next_serial);
    sc_write_whole(&writer, snapshot->bodies.count);
    for (size_t i = 0; i < snapshot->bodies.count; i++) {
        const sc_saved_body *saved = &snapshot->bodies.items[i];
        uint64_t entity = first_body_of(&self, saved->body->owner, i);
        sc_write_body(&writer, snapshot, i, entity, digest_of(&self, saved->source));
    }
    sc_write_events(&writer, snapshot);
    *checksum = writer.hash;
    return !self.has_failed;
}
