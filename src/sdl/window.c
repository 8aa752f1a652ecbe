#include "window.h"

#define WINDOW_KEY "sdlcollide.window"
#define FRAME_MILLISECONDS (1000.0 / 60)

static bool fail(const char *cause) {
    SDL_SetError("%s", cause);
    return false;
}

/* Without this, SDL would go on to try the console, and Wayland would complain on stderr. */
static bool may_have_display(void) {
#if defined(__unix__)
    static const char *const names[] = {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"};
    for (size_t i = 0; i < SDL_arraysize(names); i++) {
        const char *value = SDL_getenv(names[i]);
        if (value && *value) return true;
    }
    return false;
#else
    return true;
#endif
}

/* SDL falls back on drivers that show nothing, and a game would wait there for ever. */
static bool driver_is_blind(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0 ||
           SDL_strcmp(driver, "evdev") == 0;
}

static bool open_screen(sc_window *window, int width, int height, const char *title) {
    if (!may_have_display()) return fail("there is no display");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return false;
    window->holds_video = true;
    if (driver_is_blind()) return fail("there is no display");
    window->frame = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                     height, SDL_WINDOW_RESIZABLE);
    if (!window->frame) return false;
    SDL_SetWindowData(window->frame, WINDOW_KEY, window);
    window->screen = SDL_CreateRenderer(window->frame, -1, 0);
    if (!window->screen || SDL_RenderSetLogicalSize(window->screen, width, height) != 0)
        return false;
    window->screen_copy = SDL_CreateTexture(window->screen, SDL_PIXELFORMAT_RGBA32,
                                            SDL_TEXTUREACCESS_STREAMING, width, height);
    return window->screen_copy != NULL;
}

bool sc_window_open(sc_window *window, int width, int height, const char *title) {
    window->canvas = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA32);
    if (window->canvas) window->painter = SDL_CreateSoftwareRenderer(window->canvas);
    if (!window->painter || (title && !open_screen(window, width, height, title))) {
        char cause[256]; /* closing may overwrite SDL's message */
        SDL_strlcpy(cause, SDL_GetError(), sizeof cause);
        sc_window_close(window);
        return fail(cause);
    }
    SDL_SetRenderDrawBlendMode(window->painter, SDL_BLENDMODE_BLEND);
    sc_window_set_color(window, (SDL_Color){255, 255, 255, 255});
    sc_window_clear(window, (SDL_Color){0, 0, 0, 255});
    return true;
}

void sc_window_close(sc_window *window) {
    if (window->screen) SDL_DestroyRenderer(window->screen);
    if (window->frame) SDL_DestroyWindow(window->frame);
    if (window->holds_video) SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (window->painter) SDL_DestroyRenderer(window->painter);
    SDL_FreeSurface(window->canvas);
    *window = (sc_window){0};
}

static sc_window *window_with_id(Uint32 id) {
    SDL_Window *frame = SDL_GetWindowFromID(id);
    return frame ? SDL_GetWindowData(frame, WINDOW_KEY) : NULL;
}

static void take_key(const SDL_KeyboardEvent *event) {
    sc_window *window = window_with_id(event->windowID);
    unsigned key = event->keysym.scancode;
    if (!window || event->repeat || key >= SDL_NUM_SCANCODES) return;
    window->down[key] = event->state == SDL_PRESSED;
    if (window->down[key]) window->arriving[key] = true;
}

static void take_events(sc_window *window) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
            take_key(&event.key);
        } else if (event.type == SDL_QUIT) {
            window->asked_to_quit = true;
        } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE) {
            sc_window *target = window_with_id(event.window.windowID);
            if (target) target->asked_to_quit = true;
        }
    }
    SDL_memcpy(window->pressed, window->arriving, sizeof window->pressed);
    SDL_memset(window->arriving, 0, sizeof window->arriving);
}

/* Oversleeping is made up for in the next frame; a longer delay is not, so a game never races. */
static void wait_for_turn(sc_window *window) {
    double now = 1000 * (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
    if (window->next_present > now) SDL_Delay((Uint32)(window->next_present - now));
    if (window->next_present < now - FRAME_MILLISECONDS) window->next_present = now;
    window->next_present += FRAME_MILLISECONDS;
}

bool sc_window_present(sc_window *window) {
    if (!window->frame) return true;
    const SDL_Surface *canvas = window->canvas;
    SDL_RenderFlush(window->painter);
    if (SDL_UpdateTexture(window->screen_copy, NULL, canvas->pixels, canvas->pitch) != 0 ||
        SDL_RenderClear(window->screen) != 0 ||
        SDL_RenderCopy(window->screen, window->screen_copy, NULL, NULL) != 0)
        return false;
    SDL_RenderPresent(window->screen);
    wait_for_turn(window);
    take_events(window);
    return true;
}
