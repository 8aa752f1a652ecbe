/* The contacts of a convoy. One is made when a probe finds its two bodies in each other's way, and
   holds until they part or one slides off the other's face. A rider has one with its floor. */
#include "convoy.h"

/* On a curve, a contact lasts for this share of the smaller body's size. */
#define CURVE_STEP (1.0 / 32)

static sc_vec moved_apart(const sc_convoy *convoy, const sc_convoy_contact *contact) {
    const sc_member *members = convoy->members.items;
    sc_vec first = sc_member_position(&members[contact->members[0]], convoy->now);
    sc_vec second = contact->members[1] == SC_NOBODY
                        ? contact->other->position
                        : sc_member_position(&members[contact->members[1]], convoy->now);
    return sc_sub(sc_sub(first, second), contact->apart);
}

double sc_contact_slip(const sc_convoy *convoy, const sc_convoy_contact *contact) {
    return sc_dot(moved_apart(convoy, contact), sc_outward(contact->normal));
}

static bool is_within(double value, sc_range range, double slack) {
    return value >= range.from - slack && value <= range.to + slack;
}

static bool contact_holds(const sc_convoy *convoy, const sc_convoy_contact *contact) {
    if (contact->is_dropped || (contact->members[1] == SC_NOBODY && contact->other->convoy_place))
        return false;
    if (contact->is_floor) return true;
    sc_vec moved = moved_apart(convoy, contact);
    return sc_dot(moved, contact->normal) <= contact->bias + SC_HAIR &&
           is_within(sc_dot(moved, sc_outward(contact->normal)), contact->span, SC_EPSILON);
}

sc_convoy_contact *sc_next_contact(const sc_convoy *convoy, uint32_t place,
                                   const sc_convoy_contact *last) {
    uint32_t next = last ? last->next[sc_contact_side(last, place)]
                         : convoy->members.items[place].first_contact;
    while (next != SC_NOBODY) {
        sc_convoy_contact *contact = &convoy->contacts.items[next];
        if (contact_holds(convoy, contact)) return contact;
        next = contact->next[sc_contact_side(contact, place)];
    }
    return NULL;
}

static void link_contact(sc_convoy *convoy, uint32_t index) {
    sc_convoy_contact *contact = &convoy->contacts.items[index];
    for (int side = 0; side < 2 && contact->members[side] != SC_NOBODY; side++) {
        sc_member *member = &convoy->members.items[contact->members[side]];
        contact->next[side] = member->first_contact;
        member->first_contact = index;
    }
}

/* Whether it has slid to the end of a range, or past. One that is new has not slid at all. */
static bool has_slid_off(const sc_convoy *convoy, const sc_convoy_contact *contact,
                         sc_range range) {
    double slip = sc_contact_slip(convoy, contact);
    return fabs(slip) > SC_EPSILON && !is_within(slip, range, -SC_EPSILON);
}

void sc_convoy_prune(sc_convoy *convoy) {
    uint32_t kept = 0;
    for (size_t place = 0; place < convoy->members.count; place++)
        convoy->members.items[place].first_contact = SC_NOBODY;
    for (size_t i = 0; i < convoy->contacts.count; i++) {
        const sc_convoy_contact *contact = &convoy->contacts.items[i];
        if (!contact_holds(convoy, contact) ||
            (!contact->is_floor && has_slid_off(convoy, contact, contact->span)))
            continue;
        convoy->contacts.items[kept] = *contact;
        link_contact(convoy, kept++);
    }
    convoy->contacts.count = kept;
}

bool sc_convoy_keeps_out(const sc_convoy *convoy, const sc_body *body, const sc_body *other) {
    if (!sc_is_blocked_by(body, other) || !sc_can_interact(body, other)) return false;
    const sc_member *members = convoy->members.items;
    uint32_t place = body->convoy_place - 1, other_place = other->convoy_place - 1;
    if (place == SC_LEADER) return other_place != SC_NOBODY && members[other_place].yields;
    if (place == SC_NOBODY) return sc_can_be_moved(body);
    return other_place != SC_LEADER ||
           (members[place].passes != SC_PASSES_ALL && !members[place].is_leaving);
}

/* A shove pushes what it blocks, and a move what blocks it. */
static bool may_drive(const sc_convoy *convoy, const sc_member *member, const sc_member *other) {
    return ((convoy->shoves || other->has_ridden) && sc_is_blocked_by(other->body, member->body)) ||
           (!convoy->shoves && sc_can_be_pushed(other->body) &&
            sc_is_blocked_by(member->body, other->body));
}

