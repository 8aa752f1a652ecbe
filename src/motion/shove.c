/* `shove`: the leader of a convoy that always arrives, and crushes what jams it.

   A turn is made in small steps, each after its share of the translation. The step itself is not
   swept. Riders go to where their floor points went, and settle; and then whatever the leader has
   turned into is pushed out of it, by a run of its own. The overlaps from before the step tell
   what that is, for a one-way leader and for the hooks. */
#include "../geometry/trig.h"
#include "../world/crushers.h"
#include "../world/tree.h"
#include "convoy.h"

enum { STEPS_PER_RADIAN = 32, MOST_EXPULSIONS = 8 };

/* One-way faces give way first, and crush nothing. */
static void crush_jammed(sc_convoy *convoy) {
    bool is_one_way = false;
    sc_member *member = &convoy->members.items[convoy->jammed];
    SC_EACH_CONTACT(contact, convoy, convoy->jammed) {
        is_one_way |= contact->is_one_way && contact->members[1] == SC_LEADER;
    }
    /* Crushing it a second time would free nothing. */
    convoy->has_given_up |= member->passes == SC_PASSES_ALL;
    member->is_crushed |= !is_one_way && !convoy->mover->body->settings.one_way;
    sc_convoy_let_pass(convoy, is_one_way ? SC_PASSES_ONE_WAY : SC_PASSES_ALL);
}

static bool is_jammed_by_member(const sc_convoy *convoy) {
    return convoy->jammed != SC_NOBODY && convoy->jammed != SC_LEADER;
}

static void shove_to(sc_convoy *convoy, sc_vec end, sc_vec path) {
    while (!sc_is_zero(path)) {
        path = sc_scale(path, 1 - sc_convoy_drive(convoy, path));
        if (!is_jammed_by_member(convoy)) break;
        crush_jammed(convoy);
    }
    convoy->members.items[SC_LEADER].from = end;
}

/* Of any body, attached or not. */
static sc_vec position_now(const sc_convoy *convoy, const sc_body *body) {
    const sc_body *root = sc_body_root(body);
    return sc_add(sc_convoy_position(convoy, root), sc_sub(body->position, root->position));
}

static sc_vec offset_now(const sc_convoy *convoy, const sc_body *from, const sc_body *to) {
    return sc_sub(position_now(convoy, to), position_now(convoy, from));
}

static bool overlaps_now(const sc_convoy *convoy, const sc_body *body, const sc_body *other) {
    return sc_overlaps(sc_body_shape(body), sc_body_shape(other), offset_now(convoy, body, other));
}

static sc_box box_now(const sc_convoy *convoy, const sc_body *body) {
    return sc_box_shift(sc_body_shape(body)->bounds, position_now(convoy, body));
}

/* Holds a body of the leader's tree all through a turn. A mask's pixels may stick out a little. */
static sc_box reach_of(const sc_convoy *convoy, const sc_body *body, double turn) {
    sc_box box = box_now(convoy, body);
    sc_vec pivot = position_now(convoy, convoy->mover->body);
    double radius = sc_length(sc_v(sc_max(pivot.x - box.min.x, box.max.x - pivot.x),
                                   sc_max(pivot.y - box.min.y, box.max.y - pivot.y)));
    return sc_box_grow(box, radius * sc_min(fabs(turn), 2) + body->shape->grain + SC_EPSILON);
}

static void add_in_reach(sc_convoy *convoy, sc_body *body, sc_box reach, sc_body *other) {
    convoy->work_done++;
    if (!other->settings.is_active || !sc_can_interact(body, other) ||
        !sc_boxes_meet(reach, box_now(convoy, other)))
        return;
    sc_turn_pair pair = {body, other, overlaps_now(convoy, body, other)};
    (void)SC_CONVOY_APPEND(convoy, in_reach, pair);
}

/* What is pushed into reach later in the step gets there in a run, which sees the leader. */
static void list_in_reach(sc_convoy *convoy, double turn) {
    convoy->in_reach.count = 0;
    SC_EACH_IN_TREE(body, convoy->mover->body) {
        if (!body->settings.is_active) continue;
        sc_box reach = reach_of(convoy, body, turn);
        sc_convoy_find_nearby(convoy, reach, sc_v(0, 0));
        for (size_t i = 0; i < convoy->nearby.count; i++)
            add_in_reach(convoy, body, reach, convoy->nearby.items[i]);
        for (size_t place = 1; place < convoy->members.count; place++)
            SC_EACH_IN_TREE(other, convoy->members.items[place].body) {
                add_in_reach(convoy, body, reach, other);
            }
    }
}

