#include "transform.h"
#include "bits.h"

static sc_vec map_vector(const sc_transform *t, sc_vec v) {
    v = sc_v(v.x * t->scale.x, v.y * t->scale.y);
    return sc_v(v.x * t->turn.x - v.y * t->turn.y, v.x * t->turn.y + v.y * t->turn.x);
}

static sc_vec map_point(const sc_transform *t, sc_vec point) {
    return map_vector(t, sc_sub(point, t->origin));
}

static inline sc_range scaled_range(double from, double to, double factor) {
    return (sc_range){sc_min(from * factor, to * factor), sc_max(from * factor, to * factor)};
}

/* Rounding keeps order, so this is exactly the box round the four mapped corners. */
static inline sc_box map_box(const sc_transform *t, sc_box box) {
    box = sc_box_shift(box, sc_neg(t->origin));
    double x0 = box.min.x * t->scale.x, x1 = box.max.x * t->scale.x;
    double y0 = box.min.y * t->scale.y, y1 = box.max.y * t->scale.y;
    sc_range xx = scaled_range(x0, x1, t->turn.x), xy = scaled_range(x0, x1, t->turn.y);
    sc_range yx = scaled_range(y0, y1, t->turn.x), yy = scaled_range(y0, y1, t->turn.y);
    return (sc_box){{xx.from - yy.to, xy.from + yx.from}, {xx.to - yy.from, xy.to + yx.to}};
}

static bool keeps_axes(const sc_transform *t) {
    return t->turn.x == 0 || t->turn.y == 0;
}

static inline sc_area pixels_covering(sc_box box) {
    box = sc_box_grow(box, -SC_ROUNDING);
    return (sc_area){(int)sc_floor(box.min.x), (int)sc_floor(box.min.y), (int)sc_ceil(box.max.x),
                     (int)sc_ceil(box.max.y)};
}

sc_transform_fault sc_transform_check(const sc_shape *source, const sc_transform *transform) {
    sc_box bounds = map_box(transform, source->bounds);
    if (!sc_in_range(bounds.min) || !sc_in_range(bounds.max)) return SC_TRANSFORM_TOO_FAR;
    sc_area area = pixels_covering(bounds);
    bool too_many = (int64_t)(area.x1 - area.x0) * (area.y1 - area.y0) > SC_MAX_MASK_PIXELS;
    return source->kind == SC_MASK && too_many ? SC_TRANSFORM_TOO_MANY_PIXELS : SC_TRANSFORM_OK;
}

size_t sc_transformed_storage_size(const sc_shape *source, const sc_transform *transform) {
    if (sc_is_figure(source))
        return sc_figure_storage_size(source->figure.piece_count, source->figure.point_count);
    sc_area area = pixels_covering(map_box(transform, source->bounds));
    return sc_mask_shape_storage_size(area.x1 - area.x0, area.y1 - area.y0);
}

size_t sc_turning_storage_size(const sc_shape *source, const sc_transform *transform) {
    size_t needed = sc_transformed_storage_size(source, transform);
    sc_vec size =
        sc_v(fabs(source->size.x * transform->scale.x), fabs(source->size.y * transform->scale.y));
    /* The box is largest at an eighth of a turn, and never longer than the diagonal. */
    double side = (size.x + size.y) * 0.7072 + 3, diagonal = sc_length(size) + 3;
    if (sc_is_figure(source) || side * side > SC_MAX_MASK_PIXELS ||
        (diagonal > 1024 && keeps_axes(transform)))
        return needed;
    size_t turning = sc_mask_shape_storage_size((int)side, (int)side) +
                     sc_mask_storage_size(64, (int)diagonal) +
                     sc_mask_storage_size((int)diagonal, 1);
    return turning > needed ? turning : needed;
}

