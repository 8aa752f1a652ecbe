/* Each pair of pieces that touch gives a cone: one face, or two at a corner. A cone blocks the
   paths that head into all its faces, and a set blocks what any of its cones does.

   Pieces do not know their neighbours, so a flat floor of tiles is full of corners whose upright
   faces are not really there. Such a face is buried: following it away from the corner is itself
   blocked. A slide follows one face of a cone that blocks the path, and the longest slide that no
   cone blocks wins. */
#include "cones.h"

/* A corner's face is buried when following it leads straight into something else. */
static bool is_buried(const sc_cones *set, sc_vec normal, sc_vec other) {
    sc_vec along = sc_away_from_corner(normal, other);
    if (sc_cones_block(set, along)) return true;
    for (int i = 0; set->thin && i < set->count; i++) {
        const sc_vec *normals = set->cones[i].normals;
        for (int n = 0; n < 2; n++)
            if (sc_dot(normals[n], normal) < -SC_COSINE_ALIGNED &&
                sc_dot(normals[!n], along) <= SC_SINE_ROUNDING)
                return true;
    }
    return false;
}

bool sc_cones_exposed(const sc_cones *set, const sc_cone *cone, sc_vec *normal) {
    *normal = cone->normals[0];
    if (!sc_cone_is_corner(cone) || !is_buried(set, cone->normals[0], cone->normals[1]))
        return true;
    if (is_buried(set, cone->normals[1], cone->normals[0])) return false;
    *normal = cone->normals[1];
    return true;
}

/* The blocked directions are an arc, with one face at each end. This is the face at the clockwise
   end when `way` is 1, and at the other when it is -1. */
static sc_vec end_face(const sc_cone *cone, double way) {
    return cone->normals[way * sc_cross(cone->normals[0], cone->normals[1]) < 0];
}

/* As segments that lie on each other make. It blocks nothing. */
static bool is_slit(const sc_cone *cone) {
    return sc_dot(cone->normals[0], cone->normals[1]) < -SC_COSINE_ALIGNED;
}

/* A cone whose arc goes on from the end of another. Arcs that merely meet leave a way between
   them, but for a segment that way is a seam. */
static const sc_cone *next_cone(const sc_cones *set, sc_vec face, double way) {
    for (int i = 0; i < set->count; i++) {
        const sc_cone *cone = &set->cones[i];
        if (is_slit(cone)) continue;
        if (sc_cone_blocks(cone, sc_scale(sc_outward(face), way)) ||
            (set->thin && sc_dot(end_face(cone, -way), face) < -SC_COSINE_ALIGNED))
            return cone;
    }
    return NULL;
}

int sc_cones_outline(const sc_cones *set, sc_cone corner, sc_cone outline[2]) {
    outline[0] = corner;
    if (is_slit(&corner)) return 1;
    sc_vec ends[] = {end_face(&corner, 1), end_face(&corner, -1)};
    double turn = sc_cross(ends[0], ends[1]); /* positive while the arc is under half a turn */
    bool has_grown = false;
    for (int end = 0; end < 2; end++) {
        double way = end ? -1 : 1;
        for (int steps = 0; steps < set->count; steps++) {
            const sc_cone *next = next_cone(set, ends[end], way);
            if (!next) break;
            ends[end] = end_face(next, way);
            bool was_wide = turn <= SC_SINE_ROUNDING;
            turn = sc_cross(ends[0], ends[1]);
            /* An arc that closes has no ends to take faces from. */
            if (was_wide && turn > (sc_dot(ends[0], ends[1]) < 0 ? -SC_SINE_TIE : SC_SINE_TIE))
                return 1;
            has_grown = true;
        }
    }
    if (turn > -SC_SINE_ROUNDING) {
        if (has_grown) outline[0] = sc_cone_of_faces(ends[0], ends[1]);
        return 1;
    }
    for (int end = 0; end < 2; end++) outline[end] = sc_cone_of_face(ends[end]);
    return 2;
}

/* Built from the tangent, so that it is off the face by rounding of its own length only. */
static void keep_longer_slide(const sc_cones *set, sc_vec path, const sc_cone *cone, int face,
                              sc_vec *best) {
    sc_vec tangent = sc_outward(cone->normals[face]),
           slide = sc_scale(tangent, sc_dot(tangent, path));
    /* A face ends at its corner: following it beyond would lift off the other one. */
    if (sc_cone_is_corner(cone) && sc_heads_into(sc_neg(cone->normals[!face]), slide)) return;
    if (sc_dot(slide, slide) > sc_dot(*best, *best) && !sc_cones_block(set, slide)) *best = slide;
}

sc_vec sc_cones_slide(const sc_cones *set, sc_vec path) {
    if (!sc_cones_block(set, path)) return path;
    sc_vec best = {0, 0};
    /* The second face of a corner is tried only when the preferred ones lead nowhere. */
    for (int face = 0; face < 2 && sc_is_zero(best); face++)
        for (int i = 0; i < set->count; i++)
            if (sc_cone_blocks(&set->cones[i], path))
                keep_longer_slide(set, path, &set->cones[i], face, &best);
    return best;
}
