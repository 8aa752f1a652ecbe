/* Putting a snapshot back: all memory is taken first, then the bodies are written into fresh slots,
   and the pins, trees and indexes are worked out from them. */
#include "../world/refill.h"
#include "../world/tree.h"
#include "snapshot.h"
#include <string.h>

static bool needs_buffer(const sc_saved_body *saved) {
    return !saved->is_removed && !saved->body->world && (saved->hit_count || saved->supports);
}

static bool reserve_hits(const sc_saved_body *saved, const sc_allocator *allocator,
                         sc_hit_buffers *buffers) {
    sc_body *body = saved->body;
    size_t wanted = sc_saved_entry_count(saved), capacity = body->hit_capacity;
    if (wanted <= capacity) return true;
    if (body->world) {
        if (!sc_array_resize(allocator, &body->hits, &capacity, wanted, sizeof *body->hits))
            return false;
        body->hit_capacity = (uint32_t)capacity;
        return true;
    }
    sc_body_hit *hits = NULL;
    if (!SC_RESERVE(allocator, *buffers, buffers->count + 1) ||
        !sc_array_resize(allocator, &hits, &capacity, wanted, sizeof *hits))
        return false;
    buffers->items[buffers->count++] = hits;
    return true;
}

static bool reserve_body(const sc_snapshot *snapshot, const sc_saved_body *saved, sc_world *world,
                         sc_hit_buffers *buffers) {
    if (saved->is_removed) return true;
    if ((saved->hit_count || saved->supports) && !reserve_hits(saved, &world->allocator, buffers))
        return false;
    const sc_saved_extras *extras = sc_extras_of(snapshot, saved);
    if (!extras || !extras->has_ties) return true;
    sc_body *body = saved->body;
    sc_world *own_world = body->world;
    body->world = world; /* for its allocator */
    bool has_ties = sc_body_reserve_ties(body);
    body->world = own_world;
    return has_ties;
}

/* Nothing would free what a removed body was given. */
static void cancel(const sc_snapshot *snapshot, sc_world *world, sc_hit_buffers *buffers) {
    for (size_t i = 0, next = 0; i < snapshot->bodies.count; i++) {
        const sc_saved_body *saved = &snapshot->bodies.items[i];
        if (!saved->body->world) sc_body_release_ties(world, saved->body);
        if (next == buffers->count || !needs_buffer(saved)) continue;
        size_t capacity = sc_saved_entry_count(saved);
        sc_array_resize(&world->allocator, &buffers->items[next++], &capacity, 0,
                        sizeof(sc_body_hit));
    }
    SC_RELEASE(&world->allocator, *buffers);
}

static bool reserve_log(sc_hit_log *log, const sc_saved_log *saved, const sc_allocator *allocator) {
    return saved->count <= log->hits.count ||
           sc_hit_log_reserve(log, allocator, saved->count - log->hits.count);
}

bool sc_snapshot_reserve(const sc_snapshot *snapshot, sc_world *world, sc_hit_buffers *buffers) {
    const sc_allocator *allocator = &world->allocator;
    bool has_room = sc_world_reserve_slots(world, (uint32_t)snapshot->bodies.count) &&
                    SC_RESERVE(allocator, world->active_pairs, snapshot->pairs.count) &&
                    reserve_log(&world->hit_log, &snapshot->new_hits, allocator) &&
                    reserve_log(&world->listed_hits, &snapshot->listed_hits, allocator);
    for (size_t i = 0; has_room && i < snapshot->bodies.count; i++)
        has_room = reserve_body(snapshot, &snapshot->bodies.items[i], world, buffers);
    if (!has_room) cancel(snapshot, world, buffers);
    return has_room;
}

/* Its links to other bodies go with all the others'. */
static void leave_world(sc_world *world, sc_body *body) {
    size_t capacity = body->hit_capacity;
    if (body->world)
        sc_array_resize(&world->allocator, &body->hits, &capacity, 0, sizeof *body->hits);
    sc_body_release_ties(world, body);
    body->hits = NULL;
    body->hit_capacity = body->hit_count = body->supports = 0;
    body->world = NULL;
}

static void remove_the_others(const sc_snapshot *snapshot, sc_world *world) {
    const sc_saved_body *saved = snapshot->bodies.items;
    size_t next = 0, count = snapshot->bodies.count;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        sc_body *body = world->records[slot].body;
        if (!body || !body->world) continue;
        while (next < count && saved[next].serial < body->serial) next++;
        if (next == count || saved[next].body != body) leave_world(world, body);
    }
}

