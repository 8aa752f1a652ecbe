/* Any bytes as a sequence of calls on a world, which must stay valid after each. Moves must not
   end in a solid, and support/oracle.c checks the answers about pairs and places. */
#include "../../src/geometry/trig.h"
#include "../../src/motion/advance.h"
#include "../../src/motion/move.h"
#include "../../src/world/crushers.h"
#include "../../src/world/events.h"
#include "../c/validate.h"
#include "support/pair.h"
#include "support/scene.h"

static double take_size(input *in) {
    return fabs(take_number(in, 0.25));
}

static sc_shape *take_outline(scene *self, bool closed) {
    sc_vec points[8];
    int count = 3 + take_byte(&self->in) % 6;
    for (int i = 0; i < count; i++) points[i] = take_vec(&self->in, 0.25);
    sc_shape *polygon = closed ? build_polygon(&self->memory, points, count) : NULL;
    return polygon ? polygon : build_chain(&self->memory, points, count);
}

static sc_shape *take_figure(scene *self, int kind) {
    heap *memory = &self->memory;
    if (kind >= SC_POLYGON) return take_outline(self, kind == SC_POLYGON);
    double width = take_size(&self->in), height = take_size(&self->in);
    sc_vec size = sc_v(width, height), origin = {0, 0};
    if (kind == SC_RECT) return build_rect(memory, origin, size);
    if (kind == SC_CIRCLE) return build_ellipse(memory, origin, sc_v(width, width));
    if (kind == SC_ELLIPSE) return build_ellipse(memory, origin, size);
    return build_capsule(memory, origin, size, kind == SC_CAPSULE ? take_size(&self->in) / 4 : 0);
}

static void edit_grid(scene *self, sc_shape *grid) {
    input *in = &self->in;
    if (grid->kind == SC_TILE_MAP) {
        int cell = take_byte(in) % (grid->map->cols * grid->map->rows);
        grid->map->ids[cell] = (uint32_t)(take_byte(in) % TILE_IDS);
    } else if (grid->kind == SC_MASK) {
        const sc_shape *brush = take_figure(self, take_byte(in) % SC_SEGMENT);
        sc_vec at = take_vec(in, 1);
        sc_mask_paint(grid, brush, at, take_byte(in) % 2);
    }
}

static sc_shape *take_new_shape(scene *self) {
    input *in = &self->in;
    int kind = take_byte(in) % (SC_TILE_MAP + 1);
    if (kind < SC_GROUP) return take_figure(self, kind);
    if (kind == SC_TILE_MAP) {
        sc_shape *map = build_tile_map(&self->memory, 4, 3, 4 + take_byte(in) % 4 * 1.7);
        for (int edits = take_byte(in) % 12; edits > 0; edits--) edit_grid(self, map);
        return map;
    }
    const sc_shape *first = take_figure(self, take_byte(in) % SC_GROUP);
    if (kind == SC_GROUP)
        return build_group(&self->memory, first, take_figure(self, take_byte(in) % SC_GROUP));
    int width = take_byte(in) % 70;
    return build_mask(&self->memory, width, take_byte(in) % 20, first);
}

sc_shape *take_shape(scene *self) {
    int choice = take_byte(&self->in) % MOST_SHAPES;
    if (choice < self->shape_count) return self->shapes[choice];
    return self->shapes[self->shape_count++] = take_new_shape(self);
}

sc_body *take_body(scene *self) {
    if (self->world.body_count == 0) return NULL;
    int skipped = take_byte(&self->in) % (int)self->world.body_count;
    for (sc_body **body = self->bodies;; body++)
        if (*body && (*body)->world && skipped-- == 0) return *body;
}

/* Mostly near the origin, where the others are. */
static sc_vec take_position(input *in) {
    static const double units[] = {1, 0.25, 0.25, 0.5, 1, 0.1, 8, 7000};
    return take_vec(in, TAKE_FROM(in, units));
}

void tidy(scene *self) {
    sc_world *world = &self->world;
    sc_world_forget_if_empty(world);
    for (uint32_t slot; (slot = sc_world_vacate(world)) != SC_NO_SLOT;) {
        for (int age = 0; age < self->body_count; age++) {
            if (!self->bodies[age] || self->bodies[age]->slot != slot) continue;
            free(self->bodies[age]);
            self->bodies[age] = NULL;
        }
    }
    if (sc_world_wants_compacting(world)) sc_world_compact(world);
}

/* Perhaps a row of them, so that short inputs fill a world. Every eighth shares an owner. */
static void add_bodies(scene *self) {
    const sc_shape *shape = take_shape(self);
    sc_vec at = take_position(&self->in);
    int count = take_byte(&self->in) % 4 == 3 ? 9 : 1;
    for (int i = 0; i < count; i++) {
        if (self->body_count == MOST_BODIES || self->world.body_count == MOST_ALIVE) return;
        CHECK(sc_world_reserve(&self->world) == SC_OK, "no room");
        int age = self->body_count++;
        sc_body *body = self->bodies[age] = allocate(sizeof *body + sizeof(sc_tuning));
        self->sources[age] = shape;
        sc_body_init(body, shape, &self->bodies[age % 8 == 7 ? age - 1 : age]);
        body->position = sc_v(at.x + i * shape->size.x, at.y);
        sc_world_add(&self->world, body);
    }
}

