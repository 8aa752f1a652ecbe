/* A mask's outline is a chain of level and upright runs. Where a slope was drawn they form a
   staircase: convex and concave turns alternate, the runs of one direction are short, and those of
   the other differ by at most a pixel.

   From the touched run, the centre, this follows the outline both ways for as long as it is such a
   staircase, and takes the chord between the middles of the two last runs. So the estimate ends at
   a kink or a corner rather than rounding it, and on a hill it is never steeper than the hill's
   steepest part. A run is "closed" when the staircase goes on past its far end; an open one is cut
   short by something else, and says nothing about the slope.

   On rough ground the staircases are too short to tell anything. There the slope is the chord of a
   fixed stretch of the outline, which rounds corners but sees past bumps. */
#include "slope.h"
#include <stdlib.h>

/* In grains: a longer run is level, not part of a slope. */
enum { LONGEST_RUN = 32 };
/* A chord is long enough once it has this many runs, or grains, on each side of the centre. */
enum { MOST_RUNS = 8, CHORD_GRAINS = 16 };

/* In grains: a staircase with a shorter chord is a bump. Rough ground is read this far each way. */
enum { ROUGH_GRAINS = 6 };
/* Tufts can line up to a longer one, whose runs are all short. */
enum { TUFT_GRAINS = 8 };

/* Walks along the side of pixel (x, y) whose normal is (nx, ny), heading (dx, dy). */
typedef struct tracer {
    sc_pixels *pixels;
    int x, y, nx, ny, dx, dy;
    int turn; /* at the end of the last run: 1 convex, -1 concave, 0 when it was too long */
} tracer;

/* Goes to the end of the run and turns, and returns how many pixels it passed after the first. */
static int finish_run(tracer *t, int most) {
    sc_pixels *pixels = t->pixels;
    for (int passed = 0; passed < most; passed++, t->x += t->dx, t->y += t->dy) {
        int x = t->x + t->dx, y = t->y + t->dy, nx = t->nx, ny = t->ny;
        if (pixels->is_solid(pixels, x + nx, y + ny))
            *t = (tracer){pixels, x + nx, y + ny, -t->dx, -t->dy, nx, ny, -1};
        else if (!pixels->is_solid(pixels, x, y))
            *t = (tracer){pixels, t->x, t->y, t->dx, t->dy, -nx, -ny, 1};
        else
            continue;
        return passed;
    }
    t->turn = 0;
    return most;
}

/* The outline to one side of the centre. */
typedef struct flank {
    tracer tracer;
    int next; /* the length of the next run */
    bool is_closed;
    int count, last;  /* of the runs taken: their number, and the length of the last */
    double extent[2]; /* their sums along the centre and across it */
} flank;

static void look_ahead(flank *f) {
    int turn = f->tracer.turn;
    f->next = 1 + finish_run(&f->tracer, LONGEST_RUN * f->tracer.pixels->grain);
    f->is_closed = f->tracer.turn == -turn;
}

typedef struct staircase {
    flank flanks[2];
    int centre;
    int shortest[2], longest[2]; /* of the runs along the centre, and of those across it */
} staircase;

static void take_run(staircase *s, flank *f) {
    int axis = ++f->count % 2;
    f->extent[axis] += f->last = f->next;
    s->shortest[axis] = sc_min_int(s->shortest[axis], f->next);
    s->longest[axis] = sc_max_int(s->longest[axis], f->next);
    if (f->is_closed) look_ahead(f);
}

static bool fits_staircase(const staircase *s, const flank *f) {
    int grain = f->tracer.pixels->grain, axis = (f->count + 1) % 2;
    return f->is_closed && f->count < MOST_RUNS &&
           f->extent[0] + f->extent[1] < CHORD_GRAINS * grain &&
           f->next <= s->shortest[axis] + grain && f->next >= s->longest[axis] - grain;
}

/* Whether a convex turn leads onto a tread that is one step above the mover's feet at most. */
static bool is_low_step(const tracer *t) {
    sc_vec normal = sc_v(t->nx, t->ny), up = t->pixels->up;
    sc_vec tread = sc_along(sc_v(t->x + 0.5, t->y + 0.5), normal, 0.5);
    return t->turn > 0 && sc_dot(normal, up) > fabs(sc_cross(normal, up)) &&
           sc_dot(tread, up) - t->pixels->feet <= t->pixels->longest_step + SC_EPSILON;
}

