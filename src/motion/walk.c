/* A move for side-view characters: floors carry them, and steps and pixel hills are climbed.

   A floor is a face no steeper than max_slope. Ground is what a walker can stand on: a floor, a
   gentle stretch of a mask, or the edge of a step under a round foot. */
#include "move.h"
#include "mover.h"

/* A walk that is still being turned aside after this many legs ends where it is. */
enum { MOST_LEGS = 1 << 16, MOST_STALLS = 8, MOST_HALVINGS = 12, MOST_PIXEL_RISE = 16 };

/* Smoothing leaves a pixel slope's normal a few degrees off. This comes off the cosine. */
#define MASK_SLOPE_SLACK 0.08
/* The cosine that smoothing gives the corner of a square step. */
#define MASK_CORNER_COSINE 0.7
/* How far it goes onto a step, or past a crest, before it looks for the ground again. */
#define FOOTHOLD 0.25

typedef struct walker {
    sc_mover mover;
    sc_vec rest;        /* of the way */
    sc_range allowed_x; /* never farther sideways than asked */
    double step_height;
    double grain;     /* of the coarsest mask near it */
    double steepest;  /* the tangent of max_slope */
    bool rises;       /* whether it was asked to go up */
    bool follows;     /* whether `rest` runs along the ground, rather than as asked */
    bool is_grounded; /* whether it has been on the ground in this walk, unless it rises */
    double lowest_y;  /* how far down it then follows the ground */
} walker;

static const sc_vec down = {0, 1};

/* Walks what the mover felt last: from NULL to the first touch, and from the last to NULL. */
static const sc_touch *next_touch(const walker *w, const sc_touch *touch) {
    const sc_world *world = w->mover.world;
    size_t i = touch ? (size_t)(touch - world->touches.items) + 1 : 0;
    return i < world->touches.count ? &world->touches.items[i] : NULL;
}

static bool is_gentle_mask(const walker *w, const sc_touch *touch, sc_vec exact, sc_vec *smoothed) {
    return exact.y <= 0 && sc_mover_smoothed(&w->mover, touch, exact, smoothed) &&
           smoothed->y < 0 && -smoothed->y >= w->mover.body->floor_cosine - MASK_SLOPE_SLACK;
}

/* Each pixel of a cliff has a level top, which must not pass for a stair. */
static bool is_mask_cliff(const walker *w, const sc_touch *touch, sc_vec exact) {
    sc_vec smoothed;
    return sc_mover_smoothed(&w->mover, touch, exact, &smoothed) &&
           -smoothed.y < sc_min(w->mover.body->floor_cosine, MASK_CORNER_COSINE) - MASK_SLOPE_SLACK;
}

/* The highest riser that a walkable pixel slope can have. */
static double pixel_rise(const walker *w) {
    return w->grain * (1 + (double)sc_ceil(sc_min(w->steepest, MOST_PIXEL_RISE) - SC_ROUNDING));
}

/* Whether a touch is at most step_height above the feet, where they are before any step. */
static bool is_within_step(const walker *w, const sc_touch *touch) {
    double feet = w->mover.at.y + w->mover.shape->bounds.max.y;
    return feet - (w->mover.felt_at.y + touch->point.y) <= w->step_height + SC_EPSILON;
}

/* A round foot meets the edge of a step at a steep angle, though the step's top is a floor. */
static bool is_edge_of_step(const walker *w, const sc_touch *touch, sc_vec normal) {
    if (w->mover.shape->bounds.max.y - touch->point.y > w->step_height + SC_EPSILON) return false;
    const sc_body *other = w->mover.world->records[touch->slot].body;
    const double inward = 100 * SC_EPSILON, reach = 1000 * SC_EPSILON;
    sc_vec edge = sc_add(touch->point, sc_sub(w->mover.felt_at, other->position));
    sc_hit top;
    return sc_raycast(other->shape, sc_add(edge, sc_v(normal.x < 0 ? inward : -inward, -reach)),
                      sc_v(0, 2 * reach), &top) &&
           sc_mover_is_floor(&w->mover, top.normal) && !is_mask_cliff(w, touch, normal);
}

