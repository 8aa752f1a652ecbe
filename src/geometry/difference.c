#include "difference.h"

_Static_assert(offsetof(sc_small_ring, edges) == sizeof(sc_ring), "edges follow their ring");

void sc_small_ring_init(sc_small_ring *small, const sc_piece *piece) {
    SC_ASSERT(piece->count <= 4);
    sc_vec corners[4], size = sc_box_size(piece->bounds);
    const sc_vec *hull = sc_piece_hull(piece, corners);
    if (!sc_piece_is_box(piece) || sc_min(size.x, size.y) <= SC_ROUNDING) {
        sc_ring_init(&small->ring, hull, piece->count);
        return;
    }
    sc_edge *edges = small->edges;
    small->ring = (sc_ring){4, 2};
    edges[0] = (sc_edge){hull[0], {size.x, 0}, {0, -1}, edges + 1};
    edges[1] = (sc_edge){hull[1], {0, size.y}, {1, 0}, edges + 2};
    edges[2] = (sc_edge){hull[2], {-size.x, 0}, {0, 1}, edges + 3};
    edges[3] = (sc_edge){hull[3], {0, -size.y}, {-1, 0}, edges};
}

sc_vec sc_pair_farthest(const sc_piece_pair *pair, sc_vec direction) {
    sc_vec hulls = sc_sub(sc_piece_hull_point(pair->b, direction),
                          sc_piece_hull_point(pair->a, sc_neg(direction)));
    return sc_add(sc_add(hulls, pair->offset), sc_pair_disc_point(pair, direction));
}
