/* Finds an owner's bodies: a hash table of chains, linked through the bodies. Nothing that a game
   can see depends on its order, which follows addresses. */
#include "owners.h"

enum { NEXT, PREVIOUS };

static uint32_t *chain_of(const sc_world *world, const void *owner) {
    uint64_t hash = (uint64_t)(uintptr_t)owner * 0x9e3779b97f4a7c15U;
    return &world->owner_chains[(uint32_t)(hash >> 32) & world->grid.bucket_mask];
}

static uint32_t *links_at(const sc_world *world, uint32_t slot) {
    return world->records[slot].body->owner_links;
}

void sc_owners_add(sc_world *world, sc_body *body) {
    uint32_t *first = chain_of(world, body->owner);
    body->owner_links[NEXT] = *first;
    body->owner_links[PREVIOUS] = SC_NO_SLOT;
    if (*first != SC_NO_SLOT) links_at(world, *first)[PREVIOUS] = body->slot;
    *first = body->slot;
}

void sc_owners_remove(sc_world *world, const sc_body *body) {
    uint32_t next = body->owner_links[NEXT], previous = body->owner_links[PREVIOUS];
    *(previous == SC_NO_SLOT ? chain_of(world, body->owner) : &links_at(world, previous)[NEXT]) =
        next;
    if (next != SC_NO_SLOT) links_at(world, next)[PREVIOUS] = previous;
}

uint32_t sc_world_slot_of_owner(const sc_world *world, const void *owner) {
    uint32_t slot = world->body_count ? *chain_of(world, owner) : SC_NO_SLOT;
    while (slot != SC_NO_SLOT && world->records[slot].body->owner != owner)
        slot = links_at(world, slot)[NEXT];
    return slot;
}

void sc_world_find_owned(sc_world *world, const void *owner) {
    sc_slot_list *found = &world->found;
    found->count = 0;
    for (uint32_t slot = sc_world_slot_of_owner(world, owner); slot != SC_NO_SLOT;
         slot = links_at(world, slot)[NEXT])
        if (world->records[slot].body->owner == owner) found->slots[found->count++] = slot;
    sc_sort_slots(found->slots, found->count);
}
