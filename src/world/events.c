#include "events.h"
#include "../geometry/bits.h"
#include "pairs.h"

/* BEGUN and ENDING have a bit for each side, the older's first. Both bodies are pinned for as long
   as either side has begun. */
enum { BEGUN = 1, BOTH_BEGUN = SC_PAIR_BEGUN, ENDING = 4, BOTH_ENDING = SC_PAIR_ENDING };
enum { COLLIDES = 16, SWEPT = 32 };
/* Pairs lie all over memory, so they are fetched this many turns before their own. */
enum { LOOK_AHEAD = 3 };
enum { ENDS, SWEPT_HITS, OVERLAPS };

static sc_pair_key key_of(const sc_active_pair *pair) {
    return (uint64_t)pair->slots[0] << 32 | pair->slots[1];
}

static bool is_against(const sc_record *record, const sc_record *other) {
    uint64_t against = record->flags & SC_PLAIN ? record->interest : record->body->settings.against;
    return (against >> other->layer) & 1;
}

/* A bit for each side whose hooks are to be called, as things stand. */
static unsigned listening_sides(const sc_world *world, const uint32_t slots[2]) {
    const sc_record *older = &world->records[slots[0]], *younger = &world->records[slots[1]];
    if (!(older->flags & younger->flags & SC_PRESENT)) return 0;
    return (unsigned)is_against(older, younger) | (unsigned)is_against(younger, older) << 1;
}

/* Its bodies hold their slots. */
static bool is_void(const sc_world *world, const sc_pair_hit *hit) {
    return hit->resets !=
           world->records[hit->mover].body->resets + world->records[hit->other].body->resets;
}

bool sc_hit_is_live(const sc_world *world, const sc_pair_hit *hit) {
    return world->records[hit->mover].body && world->records[hit->other].body &&
           !is_void(world, hit);
}

static bool still_counts(const sc_world *world, const sc_pair_hit *hit) {
    const sc_record *a = &world->records[hit->mover], *b = &world->records[hit->other];
    return (a->flags & b->flags & SC_PRESENT) && sc_pair_is_wanted(a->body, b->body) &&
           !is_void(world, hit) && !sc_are_teammates(a->body, b->body);
}

static bool has_reset_side(const sc_world *world, const sc_active_pair *pair) {
    return world->has_resets &&
           (world->records[pair->slots[0]].was_reset || world->records[pair->slots[1]].was_reset);
}

/* Leaves the overlapping and the swept pairs in world->pairs, sorted. */
static sc_status find_colliding_pairs(sc_world *world, bool among_listed) {
    const sc_hit_log *swept = &world->hit_log;
    sc_status status = SC_OK;
    if (among_listed)
        sc_keep_overlapping_pairs(world);
    else
        status = sc_find_pairs(world, SC_OVERLAPPING);
    if (status == SC_OK &&
        !SC_RESERVE(&world->allocator, world->pairs, world->pairs.count + swept->hits.count))
        status = SC_NO_MEMORY;
    for (size_t i = 0; status == SC_OK && i < swept->hits.count; i++) {
        const sc_pair_hit *hit = &swept->hits.items[i];
        if (still_counts(world, hit))
            world->pairs.items[world->pairs.count++] = sc_key_of(hit->mover, hit->other);
    }
    if (status == SC_OK) status = sc_sort_pairs(world);
    if (status == SC_TOO_MANY_PAIRS) {
        /* Kept, they could put every later call past the limit too. */
        if (swept->hits.count > SC_MAX_PAIRS / 2) sc_hit_log_clear(&world->hit_log);
        sc_world_release_scratch(world);
    }
    return status;
}

sc_status sc_list_pairs(sc_world *world) {
    const sc_hit_log *swept = &world->hit_log;
    sc_status status = find_colliding_pairs(world, false);
    if (status != SC_OK || swept->hits.count == 0) return status;
    sc_pair_key *pairs = world->pairs.items;
    size_t place = world->pairs.count;
    for (size_t i = place; i-- > 0;) {
        const sc_pair_hit *hit = sc_hit_log_find(swept, pairs[i]);
        if (!hit || is_void(world, hit)) pairs[--place] = pairs[i];
    }
    for (size_t i = swept->hits.count; i-- > 0;) {
        const sc_pair_hit *hit = &swept->hits.items[i];
        if (still_counts(world, hit)) pairs[--place] = sc_key_of(hit->mover, hit->other);
    }
    return SC_OK;
}

