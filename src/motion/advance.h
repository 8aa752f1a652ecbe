/* Carries bodies along their velocities, and bounces those that have a mass. */
#ifndef SC_ADVANCE_H
#define SC_ADVANCE_H

#include "../world/world.h"

/* A failure leaves every body where it was at one moment of the step, perhaps the first. */
sc_status sc_world_advance(sc_world *world, double dt);
/* Advances, then begins a dispatch, which can often reuse the advance's search for pairs. */
sc_status sc_step_begin(sc_world *world, double dt, size_t *pair_count);

#endif
