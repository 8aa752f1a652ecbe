/* Whether a body fits at a place, and the nearest place where it does. One-way faces do not count.

   To free a body, it marches along a few likely directions until it is out of everything. From
   there it slides back toward its own place as far as it can, and the nearest result wins. */
#include "mover.h"

enum { MOST_DIRECTIONS = 16, MOST_LEGS_BACK = 8 };

/* The next candidate, from place *i on, that the mover overlaps at `at`. */
static bool next_overlap(sc_mover *mover, sc_vec at, size_t *i, sc_shape *view, sc_vec *offset) {
    if (*i == 0) sc_mover_search(mover, at, sc_v(0, 0));
    while (*i < mover->candidates.count) {
        const sc_candidate *candidate = &mover->candidates.items[(*i)++];
        *offset = sc_sub(candidate->at, at);
        if (sc_solid_part(mover, candidate, view) && sc_overlaps(mover->shape, view, *offset))
            return true;
    }
    return false;
}

static bool fits_at(sc_mover *mover, sc_vec at) {
    size_t i = 0;
    sc_shape view;
    sc_vec offset;
    return !next_overlap(mover, at, &i, &view, &offset) && !sc_mover_is_in_seam(mover, at);
}

static sc_mover *begin_trial(sc_body *body) {
    sc_mover *mover = sc_world_mover(body->world);
    if (!mover) return NULL;
    sc_mover_begin(mover, body, &(sc_move){.response = SC_SLIDE});
    mover->ignored_sides = UINT8_MAX;
    return mover;
}

sc_status sc_body_fits(sc_body *body, const sc_shape *shape, sc_vec at, bool *fits) {
    sc_mover *mover = begin_trial(body);
    if (!mover) return SC_NO_MEMORY;
    mover->shape = shape;
    mover->has_segments = shape->has_segments;
    *fits = fits_at(mover, at);
    return mover->status;
}

/* Marches along a direction until it is out of everything; HUGE_VAL if that is beyond `limit`. */
static double march_out(sc_mover *mover, sc_vec direction, double limit) {
    double distance = 0;
    bool in_seam = false;
    while (distance <= limit) {
        sc_vec at = sc_along(mover->body->position, direction, distance), offset;
        sc_shape view;
        double step = 0;
        for (size_t i = 0; next_overlap(mover, at, &i, &view, &offset);)
            step = sc_max(
                step, sc_max(sc_way_out(mover->shape, &view, offset, direction, limit - distance),
                             SC_EPSILON));
        /* A nudge takes a segment off a seam and into a body, unless it is going along the seam. */
        bool was_in_seam = in_seam;
        in_seam = step == 0 && sc_mover_is_in_seam(mover, at);
        if (in_seam) step = was_in_seam ? distance : 8 * SC_EPSILON;
        if (step == 0) return sc_in_range(at) ? distance : HUGE_VAL;
        distance += step;
    }
    return HUGE_VAL;
}

/* Pushes out of one solid after another, which finds the way out of a corner. */
static sc_vec push_in_turn(sc_mover *mover) {
    sc_vec push = {0, 0}, offset;
    sc_shape view;
    for (int pushes = 0; pushes < MOST_DIRECTIONS; pushes++) {
        size_t i = 0;
        if (!next_overlap(mover, sc_add(mover->body->position, push), &i, &view, &offset)) break;
        sc_hit contact = sc_contact(mover->shape, &view, offset);
        push = sc_along(push, contact.normal, contact.t);
    }
    return push;
}

/* Slides from the free end of a way out back toward the body's own place. */
static sc_separation shortened(sc_mover *mover, sc_separation way) {
    sc_vec start = mover->body->position;
    mover->at = sc_along(start, way.normal, way.depth);
    sc_vec path = sc_sub(start, mover->at);
    for (int leg = 0; leg < MOST_LEGS_BACK && sc_length(path) > SC_EPSILON; leg++) {
        sc_stop stop;
        bool stopped = sc_mover_probe(mover, mover->at, path, &stop);
        mover->at = sc_stop_position(mover->at, path, &stop);
        if (!stopped) break;
        sc_mover_gather_stop(mover, path, &stop);
        path = sc_cones_slide(&mover->cones, sc_sub(start, mover->at));
    }
    sc_vec push = sc_sub(mover->at, start);
    if (sc_is_still(push)) return way;
    sc_separation shorter = {sc_length(push), sc_unit(push)};
    return fits_at(mover, sc_along(start, shorter.normal, shorter.depth)) ? shorter : way;
}

sc_status sc_body_unstick(sc_body *body, double max_distance, bool *is_free) {
    sc_mover *mover = begin_trial(body);
    if (!mover) return SC_NO_MEMORY;
    *is_free = fits_at(mover, body->position);
    if (*is_free) return mover->status;

    const double slant = 0.70710678118654752;
    const sc_vec compass[] = {{0, -1},          {-1, 0},         {1, 0},          {0, 1},
                              {-slant, -slant}, {slant, -slant}, {-slant, slant}, {slant, slant}};
    sc_vec directions[MOST_DIRECTIONS + 9], offset;
    sc_shape view;
    int count = 0;
    for (size_t i = 0;
         count < MOST_DIRECTIONS && next_overlap(mover, body->position, &i, &view, &offset);)
        directions[count++] = sc_contact(mover->shape, &view, offset).normal;
    sc_vec push = push_in_turn(mover);
    if (!sc_is_still(push)) directions[count++] = sc_unit(push);
    for (int i = 0; i < 8; i++) directions[count++] = compass[i];

    /* Sliding back shortens a way out, so the marches may go beyond the limit. */
    sc_separation best = {HUGE_VAL, {0, -1}};
    double limit = max_distance + SC_ROUNDING;
    for (int i = 0; i < count; i++) {
        double distance =
            march_out(mover, directions[i], 2 * sc_min(limit, best.depth) + SC_ROUNDING);
        if (distance < HUGE_VAL)
            sc_keep_shorter(&best, shortened(mover, (sc_separation){distance, directions[i]}));
    }
    *is_free = best.depth <= limit && mover->status == SC_OK;
    if (*is_free) sc_body_set_position(body, sc_along(body->position, best.normal, best.depth));
    return mover->status;
}