/* Both lists are sorted. A side that has begun, and is not called this time, is due its End. */
static void merge_pairs(sc_world *world) {
    const sc_active_pair *old = world->active_pairs.items;
    const sc_pair_key *pairs = world->pairs.items;
    sc_active_pair *merged = world->spare_active_pairs.items;
    size_t count = 0;
    for (size_t o = 0, p = 0; o < world->active_pairs.count || p < world->pairs.count;) {
        sc_pair_key old_key = o < world->active_pairs.count ? key_of(&old[o]) : UINT64_MAX;
        sc_pair_key new_key = p < world->pairs.count ? pairs[p] : UINT64_MAX;
        sc_pair_key key = old_key < new_key ? old_key : new_key;
        sc_active_pair pair = {{sc_key_older(key), sc_key_younger(key)},
                               key == old_key ? old[o++].flags & (BOTH_BEGUN | BOTH_ENDING) : 0};
        unsigned ending = pair.flags & BOTH_BEGUN;
        if (key == new_key) {
            pair.flags |= COLLIDES;
            if (!has_reset_side(world, &pair))
                ending &= world->layers_changed ? ~listening_sides(world, pair.slots) : 0;
            p++;
        }
        pair.flags |= ending * ENDING;
        if (pair.flags) merged[count++] = pair;
    }
    for (uint32_t slot = 0; world->has_resets && slot < world->slot_count; slot++)
        world->records[slot].was_reset = false;
    world->layers_changed = world->has_resets = false;
    size_t capacity = world->spare_active_pairs.capacity;
    world->spare_active_pairs = world->active_pairs;
    world->active_pairs.items = merged;
    world->active_pairs.count = count;
    world->active_pairs.capacity = capacity;
}

sc_status sc_dispatch_begin(sc_world *world, bool among_listed, size_t *pair_count) {
    sc_status status = find_colliding_pairs(world, among_listed);
    if (status != SC_OK) return status;
    if (!SC_RESERVE(&world->allocator, world->spare_active_pairs,
                    world->active_pairs.count + world->pairs.count))
        return SC_NO_MEMORY;
    merge_pairs(world);
    *pair_count = world->pairs.count;
    /* Moves that hooks make are for the next time. */
    sc_hit_log empty = world->dispatched_hits;
    world->dispatched_hits = world->hit_log;
    world->hit_log = empty;
    sc_hit_log_clear(&world->listed_hits);
    world->dispatch = (sc_dispatch){.is_under_way = true};
    return SC_OK;
}

static void set_flags(sc_world *world, sc_active_pair *pair, uint32_t flags) {
    bool was_pinned = pair->flags & BOTH_BEGUN, is_pinned = flags & BOTH_BEGUN;
    pair->flags = flags;
    for (int side = 0; side < 2 && was_pinned != is_pinned; side++) {
        if (is_pinned)
            sc_world_pin(world, pair->slots[side]);
        else
            sc_world_unpin(world, pair->slots[side]);
    }
}

static bool next_end(sc_world *world, sc_call *call) {
    for (sc_dispatch *dispatch = &world->dispatch; dispatch->next < world->active_pairs.count;) {
        sc_active_pair *pair = &world->active_pairs.items[dispatch->next];
        if (!(pair->flags & BOTH_ENDING)) {
            dispatch->next++;
            continue;
        }
        int side = !(pair->flags & ENDING);
        set_flags(world, pair, pair->flags & ~((uint32_t)(BEGUN | ENDING) << side));
        *call = (sc_call){SC_END, pair->slots[side], pair->slots[!side]};
        if (world->records[call->slot].body->world) return true;
    }
    return false;
}

