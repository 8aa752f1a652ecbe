/* The impacts that lie ahead in one step of an advance. */
#ifndef SC_FORESEE_H
#define SC_FORESEE_H

#include "mover.h"

/* Bodies lie all over memory, so loops fetch them this many turns early. */
enum { SC_LOOK_AHEAD = 4 };

typedef enum sc_impact_kind {
    SC_PASSES,
    SC_MOVER_BOUNCES,
    SC_BOTH_BOUNCE,
    SC_REACHES_LIMIT,
    SC_LEANS /* the mover starts the step about to rest on the other, and may be pinned there */
} sc_impact_kind;

/* Something foreseen. It is void if either body has had an impact since. */
typedef struct sc_impact {
    sc_pair_hit swept; /* its t is in seconds from the start of the step */
    uint8_t kind;      /* an sc_impact_kind */
    uint8_t mover_impacts, other_impacts;
} sc_impact;

typedef struct sc_step {
    sc_world *world;
    sc_jam *jam;
    double now, end;
    sc_status status;
} sc_step;

static inline void sc_take_status(sc_step *s) {
    if (s->world->mover->status != SC_OK) s->status = s->world->mover->status;
}

/* When a body that is heading past the coordinate limit reaches it. */
double sc_time_at_limit(const sc_step *s, const sc_body *body);
void sc_push_impact(sc_step *s, const sc_body *mover, const sc_body *other, sc_impact_kind kind,
                    sc_hit hit, bool was_overlapping);
/* The earliest. There is one. */
sc_impact sc_pop_impact(sc_world *world);

/* Of the pairs that the world has found. */
void sc_foresee_all_pairs(sc_step *s);
/* Of a body that has segments, with a seam between two others. */
void sc_foresee_seam(sc_step *s, sc_body *body);
/* Of a body with a new velocity. One that a jam has settled skips the pairs that the jam holds. */
void sc_foresee_neighbours(sc_step *s, sc_body *body, bool is_settled);
void sc_foresee_for_children(sc_step *s, sc_body *body);

#endif
