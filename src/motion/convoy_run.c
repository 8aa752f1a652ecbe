/* A run of a convoy: its members' legs, and their looks ahead.

   A member's look covers every pair that it is in, from both sides. So when its velocity changes,
   only it needs to look again; at worst the others wake for a meeting that no longer comes. */
#include "../world/tree.h"
#include "convoy.h"
#include <float.h>

/* Hops in a row that gain the leader nothing: a steeper staircase is a wall. */
enum { MOST_HOPS = 16 };

typedef struct lookout {
    sc_convoy *convoy;
    double left;  /* of the run's time */
    double first; /* the share of that before the first stop */
} lookout;

/* Probes for a body, against `other` or else against all that are not members. */
static void watch(lookout *self, sc_body *body, sc_body *other, sc_vec path) {
    sc_convoy *convoy = self->convoy;
    sc_mover *scout = sc_convoy_scout(convoy, body, other, path);
    sc_stop stop;
    bool stopped = sc_mover_probe(scout, scout->at, path, &stop);
    sc_convoy_hear_scout(convoy);
    if (!stopped || !sc_mover_can_go_on(convoy->mover)) return;
    bool is_here = stop.hit.t * sc_length(path) <= SC_FAR_ROUNDING ||
                   convoy->now + stop.hit.t * self->left == convoy->now;
    self->first = sc_min(self->first, is_here ? 0 : stop.hit.t);
    if (is_here) sc_convoy_meet(convoy, body, path, stop);
}

/* Two solids that keep out of each other meet at the same time, whichever of them looks. */
static bool needs_own_look(const sc_convoy *convoy, const sc_body *body, const sc_body *other) {
    return sc_convoy_keeps_out(convoy, body, other) &&
           (!sc_convoy_keeps_out(convoy, other, body) || sc_has_one_way_part(body) ||
            sc_has_one_way_part(other));
}

static void look_for_pushed(lookout *self, sc_member member, sc_vec path) {
    sc_convoy *convoy = self->convoy;
    sc_box box = sc_box_shift(member.bounds, sc_member_position(&member, convoy->now));
    double part = sc_min(sc_first_part(member.body->shape, path), self->first);
    if (part == 0) return;
    do {
        sc_convoy_find_nearby(convoy, box, sc_scale(path, part));
        for (size_t i = 0; i < convoy->nearby.count; i++)
            if (needs_own_look(convoy, convoy->nearby.items[i], member.body))
                watch(self, convoy->nearby.items[i], member.body, sc_neg(path));
    } while (sc_grow_part(&part, self->first));
}

static bool may_meet(const sc_member *member, const sc_member *other, double time, sc_vec path) {
    sc_vec offset = sc_sub(sc_member_position(other, time), sc_member_position(member, time));
    sc_box meeting = sc_box_difference(member->bounds, other->bounds, offset);
    return sc_box_on_path(sc_box_grow(meeting, 4 * SC_EPSILON), path);
}

static void look_at_members(lookout *self, sc_member member) {
    sc_convoy *convoy = self->convoy;
    for (size_t place = 0, count = convoy->members.count; place < count; place++) {
        const sc_member *other = &convoy->members.items[place];
        if (sc_same(other->velocity, member.velocity)) continue;
        sc_vec path = sc_scale(sc_sub(member.velocity, other->velocity), self->left);
        if (!may_meet(&member, other, convoy->now, sc_scale(path, sc_min(self->first, 1))))
            continue;
        sc_body *body = other->body;
        if (sc_convoy_keeps_out(convoy, member.body, body)) watch(self, member.body, body, path);
        if (needs_own_look(convoy, body, member.body)) watch(self, body, member.body, sc_neg(path));
    }
}

static void look_ahead(sc_convoy *convoy, uint32_t place) {
    double expiry = sc_convoy_expire(convoy, place);
    if (expiry == convoy->now) return;
    sc_member member = convoy->members.items[place];
    lookout self = {.convoy = convoy, .left = 1 - convoy->now, .first = HUGE_VAL};
    sc_vec path = sc_scale(member.velocity, self.left);
    if (member.body->settings.is_active) {
        look_at_members(&self, member);
        if (place != SC_LEADER && !sc_is_still(path)) watch(&self, member.body, NULL, path);
        if (convoy->shoves && !sc_is_still(path)) look_for_pushed(&self, member, path);
    }
    convoy->members.items[place].wake = sc_min(expiry, convoy->now + self.first * self.left);
}

