/* The shortest move, in any direction, that takes a shape out of another. */
#ifndef SC_FREE_PLACE_H
#define SC_FREE_PLACE_H

#include "collide.h"

typedef enum sc_place_result { SC_PLACE_FOUND, SC_PLACE_NONE, SC_PLACE_UNKNOWN } sc_place_result;

/* Finds the shortest move of a, below `limit`, that ends its overlap with b; only a move along an
   axis may be shorter. When the search gives up, `move` is its best guess, or zero. */
sc_place_result sc_nearest_free_place(const sc_shape *a, const sc_shape *b, sc_vec offset,
                                      double limit, sc_vec *move);

#endif
