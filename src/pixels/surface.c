#include "surface.h"
#include <string.h>

uint64_t sc_surface_storage_size(int width, int height) {
    return sc_mask_storage_size(width, height) +
           (uint64_t)width * (uint64_t)height * SC_PIXEL_BYTES;
}

void sc_surface_init(sc_surface *surface, int width, int height, void *storage,
                     const sc_kernels *kernels) {
    sc_mask_init(&surface->mask, width, height, storage, kernels);
    surface->rule = sc_default_solidity();
    surface->pixels = (uint8_t *)storage + sc_mask_storage_size(width, height);
    memset(surface->pixels, 0, sc_surface_bytes(surface));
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
