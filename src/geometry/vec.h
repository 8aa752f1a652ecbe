/* Points and axis-aligned boxes. y points down. */
#ifndef SC_VEC_H
#define SC_VEC_H

#include "base.h"
#include "tolerances.h"
#include <math.h>

typedef struct sc_vec {
    double x, y;
} sc_vec;

typedef struct sc_box {
    sc_vec min, max;
} sc_box;

/* Unlike fmin and fmax these compile to one instruction, and treat zeros alike everywhere. */
static inline double sc_min(double a, double b) {
    return a < b ? a : b;
}
static inline double sc_max(double a, double b) {
    return a > b ? a : b;
}
static inline double sc_clamp(double v, double low, double high) {
    return sc_min(sc_max(v, low), high);
}
static inline int sc_min_int(int a, int b) {
    return a < b ? a : b;
}
static inline int sc_max_int(int a, int b) {
    return a > b ? a : b;
}

/* Rounds down without a library call. The result must fit. */
static inline int64_t sc_floor(double v) {
    int64_t whole = (int64_t)v;
    return whole - (v < (double)whole);
}

static inline int64_t sc_ceil(double v) {
    return -sc_floor(-v);
}

/* Rounds any value down into [low, high]. */
static inline int sc_floor_within(double v, int low, int high) {
    v = sc_clamp(v, low, high);
    return low >= 0 ? (int)v : (int)sc_floor(v);
}

static inline sc_vec sc_v(double x, double y) {
    return (sc_vec){x, y};
}
static inline sc_vec sc_add(sc_vec a, sc_vec b) {
    return sc_v(a.x + b.x, a.y + b.y);
}
static inline sc_vec sc_sub(sc_vec a, sc_vec b) {
    return sc_v(a.x - b.x, a.y - b.y);
}
static inline sc_vec sc_neg(sc_vec a) {
    return sc_v(-a.x, -a.y);
}
static inline sc_vec sc_scale(sc_vec a, double k) {
    return sc_v(a.x * k, a.y * k);
}
static inline sc_vec sc_along(sc_vec from, sc_vec path, double t) {
    return sc_add(from, sc_scale(path, t));
}
static inline sc_vec sc_between(sc_vec a, sc_vec b, double t) {
    return sc_along(a, sc_sub(b, a), t);
}
static inline double sc_dot(sc_vec a, sc_vec b) {
    return a.x * b.x + a.y * b.y;
}
/* Positive when b is clockwise of a on screen. */
static inline double sc_cross(sc_vec a, sc_vec b) {
    return a.x * b.y - a.y * b.x;
}
static inline double sc_length(sc_vec a) {
    return sqrt(sc_dot(a, a));
}
static inline bool sc_is_zero(sc_vec a) {
    return a.x == 0 && a.y == 0;
}
static inline bool sc_same(sc_vec a, sc_vec b) {
    return a.x == b.x && a.y == b.y;
}
/* A quarter turn anticlockwise on screen: out of a clockwise hull, given one of its edges. */
static inline sc_vec sc_outward(sc_vec edge) {
    return sc_v(edge.y, -edge.x);
}

/* `turn` is the cosine and sine of an angle. */
static inline sc_vec sc_turned(sc_vec a, sc_vec turn) {
    return sc_v(a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x);
}

/* a must not be zero. */
static inline sc_vec sc_unit(sc_vec a) {
    double length = sc_length(a);
    if (length < 1e-140) { /* the squares underflowed */
        a = sc_scale(a, 1e200);
        length = sc_length(a);
    }
    return sc_v(a.x / length, a.y / length);
}

