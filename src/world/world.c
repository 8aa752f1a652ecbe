/* Slots: adding and removing bodies, and the memory that they take. */
#include "world.h"
#include "events.h"
#include "refill.h"
#include "tree.h"
#include <string.h>

enum { FEWEST_SLOTS = 64 };

void sc_world_init(sc_world *world, sc_allocator allocator, const sc_kernels *kernels) {
    *world = (sc_world){.allocator = allocator, .kernels = kernels, .first_unpinned = SC_NO_SLOT};
}

void sc_world_release_scratch(sc_world *world) {
    const sc_allocator *allocator = &world->allocator;
    SC_RELEASE(allocator, world->spare_active_pairs);
    SC_RELEASE(allocator, world->pairs);
    SC_RELEASE(allocator, world->spare_pairs);
    sc_sorted_boxes_release(&world->moving_boxes, allocator);
    sc_static_boxes_release(&world->static_boxes, allocator);
    SC_RELEASE(allocator, world->unsorted_boxes);
    if (world->mover) world->release_mover(world);
    if (world->listed_hits.hits.count == 0) sc_hit_log_release(&world->listed_hits, allocator);
    if (world->active_pairs.count == 0) SC_RELEASE(allocator, world->active_pairs);
    if (world->hit_log.hits.count == 0) sc_hit_log_release(&world->hit_log, allocator);
    if (world->dispatched_hits.hits.count == 0)
        sc_hit_log_release(&world->dispatched_hits, allocator);
}

void sc_world_free(sc_world *world) {
    world->dispatch = (sc_dispatch){0};
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        sc_body *body = world->records[slot].body;
        if (body && body->world) sc_world_remove(world, body);
    }
    sc_world_forget_if_empty(world);
    sc_hit_log_clear(&world->dispatched_hits);
    sc_world_release_scratch(world);
    SC_RELEASE(&world->allocator, world->storage);
    sc_world_init(world, world->allocator, world->kernels);
}

static uint32_t bucket_count_for(uint32_t capacity) {
    uint32_t count = FEWEST_SLOTS;
    while (count < capacity) count *= 2;
    return count;
}

/* Lays the other arrays out after the records, and fills them from the bodies. */
static void rebuild_indexes(sc_world *world) {
    uint32_t capacity = world->slot_capacity;
    world->static_boxes.settled_count = 0;
    sc_grid_node *nodes = (void *)(world->records + capacity);
    uint32_t *slots = (void *)(nodes + capacity);
    sc_slot_list *lists[] = {&world->moving, &world->statics, &world->advancing, &world->stale,
                             &world->found};
    for (size_t i = 0; i < sizeof lists / sizeof(sc_slot_list *); i++, slots += capacity)
        *lists[i] = (sc_slot_list){slots, 0};
    slots++; /* the last list's spare place, for sc_grid_find */
    uint32_t bucket_count = bucket_count_for(capacity);
    sc_grid_reset(&world->grid, nodes, capacity, slots, bucket_count);
    world->owner_chains = memset(slots + bucket_count, 0xff, bucket_count * sizeof *slots);
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        sc_record *record = &world->records[slot];
        record->is_stale = false;
        if (!record->body || !record->body->world) continue;
        *record =
            (sc_record){.body = record->body, .pins = record->pins, .was_reset = record->was_reset};
        record->body->list_places[0] = record->body->list_places[1] = SC_NO_SLOT;
        sc_owners_add(world, record->body);
        sc_body_changed(record->body);
    }
}

static bool set_capacity(sc_world *world, uint32_t capacity) {
    enum { LISTS = 5, CACHE_LINE = 64 };
    size_t bytes =
        capacity * (sizeof(sc_record) + sizeof(sc_grid_node) + LISTS * sizeof(uint32_t)) +
        sizeof(uint32_t) * (1 + 2 * (size_t)bucket_count_for(capacity)) + CACHE_LINE;
    size_t words = bytes / sizeof(uint64_t) + 1;
    char *block =
        world->allocator.resize(world->allocator.context, NULL, 0, words * sizeof(uint64_t));
    if (!block) return false;
    sc_record *records =
        (void *)(block + (CACHE_LINE - (uintptr_t)block % CACHE_LINE) % CACHE_LINE);
    if (world->slot_count) memcpy(records, world->records, world->slot_count * sizeof *records);
    SC_RELEASE(&world->allocator, world->storage);
    world->storage.items = (void *)block;
    world->storage.capacity = words;
    world->records = records;
    world->slot_capacity = capacity;
    return true;
}

sc_status sc_world_reserve(sc_world *world) {
    if (world->body_count >= SC_MAX_BODIES) return SC_TOO_MANY_BODIES;
    if (world->slot_count < world->slot_capacity) return SC_OK;
    /* Slots are not compacted during hooks, and one hook could go on adding and removing. */
    if (world->slot_count > (uint32_t)1 << 30) return SC_NO_MEMORY;
    if (!set_capacity(world, world->slot_count + world->slot_count / 8 + FEWEST_SLOTS))
        return SC_NO_MEMORY;
    rebuild_indexes(world);
    return SC_OK;
}

bool sc_world_reserve_slots(sc_world *world, uint32_t count) {
    if (count <= world->slot_capacity) return true;
    if (!set_capacity(world, count + count / 8 + FEWEST_SLOTS)) return false;
    rebuild_indexes(world);
    return true;
}

void sc_world_add(sc_world *world, sc_body *body) {
    body->world = world;
    body->slot = world->slot_count++;
    body->serial = world->next_serial++;
    body->list_places[0] = body->list_places[1] = SC_NO_SLOT;
    world->body_count++;
    world->records[body->slot] = (sc_record){.body = body};
    sc_owners_add(world, body);
    sc_body_changed(body);
}