/* The normal is the one to report: on a gentle mask, the smoothed one. */
static bool is_ground(const walker *w, const sc_touch *touch, sc_vec *normal) {
    sc_vec smoothed;
    if (!sc_mover_is_stopped_by(&w->mover, touch, down, normal)) return false;
    if (!is_gentle_mask(w, touch, *normal, &smoothed))
        return sc_mover_is_floor(&w->mover, *normal) || is_edge_of_step(w, touch, *normal);
    *normal = smoothed;
    return true;
}

static bool has_ground_at(walker *w, sc_vec at) {
    sc_vec normal;
    sc_mover_feel(&w->mover, at);
    for (const sc_touch *touch = NULL; (touch = next_touch(w, touch));) {
        if (is_ground(w, touch, &normal)) return true;
    }
    return false;
}

static bool feels_gentle_mask(const walker *w) {
    sc_vec normal, smoothed;
    for (const sc_touch *touch = NULL; (touch = next_touch(w, touch));) {
        if (sc_mover_is_stopped_by(&w->mover, touch, down, &normal) &&
            is_gentle_mask(w, touch, normal, &smoothed))
            return true;
    }
    return false;
}

static void become_grounded(walker *w) {
    if (w->is_grounded || w->rises) return;
    w->is_grounded = true;
    w->lowest_y = w->mover.at.y + fabs(w->rest.x) * w->steepest + w->step_height;
}

/* Brings a walker that has left the ground back down to it, if it is in reach. A pixel slope drops
   by whole pixels, however short the stride, so it may be a riser farther. */
static bool settle(walker *w) {
    sc_mover *mover = &w->mover;
    if (!w->is_grounded || has_ground_at(w, mover->at)) return false;
    double reach = w->lowest_y - mover->at.y + SC_EPSILON;
    sc_vec path = sc_v(0, reach + pixel_rise(w));
    sc_stop stop;
    if (path.y <= 0 || !sc_mover_probe(mover, mover->at, path, &stop)) return false;
    sc_vec end = sc_mover_end_of(mover, mover->at, path, &stop);
    if (!has_ground_at(w, end) || (end.y - mover->at.y > reach && !feels_gentle_mask(w)))
        return false;
    sc_mover_travel(mover, path, &stop);
    w->rest.y = 0;
    return true;
}

static void list_hit(walker *w, const sc_touch *touch, sc_vec normal) {
    sc_mover_add_hit(&w->mover, touch->slot,
                     (sc_hit){0, normal, touch->point, touch->col, touch->row}, 0);
}

static void list_blockers(walker *w, sc_vec heading) {
    sc_vec normal;
    for (const sc_touch *touch = NULL; (touch = next_touch(w, touch));) {
        if (sc_mover_is_stopped_by(&w->mover, touch, heading, &normal)) list_hit(w, touch, normal);
    }
}

static bool list_ground(walker *w) {
    bool found = false;
    sc_vec normal;
    sc_mover_feel(&w->mover, w->mover.at);
    for (const sc_touch *touch = NULL; (touch = next_touch(w, touch));) {
        if (!is_ground(w, touch, &normal)) continue;
        list_hit(w, touch, normal);
        found = true;
    }
    return found;
}

/* Turns the rest of the way along a floor that blocks it, keeping dx in full. */
static bool follow_floor(walker *w) {
    for (const sc_touch *touch = NULL; (touch = next_touch(w, touch));) {
        sc_vec normal, listed;
        if (!sc_mover_is_stopped_by(&w->mover, touch, w->rest, &normal)) continue;
        bool is_floor = sc_mover_is_floor(&w->mover, normal);
        if (!is_ground(w, touch, &listed))
            listed = normal;
        else if (!is_floor && w->rest.y > 0 && !w->follows)
            normal = sc_v(0, -1); /* other ground only ends a fall */
        if (!sc_mover_is_floor(&w->mover, normal)) continue;
        list_hit(w, touch, listed);
        become_grounded(w);
        w->rest.y = -w->rest.x * normal.x / normal.y;
        w->follows = true;
        return true;
    }
    return false;
}

