/* Carries bodies along their velocities, and bounces those that have a mass. */
#ifndef SC_ADVANCE_H
#define SC_ADVANCE_H

#include "../world/world.h"

typedef enum sc_impact_kind {
    SC_PASSES,
    SC_MOVER_BOUNCES,
    SC_BOTH_BOUNCE,
    SC_REACHES_LIMIT,
    SC_LEANS /* the mover starts the step about to rest on the other, and may be pinned there */
} sc_impact_kind;

/* Something foreseen. It is void if either body has had an impact since. */
typedef struct sc_impact {
    sc_pair_hit swept; /* its t is in seconds from the start of the step */
    uint8_t kind;      /* an sc_impact_kind */
    uint8_t mover_impacts, other_impacts;
} sc_impact;

/* A failure leaves every body where it was at one moment of the step, perhaps the first. */
sc_status sc_world_advance(sc_world *world, double dt);
/* Advances, then begins a dispatch, which can often reuse the advance's search for pairs. */
sc_status sc_step_begin(sc_world *world, double dt, size_t *pair_count);

#endif
