/* The pixels of a transformed mask. Each takes the value of the source pixel under its centre.

   source_point is the definition, and costs two divisions. So it is used once for each word, and
   the rest of the word is stepped in fixed point. That is off by far less than DOUBT, and a centre
   that comes so near to the edge of a source pixel goes back to the definition. A word that runs
   along a source row, as in a mirror image, is read whole. */
#include "bits.h"
#include "transform.h"

/* Fixed point has 32 bits after the point. */
#define WHOLE ((int64_t)1 << 32)
#define DOUBT ((int64_t)1 << 14)
/* Below this, coordinates fit, and round by less than a tenth of DOUBT. */
#define LARGEST_STEPPED 0x1p27

/* One coordinate of the source. */
typedef struct source_axis {
    int count;
    bool rises;   /* whether it grows to the right or, failing that, downward */
    int64_t step; /* from one pixel to the next on its right */
    /* With `bias` added, a coordinate whose fraction is at least `doubt` is in its whole part. */
    int64_t bias;
    uint32_t doubt;
} source_axis;

typedef struct sampler {
    const sc_mask *source;
    const sc_transform *transform;
    sc_vec corner, origin;
    source_axis u, v;
    bool can_step;
} sampler;

static sc_vec unmap_vector(const sc_transform *t, sc_vec v) {
    return sc_v(sc_dot(t->turn, v) / t->scale.x, sc_cross(t->turn, v) / t->scale.y);
}

static inline sc_vec source_point(const sampler *s, int x, int y) {
    return sc_add(unmap_vector(s->transform, sc_add(s->corner, sc_v(x + 0.5, y + 0.5))), s->origin);
}

/* A centre that falls on an edge belongs to the pixel that is drawn to its right or below it. */
static int source_pixel(const source_axis *axis, double coordinate) {
    coordinate = sc_clamp(coordinate, -1, axis->count + 1);
    return (int)(axis->rises ? sc_floor(coordinate) : sc_ceil(coordinate) - 1);
}

static uint64_t sample_each(const sampler *s, int x, int y, int count) {
    uint64_t word = 0;
    for (int i = 0; i < count; i++) {
        sc_vec at = source_point(s, x + i, y);
        word |= (uint64_t)sc_mask_get(s->source, source_pixel(&s->u, at.x), source_pixel(&s->v, at.y)) << i;
    }
    return word;
}

static inline bool is_in_doubt(const sampler *s, int64_t u, int64_t v) {
    return (uint32_t)u < s->u.doubt || (uint32_t)v < s->v.doubt;
}

/* Narrows the steps [*from, *to) to those at which a coordinate is in [0, end). */
static inline void clip_steps(int64_t start, int64_t step, int64_t end, int *from, int *to) {
    if (step < 0) start = end - 1 - start, step = -step;
    if (start >= end || start + (*to - 1) * step < 0) {
        *to = 0;
        return;
    }
    if (start < 0) *from = sc_max_int(*from, (int)((double)-start / (double)step));
    if (start + (*to - 1) * step >= end) *to = sc_min_int(*to, (int)((double)(end - start) / (double)step) + 2);
    while (*from < *to && start + *from * step < 0) ++*from;
    while (*from < *to && start + (*to - 1) * step >= end) --*to;
}

/* Steps from the last pixel to the first. False at a doubt. */
static SC_ALWAYS_INLINE bool step_through(const sampler *s, int64_t u, int64_t v, int count, bool is_narrow, uint64_t *pixels) {
    const uint64_t *words = s->source->words;
    int64_t du = s->u.step, dv = s->v.step, stride = is_narrow ? 0 : s->source->stride;
    uint32_t doubt = s->u.doubt;
    uint64_t word = 0;
    for (; count > 0; count--, u -= du, v -= dv) {
        if ((uint32_t)u < doubt || (uint32_t)v < doubt) return false;
        word = 2 * word + ((words[(u >> 38) * stride + (v >> 32)] >> ((u >> 32) & 63)) & 1);
    }
    *pixels = word;
    return true;
}

