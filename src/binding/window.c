/* Opening and closing a window, its keyboard, and reading its frame back. */
#include "window.h"

#define WINDOW_CLASS "sdlcollide.Window"

static void push_weak_keyed_table(lua_State *L) {
    lua_newtable(L);
    lua_newtable(L);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

static int open_window(lua_State *L) {
    static const char *const known[] = {"title", "offscreen", NULL};
    int width = (int)sc_check_whole(L, 1, "w", 1, SC_MAX_WINDOW_SIDE);
    int height = (int)sc_check_whole(L, 2, "h", 1, SC_MAX_WINDOW_SIDE);
    const char *title = "sdlcollide";
    if (sc_check_options(L, 3, known)) {
        if (sc_push_option(L, 3, "title")) title = sc_check_string(L, -1, "title", NULL);
        if (sc_push_option(L, 3, "offscreen") && sc_check_boolean(L, -1, "offscreen")) title = NULL;
    }
    if (!sc_sdl_is_version_2()) {
        lua_pushnil(L);
        lua_pushliteral(L, "cannot open a window: " SC_NOT_SDL2);
        return 2;
    }
    sc_window_object *object =
        sc_new_object(L, SC_TYPE_WINDOW, WINDOW_CLASS, sizeof *object, sizeof *object, 1);
    int self = lua_gettop(L);
    push_weak_keyed_table(L);
    sc_set_link(L, self, SC_WINDOW_IMAGES);
    if (sc_window_open(&object->window, width, height, title)) return 1;
    lua_pushnil(L);
    lua_pushstring(L, SDL_GetError());
    return 2;
}

static int close_window(lua_State *L) {
    sc_window_object *object = sc_check_object(L, 1, SC_TYPE_WINDOW, "self", "a window");
    sc_window_close(&object->window);
    return 0;
}

static int get_size(lua_State *L) {
    const SDL_Surface *canvas = sc_check_window(L)->canvas;
    lua_pushinteger(L, canvas->w);
    lua_pushinteger(L, canvas->h);
    return 2;
}

static int present(lua_State *L) {
    sc_window *window = sc_check_window(L);
    if (!sc_window_present(window)) sc_call_error(L, "%s", SDL_GetError());
    return sc_push_boolean(L, !window->asked_to_quit);
}

static SDL_Scancode check_key(lua_State *L) {
    const char *name = sc_check_string(L, 2, "key", NULL);
    SDL_Scancode key = SDL_GetScancodeFromName(name);
    if (key == SDL_SCANCODE_UNKNOWN) sc_arg_error(L, 2, "unknown key '%s'", name);
    return key;
}

static int is_down(lua_State *L) {
    const sc_window *window = sc_check_window(L);
    return sc_push_boolean(L, window->down[check_key(L)]);
}

static int was_pressed(lua_State *L) {
    const sc_window *window = sc_check_window(L);
    return sc_push_boolean(L, window->pressed[check_key(L)]);
}

/* The core makes the surface, and so this module needs no image encoder of its own. */
static int to_surface(lua_State *L) {
    sc_check_window(L);
    lua_getfield(L, LUA_REGISTRYINDEX, SC_MODULE_KEY);
    if (lua_isnil(L, -1)) {
        lua_getglobal(L, "require");
        lua_pushliteral(L, "sdlcollide");
        lua_call(L, 1, 1);
    }
    lua_getfield(L, -1, "newSurface");
    get_size(L);
    const SDL_Surface *canvas = sc_check_window(L)->canvas;
    size_t size = (size_t)canvas->pitch * (size_t)canvas->h;
    /* Older Luas may run finalizers before they copy a string, so it cannot be the canvas. */
    char *pixels = sc_new_userdata(L, size, 0);
    const sc_window *window = sc_check_window(L);
    SDL_RenderFlush(window->painter);
    SDL_memcpy(pixels, window->canvas->pixels, size);
    /* SDL's blending rounds alpha down, but what a screen shows is opaque. */
    for (size_t i = 3; i < size; i += SC_PIXEL_BYTES) pixels[i] = '\xff';
    lua_pushlstring(L, pixels, size);
    lua_remove(L, -2);
    lua_call(L, 3, 1);
    return 1;
}

int luaopen_sdlcollide_window(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__gc", close_window},
        {"__close", close_window},
        {NULL, NULL},
    };
    static const luaL_Reg methods[] = {
        {"close", close_window},
        {"getSize", get_size},
        {"present", present},
        {"isDown", is_down},
        {"wasPressed", was_pressed},
        {"toSurface", to_surface},
        {NULL, NULL},
    };
    static const luaL_Reg functions[] = {{"open", open_window}, {NULL, NULL}};
    sc_check_lua(L, "sdlcollide.window");
    sc_define_class(L, WINDOW_CLASS, metamethods);
    sc_add_methods(L, methods);
    sc_add_window_drawing(L);
    lua_newtable(L);
    sc_add_functions(L, functions);
    return 1;
}