static sc_active_pair *find_active_pair(const sc_world *world, sc_pair_key key) {
    sc_active_pair *first = world->active_pairs.items;
    for (size_t count = world->active_pairs.count; count > 1; count -= count / 2)
        if (key_of(first + count / 2) <= key) first += count / 2;
    return world->active_pairs.count && key_of(first) == key ? first : NULL;
}

static sc_active_pair *next_active_pair(sc_world *world) {
    sc_dispatch *dispatch = &world->dispatch;
    while (dispatch->phase == SWEPT_HITS && dispatch->next < world->dispatched_hits.hits.count) {
        const sc_pair_hit *hit = &world->dispatched_hits.hits.items[dispatch->next++];
        sc_active_pair *pair = find_active_pair(world, sc_key_of(hit->mover, hit->other));
        if (!pair || (pair->flags & (COLLIDES | SWEPT)) != COLLIDES || !sc_hit_is_live(world, hit))
            continue;
        pair->flags |= SWEPT;
        return pair;
    }
    if (dispatch->phase == SWEPT_HITS)
        *dispatch = (sc_dispatch){.is_under_way = true, .phase = OVERLAPS};
    while (dispatch->next < world->active_pairs.count) {
        sc_active_pair *pair = &world->active_pairs.items[dispatch->next++];
        if (dispatch->next + 2 * LOOK_AHEAD < world->active_pairs.count) {
            for (int side = 0; side < 2; side++) {
                SC_PREFETCH(&world->records[pair[2 * LOOK_AHEAD].slots[side]]);
                SC_PREFETCH(world->records[pair[LOOK_AHEAD].slots[side]].owner);
            }
        }
        if ((pair->flags & (COLLIDES | SWEPT)) == COLLIDES) return pair;
    }
    return NULL;
}

/* A pair's calls are settled when its turn comes, and then all are made: bit 2 * side + hook. */
static unsigned calls_for(const sc_world *world, const sc_active_pair *pair) {
    if (has_reset_side(world, pair)) return 0;
    unsigned sides = listening_sides(world, pair->slots), beginning = sides & ~pair->flags;
    return (beginning & 1) | (sides & 1) << 1 | (beginning & 2) << 1 | (sides & 2) << 2;
}

bool sc_dispatch_next(sc_world *world, sc_call *call) {
    sc_dispatch *dispatch = &world->dispatch;
    if (!dispatch->is_under_way) return false;
    if (dispatch->phase == ENDS) {
        if (next_end(world, call)) return true;
        *dispatch = (sc_dispatch){.is_under_way = true, .phase = SWEPT_HITS};
    }
    while (!dispatch->calls_left) {
        dispatch->pair = next_active_pair(world);
        if (!dispatch->pair) return false;
        dispatch->calls_left = calls_for(world, dispatch->pair);
    }
    sc_active_pair *pair = dispatch->pair;
    int next = sc_bits_lowest(dispatch->calls_left), side = next / 2;
    dispatch->calls_left &= dispatch->calls_left - 1;
    *call = (sc_call){next % 2 ? SC_HANDLE : SC_BEGIN, pair->slots[side], pair->slots[!side]};
    if (call->hook == SC_BEGIN) set_flags(world, pair, pair->flags | (uint32_t)BEGUN << side);
    return true;
}

void sc_dispatch_end(sc_world *world) {
    world->dispatch = (sc_dispatch){0};
    sc_hit_log_clear(&world->dispatched_hits);
    sc_world_forget_if_empty(world);
}

void sc_events_forget(sc_world *world) {
    for (size_t i = 0; i < world->active_pairs.count; i++)
        set_flags(world, &world->active_pairs.items[i], 0);
    world->active_pairs.count = 0;
}

uint32_t sc_pair_owed(const sc_world *world, const sc_active_pair *pair) {
    uint32_t begun = pair->flags & BOTH_BEGUN;
    if (!begun) return 0;
    return begun | (has_reset_side(world, pair) ? begun * ENDING : pair->flags & BOTH_ENDING);
}

void sc_events_restore(sc_world *world, const sc_active_pair *pairs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        world->active_pairs.items[i] = pairs[i];
        sc_world_pin(world, pairs[i].slots[0]);
        sc_world_pin(world, pairs[i].slots[1]);
    }
    world->active_pairs.count = count;
    world->layers_changed = true;
    world->has_resets = false;
}

