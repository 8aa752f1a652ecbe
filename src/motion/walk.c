/* `walk`: a move for side-view characters. It works in the body's upright frame, leg by leg, and
   after each stop takes the first of these that applies:
     1. a floor blocks it:      it follows the floor, keeping its sideways part in full
     2. a pushable body does:   it goes on, and pushes that
     3. it has left the ground: it settles back onto it, if that is within reach
     4. a step blocks it:       it climbs that, if it can (climb.c)
     5. a wall or ceiling does: it slides, but is never lifted
   A pixel hill is walked as level treads and steps. Uphill, a leg ends just past the end of the
   face that it follows, and settles there, so that a slope is no launch ramp. */
#include "walker.h"

/* A walk that is still being turned aside after this many legs ends where it is. */
enum { MOST_WALK_LEGS = 1 << 16, MOST_WALK_STALLS = 8 };

/* Hits on one body count apart when their normals are farther apart than this cosine. */
#define SAME_KIND_OF_FACE 0.5

/* Whether it has gained nothing of the fall or the rise that it was asked for. */
static bool is_behind(const sc_walker *w) {
    return sc_walker_progress(w, w->mover->at).y * w->asked.y <= 0;
}

static bool has_ground_at(sc_walker *w, sc_vec at) {
    bool found = false;
    sc_mover_gather(w->mover, at);
    SC_EACH_TOUCH(touch, w->mover) {
        if (touch->support != SC_FLOOR) continue;
        found = true;
        w->grain = sc_max_int(w->grain, touch->slope.grain);
    }
    return found;
}

/* Brings a walker that has left the ground back down to it, if it is in reach. A pixel slope drops
   by whole steps, however short the stride, so it may be one step farther. */
static bool settle(sc_walker *w) {
    sc_mover *mover = w->mover;
    if (!w->is_grounded || has_ground_at(w, mover->at)) return false;
    int riser = sc_mover_riser(mover);
    double reach = w->lowest - sc_walker_progress(w, mover->at).y + SC_EPSILON;
    double drop = reach + riser * sc_max_int(mover->grain, 1);
    sc_vec path = sc_walker_in_world(w, sc_v(0, drop));
    sc_stop stop;
    if (drop <= 0 || !sc_mover_probe(mover, mover->at, path, &stop) ||
        !has_ground_at(w, sc_stop_position(mover->at, path, &stop)) ||
        stop.hit.t * drop > reach + riser * w->grain)
        return false;
    sc_mover_travel(mover, path, &stop);
    w->rest.y = 0;
    return true;
}

static void list_touch(const sc_walker *w, const sc_touch *touch, double alike) {
    sc_vec normal = touch->is_walkable ? touch->slope.normal : touch->normal;
    sc_mover_add_hit(w->mover, touch, normal, 0, alike);
}

static void list_walk_blockers(const sc_walker *w, sc_vec heading) {
    SC_EACH_TOUCH(touch, w->mover) {
        if (sc_touch_blocks(touch, heading)) list_touch(w, touch, SAME_KIND_OF_FACE);
    }
}

/* How far sideways the mover can slide before it is off the face of a touch. */
static double reach_of_face(const sc_walker *w, const sc_touch *touch) {
    if (touch->piece.count == 0) return 0;
    sc_range face = sc_face_of(&touch->piece, touch->obstacle.offset, touch->normal).span,
             foot = sc_footprint(&touch->own_piece, touch->own_offset, touch->normal);
    double rate = sc_walker_upright(w, sc_outward(touch->normal)).x;
    return sc_max(rate * w->rest.x > 0 ? face.to - foot.from : foot.to - face.from, 0) * fabs(rate);
}

/* What is left of the sideways part, after a wall has carried the walker either way. */
static double sideways_left(const sc_walker *w) {
    double left = w->asked.x - sc_walker_progress(w, w->mover->at).x;
    return sc_clamp(left, sc_min(w->asked.x, 0), sc_max(w->asked.x, 0));
}

/* A corner is a floor only to a walker that can get onto it. The normal is upright. */
static bool can_get_onto(const sc_walker *w, sc_vec normal) {
    sc_vec along = sc_v(w->rest.x, w->rest.x * (-normal.x / normal.y));
    return !sc_cones_block(&w->mover->cones, sc_walker_in_world(w, along));
}

