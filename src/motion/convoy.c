/* Who is in a convoy, where they are, and how they get back into the world. */
#include "convoy.h"
#include "../world/crushers.h"
#include "../world/tree.h"

sc_convoy *sc_convoy_begin(sc_mover *mover, bool shoves) {
    const sc_allocator *allocator = &mover->world->allocator;
    sc_convoy *convoy = mover->convoy;
    if (!convoy) {
        convoy = mover->convoy = allocator->resize(allocator->context, NULL, 0, sizeof *convoy);
        if (!convoy) {
            mover->status = SC_NO_MEMORY;
            return NULL;
        }
        *convoy = (sc_convoy){.mover = mover, .scout = {.world = mover->world, .convoy = convoy}};
    }
    convoy->shoves = shoves;
    convoy->shows_pushed = convoy->has_given_up = false;
    convoy->members.count = convoy->contacts.count = 0;
    convoy->recruited = 0;
    convoy->first_queued = SC_NOBODY;
    convoy->now = 0;
    convoy->work_done = 0;
    convoy->work_allowed = 1 << 26;
    if (sc_convoy_enlist(convoy, mover->body) == SC_NOBODY) return NULL;
    mover->is_in_convoy = true;
    return convoy;
}

void sc_convoy_release(sc_mover *mover) {
    const sc_allocator *allocator = &mover->world->allocator;
    sc_convoy *convoy = mover->convoy;
    if (!convoy) return;
    sc_mover_release_arrays(&convoy->scout);
    SC_RELEASE(allocator, convoy->members);
    SC_RELEASE(allocator, convoy->contacts);
    SC_RELEASE(allocator, convoy->nearby);
    SC_RELEASE(allocator, convoy->in_reach);
    SC_RELEASE(allocator, convoy->half_planes);
    SC_RELEASE(allocator, convoy->supports);
    allocator->resize(allocator->context, convoy, sizeof *convoy, 0);
}

uint32_t sc_convoy_enlist(sc_convoy *convoy, sc_body *body) {
    if (body->convoy_place) return body->convoy_place - 1;
    if (convoy->members.count > SC_MAX_CHAIN) {
        convoy->mover->status = SC_TOO_MANY_PUSHED;
        return SC_NOBODY;
    }
    sc_member member = {.from = body->position,
                        .wake = HUGE_VAL,
                        .bounds = sc_body_shape(body)->bounds,
                        .body = body,
                        .floor = SC_NOBODY,
                        .first_contact = SC_NOBODY,
                        .source = SC_NOBODY};
    if (!SC_CONVOY_APPEND(convoy, members, member)) return SC_NOBODY;
    body->convoy_place = (uint32_t)convoy->members.count;
    return body->convoy_place - 1;
}

sc_vec sc_convoy_position(const sc_convoy *convoy, const sc_body *body) {
    if (!body->convoy_place) return body->position;
    return sc_member_position(&convoy->members.items[body->convoy_place - 1], convoy->now);
}

void sc_convoy_find_nearby(sc_convoy *convoy, sc_box box, sc_vec path) {
    sc_world *world = convoy->mover->world;
    sc_world_search(world, box, path);
    convoy->work_done += 64 + 8 * (uint64_t)world->found.count;
    convoy->nearby.count = 0;
    for (uint32_t i = 0; i < world->found.count; i++) {
        sc_body *body = world->records[world->found.slots[i]].body;
        if (sc_convoy_place(body) == SC_NOBODY) (void)SC_CONVOY_APPEND(convoy, nearby, body);
    }
}

/* Bodies whose ups differ can stand on each other. */
static bool is_under(const sc_convoy *convoy, const sc_body *body, uint32_t place) {
    for (; body->convoy_place && place != SC_NOBODY; place = convoy->members.items[place].floor)
        if (convoy->members.items[place].body == body) return true;
    return false;
}

