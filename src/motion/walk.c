/* `walk`: a move for side-view characters. It works in the body's upright frame, leg by leg, and
   after each stop takes the first of these that applies:
     1. a floor blocks it:      it follows the floor, keeping its sideways part in full
     2. a pushable body does:   it goes on, and pushes that
     3. it has left the ground: it settles back onto it, if that is within reach
     4. a step blocks it:       it goes up, ahead and down again, if that ends on walkable ground
     5. a wall or ceiling does: it slides, but is never lifted
   A pixel hill is walked as level treads and steps. Uphill, a leg ends just past the end of the
   face that it follows, and settles there, so that a slope is no launch ramp. */
#include "mover.h"

/* A walk that is still being turned aside after this many legs ends where it is. */
enum { MOST_WALK_LEGS = 1 << 16, MOST_WALK_STALLS = 8 };

/* How far it goes onto a step, or past a crest, before it looks for the ground again. */
#define FOOTHOLD 0.25
/* Hits on one body count apart when their normals are farther apart than this cosine. */
#define SAME_KIND_OF_FACE 0.5

typedef struct walker {
    sc_mover *mover;
    sc_vec asked, rest; /* of the way, in the upright frame */
    double step_height;
    double steepest;        /* the tangent of max_slope */
    double face_reach;      /* how far sideways the floor that it follows goes on */
    bool follows;           /* whether `rest` runs along the ground, rather than as asked */
    bool is_grounded;       /* whether it has been on the ground in this walk, unless it rises */
    bool has_slid;          /* whether a wall has turned some of its vertical part sideways */
    double lowest;          /* how far down it then follows the ground */
    bool has_crossed_tread; /* of a pixel cliff */
    int grain;              /* of the last mask that it stood on */
} walker;

static sc_vec in_world(const walker *w, sc_vec v) {
    return sc_from_upright(w->mover->up, v);
}

static sc_vec upright(const walker *w, sc_vec v) {
    return sc_to_upright(w->mover->up, v);
}

/* From where the walk began. */
static sc_vec progress(const walker *w, sc_vec at) {
    return upright(w, sc_sub(at, w->mover->body->position));
}

/* Whether it has gained nothing of the fall or the rise that it was asked for. */
static bool is_behind(const walker *w) {
    return progress(w, w->mover->at).y * w->asked.y <= 0;
}

static bool is_floor_face(const walker *w, sc_vec normal) {
    return sc_is_within_slope(w->mover->body, normal, w->mover->up, 0);
}

static bool has_ground_at(walker *w, sc_vec at) {
    bool found = false;
    sc_mover_gather(w->mover, at);
    SC_EACH_TOUCH(touch, w->mover) {
        if (touch->support != SC_FLOOR) continue;
        found = true;
        w->grain = sc_max_int(w->grain, touch->slope.grain);
    }
    return found;
}

static void become_grounded(walker *w) {
    if (w->is_grounded || w->asked.y < 0) return;
    w->is_grounded = true;
    w->lowest = progress(w, w->mover->at).y + fabs(w->rest.x) * w->steepest + w->step_height;
}

/* Brings a walker that has left the ground back down to it, if it is in reach. A pixel slope drops
   by whole steps, however short the stride, so it may be one step farther. */
static bool settle(walker *w) {
    sc_mover *mover = w->mover;
    if (!w->is_grounded || has_ground_at(w, mover->at)) return false;
    int riser = sc_mover_riser(mover);
    double reach = w->lowest - progress(w, mover->at).y + SC_EPSILON;
    double drop = reach + riser * sc_max_int(mover->grain, 1);
    sc_vec path = in_world(w, sc_v(0, drop));
    sc_stop stop;
    if (drop <= 0 || !sc_mover_probe(mover, mover->at, path, &stop) ||
        !has_ground_at(w, sc_stop_position(mover->at, path, &stop)) ||
        stop.hit.t * drop > reach + riser * w->grain)
        return false;
    sc_mover_travel(mover, path, &stop);
    w->rest.y = 0;
    return true;
}