/* Turns the rest of the way along a floor that blocks it. */
static bool follow_floor(sc_walker *w) {
    sc_vec heading = sc_walker_in_world(w, w->rest);
    SC_EACH_TOUCH(touch, w->mover) {
        if (!sc_touch_blocks(touch, heading)) continue;
        bool is_face = touch->slope.step == 0 && sc_is_floor_face(w, touch->normal);
        sc_vec normal = sc_walker_upright(w, touch->normal);
        bool supports = touch->support == SC_FLOOR;
        if (is_face && !supports && !can_get_onto(w, normal)) continue;
        /* Other ground only ends a fall. */
        if (!is_face && (!supports || w->rest.y <= 0)) continue;
        list_touch(w, touch, SAME_KIND_OF_FACE);
        /* A slide down a wall ends here, or the landing would throw the walker. */
        if (w->has_slid) w->rest.x = sideways_left(w);
        w->has_slid = false;
        sc_become_grounded(w);
        w->rest.y = is_face ? -w->rest.x * normal.x / normal.y : 0;
        w->face_reach = w->rest.y < 0 ? reach_of_face(w, touch) : 0;
        w->follows = true;
        return true;
    }
    return false;
}

/* Whether a wall stops the rest of the way, and whether it stops the sideways part. With a tilted
   up, a step of a pixel floor leans over the walker, and is a wall to a jump. */
static bool meets_wall(const sc_walker *w, bool *stops_sideways) {
    bool found = false;
    SC_EACH_TOUCH(touch, w->mover) {
        bool leans = touch->support == SC_SUPPORT_KINDS &&
                     sc_touch_blocks(touch, sc_walker_in_world(w, sc_v(0, w->rest.y)));
        if ((touch->support != SC_WALL && !leans) ||
            !sc_touch_blocks(touch, sc_walker_in_world(w, w->rest)))
            continue;
        found = true;
        *stops_sideways |= sc_walker_upright(w, touch->slope.normal).x * w->rest.x < 0;
    }
    return found;
}

/* Walls and ceilings turn it aside, but never lift it. They carry it no farther sideways than
   asked, except the walls of a body that slides on them. */
static void slide_along_wall(sc_walker *w) {
    sc_mover *mover = w->mover;
    if (w->follows) w->rest.y = 0;
    sc_vec vertical = sc_walker_in_world(w, sc_v(0, w->rest.y));
    bool stops_sideways = false;
    if (mover->body->settings.slides_on_walls && w->rest.y != 0 && meets_wall(w, &stops_sideways)) {
        sc_vec wanted = stops_sideways ? vertical : sc_walker_in_world(w, w->rest),
               from = mover->at;
        sc_vec left = sc_mover_slide(mover, wanted);
        /* The tread of a pixel cliff is crossed for nothing, so that every walk gets down it. */
        bool is_on_tread = is_behind(w) && sc_walker_upright(w, sc_sub(mover->at, from)).x != 0;
        w->rest = is_on_tread ? sc_v(stops_sideways ? 0 : sideways_left(w), w->rest.y)
                              : sc_walker_upright(w, left);
        if (w->rest.y * w->asked.y <= 0) w->rest = sc_v(0, 0);
        w->has_crossed_tread |= is_on_tread;
        w->has_slid = true;
        return;
    }
    sc_vec slide =
        sc_walker_upright(w, sc_cones_slide(&mover->cones, sc_walker_in_world(w, w->rest)));
    if (slide.y < sc_min(w->rest.y, 0))
        slide = sc_walker_upright(w, sc_cones_slide(&mover->cones, vertical));
    double gone = sc_walker_progress(w, mover->at).x;
    double room = sc_max(fabs(w->asked.x) - (slide.x < 0 ? -gone : gone), 0);
    w->rest = fabs(slide.x) > room ? sc_scale(slide, room / fabs(slide.x)) : slide;
}

