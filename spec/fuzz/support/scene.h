/* A world under test, and what a host keeps beside it. */
#ifndef SC_FUZZ_SCENE_H
#define SC_FUZZ_SCENE_H

#include "../../c/build.h"
#include "input.h"

enum { MOST_BODIES = 160, MOST_ALIVE = 40, MOST_SHAPES = 16, LAYERS = 3 };

/* Bodies are numbered by age. */
typedef struct scene {
    input in;
    heap memory;
    sc_world world;
    sc_shape *shapes[MOST_SHAPES];
    sc_body *bodies[MOST_BODIES]; /* NULL once the world has let go of one */
    const sc_shape *sources[MOST_BODIES];
    bool begun[MOST_BODIES][MOST_BODIES]; /* whether the first is owed an End about the second */
    int shape_count, body_count;
} scene;

static inline sc_body *present_body(const scene *self, int age) {
    sc_body *body = self->bodies[age];
    return body && sc_body_is_present(body) ? body : NULL;
}

/* Makes one call of any kind that is allowed now. */
void make_call(scene *self);
/* Frees the bodies that the world lets go of, and compacts it if it wants that. */
void tidy(scene *self);

sc_shape *take_shape(scene *self);
/* NULL in an empty world. */
sc_body *take_body(scene *self);

/* These make a call and compare its answer with that of a test of every body or pair. */
void check_query(scene *self);
void check_pairs(scene *self);
void check_dispatch(scene *self);

#endif