/* Hooks hear of what a step has turned the leader, or a child, into and left there. */
static void note_new_overlaps(sc_convoy *convoy) {
    size_t first = convoy->mover->plan.events.count;
    for (size_t i = 0; i < convoy->in_reach.count && sc_convoy_can_go_on(convoy); i++) {
        const sc_turn_pair *pair = &convoy->in_reach.items[i];
        const sc_body *body = pair->body, *other = pair->other;
        if (pair->overlapped || !sc_pair_is_wanted(body, other) ||
            !overlaps_now(convoy, body, other))
            continue;
        sc_hit hit =
            sc_contact(sc_body_shape(body), sc_body_shape(other), offset_now(convoy, body, other));
        hit.t = 0;
        hit.point = sc_add(hit.point, position_now(convoy, body));
        sc_mover_add_event(convoy->mover, body, other, hit, false);
    }
    sc_mover_sort_events(convoy->mover, first);
}

/* Whether a body's way out of a one-way leader is on the blocking side. Out of a step of a pixel
   slope it leads sideways, so there the face that it ends on decides. */
static bool is_caught(sc_convoy *convoy, sc_body *body, sc_hit way_out) {
    int side = convoy->mover->body->settings.one_way;
    sc_mover *scout = sc_convoy_scout(convoy, body, convoy->mover->body, sc_v(0, 0));
    if ((scout->ignored_sides >> side) & 1) return false;
    if (sc_dot(way_out.normal, sc_side_normal(side)) > SC_EPSILON) return true;
    sc_mover_gather(scout, sc_along(scout->at, way_out.normal, way_out.t));
    sc_convoy_hear_scout(convoy);
    SC_EACH_TOUCH(touch, scout) {
        if (sc_touch_blocks(touch, sc_neg(way_out.normal))) return true;
    }
    return false;
}

/* Enlists what is in the leader and should not be, and expels or else crushes it. */
static bool clear_leader(sc_convoy *convoy, bool expels) {
    sc_body *leader = convoy->mover->body;
    bool is_one_way = leader->settings.one_way;
    sc_shape solid = *sc_body_shape(leader);
    solid.hidden_tiles = SC_HIDE_ONE_WAY;
    if (is_one_way && !expels) return false;
    convoy->work_done += convoy->in_reach.count;

    bool found = false;
    for (size_t i = 0; i < convoy->in_reach.count; i++) {
        sc_turn_pair pair = convoy->in_reach.items[i];
        sc_body *body = pair.other;
        sc_vec offset = offset_now(convoy, body, leader);
        if (pair.body != leader || !sc_convoy_keeps_out(convoy, body, leader) ||
            !sc_overlaps(sc_body_shape(body), &solid, offset))
            continue;
        sc_hit contact = sc_contact(sc_body_shape(body), &solid, offset);
        if (is_one_way && (pair.overlapped || !is_caught(convoy, body, contact))) continue;
        uint32_t place = sc_convoy_enlist(convoy, body);
        if (place == SC_NOBODY) return false;
        found = true;
        if (expels) {
            sc_convoy_expel(convoy, place, contact);
        } else {
            convoy->jammed = place;
            convoy->members.items[place].is_crushed = true;
            sc_convoy_let_pass(convoy, SC_PASSES_ALL);
        }
    }
    return found;
}

/* From where a rider's floor point takes it, to where it stands on the leader again. It is lifted
   clear and let down, by more and more: it does not turn, so a steeper floor shifts it farther. */
static sc_vec settling(sc_convoy *convoy, const sc_member *rider, sc_vec way) {
    sc_body *leader = convoy->mover->body;
    sc_vec up = rider->body->tuning->up, size = sc_box_size(rider->bounds);
    double most = size.x + size.y + 2 * leader->shape->grain;
    bool has_landed = false;
    sc_vec landing = way;
    for (int halvings = 6; halvings >= 0; halvings--) {
        double height = most / (1 << halvings);
        sc_vec from = sc_along(sc_add(rider->from, way), up, height),
               path = sc_scale(up, -2 * height);
        sc_mover *scout = sc_convoy_scout(convoy, rider->body, leader, path);
        sc_stop stop;
        bool lands = sc_mover_probe(scout, from, path, &stop) && !scout->was_sunk;
        sc_convoy_hear_scout(convoy);
        if (!lands) continue;
        /* It may stand on a one-way face while it is in another, but that is the last resort. */
        sc_vec end = sc_stop_position(from, path, &stop);
        if (!sc_overlaps(scout->shape, sc_body_shape(leader),
                         sc_sub(scout->candidates.items[0].at, end)))
            return sc_sub(end, rider->from);
        if (!has_landed) landing = sc_sub(end, rider->from);
        has_landed = true;
    }
    return landing;
}

