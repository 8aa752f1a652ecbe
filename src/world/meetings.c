#include "meetings.h"
#include "../geometry/bits.h"
#include "advance.h"
#include "pairs.h"

/* BEGUN and ENDING have a bit for each side, the older's first. Both bodies are pinned for as long
   as either side has begun. */
enum { BEGUN = 1, BOTH_BEGUN = 3, ENDING = 4, BOTH_ENDING = 12, MEETS = 16, SWEPT = 32 };
/* Pairs lie all over memory, so they are fetched this many turns before their own. */
enum { LOOK_AHEAD = 3 };
enum { ENDS, SWEPT_HITS, OVERLAPS };

static sc_pair_key key_of(const sc_meeting *meeting) {
    return (uint64_t)meeting->slots[0] << 32 | meeting->slots[1];
}

static bool is_told_about(const sc_record *record, const sc_record *other) {
    uint64_t against = record->flags & SC_PLAIN ? record->interest : record->body->settings.against;
    return (against >> other->layer) & 1;
}

/* A bit for each side that is to be told, as things stand. */
static unsigned sides_told(const sc_world *world, const uint32_t slots[2]) {
    const sc_record *older = &world->records[slots[0]], *younger = &world->records[slots[1]];
    if (!(older->flags & younger->flags & SC_PRESENT)) return 0;
    return (unsigned)is_told_about(older, younger) | (unsigned)is_told_about(younger, older) << 1;
}

static bool still_counts(const sc_world *world, const sc_swept_hit *hit) {
    const sc_record *a = &world->records[hit->mover], *b = &world->records[hit->other];
    return (a->flags & b->flags & SC_PRESENT) && sc_pair_is_wanted(a->body, b->body);
}

/* Leaves the overlapping and the swept pairs in world->pairs, sorted. */
static sc_status find_meeting_pairs(sc_world *world, bool among_listed) {
    const sc_swept_log *swept = &world->swept;
    sc_status status = SC_OK;
    if (among_listed)
        sc_keep_overlapping_pairs(world);
    else
        status = sc_find_pairs(world, SC_OVERLAPPING);
    if (status == SC_OK &&
        !SC_RESERVE(&world->allocator, world->pairs, world->pairs.count + swept->hits.count))
        status = SC_NO_MEMORY;
    for (size_t i = 0; status == SC_OK && i < swept->hits.count; i++) {
        const sc_swept_hit *hit = &swept->hits.items[i];
        if (still_counts(world, hit))
            world->pairs.items[world->pairs.count++] = sc_key_of(hit->mover, hit->other);
    }
    if (status == SC_OK) status = sc_sort_pairs(world);
    if (status == SC_TOO_MANY_PAIRS) {
        /* Kept, they could put every later call past the limit too. */
        if (swept->hits.count > SC_MAX_PAIRS / 2) sc_swept_clear(&world->swept);
        sc_world_release_scratch(world);
    }
    return status;
}

sc_status sc_list_pairs(sc_world *world) {
    const sc_swept_log *swept = &world->swept;
    sc_status status = find_meeting_pairs(world, false);
    if (status != SC_OK || swept->hits.count == 0) return status;
    sc_pair_key *pairs = world->pairs.items;
    size_t place = world->pairs.count;
    for (size_t i = place; i-- > 0;)
        if (!sc_swept_find(swept, pairs[i])) pairs[--place] = pairs[i];
    for (size_t i = swept->hits.count; i-- > 0;) {
        const sc_swept_hit *hit = &swept->hits.items[i];
        if (still_counts(world, hit)) pairs[--place] = sc_key_of(hit->mover, hit->other);
    }
    return SC_OK;
}