static double size_of_body(const sc_body *body) {
    return sc_max(body->shape->size.x, body->shape->size.y);
}

static void set_span(sc_convoy_contact *contact, const sc_body *body) {
    double size = sc_min(size_of_body(body), size_of_body(contact->other));
    double step = sc_max(size * CURVE_STEP, 100 * SC_EPSILON);
    sc_range face = contact->face;
    contact->span = (sc_range){face.from < -10 * SC_EPSILON ? face.from : -step,
                               face.to > 10 * SC_EPSILON ? face.to : step};
}

static void wake_solver(sc_convoy *convoy, sc_convoy_contact *contact) {
    contact->is_solved = false;
    sc_convoy_queue(convoy, contact->members[0]);
    sc_convoy_queue(convoy, contact->members[1]);
}

/* It takes `other`, `normal`, `point`, `face` and the flags from the caller. */
static void add_convoy_contact(sc_convoy *convoy, uint32_t place, sc_convoy_contact contact) {
    sc_body *other = contact.other;
    bool may_move =
        other->convoy_place || (convoy->shoves ? sc_can_be_moved(other) : sc_can_be_pushed(other));
    contact.members[0] = place;
    contact.members[1] = may_move ? sc_convoy_enlist(convoy, other) : SC_NOBODY;
    if (!sc_mover_can_go_on(convoy->mover)) return;
    const sc_member *member = &convoy->members.items[place];
    /* What a pushed body pushes is out of the leader's way too. */
    if (may_move && member->yields && sc_can_be_pushed(other) && other != convoy->mover->body)
        convoy->members.items[contact.members[1]].yields = true;
    for (int side = 0; may_move && side < 2; side++) {
        const sc_member *one = &convoy->members.items[contact.members[side]],
                        *another = &convoy->members.items[contact.members[!side]];
        contact.may_drive[side] =
            contact.members[!side] != SC_LEADER && may_drive(convoy, one, another);
        contact.is_blocked[side] = sc_is_blocked_by(one->body, another->body);
    }
    sc_vec at = sc_member_position(member, convoy->now);
    contact.apart = sc_sub(at, sc_convoy_position(convoy, other));
    contact.driver = contact.is_floor ? 1 : -1;
    set_span(&contact, member->body);
    if (!SC_CONVOY_APPEND(convoy, contacts, contact)) return;
    link_contact(convoy, (uint32_t)convoy->contacts.count - 1);
    wake_solver(convoy, &convoy->contacts.items[convoy->contacts.count - 1]);
}

static sc_convoy_contact contact_of_touch(const sc_touch *touch) {
    sc_convoy_contact contact = {.other = touch->obstacle.body,
                                 .normal = touch->normal,
                                 .point = touch->point,
                                 .is_one_way = touch->obstacle.one_way};
    if (touch->piece.count == 0) return contact;
    sc_range face = sc_face_of(&touch->piece, touch->obstacle.offset, touch->normal).span,
             foot = sc_footprint(&touch->own_piece, touch->own_offset, touch->normal);
    contact.face = (sc_range){sc_min(face.from - foot.to, 0), sc_max(face.to - foot.from, 0)};
    double way = sc_dot(touch->slope.normal, sc_outward(touch->normal));
    if (sc_is_staircase(touch) && way != 0)
        contact.hop = way > 0 ? touch->slope.grain : -touch->slope.grain;
    return contact;
}

static sc_convoy_contact *find_contact(const sc_convoy *convoy, uint32_t place,
                                       const sc_body *other, sc_vec normal) {
    SC_EACH_CONTACT(contact, convoy, place) {
        int side = sc_contact_side(contact, place);
        if ((side ? convoy->members.items[contact->members[0]].body : contact->other) == other &&
            sc_dot(contact->normal, normal) * (side ? -1 : 1) >= SC_COSINE_SAME)
            return contact;
    }
    return NULL;
}

