/* The smallest host of the single source file. It runs the script that is named as its argument. */
#include "../../src/sdlcollide.h"
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

int main(int argc, char **argv) {
    lua_State *L = luaL_newstate();
    if (!L || argc != 2) return 2;
    luaL_openlibs(L);
    lua_pop(L, sdlcollide_open(L));
    int failed =
        luaL_dostring(L, "package.path, package.cpath = './?.lua', ''") || luaL_dofile(L, argv[1]);
    if (failed) fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_close(L);
    return failed;
}
