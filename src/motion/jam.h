/* Bodies that press on each other would bounce without end, so they are settled as a group.

   From the body that jammed, the group spreads to every free body within reach. The solver gives
   each a velocity that keeps it out of the others for the rest of the step. All that is known
   about jams is forgotten when the step ends. The world's mover has the status. */
#ifndef SC_JAM_H
#define SC_JAM_H

#include "contacts.h"
#include "solver.h"

/* A body is settled this often in a step at most. Jamming again, it is held. */
enum { SC_MOST_JAMS = 3 };

typedef struct sc_jam {
    double now, end;
    SC_ARRAY(struct sc_jam_note) notes; /* on bodies, by their convoy_place */
    bool has_heaps;

    /* The group. Its bodies are in step with the solver's members, after the ground. */
    SC_ARRAY(sc_body *) bodies;
    double least_reach;
    sc_contacts contacts;
    sc_solver solver;
    SC_ARRAY(struct sc_bystander) bystanders;
    SC_ARRAY(sc_body *) neighbours;
} sc_jam;

/* How often it has been settled in this step. */
int sc_jam_count(const sc_jam *jam, const sc_body *body);
/* Gives a body, which has been carried to now, the velocity that an elastic jam owes it. */
void sc_jam_rebound(sc_jam *jam, sc_body *body);

/* Whether two free bodies each overlap so many others that they pass through each other. It takes
   an overlap to start a heap, so ask about one, or when the jam `has_heaps`. This searches. */
bool sc_are_heaped(sc_jam *jam, sc_body *a, sc_body *b);

/* Starts a group with one free body and its contacts. */
void sc_jam_begin(sc_jam *jam, sc_body *body);
/* Whether that body, if an immovable face leaves it the velocity `landed` at the start of the step,
   will be under a load, or lean on something else as well. */
bool sc_jam_is_pinned(const sc_jam *jam, sc_vec normal, sc_vec landed);
/* Completes the group, carries it to now and sets its velocities. The impact is one of its first
   body's. False on failure, which changes no body. */
bool sc_jam_settle(sc_jam *jam, sc_body *other, sc_hit impact);
/* Of a settled group: whether a member can have an impact that its contacts do not rule out, and
   whether such an impact with this body is for this member to foresee. */
bool sc_jam_is_open(const sc_jam *jam, const sc_body *member);
bool sc_jam_leaves_open(const sc_jam *jam, const sc_body *member, const sc_body *other);
void sc_jam_disband(sc_jam *jam);

/* Ends the step, once every body has had its rebound. */
void sc_jam_finish(sc_jam *jam);
void sc_jam_release(sc_jam *jam, const sc_allocator *allocator);

#endif
