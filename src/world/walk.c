/* A move for side-view characters: floors carry them, and steps and pixel hills are climbed. */
#include "move.h"
#include "mover.h"

enum { MOST_LEGS = 1 << 16, MOST_STALLS = 8 };

/* Smoothing leaves a pixel slope's normal a few degrees off. */
#define MASK_SLOPE_SLACK 0.08
/* How far onto a step it goes before it looks for the floor again. */
#define FOOTHOLD 0.25

typedef struct walker {
    sc_mover mover;
    sc_vec rest;
    sc_range allowed_x;
    double steepest; /* the tangent of max_slope */
    bool rises;      /* whether it was asked to go up */
    bool follows;    /* whether `rest` runs along a floor, rather than as asked */
    bool is_grounded;
    double lowest_y; /* how far down it follows the ground */
} walker;

static const sc_vec down = {0, 1};

static bool is_gentle_mask(const walker *w, const sc_touch *touch, sc_vec exact, sc_vec *smoothed) {
    return exact.y <= 0 && sc_touch_smoothed(touch, exact, smoothed) && smoothed->y < 0 &&
           -smoothed->y >= w->mover.body->floor_cosine - MASK_SLOPE_SLACK;
}

static double height_above_feet(const walker *w, const sc_touch *touch) {
    return w->mover.shape->bounds.max.y - touch->point.y;
}

/* A round foot meets the edge of a step at a steep angle, though the step's top is a floor. */
static bool is_edge_of_step(const walker *w, const sc_touch *touch, sc_vec normal) {
    const sc_body *other = w->mover.world->records[touch->slot].body;
    if (height_above_feet(w, touch) > w->mover.body->settings.step_height + SC_EPSILON)
        return false;
    const double inward = 100 * SC_EPSILON, reach = 1000 * SC_EPSILON;
    sc_vec edge = sc_add(touch->point, sc_sub(w->mover.felt_at, other->position));
    sc_hit top;
    return sc_raycast(other->shape, sc_add(edge, sc_v(normal.x < 0 ? inward : -inward, -reach)),
                      sc_v(0, 2 * reach), &top) &&
           sc_mover_is_floor(&w->mover, top.normal);
}

static bool is_ground(const walker *w, const sc_touch *touch, sc_vec *normal) {
    sc_vec smoothed;
    if (!sc_mover_is_stopped_by(&w->mover, touch, down, normal)) return false;
    if (!is_gentle_mask(w, touch, *normal, &smoothed))
        return sc_mover_is_floor(&w->mover, *normal) || is_edge_of_step(w, touch, *normal);
    *normal = smoothed;
    return true;
}

static bool has_ground_at(walker *w, sc_vec at) {
    const sc_world *world = w->mover.world;
    sc_mover_feel(&w->mover, at);
    sc_vec normal;
    for (size_t i = 0; i < world->touches.count; i++)
        if (is_ground(w, &world->touches.items[i], &normal)) return true;
    return false;
}

static void become_grounded(walker *w) {
    if (w->is_grounded || w->rises) return;
    w->is_grounded = true;
    w->lowest_y =
        w->mover.at.y + fabs(w->rest.x) * w->steepest + w->mover.body->settings.step_height;
}

static void list_hit(walker *w, const sc_touch *touch, sc_vec normal) {
    sc_mover_add_hit(&w->mover, touch->slot,
                     (sc_hit){0, normal, touch->point, touch->col, touch->row}, 0);
}

