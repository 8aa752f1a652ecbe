#include "surface.h"
#include <SDL.h>
#include <string.h>

uint64_t sc_surface_storage_size(int width, int height) {
    return sc_mask_storage_size(width, height) +
           (uint64_t)width * (uint64_t)height * SC_PIXEL_BYTES;
}

bool sc_surface_init(sc_surface *surface, int width, int height, void *storage,
                     const sc_kernels *kernels) {
    sc_mask_init(&surface->mask, width, height, storage, kernels);
    surface->rule = sc_default_solidity();
    surface->pixels = (uint8_t *)storage + sc_mask_storage_size(width, height);
    memset(surface->pixels, 0, sc_surface_bytes(surface));
    surface->sdl =
        SDL_CreateRGBSurfaceWithFormatFrom(surface->pixels, width, height, 8 * SC_PIXEL_BYTES,
                                           width * SC_PIXEL_BYTES, SDL_PIXELFORMAT_RGBA32);
    return surface->sdl != NULL;
}

void sc_surface_release(sc_surface *surface) {
    SDL_FreeSurface(surface->sdl);
    surface->sdl = NULL;
}

static void update_mask(sc_surface *surface, sc_area area) {
    sc_mask_pack(&surface->mask, area, surface->pixels, sc_surface_pitch(surface), surface->rule);
}

void sc_surface_apply_rule(sc_surface *surface, sc_solidity rule) {
    surface->rule = rule;
    if (sc_surface_bytes(surface) > 0) update_mask(surface, sc_mask_area(&surface->mask));
}

void sc_surface_fill(sc_surface *surface, sc_area area, const uint8_t color[SC_PIXEL_BYTES]) {
    area = sc_area_shared(area, sc_mask_area(&surface->mask));
    if (sc_area_is_empty(area)) return;
    uint8_t *first_row = sc_surface_pixel(surface, area.x0, area.y0);
    size_t length = (size_t)(area.x1 - area.x0) * SC_PIXEL_BYTES;
    for (size_t at = 0; at < length; at += SC_PIXEL_BYTES)
        memcpy(first_row + at, color, SC_PIXEL_BYTES);
    for (int y = area.y0 + 1; y < area.y1; y++)
        memcpy(sc_surface_pixel(surface, area.x0, y), first_row, length);
    update_mask(surface, area);
}

void sc_surface_copy_rgba(sc_surface *surface, const void *rgba) {
    memcpy(surface->pixels, rgba, sc_surface_bytes(surface));
}

void sc_surface_copy_mask(sc_surface *surface, const sc_mask *mask) {
    for (int y = 0; y < mask->height; y++)
        for (int x = 0; x < mask->width; x++)
            memset(sc_surface_pixel(surface, x, y), sc_mask_get(mask, x, y) ? 255 : 0,
                   SC_PIXEL_BYTES);
}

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

bool sc_surface_copy_sdl(sc_surface *surface, SDL_Surface *source) {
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
