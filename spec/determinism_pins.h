/* The hashes of the two long scenes, which every build on every machine must give.

   A change to geometry or to the order of events changes them, and also breaks recorded replays.
   If it is meant, `make pins` writes the new ones here. */
#ifndef SC_DETERMINISM_PINS_H
#define SC_DETERMINISM_PINS_H

#define LUA_SCENE_HASH "2246472921-90942521"
#define C_SCENE_HASH "f3d2035a4a2e2b4e"

#endif
