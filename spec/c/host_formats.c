/* One picture in every pixel format of SDL2: plain, keyed, and run-length encoded. */
#include "host.h"

enum { WIDTH = 67, HEIGHT = 5, KEY = 1, CLEAR = 3 };

/* Channels that every format holds exactly. Formats with one bit a pixel get the first two. */
static const SDL_Color colors[] = {
    {0, 255, 255, 255}, {255, 0, 255, 255}, {255, 0, 0, 255}, {0, 0, 255, 0}, {0, 0, 0, 255}};

static const Uint32 formats[] = {
    SDL_PIXELFORMAT_INDEX1LSB,  SDL_PIXELFORMAT_INDEX1MSB, SDL_PIXELFORMAT_INDEX4LSB,
    SDL_PIXELFORMAT_INDEX4MSB,  SDL_PIXELFORMAT_INDEX8,    SDL_PIXELFORMAT_RGB332,
    SDL_PIXELFORMAT_RGB444,     SDL_PIXELFORMAT_BGR444,    SDL_PIXELFORMAT_RGB555,
    SDL_PIXELFORMAT_BGR555,     SDL_PIXELFORMAT_ARGB4444,  SDL_PIXELFORMAT_RGBA4444,
    SDL_PIXELFORMAT_ABGR4444,   SDL_PIXELFORMAT_BGRA4444,  SDL_PIXELFORMAT_ARGB1555,
    SDL_PIXELFORMAT_RGBA5551,   SDL_PIXELFORMAT_ABGR1555,  SDL_PIXELFORMAT_BGRA5551,
    SDL_PIXELFORMAT_RGB565,     SDL_PIXELFORMAT_BGR565,    SDL_PIXELFORMAT_RGB24,
    SDL_PIXELFORMAT_BGR24,      SDL_PIXELFORMAT_RGB888,    SDL_PIXELFORMAT_RGBX8888,
    SDL_PIXELFORMAT_BGR888,     SDL_PIXELFORMAT_BGRX8888,  SDL_PIXELFORMAT_ARGB8888,
    SDL_PIXELFORMAT_RGBA8888,   SDL_PIXELFORMAT_ABGR8888,  SDL_PIXELFORMAT_BGRA8888,
    SDL_PIXELFORMAT_ARGB2101010};

typedef struct picture {
    SDL_Surface *surface;
    Uint8 solid[HEIGHT][WIDTH];
    SDL_Color color[HEIGHT][WIDTH];
} picture;

static Uint32 encode(const SDL_PixelFormat *format, int index) {
    SDL_Color c = colors[index];
    if (format->palette) return (Uint32)index;
    return (c.r ? format->Rmask : 0) | (c.g ? format->Gmask : 0) | (c.b ? format->Bmask : 0) |
           (c.a ? format->Amask : 0);
}

static void put_pixel(SDL_Surface *surface, int x, int y, Uint32 value) {
    Uint8 *row = (Uint8 *)surface->pixels + y * surface->pitch;
    int bits = surface->format->BitsPerPixel, bytes = surface->format->BytesPerPixel;
    if (bits < 8) {
        bool low_first = SDL_PIXELORDER(surface->format->format) == SDL_BITMAPORDER_4321;
        row[x * bits / 8] |= (Uint8)(value << (low_first ? x * bits % 8 : 8 - bits - x * bits % 8));
        return;
    }
    for (int i = 0; i < bytes; i++)
        row[x * bytes + (SDL_BYTEORDER == SDL_LIL_ENDIAN ? i : bytes - 1 - i)] =
            (Uint8)(value >> 8 * i);
}

static void draw(picture *p, Uint32 pixel_format, bool keyed) {
    p->surface = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 0, pixel_format);
    CHECK(p->surface, "%s", SDL_GetError());
    const SDL_PixelFormat *format = p->surface->format;
    int count = format->BitsPerPixel == 1 ? 2 : COUNT_OF(colors);
    if (format->palette) SDL_SetPaletteColors(format->palette, colors, 0, count);
    uint64_t seed = pixel_format;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            int index = random_int(&seed, 0, count - 1);
            put_pixel(p->surface, x, y, encode(format, index));
            p->color[y][x] = colors[index];
            p->solid[y][x] =
                !(keyed && index == KEY) && !(index == CLEAR && (format->Amask || format->palette));
        }
    }
    if (keyed) SDL_SetColorKey(p->surface, SDL_TRUE, encode(format, KEY));
}