static void add_transformed(sc_shape *shape, const sc_piece *source, const sc_transform *t) {
    sc_piece piece = *source;
    if (sc_piece_is_box(source) && keeps_axes(t)) {
        piece.bounds = map_box(t, source->bounds);
        sc_figure_add(shape, &piece);
        return;
    }
    if (!source->stretched && (source->radius == 0 || fabs(t->scale.x) == fabs(t->scale.y))) {
        piece.radius *= fabs(t->scale.x);
    } else {
        piece.axes[0] =
            map_vector(t, source->stretched ? source->axes[0] : sc_v(source->radius, 0));
        piece.axes[1] =
            map_vector(t, source->stretched ? source->axes[1] : sc_v(0, source->radius));
        piece.stretched = true;
        piece.radius = 0;
    }
    sc_vec corners[4], *points = sc_figure_next_points(shape);
    const sc_vec *hull = sc_piece_hull(source, corners);
    /* A flip would turn the hull anticlockwise. */
    bool flips = (t->scale.x < 0) != (t->scale.y < 0);
    for (int i = 0; i < piece.count; i++)
        points[i] = map_point(t, hull[flips ? piece.count - 1 - i : i]);
    piece.points = points;
    sc_figure_add(shape, &piece);
}

static sc_kind transformed_kind(sc_kind kind, const sc_transform *t) {
    if (kind == SC_RECT && !keeps_axes(t)) return SC_POLYGON;
    return kind == SC_CIRCLE && fabs(t->scale.x) != fabs(t->scale.y) ? SC_ELLIPSE : kind;
}

void sc_transformed_begin(sc_shape *shape, const sc_shape *source, const sc_transform *transform,
                          void *storage) {
    sc_box bounds = map_box(transform, source->bounds);
    if (source->kind == SC_MASK) {
        sc_mask_shape_begin(shape, pixels_covering(bounds), storage, source->mask->kernels);
        double scale = sc_max(fabs(transform->scale.x), fabs(transform->scale.y));
        shape->grain = (uint8_t)sc_ceil(sc_clamp(scale * source->grain, 1, SC_MAX_GRAIN));
        return;
    }
    const sc_figure *figure = &source->figure;
    sc_figure_begin(shape, transformed_kind(source->kind, transform), figure->piece_count, storage);
    for (int i = 0; i < figure->piece_count && !sc_transform_flattens(transform); i++)
        add_transformed(shape, &figure->pieces[i], transform);
    shape->bounds = bounds;
    sc_figure_measure(shape);
}

void sc_transformed_init(sc_shape *shape, const sc_shape *source, const sc_transform *transform,
                         void *storage) {
    sc_transformed_begin(shape, source, transform, storage);
    if (source->kind != SC_MASK) return;
    sc_mask_shape_finish(shape);
    sc_resample(shape, source, transform, sc_mask_area(shape->mask));
}

/* The first and last solid pixel of each word give the mask's extent in any direction. */
sc_box sc_transformed_solid_bounds(const sc_shape *source, const sc_transform *transform) {
    const sc_mask *mask = source->mask;
    sc_vec right = map_vector(transform, sc_v(1, 0)), down = map_vector(transform, sc_v(0, 1));
    sc_box corners = sc_box_nowhere();
    for (int strip = 0; strip < mask->strips; strip++) {
        const uint64_t *rows = sc_mask_strip(mask, strip);
        for (int y = 0; y < mask->height; y++) {
            if (!rows[y]) continue;
            sc_vec start = sc_scale(down, y);
            sc_vec first = sc_along(start, right, 64 * strip + sc_bits_lowest(rows[y]));
            sc_vec last = sc_along(start, right, 64 * strip + sc_bits_highest(rows[y]));
            corners = sc_box_union(corners, sc_box_union(sc_box_at(first), sc_box_at(last)));
        }
    }
    sc_box pixel = map_box(transform, sc_box_shift((sc_box){{0, 0}, {1, 1}}, source->bounds.min));
    return (sc_box){sc_add(corners.min, pixel.min), sc_add(corners.max, pixel.max)};
}

void sc_transformed_refresh(sc_shape *shape, const sc_shape *source, const sc_transform *transform,
                            uint64_t first_edit) {
    const sc_mask *mask = source->mask;
    if (mask->edit_count - first_edit > mask->edits_kept) {
        sc_resample(shape, source, transform, sc_mask_area(shape->mask));
        return;
    }
    for (uint64_t n = first_edit; n < mask->edit_count; n++) {
        sc_area edit = mask->edits[n % mask->edits_kept];
        sc_box box =
            map_box(transform, sc_box_shift((sc_box){{edit.x0, edit.y0}, {edit.x1, edit.y1}},
                                            source->bounds.min));
        sc_resample(shape, source, transform,
                    pixels_covering(sc_box_shift(box, sc_neg(shape->bounds.min))));
    }
}
