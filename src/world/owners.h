#ifndef SC_OWNERS_H
#define SC_OWNERS_H

#include "world.h"

/* Fills world->found, oldest first, with the owner's bodies that are not removed. */
void sc_world_find_owned(sc_world *world, const void *owner);

#endif