static sc_journey journey_of(const sc_member *member, double from, double to) {
    return (sc_journey){member->body,
                        sc_sub(sc_member_position(member, from), member->body->position),
                        sc_scale(member->velocity, to - from)};
}

/* Since the later of the two legs began, as that member's last leg saw to the time before. */
static void note_members_passing(sc_convoy *convoy, const sc_member *member,
                                 const sc_member *other) {
    double from = sc_max(member->since, other->since);
    if (from == convoy->now) return;
    sc_journey one = journey_of(member, from, convoy->now),
               another = journey_of(other, from, convoy->now);
    if (!may_meet(member, other, from, sc_sub(one.path, another.path)) &&
        !sc_has_children(member->body) && !sc_has_children(other->body))
        return;
    SC_EACH_IN_TREE(a, member->body) {
        SC_EACH_IN_TREE(b, other->body) {
            one.body = a;
            another.body = b;
            convoy->work_done += 8;
            sc_note_pair_passing(convoy->mover, one, another);
        }
    }
}

static void note_leg(sc_convoy *convoy, uint32_t place) {
    const sc_member *member = &convoy->members.items[place];
    sc_mover *mover = convoy->mover;
    size_t first = mover->plan.events.count;
    sc_journey journey = journey_of(member, member->since, convoy->now);
    /* The leader of a move notes its own way. */
    if (!sc_is_still(journey.path) && (convoy->shoves || place != SC_LEADER)) {
        sc_note_passing(mover, journey, place != SC_LEADER);
        sc_note_children_passing(mover, journey);
    }
    convoy->work_done += convoy->members.count;
    for (size_t other = 0; other < convoy->members.count; other++)
        if (!sc_same(convoy->members.items[other].velocity, member->velocity))
            note_members_passing(convoy, member, &convoy->members.items[other]);
    sc_mover_sort_events(mover, first);
}

/* Sharing a way out among times must not turn a whole number into one that is nearly so. */
static double without_noise(double value, double way) {
    double noise = sc_min(8 * DBL_EPSILON * (fabs(value) + fabs(way)), SC_ROUNDING);
    double round = (double)sc_floor(value * 256 + 0.5) / 256;
    return way != 0 && fabs(value - round) <= noise ? round : value;
}

static void begin_leg(sc_convoy *convoy, uint32_t place, sc_vec velocity) {
    sc_member *member = &convoy->members.items[place];
    if (member->since < convoy->now) {
        if (!convoy->mover->move.is_trial) note_leg(convoy, place);
        sc_vec at = sc_member_position(member, convoy->now);
        member->from =
            sc_v(without_noise(at.x, member->velocity.x), without_noise(at.y, member->velocity.y));
        if (!sc_in_range(member->from)) convoy->mover->status = SC_OUT_OF_RANGE;
    }
    member->velocity = velocity;
    member->since = member->wake = convoy->now;
}

static void take_velocities(sc_convoy *convoy) {
    sc_member *members = convoy->members.items;
    for (uint32_t place = 0; place < convoy->members.count; place++) {
        sc_member *member = &members[place];
        if (!sc_same(member->solved, member->velocity)) begin_leg(convoy, place, member->solved);
        if (member->floor != SC_NOBODY && !sc_same(member->solved, members[member->floor].solved))
            member->has_slipped = true;
    }
}

static uint32_t first_to_wake(sc_convoy *convoy) {
    const sc_member *members = convoy->members.items;
    uint32_t first = 0;
    for (uint32_t place = 1; place < convoy->members.count; place++)
        if (members[place].wake < members[first].wake) first = place;
    convoy->work_done += 2 * convoy->members.count;
    return first;
}