static bool may_ride(const sc_convoy *convoy, const sc_body *body, uint32_t floor) {
    const sc_body_hit *support = sc_body_support(body, SC_FLOOR);
    const sc_member *members = convoy->members.items;
    if (!support || support->other != members[floor].body || !sc_can_be_moved(body)) return false;
    uint32_t place = sc_convoy_place(body);
    return place == SC_NOBODY || (place != SC_LEADER && members[place].floor == SC_NOBODY &&
                                  !is_under(convoy, body, floor));
}

static void recruit_riders(sc_convoy *convoy, uint32_t floor) {
    sc_world *world = convoy->mover->world;
    const sc_body *body = convoy->members.items[floor].body;
    sc_world_search(world, world->records[body->slot].box, sc_v(0, 0));
    /* Seating a rider searches nothing, so the list stays as it is. */
    for (uint32_t i = 0; i < world->found.count; i++) {
        sc_body *other = world->records[world->found.slots[i]].body;
        if (convoy->shoves && floor == SC_LEADER && sc_names_crusher(other, body) &&
            sc_can_be_moved(other)) {
            uint32_t place = sc_convoy_enlist(convoy, other);
            if (place != SC_NOBODY && sc_bodies_overlap(other, body))
                convoy->members.items[place].passes = SC_PASSES_ALL;
        }
        if (may_ride(convoy, other, floor)) sc_convoy_seat(convoy, other, floor);
    }
}

void sc_convoy_recruit(sc_convoy *convoy) {
    for (; convoy->recruited < convoy->members.count; convoy->recruited++) {
        const sc_member *member = &convoy->members.items[convoy->recruited];
        if (member->body->settings.is_active &&
            (member->body->settings.is_carrier || member->floor != SC_NOBODY ||
             (convoy->shoves && convoy->recruited == SC_LEADER)))
            recruit_riders(convoy, convoy->recruited);
    }
}

static bool sees_member(const sc_mover *mover, uint32_t place) {
    const sc_convoy *convoy = mover->convoy;
    const sc_member *member = &convoy->members.items[place];
    if (mover == &convoy->scout) return place != SC_LEADER || convoy->scout_sees_leader;
    /* To the leader's own move, those that get out of its way are not there. */
    return member->is_wedged ||
           (member->floor == SC_NOBODY && (!member->yields || convoy->shows_pushed));
}

void sc_convoy_amend_search(const sc_mover *mover, sc_box box, sc_vec path) {
    sc_convoy *convoy = mover->convoy;
    sc_slot_list *found = &mover->world->found;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++)
        if (sc_convoy_place(mover->world->records[found->slots[i]].body) == SC_NOBODY)
            found->slots[kept++] = found->slots[i];
    convoy->work_done += 64 + 8 * (uint64_t)found->count;
    found->count = kept;
    if (mover == &convoy->scout && !convoy->scout_sees_members) return;

    sc_box near = sc_box_grow(sc_box_swept(box, path), 4 * SC_EPSILON);
    convoy->work_done += convoy->members.count;
    for (uint32_t place = 0; place < convoy->members.count; place++) {
        const sc_member *member = &convoy->members.items[place];
        sc_box bounds = sc_box_shift(member->bounds, sc_member_position(member, convoy->now));
        if (sc_boxes_meet(near, bounds) && member->body->settings.is_active &&
            sees_member(mover, place))
            found->slots[found->count++] = member->body->slot;
    }
    sc_sort_slots(found->slots, found->count);
}

sc_mover *sc_convoy_scout(sc_convoy *convoy, sc_body *body, sc_body *only, sc_vec heading) {
    static const sc_move plain = {.response = SC_SLIDE};
    sc_mover *scout = &convoy->scout;
    sc_mover_begin(scout, body, body == convoy->mover->body ? &convoy->mover->move : &plain);
    scout->is_in_convoy = true;
    scout->at = sc_convoy_position(convoy, body);
    scout->heading = heading;
    scout->has_fixed_candidates = only;
    convoy->scout_sees_members = false;
    convoy->work_done += 128;
    if (!only) return scout;
    sc_mover_add_candidate(scout, only, sc_convoy_position(convoy, only));
    if (only == convoy->mover->body && body->convoy_place &&
        convoy->members.items[body->convoy_place - 1].passes == SC_PASSES_ONE_WAY)
        scout->ignored_sides = UINT8_MAX;
    return scout;
}