/* How high it may rise to get over all that blocks it; 0 when something is too high. */
static double rise_allowed(const walker *w) {
    const sc_world *world = w->mover.world;
    double step_height = w->mover.body->settings.step_height, rise = step_height;
    for (size_t i = 0; i < world->touches.count; i++) {
        const sc_touch *touch = &world->touches.items[i];
        sc_vec normal, smoothed;
        if (!sc_mover_is_stopped_by(&w->mover, touch, w->rest, &normal) ||
            sc_mover_is_floor(&w->mover, normal))
            continue;
        if (is_gentle_mask(w, touch, normal, &smoothed))
            rise = sc_max(rise, 1 + (double)sc_ceil(sc_min(w->steepest, 16) - SC_ROUNDING));
        else if (height_above_feet(w, touch) > step_height + SC_EPSILON)
            return 0;
    }
    return rise;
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
        !has_ground_at(w, at))
        return false;
    w->rest = sc_v(w->rest.x - ahead * sc_min(stops[1].block.hit.t, 1), 0);
    w->follows = true;
    for (int i = 0; i < 3; i++) sc_mover_travel(mover, paths[i], &stops[i]);
    return true;
}

static bool climb(walker *w, const sc_stop *stop, sc_vec heading) {
    double rise = w->is_grounded && w->rest.x != 0 ? rise_allowed(w) : 0;
    if (rise == 0) return false;
    double foothold = sc_clamp(w->rest.x, -FOOTHOLD, FOOTHOLD);
    if (try_step(w, rise, foothold) || (foothold != w->rest.x && try_step(w, rise, w->rest.x)))
        return true;
    sc_mover_feel_stop(&w->mover, heading, stop);
    return false;
}

static void list_blockers(walker *w, sc_vec heading) {
    for (size_t i = 0; i < w->mover.world->touches.count; i++) {
        const sc_touch *touch = &w->mover.world->touches.items[i];
        sc_vec normal;
        if (sc_mover_is_stopped_by(&w->mover, touch, heading, &normal)) list_hit(w, touch, normal);
    }
}

/* Turns the rest of the way along a floor that blocks it, keeping dx in full. */
static bool follow_floor(walker *w, sc_vec heading) {
    for (size_t i = 0; i < w->mover.world->touches.count; i++) {
        const sc_touch *touch = &w->mover.world->touches.items[i];
        sc_vec normal, listed;
        if (!sc_mover_is_stopped_by(&w->mover, touch, heading, &normal)) continue;
        bool is_floor = sc_mover_is_floor(&w->mover, normal);
        if (!is_ground(w, touch, &listed))
            listed = normal;
        else if (!is_floor && heading.y > 0 && !w->follows)
            normal = sc_v(0, -1);
        if (!sc_mover_is_floor(&w->mover, normal)) continue;
        list_hit(w, touch, listed);
        become_grounded(w);
        w->rest.y = -w->rest.x * normal.x / normal.y;
        w->follows = true;
        return true;
    }
    return false;
}

/* Walls and ceilings turn it aside, but never lift it, nor carry it farther sideways than asked. */
static void slide_along_wall(walker *w) {
    if (w->follows) w->rest.y = 0;
    sc_vec slide = sc_cones_slide(&w->mover.cones, w->rest);
    if (slide.y < sc_min(w->rest.y, 0)) slide = sc_cones_slide(&w->mover.cones, sc_v(0, w->rest.y));
    double room = slide.x < 0 ? w->mover.at.x - w->allowed_x.from : w->allowed_x.to - w->mover.at.x;
    w->rest =
        fabs(slide.x) > sc_max(room, 0) ? sc_scale(slide, sc_max(room, 0) / fabs(slide.x)) : slide;
}

static void respond(walker *w, const sc_stop *stop, sc_vec heading) {
    sc_mover_feel_stop(&w->mover, heading, stop);
    sc_vec blocked = heading;
    for (int floors = 0; floors < MOST_STALLS && follow_floor(w, blocked); floors++) {
        blocked = w->rest;
        if (!sc_cones_block(&w->mover.cones, blocked)) {
            if (sc_is_zero(blocked)) list_blockers(w, heading);
            return;
        }
    }
    if (climb(w, stop, heading)) return;
    list_blockers(w, blocked);
    slide_along_wall(w);
}