static void list_touch(const walker *w, const sc_touch *touch, double alike) {
    sc_vec normal = touch->is_walkable ? touch->slope.normal : touch->normal;
    sc_mover_add_hit(w->mover, touch, normal, 0, alike);
}

static void list_walk_blockers(const walker *w, sc_vec heading) {
    SC_EACH_TOUCH(touch, w->mover) {
        if (sc_touch_blocks(touch, heading)) list_touch(w, touch, SAME_KIND_OF_FACE);
    }
}

/* How far sideways the mover can slide before it is off the face of a touch. */
static double reach_of_face(const walker *w, const sc_touch *touch) {
    if (touch->piece.count == 0) return 0;
    sc_range face = sc_face_of(&touch->piece, touch->obstacle.offset, touch->normal).span,
             foot = sc_footprint(&touch->own_piece, touch->own_offset, touch->normal);
    double rate = upright(w, sc_outward(touch->normal)).x;
    return sc_max(rate * w->rest.x > 0 ? face.to - foot.from : foot.to - face.from, 0) * fabs(rate);
}

/* What a fall gained sideways on a wall ends at the floor, or a landing would throw the walker. */
static void end_slide(walker *w) {
    if (!w->has_slid) return;
    double left = w->asked.x - progress(w, w->mover->at).x;
    if (left * w->asked.x <= 0) left = 0;
    w->rest.x = sc_clamp(w->rest.x, sc_min(left, 0), sc_max(left, 0));
}

/* Turns the rest of the way along a floor that blocks it. */
static bool follow_floor(walker *w) {
    sc_vec heading = in_world(w, w->rest);
    SC_EACH_TOUCH(touch, w->mover) {
        if (!sc_touch_blocks(touch, heading)) continue;
        bool is_face = touch->slope.step == 0 && is_floor_face(w, touch->normal);
        /* Other ground only ends a fall. */
        if (!is_face && (touch->support != SC_FLOOR || w->rest.y <= 0)) continue;
        sc_vec normal = upright(w, touch->normal);
        list_touch(w, touch, SAME_KIND_OF_FACE);
        end_slide(w);
        become_grounded(w);
        w->rest.y = is_face ? -w->rest.x * normal.x / normal.y : 0;
        w->face_reach = w->rest.y < 0 ? reach_of_face(w, touch) : 0;
        w->follows = true;
        return true;
    }
    return false;
}

/* A step is measured from the feet, or from the highest ground that they touch. Round ones do not
   reach the ground at the foot of the step, which counts too if it is solid. */
static double height_of_ground(const walker *w, sc_vec heading) {
    sc_mover *mover = w->mover;
    double ground = 0;
    bool looks_down = w->step_height > 0 && !sc_is_box(mover->shape);
    SC_EACH_TOUCH(touch, mover) {
        bool is_floor = touch->support == SC_FLOOR;
        if (!is_floor && !(looks_down && sc_touch_blocks(touch, heading))) continue;
        double height = sc_mover_height_of(mover, touch->point, mover->up);
        ground =
            sc_max(ground, is_floor ? height : height - sc_drop_to_ground(mover, touch, height, 0));
    }
    return ground;
}

typedef struct step_limits {
    double top;  /* the highest tread, above the feet where they are now */
    double rise; /* how far it may rise */
    int grain;   /* of the pixel slope that blocks it, if one does */
} step_limits;

/* A gate has no top to stand on. */
static bool has_top(const walker *w, const sc_touch *touch) {
    return !touch->obstacle.one_way ||
           sc_dot(sc_side_normal(touch->obstacle.one_way), w->mover->up) > 0;
}

