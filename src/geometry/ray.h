/* What rays need beyond sc_raycast and sc_piece_raycast. */
#ifndef SC_RAY_H
#define SC_RAY_H

#include "collide.h"

/* Where a ray's whole line enters and leaves a piece. */
typedef struct sc_crossing {
    sc_ray_entry entry;
    double leaves;
    sc_vec exit_normal; /* of any length */
} sc_crossing;

/* `path` is not zero. */
bool sc_piece_crossing(const sc_piece *piece, sc_vec from, sc_vec path, sc_crossing *line);
/* The part of that which sc_piece_raycast reports. */
bool sc_crossing_entry(const sc_piece *piece, const sc_crossing *line, sc_vec from, sc_vec path,
                       sc_ray_entry *entry);
/* Whether the ray starts within SC_ROUNDING of the face by which it leaves the piece. */
bool sc_crossing_is_departure(const sc_crossing *line, sc_vec path);
/* The corners with which a sharp piece touches the line from one side: clockwise for 1, and
   anticlockwise for -1. Gives their number. */
int sc_piece_grazes(const sc_piece *piece, sc_vec from, sc_vec path, int side, sc_vec touching[2]);

/* When a ray that hits a shape at `t` first leaves it; at most 1. It is in the shape's frame. */
double sc_ray_exit(const sc_shape *shape, sc_vec from, sc_vec path, double t);

#endif
