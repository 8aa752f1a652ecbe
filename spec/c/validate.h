/* The rules that hold for a world between calls, and while a hook runs. */
#ifndef SC_VALIDATE_H
#define SC_VALIDATE_H

#include "../../src/world/world.h"

/* NULL, or the rule that is broken. It changes nothing, and takes no memory from the world. */
const char *sc_validate_world(const sc_world *world);

#endif