static void follow_ground_down(walker *w, bool moved_sideways) {
    sc_mover *mover = &w->mover;
    if (!w->is_grounded || has_ground_at(w, mover->at)) return;
    /* A pixel slope drops by whole pixels, however short the stride. */
    double reach = w->lowest_y - mover->at.y + SC_EPSILON,
           on_pixels = moved_sideways ? reach + 1 + sc_min(w->steepest, 16) : reach;
    sc_stop stop;
    sc_vec path = sc_v(0, on_pixels);
    if (on_pixels <= 0 || !sc_mover_probe(mover, mover->at, path, &stop) ||
        !has_ground_at(w, sc_mover_end_of(mover, mover->at, path, &stop)))
        return;
    bool allowed = stop.block.hit.t * on_pixels <= reach;
    for (size_t i = 0; i < mover->world->touches.count && !allowed; i++) {
        sc_vec smoothed;
        allowed =
            is_gentle_mask(w, &mover->world->touches.items[i], stop.block.hit.normal, &smoothed);
    }
    if (allowed) sc_mover_travel(mover, path, &stop);
}

static bool list_ground(walker *w) {
    bool found = false;
    sc_mover_feel(&w->mover, w->mover.at);
    for (size_t i = 0; i < w->mover.world->touches.count; i++) {
        const sc_touch *touch = &w->mover.world->touches.items[i];
        sc_vec normal;
        if (!is_ground(w, touch, &normal)) continue;
        list_hit(w, touch, normal);
        found = true;
    }
    return found;
}

/* The risers of a pixel hill are no walls. */
static bool is_against_wall(const walker *w) {
    for (size_t i = 0; i < w->mover.world->touches.count; i++) {
        const sc_touch *touch = &w->mover.world->touches.items[i];
        sc_vec normal, other;
        if (sc_cones_exposed(&w->mover.cones, &touch->cone, &normal) &&
            sc_cone_blocks(&touch->cone, sc_v(-normal.x, 0)) &&
            !sc_mover_is_floor(&w->mover, sc_v(normal.x, -fabs(normal.y))) &&
            !is_gentle_mask(w, touch, normal, &other) && !is_ground(w, touch, &other))
            return true;
    }
    return false;
}

sc_status sc_body_walk(sc_body *body, sc_vec path) {
    if (!sc_in_range(sc_add(body->position, path))) return SC_OUT_OF_RANGE;
    walker w;
    sc_mover *mover = &w.mover;
    sc_mover_begin(mover, body);
    double cosine = sc_max(body->floor_cosine, SC_EPSILON);
    w.rest = path;
    w.allowed_x = (sc_range){body->position.x - fabs(path.x), body->position.x + fabs(path.x)};
    w.steepest = sqrt(1 - cosine * cosine) / cosine;
    w.rises = path.y < 0;
    w.follows = w.is_grounded = false;
    mover->descends = !w.rises;
    sc_mover_search(mover, mover->at, path);
    if (!w.rises && has_ground_at(&w, mover->at)) become_grounded(&w);

    for (int leg = 0, stalls = 0; leg < MOST_LEGS && stalls < MOST_STALLS && mover->status == SC_OK;
         leg++) {
        sc_stop stop;
        sc_vec from = mover->at, heading = w.rest;
        bool stopped = sc_mover_probe(mover, from, heading, &stop);
        sc_mover_travel(mover, heading, &stop);
        if (!stopped) break;
        w.rest = sc_scale(heading, 1 - stop.block.hit.t);
        respond(&w, &stop, heading);
        stalls =
            fabs(mover->at.x - from.x) + fabs(mover->at.y - from.y) < SC_ROUNDING ? stalls + 1 : 0;
    }
    follow_ground_down(&w, mover->at.x != body->position.x);
    bool on_floor = list_ground(&w), on_wall = is_against_wall(&w);
    sc_status status = sc_mover_finish(mover);
    if (status != SC_OK) return status;
    body->on_floor = on_floor;
    body->on_wall = on_wall;
    return SC_OK;
}
