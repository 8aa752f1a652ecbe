/* An image, as pixels and as a mask of the solid ones. Every edit updates both.

   Pixels are bytes R, G, B, A, in rows without padding. The caller owns their storage, and the
   mask's. */
#ifndef SC_SURFACE_H
#define SC_SURFACE_H

#include "../geometry/mask.h"

enum { SC_PIXEL_BYTES = 4, SC_DEFAULT_ALPHA_THRESHOLD = 128 };

typedef struct sc_surface {
    sc_mask mask; /* also holds the width and height */
    sc_solidity rule;
    uint8_t *pixels;
} sc_surface;

static inline sc_solidity sc_default_solidity(void) {
    return (sc_solidity){SC_DEFAULT_ALPHA_THRESHOLD, SC_NO_KEY};
}

static inline size_t sc_surface_pitch(const sc_surface *surface) {
    return (size_t)surface->mask.width * SC_PIXEL_BYTES;
}

static inline size_t sc_surface_bytes(const sc_surface *surface) {
    return sc_surface_pitch(surface) * (size_t)surface->mask.height;
}

static inline uint8_t *sc_surface_pixel(const sc_surface *surface, int x, int y) {
    return surface->pixels + (size_t)y * sc_surface_pitch(surface) + (size_t)x * SC_PIXEL_BYTES;
}

/* Bytes of 8-aligned storage that a surface needs, which may be more than a size_t holds. Sides
   are at most SC_MAX_COORDINATE, and their product at most SC_MAX_MASK_PIXELS. */
uint64_t sc_surface_storage_size(int width, int height);
/* Makes a transparent black surface. */
void sc_surface_init(sc_surface *surface, int width, int height, void *storage,
                     const sc_kernels *kernels);

/* Sets the rule and reads every pixel again. Whoever writes pixels directly ends with this. */
void sc_surface_apply_rule(sc_surface *surface, sc_solidity rule);
/* Replaces the pixels of an area, clipped to the surface. */
void sc_surface_fill(sc_surface *surface, sc_area area, const uint8_t color[SC_PIXEL_BYTES]);

/* These write pixels directly, from a source of the surface's size. */
void sc_surface_copy_rgba(sc_surface *surface, const void *rgba);
/* Solid pixels become opaque white. */
void sc_surface_copy_mask(sc_surface *surface, const sc_mask *mask);

#endif