/* False when the solver has had such a contact already. */
static bool make_contact(sc_convoy *convoy, uint32_t place, sc_convoy_contact contact, int col,
                         int row) {
    const sc_member *member = &convoy->members.items[place];
    sc_convoy_contact *known = find_contact(convoy, place, contact.other, contact.normal);
    if (known && !known->is_solved && known->members[0] == place && known->bias == 0) {
        known->face = (sc_range){sc_min(known->face.from, contact.face.from),
                                 sc_max(known->face.to, contact.face.to)};
        known->is_one_way &= contact.is_one_way;
        set_span(known, member->body);
    }
    if (known) return !known->is_solved;
    sc_vec point = sc_add(contact.point, sc_member_position(member, convoy->now));
    sc_mover_add_event(convoy->mover, member->body, contact.other,
                       (sc_hit){0, contact.normal, point, col, row}, true);
    add_convoy_contact(convoy, place, contact);
    return true;
}

static sc_vec velocity_of(const sc_convoy *convoy, const sc_body *body) {
    return body->convoy_place ? convoy->members.items[body->convoy_place - 1].velocity : sc_v(0, 0);
}

/* A walker pushes by its sideways part alone. False if that is not what heads into the face. */
static bool turn_sideways(const sc_mover *walker, sc_vec path, sc_convoy_contact *contact) {
    sc_vec side = sc_outward(walker->up);
    if (!sc_heads_into(contact->normal, sc_scale(side, sc_dot(path, side)))) return false;
    if (sc_dot(side, contact->normal) < 0) side = sc_neg(side);
    if (sc_dot(side, contact->normal) < SC_COSINE_ALIGNED) contact->face = (sc_range){0, 0};
    contact->normal = side;
    return true;
}

static bool make_contacts_of_touches(sc_convoy *convoy, uint32_t place, sc_vec heading) {
    const sc_member member = convoy->members.items[place];
    sc_mover *scout = sc_convoy_scout(convoy, member.body, NULL, heading);
    convoy->scout_sees_members = true;
    convoy->scout_sees_leader = sc_convoy_keeps_out(convoy, member.body, convoy->mover->body);
    sc_mover_gather(scout, scout->at);
    sc_convoy_hear_scout(convoy);
    bool is_new = false;
    SC_EACH_TOUCH(touch, scout) {
        const sc_obstacle *obstacle = &touch->obstacle;
        sc_vec path = sc_sub(member.velocity, velocity_of(convoy, obstacle->body));
        if (!sc_touch_blocks(touch, path) ||
            !sc_convoy_keeps_out(convoy, member.body, obstacle->body) ||
            (obstacle->one_way && member.passes && obstacle->body == convoy->mover->body))
            continue;
        sc_convoy_contact contact = contact_of_touch(touch);
        if (!scout->move.walks || turn_sideways(scout, member.velocity, &contact))
            is_new |= make_contact(convoy, place, contact, obstacle->col, obstacle->row);
    }
    return is_new;
}

/* The ground may lift a walker into an overhang of what it pushes. That must then go sideways
   faster than the walker does. False when the walker rises or falls because it was asked to. */
static bool wedge_aside(sc_convoy *convoy, const sc_stop *stop) {
    const sc_mover *walker = convoy->mover;
    sc_body *other = stop->obstacle.body;
    sc_vec velocity = velocity_of(convoy, walker->body), side = sc_outward(walker->up);
    if (sc_dot(side, walker->move.path) > 0) side = sc_neg(side);
    double rate = sc_dot(side, stop->hit.normal);
    if (sc_dot(velocity, walker->up) < 0 || sc_dot(walker->move.path, walker->up) > 0 ||
        rate <= SC_EPSILON)
        return false;
    make_contact(convoy, SC_LEADER,
                 (sc_convoy_contact){.other = other, .normal = side, .point = stop->hit.point},
                 stop->obstacle.col, stop->obstacle.row);
    sc_convoy_contact *contact = find_contact(convoy, SC_LEADER, other, side);
    if (!contact) return false;
    double closing = sc_dot(sc_sub(velocity_of(convoy, other), velocity), stop->hit.normal);
    contact->bias += sc_max(closing / rate, contact->bias + SC_SINE_TIE * convoy->speed);
    wake_solver(convoy, contact);
    return true;
}