static void turn_riders(sc_convoy *convoy, sc_vec turn) {
    SC_EACH_CONTACT(contact, convoy, SC_LEADER) contact->is_dropped = true;
    bool has_riders = false;
    for (size_t place = 1; place < convoy->members.count; place++) {
        sc_member *member = &convoy->members.items[place];
        if (member->floor != SC_LEADER) continue;
        sc_vec anchor = sc_turned(member->anchor, turn);
        member->errand = settling(convoy, member, sc_sub(anchor, member->anchor));
        member->anchor = anchor;
        member->is_leaving = member->has_slipped = has_riders = true;
    }
    if (has_riders) sc_convoy_drive(convoy, sc_v(0, 0));
}

static void turn_leader(sc_convoy *convoy, double angle) {
    sc_body *leader = convoy->mover->body;
    sc_transform transform = *sc_body_transform(leader);
    sc_vec last = transform.turn;
    list_in_reach(convoy, angle - transform.angle);
    transform.angle = angle;
    transform.turn = sc_direction(angle);
    sc_tree_transform(leader, &transform);
    convoy->members.items[SC_LEADER].bounds = sc_body_shape(leader)->bounds;

    turn_riders(convoy, sc_turned(transform.turn, sc_v(last.x, -last.y)));
    for (int tries = 0; sc_convoy_can_go_on(convoy); tries += !is_jammed_by_member(convoy)) {
        if (!clear_leader(convoy, tries < MOST_EXPULSIONS) || tries == MOST_EXPULSIONS) break;
        sc_convoy_drive(convoy, sc_v(0, 0));
        if (is_jammed_by_member(convoy)) crush_jammed(convoy);
    }
    note_new_overlaps(convoy);
    for (size_t place = 1; place < convoy->members.count; place++)
        if (convoy->members.items[place].floor == SC_LEADER)
            sc_convoy_seat(convoy, convoy->members.items[place].body, SC_LEADER);
}

static void set_anchors(sc_convoy *convoy) {
    for (size_t place = 1; place < convoy->members.count; place++) {
        sc_member *member = &convoy->members.items[place];
        if (member->floor != SC_LEADER) continue;
        /* The rider may have been put elsewhere on its floor since it last moved. */
        sc_box box = sc_box_shift(member->bounds, member->from);
        sc_vec point = sc_body_support(member->body, SC_FLOOR)->point;
        point =
            sc_v(sc_clamp(point.x, box.min.x, box.max.x), sc_clamp(point.y, box.min.y, box.max.y));
        member->anchor = sc_sub(point, convoy->mover->body->position);
    }
}

static void plan_shove(sc_convoy *convoy, sc_vec path, double turn) {
    const sc_body *leader = convoy->mover->body;
    sc_vec end = sc_add(leader->position, path);
    double angle = sc_body_transform(leader)->angle;
    int steps = (int)sc_ceil(fabs(turn) * STEPS_PER_RADIAN);
    convoy->work_allowed += (uint64_t)steps << 13;
    sc_convoy_recruit(convoy);
    if (steps == 0) shove_to(convoy, end, path);
    if (steps > 0) set_anchors(convoy);
    for (int step = 1; step <= steps && sc_mover_can_go_on(convoy->mover); step++) {
        if (sc_convoy_is_spent(convoy)) step = steps;
        double share = (double)step / steps;
        shove_to(convoy, sc_along(leader->position, path, share), sc_scale(path, 1.0 / steps));
        turn_leader(convoy, angle + turn * share);
    }
    if (!sc_convoy_is_spent(convoy)) return;
    list_in_reach(convoy, 0);
    clear_leader(convoy, false);
}

sc_status sc_body_shove(sc_body *body, sc_vec path, double turn, uint32_t *crushed_count) {
    sc_vec end = sc_add(body->position, path);
    if (!sc_in_range(end)) return SC_OUT_OF_RANGE;
    sc_mover *mover = sc_world_mover(body->world);
    if (!mover) return SC_NO_MEMORY;
    sc_mover_begin(mover, body, &(sc_move){.path = path});
    sc_convoy *convoy = sc_convoy_begin(mover, true);
    if (!convoy) return mover->status;
    sc_transform before = *sc_body_transform(body);
    plan_shove(convoy, path, turn);
    sc_convoy_end(convoy);
    if (mover->status == SC_OK && !sc_reserve_for_others(body->world, &mover->plan))
        mover->status = SC_NO_MEMORY;
    if (mover->status != SC_OK) {
        if (turn != 0) sc_tree_transform(body, &before);
        return mover->status;
    }

    sc_body_set_position(body, end);
    sc_commit_to_others(body->world, &mover->plan);
    *crushed_count = 0;
    for (size_t place = 1; place < convoy->members.count; place++) {
        const sc_member *member = &convoy->members.items[place];
        *crushed_count += member->is_crushed || sc_names_crusher(member->body, body);
    }
    return SC_OK;
}
