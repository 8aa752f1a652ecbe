/* What a world holds around a point: the nearest body, the view, and free space. */
#ifndef SC_SIGHT_H
#define SC_SIGHT_H

#include "query.h"

/* The nearest body within `limit`; of equally near ones, the oldest. The hit's t is the distance.
 */
bool sc_query_nearest(sc_world *world, sc_vec point, double limit, const sc_filter *filter,
                      sc_result *result);
/* Lists, in that order, the bodies farther than distances.from and no farther than distances.to.
   `is_last` says that no body is farther still. */
sc_status sc_query_ring(sc_world *world, sc_vec point, sc_range distances, const sc_filter *filter,
                        sc_results *results, bool *is_last);

/* Lists, oldest first, the blocking bodies whose boxes come within `reach` of a box. The hit's t is
   the gap between the boxes. */
sc_status sc_query_blockers(sc_world *world, sc_box box, double reach, const sc_filter *filter,
                            sc_results *results);

typedef struct sc_view {
    sc_vec eye;
    double radius;
    bool is_cone;
    sc_range angles; /* of a cone; at most a whole turn */
} sc_view;

/* The polygon that is seen among `blockers`, a list from sc_query_blockers, which it uses up. */
sc_status sc_query_view(sc_world *world, const sc_view *view, sc_results *blockers,
                        sc_points *polygon);

/* A place within `limit` of probe->at where its shape overlaps nothing that blocks. */
bool sc_query_space(sc_world *world, const sc_probe *probe, double limit, const sc_filter *filter,
                    sc_vec *place);

#endif
