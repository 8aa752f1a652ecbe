/* Moving one body among the others. A move is planned first, which changes nothing, and then
   committed. The body is in a world, and a failure changes nothing. */
#ifndef SC_MOVE_H
#define SC_MOVE_H

#include "../world/world.h"

/* What a mover does about a body or tile that its layers say blocks it. Of several that stop it
   at once, the latest in this list acts. */
typedef enum sc_response {
    SC_SLIDE,
    SC_BOUNCE,
    SC_STOP,
    SC_CROSS,  /* listed as a hit, but not blocking */
    SC_IGNORE, /* neither */
    SC_ASK     /* the host decides, for each body and tile */
} sc_response;

/* The host's response to one body, or to one tile of it. */
typedef struct sc_answer {
    uint64_t serial;
    int col, row;
    sc_response response;
} sc_answer;

int sc_compare_answers(const void *first, const void *second);

typedef struct sc_move {
    sc_vec path;
    bool walks;
    bool is_trial; /* whether it will not be committed */
    sc_response response;
    const sc_answer *answers; /* for SC_ASK, in order */
    size_t answer_count;
} sc_move;

/* Good until the world changes, or plans another move. */
typedef struct sc_plan {
    /* If this is set, the plan is void: add an answer about this body and cell, and plan again. */
    sc_body *question;
    int question_col, question_row;

    sc_vec end;
    SC_ARRAY(sc_body_hit) hits;
    sc_body_hit supports[SC_SUPPORT_KINDS]; /* `other` is NULL where there is none */
    SC_ARRAY(sc_pair_hit) events;           /* what hooks will hear of */
    const struct sc_convoy *convoy;         /* the bodies that it carries or pushes, or NULL */
} sc_plan;

sc_status sc_plan_move(sc_body *body, const sc_move *move, const sc_plan **plan);
sc_status sc_commit_plan(sc_body *body, const sc_plan *plan);
/* Both at once, for any response but SC_ASK. */
sc_status sc_body_move(sc_body *body, sc_move move);

/* With a turn, each body of its tree needs a `room` in its ties that holds it at any angle. */
sc_status sc_body_shove(sc_body *body, sc_vec path, double turn, uint32_t *crushed_count);

sc_status sc_body_fits(sc_body *body, const sc_shape *shape, sc_vec at, bool *fits);
/* Frees it by a push of at most `max_distance`, or else leaves it where it is. */
sc_status sc_body_unstick(sc_body *body, double max_distance, bool *is_free);

#endif
