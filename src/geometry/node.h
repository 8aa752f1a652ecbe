/* Any shape as a binary tree of boxes, for searches that go from near to far and skip what cannot
   matter. Nothing is stored: a node is halved when a search asks.

   A figure's nodes are those of its own tree. A grid's are rectangles of cells or pixels, and small
   ones shrink to what is solid in them. A leaf is one convex piece: a figure's, a full tile, or a
   rectangle of solid pixels. A tile with a shape goes on as that shape's tree. */
#ifndef SC_NODE_H
#define SC_NODE_H

#include "shape.h"

typedef struct sc_node {
    sc_box bounds;         /* in the whole shape's frame */
    const sc_shape *shape; /* the whole, or a tile's shape */
    sc_vec at;             /* where that shape's coordinates start */
    sc_area span;          /* its cells or pixels; of a figure, the pieces [x0, x1) */
    int col, row;          /* its cell, from 1, once it is within one */
    bool is_leaf;
} sc_node;

/* False when the shape is plainly empty. Otherwise its branches may still come to nothing. */
bool sc_node_root(const sc_shape *shape, sc_node *root);
/* Gives the number of children, up to 2. The node is no leaf. */
int sc_node_split(const sc_node *node, sc_node children[2]);
/* A leaf's piece, in the frame that starts at leaf->at. A grid's is written to `box`. */
const sc_piece *sc_node_piece(const sc_node *leaf, sc_piece *box);

/* The way from the origin to the nearest point of a box, without its signs. */
static inline sc_vec sc_box_gap(sc_box box) {
    return sc_v(sc_max(sc_max(box.min.x, -box.max.x), 0), sc_max(sc_max(box.min.y, -box.max.y), 0));
}

#endif
