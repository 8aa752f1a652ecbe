/* The hashes of the two long scenes, which every build on every machine must give.

   A change to geometry or to the order of events changes them, and also breaks recorded replays.
   If it is meant, `make pins` writes the new ones here. */
#ifndef SC_DETERMINISM_PINS_H
#define SC_DETERMINISM_PINS_H

#define LUA_SCENE_HASH "1899144777-3447088231"
#define C_SCENE_HASH "483f79fd1ab30d9f"

#endif
