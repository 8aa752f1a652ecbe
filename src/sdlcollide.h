/* sdlcollide for programs that embed Lua. Link libsdlcollide.a, built for the same Lua, or compile
   sdlcollide.c, which is all of it in one file.

   The library keeps nothing outside a Lua state, so each thread may run a state of its own. It
   starts no SDL subsystem, and never calls SDL_Quit. */
#ifndef SDLCOLLIDE_H
#define SDLCOLLIDE_H

#define SDLCOLLIDE_VERSION "0.2.0"

#ifndef SDLCOLLIDE_API
#define SDLCOLLIDE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;
struct SDL_Surface;

/* Pushes the module's table, makes `require "sdlcollide"` give it too, and returns 1. Later calls
   push the same table. Like any lua_CFunction it may raise an error. */
SDLCOLLIDE_API int sdlcollide_open(struct lua_State *L);

/* Pushes a copy of `surface` and returns 1, or pushes nil and a message and returns 2. It opens
   the module if need be.

   The surface is SDL2's. Any pixel format will do, and the colour key becomes alpha 0. It stays the
   caller's, and is locked during the call, so no other thread may use it meanwhile. The static
   library holds all that this needs; other builds require the module sdlcollide.sdl. */
SDLCOLLIDE_API int sdlcollide_push_surface(struct lua_State *L, struct SDL_Surface *surface);

#ifdef __cplusplus
}
#endif

#endif
