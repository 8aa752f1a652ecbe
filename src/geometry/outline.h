/* The line between a shape's inside and its outside, for drawing. It has no inner seams. */
#ifndef SC_OUTLINE_H
#define SC_OUTLINE_H

#include "shape.h"

typedef struct sc_outline sc_outline;

/* To carry more, make this the first member of a larger struct. */
struct sc_outline {
    const sc_shape *shape;
    sc_box view;      /* in the shape's frame; lines are cut to it */
    double tolerance; /* how far outside a curve its lines may run; more than 0 */
    /* Lines run clockwise round the solid, in no particular order. This must not edit the shape. */
    void (*line)(sc_outline *outline, sc_vec from, sc_vec to);
};

/* The work is in proportion to the part of the shape that is in view. Nothing is held meanwhile,
   so `line` may leave by longjmp. */
void sc_outline_trace(sc_outline *outline);

#endif
