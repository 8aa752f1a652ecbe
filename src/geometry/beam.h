/* What an eye sees within a narrow angle: for each direction, the nearest wall so far.

   The view around the eye is four quarters, each turned so that it looks along +x. There a
   direction is its slope y / x, from -1 to 1, and a beam is a range of slopes. The beam is cut
   into spans, each of which shows one wall or nothing. */
#ifndef SC_BEAM_H
#define SC_BEAM_H

#include "shape.h"

enum { SC_BEAM_SPANS = 96 };

typedef enum sc_sight { SC_SEES_NOTHING, SC_SEES_WALL, SC_SEES_OWN_WALL } sc_sight;

/* A straight wall in the quarter's frame. The eye's own wall is one that it stands on or in. */
typedef struct sc_wall {
    sc_sight sight;
    sc_vec ends[2];  /* clockwise */
    sc_range slopes; /* at which those ends are shown */
    sc_vec plane;    /* along a slope s, 1 / x on the wall is plane.x + s * plane.y */
} sc_wall;

typedef struct sc_span {
    double from; /* it ends where the next starts */
    sc_wall wall;
} sc_span;

typedef struct sc_beam {
    int quarter; /* clockwise turns from +x */
    double radius;
    sc_range slopes;
    int count;
    uint64_t pieces_read;             /* over all its beginnings */
    sc_span spans[SC_BEAM_SPANS + 1]; /* one more holds the end */
} sc_beam;

static inline sc_vec sc_turn_quarters(sc_vec v, int quarters) {
    if (quarters & 1) v = sc_v(-v.y, v.x);
    return quarters & 2 ? sc_neg(v) : v;
}

void sc_beam_begin(sc_beam *beam, int quarter, sc_range slopes, double radius);
/* Whether a shape, shifted by `offset` from the eye, may reach into the beam. */
bool sc_beam_meets(const sc_beam *beam, const sc_shape *shape, sc_vec offset);
/* Adds such a shape. Corners closer than `rounding` are one. False when the spans run out, which
   they never do in the thinnest of beams. */
bool sc_beam_add(sc_beam *beam, const sc_shape *shape, sc_vec offset, double rounding);
/* Whether adding it would change nothing. */
bool sc_beam_hides(sc_beam *beam, const sc_shape *shape, sc_vec offset, double rounding);
bool sc_beam_is_thinnest(sc_range slopes);
/* The point of a wall along a slope. */
sc_vec sc_wall_point(const sc_wall *wall, double slope);

#endif