static void begin_run(sc_convoy *convoy, sc_vec path) {
    convoy->speed = sc_length(path);
    for (size_t place = 0; place < convoy->members.count; place++)
        convoy->speed = sc_max(convoy->speed, sc_length(convoy->members.items[place].errand));
    for (size_t i = 0; i < convoy->contacts.count; i++)
        if (!convoy->contacts.items[i].is_dropped)
            convoy->speed = sc_max(convoy->speed, convoy->contacts.items[i].bias);
    convoy->members.items[SC_LEADER].solved = path;
    convoy->must_restart = true;
    convoy->jammed = SC_NOBODY;
}

static void end_run(sc_convoy *convoy) {
    for (uint32_t place = 0; place < convoy->members.count; place++)
        if (!sc_is_zero(convoy->members.items[place].velocity))
            begin_leg(convoy, place, sc_v(0, 0));
    for (size_t place = 0; place < convoy->members.count; place++) {
        sc_member *member = &convoy->members.items[place];
        member->since = 0;
        member->wake = HUGE_VAL;
        member->errand = sc_v(0, 0);
        member->is_leaving = member->insists = false;
    }
    for (size_t i = 0; i < convoy->contacts.count; i++) {
        sc_convoy_contact *contact = &convoy->contacts.items[i];
        contact->is_dropped |= contact->expels;
        contact->bias = 0;
    }
    convoy->now = 0;
}

static double run_convoy(sc_convoy *convoy, sc_vec path) {
    begin_run(convoy, path);
    while (convoy->now < 1 && convoy->jammed == SC_NOBODY) {
        sc_convoy_recruit(convoy);
        if (convoy->must_restart || convoy->first_queued != SC_NOBODY ||
            !sc_convoy_can_go_on(convoy)) {
            sc_convoy_solve(convoy);
            if (convoy->jammed != SC_NOBODY) break;
            take_velocities(convoy);
        }
        uint32_t place = first_to_wake(convoy);
        convoy->now = sc_min(convoy->members.items[place].wake, 1);
        if (convoy->now < 1) look_ahead(convoy, place);
    }
    double share = convoy->now;
    end_run(convoy);
    return share;
}

/* A step of a pixel slope stops dead what the slope itself would turn aside. So a member that is
   jammed against one goes round it, while the leader waits. */
static bool hop_step(sc_convoy *convoy) {
    uint32_t jammed = convoy->jammed;
    for (uint32_t place = 1; place < convoy->members.count; place++) {
        sc_member *member = &convoy->members.items[place];
        if (member->source == SC_NOBODY) continue;
        SC_EACH_CONTACT(contact, convoy, place) {
            double slip = sc_contact_slip(convoy, contact), grain = fabs(contact->hop);
            double way = sc_clamp((contact->hop > 0 ? contact->face.to : contact->face.from) - slip,
                                  -grain, grain);
            if (fabs(way) <= SC_EPSILON || (contact->is_floor && contact->members[0] != place))
                continue;
            member->errand =
                sc_scale(sc_outward(contact->normal), sc_contact_side(contact, place) ? -way : way);
            member->insists = true;
            contact->hop = 0; /* in case it gets nowhere */
            run_convoy(convoy, sc_v(0, 0));
            convoy->jammed = jammed;
            return true;
        }
    }
    return false;
}

double sc_convoy_drive(sc_convoy *convoy, sc_vec path) {
    double left = 1;
    for (int hops = 0;; hops++) {
        double share = run_convoy(convoy, sc_scale(path, left));
        if (share * left * sc_length(path) > SC_EPSILON) hops = 0;
        left *= 1 - share;
        if (convoy->jammed == SC_NOBODY || hops == MOST_HOPS || !sc_convoy_can_go_on(convoy) ||
            !hop_step(convoy))
            break;
    }
    if (!sc_convoy_can_go_on(convoy) && left > 0) convoy->jammed = SC_LEADER;
    return 1 - left;
}

void sc_convoy_let_pass(sc_convoy *convoy, sc_passes passes) {
    sc_member *member = &convoy->members.items[convoy->jammed];
    member->passes = (uint8_t)passes;
    SC_EACH_CONTACT(contact, convoy, convoy->jammed) {
        if (contact->members[!sc_contact_side(contact, convoy->jammed)] != SC_LEADER ||
            (passes == SC_PASSES_ONE_WAY && !contact->is_one_way))
            continue;
        contact->is_dropped = true;
        if (contact->is_floor) member->floor = SC_NOBODY;
    }
}
