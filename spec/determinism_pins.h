/* The hashes of the two long scenes, which every build on every machine must give.

   A change to geometry or to the order of events changes them, and also breaks recorded replays.
   If it is meant, `make pins` writes the new ones here. */
#ifndef SC_DETERMINISM_PINS_H
#define SC_DETERMINISM_PINS_H

#define LUA_SCENE_HASH "2856860169-2073101681"
#define C_SCENE_HASH "50fb02a76273ff5e"

#endif
