/* A world of bodies. It never calls its host, and reports failure by status.

   Each body has a slot, and slots are in order of age. A removed body leaves its slot vacant,
   until the host has the world compacted. */
#ifndef SC_WORLD_H
#define SC_WORLD_H

#include "grid.h"
#include "hit_log.h"
#include "sorted_boxes.h"

/* Slots, in no order. There is room for every body. */
typedef struct sc_slot_list {
    uint32_t *slots;
    uint32_t count;
} sc_slot_list;

/* A pair that collides, or that is still due an End. */
typedef struct sc_active_pair {
    uint32_t slots[2]; /* older, younger */
    uint32_t flags;
} sc_active_pair;

/* How far the dispatch of hooks has come. */
typedef struct sc_dispatch {
    bool is_under_way;
    int phase;
    size_t next;
    sc_active_pair *pair;
    unsigned calls_left;
} sc_dispatch;

typedef struct sc_world {
    sc_allocator allocator;
    const sc_kernels *kernels;
    uint64_t next_serial;
    uint32_t body_count, slot_count, vacant_count, slot_capacity;

    SC_ARRAY(uint64_t) storage; /* holds every array that has an item for each slot */
    sc_record *records;
    sc_slot_list moving, statics; /* the present bodies */
    sc_slot_list advancing;       /* the present bodies that have a velocity */
    sc_slot_list stale;           /* bodies that the grid has yet to follow */
    sc_slot_list found;           /* by the last search */
    sc_grid grid;
    uint32_t *owner_chains;  /* as many as the grid has buckets */
    uint32_t first_unpinned; /* a list of removed bodies whose slots can now be vacated */

    /* Hits since the last search for pairs, and those that it handed to hooks or to a loop. */
    sc_hit_log hit_log, dispatched_hits, listed_hits;
    SC_ARRAY(sc_active_pair) active_pairs, spare_active_pairs; /* sorted */
    bool layers_changed; /* whether a side may have lost interest in a colliding pair */
    bool is_locked;      /* for the host: whether a move is waiting for its answer */
    bool has_resets;     /* whether a record was_reset */
    sc_dispatch dispatch;

    /* Scratch, kept so that a frame allocates nothing. */
    SC_ARRAY(sc_pair_key) pairs, spare_pairs;
    bool pairs_cover_step; /* right after an advance: whether `pairs` holds all that now overlap */
    sc_sorted_boxes moving_boxes;
    sc_static_boxes static_boxes;
    SC_ARRAY(sc_unsorted_box) unsorted_boxes;
    struct sc_mover *mover; /* made by the first move */
    void (*release_mover)(struct sc_world *world);
} sc_world;

void sc_world_init(sc_world *world, sc_allocator allocator, const sc_kernels *kernels);
/* Removes every body and frees everything, leaving an empty world. */
void sc_world_free(sc_world *world);

/* Makes room for one more body. Then adding it, as slot `slot_count`, cannot fail. */
sc_status sc_world_reserve(sc_world *world);
void sc_world_add(sc_world *world, sc_body *body);
/* Its children go too. */
void sc_world_remove(sc_world *world, sc_body *body);
/* In an empty world no End is owed to anybody, so the removed bodies need not wait for one. */
void sc_world_forget_if_empty(sc_world *world);
/* A slot whose removed body the host may now free, or SC_NO_SLOT. Call it until then after
   removing, moving and dispatch. */
uint32_t sc_world_vacate(sc_world *world);

static inline bool sc_world_wants_compacting(const sc_world *world) {
    return world->vacant_count > world->slot_count / 2 && world->vacant_count >= 16 &&
           !world->dispatch.is_under_way;
}

/* Closes up the vacant slots, keeping the order. Returns whether it gave memory back. */
bool sc_world_compact(sc_world *world);
void sc_world_release_scratch(sc_world *world);
/* The body with this serial, unless it is removed. `slot` is where it once was. */
sc_body *sc_world_find_body(const sc_world *world, uint64_t serial, uint32_t slot);

/* The slot of one of the owner's bodies that is not removed, or SC_NO_SLOT. */
uint32_t sc_world_slot_of_owner(const sc_world *world, const void *owner);
/* For world.c, which keeps every body that is not removed in its owner's chain. */
void sc_owners_add(sc_world *world, sc_body *body);
void sc_owners_remove(sc_world *world, const sc_body *body);

/* These work on bodies in no world too. */
void sc_body_changed(sc_body *body);
void sc_body_set_velocity(sc_body *body, sc_vec velocity);
/* Lists a body in a world as advancing, whatever its velocity, until that is next set. */
void sc_body_keep_advancing(sc_body *body);
bool sc_body_is_placed_so(const sc_body *body, const sc_shape *source,
                          const sc_transform *transform);
/* Gives it a shape and a transform. `room` is large enough, if it needs a placement. */
void sc_body_place(sc_body *body, sc_placement *room, const sc_shape *source,
                   const sc_transform *transform);

static inline void sc_world_pin(sc_world *world, uint32_t slot) {
    world->records[slot].pins++;
}

void sc_world_unpin(sc_world *world, uint32_t slot);
/* These work on bodies in no world too. Forgetting hits forgets supports as well. */
void sc_body_forget_supports(sc_body *body);
void sc_body_forget_hits(sc_body *body);

/* The grid and the sorted boxes catch up when they are next needed. */
void sc_world_note_move(sc_world *world, uint32_t slot);

static inline void sc_world_set_box(sc_world *world, uint32_t slot, sc_box box) {
    sc_record *record = &world->records[slot];
    record->box = box;
    if (!record->is_stale || (record->flags & SC_SETTLED)) sc_world_note_move(world, slot);
}

void sc_children_follow(sc_body *parent);

static inline void sc_body_set_position(sc_body *body, sc_vec position) {
    body->position = position;
    if (!body->world) return;
    sc_world_set_box(body->world, body->slot, sc_box_shift(body->shape->bounds, position));
    if (body->ties) sc_children_follow(body);
}

/* The game puts it elsewhere, which ends its flight. */
static inline void sc_body_teleport(sc_body *body, sc_vec position) {
    if (body->owns_tuning && !sc_same(position, body->position)) sc_body_forget_pull(body);
    sc_body_set_position(body, position);
}

/* Fills world->found, oldest first, with the present bodies whose boxes come within a few
   SC_EPSILON of `box` on its way along `path`. */
void sc_world_search(sc_world *world, sc_box box, sc_vec path);
/* The same, in no order. */
void sc_world_gather(sc_world *world, sc_box box, sc_vec path);
void sc_world_update_grid(sc_world *world);
/* Bounds the swept hits of a game that never asks for them. Call it before adding more. */
void sc_world_trim_hit_log(sc_world *world);

#endif