/* How high it may rise to get over all that blocks it; 0 when something is too high. */
static double rise_allowed(const walker *w) {
    double rise = w->step_height;
    for (const sc_touch *touch = NULL; (touch = next_touch(w, touch));) {
        sc_vec normal, smoothed;
        if (!sc_mover_is_stopped_by(&w->mover, touch, w->rest, &normal) ||
            sc_mover_is_floor(&w->mover, normal))
            continue;
        if (is_gentle_mask(w, touch, normal, &smoothed))
            rise = sc_max(rise, pixel_rise(w));
        else if (!is_within_step(w, touch))
            return 0;
    }
    return rise;
}

/* What counts is the height of the tread: a round foot gets onto an edge by rising less. */
static bool has_tread_at(walker *w, sc_vec at) {
    sc_vec normal, smoothed;
    sc_mover_feel(&w->mover, at);
    for (const sc_touch *touch = NULL; (touch = next_touch(w, touch));) {
        if (is_ground(w, touch, &normal) && !is_mask_cliff(w, touch, normal) &&
            (is_within_step(w, touch) || is_gentle_mask(w, touch, normal, &smoothed)))
            return true;
    }
    return false;
}

/* Up, ahead and down again; all three or none. */
static bool try_step(walker *w, double rise, double ahead) {
    sc_mover *mover = &w->mover;
    sc_vec paths[] = {{0, -rise}, {ahead, 0}, {0, 0}}, at = mover->at;
    sc_stop stops[3];
    for (int i = 0; i < 3; i++) {
        paths[2].y = mover->at.y - at.y + SC_EPSILON;
        sc_mover_probe(mover, at, paths[i], &stops[i]);
        at = sc_mover_end_of(mover, at, paths[i], &stops[i]);
    }
    if (fabs(at.x - mover->at.x) <= SC_EPSILON || stops[2].slot == SC_NO_SLOT ||
        !has_tread_at(w, at))
        return false;
    w->rest = sc_v(w->rest.x - ahead * sc_min(stops[1].block.hit.t, 1), 0);
    w->follows = true;
    for (int i = 0; i < 3; i++) sc_mover_travel(mover, paths[i], &stops[i]);
    return true;
}

/* A foothold finds each tread of a stair; the whole stride clears a step with a bevelled edge. */
static bool climb(walker *w) {
    double rise = w->is_grounded && w->rest.x != 0 ? rise_allowed(w) : 0,
           foothold = sc_clamp(w->rest.x, -FOOTHOLD, FOOTHOLD);
    return rise > 0 &&
           (try_step(w, rise, foothold) || (foothold != w->rest.x && try_step(w, rise, w->rest.x)));
}

/* Walls and ceilings turn it aside, but never lift it, nor carry it farther sideways than asked. */
static void slide_along_wall(walker *w) {
    if (w->follows) w->rest.y = 0;
    sc_vec slide = sc_cones_slide(&w->mover.cones, w->rest);
    if (slide.y < sc_min(w->rest.y, 0)) slide = sc_cones_slide(&w->mover.cones, sc_v(0, w->rest.y));
    double room = sc_max(
        slide.x < 0 ? w->mover.at.x - w->allowed_x.from : w->allowed_x.to - w->mover.at.x, 0);
    w->rest = fabs(slide.x) > room ? sc_scale(slide, room / fabs(slide.x)) : slide;
}

/* Chooses the rest of the way after a stop: along a floor, down to the ground that it has
   overshot, over a step, or along a wall. */
static void respond(walker *w, const sc_stop *stop, sc_vec heading) {
    sc_mover *mover = &w->mover;
    sc_mover_feel_stop(mover, heading, stop);
    if (sc_is_zero(w->rest)) list_blockers(w, heading);
    for (int floors = 0; floors < MOST_STALLS && follow_floor(w); floors++)
        if (!sc_cones_block(&mover->cones, w->rest)) return;
    if (settle(w)) return;
    sc_mover_feel_stop(mover, heading, stop);
    if (climb(w)) return;
    sc_mover_feel_stop(mover, heading, stop);
    list_blockers(w, w->rest);
    slide_along_wall(w);
}

/* Whether a leg ends on the ground, rather than in the air or by landing again. */
static bool keeps_to_ground(walker *w, sc_vec leg, const sc_stop *stop) {
    double t = stop->slot == SC_NO_SLOT ? 1 : sc_max(stop->block.hit.t - FOOTHOLD / fabs(leg.x), 0);
    return has_ground_at(w, sc_along(w->mover.at, leg, t));
}

