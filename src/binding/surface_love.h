/* What LOVE does for image files: it finds a game's own, and stands in for the image add-on. Each
   function may run scripts, and all but the first are for when that one says yes. */
#ifndef SC_SURFACE_LOVE_H
#define SC_SURFACE_LOVE_H

#include "../image/image.h"
#include "surface.h"

bool sc_is_in_love(lua_State *L);
/* Pushes the bytes of a file of the game or its save folder. False if there is none. */
bool sc_love_read(lua_State *L, const char *path);
/* Replaces a Data object at a positive index by its bytes, and leaves anything else. */
void sc_love_unwrap_data(lua_State *L, int index);
/* Pushes the surface of a measured image, whose rule is yet to be applied; or gives NULL. */
sc_surface *sc_love_decode(lua_State *L, const sc_image *image, sc_problem *problem);
/* Writes to a path of the system, as the add-on would. */
bool sc_love_save_png(lua_State *L, const sc_surface *surface, const char *path,
                      sc_problem *problem);

#endif
