/* A walker tries a step by going up, ahead and down again, and takes it if that ends on a tread.

   A step of a pixel slope is climbed by any walker, with a rise of a few pixels. Any other step
   needs a step height, and its tread must be no higher than that above the ground. */
#include "walker.h"

/* A step is measured from the feet, or from the highest ground that they touch. Round ones do not
   reach the ground at the foot of the step, which counts too if it is solid. A ledge that holds it
   no lower than the step blocks it, as by the brim of a hat, is not under its feet. */
static double height_of_ground(const sc_walker *w, sc_vec heading) {
    sc_mover *mover = w->mover;
    double ground = 0, blocked = HUGE_VAL;
    SC_EACH_TOUCH(touch, mover) {
        if (touch->support == SC_WALL && sc_touch_blocks(touch, heading))
            blocked = sc_min(blocked, sc_mover_height_of(mover, touch->point, mover->up));
    }
    bool looks_down = !sc_is_box(mover->shape);
    SC_EACH_TOUCH(touch, mover) {
        bool is_floor = touch->support == SC_FLOOR;
        if (!is_floor && !(looks_down && sc_touch_blocks(touch, heading))) continue;
        double height = sc_mover_height_of(mover, touch->point, mover->up);
        if (is_floor && height >= blocked - SC_EPSILON) continue;
        ground =
            sc_max(ground, is_floor ? height : height - sc_drop_to_ground(mover, touch, height, 0));
    }
    return ground;
}

typedef struct step_limits {
    double top;  /* the highest tread, above the feet where they are now */
    double rise; /* how far it may rise */
} step_limits;

/* A gate has no top to stand on. */
static bool has_top(const sc_walker *w, const sc_touch *touch) {
    return !touch->obstacle.one_way ||
           sc_dot(sc_side_normal(touch->obstacle.one_way), w->mover->up) > 0;
}

/* How much more it has to rise, for being sunk in the ground. */
static double depth_in_ground(const sc_mover *mover) {
    double depth = 0;
    SC_EACH_TOUCH(touch, mover) {
        if (touch->depth > SC_SKIN && touch->is_walkable)
            depth = sc_max(depth, touch->depth / sc_dot(touch->slope.normal, mover->up));
    }
    return depth;
}

/* The grain of the pixel slope that blocks it, or 0 if none does, or a wall does too. */
static int grain_of_slope_ahead(const sc_walker *w) {
    int grain = 0;
    SC_EACH_TOUCH(touch, w->mover) {
        if (!sc_touch_blocks(touch, sc_walker_in_world(w, w->rest))) continue;
        if (touch->slope.step > 0 && touch->is_walkable)
            grain = sc_max_int(grain, touch->slope.grain);
        else if (!sc_is_floor_face(w, touch->normal))
            return 0;
    }
    return grain;
}

/* False when something that blocks it is too high to step over. */
static bool find_step_limits(const sc_walker *w, step_limits *limits) {
    sc_mover *mover = w->mover;
    sc_vec heading = sc_walker_in_world(w, w->rest);
    *limits = (step_limits){.top = height_of_ground(w, heading) + w->step_height + SC_EPSILON};
    SC_EACH_TOUCH(touch, mover) {
        if (sc_touch_blocks(touch, heading) && !sc_is_floor_face(w, touch->normal) &&
            (!has_top(w, touch) ||
             sc_mover_height_of(mover, touch->point, mover->up) > limits->top))
            return false;
    }
    /* The tread may slope upward. */
    limits->rise = limits->top + SC_FOOTHOLD * sc_min(w->steepest, 2) + depth_in_ground(mover);
    return true;
}