/* Probes the next leg, and returns the share of `rest` that is in it. A slope must not be a launch
   ramp: uphill, the leg is halved until it ends at most a foothold past the crest. */
static double probe_leg(walker *w, sc_stop *stop) {
    bool is_uphill = w->is_grounded && w->follows && w->rest.y < 0;
    double share = 1;
    for (int halvings = 0;; halvings++) {
        sc_vec leg = sc_scale(w->rest, share);
        sc_mover_probe(&w->mover, w->mover.at, leg, stop);
        if (!is_uphill || fabs(leg.x) <= FOOTHOLD || halvings == MOST_HALVINGS ||
            keeps_to_ground(w, leg, stop))
            return share;
        share /= 2;
    }
}

static void walk_leg(walker *w) {
    sc_stop stop;
    double share = probe_leg(w, &stop);
    sc_vec leg = sc_scale(w->rest, share);
    /* Rounding must not add up to creep. */
    if (stop.block.hit.t * sc_length(leg) < SC_ROUNDING / 1000) stop.block.hit.t = 0;
    sc_mover_travel(&w->mover, leg, &stop);
    w->rest = sc_scale(w->rest, 1 - share * sc_min(stop.block.hit.t, 1));
    if (stop.slot != SC_NO_SLOT)
        respond(w, &stop, leg);
    else if (share < 1 && !has_ground_at(w, w->mover.at) && !settle(w))
        w->rest.y = 0;
}

/* The risers of a pixel hill and the edge of a step are walls only if they held it back. */
static bool is_against_wall(const walker *w, double lost_x) {
    for (const sc_touch *touch = NULL; (touch = next_touch(w, touch));) {
        sc_vec normal, other;
        if (!sc_cones_exposed(&w->mover.cones, &touch->cone, &normal) ||
            !sc_cone_blocks(&touch->cone, sc_v(-normal.x, 0)) ||
            sc_mover_is_floor(&w->mover, sc_v(normal.x, -fabs(normal.y))))
            continue;
        if ((fabs(lost_x) > SC_EPSILON && lost_x * normal.x < 0) ||
            !(is_gentle_mask(w, touch, normal, &other) || is_ground(w, touch, &other)))
            return true;
    }
    return false;
}

static void begin_walk(walker *w, sc_body *body, sc_vec path) {
    sc_mover_begin(&w->mover, body);
    double cosine = sc_max(body->floor_cosine, SC_EPSILON);
    w->rest = path;
    w->allowed_x = (sc_range){body->position.x - fabs(path.x), body->position.x + fabs(path.x)};
    w->step_height = body->settings.step_height;
    w->steepest = sqrt(1 - cosine * cosine) / cosine;
    w->rises = path.y < 0;
    w->follows = w->is_grounded = false;
    w->mover.descends = !w->rises;
    w->mover.walks = !w->rises;
    sc_mover_search(&w->mover, body->position, path);
    w->grain = 1;
    for (uint32_t i = 0; i < body->world->found.count; i++)
        w->grain =
            sc_max(w->grain, sc_grain_of(body->world->records[body->world->found.slots[i]].body));
    if (!w->rises && has_ground_at(w, body->position)) become_grounded(w);
}

sc_status sc_body_walk(sc_body *body, sc_vec path) {
    sc_vec goal = sc_add(body->position, path);
    if (!sc_in_range(goal)) return SC_OUT_OF_RANGE;
    walker w;
    begin_walk(&w, body, path);
    for (int legs = 0, stalls = 0;
         !sc_is_zero(w.rest) && legs < MOST_LEGS && stalls < MOST_STALLS && w.mover.status == SC_OK;
         legs++) {
        sc_vec from = w.mover.at;
        walk_leg(&w);
        stalls = sc_length(sc_sub(w.mover.at, from)) < SC_ROUNDING ? stalls + 1 : 0;
    }
    settle(&w);
    bool on_floor = list_ground(&w), on_wall = is_against_wall(&w, goal.x - w.mover.at.x);
    sc_status status = sc_mover_finish(&w.mover);
    if (status != SC_OK) return status;
    body->on_floor = on_floor;
    body->on_wall = on_wall;
    return SC_OK;
}