void sc_events_renumber(sc_world *world, const uint32_t *new_slots) {
    size_t kept = 0;
    for (size_t i = 0; i < world->active_pairs.count; i++) {
        sc_active_pair old = world->active_pairs.items[i];
        if (old.flags & BOTH_BEGUN)
            world->active_pairs.items[kept++] =
                (sc_active_pair){{new_slots[old.slots[0]], new_slots[old.slots[1]]}, old.flags};
    }
    world->active_pairs.count = kept;
}

static bool is_being_dispatched(const sc_world *world, const sc_body *a, const sc_body *b) {
    const sc_active_pair *pair = world->dispatch.pair;
    if (!pair) return false;
    const sc_body *older = world->records[pair->slots[0]].body,
                  *younger = world->records[pair->slots[1]].body;
    return (a == older && b == younger) || (a == younger && b == older);
}

bool sc_bodies_can_touch(const sc_world *world, const sc_body *a, const sc_body *b) {
    return (a != b && sc_body_is_present(a) && sc_body_is_present(b) && sc_share_z(a, b)) ||
           is_being_dispatched(world, a, b);
}

/* The pair that is being dispatched keeps its hit for both sides, even if one resets itself. */
static const sc_pair_hit *find_hit(const sc_hit_log *log, const sc_world *world, const sc_body *a,
                                   const sc_body *b) {
    const sc_pair_hit *hit = sc_hit_log_find(log, sc_key_of(a->slot, b->slot));
    return hit && (hit->resets == a->resets + b->resets ||
                   (is_being_dispatched(world, a, b) && (world->dispatch.pair->flags & SWEPT)))
               ? hit
               : NULL;
}

static sc_hit seen_by(const sc_body *body, const sc_pair_hit *swept) {
    sc_hit hit = swept->hit;
    hit.t = 0;
    if (swept->mover != body->slot) hit.normal = sc_neg(hit.normal);
    return hit;
}

bool sc_bodies_contact(const sc_world *world, const sc_body *a, const sc_body *b, sc_hit *contact) {
    if (!sc_bodies_can_touch(world, a, b)) return false;
    if (sc_bodies_overlap(a, b)) {
        sc_vec offset = sc_sub(b->position, a->position);
        *contact = sc_contact(sc_body_shape(a), sc_body_shape(b), offset);
        contact->point = sc_add(contact->point, a->position);
        if (a->shape->kind != SC_TILE_MAP || contact->col) return true;
        sc_hit reverse = sc_contact(b->shape, a->shape, sc_neg(offset));
        contact->col = reverse.col;
        contact->row = reverse.row;
        return true;
    }
    const sc_pair_hit *swept = find_hit(&world->dispatched_hits, world, a, b);
    if (swept) *contact = seen_by(a, swept);
    return swept;
}

bool sc_bodies_impact(const sc_world *world, const sc_body *a, const sc_body *b, sc_hit *impact) {
    if (!sc_world_has_slot(world, a) || !sc_world_has_slot(world, b)) return false;
    const sc_pair_hit *swept = find_hit(&world->listed_hits, world, a, b);
    if (!swept) swept = find_hit(&world->dispatched_hits, world, a, b);
    if (!swept || swept->was_overlapping) return false;
    *impact = seen_by(a, swept);
    return true;
}

void sc_body_reset(sc_body *body) {
    sc_body_forget_hits(body);
    if (!body->world) return;
    if (body->ties) {
        body->ties->carry = sc_v(0, 0);
        while (body->ties->crusher_count > 0) body->ties->crushers[--body->ties->crusher_count] = 0;
    }
    sc_body_forget_pull(body);
    body->resets++;
    body->world->records[body->slot].was_reset = body->world->has_resets = true;
}

void sc_world_use_up_hits(sc_world *world) {
    sc_hit_log spent = world->listed_hits;
    world->listed_hits = world->hit_log;
    world->hit_log = spent;
    sc_hit_log_clear(&world->hit_log);
}
