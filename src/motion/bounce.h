/* One impact during an advance: which way its surface faces, and the velocities after it. */
#ifndef SC_BOUNCE_H
#define SC_BOUNCE_H

#include "mover.h"

/* The velocity that an impact on an immovable body would leave, with no rebound or friction. */
sc_vec sc_landing_velocity(sc_body *mover, sc_body *other, const sc_hit *hit);

/* Bounces the mover, which has been carried to the time `hit->t`; the other too, if `both`. The
   foreseen normal is replaced by the one that acted. False when memory runs out. */
bool sc_bounce(sc_body *mover, sc_body *other, bool both, double dt, sc_hit *hit);

/* A segment that moves lengthwise can slip between two bodies and overlap neither. Finds the first
   such seam in the still scenery on the mover's path, and returns one of its bodies, or NULL.
   The mover is at its clock, and the hit's point is on it there. */
sc_body *sc_first_seam(sc_body *mover, sc_vec path, sc_hit *hit);

#endif
