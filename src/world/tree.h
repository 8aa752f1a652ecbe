/* Attached bodies. A child stands at a point of its parent's shape, and takes its scale and angle.

   Trees are walked by their links, never by recursion. No result depends on the order of
   siblings. Everything here takes bodies that are in a world. */
#ifndef SC_TREE_H
#define SC_TREE_H

#include "world.h"

/* False when memory runs out. */
bool sc_body_reserve_ties(sc_body *body);
/* This leaves the links of other bodies to it as they are. */
void sc_body_release_ties(sc_world *world, sc_body *body);

static inline sc_body *sc_body_parent(const sc_body *body) {
    return body->ties ? body->ties->parent : NULL;
}

static inline bool sc_has_children(const sc_body *body) {
    return body->ties && body->ties->first_child;
}

/* Visits `top` and all below it, parents first. */
#define SC_EACH_IN_TREE(body, top)                                                                 \
    for (sc_body * (body) = (top); body; (body) = sc_next_in_tree(top, body))
sc_body *sc_next_in_tree(const sc_body *top, const sc_body *body);

/* The transform of a child whose own angle is `angle`. */
sc_transform sc_child_transform(const sc_transform *parent, double angle);

typedef enum sc_attach_fault { SC_ATTACH_OK, SC_ATTACH_CYCLE, SC_ATTACH_TOO_DEEP } sc_attach_fault;
sc_attach_fault sc_attach_check(sc_body *child, const sc_body *parent);

/* These two need a `room` in the ties of each body whose transform they change. */
void sc_body_attach(sc_body *child, sc_body *parent, sc_vec offset, double angle);
void sc_tree_transform(sc_body *top, const sc_transform *transform);

void sc_body_detach(sc_body *child);

/* Works out the rest of every body's ties from `parent`, `offset` and the transforms, and moves
   nothing. Each parent has ties. False for a cycle or too deep a tree: then no body has a parent.
   Call sc_body_changed afterward, or rebuild the indexes. */
bool sc_world_relink_trees(sc_world *world);

#endif
