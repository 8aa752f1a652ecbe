/* Taking a snapshot. restore.c puts one back. */
#include "snapshot.h"
#include <string.h>

typedef struct taking {
    sc_snapshot *snapshot;
    const sc_world *world;
    const uint32_t *numbers; /* for each slot */
} taking;

static uint32_t number_of(const taking *self, const sc_body *body) {
    return sc_world_has_slot(self->world, body) ? self->numbers[body->slot] : SC_NO_NUMBER;
}

static bool take_hits(const taking *self, const sc_body *body, sc_saved_body *saved) {
    sc_snapshot *snapshot = self->snapshot;
    uint32_t count = sc_body_entry_count(body);
    if (!SC_RESERVE(&self->world->allocator, snapshot->hits, snapshot->hits.count + count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const sc_body_hit *hit = &body->hits[i];
        uint32_t other = number_of(self, hit->other);
        SC_ASSERT(other != SC_NO_NUMBER || !body->world);
        if (other == SC_NO_NUMBER) return true;
        snapshot->hits.items[saved->first_hit + i] =
            (sc_saved_hit){other, hit->col, hit->row, hit->normal, hit->point};
    }
    snapshot->hits.count += count;
    saved->hit_count = body->hit_count;
    saved->supports = body->supports;
    return true;
}

static bool take_extras(const taking *self, const sc_body *body, sc_saved_body *saved) {
    sc_saved_extras extras = sc_no_extras();
    extras.holder = self->numbers[body->slot];
    extras.placement = body->placement;
    if (body->placement) extras.transform = body->placement->transform;
    const sc_ties *ties = body->ties;
    if (ties) {
        extras.has_ties = true;
        extras.carry = ties->carry;
        extras.crusher_count = ties->crusher_count;
        memcpy(extras.crushers, ties->crushers, sizeof extras.crushers);
        if (ties->parent) extras.parent = number_of(self, ties->parent);
        extras.offset = ties->offset;
        extras.angle = ties->angle;
    }
    if (!body->world && sc_body_entry_count(body) > 0) {
        extras.last_hits = body->hits;
        extras.last_hit_count = body->hit_count;
        extras.last_supports = body->supports;
    }
    saved->extras = (uint32_t)self->snapshot->extras.count;
    return SC_APPEND(&self->world->allocator, self->snapshot->extras, extras);
}

static bool take_body(const taking *self, sc_body *body, sc_saved_body *saved) {
    saved->body = body;
    saved->source = sc_body_source(body);
    self->snapshot->map_holder_count += saved->source->kind == SC_TILE_MAP;
    saved->serial = body->serial;
    saved->position = body->position;
    saved->velocity = body->velocity;
    saved->settings = body->settings;
    saved->tuning = *body->tuning;
    saved->extras = SC_NO_NUMBER;
    saved->first_hit = (uint32_t)self->snapshot->hits.count;
    saved->hit_count = saved->supports = 0;
    saved->is_removed = !body->world;
    bool has_hits = body->hit_count || body->supports;
    if (has_hits && !take_hits(self, body, saved)) return false;
    return !(body->placement || body->ties || (has_hits && !body->world)) ||
           take_extras(self, body, saved);
}

static bool take_pairs(const taking *self) {
    const sc_world *world = self->world;
    sc_snapshot *snapshot = self->snapshot;
    if (!SC_RESERVE(&world->allocator, snapshot->pairs, world->active_pairs.count)) return false;
    for (size_t i = 0; i < world->active_pairs.count; i++) {
        const sc_active_pair *pair = &world->active_pairs.items[i];
        uint32_t owed = sc_pair_owed(world, pair);
        if (!owed) continue;
        snapshot->pairs.items[snapshot->pairs.count++] =
            (sc_active_pair){{self->numbers[pair->slots[0]], self->numbers[pair->slots[1]]}, owed};
    }
    return true;
}

static bool take_log(const taking *self, const sc_hit_log *log, sc_saved_log *saved) {
    if (!SC_RESERVE(&self->world->allocator, *saved, log->hits.count)) return false;
    for (size_t i = 0; i < log->hits.count; i++) {
        sc_pair_hit hit = log->hits.items[i];
        if (!sc_hit_is_live(self->world, &hit)) continue;
        hit.mover = self->numbers[hit.mover];
        hit.other = self->numbers[hit.other];
        hit.resets = 0;
        saved->items[saved->count++] = hit;
    }
    return true;
}

bool sc_snapshot_take(sc_snapshot *snapshot, sc_world *world) {
    SC_ASSERT(!world->dispatch.is_under_way && snapshot->grids.count == 0);
    snapshot->next_serial = world->next_serial;
    snapshot->map_holder_count = 0;
    snapshot->bodies.count = snapshot->extras.count = snapshot->hits.count = 0;
    snapshot->pairs.count = snapshot->new_hits.count = snapshot->listed_hits.count = 0;
    uint32_t *numbers = world->found.slots, count = 0;
    for (uint32_t slot = 0; slot < world->slot_count; slot++)
        numbers[slot] = world->records[slot].body ? count++ : SC_NO_NUMBER;
    if (!SC_RESERVE(&world->allocator, snapshot->bodies, (size_t)count)) return false;

    taking self = {snapshot, world, numbers};
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        sc_body *body = world->records[slot].body;
        if (body && !take_body(&self, body, &snapshot->bodies.items[snapshot->bodies.count++]))
            return false;
    }
    return take_pairs(&self) && take_log(&self, &world->hit_log, &snapshot->new_hits) &&
           take_log(&self, &world->listed_hits, &snapshot->listed_hits);
}

