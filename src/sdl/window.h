/* The games' window: a canvas, a keyboard and a 60 Hz clock.

   SDL's software renderer draws every frame, so its pixels are the same with and without a
   display. Lengths are in canvas pixels; a figure covers those whose centres are inside it.
   A function that returns false leaves the cause in SDL_GetError. */
#ifndef SC_WINDOW_H
#define SC_WINDOW_H

#include "../geometry/vec.h"
#include "../pixels/surface.h"
#include "version.h"

/* The longest side of a window, and of a scaled or turned sprite, which SDL copies whole. */
enum { SC_MAX_WINDOW_SIDE = 4096 };

typedef struct sc_window {
    SDL_Surface *canvas;   /* RGBA32, without padding; NULL when the window is closed */
    SDL_Renderer *painter; /* draws on the canvas */
    SDL_Color color;

    /* The rest is used on screen only. */
    bool holds_video, asked_to_quit;
    SDL_Window *frame;
    SDL_Renderer *screen;
    SDL_Texture *screen_copy;
    double next_present; /* in milliseconds of SDL's clock */
    /* Any window's present may take this one's events: its presses wait in `arriving`. */
    bool down[SDL_NUM_SCANCODES], arriving[SDL_NUM_SCANCODES], pressed[SDL_NUM_SCANCODES];
} sc_window;

/* The window must be zeroed, and must not move while open. A NULL title keeps it off screen. */
bool sc_window_open(sc_window *window, int width, int height, const char *title);
/* It can be repeated. It frees the textures of all the window's images. */
void sc_window_close(sc_window *window);
/* Shows the canvas, waits for the next 60th of a second, and reads the keyboard. */
bool sc_window_present(sc_window *window);

/* One window's copy of one surface. Zeroed at first; drawing keeps it up to date. */
typedef struct sc_window_image {
    SDL_Texture *texture;
    uint64_t edit_count;
    bool opaque;
} sc_window_image;

/* The origin is a point of the frame, about which it is scaled and then turned. */
typedef struct sc_window_sprite {
    SDL_Rect frame;
    sc_vec position, scale, origin;
    double angle;
} sc_window_sprite;

bool sc_window_draw(sc_window *window, sc_window_image *image, const sc_surface *surface,
                    const sc_window_sprite *sprite);
void sc_window_release_image(const sc_window *window, sc_window_image *image);

void sc_window_set_color(sc_window *window, SDL_Color color);
void sc_window_clear(sc_window *window, SDL_Color color);
void sc_window_line(sc_window *window, sc_vec from, sc_vec to);
void sc_window_fill_rect(sc_window *window, sc_vec corner, sc_vec size);
void sc_window_fill_circle(sc_window *window, sc_vec centre, double radius);
/* `align` is the share of each line's width that lies left of the position. */
void sc_window_text(sc_window *window, const char *text, size_t length, sc_vec position,
                    double scale, double align);

#endif
