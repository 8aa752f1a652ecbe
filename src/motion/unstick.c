/* Whether a body fits at a place, and the nearest place where it does. */
#include "move.h"
#include "mover.h"
#include "seams.h"

enum { MOST_DIRECTIONS = 16, MOST_LEGS = 8 };

/* The next solid, from place *i of world->found on, that blocks the body and that `shape`
   overlaps at `at`. */
static bool next_overlap(const sc_body *body, const sc_shape *shape, sc_vec at, uint32_t *i,
                         sc_shape *view, sc_vec *offset) {
    sc_world *world = body->world;
    if (*i == 0) sc_world_search(world, sc_box_shift(shape->bounds, at), sc_v(0, 0));
    while (*i < world->found.count && body->settings.is_active) {
        const sc_body *other = world->records[world->found.slots[(*i)++]].body;
        *offset = sc_sub(other->position, at);
        if (sc_can_interact(body, other) && sc_is_blocked_by(body, other) &&
            sc_solid_part(other, view) && sc_overlaps(shape, view, *offset))
            return true;
    }
    return false;
}

bool sc_body_fits(sc_body *body, const sc_shape *shape, sc_vec at) {
    uint32_t i = 0;
    sc_shape view;
    sc_vec offset;
    return !next_overlap(body, shape, at, &i, &view, &offset) &&
           !sc_seams_hold(sc_seams_at(body, shape, at));
}

/* Marches along a direction until it is out of everything; HUGE_VAL if that is beyond `limit`. */
static double way_out(const sc_body *body, sc_vec direction, double limit) {
    double distance = 0;
    bool in_seam = false;
    while (distance <= limit) {
        sc_vec at = sc_along(body->position, direction, distance), offset;
        sc_shape view;
        double step = 0;
        for (uint32_t i = 0; next_overlap(body, body->shape, at, &i, &view, &offset);)
            step = sc_max(
                step, sc_max(sc_way_out(body->shape, &view, offset, direction, limit - distance),
                             SC_EPSILON));
        /* A nudge takes a segment off a seam and into a body, unless it is going along the seam. */
        bool was_in_seam = in_seam;
        in_seam = step == 0 && sc_seams_hold(sc_seams_at(body, body->shape, at));
        if (in_seam) step = was_in_seam ? distance : 8 * SC_EPSILON;
        if (step == 0) return sc_in_range(at) ? distance : HUGE_VAL;
        distance += step;
    }
    return HUGE_VAL;
}

/* Pushes out of one solid after another, which finds the way out of a corner. */
static sc_vec push_in_turn(const sc_body *body) {
    sc_vec push = {0, 0}, offset;
    sc_shape view;
    for (int pushes = 0; pushes < MOST_DIRECTIONS; pushes++) {
        uint32_t i = 0;
        if (!next_overlap(body, body->shape, sc_add(body->position, push), &i, &view, &offset))
            break;
        sc_hit contact = sc_contact(body->shape, &view, offset);
        push = sc_along(push, contact.normal, contact.t);
    }
    return push;
}

/* Slides from a free place back toward the body's own, as far as the solids allow. */
static sc_vec draw_back(const sc_body *body, sc_vec from) {
    sc_body ghost = *body;
    ghost.position = from;
    ghost.settings.drops_through = true;
    sc_mover mover;
    sc_mover_begin(&mover, &ghost);
    sc_vec path = sc_sub(body->position, from);
    sc_stop stop;
    for (int leg = 0; leg < MOST_LEGS && sc_length(path) > SC_EPSILON; leg++) {
        bool stopped = sc_mover_probe(&mover, mover.at, path, &stop);
        mover.at = sc_mover_end_of(&mover, mover.at, path, &stop);
        if (!stopped) break;
        sc_mover_feel_stop(&mover, path, &stop);
        path = sc_cones_slide(&mover.cones, sc_sub(body->position, mover.at));
    }
    return mover.at;
}

static sc_separation shortened(sc_body *body, sc_separation way) {
    sc_vec start = body->position;
    sc_vec push = sc_sub(draw_back(body, sc_along(start, way.normal, way.depth)), start);
    if (sc_is_still(push)) return way;
    sc_separation shorter = {sc_length(push), sc_unit(push)};
    bool fits = sc_body_fits(body, body->shape, sc_along(start, shorter.normal, shorter.depth));
    return fits ? shorter : way;
}

bool sc_body_unstick(sc_body *body, double max_distance) {
    const sc_shape *shape = sc_body_shape(body);
    const double slant = 0.70710678118654752;
    sc_vec directions[MOST_DIRECTIONS + 9], offset;
    sc_shape view;
    int count = 0;
    for (uint32_t i = 0;
         count < MOST_DIRECTIONS && next_overlap(body, shape, body->position, &i, &view, &offset);)
        directions[count++] = sc_contact(shape, &view, offset).normal;
    if (count == 0 && !sc_seams_hold(sc_seams_at(body, shape, body->position))) return true;
    sc_vec push = push_in_turn(body);
    if (!sc_is_still(push)) directions[count++] = sc_unit(push);
    const sc_vec compass[] = {{0, -1},          {-1, 0},         {1, 0},          {0, 1},
                              {-slant, -slant}, {slant, -slant}, {-slant, slant}, {slant, slant}};
    for (int i = 0; i < 8; i++) directions[count++] = compass[i];

    /* Drawing back shortens a way out, so the marches may go beyond the limit. */
    sc_separation best = {HUGE_VAL, {0, -1}};
    double limit = max_distance + SC_ROUNDING;
    for (int i = 0; i < count; i++) {
        double distance = way_out(body, directions[i], 2 * sc_min(limit, best.depth) + SC_ROUNDING);
        if (distance < HUGE_VAL)
            sc_keep_shorter(&best, shortened(body, (sc_separation){distance, directions[i]}));
    }
    if (best.depth > limit) return false;
    sc_body_set_position(body, sc_along(body->position, best.normal, best.depth));
    return true;
}
