/* Bodies, and who meets or blocks whom. The caller owns a body's memory, which must stay where it
   is until the world lets go of its slot. */
#ifndef SC_BODY_H
#define SC_BODY_H

#include "../geometry/bits.h"
#include "../geometry/collide.h"
#include "../geometry/transform.h"

#define SC_NO_SLOT UINT32_MAX
#define SC_NO_TEAM INT64_MIN

/* After changing any of these, call sc_body_changed. */
typedef struct sc_settings {
    uint64_t against, blocked_by; /* a bit for each layer */
    uint8_t layer;
    uint8_t one_way; /* an sc_side */
    bool blocked_as_against, is_static, is_sensor, is_active, drops_through, slides_on_walls;
    bool is_carrier, is_pushable;
} sc_settings;

/* How the game has been changing the velocity of a body with a mass; see motion/pull.h. */
typedef struct sc_pull {
    sc_vec last_velocity; /* as its last step left it */
    sc_vec latest;        /* the acceleration before its latest step */
    sc_vec earlier;       /* that before the step before; 0 outside an advance */
} sc_pull;

/* The other settings. Walls, shots and pickups seldom have any, so a body shares the usual ones
   until the caller gives it memory for its own. */
typedef struct sc_tuning {
    double mass; /* 0 for none */
    double deceleration, restitution, friction;
    double z, z_span;
    int64_t team;
    double max_slope, floor_cosine; /* sc_set_max_slope sets both */
    double step_height;
    sc_vec up; /* of length 1 */
    sc_pull pull;
} sc_tuning;

/* A transformed copy of a shape, followed in memory by its storage. */
typedef struct sc_placement {
    sc_transform transform;
    const sc_shape *source;
    uint64_t edits_seen;
    sc_area solid, sampled; /* of a mask's pixels, as placement.c explains */
    uint8_t stage;
    size_t storage_size;
    sc_shape shape;
} sc_placement;

/* What a move ran into. Points are in world coordinates. */
typedef struct sc_body_hit {
    struct sc_body *other;
    sc_vec normal, point;
    int col, row;
} sc_body_hit;

/* What a body rests on or against, by its own up. */
typedef enum sc_support { SC_FLOOR, SC_WALL, SC_CEILING, SC_SUPPORT_KINDS } sc_support;

enum { SC_MOST_CRUSHERS = 4 };

/* What ties a body to others. Few bodies have any, so these are set aside, in the world's memory.
   Having none is the same as having all zeros. */
typedef struct sc_ties {
    sc_vec carry;                        /* how far others have moved it since its own last move */
    uint64_t crushers[SC_MOST_CRUSHERS]; /* serials, the latest first */
    uint32_t crusher_count;

    struct sc_body *parent;
    sc_vec offset; /* in the coordinates of the parent's shape */
    double angle;  /* its own, on top of the parent's */

    /* These follow from the parents. A body alone has no root. */
    struct sc_body *root, *first_child, *next_sibling, *previous_sibling;
    uint32_t depth;
    sc_vec from_parent; /* the offset, as the parent is transformed */

    /* Scratch of a call that transforms its tree: where it will be placed, and at what angle. */
    sc_placement *room;
    double next_angle;
} sc_ties;

/* What every frame reads comes first, in as few cache lines as may be. */
typedef struct sc_body {
    struct sc_world *world; /* NULL unless it is in one */
    const sc_shape *shape;  /* as placed; read it through sc_body_shape */
    sc_vec position;
    uint32_t slot;
    uint8_t supports; /* a bit for each sc_support that its last move ended at */
    uint8_t impacts;  /* within an advance */
    bool owns_tuning;
    double clock; /* within an advance, the time of `position` */
    sc_vec velocity;
    const sc_tuning *tuning;
    sc_settings settings;
    sc_placement *placement; /* NULL if it needs none */
    sc_ties *ties;           /* likewise */
    const void *owner;       /* bodies of one owner never meet */
    uint64_t serial;         /* its age: slots are in the same order, but get renumbered */
    sc_body_hit *hits;       /* of its last move; its supports follow them */
    uint32_t hit_count, hit_capacity;
    uint32_t resets;
    uint32_t convoy_place;   /* within a call that moves several bodies, from 1; else 0 */
    uint32_t owner_links[2]; /* in its owner's chain */
    uint32_t list_places[2]; /* among the moving or static bodies, and among the advancing */
} sc_body;

void sc_body_init(sc_body *body, const sc_shape *shape, const void *owner);
const sc_tuning *sc_usual_tuning(void);
void sc_set_max_slope(sc_tuning *tuning, double max_slope);
/* Copies its tuning to `room`, which it keeps for good, in a world or not. */
sc_tuning *sc_body_keep_tuning(sc_body *body, sc_tuning *room);

/* NULL while it shares the usual one. */
static inline sc_tuning *sc_body_own_tuning(sc_body *body) {
    return body->owns_tuning ? (sc_tuning *)body->tuning : NULL;
}

