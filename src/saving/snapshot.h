/* All that decides what a world will answer, and nothing else: no slot, index or void hit, since
   those depend on how it got there. Saving, the checksum and the bytes all start from one.

   Bodies are numbered by age, from 0, counting the removed ones that still have a slot. A snapshot
   points to bodies, shapes and placements, which the host must keep alive while it holds them. */
#ifndef SC_SNAPSHOT_H
#define SC_SNAPSHOT_H

#include "../geometry/tile_map.h"
#include "../world/events.h"
#include "grid_copy.h"
#include "pointer_index.h"

#define SC_NO_NUMBER UINT32_MAX

typedef struct sc_saved_hit {
    uint32_t other;
    int col, row;
    sc_vec normal, point;
} sc_saved_hit;

/* What few bodies have. */
typedef struct sc_saved_extras {
    uint32_t holder; /* the number of its body, unless it was decoded */
    sc_transform transform;
    sc_placement *placement; /* with room for it; NULL for none */
    sc_vec carry, offset;
    double angle;
    uint64_t crushers[SC_MOST_CRUSHERS];
    uint32_t crusher_count, parent;
    bool has_ties;
    /* A removed body's hits, which are in the host's memory and never change. They are among the
       snapshot's too, unless one is of a body that has no number. */
    uint8_t last_supports;
    uint32_t last_hit_count;
    sc_body_hit *last_hits;
} sc_saved_extras;

typedef struct sc_saved_body {
    sc_body *body;
    const sc_shape *source;
    uint64_t serial;
    sc_vec position, velocity;
    sc_settings settings;
    sc_tuning tuning;              /* the usual one, unless the body owns one */
    uint32_t extras;               /* or SC_NO_NUMBER */
    uint32_t first_hit, hit_count; /* its supports follow them */
    uint8_t supports;
    bool is_removed;
} sc_saved_body;

typedef struct sc_saved_grid {
    const sc_shape *grid;
    sc_grid_copy *copy;
    uint32_t holder;                 /* of a tile map: a body that has it */
    sc_tile_definitions definitions; /* likewise */
} sc_saved_grid;

typedef SC_ARRAY(sc_pair_hit) sc_saved_log;

typedef struct sc_snapshot {
    uint64_t next_serial;
    SC_ARRAY(sc_saved_body) bodies;
    SC_ARRAY(sc_saved_extras) extras;
    SC_ARRAY(sc_saved_hit) hits;
    SC_ARRAY(sc_active_pair) pairs; /* as sc_pair_owed gives them */
    sc_saved_log new_hits, listed_hits;
    SC_ARRAY(sc_saved_grid) grids;
    size_t map_holder_count; /* the bodies that have a tile map */
} sc_snapshot;

/* The extras of a body that has none. */
static inline sc_saved_extras sc_no_extras(void) {
    return (sc_saved_extras){.transform = {.turn = {1, 0}, .scale = {1, 1}},
                             .parent = SC_NO_NUMBER};
}

static inline const sc_saved_extras *sc_extras_of(const sc_snapshot *snapshot,
                                                  const sc_saved_body *saved) {
    return saved->extras == SC_NO_NUMBER ? NULL : &snapshot->extras.items[saved->extras];
}

static inline sc_body_hit sc_hit_of_saved(const sc_snapshot *snapshot, const sc_saved_hit *hit) {
    return (sc_body_hit){.other = snapshot->bodies.items[hit->other].body,
                         .normal = hit->normal,
                         .point = hit->point,
                         .col = hit->col,
                         .row = hit->row};
}

static inline uint32_t sc_saved_entry_count(const sc_saved_body *saved) {
    return saved->hit_count + (uint32_t)sc_bits_count(saved->supports);
}

/* Takes all but the grids, into a snapshot that holds none. Not during hooks. These two are false
   when memory runs out. */
bool sc_snapshot_take(sc_snapshot *snapshot, sc_world *world);
/* Adds the bytes that new copies take to `taken`. On failure it holds no grids. */
bool sc_snapshot_take_grids(sc_snapshot *snapshot, const sc_allocator *allocator,
                            sc_pointer_index *scratch, size_t *taken);
void sc_snapshot_drop_grids(sc_snapshot *snapshot, const sc_allocator *allocator);
/* The memory of its own arrays. */
size_t sc_snapshot_size(const sc_snapshot *snapshot);
void sc_snapshot_release(sc_snapshot *snapshot, const sc_allocator *allocator);

/* The memory for the hits of the removed bodies that come back, oldest first. */
typedef SC_ARRAY(void *) sc_hit_buffers;

/* Takes the memory that restoring needs, and changes nothing that a game can see. After it has
   succeeded, sc_snapshot_restore is the next call on that world. */
bool sc_snapshot_reserve(const sc_snapshot *snapshot, sc_world *world, sc_hit_buffers *buffers);
/* Each body's slot is then its number. The world's other bodies are removed, and have none. */
void sc_snapshot_restore(const sc_snapshot *snapshot, sc_world *world, sc_hit_buffers *buffers);

#endif
