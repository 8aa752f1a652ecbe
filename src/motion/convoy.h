/* The bodies that one call moves together: a leader, its riders, and those that are pushed.

   They all move at once, in a run from time 0 to 1, so that none tunnels and their ages do not
   matter. The leader's velocity is given. A rider wishes for its floor's, and any other member to
   stay. A run repeats these steps:
     1. each member takes the velocity nearest to its wish that its contacts allow (convoy_solve.c)
     2. each whose velocity changed looks ahead, to when it next runs into something or slides
        off a contact                                                              (convoy_run.c)
     3. time moves on to the earliest of those, and contacts are made or dropped (convoy_contact.c)
   When some member has no velocity left, the convoy is jammed and the run ends. `shove` then
   crushes the member next to the leader (shove.c), and a `move` is blocked by it (haul.c).

   This is all part of a plan. Members have their positions here, and the world has them where they
   started, until the commit. */
#ifndef SC_CONVOY_H
#define SC_CONVOY_H

#include "half_planes.h"
#include "mover.h"

/* Places among the members, or the contacts. */
#define SC_LEADER 0U
#define SC_NOBODY UINT32_MAX

/* What of the leader a member no longer keeps out of. */
typedef enum sc_passes { SC_PASSES_NOTHING, SC_PASSES_ONE_WAY, SC_PASSES_ALL } sc_passes;

typedef struct sc_member {
    /* Its leg: it left `from` at time `since`, and must look ahead again at `wake`. */
    sc_vec velocity, from;
    double since, wake;
    sc_box bounds; /* of its shape */
    sc_body *body;

    sc_vec errand; /* added to its wish, for one run */
    sc_vec anchor; /* of the leader's rider: its floor point, from the leader's position */
    uint32_t floor, first_contact;
    uint8_t passes;  /* an sc_passes */
    bool is_leaving; /* whether it passes the leader for one run, to get out of it */
    bool insists;    /* whether it pushes others to do its errand */
    bool has_ridden, has_slipped, is_crushed;
    bool yields, is_wedged; /* in a move: whether it is being pushed, and whether it had no room */

    /* Of the solver. */
    sc_vec solved;
    uint32_t source; /* the member next to the leader, through which it is pushed */
    uint32_t next_queued;
    bool is_queued, keeps_pace;
} sc_member;

/* Two bodies that may not come closer along a normal. The first is a member; the second, if it is
   not, stands still. */
typedef struct sc_convoy_contact {
    uint32_t members[2], next[2]; /* `next` links the contacts of each member */
    sc_body *other;               /* the second body */
    sc_vec normal;                /* toward the first */
    sc_vec apart, point;          /* the first from the second, and the point from the first */
    /* How far the first can slide along the tangent and still lie on the face. Where it slides off
       at once, as on a curve, the contact lasts a little longer: for `span`. */
    sc_range face, span;
    double bias; /* how far they must part in this run */
    double hop;  /* on a pixel step: the grain, with the sign of the way round it */
    bool is_floor, is_one_way, is_dropped, is_solved;
    bool expels; /* whether it only takes the first out of the second, and ends with the run */
    bool may_drive[2], is_blocked[2]; /* of each, toward the other */

    /* Of the solver. */
    int driver; /* which of the two does not yield, or -1 */
    bool was_refused;
} sc_convoy_contact;

/* A body of the leader's tree, and another that a step of a turn may take it into. */
typedef struct sc_turn_pair {
    sc_body *body, *other;
    bool overlapped; /* before the step */
} sc_turn_pair;

typedef struct sc_convoy {
    sc_mover *mover; /* whose plan and status it adds to */
    sc_mover scout;  /* probes and gathers for one member after another */
    bool shoves;
    bool scout_sees_members, scout_sees_leader, shows_pushed;

    SC_ARRAY(sc_member) members;
    SC_ARRAY(sc_convoy_contact) contacts;
    SC_ARRAY(sc_body *) nearby;
    SC_ARRAY(sc_turn_pair) in_reach;
    SC_ARRAY(sc_half_plane) half_planes;
    SC_ARRAY(sc_body_hit) supports; /* at the end: SC_SUPPORT_KINDS for each member */
    uint32_t recruited;             /* the members before this place have brought their riders */
    uint32_t first_queued, last_queued;

    double now;
    double speed;      /* the greatest that this run is given, for scale */
    bool must_restart; /* whether the solver's last answer is no use as a start */
    uint32_t jammed;   /* the member next to the leader that ended the last run, or SC_NOBODY */
    uint64_t work_done, work_allowed; /* roughly in box tests */
    bool has_given_up;
} sc_convoy;

/* The member that a body is, or is attached to. */
static inline uint32_t sc_convoy_place(const sc_body *body) {
    return (body->convoy_place ? body : sc_body_root(body))->convoy_place - 1;
}

static inline sc_vec sc_member_position(const sc_member *member, double time) {
    return sc_along(member->from, member->velocity, time - member->since);
}

/* A child goes only where its parent does. */
static inline bool sc_can_be_moved(const sc_body *body) {
    return !body->settings.is_static && sc_body_root(body) == body;
}

