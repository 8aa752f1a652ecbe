/* The pixels of a transformed mask. Each takes the value of the source pixel under its centre.

   source_point is the definition, and costs two divisions. So it is used once for each patch of
   64 by 64 pixels, and the rest of the patch is stepped in fixed point. That is off by far less
   than DOUBT, and a row with a centre so near to the edge of a source pixel goes back to the
   definition. A row that runs along a source row, as in a mirror image, is read as one word. */
#include "bits.h"
#include "transform.h"

/* Fixed point has 32 bits after the point. */
#define WHOLE ((int64_t)1 << 32)
#define DOUBT ((int64_t)1 << 14)
/* Below this, coordinates fit, and round by less than a tenth of DOUBT. */
#define LARGEST_STEPPED 0x1p27

enum { PATCH_SIDE = 64 };

/* One coordinate of the source. */
typedef struct source_axis {
    int count;
    bool rises;          /* whether it grows to the right or, failing that, downward */
    int64_t right, down; /* from one pixel to the next */
    uint64_t end;        /* of what is in the source, or in doubt at its edge */
    int64_t bias;        /* with this added, the whole part is the pixel, unless it is in doubt */
} source_axis;

typedef struct sampler {
    const sc_mask *source;
    const sc_transform *transform;
    sc_vec corner, origin;
    source_axis u, v;
    uint32_t doubt; /* a fraction below this is in doubt */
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

/* Up to 64 pixels of row y from x on, in the low bits. */
static uint64_t sample_each(const sampler *s, int x, int y, int count) {
    uint64_t word = 0;
    for (int i = 0; i < count; i++) {
        sc_vec at = source_point(s, x + i, y);
        bool solid = sc_mask_get(s->source, source_pixel(&s->u, at.x), source_pixel(&s->v, at.y));
        word |= (uint64_t)solid << i;
    }
    return word;
}

static int64_t to_fixed(double value) {
    return (int64_t)(value * (double)WHOLE);
}

static inline bool is_near_source(const sampler *s, int64_t u, int64_t v) {
    return (uint64_t)u < s->u.end && (uint64_t)v < s->v.end;
}

static inline bool passes_by(const source_axis *axis, int64_t first, int64_t last) {
    return (first & last) < 0 || (first >= (int64_t)axis->end && last >= (int64_t)axis->end);
}

/* Steps from the last pixel to the first. False at a doubt. */
static SC_ALWAYS_INLINE bool step_through(const sampler *s, int64_t u, int64_t v, int count,
                                          int64_t stride, uint64_t *pixels) {
    const uint64_t *words = s->source->words;
    int64_t du = s->u.right, dv = s->v.right;
    uint32_t doubt = s->doubt;
    uint64_t word = 0;
    for (; count > 0; count--, u -= du, v -= dv) {
        if ((uint32_t)u < doubt || (uint32_t)v < doubt) return false;
        word = 2 * word + ((words[(u >> 38) * stride + (v >> 32)] >> ((u >> 32) & 63)) & 1);
    }
    *pixels = word;
    return true;
}

/* As sample_each, given the first pixel's place in the source. The high bits may hold anything. */
static inline uint64_t sample_stepping(const sampler *s, int x, int y, int count, int64_t u,
                                       int64_t v) {
    const sc_mask *source = s->source;
    int64_t du = s->u.right, dv = s->v.right;
    if (dv == 0 && (du == WHOLE || du == -WHOLE) && (uint32_t)u >= s->doubt &&
        (uint32_t)v >= s->doubt) {
        int column = (int)(u >> 32), row = (int)(v >> 32);
        return du > 0 ? sc_mask_read(source, column, row)
                      : sc_bits_reverse(sc_mask_read(source, column - 63, row));
    }
    int from = 0, to = count;
    int64_t last_u = u + (count - 1) * du, last_v = v + (count - 1) * dv;
    if (passes_by(&s->u, u, last_u) || passes_by(&s->v, v, last_v)) return 0;
    for (; !is_near_source(s, u, v); u += du, v += dv)
        if (++from == to) return 0;
    for (u = last_u, v = last_v; !is_near_source(s, u, v); u -= du, v -= dv) to--;
    uint64_t word = 0;
    bool is_sure = source->strips == 1 ? step_through(s, u, v, to - from, 0, &word)
                                       : step_through(s, u, v, to - from, source->stride, &word);
    return (is_sure ? word : sample_each(s, x + from, y, to - from)) << from;
}

/* The patch lies in one strip. */
static void sample_patch(const sampler *s, sc_mask *mask, sc_area patch) {
    int x = patch.x0, first = x & 63, count = patch.x1 - x;
    uint64_t *rows = sc_mask_strip(mask, x >> 6), columns = sc_bits_range(first, first + count);
    sc_vec at = s->can_step ? source_point(s, x, patch.y0) : sc_v(0, 0);
    int64_t u = to_fixed(at.x) + s->u.bias, v = to_fixed(at.y) + s->v.bias;
    for (int y = patch.y0; y < patch.y1; y++, u += s->u.down, v += s->v.down) {
        uint64_t word =
            s->can_step ? sample_stepping(s, x, y, count, u, v) : sample_each(s, x, y, count);
        rows[y] = (rows[y] & ~columns) | ((word << first) & columns);
    }
}

static bool is_short_fraction(sc_vec v) {
    v = sc_scale(v, 1 << 12);
    return (double)sc_floor(v.x) == v.x && (double)sc_floor(v.y) == v.y;
}

/* Quarter turns and powers of two round nothing, so an edge is known for one. */
static bool rounds_nothing(const sampler *s) {
    const sc_transform *t = s->transform;
    return t->turn.x * t->turn.y == 0 && fabs(t->turn.x + t->turn.y) == 1 &&
           is_short_fraction(s->origin) && is_short_fraction(t->scale) &&
           is_short_fraction(sc_v(1 / t->scale.x, 1 / t->scale.y));
}

static source_axis plan_axis(const sampler *s, int count, double right, double down) {
    source_axis axis = {.count = count, .rises = right > 0 || (right == 0 && down > 0)};
    if (!s->can_step) return axis;
    axis.right = to_fixed(right);
    axis.down = to_fixed(down);
    axis.end = (uint64_t)(count * WHOLE + s->doubt);
    axis.bias = s->doubt > 0 ? DOUBT : -(int64_t)!axis.rises;
    return axis;
}

static void plan_steps(sampler *s, sc_vec size) {
    const sc_transform *t = s->transform;
    sc_vec scale = sc_v(fabs(t->scale.x), fabs(t->scale.y));
    double reach = fabs(s->corner.x) + fabs(s->corner.y) + size.x + size.y + PATCH_SIDE;
    double farthest = reach / sc_min(scale.x, scale.y) + fabs(s->origin.x) + fabs(s->origin.y);
    s->can_step = sc_max(farthest, scale.x + scale.y) < LARGEST_STEPPED;
    s->doubt = s->can_step && rounds_nothing(s) ? 0 : 2 * DOUBT;
    sc_vec right = unmap_vector(t, sc_v(1, 0)), down = unmap_vector(t, sc_v(0, 1));
    s->u = plan_axis(s, s->source->width, right.x, down.x);
    s->v = plan_axis(s, s->source->height, right.y, down.y);
}

void sc_resample(sc_shape *shape, const sc_shape *source, const sc_transform *transform,
                 sc_area area) {
    sc_mask *mask = shape->mask;
    area = sc_area_shared(area, sc_mask_area(mask));
    if (sc_area_is_empty(area) || sc_transform_flattens(transform) ||
        sc_area_is_empty(sc_mask_area(source->mask)))
        return;
    sampler s = {.source = source->mask,
                 .transform = transform,
                 .corner = shape->bounds.min,
                 .origin = sc_sub(transform->origin, source->bounds.min)};
    plan_steps(&s, shape->size);
    for (int x = area.x0; x < area.x1; x = (x | 63) + 1)
        for (int y = area.y0; y < area.y1; y += PATCH_SIDE)
            sample_patch(&s, mask,
                         sc_area_shared(area, (sc_area){x, y, (x | 63) + 1, y + PATCH_SIDE}));
    sc_mask_edited(mask, area);
}
