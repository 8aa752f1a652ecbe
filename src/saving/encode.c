#include "encode.h"

typedef struct encoding {
    sc_writer writer;
    const sc_snapshot *snapshot;
    sc_pointer_index entities, shapes; /* an entity's value is the number of its first body */
    SC_ARRAY(sc_tile) tiles;
} encoding;

static void note(encoding *self, sc_pointer_index *index, const void *pointer, uint64_t value) {
    if (sc_index_find(index, pointer) == SC_NOT_INDEXED &&
        !sc_index_add(index, self->writer.allocator, (sc_indexed){pointer, value}))
        self->writer.has_failed = true;
}

static int compare_tiles(const void *a, const void *b) {
    return SC_ORDER(((const sc_tile *)a)->id, ((const sc_tile *)b)->id);
}

/* By id: their order in the map's table depends on the order in which they were defined. */
static void list_tiles(encoding *self, const sc_tile_map *map) {
    self->tiles.count = 0;
    for (uint32_t i = 0; i < map->tile_capacity; i++)
        if (map->tiles[i].id && !SC_APPEND(self->writer.allocator, self->tiles, map->tiles[i]))
            self->writer.has_failed = true;
    sc_sort(self->tiles.items, self->tiles.count, sizeof(sc_tile), compare_tiles);
}

/* A map's tiles come before it. */
static void number_shape(encoding *self, const sc_shape *shape) {
    if (shape->kind == SC_TILE_MAP && sc_index_find(&self->shapes, shape) == SC_NOT_INDEXED) {
        list_tiles(self, shape->map);
        for (size_t i = 0; i < self->tiles.count; i++)
            if (self->tiles.items[i].shape)
                note(self, &self->shapes, self->tiles.items[i].shape, 0);
    }
    note(self, &self->shapes, shape, 0);
}

static void write_strip(sc_writer *writer, const sc_mask *mask, int strip) {
    const uint64_t *rows = sc_mask_strip(mask, strip);
    for (int band = 0; band < sc_bands_in(mask->height); band++) {
        int top = band * SC_ROWS_IN_BAND;
        uint64_t changes = 0;
        for (int y = top; y < sc_min_int(top + SC_ROWS_IN_BAND, mask->height); y++)
            changes |= (uint64_t)(rows[y] != (y ? rows[y - 1] : 0)) << (y - top);
        sc_write_fixed(writer, changes, 1);
        for (; changes; changes &= changes - 1)
            sc_write_fixed(writer, rows[top + sc_bits_lowest(changes)],
                           sc_bytes_in_strip(mask->width, strip));
    }
}

static void write_tiles(encoding *self, const sc_tile_map *map) {
    sc_writer *writer = &self->writer;
    list_tiles(self, map);
    sc_write_whole(writer, self->tiles.count);
    for (size_t i = 0; i < self->tiles.count; i++) {
        const sc_tile *tile = &self->tiles.items[i];
        sc_write_whole(writer, tile->id);
        sc_write_whole(writer, tile->shape ? sc_index_find(&self->shapes, tile->shape) + 1 : 0);
        sc_write_whole(writer, tile->one_way);
    }
    for (int cell = 0; cell < map->cols * map->rows; cell++) sc_write_whole(writer, map->ids[cell]);
}

static void write_shape(encoding *self, const sc_shape *shape) {
    sc_write_outline(&self->writer, shape);
    if (shape->kind == SC_TILE_MAP) write_tiles(self, shape->map);
    for (int strip = 0; shape->kind == SC_MASK && strip < shape->mask->strips; strip++)
        write_strip(&self->writer, shape->mask, strip);
}

static void write_content(encoding *self, const sc_layer_names *layers, const sc_name *names) {
    sc_writer *writer = &self->writer;
    const sc_snapshot *snapshot = self->snapshot;
    const sc_saved_body *bodies = snapshot->bodies.items;
    for (size_t i = 0; i < snapshot->bodies.count && !writer->has_failed; i++) {
        note(self, &self->entities, bodies[i].body->owner, i);
        number_shape(self, bodies[i].source);
    }
    sc_write_layers(writer, layers);
    sc_write_whole(writer, self->entities.seen.count);
    for (size_t i = 0; i < self->entities.seen.count; i++)
        sc_write_name(writer, &names[self->entities.seen.items[i].value]);
    sc_write_whole(writer, self->shapes.seen.count);
    for (size_t i = 0; i < self->shapes.seen.count && !writer->has_failed; i++)
        write_shape(self, self->shapes.seen.items[i].pointer);
    sc_write_whole(writer, snapshot->next_serial);
    sc_write_whole(writer, snapshot->bodies.count);
    for (size_t i = 0; i < snapshot->bodies.count; i++)
        sc_write_body(writer, snapshot, i, sc_index_find(&self->entities, bodies[i].body->owner),
                      sc_index_find(&self->shapes, bodies[i].source));
    sc_write_events(writer, snapshot);
}

bool sc_encode(const sc_snapshot *snapshot, const sc_layer_names *layers, const sc_name *names,
               const sc_allocator *allocator, sc_bytes *bytes) {
    encoding self = {.writer = {.bytes = bytes, .allocator = allocator}, .snapshot = snapshot};
    sc_writer *writer = &self.writer;
    for (int i = 0; i < SC_VERSION_AT; i++) sc_write_fixed(writer, (uint8_t)SC_FORMAT_NAME[i], 1);
    sc_write_fixed(writer, SC_FORMAT_VERSION, SC_LENGTH_AT - SC_VERSION_AT);
    sc_write_fixed(writer, 0, SC_HEADER_SIZE - SC_LENGTH_AT);
    write_content(&self, layers, names);
    sc_index_release(&self.entities, allocator);
    sc_index_release(&self.shapes, allocator);
    SC_RELEASE(allocator, self.tiles);
    if (writer->has_failed) return false;

    uint64_t length = bytes->count + SC_CRC_SIZE;
    for (int i = SC_LENGTH_AT; i < SC_HEADER_SIZE; i++, length >>= 8)
        bytes->items[i] = (uint8_t)length;
    sc_write_fixed(writer, sc_crc32(bytes->items, bytes->count), SC_CRC_SIZE);
    return !writer->has_failed;
}
