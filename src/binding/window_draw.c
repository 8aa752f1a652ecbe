/* A window's methods that draw. */
#include "surface.h"
#include "window.h"
#include <math.h>

#define IMAGE_CLASS "sdlcollide.WindowImage"

typedef struct image_object {
    sc_tag tag;
    const sc_window *window; /* kept alive by the image's one link */
    sc_window_image image;
} image_object;

static int release_image(lua_State *L) {
    image_object *object = sc_to_object(L, 1, SC_TYPE_IMAGE);
    if (object && object->window) sc_window_release_image(object->window, &object->image);
    return 0;
}

/* Pushes the window's image of the surface that is argument 2. */
static sc_window_image *push_image(lua_State *L, const sc_window *window) {
    sc_push_link(L, 1, SC_WINDOW_IMAGES);
    int images = lua_gettop(L);
    lua_pushvalue(L, 2);
    lua_rawget(L, images);
    image_object *object = sc_to_object(L, -1, SC_TYPE_IMAGE);
    if (object) return &object->image;

    object = sc_new_object(L, SC_TYPE_IMAGE, IMAGE_CLASS, sizeof *object, sizeof *object, 1);
    int image = lua_gettop(L);
    lua_pushvalue(L, 1);
    sc_set_link(L, image, 1);
    object->window = window;
    lua_pushvalue(L, 2);
    lua_pushvalue(L, image);
    lua_rawset(L, images);
    return &object->image;
}

/* Draws a frame, placed by the arguments from `index` on. */
static int draw_placed(lua_State *L, const sc_surface *surface, SDL_Rect frame, int index) {
    sc_window_sprite sprite = {.frame = frame, .position = sc_check_vec(L, index, "x", "y")};
    sprite.angle = sc_opt_coordinate(L, index + 2, "angle", 0);
    sprite.scale.x = sc_opt_coordinate(L, index + 3, "sx", 1);
    sprite.scale.y = sc_opt_coordinate(L, index + 4, "sy", sprite.scale.x);
    sprite.origin.x = sc_opt_coordinate(L, index + 5, "ox", 0);
    sprite.origin.y = sc_opt_coordinate(L, index + 6, "oy", 0);
    double side = fmax(fmax(frame.w, frame.w * fabs(sprite.scale.x)),
                       fmax(frame.h, frame.h * fabs(sprite.scale.y)));
    bool is_plain = sprite.angle == 0 && sprite.scale.x == 1 && sprite.scale.y == 1;
    if (!is_plain && side > SC_MAX_WINDOW_SIDE)
        sc_call_error(L, "past the limit of %d pixels a side for a scaled or turned sprite",
                      SC_MAX_WINDOW_SIDE);
    sc_window_image *image = push_image(L, sc_check_window(L));
    if (!sc_window_draw(sc_check_window(L), image, surface, &sprite))
        sc_call_error(L, "%s", SDL_GetError());
    return 0;
}

static int draw(lua_State *L) {
    sc_check_window(L);
    const sc_surface *surface = sc_check_surface(L, 2, "surface");
    return draw_placed(L, surface, (SDL_Rect){0, 0, surface->mask.width, surface->mask.height}, 3);
}

static int draw_frame(lua_State *L) {
    sc_check_window(L);
    const sc_surface *surface = sc_check_surface(L, 2, "surface");
    SDL_Rect frame;
    frame.x = (int)sc_check_whole(L, 3, "frameX", 0, surface->mask.width);
    frame.y = (int)sc_check_whole(L, 4, "frameY", 0, surface->mask.height);
    frame.w = (int)sc_check_whole(L, 5, "frameW", 0, surface->mask.width - frame.x);
    frame.h = (int)sc_check_whole(L, 6, "frameH", 0, surface->mask.height - frame.y);
    return draw_placed(L, surface, frame, 7);
}

/* Fractions are rounded, since a game computes its fades. */
static Uint8 check_channel(lua_State *L, int index, const char *name) {
    return (Uint8)lround(sc_check_between(L, index, name, 0, 255));
}

static SDL_Color check_opaque_color(lua_State *L) {
    SDL_Color color = {.a = 255};
    color.r = check_channel(L, 2, "r");
    color.g = check_channel(L, 3, "g");
    color.b = check_channel(L, 4, "b");
    return color;
}

static int set_color(lua_State *L) {
    sc_window *window = sc_check_window(L);
    SDL_Color color = check_opaque_color(L);
    if (!lua_isnoneornil(L, 5)) color.a = check_channel(L, 5, "a");
    sc_window_set_color(window, color);
    return 0;
}

static int clear(lua_State *L) {
    sc_window *window = sc_check_window(L);
    sc_window_clear(window, lua_gettop(L) == 1 ? (SDL_Color){.a = 255} : check_opaque_color(L));
    return 0;
}

static int line(lua_State *L) {
    sc_window *window = sc_check_window(L);
    sc_vec from = sc_check_vec(L, 2, "x1", "y1");
    sc_window_line(window, from, sc_check_vec(L, 4, "x2", "y2"));
    return 0;
}

static int fill_rect(lua_State *L) {
    sc_window *window = sc_check_window(L);
    sc_vec corner = sc_check_vec(L, 2, "x", "y");
    double width = sc_check_size(L, 4, "w");
    sc_window_fill_rect(window, corner, sc_v(width, sc_check_size(L, 5, "h")));
    return 0;
}

static int fill_circle(lua_State *L) {
    sc_window *window = sc_check_window(L);
    sc_vec centre = sc_check_vec(L, 2, "cx", "cy");
    sc_window_fill_circle(window, centre, sc_check_size(L, 4, "r"));
    return 0;
}

static int text(lua_State *L) {
    static const char *const alignments[] = {"left", "center", "right", NULL};
    sc_window *window = sc_check_window(L);
    size_t length = 0;
    const char *characters = sc_check_string(L, 2, "text", &length);
    sc_vec position = sc_check_vec(L, 3, "x", "y");
    double scale = lua_isnoneornil(L, 5) ? 1 : sc_check_size(L, 5, "scale");
    int align = lua_isnoneornil(L, 6) ? 0 : sc_check_choice(L, 6, "align", alignments);
    sc_window_text(window, characters, length, position, scale, align / 2.0);
    return 0;
}

void sc_add_window_drawing(lua_State *L) {
    static const luaL_Reg image_metamethods[] = {{"__gc", release_image}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"setColor", set_color},     {"clear", clear}, {"draw", draw},
        {"drawFrame", draw_frame},   {"line", line},   {"fillRect", fill_rect},
        {"fillCircle", fill_circle}, {"text", text},   {NULL, NULL},
    };
    sc_add_methods(L, methods);
    sc_define_class(L, IMAGE_CLASS, image_metamethods);
    lua_pop(L, 1);
}
