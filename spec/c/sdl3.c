/* A host that runs on SDL3, and has linked the static library and so SDL2 as well. It declares what
   it uses of SDL3, so that it compiles without that version's headers. */
#include "../../src/sdlcollide.h"
#include "driver.h"
#include <lauxlib.h>
#include <string.h>

struct SDL_Surface *SDL_CreateSurface(int width, int height, unsigned format);

int main(void) {
    enum { RGBA8888 = 0x16462004 };
    lua_State *L = luaL_newstate();
    struct SDL_Surface *surface = SDL_CreateSurface(4, 4, RGBA8888);
    CHECK(L && surface, "out of memory");
    CHECK(sdlcollide_push_surface(L, surface) == 2, "SDL3's surface was read as SDL2's");
    CHECK(strstr(lua_tostring(L, -1), "runs on SDL3"), "%s", lua_tostring(L, -1));
    lua_close(L);
    return 0;
}
