/* `move`: go until something stops it, then slide, bounce or stay, leg after leg.

   A slide follows the face that blocks it. On a mask that face is one step of a staircase, which
   would stop it dead. So the slide is worked out along the staircase's slope, and the mover makes
   a short detour round the step, which counts for as much of the slide as it gains. */
#include "mover.h"

/* A move that is still being turned aside after this many legs ends where it is. */
enum { MOST_MOVE_LEGS = 4096, MOST_MOVE_STALLS = 8 };

/* The sine of 1 degree. Any nearer to head on, a staircase cannot tell which way to slide. */
#define LEAST_GLANCE 0.0175

/* The grain of a staircase that blocks the way, or 0. */
static inline int staircase_grain(const sc_mover *mover, sc_vec way) {
    if (mover->grain == 0) return 0;
    SC_EACH_TOUCH(touch, mover) {
        if (sc_is_staircase(touch) && sc_cone_blocks(&touch->cone, way)) return touch->slope.grain;
    }
    return 0;
}

sc_vec sc_mover_slide_direction(const sc_mover *mover, sc_vec wanted) {
    if (staircase_grain(mover, wanted) == 0) return sc_cones_slide(&mover->cones, wanted);
    sc_cones slopes;
    sc_cones_clear(&slopes, false);
    SC_EACH_TOUCH(touch, mover) {
        if (!touch->is_exposed) continue;
        sc_cones_add(&slopes,
                     sc_is_staircase(touch) ? sc_cone_of_face(touch->slope.normal) : touch->cone);
    }
    return sc_cones_slide(&slopes, wanted);
}

/* Detours must not take a move farther from its start than it was asked to go. */
static sc_vec within_reach(const sc_mover *mover, sc_vec leg) {
    if (!mover->has_detoured || mover->move.walks) return leg;
    sc_vec gone = sc_sub(mover->at, mover->body->position), end = sc_add(gone, leg);
    double reach = sc_dot(mover->move.path, mover->move.path);
    if (sc_dot(end, end) <= reach) return leg;
    double speed = sc_dot(leg, leg), ahead = sc_dot(gone, leg);
    double root = sqrt(sc_max(ahead * ahead + speed * (reach - sc_dot(gone, gone)), 0));
    return sc_scale(leg, sc_clamp((root - ahead) / speed, 0, 1));
}

/* Whether a detour that gives up ground, and ends at `at`, leads nowhere or would be undone by the
   next one. In a blunt corner the mover would then shake for ever. */
static SC_NEVER_INLINE bool turns_back(sc_mover *mover, sc_vec at, sc_vec wanted, sc_vec direction,
                                       sc_vec round, int grain) {
    if (sc_dot(sc_unit(wanted), direction) < LEAST_GLANCE) return true;
    sc_vec onward = sc_scale(sc_unit(wanted), 2 * grain);
    sc_stop stop;
    sc_mover_probe(mover, at, onward, &stop);
    at = sc_stop_position(at, onward, &stop);
    if (sc_dot(sc_sub(at, mover->at), onward) > SC_EPSILON) return false;
    sc_mover_gather(mover, at);
    sc_vec slide = sc_mover_slide_direction(mover, wanted),
           next = sc_cones_slide(&mover->cones, slide);
    return sc_dot(slide, direction) <= 0 || sc_dot(next, round) < -SC_COSINE_NEAR * sc_length(next);
}

sc_vec sc_mover_slide(sc_mover *mover, sc_vec wanted) {
    sc_vec slide = sc_mover_slide_direction(mover, wanted);
    int grain = staircase_grain(mover, wanted);
    /* A slide that leads backward would jitter in a wedge. */
    if (!mover->move.walks && sc_dot(slide, mover->heading) <= 0) return sc_v(0, 0);
    if (grain == 0 || sc_is_still(slide)) return slide;
    sc_vec direction = sc_unit(slide), round = sc_cones_slide(&mover->cones, direction);
    if (sc_is_still(round)) return sc_v(0, 0);
    round = sc_unit(round);
    /* A step across the slope is one grain high, and those along it are longer. */
    double gain = sc_dot(round, direction), needed = sc_length(slide);
    double length = sc_min(needed / gain, grain * (gain > 0.9 ? 2 : 1));
    mover->has_detoured = true;
    sc_vec from = mover->at, leg = within_reach(mover, sc_scale(round, length));
    sc_stop stop;
    sc_mover_probe(mover, from, leg, &stop);
    if (!sc_heads_into(sc_neg(round), wanted) &&
        turns_back(mover, sc_stop_position(from, leg, &stop), wanted, direction, round, grain))
        return sc_v(0, 0);
    sc_mover_travel(mover, leg, &stop);
    double left = needed - sc_dot(sc_sub(mover->at, from), direction);
    return left > SC_ROUNDING ? sc_scale(wanted, sc_min(left / needed, 1)) : sc_v(0, 0);
}

