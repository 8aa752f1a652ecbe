/* The tolerances, by unit. A double rounds to 1e-16 of its size: to 1e-10 at a million units from
   the origin, and to 1.5e-8 at SC_MAX_COORDINATE. A bound on the rounding of one formula stays
   beside that formula. */
#ifndef SC_TOLERANCES_H
#define SC_TOLERANCES_H

/* Lengths, in world units:
   SC_TINY < SC_LOCAL_ROUNDING < SC_ROUNDING < SC_FAR_ROUNDING < SC_HAIR < SC_SKIN < SC_EPSILON
   < SC_CRAWL */

/* Shapes overlap when they are deeper in each other than this, and touch within it. */
#define SC_EPSILON 1e-6
/* A path is blocked when it would go deeper than this. Being just short of SC_EPSILON, it lets
   whatever touches slide, while rounding cannot turn an allowed path into an overlap. */
#define SC_SKIN 0.99e-6
/* A leg of a move that is shorter than this has only used up the skin, at a glancing angle. */
#define SC_CRAWL (100 * SC_EPSILON)
/* A gap or a depth this large is real anywhere in the world, yet well within a touch. */
#define SC_HAIR (SC_EPSILON / 8)
/* Lengths closer than these differ by rounding alone: anywhere, within a million units of the
   origin, and within a thousand. */
#define SC_FAR_ROUNDING (SC_EPSILON / 32)
#define SC_ROUNDING 1e-9
#define SC_LOCAL_ROUNDING 1e-12
/* Less than this, a length or a scale counts as zero: a product of a few would underflow. */
#define SC_TINY 1e-100

/* Sines, which also measure the parts of a unit vector: SC_SINE_ROUNDING < SC_SINE_TIE */

/* Directions this near are parallel. Along a million units they part by SC_EPSILON. */
#define SC_SINE_ROUNDING 1e-12
/* Normals that differ by less tie, so that rounding does not choose between them. */
#define SC_SINE_TIE 1e-9

/* Cosines. At a small angle a, the cosine is 1 - a * a / 2, so these are far coarser than the
   sines: SC_COSINE_SAME > SC_COSINE_ALIGNED > SC_COSINE_NEAR */

/* One direction, computed twice: within 5e-8 radians. */
#define SC_COSINE_SAME (1 - 1e-15)
/* The normals of one face, taken from different pieces: within 1.5e-6 radians. */
#define SC_COSINE_ALIGNED (1 - 1e-12)
/* The normals of faces too nearly parallel to have a corner between them: within 5e-5 radians. */
#define SC_COSINE_NEAR (1 - 1e-9)

/* Fractions of a path, or of another length: SC_FRACTION_STEP < SC_FRACTION_TIE <
   SC_FRACTION_ROUNDING */

/* Adding this to a fraction from 0 to 1 always changes it. */
#define SC_FRACTION_STEP 1e-15
/* Ways out whose lengths differ by a smaller part tie. */
#define SC_FRACTION_TIE 1e-13
/* A hit this far past the end of a path is at its end: SC_EPSILON, on a path of a million units. */
#define SC_FRACTION_ROUNDING 1e-12

#endif