static bool push_walls(const sc_walker *w) {
    bool pushes = false;
    SC_EACH_TOUCH(touch, w->mover) {
        if (!touch->obstacle.body->settings.is_pushable ||
            (touch->support != SC_WALL && touch->support != SC_CEILING) ||
            !sc_touch_blocks(touch, sc_walker_in_world(w, sc_v(w->rest.x, 0))) ||
            !sc_haul_push(w->mover, touch->obstacle.body))
            continue;
        list_touch(w, touch, SAME_KIND_OF_FACE);
        pushes = true;
    }
    return pushes;
}

static void respond(sc_walker *w, const sc_stop *stop, sc_vec heading) {
    sc_mover *mover = w->mover;
    sc_mover_gather_stop(mover, heading, stop);
    if (sc_is_zero(w->rest)) list_walk_blockers(w, heading);
    for (int floors = 0; floors < MOST_WALK_STALLS && follow_floor(w); floors++)
        if (!sc_cones_block(&mover->cones, sc_walker_in_world(w, w->rest))) return;
    if (push_walls(w) || settle(w)) return;
    sc_mover_gather_stop(mover, heading, stop);
    if (sc_climb(w)) return;
    sc_mover_gather_stop(mover, heading, stop);
    list_walk_blockers(w, sc_walker_in_world(w, w->rest));
    slide_along_wall(w);
}

static void walk_leg(sc_walker *w) {
    sc_mover *mover = w->mover;
    bool is_uphill = w->is_grounded && w->follows && w->rest.y < 0;
    double share = is_uphill ? sc_min((w->face_reach + SC_FOOTHOLD) / fabs(w->rest.x), 1) : 1;
    sc_vec leg = sc_walker_in_world(w, sc_scale(w->rest, share));
    sc_stop stop;
    sc_mover_probe(mover, mover->at, leg, &stop);
    /* Rounding must not add up to creep. */
    if (stop.hit.t * sc_length(leg) < SC_LOCAL_ROUNDING) stop.hit.t = 0;
    sc_mover_travel(mover, leg, &stop);
    w->rest = sc_scale(w->rest, 1 - share * sc_min(stop.hit.t, 1));
    if (stop.obstacle.body) {
        respond(w, &stop, leg);
    } else if (share < 1) {
        settle(w);
        w->rest.y = 0;
    } else if (w->has_crossed_tread && !w->follows && is_behind(w)) {
        /* With a tilted up, a tread may have led it back. It makes up for that. */
        w->rest.y = w->asked.y - sc_walker_progress(w, mover->at).y;
    }
}

/* With a tilted up, rounding gives a part that was not asked for. */
static sc_vec without_rounding(sc_vec v, sc_vec up) {
    double least = up.x == 0 || up.y == 0 ? 0 : SC_SINE_ROUNDING * (fabs(v.x) + fabs(v.y));
    return sc_v(fabs(v.x) > least ? v.x : 0, fabs(v.y) > least ? v.y : 0);
}

void sc_mover_walk(sc_mover *mover) {
    sc_walker w = {.mover = mover,
                   .step_height = mover->body->tuning->step_height,
                   .steepest = sc_mover_steepest(mover)};
    w.rest = w.asked = without_rounding(sc_walker_upright(&w, mover->move.path), mover->up);
    if (fabs(w.asked.x) + fabs(w.asked.y) <= sc_mover_size(mover))
        sc_mover_search(mover, mover->at, mover->move.path);
    if (w.asked.y >= 0 && has_ground_at(&w, mover->at)) sc_become_grounded(&w);
    for (int legs = 0, stalls = 0; !sc_is_zero(w.rest) && legs < MOST_WALK_LEGS &&
                                   stalls < MOST_WALK_STALLS && sc_mover_can_go_on(mover);
         legs++) {
        sc_vec from = mover->at;
        walk_leg(&w);
        stalls = sc_length(sc_sub(mover->at, from)) < SC_CRAWL ? stalls + 1 : 0;
    }
    settle(&w);
    sc_vec gone = sc_walker_progress(&w, mover->at);
    sc_vec held_back = sc_v(w.asked.x - gone.x, gone.y * w.asked.y > 0 ? 0 : w.asked.y);
    sc_mover_finish(mover, sc_walker_in_world(&w, held_back));
    SC_EACH_TOUCH(touch, mover) {
        if (touch->support == SC_FLOOR)
            list_touch(&w, touch, touch->slope.grain ? SAME_KIND_OF_FACE : SC_COSINE_NEAR);
    }
}