static inline void sc_body_forget_pull(sc_body *body) {
    if (body->owns_tuning) sc_body_own_tuning(body)->pull = (sc_pull){0};
}

/* Fills in a placement that has room for it. */
void sc_placement_set(sc_placement *placement, const sc_shape *source,
                      const sc_transform *transform);
/* Brings all of a mask's pixels up to date. */
void sc_placement_refresh(sc_placement *placement);
/* Brings only those up to date that the test needs. */
bool sc_placed_bodies_overlap(const sc_body *a, const sc_body *b);

static inline const sc_shape *sc_body_shape(const sc_body *body) {
    if (body->placement) sc_placement_refresh(body->placement);
    return body->shape;
}

/* A whole turn changes no shape, but its angle is kept. A tile map keeps nothing. */
static inline bool sc_needs_placement(const sc_shape *source, const sc_transform *transform) {
    return !sc_transform_is_identity(transform) ||
           (transform->angle != 0 && source->kind != SC_TILE_MAP);
}

/* Its shape as the game gave it. */
static inline const sc_shape *sc_body_source(const sc_body *body) {
    return body->placement ? body->placement->source : body->shape;
}

const sc_transform *sc_body_transform(const sc_body *body);

/* The top of its tree: itself, unless it is attached. */
static inline const sc_body *sc_body_root(const sc_body *body) {
    return body->ties && body->ties->root ? body->ties->root : body;
}

/* Its hits and supports together. */
static inline uint32_t sc_body_entry_count(const sc_body *body) {
    return body->hit_count + (uint32_t)sc_bits_count(body->supports);
}

/* NULL when it has none of that kind. */
static inline const sc_body_hit *sc_body_support(const sc_body *body, sc_support kind) {
    if (!((body->supports >> kind) & 1)) return NULL;
    return body->hits + body->hit_count + sc_bits_count(body->supports & ((1U << kind) - 1));
}

static inline bool sc_body_is_present(const sc_body *body) {
    return body->world && body->settings.is_active;
}

/* Whether a's range of z holds the start of b's. */
static inline bool sc_z_holds(const sc_tuning *a, const sc_tuning *b) {
    return b->z == a->z || (b->z > a->z && b->z < a->z + a->z_span);
}

static inline bool sc_share_z(const sc_body *a, const sc_body *b) {
    return sc_z_holds(a->tuning, b->tuning) || sc_z_holds(b->tuning, a->tuning);
}

/* The bodies of one tree are a team too. */
static inline bool sc_are_teammates(const sc_body *a, const sc_body *b) {
    return (a->tuning->team == b->tuning->team && a->tuning->team != SC_NO_TEAM) ||
           (a->ties && sc_body_root(a) == sc_body_root(b));
}

static inline bool sc_can_interact(const sc_body *a, const sc_body *b) {
    return a->owner != b->owner && !sc_are_teammates(a, b) && sc_share_z(a, b);
}

/* The rest take bodies that can interact. */
static inline bool sc_is_against(const sc_body *body, const sc_body *other) {
    return (body->settings.against >> other->settings.layer) & 1;
}

static inline bool sc_pair_is_wanted(const sc_body *a, const sc_body *b) {
    return (sc_is_against(a, b) || sc_is_against(b, a)) &&
           !(a->settings.is_static && b->settings.is_static);
}

static inline bool sc_is_blocked_by(const sc_body *body, const sc_body *other) {
    return ((body->settings.blocked_by >> other->settings.layer) & 1) &&
           !body->settings.is_sensor && !other->settings.is_sensor;
}

/* This is no substitute for sc_body_shape: it may leave parts of a mask out of date. */
static inline bool sc_bodies_overlap(const sc_body *a, const sc_body *b) {
    if (a->placement || b->placement) return sc_placed_bodies_overlap(a, b);
    return sc_overlaps(a->shape, b->shape, sc_sub(b->position, a->position));
}

/* What the broad phase needs of a body, in one cache line. A slot that is vacant, or whose body is
   removed or inactive, is not SC_PRESENT. */
typedef struct sc_record {
    sc_box box;
    union {
        uint64_t interest;    /* the layers that it is against or bounces off */
        uint64_t last_serial; /* of a vacant slot, so that slots can be searched by age */
    };
    const void *owner;
    sc_body *body;
    /* While hooks are owed an End about it, or a move lists it as a hit, a removed body keeps its
       slot. */
    uint32_t pins;
    uint8_t layer, flags;
    bool is_stale;  /* whether it is waiting for the grid to catch up */
    bool was_reset; /* since the last dispatch began */
} sc_record;

enum {
    SC_PRESENT = 1,
    SC_STATIC = 2,
    SC_BOX = 4,     /* its box is its shape */
    SC_PLAIN = 8,   /* it has no z, team or tree, and `interest` is `against` */
    SC_SETTLED = 16 /* it is static, and unchanged since all static bodies were sorted */
};

#endif