/* Lowers the rise to the step's own top, as a low doorway needs. False if it finds none. */
static bool find_least_rise(const sc_walker *w, step_limits *limits) {
    sc_mover *mover = w->mover;
    double least = 0;
    sc_mover_gather(mover, mover->at);
    SC_EACH_TOUCH(touch, mover) {
        if (!sc_touch_blocks(touch, sc_walker_in_world(w, w->rest))) continue;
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
static bool has_tread_at(const sc_walker *w, sc_vec at, const step_limits *limits) {
    sc_mover *mover = w->mover;
    sc_mover_gather(mover, at);
    sc_vec gone = sc_walker_upright(w, sc_sub(at, mover->at));
    SC_EACH_TOUCH(touch, mover) {
        if (!touch->is_walkable || !sc_touch_blocks(touch, sc_neg(mover->up))) continue;
        sc_vec normal = sc_walker_upright(w, touch->normal);
        sc_face face = sc_face_of(&touch->piece, touch->obstacle.offset, touch->normal);
        double onto = sc_face_is_point(&face) ? 0 : sc_clamp(gone.x, -SC_FOOTHOLD, SC_FOOTHOLD);
        double ramp =
            touch->slope.step > 0 ? touch->slope.grain : sc_max(onto * normal.x / normal.y, 0);
        if (sc_mover_height_of(mover, touch->point, mover->up) - gone.y - ramp <= limits->top)
            return true;
    }
    return false;
}

/* A step may lean over the walker, as the side of a pixel does when the up is tilted. The rest of
   the rise then goes along it. This gives that path, in the upright frame. */
static sc_vec rise_along_step(const sc_walker *w, double rise, const sc_stop *stop) {
    if (!stop->obstacle.body) return sc_v(0, 0);
    sc_vec normal = sc_walker_upright(w, stop->hit.normal);
    if (normal.x * w->rest.x >= 0 || normal.y > fabs(normal.x)) return sc_v(0, 0);
    return sc_scale(sc_v(normal.y / normal.x, -1), rise * (1 - stop->hit.t));
}

enum { UP, ALONG, AHEAD, DOWN, LEGS };

/* A step that is probed but not yet taken. Its paths are in the upright frame. */
typedef struct step_trial {
    sc_vec paths[LEGS], at;
    sc_stop stops[LEGS];
} step_trial;

/* How far sideways a leg takes it. */
static double gain_of(const step_trial *step, int leg) {
    return step->paths[leg].x * sc_min(step->stops[leg].hit.t, 1);
}

static void probe_leg(const sc_walker *w, step_trial *step, int leg, sc_vec upright) {
    sc_vec path = sc_walker_in_world(w, upright);
    step->paths[leg] = upright;
    sc_mover_probe(w->mover, step->at, path, &step->stops[leg]);
    step->at = sc_stop_position(step->at, path, &step->stops[leg]);
}

/* False when it gets no farther ahead. */
static bool probe_step(const sc_walker *w, step_trial *step, double rise, double ahead) {
    step->at = w->mover->at;
    probe_leg(w, step, UP, sc_v(0, -rise));
    probe_leg(w, step, ALONG, rise_along_step(w, rise, &step->stops[UP]));
    probe_leg(w, step, AHEAD, sc_v(ahead - gain_of(step, ALONG), 0));
    double gained = gain_of(step, ALONG) + gain_of(step, AHEAD);
    if ((ahead < 0 ? -gained : gained) <= SC_EPSILON) return false;
    double risen = sc_dot(sc_sub(step->at, w->mover->at), w->mover->up);
    probe_leg(w, step, DOWN, sc_v(0, risen + SC_EPSILON));
    return true;
}

/* All the legs or none, unless a body that it hauls changes one. */
static bool try_step(sc_walker *w, const step_limits *limits, double stride) {
    step_trial step;
    while (!probe_step(w, &step, limits->rise, sc_clamp(w->rest.x, -stride, stride))) {
        /* A body that the rise has brought it up against is pushed, and then out of the way. */
        sc_body *obstacle = step.stops[AHEAD].obstacle.body;
        if (!obstacle || !sc_haul_push(w->mover, obstacle)) return false;
    }
    /* It may come down behind the step: pointed feet do, and a tilted up makes teeth of pixels. */
    if (step.stops[DOWN].obstacle.body ? !has_tread_at(w, step.at, limits) : !w->is_grounded)
        return false;
    bool is_whole = true;
    for (int leg = UP; leg < LEGS && is_whole; leg++) {
        is_whole =
            sc_mover_travel(w->mover, sc_walker_in_world(w, step.paths[leg]), &step.stops[leg]);
        w->rest = sc_v(w->rest.x - gain_of(&step, leg), 0);
    }
    w->follows = true;
    sc_become_grounded(w);
    return true;
}

/* A jump that brushes a step of a pixel slope rises first, and goes on sideways afterward. */
static bool rise_past_step(sc_walker *w, int grain) {
    sc_vec from = w->mover->at, path = sc_walker_in_world(w, sc_v(0, sc_max(w->rest.y, -grain)));
    sc_stop stop;
    sc_mover_probe(w->mover, from, path, &stop);
    sc_mover_travel(w->mover, path, &stop);
    w->rest.y -= sc_max(w->rest.y, -grain) * sc_min(stop.hit.t, 1);
    return !sc_same(from, w->mover->at);
}

static bool try_least_step(sc_walker *w, step_limits limits) {
    return find_least_rise(w, &limits) && try_step(w, &limits, SC_FOOTHOLD);
}

/* Over a step of a pixel slope, whatever its step height. */
static bool climb_slope(sc_walker *w, int grain) {
    if (w->rest.y < 0 && !w->follows) return rise_past_step(w, grain);
    step_limits limits = {HUGE_VAL, grain * sc_mover_riser(w->mover) + depth_in_ground(w->mover)};
    return (fabs(w->rest.x) > SC_FOOTHOLD && try_step(w, &limits, grain)) ||
           try_step(w, &limits, SC_FOOTHOLD) || try_least_step(w, limits);
}

/* The least rise keeps it under a doorway or a one-way ledge. The full rise clears a tread that
   slopes, and with the whole stride a bevelled edge. */
static bool climb_step(sc_walker *w) {
    step_limits limits;
    double stride = fabs(w->rest.x);
    sc_mover_gather(w->mover, w->mover->at);
    return find_step_limits(w, &limits) &&
           (try_least_step(w, limits) || try_step(w, &limits, SC_FOOTHOLD) ||
            (stride > SC_FOOTHOLD && try_step(w, &limits, stride)));
}

bool sc_climb(sc_walker *w) {
    /* Not where a wall has only turned it, or it would climb back up and slide down for ever. */
    if (w->rest.x * w->asked.x <= 0) return false;
    int grain = grain_of_slope_ahead(w);
    return (grain > 0 && climb_slope(w, grain)) ||
           (w->is_grounded && w->step_height > 0 && climb_step(w));
}