/* Gives the flank at the convex end of the centre, or NULL if that is no step. The tip of a ramp
   has two such ends, and is a step to feet that are near it, whatever they stand on. */
static flank *look_both_ways(staircase *s, const sc_pixels *pixels) {
    bool is_tip = s->flanks[0].tracer.turn == s->flanks[1].tracer.turn;
    int top = is_tip ? is_low_step(&s->flanks[1].tracer) : s->flanks[1].tracer.turn > 0;
    if (is_tip && (s->centre > pixels->longest_step || !is_low_step(&s->flanks[top].tracer)))
        return NULL;
    for (flank *f = s->flanks; f < s->flanks + 2; f++) look_ahead(f);
    s->flanks[!top].is_closed &= !is_tip;
    return !is_tip || s->flanks[top].is_closed ? &s->flanks[top] : NULL;
}

/* Takes the first runs. False when the centre is a face of its own. */
static bool begin_staircase(staircase *s, flank *convex, const sc_pixels *pixels) {
    flank *a = &s->flanks[0], *b = &s->flanks[1];
    if (s->centre <= pixels->longest_step) {
        flank *concave = convex == a ? b : a;
        bool prefers_concave = a->is_closed != b->is_closed ? concave->is_closed
                               : a->is_closed               ? concave->next < convex->next
                                                            : concave->next > convex->next;
        take_run(s, prefers_concave ? concave : convex);
        return true;
    }
    /* A long tread between two steps, unless it is a terrace among much shorter ones. */
    if (sc_max_int(a->next, b->next) > pixels->longest_step) return false;
    if (!a->is_closed && !b->is_closed) return false;
    int tread = 0;
    for (flank *f = a; f <= b; f++) {
        if (!f->is_closed) continue;
        take_run(s, f);
        tread = sc_max_int(tread, f->next);
    }
    return s->centre <= 2 * (tread + pixels->grain);
}

/* Takes all the runs that fit, and gives the chord along the centre and across it. */
static sc_vec follow_staircase(staircase *s, const flank *convex) {
    for (;;) {
        bool fits[] = {fits_staircase(s, &s->flanks[0]), fits_staircase(s, &s->flanks[1])};
        if (!fits[0] && !fits[1]) break;
        /* Ties go by convex and concave, so that a mirrored outline gives the mirrored slope. */
        int second = 2 * s->flanks[1].count - (convex == &s->flanks[1]) < 2 * s->flanks[0].count;
        take_run(s, &s->flanks[fits[second] ? second : !second]);
    }
    double chord[2] = {s->centre, 0};
    for (const flank *f = s->flanks; f < s->flanks + 2; f++) {
        for (int axis = 0; axis < 2; axis++) chord[axis] += f->extent[axis];
        chord[f->count % 2] -= (f->count ? f->last : s->centre) / 2.0;
    }
    return sc_v(chord[0], convex == s->flanks ? -chord[1] : chord[1]);
}

/* The outline from the centre's middle to where it leaves a square round that. */
typedef struct arm {
    sc_vec end;
    double riser; /* the height of its highest step */
} arm;

/* `at` is the centre's end. */
static arm leave_square(tracer t, sc_vec at, int reach) {
    double riser = 0;
    for (int runs = 0; runs < 2 * MOST_RUNS; runs++) {
        sc_vec way = sc_v(t.dx, t.dy);
        double room = reach - sc_dot(at, way), run = 1 + finish_run(&t, 2 * reach);
        at = sc_along(at, way, sc_min(run, room));
        riser = sc_max(riser, run * fabs(sc_dot(way, t.pixels->up)));
        if (run >= room) break;
    }
    return (arm){at, riser};
}

static bool is_gentle(sc_vec chord, sc_vec up, double gradient) {
    return fabs(sc_dot(chord, up)) <= gradient * fabs(sc_cross(chord, up));
}

