/* Cuts a polygon into convex pieces, using only its own points. It may wind either way, repeat
   points and touch itself. */
#ifndef SC_POLYGON_H
#define SC_POLYGON_H

#include "shape.h"

typedef struct sc_polygon_plan {
    int piece_count, point_count; /* what the figure's storage must hold */
    /* When it crosses itself: the ends of two crossing edges, among the given points. The first
       is -1 when they cross at one of the points. */
    int crossing[4];
    sc_box bounds;
    struct sc_polygon_corner *corners;
    struct sc_polygon_edge *edges;
    sc_vec *hull;
    int *queue;
    int corner_count, edge_count;
} sc_polygon_plan;

size_t sc_polygon_scratch_size(int count);
/* False when the outline crosses itself. The plan points into `scratch`. */
bool sc_polygon_make_plan(sc_polygon_plan *plan, const sc_vec *points, int count, void *scratch);
void sc_polygon_init(sc_shape *shape, sc_polygon_plan *plan, void *storage);

#endif
