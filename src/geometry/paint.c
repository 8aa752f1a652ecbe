#include "paint.h"
#include "bits.h"
#include "search.h"

typedef struct span_search {
    sc_search search;
    sc_area area;
    sc_span_visitor *visit;
    void *context;
} span_search;

/* A span holds the row's solid part and little more, and the piece itself settles its ends. */
static void visit_row_span(const span_search *self, const sc_piece *piece, sc_vec offset, int y) {
    double height = y + 0.5 - offset.y;
    sc_range span = sc_piece_span(piece, height - SC_EPSILON, height + SC_EPSILON);
    int from = sc_floor_within(span.from + offset.x - 0.5, self->area.x0, self->area.x1);
    int to = sc_floor_within(span.to + offset.x + 1.5, self->area.x0, self->area.x1);
    while (from < to && !sc_piece_contains(piece, sc_v(from + 0.5 - offset.x, height))) from++;
    while (from < to && !sc_piece_contains(piece, sc_v(to - 0.5 - offset.x, height))) to--;
    if (from < to) self->visit(self->context, y, from, to);
}

static bool visit_piece_spans(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                              const sc_part *b) {
    (void)a, (void)b;
    const span_search *self = (span_search *)search;
    sc_box bounds = sc_box_shift(pair->b->bounds, pair->offset);
    int end = sc_floor_within(bounds.max.y + 1, self->area.y0, self->area.y1);
    for (int y = sc_floor_within(bounds.min.y, self->area.y0, self->area.y1); y < end; y++)
        visit_row_span(self, pair->b, pair->offset, y);
    return true;
}

void sc_visit_spans(const sc_shape *brush, sc_vec at, sc_area area, sc_span_visitor *visit,
                    void *context) {
    sc_piece box = sc_piece_box((sc_box){{area.x0, area.y0}, {area.x1, area.y1}});
    sc_shape canvas = sc_shape_of_piece(&box);
    span_search self = {
        .search = {.a = &canvas, .b = brush, .offset = at, .visit = visit_piece_spans},
        .area = area,
        .visit = visit,
        .context = context,
    };
    sc_search_run(&self.search);
}

/* An edit of a mask, and what it has changed so far. */
typedef struct mask_stroke {
    sc_mask *mask;
    bool solid;
    sc_area area;
    int64_t changed;
} mask_stroke;

static mask_stroke begin_stroke(sc_mask *mask, bool solid) {
    return (mask_stroke){
        .mask = mask, .solid = solid, .area = {.x0 = mask->width, .y0 = mask->height}};
}

static void note_changed(mask_stroke *stroke, int y, int from, int to, int changed) {
    if (!changed) return;
    stroke->area = sc_area_union(stroke->area, (sc_area){from, y, to, y + 1});
    stroke->changed += changed;
}

static int64_t end_stroke(const mask_stroke *stroke) {
    sc_mask_edited(stroke->mask, stroke->area);
    return stroke->changed;
}

static void stroke_span(void *context, int y, int from, int to) {
    mask_stroke *stroke = context;
    note_changed(stroke, y, from, to, sc_mask_write_span(stroke->mask, y, from, to, stroke->solid));
}

int64_t sc_mask_paint(sc_shape *mask, const sc_shape *brush, sc_vec at, bool solid) {
    mask_stroke stroke = begin_stroke(mask->mask, solid);
    sc_visit_spans(brush, sc_sub(at, mask->bounds.min), sc_mask_area(mask->mask), stroke_span,
                   &stroke);
    return end_stroke(&stroke);
}

/* What is outside a brush is known only when all its spans are in. They are gathered for one patch
   of the mask at a time, which fits on the stack. */
enum { STENCIL_STRIPS = 8, STENCIL_ROWS = 64 };

typedef struct stencil_patch {
    sc_area area; /* it starts on a strip's edge */
    uint64_t words[STENCIL_STRIPS][STENCIL_ROWS];
} stencil_patch;

static void stencil_span(void *context, int y, int from, int to) {
    stencil_patch *patch = context;
    for (int x = from; x < to; x = (x | 63) + 1)
        patch->words[(x - patch->area.x0) >> 6][y - patch->area.y0] |=
            sc_bits_range(x & 63, to - (x & ~63));
}

static void intersect_patch(mask_stroke *stroke, sc_area area, const sc_shape *brush, sc_vec at) {
    stencil_patch patch = {.area = area};
    sc_visit_spans(brush, at, area, stencil_span, &patch);
    for (int x = area.x0; x < area.x1; x += 64) {
        uint64_t *rows = sc_mask_strip(stroke->mask, x >> 6);
        for (int y = area.y0; y < area.y1; y++) {
            uint64_t outside = rows[y] & ~patch.words[(x - area.x0) >> 6][y - area.y0];
            if (!outside) continue;
            rows[y] ^= outside;
            note_changed(stroke, y, x + sc_bits_lowest(outside), x + sc_bits_highest(outside) + 1,
                         sc_bits_count(outside));
        }
    }
}

int64_t sc_mask_intersect(sc_shape *mask, const sc_shape *brush, sc_vec at) {
    mask_stroke stroke = begin_stroke(mask->mask, false);
    sc_area whole = sc_mask_area(mask->mask);
    for (int x = 0; x < whole.x1; x += 64 * STENCIL_STRIPS) {
        for (int y = 0; y < whole.y1; y += STENCIL_ROWS) {
            sc_area area =
                sc_area_shared(whole, (sc_area){x, y, x + 64 * STENCIL_STRIPS, y + STENCIL_ROWS});
            if (sc_mask_any(mask->mask, area))
                intersect_patch(&stroke, area, brush, sc_sub(at, mask->bounds.min));
        }
    }
    return end_stroke(&stroke);
}
