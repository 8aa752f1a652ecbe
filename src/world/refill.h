/* For replacing all of a world's bodies at once. */
#ifndef SC_REFILL_H
#define SC_REFILL_H

#include "world.h"

/* Makes room for this many slots in all. False when memory runs out. */
bool sc_world_reserve_slots(sc_world *world, uint32_t count);
/* Works out the rest of the world from `slot_count` records that hold only a body and its pins. */
void sc_world_refill(sc_world *world);

#endif