/* Both lists are sorted. A side that has begun, and is not told this time, is owed its End. */
static void merge_pairs(sc_world *world) {
    const sc_meeting *old = world->meetings.items;
    const sc_pair_key *pairs = world->pairs.items;
    sc_meeting *merged = world->spare_meetings.items;
    size_t count = 0;
    for (size_t o = 0, p = 0; o < world->meetings.count || p < world->pairs.count;) {
        sc_pair_key old_key = o < world->meetings.count ? key_of(&old[o]) : UINT64_MAX;
        sc_pair_key new_key = p < world->pairs.count ? pairs[p] : UINT64_MAX;
        sc_pair_key key = old_key < new_key ? old_key : new_key;
        sc_meeting meeting = {{sc_key_older(key), sc_key_younger(key)},
                              key == old_key ? old[o++].flags & (BOTH_BEGUN | BOTH_ENDING) : 0};
        unsigned ending = meeting.flags & BOTH_BEGUN;
        if (key == new_key) {
            meeting.flags |= MEETS;
            ending &= world->layers_changed ? ~sides_told(world, meeting.slots) : 0;
            p++;
        }
        meeting.flags |= ending * ENDING;
        if (meeting.flags) merged[count++] = meeting;
    }
    world->layers_changed = false;
    size_t capacity = world->spare_meetings.capacity;
    world->spare_meetings = world->meetings;
    world->meetings.items = merged;
    world->meetings.count = count;
    world->meetings.capacity = capacity;
}

static sc_status begin_telling(sc_world *world, bool among_listed, size_t *pair_count) {
    sc_status status = find_meeting_pairs(world, among_listed);
    if (status != SC_OK) return status;
    if (!SC_RESERVE(&world->allocator, world->spare_meetings,
                    world->meetings.count + world->pairs.count))
        return SC_NO_MEMORY;
    merge_pairs(world);
    *pair_count = world->pairs.count;
    /* Moves that hooks make are for the next time. */
    sc_swept_log empty = world->swept_being_told;
    world->swept_being_told = world->swept;
    world->swept = empty;
    world->telling = (sc_telling){.is_under_way = true};
    return SC_OK;
}

sc_status sc_telling_begin(sc_world *world, size_t *pair_count) {
    return begin_telling(world, false, pair_count);
}

sc_status sc_step_begin(sc_world *world, double dt, size_t *pair_count) {
    sc_status status = sc_world_advance(world, dt);
    return status == SC_OK ? begin_telling(world, world->pairs_cover_step, pair_count) : status;
}

static void set_flags(sc_world *world, sc_meeting *meeting, uint32_t flags) {
    bool was_pinned = meeting->flags & BOTH_BEGUN, is_pinned = flags & BOTH_BEGUN;
    meeting->flags = flags;
    for (int side = 0; side < 2 && was_pinned != is_pinned; side++) {
        if (is_pinned)
            sc_world_pin(world, meeting->slots[side]);
        else
            sc_world_unpin(world, meeting->slots[side]);
    }
}

static bool next_end(sc_world *world, sc_call *call) {
    for (sc_telling *telling = &world->telling; telling->next < world->meetings.count;) {
        sc_meeting *meeting = &world->meetings.items[telling->next];
        if (!(meeting->flags & BOTH_ENDING)) {
            telling->next++;
            continue;
        }
        int side = !(meeting->flags & ENDING);
        set_flags(world, meeting, meeting->flags & ~((uint32_t)(BEGUN | ENDING) << side));
        *call = (sc_call){SC_END, meeting->slots[side], meeting->slots[!side]};
        if (world->records[call->slot].body->world) return true;
    }
    return false;
}

static sc_meeting *find_meeting(const sc_world *world, sc_pair_key key) {
    sc_meeting *first = world->meetings.items;
    for (size_t count = world->meetings.count; count > 1; count -= count / 2)
        if (key_of(first + count / 2) <= key) first += count / 2;
    return world->meetings.count && key_of(first) == key ? first : NULL;
}

static sc_meeting *next_meeting(sc_world *world) {
    sc_telling *telling = &world->telling;
    while (telling->phase == SWEPT_HITS && telling->next < world->swept_being_told.hits.count) {
        const sc_swept_hit *hit = &world->swept_being_told.hits.items[telling->next++];
        sc_meeting *meeting = find_meeting(world, sc_key_of(hit->mover, hit->other));
        if (!meeting || !(meeting->flags & MEETS)) continue;
        meeting->flags |= SWEPT;
        return meeting;
    }
    if (telling->phase == SWEPT_HITS)
        *telling = (sc_telling){.is_under_way = true, .phase = OVERLAPS};
    while (telling->next < world->meetings.count) {
        sc_meeting *meeting = &world->meetings.items[telling->next++];
        if (telling->next + 2 * LOOK_AHEAD < world->meetings.count) {
            for (int side = 0; side < 2; side++) {
                SC_PREFETCH(&world->records[meeting[2 * LOOK_AHEAD].slots[side]]);
                SC_PREFETCH(world->records[meeting[LOOK_AHEAD].slots[side]].owner);
            }
        }
        if ((meeting->flags & (MEETS | SWEPT)) == MEETS) return meeting;
    }
    return NULL;
}