/* False when something that blocks it is too high to step over. */
static bool find_step_limits(const walker *w, step_limits *limits) {
    sc_mover *mover = w->mover;
    sc_vec heading = in_world(w, w->rest);
    double step_height = w->is_grounded ? w->step_height : 0, sunk = 0;
    *limits = (step_limits){.top = height_of_ground(w, heading) + step_height + SC_EPSILON};
    SC_EACH_TOUCH(touch, mover) {
        if (touch->depth > SC_SKIN && touch->is_walkable)
            sunk = sc_max(sunk, touch->depth / sc_dot(touch->slope.normal, mover->up));
        if (!sc_touch_blocks(touch, heading)) continue;
        if (touch->slope.step > 0 && touch->is_walkable)
            limits->grain = sc_max_int(limits->grain, touch->slope.grain);
        else if (!is_floor_face(w, touch->normal) &&
                 (step_height == 0 || !has_top(w, touch) ||
                  sc_mover_height_of(mover, touch->point, mover->up) > limits->top))
            return false;
    }
    /* The tread may slope upward. */
    limits->rise = step_height > 0 ? limits->top + FOOTHOLD * sc_min(w->steepest, 2) : 0;
    limits->rise = sc_max(limits->rise, limits->grain * sc_mover_riser(mover));
    if (limits->rise == 0) return false;
    limits->rise += sunk;
    return true;
}

/* Lowers the rise to the step's own top, as a low doorway needs. False if it finds none. */
static bool find_least_rise(const walker *w, step_limits *limits) {
    sc_mover *mover = w->mover;
    double least = 0;
    sc_mover_gather(mover, mover->at);
    SC_EACH_TOUCH(touch, mover) {
        if (!sc_touch_blocks(touch, in_world(w, w->rest))) continue;
        sc_vec inside = sc_sub(touch->point, sc_beside_edge(mover, touch));
        double room = limits->rise - sc_mover_height_of(mover, inside, mover->up);
        sc_ray_entry top;
        if (room <= 0 ||
            !sc_mover_raycast(mover, mover->at, sc_along(inside, mover->up, room),
                              sc_scale(mover->up, -limits->rise), 1 << touch->obstacle.one_way,
                              &top) ||
            top.t == 0)
            return false;
        least = sc_max(least, limits->rise * (1 - top.t));
    }
    limits->rise = least;
    return least > 0;
}

/* What counts is the height of the tread's edge: a round foot gets onto that by rising less. */
static bool has_tread_at(const walker *w, sc_vec at, const step_limits *limits) {
    sc_mover *mover = w->mover;
    sc_mover_gather(mover, at);
    sc_vec gone = upright(w, sc_sub(at, mover->at));
    SC_EACH_TOUCH(touch, mover) {
        if (!touch->is_walkable || !sc_touch_blocks(touch, sc_neg(mover->up))) continue;
        if (limits->grain > 0 || touch->slope.step > 0) return true;
        sc_vec normal = upright(w, touch->normal);
        sc_face face = sc_face_of(&touch->piece, touch->obstacle.offset, touch->normal);
        double onto = sc_face_is_point(&face) ? 0 : sc_clamp(gone.x, -FOOTHOLD, FOOTHOLD);
        double ramp = sc_max(onto * normal.x / normal.y, 0);
        if (sc_mover_height_of(mover, touch->point, mover->up) - gone.y - ramp <= limits->top)
            return true;
    }
    return false;
}

/* Up, ahead and down again; all three or none, unless a body that it hauls changes one. */
static bool try_step(walker *w, const step_limits *limits, double stride) {
    sc_mover *mover = w->mover;
    double ahead = sc_clamp(w->rest.x, -stride, stride);
    sc_vec paths[] = {in_world(w, sc_v(0, -limits->rise)), in_world(w, sc_v(ahead, 0)), {0, 0}};
    sc_vec at;
    sc_stop stops[3];
    do {
        at = mover->at;
        for (int i = 0; i < 3; i++) {
            paths[2] = sc_scale(mover->up, sc_dot(sc_sub(mover->at, at), mover->up) - SC_EPSILON);
            sc_mover_probe(mover, at, paths[i], &stops[i]);
            at = sc_stop_position(at, paths[i], &stops[i]);
        }
        /* A body that the rise has brought it up against is pushed, and then out of the way. */
    } while (stops[1].obstacle.body && fabs(ahead) * stops[1].hit.t <= SC_EPSILON &&
             sc_haul_push(mover, stops[1].obstacle.body));
    double gained = ahead * sc_min(stops[1].hit.t, 1);
    if (fabs(gained) <= SC_EPSILON) return false;
    /* With a tilted up, the steps of a pixel floor are teeth, and it may come down behind one. */
    if (stops[2].obstacle.body ? !has_tread_at(w, at, limits) : !(limits->grain && w->is_grounded))
        return false;
    for (int i = 0; i < 3; i++) {
        if (sc_mover_travel(mover, paths[i], &stops[i])) continue;
        gained = i == 0 ? 0 : ahead * sc_min(stops[1].hit.t, 1);
        break;
    }
    w->rest = sc_v(w->rest.x - gained, 0);
    w->follows = true;
    become_grounded(w);
    return true;
}

