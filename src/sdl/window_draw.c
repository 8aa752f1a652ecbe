/* Everything is clipped in doubles first: SDL's own clipping overflows far from the canvas. */
#include "window.h"
#include <math.h>

#define DEGREES_PER_RADIAN 57.29577951308232

/* The first pixel whose centre is at or past an edge. */
static int pixel_after(double edge) {
    return (int)ceil(edge - 0.5);
}

static int visible_pixel_after(double edge, int side) {
    return pixel_after(fmin(fmax(edge, 0), side));
}

void sc_window_set_color(sc_window *window, SDL_Color color) {
    window->color = color;
    SDL_SetRenderDrawColor(window->painter, color.r, color.g, color.b, color.a);
}

void sc_window_clear(sc_window *window, SDL_Color color) {
    SDL_SetRenderDrawColor(window->painter, color.r, color.g, color.b, color.a);
    SDL_RenderClear(window->painter);
    sc_window_set_color(window, window->color);
}

void sc_window_fill_rect(sc_window *window, sc_vec corner, sc_vec size) {
    SDL_Rect rect;
    rect.x = visible_pixel_after(corner.x, window->canvas->w);
    rect.y = visible_pixel_after(corner.y, window->canvas->h);
    rect.w = visible_pixel_after(corner.x + size.x, window->canvas->w) - rect.x;
    rect.h = visible_pixel_after(corner.y + size.y, window->canvas->h) - rect.y;
    if (rect.w > 0 && rect.h > 0) SDL_RenderFillRect(window->painter, &rect);
}

void sc_window_fill_circle(sc_window *window, sc_vec centre, double radius) {
    int end = visible_pixel_after(centre.y + radius, window->canvas->h);
    for (int y = visible_pixel_after(centre.y - radius, window->canvas->h); y < end; y++) {
        double rise = y + 0.5 - centre.y;
        double half = sqrt(fmax(radius * radius - rise * rise, 0));
        sc_window_fill_rect(window, sc_v(centre.x - half, y), sc_v(2 * half, 1));
    }
}

/* Narrows a line's span of t to where one coordinate is from -1 to side + 1. */
static void clip_span(double start, double change, int side, double span[2]) {
    if (change == 0) {
        if (start < -1 || start > side + 1) span[1] = -1;
        return;
    }
    double a = (-1 - start) / change, b = (side + 1 - start) / change;
    span[0] = fmax(span[0], fmin(a, b));
    span[1] = fmin(span[1], fmax(a, b));
}

void sc_window_line(sc_window *window, sc_vec from, sc_vec to) {
    double span[2] = {0, 1}, dx = to.x - from.x, dy = to.y - from.y;
    clip_span(from.x, dx, window->canvas->w, span);
    clip_span(from.y, dy, window->canvas->h, span);
    if (span[0] > span[1]) return;
    SDL_Point a = {(int)floor(from.x + dx * span[0]), (int)floor(from.y + dy * span[0])};
    SDL_Point b = {(int)floor(from.x + dx * span[1]), (int)floor(from.y + dy * span[1])};
    if (a.x == b.x && a.y == b.y) /* SDL draws nothing for a line of no length */
        SDL_RenderDrawPoint(window->painter, a.x, a.y);
    else
        SDL_RenderDrawLine(window->painter, a.x, a.y, b.x, b.y);
}

/* Copies the surface if it has changed, with its colour key as alpha 0. */
static bool refresh(const sc_window *window, sc_window_image *image, const sc_surface *surface) {
    if (image->texture && image->edit_count == surface->mask.edit_count) return true;
    int width = surface->mask.width, height = surface->mask.height, pitch = 0;
    if (!image->texture)
        image->texture = SDL_CreateTexture(window->painter, SDL_PIXELFORMAT_RGBA32,
                                           SDL_TEXTUREACCESS_STREAMING, width, height);
    void *pixels = NULL;
    if (!image->texture || SDL_LockTexture(image->texture, NULL, &pixels, &pitch) != 0)
        return false;
    sc_solidity key_alone = {0, surface->rule.key};
    uint8_t least_alpha = 255;
    for (int y = 0; y < height; y++) {
        uint8_t *to = (uint8_t *)pixels + (size_t)y * (size_t)pitch;
        SDL_memcpy(to, sc_surface_pixel(surface, 0, y), sc_surface_pitch(surface));
        for (int x = 0; x < width; x++, to += SC_PIXEL_BYTES) {
            if (!sc_pixel_is_solid(to, key_alone)) to[3] = 0;
            if (to[3] < least_alpha) least_alpha = to[3];
        }
    }
    SDL_UnlockTexture(image->texture);
    image->opaque = least_alpha == 255;
    image->edit_count = surface->mask.edit_count;
    return true;
}

bool sc_window_draw(sc_window *window, sc_window_image *image, const sc_surface *surface,
                    const sc_window_sprite *sprite) {
    /* SDL flips and turns a sprite about its centre, so find where that lands. */
    double w = sprite->frame.w * fabs(sprite->scale.x), h = sprite->frame.h * fabs(sprite->scale.y);
    double arm_x = (sprite->frame.w / 2.0 - sprite->origin.x) * sprite->scale.x;
    double arm_y = (sprite->frame.h / 2.0 - sprite->origin.y) * sprite->scale.y;
    double c = cos(sprite->angle), s = sin(sprite->angle), reach = (w + h) / 2;
    double x = sprite->position.x + arm_x * c - arm_y * s;
    double y = sprite->position.y + arm_x * s + arm_y * c;
    if (x < -reach || y < -reach || x > window->canvas->w + reach || y > window->canvas->h + reach)
        return true;

    SDL_Rect to = {pixel_after(x - w / 2), pixel_after(y - h / 2), 0, 0};
    to.w = pixel_after(x + w / 2) - to.x;
    to.h = pixel_after(y + h / 2) - to.y;
    if (to.w <= 0 || to.h <= 0) return true;
    if (!refresh(window, image, surface)) return false;

    /* Copying a backdrop is many times as fast as blending it. Turning leaves clear corners. */
    SDL_Color tint = window->color;
    bool copies = image->opaque && tint.a == 255 && sprite->angle == 0;
    SDL_SetTextureBlendMode(image->texture, copies ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetTextureColorMod(image->texture, tint.r, tint.g, tint.b);
    SDL_SetTextureAlphaMod(image->texture, tint.a);
    int flip = (sprite->scale.x < 0 ? SDL_FLIP_HORIZONTAL : 0) |
               (sprite->scale.y < 0 ? SDL_FLIP_VERTICAL : 0);
    double degrees = fmod(sprite->angle * DEGREES_PER_RADIAN, 360);
    return SDL_RenderCopyEx(window->painter, image->texture, &sprite->frame, &to, degrees, NULL,
                            (SDL_RendererFlip)flip) == 0;
}

void sc_window_release_image(const sc_window *window, sc_window_image *image) {
    if (window->painter && image->texture) SDL_DestroyTexture(image->texture);
    image->texture = NULL;
}