static inline bool sc_can_be_pushed(const sc_body *body) {
    return body->settings.is_pushable && sc_can_be_moved(body);
}

/* Each member may look at every other a few times. Far more means that it is getting nowhere. */
static inline bool sc_convoy_is_spent(const sc_convoy *convoy) {
    uint64_t count = convoy->members.count;
    return convoy->has_given_up || convoy->work_done > convoy->work_allowed + 16 * count * count;
}

static inline bool sc_convoy_can_go_on(const sc_convoy *convoy) {
    return sc_mover_can_go_on(convoy->mover) && !sc_convoy_is_spent(convoy);
}

#define SC_CONVOY_APPEND(convoy, array, item)                                                      \
    (SC_APPEND(&(convoy)->mover->world->allocator, (convoy)->array, item) ||                       \
     ((convoy)->mover->status = SC_NO_MEMORY, false))

/* Which of a contact's two bodies a member is. */
static inline int sc_contact_side(const sc_convoy_contact *contact, uint32_t place) {
    return contact->members[0] != place;
}

#define SC_EACH_CONTACT(contact, convoy, place)                                                    \
    for (sc_convoy_contact * (contact) = sc_next_contact(convoy, place, NULL); contact;            \
         (contact) = sc_next_contact(convoy, place, contact))

/* convoy.c */

/* Makes the mover's body the leader of an empty convoy. NULL when memory runs out. */
sc_convoy *sc_convoy_begin(sc_mover *mover, bool shoves);
/* A body's place, as a new member if need be. SC_NOBODY on failure. */
uint32_t sc_convoy_enlist(sc_convoy *convoy, sc_body *body);
/* Enlists the riders of the new members that carry any, and theirs. */
void sc_convoy_recruit(sc_convoy *convoy);
/* Of a member, or of a body that is not attached to one. */
sc_vec sc_convoy_position(const sc_convoy *convoy, const sc_body *body);
/* Fills `nearby` with the bodies near a path that are not in the convoy, nor attached to it. */
void sc_convoy_find_nearby(sc_convoy *convoy, sc_box box, sc_vec path);
/* Replaces the members among what a mover's search found by those that it should see. */
void sc_convoy_amend_search(const sc_mover *mover, sc_box box, sc_vec path);
/* Readies the scout for a body where it now is. It sees `only` that body; or with NULL, all that
   are not members. */
sc_mover *sc_convoy_scout(sc_convoy *convoy, sc_body *body, sc_body *only, sc_vec heading);
/* Takes over the scout's failure or question. */
void sc_convoy_hear_scout(sc_convoy *convoy);
/* Completes the plan, and lets go of the bodies. Call it after a failure too. */
void sc_convoy_end(sc_convoy *convoy);
/* The two halves of the commit, for all but the leader. Only the first can fail. */
bool sc_convoy_reserve(const sc_convoy *convoy);
void sc_convoy_commit(const sc_convoy *convoy);
void sc_convoy_release(sc_mover *mover);

/* convoy_contact.c */

/* The contacts of a member that still hold, one after another. */
sc_convoy_contact *sc_next_contact(const sc_convoy *convoy, uint32_t place,
                                   const sc_convoy_contact *last);
/* How far the first body has slid along the tangent. */
double sc_contact_slip(const sc_convoy *convoy, const sc_convoy_contact *contact);
/* Whether one body is to be kept out of another, as it would be in a move of its own. */
bool sc_convoy_keeps_out(const sc_convoy *convoy, const sc_body *body, const sc_body *other);
/* Makes the contacts of a body that is stopped where it is, on a path relative to the obstacle. */
void sc_convoy_meet(sc_convoy *convoy, sc_body *body, sc_vec path, sc_stop stop);
/* Has a member leave the leader in the next run, by a contact's depth along its normal. */
void sc_convoy_expel(sc_convoy *convoy, uint32_t place, sc_hit contact);
/* Makes a body a rider of a member, if it stands on it. If it does not, it rides no longer. */
void sc_convoy_seat(sc_convoy *convoy, sc_body *rider, uint32_t floor);
/* When a member will next slide off a contact. Those that it is off now are dropped. */
double sc_convoy_expire(sc_convoy *convoy, uint32_t place);
/* Drops the contacts that have outlasted their faces. False if there are none. */
bool sc_convoy_drop_outlasting(sc_convoy *convoy);
/* Forgets the contacts that no longer hold. */
void sc_convoy_prune(sc_convoy *convoy);

/* convoy_solve.c */

/* Has a member's velocity worked out again. */
void sc_convoy_queue(sc_convoy *convoy, uint32_t place);
/* Sets each member's `solved`, from the leader's; or else `jammed`. */
void sc_convoy_solve(sc_convoy *convoy);

/* convoy_run.c */

/* Takes the leader along a path until it is jammed, and gives the share of it that it went. When
   the convoy cannot go on, it is `jammed` by the leader itself. */
double sc_convoy_drive(sc_convoy *convoy, sc_vec path);
/* Lets the member that is jammed through what of the leader is pushing it. */
void sc_convoy_let_pass(sc_convoy *convoy, sc_passes passes);

#endif
