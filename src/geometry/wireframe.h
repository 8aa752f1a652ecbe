/* The line between a shape's inside and its outside, for drawing. It has no inner seams. */
#ifndef SC_WIREFRAME_H
#define SC_WIREFRAME_H

#include "shape.h"

typedef struct sc_wireframe sc_wireframe;

/* To carry more, make this the first member of a larger struct. */
struct sc_wireframe {
    const sc_shape *shape;
    sc_box view;      /* in the shape's frame; lines are cut to it */
    double tolerance; /* how far outside a curve its lines may run; more than 0 */
    /* Lines run clockwise round the solid, in no particular order. This must not edit the shape. */
    void (*line)(sc_wireframe *outline, sc_vec from, sc_vec to);
    /* Both are an sc_side. `one_way` is the whole shape's, and overrules its tiles'. The trace sets
       `side` to that of the line; a segment runs as if it had a solid behind it, seen from there.
     */
    uint8_t one_way, side;
};

/* The work is in proportion to the part of the shape that is in view. Nothing is held meanwhile,
   so `line` may leave by longjmp. */
void sc_wireframe_trace(sc_wireframe *outline);

#endif