static sc_vec reflect(sc_vec path, sc_vec normal) {
    return sc_along(path, normal, -2 * sc_dot(path, normal));
}

/* Off one face after another, as in a corner. Zero when the faces leave no way out. */
static sc_vec rebound(const sc_mover *mover, sc_vec path) {
    for (int reflections = 0; reflections < MOST_MOVE_STALLS; reflections++) {
        const sc_touch *touch = sc_mover_first_blocker(mover, path);
        if (!touch) return path;
        sc_vec glancing = reflect(path, touch->slope.normal);
        bool glances =
            sc_heads_into(touch->slope.normal, path) && !sc_cone_blocks(&touch->cone, glancing);
        path = glances ? glancing : reflect(path, touch->normal);
    }
    return sc_v(0, 0);
}

/* Lists what blocks a heading, and gives the response that acts. A staircase is listed once,
   however many of its steps are met, and so is a body that is pushed and then has no room. */
static sc_response list_blockers(sc_mover *mover, sc_vec heading, size_t since) {
    sc_response response = SC_SLIDE;
    SC_EACH_TOUCH(touch, mover) {
        if (!sc_touch_blocks(touch, heading)) continue;
        bool repeats =
            (mover->has_detoured && touch->slope.grain > 0) || touch->obstacle.body->convoy_place;
        sc_mover_add_hit(mover, touch, touch->normal, repeats ? 0 : since, -HUGE_VAL);
        if (touch->obstacle.response > response) response = touch->obstacle.response;
    }
    return response;
}

static bool push_blockers(sc_mover *mover, sc_vec heading) {
    bool pushes = false;
    SC_EACH_TOUCH(touch, mover) {
        if (touch->obstacle.body->settings.is_pushable && sc_touch_blocks(touch, heading))
            pushes |= sc_haul_push(mover, touch->obstacle.body);
    }
    return pushes;
}

static void move_and_respond(sc_mover *mover) {
    sc_vec path = mover->heading;
    sc_vec wanted = path; /* what was left on arriving here */
    sc_vec here = mover->at;
    size_t hits_before_here = 0;
    for (int leg = 0, stalls = 0; leg < MOST_MOVE_LEGS && stalls < MOST_MOVE_STALLS; leg++) {
        sc_stop stop;
        path = within_reach(mover, path);
        sc_mover_probe(mover, mover->at, path, &stop);
        sc_mover_travel(mover, path, &stop);
        if (!stop.obstacle.body || !sc_mover_can_go_on(mover)) return;
        sc_vec gone = sc_sub(mover->at, here);
        stalls = fabs(gone.x) + fabs(gone.y) < SC_CRAWL ? stalls + 1 : 0;
        if (!sc_is_zero(gone)) {
            here = mover->at;
            wanted = sc_scale(path, 1 - stop.hit.t);
            hits_before_here = mover->plan.hits.count;
        }
        sc_mover_gather_stop(mover, path, &stop);
        if (!sc_mover_can_go_on(mover)) return;
        sc_response response = list_blockers(mover, path, hits_before_here);
        if (push_blockers(mover, path)) {
            path = sc_scale(path, 1 - stop.hit.t);
            continue;
        }
        if (response == SC_STOP) return;
        if (response == SC_BOUNCE) {
            mover->heading = path = rebound(mover, wanted);
            continue;
        }
        path = sc_mover_slide(mover, wanted);
        if (sc_is_zero(path)) return;
    }
}

sc_status sc_plan_move(sc_body *body, const sc_move *move, const sc_plan **plan) {
    if (!sc_in_range(sc_add(body->position, move->path))) return SC_OUT_OF_RANGE;
    sc_mover *mover = sc_world_mover(body->world);
    if (!mover) return SC_NO_MEMORY;
    *plan = &mover->plan;
    sc_mover_begin(mover, body, move);
    if (body->settings.is_carrier) sc_haul_begin(mover);
    if (move->walks) {
        sc_mover_walk(mover);
    } else {
        move_and_respond(mover);
        sc_mover_finish(mover, sc_v(0, 0));
    }
    if (mover->is_in_convoy) sc_haul_end(mover);
    if (mover->status != SC_OK || mover->plan.question) return mover->status;
    return sc_in_range(mover->at) ? SC_OK : SC_OUT_OF_RANGE;
}

sc_status sc_body_move(sc_body *body, sc_move move) {
    const sc_plan *plan = NULL;
    sc_status status = sc_plan_move(body, &move, &plan);
    return status == SC_OK ? sc_commit_plan(body, plan) : status;
}