/* SDL encodes a surface when it is first drawn, if it can. */
static bool encode_runs(SDL_Surface *surface) {
    /* Encoding channels of ten bits, SDL itself destroys the picture. */
    if (surface->format->format == SDL_PIXELFORMAT_ARGB2101010) return false;
    Uint32 format = surface->format->Amask ? SDL_PIXELFORMAT_ARGB8888 : surface->format->format;
    SDL_Surface *screen = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 0, format);
    CHECK(screen, "%s", SDL_GetError());
    if (screen->format->palette) SDL_SetSurfacePalette(screen, surface->format->palette);
    SDL_SetSurfaceRLE(surface, 1);
    SDL_BlitSurface(surface, NULL, screen, NULL);
    SDL_FreeSurface(screen);
    return surface->flags & SDL_RLEACCEL;
}

/* Pops a surface, which must show the picture. */
static void compare(lua_State *L, const picture *p, const char *route, int tolerance) {
    run(L,
        "local surface, bits = ..., {}\n"
        "local mask, w, h = surface:toMask(), surface:getSize()\n"
        "for i = 0, w * h - 1 do bits[i + 1] = mask:get(i % w, math.floor(i / w)) and 1 or 0 end\n"
        "return surface:getPixels(), table.concat(bits)",
        1, 2);
    size_t size = 0;
    const char *pixels = lua_tolstring(L, -2, &size), *bits = lua_tostring(L, -1);
    CHECK(size == 4 * WIDTH * HEIGHT, "%s", route);
    const char *name = SDL_GetPixelFormatName(p->surface->format->format);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++, pixels += 4, bits++) {
            CHECK(*bits - '0' == p->solid[y][x], "%s of %s at %d, %d", route, name, x, y);
            if (!p->solid[y][x]) continue;
            const int opaque[] = {p->color[y][x].r, p->color[y][x].g, p->color[y][x].b, 255};
            for (int i = 0; i < 4; i++)
                CHECK(abs((Uint8)pixels[i] - opaque[i]) <= tolerance, "%s of %s at %d, %d", route,
                      name, x, y);
        }
    }
    lua_pop(L, 2);
}

static void test_picture(lua_State *L, const picture *p) {
    SDL_Surface *surface = p->surface;
    Uint32 flags = surface->flags;
    CHECK(sdlcollide_push_surface(L, surface) == 1, "%s", lua_tostring(L, -1));
    CHECK(!surface->locked && surface->refcount == 1, "it was changed");
    compare(L, p, flags & SDL_RLEACCEL ? "the RLE copy" : "the copy", 0);

    /* SDL's own conversion, which lua-sdl2 calls, fails on pixels smaller than a byte. */
    if (surface->format->BitsPerPixel < 8) return;
    CHECK(!(flags & SDL_RLEACCEL) || encode_runs(surface), "it can no longer be encoded");
    surface->refcount++;
    push_lua_sdl2_surface(L, surface);
    run(L, "return require('sdlcollide').toSurface(...)", 1, 1);
    /* It also widens some narrow channels inexactly. */
    compare(L, p, flags & SDL_RLEACCEL ? "RLE toSurface" : "toSurface",
            surface->format->BytesPerPixel < 3 ? 7 : 0);
    lua_gc(L, LUA_GCCOLLECT, 0);
}

int test_formats(lua_State *L) {
    int plain = 0, encoded = 0;
    for (int i = 0; i < 2 * COUNT_OF(formats); i++) {
        picture p;
        draw(&p, formats[i / 2], i % 2);
        test_picture(L, &p);
        plain++;
        if (encode_runs(p.surface)) {
            test_picture(L, &p);
            encoded++;
        }
        SDL_FreeSurface(p.surface);
    }
    CHECK(encoded >= 10, "SDL encoded only %d surfaces", encoded);
    return plain + encoded;
}
