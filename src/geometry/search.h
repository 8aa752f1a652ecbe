/* Finds the pairs of convex pieces that two shapes bring near each other. Every test between
   shapes is a visitor of this search, so none knows what kinds of shape there are. */
#ifndef SC_SEARCH_H
#define SC_SEARCH_H

#include "convex.h"
#include "shape.h"

/* A shape, or a part of one: a tile's shape, or a single piece. */
typedef struct sc_part {
    const sc_shape *shape; /* what holds the piece: in a tile map, the tile's shape or NULL */
    const sc_piece *piece;
    sc_vec at;    /* where its coordinates start, in the whole shape's */
    int col, row; /* its cell, from 1; 0 outside a tile map */
} sc_part;

typedef struct sc_search sc_search;

/* Returns false to end the search. The same pair may come more than once. */
typedef bool sc_visitor(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                        const sc_part *b);

/* To carry more, make this the first member of a larger struct. */
struct sc_search {
    const sc_shape *a, *b;
    sc_vec offset; /* of b, in a's frame */
    sc_vec path;   /* of a */
    double margin; /* how near is near */
    sc_visitor *visit;
    /* How much of the path matters. It starts at 1, and visitors may lower it. */
    double until;
    /* Two masks give one pair of pixels for each offset at which they meet, unless this is set. */
    bool every_pair;
};

/* Whether the path comes near two boxes' difference, in the part of it that still matters. */
static SC_ALWAYS_INLINE bool sc_search_reaches(const sc_search *search, sc_box difference) {
    if (sc_is_zero(search->path))
        return sc_box_depth(difference) >= -(search->margin + SC_ROUNDING);
    return sc_box_on_path(sc_box_grow(difference, search->margin + SC_ROUNDING),
                          sc_scale(search->path, search->until));
}

/* For sc_search_run, unless both shapes are single pieces. */
bool sc_search_by_parts(sc_search *search);

/* False when a visitor ended it. The work is in proportion to the area that the path covers. */
static SC_ALWAYS_INLINE bool sc_search_run(sc_search *search) {
    const sc_shape *a = search->a, *b = search->b;
    search->until = 1;
    if (!sc_is_convex(a) || !sc_is_convex(b)) return sc_search_by_parts(search);
    sc_piece_pair pair = {a->figure.pieces, b->figure.pieces, search->offset};
    return !sc_search_reaches(search, sc_pair_bounds(&pair)) ||
           search->visit(search, &pair, &(sc_part){.shape = a, .piece = pair.a},
                         &(sc_part){.shape = b, .piece = pair.b});
}

#endif