/* A pair's calls are settled when its turn comes, and then all are made: bit 2 * side + hook. */
static unsigned calls_for(const sc_world *world, const sc_meeting *meeting) {
    unsigned told = sides_told(world, meeting->slots), beginning = told & ~meeting->flags;
    return (beginning & 1) | (told & 1) << 1 | (beginning & 2) << 1 | (told & 2) << 2;
}

bool sc_telling_next(sc_world *world, sc_call *call) {
    sc_telling *telling = &world->telling;
    if (!telling->is_under_way) return false;
    if (telling->phase == ENDS) {
        if (next_end(world, call)) return true;
        *telling = (sc_telling){.is_under_way = true, .phase = SWEPT_HITS};
    }
    while (!telling->calls_left) {
        telling->meeting = next_meeting(world);
        if (!telling->meeting) return false;
        telling->calls_left = calls_for(world, telling->meeting);
    }
    sc_meeting *meeting = telling->meeting;
    int next = sc_bits_lowest(telling->calls_left), side = next / 2;
    telling->calls_left &= telling->calls_left - 1;
    *call = (sc_call){next % 2 ? SC_HANDLE : SC_BEGIN, meeting->slots[side], meeting->slots[!side]};
    if (call->hook == SC_BEGIN) set_flags(world, meeting, meeting->flags | (uint32_t)BEGUN << side);
    return true;
}

void sc_telling_end(sc_world *world) {
    world->telling = (sc_telling){0};
    sc_swept_clear(&world->swept_being_told);
    sc_world_forget_if_empty(world);
}

void sc_meetings_forget(sc_world *world) {
    for (size_t i = 0; i < world->meetings.count; i++)
        set_flags(world, &world->meetings.items[i], 0);
    world->meetings.count = 0;
}

void sc_meetings_renumber(sc_world *world, const uint32_t *new_slots) {
    size_t kept = 0;
    for (size_t i = 0; i < world->meetings.count; i++) {
        sc_meeting old = world->meetings.items[i];
        if (old.flags & BOTH_BEGUN)
            world->meetings.items[kept++] =
                (sc_meeting){{new_slots[old.slots[0]], new_slots[old.slots[1]]}, old.flags};
    }
    world->meetings.count = kept;
}

static bool is_being_told(const sc_world *world, const sc_body *a, const sc_body *b) {
    const sc_meeting *meeting = world->telling.meeting;
    if (!meeting) return false;
    const sc_body *older = world->records[meeting->slots[0]].body,
                  *younger = world->records[meeting->slots[1]].body;
    return (a == older && b == younger) || (a == younger && b == older);
}

bool sc_bodies_can_touch(const sc_world *world, const sc_body *a, const sc_body *b) {
    return (a != b && sc_body_is_present(a) && sc_body_is_present(b) && sc_share_z(a, b)) ||
           is_being_told(world, a, b);
}

bool sc_bodies_contact(const sc_world *world, const sc_body *a, const sc_body *b, sc_hit *contact) {
    if (!sc_bodies_can_touch(world, a, b)) return false;
    if (sc_bodies_overlap(a, b)) {
        sc_vec offset = sc_sub(b->position, a->position);
        *contact = sc_contact(a->shape, b->shape, offset);
        contact->point = sc_add(contact->point, a->position);
        if (a->shape->kind != SC_TILE_MAP || contact->col) return true;
        sc_hit reverse = sc_contact(b->shape, a->shape, sc_neg(offset));
        contact->col = reverse.col;
        contact->row = reverse.row;
        return true;
    }
    const sc_swept_hit *swept =
        sc_swept_find(&world->swept_being_told, sc_key_of(a->slot, b->slot));
    if (!swept) return false;
    *contact = swept->hit;
    contact->t = 0;
    if (swept->mover != a->slot) contact->normal = sc_neg(contact->normal);
    return true;
}
