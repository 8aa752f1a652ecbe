/* A `move` or `walk` that leads a convoy: of a carrier's riders, and of the pushable bodies that it
   has run into. Its own probes do not see those, and they are taken along each leg that it travels.
   One that jams the convoy cuts that leg short, and from then on blocks like any other body. */
#include "../geometry/distance.h"
#include "convoy.h"

static bool can_haul(const sc_mover *mover) {
    return sc_body_root(mover->body) == mover->body && sc_mover_can_go_on(mover);
}

static void forget_candidates(sc_mover *mover) {
    mover->searched = sc_box_nowhere();
    sc_mover_forget_place(mover);
}

void sc_haul_begin(sc_mover *mover) {
    sc_convoy *convoy = can_haul(mover) ? sc_convoy_begin(mover, false) : NULL;
    if (convoy) sc_convoy_recruit(convoy);
}

bool sc_haul_push(sc_mover *mover, sc_body *body) {
    if (!sc_can_be_pushed(body) || !can_haul(mover)) return false;
    if (!mover->is_in_convoy && !sc_convoy_begin(mover, false)) return false;
    uint32_t place = sc_convoy_enlist(mover->convoy, body);
    if (place == SC_NOBODY || mover->convoy->members.items[place].is_wedged) return false;
    mover->convoy->members.items[place].yields = true;
    forget_candidates(mover);
    return true;
}

/* The stop that the jammed member makes, `share` of the way to the one that the probe found. */
static sc_stop jam_stop(sc_mover *mover, sc_vec path, const sc_stop *probed, double share) {
    sc_convoy *convoy = mover->convoy;
    uint32_t place = convoy->jammed == SC_LEADER ? 1 : convoy->jammed;
    sc_member *member = &convoy->members.items[place];
    sc_stop stop = {.obstacle.body = member->body,
                    .hit = {.t = sc_min(probed->hit.t, 1) * share, .normal = sc_neg(sc_unit(path))},
                    .came_near = true};
    SC_EACH_CONTACT(contact, convoy, place) {
        bool is_first = contact->members[0] == place;
        sc_vec normal = is_first ? sc_neg(contact->normal) : contact->normal;
        if (contact->members[is_first] != SC_LEADER || !sc_heads_into(normal, path)) continue;
        stop.hit.normal = normal;
        stop.hit.point = is_first ? sc_add(contact->point, contact->apart) : contact->point;
    }
    /* A tile map is hit, and answered, by one of its tiles. */
    sc_hit cell = {0};
    sc_vec point = sc_add(convoy->members.items[SC_LEADER].from, stop.hit.point);
    if (member->body->shape->kind == SC_TILE_MAP)
        sc_point_distance(member->body->shape, sc_sub(member->from, point), HUGE_VAL, &cell);
    stop.obstacle.col = cell.col;
    stop.obstacle.row = cell.row;
    stop.obstacle.response = (uint8_t)sc_response_to(mover, member->body, cell.col, cell.row);
    return stop;
}

bool sc_haul(sc_mover *mover, sc_vec path, sc_stop *stop, sc_vec *end) {
    sc_convoy *convoy = mover->convoy;
    if (convoy->members.count == 1) return true;
    convoy->members.items[SC_LEADER].from = mover->at;
    forget_candidates(mover);
    stop->came_near = true;
    for (double left = 1;;) {
        left *= 1 - sc_convoy_drive(convoy, sc_scale(sc_sub(*end, mover->at), left));
        if (convoy->jammed == SC_NOBODY) return true;
        sc_stop jam = jam_stop(mover, path, stop, 1 - left);
        sc_member *member = &convoy->members.items[sc_convoy_place(jam.obstacle.body)];
        bool blocks = sc_is_blocked_by(mover->body, member->body) &&
                      sc_mover_minds(mover, jam.obstacle.response);
        if (!blocks && convoy->jammed != SC_LEADER && member->passes != SC_PASSES_ALL) {
            sc_convoy_let_pass(convoy, SC_PASSES_ALL);
            continue;
        }
        if (member->body->shape->kind != SC_TILE_MAP || jam.obstacle.col)
            sc_mover_need_answer(mover, &jam.obstacle);
        if (jam.obstacle.response >= SC_CROSS) jam.obstacle.response = SC_STOP;
        member->is_wedged = true;
        *stop = jam;
        *end = convoy->members.items[SC_LEADER].from;
        return false;
    }
}

bool sc_haul_has_cleared(sc_mover *mover, const sc_body *obstacle, sc_vec was_at) {
    if (sc_length(sc_sub(sc_convoy_position(mover->convoy, obstacle), was_at)) < SC_HAIR)
        return false;
    sc_member *member = &mover->convoy->members.items[sc_convoy_place(obstacle)];
    member->yields = true;
    member->is_wedged = false;
    forget_candidates(mover);
    return true;
}

static bool has_pushed(const sc_convoy *convoy) {
    for (size_t place = 1; place < convoy->members.count; place++)
        if (convoy->members.items[place].yields) return true;
    return false;
}

void sc_haul_show_pushed(sc_mover *mover) {
    if (mover != mover->convoy->mover) return;
    mover->convoy->shows_pushed = true;
    /* Otherwise it keeps its touches: a stop that leaves no trace cannot be gathered again. */
    if (has_pushed(mover->convoy)) forget_candidates(mover);
}

void sc_haul_end(sc_mover *mover) {
    mover->convoy->members.items[SC_LEADER].from = mover->at;
    sc_convoy_end(mover->convoy);
}
