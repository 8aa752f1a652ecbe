/* Draws any shape into a mask. */
#include "search.h"

typedef struct painter {
    sc_search search;
    sc_mask *mask;
    sc_area changed_area;
    int64_t changed;
    bool solid;
} painter;

/* A span holds the row's solid part and little more, and the piece itself settles its ends. */
static void paint_row(painter *self, const sc_piece *piece, sc_vec offset, int y) {
    double height = y + 0.5 - offset.y;
    sc_range span = sc_piece_span(piece, height - SC_EPSILON, height + SC_EPSILON);
    int from = sc_floor_within(span.from + offset.x - 0.5, 0, self->mask->width);
    int to = sc_floor_within(span.to + offset.x + 1.5, 0, self->mask->width);
    while (from < to && !sc_piece_contains(piece, sc_v(from + 0.5 - offset.x, height))) from++;
    while (from < to && !sc_piece_contains(piece, sc_v(to - 0.5 - offset.x, height))) to--;
    int changed = sc_mask_write_span(self->mask, y, from, to, self->solid);
    if (!changed) return;
    sc_area *area = &self->changed_area;
    *area = (sc_area){sc_min_int(area->x0, from), sc_min_int(area->y0, y), sc_max_int(area->x1, to),
                      sc_max_int(area->y1, y + 1)};
    self->changed += changed;
}

static bool paint_piece(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                        const sc_part *b) {
    (void)a, (void)b;
    painter *self = (painter *)search;
    sc_box bounds = sc_box_shift(pair->b->bounds, pair->offset);
    int end = sc_floor_within(bounds.max.y + 1, 0, self->mask->height);
    for (int y = sc_floor_within(bounds.min.y, 0, self->mask->height); y < end; y++)
        paint_row(self, pair->b, pair->offset, y);
    return true;
}

int64_t sc_mask_paint(sc_shape *mask, const sc_shape *brush, sc_vec at, bool solid) {
    sc_piece box = sc_piece_box((sc_box){{0, 0}, mask->size});
    sc_shape canvas = sc_shape_of_piece(&box);
    painter self = {
        {.a = &canvas, .b = brush, .offset = sc_sub(at, mask->bounds.min), .visit = paint_piece},
        mask->mask,
        {mask->mask->width, mask->mask->height, 0, 0},
        0,
        solid};
    sc_search_run(&self.search);
    sc_mask_edited(mask->mask, self.changed_area);
    return self.changed;
}
