/* Which pairs collide, and which hooks are due for them. The world hands the calls out one at a
   time, so that the host may change anything in between. */
#ifndef SC_EVENTS_H
#define SC_EVENTS_H

#include "world.h"

typedef enum sc_hook { SC_BEGIN, SC_HANDLE, SC_END } sc_hook;

/* A hook to call for the body in `slot`, about the one in `other`. */
typedef struct sc_call {
    sc_hook hook;
    uint32_t slot, other;
} sc_call;

/* Finds the pairs, counts them, and starts the dispatch. `among_listed` says that world->pairs
   already holds every pair that may overlap. On failure nothing has changed. */
sc_status sc_dispatch_begin(sc_world *world, bool among_listed, size_t *pair_count);
bool sc_dispatch_next(sc_world *world, sc_call *call);
/* It may end early: Ends that were not handed out wait for the next time. */
void sc_dispatch_end(sc_world *world);

/* Leaves the same pairs in world->pairs, in the order of dispatch, without dispatch. The swept hits
   stay until the caller uses them up, which keeps them for sc_bodies_impact alone. */
sc_status sc_list_pairs(sc_world *world);
void sc_world_use_up_hits(sc_world *world);

/* Whether two bodies of one world are there for each other: present and sharing a z, or the pair
   whose hooks are being called. */
bool sc_bodies_can_touch(const sc_world *world, const sc_body *a, const sc_body *b);
/* Their overlap, or else the swept hit being dispatched, with depth 0. The point is in world
   coordinates, and the cell is of whichever is a tile map. */
bool sc_bodies_contact(const sc_world *world, const sc_body *a, const sc_body *b, sc_hit *contact);

/* Where they first ran into each other, if the last search for pairs took that hit. */
bool sc_bodies_impact(const sc_world *world, const sc_body *a, const sc_body *b, sc_hit *impact);
/* Voids its hits, forgets its supports, and ends its pairs at the next dispatch. */
void sc_body_reset(sc_body *body);

/* A removed body's slot may be another's by now. */
static inline bool sc_world_has_slot(const sc_world *world, const sc_body *body) {
    return body->slot < world->slot_count && world->records[body->slot].body == body;
}

/* Whether anything can still come of a logged hit. Once false, it stays so. */
bool sc_hit_is_live(const sc_world *world, const sc_pair_hit *hit);

/* The flags of a pair that outlast a dispatch, each with a bit for the older side and then one for
   the younger: that it has begun, and that it is owed an End even if they still collide. */
enum { SC_PAIR_BEGUN = 3, SC_PAIR_ENDING = 12 };
/* Those flags, counting the resets since. 0 for a pair that is owed nothing. */
uint32_t sc_pair_owed(const sc_world *world, const sc_active_pair *pair);
/* Replaces the pairs by sorted ones with such flags, and pins their slots. Room is reserved. */
void sc_events_restore(sc_world *world, const sc_active_pair *pairs, size_t count);

/* For world.c. */
void sc_events_forget(sc_world *world);
void sc_events_renumber(sc_world *world, const uint32_t *new_slots);

#endif