/* A removed body is on no list, so its place there links the list. */
void sc_world_unpin(sc_world *world, uint32_t slot) {
    sc_record *record = &world->records[slot];
    if (--record->pins > 0 || (record->flags & SC_PRESENT) || record->body->world) return;
    record->body->list_places[0] = world->first_unpinned;
    world->first_unpinned = slot;
}

void sc_world_refill(sc_world *world) {
    world->body_count = world->vacant_count = 0;
    world->first_unpinned = SC_NO_SLOT;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (world->records[slot].body->world) {
            world->body_count++;
            continue;
        }
        sc_world_pin(world, slot);
        sc_world_unpin(world, slot);
    }
    if (world->slot_capacity > 0) rebuild_indexes(world);
}

static void unpin_entries(const sc_body *body, uint32_t from, uint32_t to) {
    for (uint32_t i = from; body->world && i < to; i++)
        sc_world_unpin(body->world, body->hits[i].other->slot);
}

void sc_body_forget_supports(sc_body *body) {
    unpin_entries(body, body->hit_count, sc_body_entry_count(body));
    body->supports = 0;
}

void sc_body_forget_hits(sc_body *body) {
    unpin_entries(body, 0, sc_body_entry_count(body));
    body->hit_count = body->supports = 0;
}

static void remove_childless(sc_world *world, sc_body *body) {
    sc_body_detach(body);
    sc_body_release_ties(world, body);
    sc_owners_remove(world, body);
    sc_body_forget_hits(body);
    size_t capacity = body->hit_capacity;
    sc_array_resize(&world->allocator, &body->hits, &capacity, 0, sizeof *body->hits);
    body->hit_capacity = 0;

    bool was_active = body->settings.is_active;
    body->settings.is_active = false;
    sc_body_changed(body);
    body->settings.is_active = was_active;
    body->world = NULL;
    world->body_count--;
    sc_world_pin(world, body->slot);
    sc_world_unpin(world, body->slot);
}

void sc_world_remove(sc_world *world, sc_body *body) {
    for (sc_body *lowest = body; body->world;) {
        while (sc_has_children(lowest)) lowest = lowest->ties->first_child;
        sc_body *parent = sc_body_parent(lowest);
        remove_childless(world, lowest);
        lowest = parent;
    }
}

void sc_world_forget_if_empty(sc_world *world) {
    if (world->body_count > 0 || world->dispatch.is_under_way) return;
    sc_hit_log_clear(&world->hit_log);
    sc_hit_log_clear(&world->listed_hits);
    sc_events_forget(world);
}

uint32_t sc_world_vacate(sc_world *world) {
    uint32_t slot = world->first_unpinned;
    if (slot == SC_NO_SLOT) return slot;
    sc_record *record = &world->records[slot];
    world->first_unpinned = record->body->list_places[0];
    record->last_serial = record->body->serial;
    record->body = NULL;
    world->vacant_count++;
    return slot;
}

static void renumber_hit_log(sc_hit_log *log, const uint32_t *new_slots) {
    size_t kept = 0;
    for (size_t i = 0; i < log->hits.count; i++) {
        sc_pair_hit hit = log->hits.items[i];
        hit.mover = new_slots[hit.mover];
        hit.other = new_slots[hit.other];
        if (hit.mover != SC_NO_SLOT && hit.other != SC_NO_SLOT) log->hits.items[kept++] = hit;
    }
    log->hits.count = kept;
    sc_hit_log_reindex(log);
}

bool sc_world_compact(sc_world *world) {
    uint32_t *new_slots = world->found.slots, kept = 0;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        sc_body *body = world->records[slot].body;
        new_slots[slot] = body ? kept : SC_NO_SLOT;
        if (!body) continue;
        body->slot = kept;
        world->records[kept++] = world->records[slot];
    }
    renumber_hit_log(&world->hit_log, new_slots);
    renumber_hit_log(&world->listed_hits, new_slots);
    sc_events_renumber(world, new_slots);
    world->slot_count = kept;
    world->vacant_count = 0;

    /* Steady comings and goings fill twice the slots before the next compacting. */
    uint32_t enough = 2 * kept + FEWEST_SLOTS;
    bool shrunk = world->slot_capacity > enough + enough / 2 && set_capacity(world, enough);
    if (shrunk) sc_world_release_scratch(world);
    rebuild_indexes(world);
    return shrunk;
}

static uint64_t serial_at(const sc_world *world, uint32_t slot) {
    const sc_record *record = &world->records[slot];
    return record->body ? record->body->serial : record->last_serial;
}

sc_body *sc_world_find_body(const sc_world *world, uint64_t serial, uint32_t slot) {
    if (slot >= world->slot_count || serial_at(world, slot) != serial) {
        slot = 0;
        for (uint32_t count = world->slot_count; count > 1; count -= count / 2)
            if (serial_at(world, slot + count / 2) <= serial) slot += count / 2;
    }
    sc_body *body = slot < world->slot_count ? world->records[slot].body : NULL;
    return body && body->serial == serial && body->world ? body : NULL;
}

/* Only live hits count, since how many others are left depends on when slots were compacted. */
void sc_world_trim_hit_log(sc_world *world) {
    sc_hit_log *log = &world->hit_log;
    size_t limit = 16384 + 16 * (size_t)world->body_count, kept = 0;
    if (log->hits.count <= limit) return;
    for (size_t i = 0; i < log->hits.count; i++)
        if (sc_hit_is_live(world, &log->hits.items[i]))
            log->hits.items[kept++] = log->hits.items[i];
    log->hits.count = kept;
    sc_hit_log_keep_last(log, kept > limit ? limit / 2 : kept);
}