/* The chord of rough ground, whatever its runs. False at a corner, where the outline turns back. */
static bool find_rough_chord(const tracer *start, const tracer ends[2], int centre, sc_vec *chord) {
    int reach = ROUGH_GRAINS * start->pixels->grain;
    sc_vec way = sc_v(start->dx, start->dy), half = sc_scale(way, centre / 2.0);
    arm one = leave_square(ends[0], half, reach),
        other = leave_square(ends[1], sc_neg(half), reach);
    sc_vec across = sc_sub(one.end, other.end), up = start->pixels->up;
    if (sc_length(across) < 1.5 * reach) return false;
    /* On top of a ledge the drop beside it does not count, nor at its foot the rise. */
    bool rises = sc_dot(across, up) > 0;
    sc_vec upper = rises ? one.end : sc_neg(other.end);
    double limit = sc_min(start->pixels->steepest, 1);
    bool is_foot = !is_gentle(upper, up, 0.75 * limit) &&
                   (rises ? other : one).riser <= start->pixels->longest_step;
    sc_vec half_way = is_foot ? sc_sub(across, upper) : upper;
    if (!is_gentle(across, up, limit) && is_gentle(half_way, up, 0.75 * limit))
        across = sc_scale(half_way, 2);
    /* It always leans a little toward the centre's side, so that a slide gets round a bump. */
    *chord =
        sc_v(sc_max(sc_dot(across, way), reach / 4.0), sc_dot(across, sc_v(start->nx, start->ny)));
    return true;
}

/* The slope at one side of a pixel. At a corner, `corner` is the normal of the other side. */
static bool slope_at_side(tracer start, sc_vec corner, sc_vec exact, sc_slope *slope) {
    sc_pixels *pixels = start.pixels;
    bool at_corner = !sc_is_zero(corner);
    int most =
        at_corner || pixels->skips_treads ? pixels->longest_step : LONGEST_RUN * pixels->grain;
    staircase s = {.flanks = {{.tracer = start}, {.tracer = start}}, .centre = 1};
    s.flanks[1].tracer.dx = -start.dx;
    s.flanks[1].tracer.dy = -start.dy;
    for (flank *f = s.flanks; f < s.flanks + 2; f++) {
        s.centre += finish_run(&f->tracer, most);
        if (s.centre > most) return false;
    }
    const tracer ends[] = {s.flanks[0].tracer, s.flanks[1].tracer};
    s.shortest[0] = s.longest[0] = s.centre;
    s.shortest[1] = INT32_MAX / 2;
    flank *convex = look_both_ways(&s, pixels);
    bool is_staircase = convex && begin_staircase(&s, convex, pixels);
    sc_vec chord = is_staircase ? follow_staircase(&s, convex) : sc_v(0, 0);
    bool is_tufts = sc_max_int(s.longest[0], s.longest[1]) <= pixels->longest_step;
    bool is_rough =
        s.centre <= pixels->longest_step &&
        chord.x + fabs(chord.y) < (is_tufts ? TUFT_GRAINS : ROUGH_GRAINS) * pixels->grain &&
        find_rough_chord(&start, ends, s.centre, &chord);
    if (!is_staircase && !is_rough) return false;
    sc_vec normal = sc_unit(
        sc_along(sc_scale(sc_v(start.nx, start.ny), chord.x), sc_v(start.dx, start.dy), -chord.y));
    /* Where the staircase ends at this very corner, its other side is a true face. */
    bool ends_here =
        convex && convex->count == 0 && (!is_rough || convex->next > pixels->longest_step);
    if (at_corner && ends_here && sc_dot(exact, corner) > sc_dot(normal, corner)) return false;
    *slope = (sc_slope){normal, pixels->grain, sc_min_int(s.shortest[0], s.shortest[1])};
    return true;
}

sc_slope sc_pixel_slope(sc_pixels *pixels, int x, int y, sc_vec facing, sc_vec exact) {
    int nx = (facing.x > 0) - (facing.x < 0), ny = (facing.y > 0) - (facing.y < 0);
    if (nx && pixels->is_solid(pixels, x + nx, y)) nx = 0;
    if (ny && pixels->is_solid(pixels, x, y + ny)) ny = 0;
    sc_slope upright = {.normal = exact, .grain = pixels->grain}, level = upright;
    bool has_upright =
        nx && slope_at_side((tracer){pixels, x, y, nx, 0, 0, 1, 0}, sc_v(0, ny), exact, &upright);
    bool has_level =
        ny && slope_at_side((tracer){pixels, x, y, 0, ny, 1, 0, 0}, sc_v(nx, 0), exact, &level);
    if (!has_upright || !has_level) return has_level ? level : upright;
    return (sc_slope){sc_unit(sc_add(level.normal, upright.normal)), pixels->grain,
                      sc_min_int(level.step, upright.step)};
}
