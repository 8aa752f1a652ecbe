/* The scenes of moving boxes, and the timing of a broad phase on them. */
#ifndef BENCH_SCENES_H
#define BENCH_SCENES_H

#include "harness.h"
#include <math.h>

enum { CYCLE_FRAMES = 64, STATIC_SCENE_MOVERS = 1000 };

typedef struct scene_box {
    int x, y, w, h, vx, vy;
} scene_box;

/* The first `movers` boxes move. */
typedef struct scene {
    scene_box *boxes;
    int count, movers, side;
} scene;

static inline int draw_speed(int64_t *seed) {
    int speed = draw(seed, 6) - 3;
    return speed < 0 ? speed : speed + 1;
}

static inline scene make_scene(const char *name, int count) {
    int is_mixed = !strcmp(name, "mixed"), is_far = !strcmp(name, "far");
    int is_row = !strcmp(name, "row"), is_column = !strcmp(name, "column");
    int is_static = !strcmp(name, "static");
    require(is_mixed || is_far || is_row || is_column || is_static || !strcmp(name, "uniform"),
            "the scenes are uniform, mixed, row, column, far and static");
    require(count >= (is_static ? STATIC_SCENE_MOVERS : 1), "too few boxes");

    int side = is_row || is_column ? 54 * count : (int)((is_mixed ? 100 : 46) * sqrt(count));
    scene made = {allocate((size_t)count, sizeof(scene_box)), count,
                  is_static ? STATIC_SCENE_MOVERS : count, side};
    int64_t seed = 42;
    for (int i = 0; i < count; i++) {
        scene_box *box = &made.boxes[i];
        int least = is_mixed ? 2 : 8, most = 32;
        if (is_mixed && i % 10 == 9) most = i % 200 == 199 ? 2000 : 200;
        box->w = least + draw(&seed, most - least + 1);
        box->h = least + draw(&seed, most - least + 1);
        box->x = draw(&seed, side);
        box->y = draw(&seed, side);
        box->vx = draw_speed(&seed);
        box->vy = draw_speed(&seed);
        if (is_row) box->y %= 8, box->vy = 0;
        if (is_column) box->x %= 8, box->vx = 0;
        if (is_far && i % 2 == 0) box->x += 1000000, box->y += 1000000;
    }
    return made;
}

/* `frame` adds direction * velocity to each mover and counts the pairs. */
typedef struct broad_phase {
    int64_t (*frame)(void *context, int direction);
    void *context;
} broad_phase;

/* From the second frame to the first of the next cycle. */
static inline int64_t run_cycle(void *context) {
    const broad_phase *phase = context;
    int64_t pairs = 0;
    for (int i = 1; i <= CYCLE_FRAMES; i++)
        pairs += phase->frame(phase->context, i % CYCLE_FRAMES < CYCLE_FRAMES / 2 ? 1 : -1);
    return pairs;
}

/* The checksum is the pairs of the first frame, which is not timed, and of a whole cycle. */
static inline void time_frames(broad_phase phase) {
    int64_t first = phase.frame(phase.context, 1), total = 0;
    double nanoseconds = time_passes(run_cycle, &phase, &total);
    char checksum[48];
    snprintf(checksum, sizeof checksum, "%lld/%lld", (long long)first, (long long)total);
    report(nanoseconds / CYCLE_FRAMES, checksum);
}

#endif
