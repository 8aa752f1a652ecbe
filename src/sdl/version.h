/* SDL2 and SDL3 share most of their functions' names. Where a process has loaded SDL3 first, our
   calls go to it, with the wrong structures. So each way into SDL starts with this test. */
#ifndef SC_SDL_VERSION_H
#define SC_SDL_VERSION_H

#include "../geometry/base.h"
#include <SDL.h>

#define SC_NOT_SDL2 "it needs SDL2, but this program runs on SDL3"

/* SDL3's function of this name takes no argument, and so leaves the zeros. */
static inline bool sc_sdl_is_version_2(void) {
    SDL_version version = {0};
    SDL_GetVersion(&version);
    return version.major == 2;
}

#endif
