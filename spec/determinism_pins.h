/* The hashes of the two long scenes, which every build on every machine must give.

   A change to geometry or to the order of events changes them, and also breaks recorded replays.
   If it is meant, copy the new hashes from the tests' messages. */
#ifndef SC_DETERMINISM_PINS_H
#define SC_DETERMINISM_PINS_H

#define LUA_SCENE_HASH "4231447882-1193490629" /* spec/support/long_scene.lua */
#define C_SCENE_HASH "5f7a23ef181f9dba"        /* spec/c/determinism_test.c */

#endif