static inline sc_box sc_box_at(sc_vec point) {
    return (sc_box){point, point};
}
/* Holds nothing. */
static inline sc_box sc_box_nowhere(void) {
    return (sc_box){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
}
static inline sc_vec sc_box_size(sc_box box) {
    return sc_sub(box.max, box.min);
}
static inline sc_box sc_box_shift(sc_box box, sc_vec by) {
    return (sc_box){sc_add(box.min, by), sc_add(box.max, by)};
}

static inline sc_box sc_box_grow(sc_box box, double by) {
    return (sc_box){sc_sub(box.min, sc_v(by, by)), sc_add(box.max, sc_v(by, by))};
}

static inline sc_box sc_box_union(sc_box a, sc_box b) {
    return (sc_box){{sc_min(a.min.x, b.min.x), sc_min(a.min.y, b.min.y)},
                    {sc_max(a.max.x, b.max.x), sc_max(a.max.y, b.max.y)}};
}

static inline sc_box sc_box_shared(sc_box a, sc_box b) {
    return (sc_box){{sc_max(a.min.x, b.min.x), sc_max(a.min.y, b.min.y)},
                    {sc_min(a.max.x, b.max.x), sc_min(a.max.y, b.max.y)}};
}

static inline sc_box sc_box_swept(sc_box box, sc_vec path) {
    return sc_box_union(box, sc_box_shift(box, path));
}

/* Edges count. */
static inline bool sc_boxes_meet(sc_box a, sc_box b) {
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) &
           (b.min.y <= a.max.y);
}

/* The moves that bring a into b, when b is shifted by `offset`. Swapping a and b negates the
   result exactly, which keeps every test symmetric. */
static inline sc_box sc_box_difference(sc_box a, sc_box b, sc_vec offset) {
    return (sc_box){sc_add(sc_sub(b.min, a.max), offset), sc_add(sc_sub(b.max, a.min), offset)};
}

/* How far the origin is inside the box; negative outside. */
static inline double sc_box_depth(sc_box box) {
    return sc_min(sc_min(-box.min.x, box.max.x), sc_min(-box.min.y, box.max.y));
}

/* A range of numbers, empty when from > to. */
typedef struct sc_range {
    double from, to;
} sc_range;

/* The part of `times` in which t * step lies in [low, high]. */
static inline sc_range sc_range_clip(sc_range times, double step, double low, double high) {
    if (step == 0) return low <= 0 && high >= 0 ? times : (sc_range){1, 0};
    double a = low / step, b = high / step;
    return (sc_range){sc_max(times.from, sc_min(a, b)), sc_min(times.to, sc_max(a, b))};
}

/* The times, 0 to 1, at which a point that leaves the origin along `path` is in the box. */
static inline sc_range sc_box_times(sc_box box, sc_vec path) {
    sc_range times = sc_range_clip((sc_range){0, 1}, path.x, box.min.x, box.max.x);
    return sc_range_clip(times, path.y, box.min.y, box.max.y);
}

static inline bool sc_box_on_path(sc_box box, sc_vec path) {
    if (!(box.min.x <= sc_max(0, path.x) && sc_min(0, path.x) <= box.max.x &&
          box.min.y <= sc_max(0, path.y) && sc_min(0, path.y) <= box.max.y))
        return false;
    sc_vec low = sc_v(path.y > 0 ? box.max.x : box.min.x, path.x > 0 ? box.min.y : box.max.y);
    sc_vec high = sc_v(path.y > 0 ? box.min.x : box.max.x, path.x > 0 ? box.max.y : box.min.y);
    return sc_cross(path, low) <= 0 && sc_cross(path, high) >= 0;
}

static inline bool sc_in_range(sc_vec point) {
    return fabs(point.x) <= SC_MAX_COORDINATE && fabs(point.y) <= SC_MAX_COORDINATE;
}

/* Pixels lie symmetrically only about their centres, corners and the middles of their edges. From
   anywhere else a flat floor would seem to tilt, and solid ground to have an outline. */
static inline sc_vec sc_nearest_half_pixel(sc_vec point) {
    return sc_v((double)sc_floor(2 * point.x + 0.5) / 2, (double)sc_floor(2 * point.y + 0.5) / 2);
}

#endif