static void remove_bodies(scene *self, sc_body *body) {
    int count = take_byte(&self->in) % 4 == 3 ? 18 : 1;
    for (; body && count > 0; count--, body = count ? take_body(self) : NULL)
        sc_world_remove(&self->world, body);
}

static sc_tuning *tuning_of(sc_body *body) {
    return body->owns_tuning ? sc_body_own_tuning(body)
                             : sc_body_keep_tuning(body, (sc_tuning *)(body + 1));
}

static void change_setting(input *in, sc_body *body) {
    static const double masses[] = {1, 0, 2, 1e-9, 1e100}, slopes[] = {0, 0.5, 1.2, SC_PI / 2};
    sc_settings *s = &body->settings;
    sc_tuning *tuning = tuning_of(body);
    bool *const flags[] = {&s->is_static,       &s->is_sensor,     &s->is_active,
                           &s->slides_on_walls, &s->drops_through, &s->blocked_as_against};
    int which = take_byte(in) % 22, value = take_byte(in);
    if (which < COUNT_OF(flags)) *flags[which] = !*flags[which];
    if (which == 6) s->layer = (uint8_t)(value % LAYERS);
    if (which == 7) s->against = (uint64_t)value;
    if (which == 8) s->blocked_by = (uint64_t)value;
    if (which == 9) tuning->z = value % 3;
    if (which == 10) tuning->z_span = value % 3;
    if (which == 11) tuning->mass = masses[value % COUNT_OF(masses)];
    if (which == 12) tuning->restitution = value % 5 / 4.0;
    if (which == 13) tuning->deceleration = value;
    if (which == 14) sc_set_max_slope(tuning, slopes[value % COUNT_OF(slopes)]);
    if (which == 15) tuning->step_height = value / 4.0;
    if (which == 16) s->one_way = (uint8_t)(value % 5);
    if (which == 17) tuning->team = value % 3 ? value % 3 : SC_NO_TEAM;
    if (which == 18) tuning->up = sc_direction(value * SC_PI / 8);
    if (which == 19) sc_body_reset(body);
    if (which == 20) s->is_carrier = !s->is_carrier;
    if (which == 21) s->is_pushable = !s->is_pushable;
    sc_body_changed(body);
}

static void reshape(scene *self, sc_body *body) {
    const sc_shape **source = &self->sources[body->serial];
    int how = take_byte(&self->in) % 3;
    if (how == 0) *source = take_shape(self);
    sc_transform transform = take_transform(&self->in);
    bool turns = how != 1 && (*source)->kind != SC_TILE_MAP;
    place_body(&self->memory, body, *source, turns ? &transform : NULL);
}

static bool is_solid_to(const sc_body *body, const sc_body *other) {
    return other && sc_can_interact(body, other) && sc_is_blocked_by(body, other) &&
           !other->settings.one_way;
}

static bool is_inside(const sc_body *body, const sc_body *other, double depth) {
    if (!is_solid_to(body, other)) return false;
    sc_shape solid = *sc_body_shape(other);
    solid.hidden_tiles = SC_HIDE_ONE_WAY;
    return sc_deeper_than(sc_body_shape(body), &solid, sc_sub(other->position, body->position),
                          depth);
}

static bool are_joined(const sc_body *one, const sc_body *other) {
    return sc_touches(sc_body_shape(one), sc_body_shape(other),
                      sc_sub(other->position, one->position));
}

/* Marks a solid, and all that is joined to it: seams do not stop a body that is inside. */
static void mark_solid(scene *self, const sc_body *body, int age, bool marks[MOST_BODIES]) {
    marks[age] = true;
    for (int next = 0; next < self->body_count; next++)
        if (!marks[next] && is_solid_to(body, present_body(self, next)) &&
            are_joined(present_body(self, age), present_body(self, next)))
            mark_solid(self, body, next, marks);
}

static void mark_solids_round(scene *self, const sc_body *body, bool marks[MOST_BODIES]) {
    for (int age = 0; age < self->body_count; age++)
        if (!marks[age] && is_inside(body, present_body(self, age), SC_EPSILON))
            mark_solid(self, body, age, marks);
}

