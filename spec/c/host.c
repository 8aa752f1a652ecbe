/* The promises of sdlcollide.h, on one thread and on two. */
#include "host.h"
#include <string.h>

static void open_module(lua_State *L) {
    lua_pushcfunction(L, sdlcollide_open);
    CHECK(lua_pcall(L, 0, 1, 0) == 0, "%s", lua_tostring(L, -1));
}

static SDL_Surface *new_square(int side) {
    SDL_Surface *square = SDL_CreateRGBSurfaceWithFormat(0, side, side, 0, SDL_PIXELFORMAT_RGB24);
    CHECK(square, "%s", SDL_GetError());
    return square;
}

static void test_opening(void) {
    lua_State *L = new_state();
    open_module(L);
    open_module(L);
    lua_pushliteral(L, SDLCOLLIDE_VERSION);
    run(L,
        "local first, second, version = ...\n"
        "assert(first == second and first == require 'sdlcollide' and first._VERSION == version)\n"
        "package.path = 'lua/?.lua'\n"
        "require('sdlcollide.debug').draw(first.newWorld(), first.newSurface(1, 1))",
        3, 0);
    CHECK(lua_gettop(L) == 0, "the stack grew");
    CHECK(SDL_WasInit(0) == 0, "a subsystem was started");
    lua_close(L);
}

/* With no standard library, before the module is open, and outliving its source. */
static void test_bare_state(void) {
    lua_State *L = luaL_newstate();
    SDL_Surface *square = new_square(3);
    CHECK(sdlcollide_push_surface(L, square) == 1 && lua_gettop(L) == 1, "one value");
    SDL_FreeSurface(square);
    open_module(L);
    run(L, "local s, sc = ... return s:toMask():overlapArea(0, 0, sc.mask{'####'}, 0, 0)", 2, 1);
    CHECK(lua_tointeger(L, -1) == 3, "the shared pixels");
    lua_close(L);
}

static void check_refused(lua_State *L, SDL_Surface *surface, const char *cause) {
    CHECK(sdlcollide_push_surface(L, surface) == 2 && lua_gettop(L) == 2 && lua_isnil(L, 1), "%s",
          cause);
    CHECK(strstr(lua_tostring(L, 2), cause), "%s", lua_tostring(L, 2));
    lua_pop(L, 2);
    SDL_FreeSurface(surface);
}

static SDL_Surface *without_pixels(int side) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(NULL, side, side, 0, 4 * side, SDL_PIXELFORMAT_RGBA32);
    CHECK(surface, "%s", SDL_GetError());
    return surface;
}

static void test_odd_surfaces(void) {
    lua_State *L = new_state();
    check_refused(L, NULL, "must not be NULL");
    check_refused(L, without_pixels(4), "no pixels");
    check_refused(L, without_pixels(9000), "9000 x 9000 is past the limit");

    SDL_Surface *empty = new_square(0), *locked = new_square(2);
    SDL_LockSurface(locked);
    CHECK(sdlcollide_push_surface(L, empty) == 1, "%s", lua_tostring(L, -1));
    CHECK(sdlcollide_push_surface(L, locked) == 1 && locked->locked == 1, "the host's lock");
    run(L, "local a, b = ... assert(a:getSize() == 0 and b:toMask():count() == 4)", 2, 0);
    SDL_FreeSurface(empty);
    SDL_FreeSurface(locked);
    lua_close(L);
}

typedef struct game {
    int surfaces;
    char outcome[128];
} game;

static const char game_script[] =
    "local sc, sprite = ...\n"
    "local world, hits, sum = sc.newWorld(), 0, 0\n"
    "local function count() hits = hits + 1 end\n"
    "for i = 0, 99 do\n"
    "  world:add({ HandleCollision = count }, i % 2 == 0 and sprite:toMask() or sc.circle(0,0,5),\n"
    "    { x = i % 10 * 20, y = math.floor(i / 10) * 20, vx = i * 37 % 90 - 45,\n"
    "      vy = i * 53 % 90 - 45, mass = i % 2 == 1 and 1 or nil, sensor = i % 2 == 0 })\n"
    "end\n"
    "for _ = 1, 200 do world:step(1 / 60) end\n"
    "for _, body in ipairs(world:getBodies()) do sum = sum + body:getPosition() end\n"
    "assert(hits > 100)\n"
    "return ('%d %.17g'):format(hits, sum)";

static int play(void *data) {
    game *g = data;
    lua_State *L = new_state();
    open_module(L);
    g->surfaces = test_formats(L);
    SDL_Surface *sprite = new_square(8);
    CHECK(sdlcollide_push_surface(L, sprite) == 1, "%s", lua_tostring(L, -1));
    SDL_FreeSurface(sprite);
    run(L, game_script, 2, 1);
    SDL_strlcpy(g->outcome, lua_tostring(L, -1), sizeof g->outcome);
    lua_close(L);
    return 0;
}

static void test_threads(void) {
    game alone, games[2];
    SDL_Thread *threads[2];
    play(&alone);
    for (int i = 0; i < 2; i++) {
        threads[i] = SDL_CreateThread(play, "game", &games[i]);
        CHECK(threads[i], "%s", SDL_GetError());
    }
    for (int i = 0; i < 2; i++) {
        SDL_WaitThread(threads[i], NULL);
        CHECK(strcmp(games[i].outcome, alone.outcome) == 0, "%s, not %s", games[i].outcome,
              alone.outcome);
    }
    printf("%d surfaces and a game agree on one thread and on two\n", alone.surfaces);
}

int main(void) {
    test_opening();
    test_bare_state();
    test_odd_surfaces();

    CHECK(SDL_Init(SDL_INIT_TIMER) == 0, "%s", SDL_GetError());
    test_threads();
    CHECK(SDL_WasInit(0) == SDL_INIT_TIMER, "closing a state disturbed the host's SDL");
    SDL_Quit();
    return 0;
}