/* A jump that brushes a step of a pixel slope rises first, and goes on sideways afterward. */
static bool rise_past_step(walker *w, int grain) {
    sc_vec from = w->mover->at, path = in_world(w, sc_v(0, sc_max(w->rest.y, -grain)));
    sc_stop stop;
    sc_mover_probe(w->mover, from, path, &stop);
    sc_mover_travel(w->mover, path, &stop);
    w->rest.y -= sc_max(w->rest.y, -grain) * sc_min(stop.hit.t, 1);
    return !sc_same(from, w->mover->at);
}

/* A foothold finds each tread of a stair; the whole stride clears a step with a bevelled edge. */
static bool climb(walker *w) {
    step_limits limits;
    if (w->rest.x == 0 || !find_step_limits(w, &limits)) return false;
    if (limits.grain > 0 && w->rest.y < 0 && !w->follows) return rise_past_step(w, limits.grain);
    double stride = fabs(w->rest.x);
    return (limits.grain > 0 && stride > FOOTHOLD && try_step(w, &limits, limits.grain)) ||
           try_step(w, &limits, FOOTHOLD) ||
           (limits.grain == 0 && stride > FOOTHOLD && try_step(w, &limits, stride)) ||
           (find_least_rise(w, &limits) && try_step(w, &limits, FOOTHOLD));
}

/* Whether a wall stops the rest of the way, and whether it stops the sideways part. With a tilted
   up, a step of a pixel floor leans over the walker, and is a wall to a jump. */
static bool meets_wall(const walker *w, bool *stops_sideways) {
    bool found = false;
    SC_EACH_TOUCH(touch, w->mover) {
        bool leans = touch->support == SC_SUPPORT_KINDS &&
                     sc_touch_blocks(touch, in_world(w, sc_v(0, w->rest.y)));
        if ((touch->support != SC_WALL && !leans) || !sc_touch_blocks(touch, in_world(w, w->rest)))
            continue;
        found = true;
        *stops_sideways |= upright(w, touch->slope.normal).x * w->rest.x < 0;
    }
    return found;
}

/* Walls and ceilings turn it aside, but never lift it. They carry it no farther sideways than
   asked, except the walls of a body that slides on them. */
static void slide_along_wall(walker *w) {
    sc_mover *mover = w->mover;
    if (w->follows) w->rest.y = 0;
    sc_vec vertical = in_world(w, sc_v(0, w->rest.y));
    bool stops_sideways = false;
    if (mover->body->settings.slides_on_walls && w->rest.y != 0 && meets_wall(w, &stops_sideways)) {
        sc_vec wanted = stops_sideways ? vertical : in_world(w, w->rest), from = mover->at;
        sc_vec left = sc_mover_slide(mover, wanted);
        /* The tread of a pixel cliff is crossed for nothing, so that every walk gets down it. */
        bool is_on_tread = is_behind(w) && upright(w, sc_sub(mover->at, from)).x != 0;
        w->rest = upright(w, is_on_tread ? wanted : left);
        if (w->rest.y * w->asked.y <= 0) w->rest = sc_v(0, 0);
        w->has_crossed_tread |= is_on_tread;
        w->has_slid = true;
        return;
    }
    sc_vec slide = upright(w, sc_cones_slide(&mover->cones, in_world(w, w->rest)));
    if (slide.y < sc_min(w->rest.y, 0)) slide = upright(w, sc_cones_slide(&mover->cones, vertical));
    double gone = progress(w, mover->at).x;
    double room = sc_max(fabs(w->asked.x) - (slide.x < 0 ? -gone : gone), 0);
    w->rest = fabs(slide.x) > room ? sc_scale(slide, room / fabs(slide.x)) : slide;
}

