/* What must hold between the answers of the pair tests, for any two shapes. */
#ifndef SC_FUZZ_PAIR_H
#define SC_FUZZ_PAIR_H

#include "../../../src/geometry/collide.h"
#include "../../../src/geometry/transform.h"
#include "../../../src/geometry/trig.h"
#include "input.h"

static inline sc_transform take_transform(input *in) {
    static const double angles[] = {0, SC_PI / 2, SC_PI, SC_PI / 4, 0.3, -2, 1e-8, 1e-3};
    static const double scales[] = {1, 1, 1, -1, 2, 0.5, -1.5, 0.1, 0};
    sc_transform transform = {.turn = sc_direction(TAKE_FROM(in, angles))};
    transform.scale.x = TAKE_FROM(in, scales);
    transform.scale.y = TAKE_FROM(in, scales);
    transform.origin.x = transform.origin.y = take_signed(in) / 8.0;
    return transform;
}

static inline void check_normal(sc_vec normal) {
    CHECK(fabs(sc_length(normal) - 1) < 1e-9, "the normal is %g, %g", normal.x, normal.y);
}

static inline void check_contact(const sc_shape *a, const sc_shape *b, sc_vec offset) {
    bool overlaps = sc_overlaps(a, b, offset), touches = sc_touches(a, b, offset);
    CHECK(touches || !overlaps, "overlapping shapes must touch");
    if (!overlaps) return;
    CHECK(sc_deeper_than(b, a, sc_neg(offset), SC_SKIN), "swapped, they are apart");
    sc_hit contact = sc_contact(a, b, offset);
    check_normal(contact.normal);
    CHECK(contact.t > 0 && !sc_overlaps(a, b, sc_along(offset, contact.normal, -contact.t)),
          "a move by %g along %g, %g does not part them", contact.t, contact.normal.x,
          contact.normal.y);
}

/* Whether a segment lies in a seam is judged from a little way off, so near a corner or a sliver
   the answers about one agree only this closely. */
#define SEAM_BLUR (32 * SC_EPSILON)

/* Beyond what rounding, or for a segment SEAM_BLUR, explains. */
static inline bool surely_overlap(const sc_shape *a, const sc_shape *b, sc_vec offset) {
    if (!sc_deeper_than(a, b, offset, SC_EPSILON + 10 * SC_ROUNDING)) return false;
    return !(a->has_segments || b->has_segments) || sc_contact(a, b, offset).t > SEAM_BLUR;
}

static inline bool all_but_touch(const sc_shape *a, const sc_shape *b, sc_vec offset, sc_vec path) {
    int steps = a->has_segments || b->has_segments ? (int)(SEAM_BLUR / SC_EPSILON) : 0;
    sc_vec step = sc_scale(sc_unit(path), SC_EPSILON);
    for (int i = 0; i <= 4 * steps; i++, step = sc_outward(step)) {
        int distance = (i + 3) / 4;
        if (sc_touches(a, b, sc_along(offset, step, distance))) return true;
    }
    return false;
}

static inline void check_sweep(const sc_shape *a, const sc_shape *b, sc_vec offset, sc_vec path) {
    enum { SAMPLES = 4 };
    if (sc_overlaps(a, b, offset)) return;
    sc_hit hit;
    bool hits = sc_sweep(a, b, offset, path, &hit);
    if (hits) {
        check_normal(hit.normal);
        CHECK(hit.t >= 0 && hit.t <= 1, "t is %g", hit.t);
        CHECK(all_but_touch(a, b, sc_along(offset, path, -hit.t), path), "apart at t = %.17g",
              hit.t);
    }
    double last = hits ? hit.t : 1;
    if (hits && (a->has_segments || b->has_segments)) last -= SEAM_BLUR / sc_length(path);
    for (int i = 1; i <= SAMPLES && last > 0; i++) {
        double t = last * i / SAMPLES;
        CHECK(!surely_overlap(a, b, sc_along(offset, path, -t)),
              "they overlap at t = %.17g, before any hit", t);
    }
}

#endif