static void move(scene *self, sc_body *body) {
    enum { WALK = SC_CROSS + 1, UNSTICK, KINDS };
    int kind = take_byte(&self->in) % KINDS;
    sc_vec from = body->position, path = take_vec(&self->in, 1);
    bool started_inside[MOST_BODIES] = {false}, must_be_clear = kind != SC_CROSS;
    if (kind != UNSTICK) mark_solids_round(self, body, started_inside);

    if (kind == UNSTICK) {
        CHECK(sc_body_unstick(body, sc_length(path), &must_be_clear) == SC_OK, "it failed");
        CHECK(must_be_clear || sc_same(from, body->position), "it moved, and is still stuck");
    } else {
        sc_status status =
            sc_body_move(body, (sc_move){.path = path,
                                         .walks = kind == WALK,
                                         .response = kind == WALK ? SC_SLIDE : (sc_response)kind});
        CHECK(status == SC_OK || status == SC_OUT_OF_RANGE, "status %d", status);
    }
    sc_vec moved = sc_sub(body->position, from);
    sc_vec up = body->tuning->up;
    double excess = kind != WALK ? sc_length(moved) - sc_length(path)
                    : body->settings.slides_on_walls
                        ? 0
                        : fabs(sc_cross(up, moved)) - fabs(sc_cross(up, path));
    CHECK(excess <= 2 * SC_EPSILON, "move %d went %g farther than asked", kind, excess);
    for (uint32_t i = 0; i < body->hit_count; i++) check_normal(body->hits[i].normal);
    for (int age = 0; age < self->body_count && must_be_clear && body->settings.is_active; age++)
        CHECK(started_inside[age] || !is_inside(body, present_body(self, age), SC_EPSILON),
              "move %d ended in body %d", kind, age);
}

/* What a shover pushes or carries gets into nothing, but into the shover when that crushes it. */
static void shove(scene *self, sc_body *shover) {
    bool was_inside[MOST_BODIES][MOST_BODIES] = {{false}};
    sc_vec were_at[MOST_BODIES];
    for (int a = 0; a < self->body_count; a++) {
        const sc_body *body = present_body(self, a);
        if (!body) continue;
        were_at[a] = body->position;
        mark_solids_round(self, body, was_inside[a]);
    }
    uint32_t crushed = 0;
    sc_status status = sc_body_shove(shover, take_vec(&self->in, 1), 0, &crushed);
    CHECK(status == SC_OK || status == SC_OUT_OF_RANGE, "status %d", status);
    for (int a = 0; a < self->body_count; a++) {
        const sc_body *body = present_body(self, a);
        if (!body || body == shover) continue;
        CHECK(!body->settings.is_static || sc_same(were_at[a], body->position), "%d is static", a);
        for (int b = 0; !body->settings.is_static && b < self->body_count; b++) {
            const sc_body *other = present_body(self, b);
            CHECK(was_inside[a][b] || was_inside[b][a] || !is_inside(body, other, SC_EPSILON) ||
                      (other == shover && sc_body_crusher(body) == shover),
                  "a shove put body %d into body %d", a, b);
        }
    }
}

static void advance(scene *self) {
    static const double steps[] = {1.0 / 60, 0.25, 1, 0};
    CHECK(sc_world_advance(&self->world, TAKE_FROM(&self->in, steps)) == SC_OK, "it failed");
    for (int age = 0; age < self->body_count; age++) {
        const sc_body *body = present_body(self, age);
        CHECK(!body || (sc_in_range(body->position) && isfinite(sc_length(body->velocity))),
              "body %d is lost", age);
    }
}

static void launch(input *in, sc_body *body) {
    sc_body_set_velocity(body, take_vec(in, 1));
    tuning_of(body)->mass = take_byte(in) % 4;
    sc_body_changed(body);
}

void make_call(scene *self) {
    enum {
        ADD,
        MOVE,
        LAUNCH,
        ADVANCE,
        TELL,
        SET,
        QUERY,
        TELEPORT,
        RESHAPE,
        REMOVE,
        EDIT,
        LIST,
        SHOVE
    };
    input *in = &self->in;
    int call = take_byte(in) % (SHOVE + 1);
    sc_body *body = take_body(self);
    bool is_idle = !self->world.dispatch.is_under_way;
    if (call == ADD || !body)
        add_bodies(self);
    else if (call == MOVE)
        move(self, body);
    else if (call == LAUNCH)
        launch(in, body);
    else if (call == ADVANCE && is_idle)
        advance(self);
    else if (call == TELL && is_idle)
        check_dispatch(self);
    else if (call == SET)
        change_setting(in, body);
    else if (call == QUERY)
        check_query(self);
    else if (call == TELEPORT)
        sc_body_set_position(body, take_position(in));
    else if (call == RESHAPE)
        reshape(self, body);
    else if (call == REMOVE)
        remove_bodies(self, body);
    else if (call == EDIT)
        edit_grid(self, take_shape(self));
    else if (call == LIST)
        check_pairs(self);
    else if (call == SHOVE)
        shove(self, body);
    tidy(self);
    const char *broken_rule = sc_validate_world(&self->world);
    CHECK(!broken_rule, "after call %d: %s", call, broken_rule);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const paths[] = {"portable", "sse2", "avx2", "neon"};
    enum { MOST_CALLS = 60 };
    scene *self = allocate(sizeof *self);
    self->in = (input){bytes, size};
    const sc_kernels *kernels = sc_kernels_choose(TAKE_FROM(&self->in, paths));
    self->memory.kernels = kernels ? kernels : sc_kernels_choose(NULL);
    build_world(&self->memory, &self->world);
    for (int calls = 0; calls < MOST_CALLS && self->in.left > 0; calls++) make_call(self);
    check_dispatch(self);
    sc_world_free(&self->world);
    for (int age = 0; age < self->body_count; age++) free(self->bodies[age]);
    heap_free(&self->memory);
    free(self);
    return 0;
}
