#include "bridge.h"
#include "version.h"

/* The index or colour bits of a pixel in a locked surface. */
static uint32_t raw_pixel(const SDL_Surface *source, int x, int y) {
    const uint8_t *row = (const uint8_t *)source->pixels + (ptrdiff_t)y * source->pitch;
    int bits = source->format->BitsPerPixel;
    if (bits < 8) {
        int shift = x % (8 / bits) * bits;
        if (SDL_PIXELORDER(source->format->format) == SDL_BITMAPORDER_1234)
            shift = 8 - bits - shift;
        return (uint32_t)(row[x / (8 / bits)] >> shift) & ((1U << bits) - 1);
    }
    int bytes = source->format->BytesPerPixel;
    const uint8_t *pixel = row + (ptrdiff_t)x * bytes;
    uint32_t value = 0;
    for (int i = 0; i < bytes; i++)
        value = value << 8 | pixel[SDL_BYTEORDER == SDL_BIG_ENDIAN ? i : bytes - 1 - i];
    return value;
}

/* For pixels under three bytes. SDL's bulk conversions misread some packed indices, and leave
   RGB565's full channels short of 255, so that no colour key would match them. */
static void copy_each_pixel(sc_surface *surface, const SDL_Surface *source) {
    for (int y = 0; y < source->h; y++) {
        for (int x = 0; x < source->w; x++) {
            uint8_t *to = sc_surface_pixel(surface, x, y);
            SDL_GetRGBA(raw_pixel(source, x, y), source->format, &to[0], &to[1], &to[2], &to[3]);
        }
    }
}

static void clear_keyed(sc_surface *surface, SDL_Surface *source) {
    uint32_t key = 0;
    if (!SDL_HasColorKey(source) || SDL_GetColorKey(source, &key) != 0) return;
    const SDL_PixelFormat *format = source->format;
    uint32_t compared =
        format->palette ? UINT32_MAX : format->Rmask | format->Gmask | format->Bmask;
    for (int y = 0; y < source->h; y++)
        for (int x = 0; x < source->w; x++)
            if (((raw_pixel(source, x, y) ^ key) & compared) == 0)
                sc_surface_pixel(surface, x, y)[3] = 0;
}

static bool copy_pixels(sc_surface *surface, SDL_Surface *source) {
    if (sc_surface_bytes(surface) == 0) return true;
    /* A run-length encoded surface has no pixels until it is locked. */
    if (SDL_LockSurface(source) != 0) return false;
    int status = 0;
    if (!source->pixels)
        status = SDL_SetError("the surface has no pixels");
    else if (source->format->BytesPerPixel < 3)
        copy_each_pixel(surface, source);
    else
        status = SDL_ConvertPixels(source->w, source->h, source->format->format, source->pixels,
                                   source->pitch, SDL_PIXELFORMAT_RGBA32, surface->pixels,
                                   (int)sc_surface_pitch(surface));
    if (status == 0) clear_keyed(surface, source);
    SDL_UnlockSurface(source);
    return status == 0;
}

static const char *measure_source(const SDL_Surface *source, int *width, int *height) {
    if (!sc_sdl_is_version_2()) return SC_NOT_SDL2;
    *width = source->w;
    *height = source->h;
    return NULL;
}

static const char *copy_source(sc_surface *surface, SDL_Surface *source) {
    return copy_pixels(surface, source) ? NULL : SDL_GetError();
}

const sc_sdl_bridge sc_sdl2_bridge = {.measure = measure_source, .copy = copy_source};