void sc_convoy_meet(sc_convoy *convoy, sc_body *body, sc_vec path, sc_stop stop) {
    uint32_t place = sc_convoy_enlist(convoy, body);
    if (place == SC_NOBODY || make_contacts_of_touches(convoy, place, path)) return;

    sc_body *other = stop.obstacle.body;
    sc_vec normal = stop.hit.normal, up = convoy->mover->up;
    if (place == SC_LEADER && convoy->mover->move.walks &&
        sc_heads_into(normal, sc_scale(up, sc_dot(velocity_of(convoy, body), up)))) {
        if (!wedge_aside(convoy, &stop)) convoy->jammed = sc_convoy_place(other);
        return;
    }
    /* Some stops leave no touch. And one that the solver knew of comes from rounding, which a long
       slide makes real: then the two must part a little. */
    sc_convoy_contact contact = {.other = other,
                                 .normal = normal,
                                 .point = stop.hit.point,
                                 .is_one_way = stop.obstacle.one_way};
    if (make_contact(convoy, place, contact, stop.obstacle.col, stop.obstacle.row)) return;
    sc_convoy_contact *known = find_contact(convoy, place, other, normal);
    known->bias = sc_max(8 * known->bias, SC_SINE_TIE * convoy->speed);
    wake_solver(convoy, known);
}

void sc_convoy_expel(sc_convoy *convoy, uint32_t place, sc_hit contact) {
    sc_member *member = &convoy->members.items[place];
    member->is_leaving = true;
    sc_vec point = sc_add(contact.point, member->from);
    sc_mover_add_event(convoy->mover, member->body, convoy->mover->body,
                       (sc_hit){0, contact.normal, point, contact.col, contact.row}, false);
    add_convoy_contact(convoy, place,
                       (sc_convoy_contact){.other = convoy->mover->body,
                                           .normal = contact.normal,
                                           .point = contact.point,
                                           .face = {-HUGE_VAL, HUGE_VAL},
                                           .bias = contact.t,
                                           .expels = true});
}

void sc_convoy_seat(sc_convoy *convoy, sc_body *rider, uint32_t floor) {
    sc_body *under = convoy->members.items[floor].body;
    if (rider->convoy_place) convoy->members.items[rider->convoy_place - 1].floor = SC_NOBODY;
    if (!sc_convoy_keeps_out(convoy, rider, under)) return;
    sc_mover *scout = sc_convoy_scout(convoy, rider, under, sc_neg(rider->tuning->up));
    sc_mover_gather(scout, scout->at);
    sc_convoy_hear_scout(convoy);
    const sc_touch *seat = NULL;
    SC_EACH_TOUCH(touch, scout) {
        double least = seat ? sc_dot(seat->normal, scout->up) : SC_SINE_TIE;
        if (touch->is_exposed && sc_dot(touch->normal, scout->up) > least) seat = touch;
    }
    uint32_t place = seat ? sc_convoy_enlist(convoy, rider) : SC_NOBODY;
    if (place == SC_NOBODY) return;
    convoy->members.items[place].floor = floor;
    convoy->members.items[place].has_ridden = true;
    sc_convoy_contact contact = contact_of_touch(seat);
    contact.is_floor = true;
    add_convoy_contact(convoy, place, contact);
    convoy->must_restart = true;
}

static void drop_contact(sc_convoy *convoy, sc_convoy_contact *contact) {
    contact->is_dropped = convoy->must_restart = true;
    if (contact->is_floor)
        sc_convoy_seat(convoy, convoy->members.items[contact->members[0]].body,
                       contact->members[1]);
}

double sc_convoy_expire(sc_convoy *convoy, uint32_t place) {
    const sc_member *members = convoy->members.items;
    double next = HUGE_VAL;
    SC_EACH_CONTACT(contact, convoy, place) {
        sc_vec path =
            sc_sub(members[contact->members[0]].velocity, velocity_of(convoy, contact->other));
        double rate = sc_dot(path, sc_outward(contact->normal));
        if (fabs(rate) < SC_ROUNDING) continue;
        double room =
            (rate > 0 ? contact->span.to : contact->span.from) - sc_contact_slip(convoy, contact);
        double time = convoy->now + room / rate;
        if ((rate > 0 ? room : -room) > SC_FAR_ROUNDING && time > convoy->now) {
            next = sc_min(next, time);
            continue;
        }
        drop_contact(convoy, contact);
        return convoy->now;
    }
    return next;
}

bool sc_convoy_drop_outlasting(sc_convoy *convoy) {
    bool found = false;
    for (size_t i = 0, count = convoy->contacts.count; i < count; i++) {
        sc_convoy_contact *contact = &convoy->contacts.items[i];
        if (!contact_holds(convoy, contact) || !has_slid_off(convoy, contact, contact->face))
            continue;
        drop_contact(convoy, contact);
        found = true;
    }
    return found;
}
