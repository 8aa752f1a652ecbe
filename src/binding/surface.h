/* Surfaces as userdata. The inline functions here and in ../pixels/surface.h need no linking, so a
   separate module can read a surface: mask.width, mask.height, pixels, sc_surface_pitch and
   rule.key. mask.edit_count grows with every change. */
#ifndef SC_BINDING_SURFACE_H
#define SC_BINDING_SURFACE_H

#include "../pixels/surface.h"
#include "args.h"

/* The surface's storage follows it in the same userdata, so the collector counts it, and pixels
   stay valid for as long as a script can reach them, finalized or not. */
typedef struct sc_surface_object {
    sc_tag tag;
    sc_surface surface;
    uint64_t storage[];
} sc_surface_object;

static inline sc_surface *sc_check_surface(lua_State *L, int index, const char *name) {
    sc_surface_object *object = sc_check_object(L, index, SC_TYPE_SURFACE, name, "a surface");
    return &object->surface;
}

typedef struct sc_surface_options {
    sc_solidity rule;
    int64_t max_pixels;
} sc_surface_options;

/* Reads colorKey, alphaThreshold and maxPixels from an optional table. */
sc_surface_options sc_check_surface_options(lua_State *L, int index);
/* Pushes a transparent surface. Sides are 0 to SC_MAX_COORDINATE. Raises past max_pixels. */
sc_surface *sc_push_surface(lua_State *L, int width, int height, int64_t max_pixels);

/* Pushes a copy of the LOVE ImageData at a positive index, whose rule is yet to be applied. */
sc_surface *sc_push_image_data(lua_State *L, int image, int64_t max_pixels);

/* The parts of sc_open_surfaces. Each list ends with a NULL name. */
extern const luaL_Reg sc_surface_file_functions[], sc_surface_file_methods[];
extern const luaL_Reg sc_surface_foreign_functions[];
extern const luaL_Reg sc_collide_functions[], sc_collide_methods[];

#endif