void sc_convoy_hear_scout(sc_convoy *convoy) {
    const sc_mover *scout = &convoy->scout;
    sc_plan *plan = &convoy->mover->plan;
    if (scout->status != SC_OK) convoy->mover->status = scout->status;
    if (!scout->plan.question || plan->question) return;
    plan->question = scout->plan.question;
    plan->question_col = scout->plan.question_col;
    plan->question_row = scout->plan.question_row;
}

static sc_vec shift_of(const sc_member *member) {
    return sc_sub(member->from, member->body->position);
}

/* Whether it has no support but a floor that it has kept its place on. */
static bool has_kept_supports(const sc_member *member) {
    bool has_kept_floor = member->floor != SC_NOBODY && !member->has_slipped;
    return member->body->supports == (has_kept_floor ? 1 << SC_FLOOR : 0);
}

/* Being moved gives a body no kind of support that its own last move did not. */
static void plan_supports(sc_convoy *convoy, const sc_member *member) {
    sc_body *body = member->body;
    sc_mover *scout = NULL;
    if (!has_kept_supports(member)) {
        scout = sc_convoy_scout(convoy, body, NULL, sc_v(0, 0));
        convoy->scout_sees_members = true;
        convoy->scout_sees_leader = member->passes != SC_PASSES_ALL;
        sc_mover_finish(scout, sc_v(0, 0));
        sc_convoy_hear_scout(convoy);
    }
    for (int kind = 0; kind < SC_SUPPORT_KINDS; kind++) {
        const sc_body_hit *last = sc_body_support(body, (sc_support)kind);
        sc_body_hit support = !last ? (sc_body_hit){0} : scout ? scout->plan.supports[kind] : *last;
        if (!scout) support.point = sc_add(support.point, shift_of(member));
        (void)SC_CONVOY_APPEND(convoy, supports, support);
    }
}

void sc_convoy_end(sc_convoy *convoy) {
    sc_mover *mover = convoy->mover;
    convoy->supports.count = 0;
    for (size_t place = 1; place < convoy->members.count && sc_mover_can_go_on(mover); place++) {
        const sc_member *member = &convoy->members.items[place];
        if (!sc_in_range(member->from))
            mover->status = SC_OUT_OF_RANGE;
        else if (!mover->move.is_trial)
            plan_supports(convoy, member);
    }
    for (size_t place = 0; place < convoy->members.count; place++)
        convoy->members.items[place].body->convoy_place = 0;
    mover->is_in_convoy = false;
    mover->plan.convoy = convoy;
}

bool sc_convoy_reserve(const sc_convoy *convoy) {
    for (size_t place = 1; place < convoy->members.count; place++)
        if (!sc_body_reserve_ties(convoy->members.items[place].body)) return false;
    return true;
}

void sc_convoy_commit(const sc_convoy *convoy) {
    const sc_member *members = convoy->members.items;
    for (size_t place = 1; place < convoy->members.count; place++) {
        sc_body *body = members[place].body;
        sc_vec shift = shift_of(&members[place]);
        if (sc_is_zero(shift) && !members[place].has_ridden) continue;
        body->ties->carry = sc_add(body->ties->carry, shift);
        sc_body_set_position(body, members[place].from);
        sc_body_set_supports(body, convoy->supports.items + (place - 1) * SC_SUPPORT_KINDS);
    }
    for (size_t place = 1; place < convoy->members.count; place++)
        sc_update_crushers(members[place].body,
                           members[place].is_crushed ? members[SC_LEADER].body : NULL);
}