static bool push_walls(const walker *w) {
    bool pushes = false;
    SC_EACH_TOUCH(touch, w->mover) {
        if (!touch->obstacle.body->settings.is_pushable ||
            (touch->support != SC_WALL && touch->support != SC_CEILING) ||
            !sc_touch_blocks(touch, in_world(w, sc_v(w->rest.x, 0))) ||
            !sc_haul_push(w->mover, touch->obstacle.body))
            continue;
        list_touch(w, touch, SAME_KIND_OF_FACE);
        pushes = true;
    }
    return pushes;
}

static void respond(walker *w, const sc_stop *stop, sc_vec heading) {
    sc_mover *mover = w->mover;
    sc_mover_gather_stop(mover, heading, stop);
    if (sc_is_zero(w->rest)) list_walk_blockers(w, heading);
    for (int floors = 0; floors < MOST_WALK_STALLS && follow_floor(w); floors++)
        if (!sc_cones_block(&mover->cones, in_world(w, w->rest))) return;
    if (push_walls(w) || settle(w)) return;
    sc_mover_gather_stop(mover, heading, stop);
    if (climb(w)) return;
    sc_mover_gather_stop(mover, heading, stop);
    list_walk_blockers(w, in_world(w, w->rest));
    slide_along_wall(w);
}

static void walk_leg(walker *w) {
    sc_mover *mover = w->mover;
    bool is_uphill = w->is_grounded && w->follows && w->rest.y < 0;
    double share = is_uphill ? sc_min((w->face_reach + FOOTHOLD) / fabs(w->rest.x), 1) : 1;
    sc_vec leg = in_world(w, sc_scale(w->rest, share));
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
        w->rest.y = w->asked.y - progress(w, mover->at).y;
    }
}

/* With a tilted up, rounding gives a part that was not asked for. */
static sc_vec without_rounding(sc_vec v, sc_vec up) {
    double least = up.x == 0 || up.y == 0 ? 0 : SC_SINE_ROUNDING * (fabs(v.x) + fabs(v.y));
    return sc_v(fabs(v.x) > least ? v.x : 0, fabs(v.y) > least ? v.y : 0);
}

void sc_mover_walk(sc_mover *mover) {
    double cosine = sc_max(mover->body->tuning->floor_cosine, SC_EPSILON);
    walker w = {.mover = mover,
                .step_height = mover->body->tuning->step_height,
                .steepest = sqrt(1 - cosine * cosine) / cosine};
    w.rest = w.asked = without_rounding(upright(&w, mover->move.path), mover->up);
    if (fabs(w.asked.x) + fabs(w.asked.y) <= sc_mover_size(mover))
        sc_mover_search(mover, mover->at, mover->move.path);
    if (w.asked.y >= 0 && has_ground_at(&w, mover->at)) become_grounded(&w);
    for (int legs = 0, stalls = 0; !sc_is_zero(w.rest) && legs < MOST_WALK_LEGS &&
                                   stalls < MOST_WALK_STALLS && sc_mover_can_go_on(mover);
         legs++) {
        sc_vec from = mover->at;
        walk_leg(&w);
        stalls = sc_length(sc_sub(mover->at, from)) < SC_CRAWL ? stalls + 1 : 0;
    }
    settle(&w);
    sc_vec gone = progress(&w, mover->at);
    sc_vec held_back = sc_v(w.asked.x - gone.x, gone.y * w.asked.y > 0 ? 0 : w.asked.y);
    sc_mover_finish(mover, in_world(&w, held_back));
    SC_EACH_TOUCH(touch, mover) {
        if (touch->support == SC_FLOOR)
            list_touch(&w, touch, touch->slope.grain ? SAME_KIND_OF_FACE : SC_COSINE_NEAR);
    }
}
