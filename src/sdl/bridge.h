/* Reading a C host's SDL_Surface. Only the table's definition needs SDL. */
#ifndef SC_BRIDGE_H
#define SC_BRIDGE_H

#include "../pixels/surface.h"

struct SDL_Surface;

/* Each gives NULL, or the cause of its failure. */
typedef struct sc_sdl_bridge {
    const char *(*measure)(const struct SDL_Surface *source, int *width, int *height);
    /* Writes pixels directly. Takes any pixel format; the source's colour key becomes alpha 0. */
    const char *(*copy)(sc_surface *surface, struct SDL_Surface *source);
} sc_sdl_bridge;

extern const sc_sdl_bridge sc_sdl2_bridge;

#endif
