/* Turns any shape into the pixels whose centres it holds. */
#ifndef SC_PAINT_H
#define SC_PAINT_H

#include "shape.h"

/* Gets the pixels [from, to) of row y. Spans come in no order, and may overlap. */
typedef void sc_span_visitor(void *context, int y, int from, int to);

/* Visits the pixels of `area` whose centres are in the brush, shifted by `at`. Whether a pixel is
   visited does not depend on the area that holds it. */
void sc_visit_spans(const sc_shape *brush, sc_vec at, sc_area area, sc_span_visitor *visit,
                    void *context);

/* Clears the pixels that sc_mask_paint would not reach, and counts those that changed. The brush
   must not be the mask, nor have it for a tile. */
int64_t sc_mask_intersect(sc_shape *mask, const sc_shape *brush, sc_vec at);

#endif