/* Resampling a mask is slow, so a placement that is right already stays as it is. */
static void restore_shape(const sc_saved_body *saved, const sc_saved_extras *extras) {
    sc_body *body = saved->body;
    sc_placement *placement = extras ? extras->placement : NULL;
    if (placement && (body->placement != placement ||
                      !sc_body_is_placed_so(body, saved->source, &extras->transform)))
        sc_placement_set(placement, saved->source, &extras->transform);
    body->placement = placement;
    body->shape = placement ? &placement->shape : saved->source;
}

static void restore_ties(const sc_snapshot *snapshot, const sc_saved_extras *extras,
                         sc_ties *ties) {
    *ties = (sc_ties){.carry = extras->carry,
                      .crusher_count = extras->crusher_count,
                      .offset = extras->offset,
                      .angle = extras->angle};
    memcpy(ties->crushers, extras->crushers, sizeof ties->crushers);
    if (extras->parent != SC_NO_NUMBER) ties->parent = snapshot->bodies.items[extras->parent].body;
}

static void restore_hits(const sc_snapshot *snapshot, const sc_saved_body *saved, sc_world *world) {
    for (uint32_t i = 0, count = sc_saved_entry_count(saved); i < count; i++) {
        const sc_saved_hit *hit = &snapshot->hits.items[saved->first_hit + i];
        saved->body->hits[i] = sc_hit_of_saved(snapshot, hit);
        sc_world_pin(world, hit->other);
    }
}

static void restore_body(const sc_snapshot *snapshot, uint32_t slot, sc_world *world,
                         const sc_hit_buffers *buffers, size_t *next_buffer) {
    const sc_saved_body *saved = &snapshot->bodies.items[slot];
    const sc_saved_extras *extras = sc_extras_of(snapshot, saved);
    sc_body *body = saved->body;
    body->slot = slot;
    body->serial = saved->serial;
    body->position = saved->position;
    body->velocity = saved->velocity;
    body->settings = saved->settings;
    if (body->owns_tuning) *sc_body_own_tuning(body) = saved->tuning;
    body->resets = 0;
    restore_shape(saved, extras);
    if (saved->is_removed) {
        leave_world(world, body);
        if (!extras) return;
        body->hits = extras->last_hits;
        body->hit_count = extras->last_hit_count;
        body->supports = extras->last_supports;
        return;
    }
    if (!body->world) {
        body->hits = needs_buffer(saved) ? buffers->items[(*next_buffer)++] : NULL;
        body->hit_capacity = sc_saved_entry_count(saved);
        body->world = world;
    }
    body->hit_count = saved->hit_count;
    body->supports = saved->supports;
    if (saved->hit_count || saved->supports) restore_hits(snapshot, saved, world);
    if (extras && extras->has_ties)
        restore_ties(snapshot, extras, body->ties);
    else if (body->ties)
        sc_body_release_ties(world, body);
}

static void restore_log(sc_hit_log *log, const sc_saved_log *saved) {
    if (saved->count) memcpy(log->hits.items, saved->items, saved->count * sizeof *saved->items);
    log->hits.count = saved->count;
    sc_hit_log_reindex(log);
}

void sc_snapshot_restore(const sc_snapshot *snapshot, sc_world *world, sc_hit_buffers *buffers) {
    for (size_t i = 0; i < snapshot->grids.count; i++) {
        const sc_saved_grid *saved = &snapshot->grids.items[i];
        sc_grid_copy_restore(saved->copy);
        if (saved->grid->kind == SC_TILE_MAP) sc_tile_map_take_definitions(&saved->definitions);
    }
    remove_the_others(snapshot, world);
    uint32_t count = (uint32_t)snapshot->bodies.count;
    for (uint32_t slot = 0; slot < count; slot++)
        world->records[slot] = (sc_record){.body = snapshot->bodies.items[slot].body};
    size_t next_buffer = 0;
    for (uint32_t slot = 0; slot < count; slot++)
        restore_body(snapshot, slot, world, buffers, &next_buffer);
    SC_RELEASE(&world->allocator, *buffers);
    sc_events_restore(world, snapshot->pairs.items, snapshot->pairs.count);
    restore_log(&world->hit_log, &snapshot->new_hits);
    restore_log(&world->listed_hits, &snapshot->listed_hits);
    world->next_serial = snapshot->next_serial;
    world->slot_count = count;
    bool is_forest = snapshot->extras.count == 0 || sc_world_relink_trees(world);
    SC_ASSERT(is_forest);
    sc_world_refill(world);
}