/* Up to 64 pixels of row y from x on, in the low bits. The other bits may hold anything. */
static uint64_t sample_word(const sampler *s, int x, int y, int count) {
    if (!s->can_step) return sample_each(s, x, y, count);
    sc_vec at = source_point(s, x, y);
    int64_t u = (int64_t)(at.x * (double)WHOLE) + s->u.bias, du = s->u.step;
    int64_t v = (int64_t)(at.y * (double)WHOLE) + s->v.bias, dv = s->v.step;
    if (dv == 0 && (du == WHOLE || du == -WHOLE) && !is_in_doubt(s, u, v)) {
        int column = (int)(u >> 32), row = (int)(v >> 32);
        return du > 0 ? sc_mask_read(s->source, column, row) : sc_bits_reverse(sc_mask_read(s->source, column - 63, row));
    }
    /* A doubt at the source's near edges is inside it, given the bias. One at the far edges is not. */
    int from = 0, to = count;
    int64_t width = s->u.count * WHOLE + s->u.doubt, height = s->v.count * WHOLE + s->v.doubt;
    clip_steps(u, du, width, &from, &to);
    if (from < to) clip_steps(v, dv, height, &from, &to);
    if (from >= to) return 0;
    u += (to - 1) * du;
    v += (to - 1) * dv;
    uint64_t word = 0;
    bool is_sure = s->source->strips == 1 ? step_through(s, u, v, to - from, true, &word)
                                          : step_through(s, u, v, to - from, false, &word);
    return (is_sure ? word : sample_each(s, x + from, y, to - from)) << from;
}

static bool is_short_fraction(sc_vec v) {
    v = sc_scale(v, 1 << 12);
    return (double)sc_floor(v.x) == v.x && (double)sc_floor(v.y) == v.y;
}

static void plan_steps(sampler *s, const sc_shape *shape, sc_vec right) {
    const sc_transform *t = s->transform;
    double reach = fabs(s->corner.x) + fabs(s->corner.y) + shape->size.x + shape->size.y + 64;
    s->can_step = reach / sc_min(fabs(t->scale.x), fabs(t->scale.y)) + fabs(s->origin.x) + fabs(s->origin.y) < LARGEST_STEPPED &&
                  fabs(t->scale.x) + fabs(t->scale.y) < LARGEST_STEPPED;
    if (!s->can_step) return;
    s->u.step = (int64_t)(right.x * (double)WHOLE);
    s->v.step = (int64_t)(right.y * (double)WHOLE);
    /* Quarter turns and powers of two round nothing, so an edge is known for one. */
    bool is_exact = fabs(t->turn.x) + fabs(t->turn.y) == 1 && t->turn.x * t->turn.y == 0 && is_short_fraction(s->origin) &&
                    is_short_fraction(t->scale) && is_short_fraction(sc_v(1 / t->scale.x, 1 / t->scale.y));
    s->u.doubt = s->v.doubt = is_exact ? 0 : 2 * DOUBT;
    s->u.bias = is_exact ? -!s->u.rises : DOUBT;
    s->v.bias = is_exact ? -!s->v.rises : DOUBT;
}

void sc_resample(sc_shape *shape, const sc_shape *source, const sc_transform *transform, sc_area area) {
    sc_mask *mask = shape->mask;
    area = sc_area_shared(area, sc_mask_area(mask));
    if (sc_area_is_empty(area) || sc_transform_flattens(transform)) return;
    sc_vec right = unmap_vector(transform, sc_v(1, 0)), down = unmap_vector(transform, sc_v(0, 1));
    sampler s = {.source = source->mask,
                 .transform = transform,
                 .corner = shape->bounds.min,
                 .origin = sc_sub(transform->origin, source->bounds.min),
                 .u = {.count = source->mask->width, .rises = right.x > 0 || (right.x == 0 && down.x > 0)},
                 .v = {.count = source->mask->height, .rises = right.y > 0 || (right.y == 0 && down.y > 0)}};
    plan_steps(&s, shape, right);
    for (int x = area.x0; x < area.x1; x = (x | 63) + 1) {
        int first = x & 63, count = sc_min_int(area.x1 - x, 64 - first);
        uint64_t *rows = sc_mask_strip(mask, x >> 6), columns = sc_bits_range(first, first + count);
        for (int y = area.y0; y < area.y1; y++)
            rows[y] = (rows[y] & ~columns) | ((sample_word(&s, x, y, count) << first) & columns);
    }
    sc_mask_edited(mask, area);
}
