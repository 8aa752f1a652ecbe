/* Velocities for a group of bodies that press on each other. It knows no shapes and no world. */
#ifndef SC_SOLVER_H
#define SC_SOLVER_H

#include "../world/array.h"
#include "half_planes.h"

/* The first member stands for everything immovable. */
enum { SC_GROUND = 0 };

typedef struct sc_solver_body {
    double mass;
    sc_vec given;    /* the velocity that it comes with */
    sc_vec velocity; /* the answer: for the rest of the step */
    sc_vec rebound;  /* of an elastic group: for after that */

    sc_vec wanted;
    double stiction; /* the change in velocity that it takes to get it moving */
    uint32_t first_side, side_count, next_waiting;
    bool is_waiting;
} sc_solver_body;

/* Demands that dot(normal, velocity of a - velocity of b) >= least. */
typedef struct sc_constraint {
    uint32_t a, b; /* only b may be SC_GROUND */
    sc_vec normal;
    double least;
    double share; /* a's part of a change in velocity */
    double friction;
    sc_vec ground; /* the immovable's velocity */
    bool is_elastic;

    double push, drag; /* impulses along and across the normal, as changes of relative speed */
} sc_constraint;

typedef struct sc_solver {
    SC_ARRAY(sc_solver_body) members;
    SC_ARRAY(sc_constraint) constraints;
    bool is_elastic; /* the answer: whether the members have a rebound */

    SC_ARRAY(uint32_t) sides; /* each member's constraints */
    SC_ARRAY(sc_half_plane) planes;
} sc_solver;

/* Every constraint holds afterward, but for those of an immovable that leaves no room. A speed
   under `negligible` is not worth a move. False when memory runs out. */
bool sc_solve(sc_solver *solver, const sc_allocator *allocator, double negligible);
void sc_solver_release(sc_solver *solver, const sc_allocator *allocator);

#endif