typedef struct grid_taking {
    sc_snapshot *snapshot;
    const sc_allocator *allocator;
    sc_pointer_index *seen;
    size_t *taken;
} grid_taking;

static bool take_grid(const grid_taking *self, const sc_shape *grid, uint32_t holder) {
    sc_snapshot *snapshot = self->snapshot;
    if (sc_index_find(self->seen, grid) != SC_NOT_INDEXED) return true;
    if (!sc_index_add(self->seen, self->allocator, (sc_indexed){.pointer = grid}) ||
        !SC_RESERVE(self->allocator, snapshot->grids, snapshot->grids.count + 1))
        return false;
    sc_saved_grid saved = {.grid = grid,
                           .copy = sc_grid_copy_take(grid, self->allocator, self->taken),
                           .holder = holder};
    if (!saved.copy) return false;
    if (grid->kind == SC_TILE_MAP) saved.definitions = sc_tile_map_lend_definitions(grid);
    snapshot->grids.items[snapshot->grids.count++] = saved;
    /* Only a map with masks for tiles has a grain. */
    for (uint32_t i = 0; saved.definitions.grain && i < saved.definitions.capacity; i++) {
        const sc_shape *tile = saved.definitions.tiles[i].shape;
        if (tile && tile->kind == SC_MASK && !take_grid(self, tile, SC_NO_NUMBER)) return false;
    }
    return true;
}

bool sc_snapshot_take_grids(sc_snapshot *snapshot, const sc_allocator *allocator,
                            sc_pointer_index *scratch, size_t *taken) {
    grid_taking self = {snapshot, allocator, scratch, taken};
    sc_index_clear(scratch);
    for (uint32_t i = 0; i < snapshot->bodies.count; i++) {
        const sc_shape *source = snapshot->bodies.items[i].source;
        if (sc_is_figure(source) || take_grid(&self, source, i)) continue;
        sc_snapshot_drop_grids(snapshot, allocator);
        return false;
    }
    return true;
}

void sc_snapshot_drop_grids(sc_snapshot *snapshot, const sc_allocator *allocator) {
    while (snapshot->grids.count > 0)
        sc_grid_copy_release(snapshot->grids.items[--snapshot->grids.count].copy, allocator);
}

#define BYTES_OF(array) ((array).capacity * sizeof *(array).items)

size_t sc_snapshot_size(const sc_snapshot *snapshot) {
    return BYTES_OF(snapshot->bodies) + BYTES_OF(snapshot->extras) + BYTES_OF(snapshot->hits) +
           BYTES_OF(snapshot->pairs) + BYTES_OF(snapshot->new_hits) +
           BYTES_OF(snapshot->listed_hits) + BYTES_OF(snapshot->grids);
}

void sc_snapshot_release(sc_snapshot *snapshot, const sc_allocator *allocator) {
    sc_snapshot_drop_grids(snapshot, allocator);
    SC_RELEASE(allocator, snapshot->bodies);
    SC_RELEASE(allocator, snapshot->extras);
    SC_RELEASE(allocator, snapshot->hits);
    SC_RELEASE(allocator, snapshot->pairs);
    SC_RELEASE(allocator, snapshot->new_hits);
    SC_RELEASE(allocator, snapshot->listed_hits);
    SC_RELEASE(allocator, snapshot->grids);
}
