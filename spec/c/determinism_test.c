/* One long game with every kind of shape and motion gives the pinned hash, on every SIMD path.
   It needs no Lua, so it also runs on other processors under an emulator.

   C leaves the order of arguments open, so no statement here draws two random numbers. */
#include "../../src/geometry/trig.h"
#include "../../src/motion/advance.h"
#include "../../src/motion/move.h"
#include "../../src/world/events.h"
#include "../../src/world/query.h"
#include "../determinism_pins.h"
#include "build.h"
#include <inttypes.h>
#include <string.h>

enum { FRAMES = 400, ACTORS = 36, SHAPES = 9, COLS = 26, ROWS = 18, TILE = 16 };
enum { BALL, MOVER, OTHER_BALL, WALKER, SPINNER, ROLES };

typedef struct actor {
    sc_body *body;
    const sc_shape *shape;
    double speed, angle;
} actor;

typedef struct game {
    heap memory;
    sc_world world;
    const sc_shape *shapes[SHAPES];
    sc_shape *hill;
    actor actors[ACTORS];
    uint64_t seed, hash;
    int begins;
} game;

static double draw(game *self, double low, double high) {
    return low + (high - low) * random_int(&self->seed, 0, 1000003) / 1000003;
}

static sc_vec draw_vec(game *self, sc_vec low, sc_vec high) {
    double x = draw(self, low.x, high.x);
    return sc_v(x, draw(self, low.y, high.y));
}

static sc_vec draw_path(game *self, double most) {
    return draw_vec(self, sc_v(-most, -most), sc_v(most, most));
}

static sc_vec draw_place(game *self) {
    return draw_vec(self, sc_v(40, 40), sc_v(COLS * TILE - 40, ROWS * TILE - 90));
}

static void mix(game *self, uint64_t bits) {
    self->hash = (self->hash ^ bits) * 0x9e3779b97f4a7c15U;
    self->hash ^= self->hash >> 29;
}

static void mix_vec(game *self, sc_vec v) {
    uint64_t bits[2];
    memcpy(bits, &v, sizeof bits);
    mix(self, bits[0]);
    mix(self, bits[1]);
}

static void mix_hit(game *self, const sc_hit *hit) {
    mix_vec(self, sc_v(hit->t, hit->row * COLS + hit->col));
    mix_vec(self, hit->normal);
    mix_vec(self, hit->point);
}

static void build_shapes(game *self) {
    heap *on = &self->memory;
    const sc_vec origin = {0, 0}, dart[] = {{-7, -6}, {7, -5}, {1, 0}, {6, 7}, {-6, 5}};
    const sc_shape **shapes = self->shapes;
    shapes[SC_RECT] = build_rect(on, sc_v(-5, -4), sc_v(10.3, 8.1));
    shapes[SC_CIRCLE] = build_ellipse(on, sc_v(6, 6), sc_v(5.7, 5.7));
    shapes[SC_ELLIPSE] = build_ellipse(on, origin, sc_v(9, 4.5));
    shapes[SC_CAPSULE] = build_capsule(on, sc_v(-5, 0), sc_v(5, 1), 3.3);
    shapes[SC_SEGMENT] = build_capsule(on, sc_v(-8, -2), sc_v(8, 3), 0);
    shapes[SC_POLYGON] = build_polygon(on, dart, COUNT_OF(dart));
    shapes[SC_CHAIN] = build_chain(on, dart, 3);
    shapes[SC_GROUP] = build_group(on, shapes[SC_RECT], shapes[SC_CIRCLE]);
    shapes[SC_MASK] = build_mask(on, 12, 12, shapes[SC_CIRCLE]);
    self->hill = build_mask(on, 150, 40, build_ellipse(on, sc_v(75, 40), sc_v(75, 38)));
}

static sc_shape *build_room(game *self) {
    sc_shape *room = build_tile_map(&self->memory, COLS, ROWS, TILE);
    for (int row = 0; row < ROWS; row++) {
        uint32_t *ids = sc_tile_map_row(room->map, row);
        for (int col = 0; col < COLS; col++) {
            if (row % (ROWS - 1) == 0 || col % (COLS - 1) == 0)
                ids[col] = FULL_TILE;
            else if (row >= ROWS - 4 && draw(self, 0, 1) < 0.15)
                ids[col] = (uint32_t)random_int(&self->seed, FULL_TILE, LEDGE_TILE);
        }
    }
    return room;
}

static sc_body *add_body(game *self, const sc_shape *shape, sc_vec at, bool is_static) {
    sc_body *body = heap_take(&self->memory, sizeof *body);
    sc_body_init(body, shape, body);
    body->position = at;
    body->settings.is_static = is_static;
    CHECK(sc_world_reserve(&self->world) == SC_OK, "no room");
    sc_world_add(&self->world, body);
    return body;
}

static void turn(game *self, const actor *who, sc_vec scale) {
    sc_transform transform = {sc_direction(who->angle), scale, {1, 2}, who->angle};
    place_body(&self->memory, who->body, who->shape, &transform);
}

static void spawn(game *self, actor *who) {
    uint64_t serial = self->world.next_serial;
    who->shape = self->shapes[serial % SHAPES];
    who->speed = draw(self, 1, 3);
    who->angle = draw(self, 0, 7);
    sc_body *body = who->body = add_body(self, who->shape, draw_place(self), false);
    sc_tuning *tuning = sc_body_keep_tuning(body, heap_take(&self->memory, sizeof *tuning));
    body->settings.is_sensor = serial % 13 == 0;
    body->settings.slides_on_walls = serial % 3 == 0;
    tuning->step_height = draw(self, 0, 6);
    if (serial % ROLES == BALL || serial % ROLES == OTHER_BALL) {
        tuning->mass = draw(self, 1, 4);
        tuning->restitution = draw(self, 0.7, 1);
        tuning->deceleration = draw(self, 0, 5);
        body->velocity = draw_path(self, 200);
    }
    sc_body_changed(body);
    if (serial % 2) turn(self, who, sc_v(1, 1));
}

static void act(game *self, actor *who) {
    sc_body *body = who->body;
    if (body->serial % ROLES == MOVER) {
        mix(self, sc_body_move(body, (sc_move){.path = draw_path(self, 9),
                                               .response = (sc_response)(body->serial % 4)}));
    } else if (body->serial % ROLES == WALKER) {
        mix(self, sc_body_move(body, (sc_move){.path = {who->speed, 4.3}, .walks = true}));
        mix(self, body->supports);
        if (sc_body_support(body, SC_WALL)) who->speed = -who->speed;
    } else if (body->serial % ROLES == SPINNER) {
        who->angle += who->speed / 15;
        turn(self, who, sc_v(who->speed / 2, -1.1));
        bool is_free = false;
        mix(self, sc_body_unstick(body, 3, &is_free));
        mix(self, is_free);
    }
    for (uint32_t i = 0; i < sc_body_entry_count(body); i++) {
        mix(self, body->hits[i].other->serial);
        mix_vec(self, body->hits[i].normal);
        mix_vec(self, body->hits[i].point);
    }
    mix_vec(self, body->position);
    mix_vec(self, body->velocity);
}

static void tell(game *self) {
    sc_world *world = &self->world;
    size_t count = 0;
    CHECK(sc_dispatch_begin(world, false, &count) == SC_OK, "it failed");
    mix(self, count);
    for (sc_call call; sc_dispatch_next(world, &call);) {
        const sc_body *a = world->records[call.slot].body, *b = world->records[call.other].body;
        mix(self, a->serial << 32 | b->serial << 2 | call.hook);
        sc_hit contact;
        if (call.hook != SC_BEGIN) continue;
        self->begins++;
        if (sc_bodies_contact(world, a, b, &contact)) mix_hit(self, &contact);
    }
    sc_dispatch_end(world);
    while (sc_world_vacate(world) != SC_NO_SLOT) continue;
    if (sc_world_wants_compacting(world)) sc_world_compact(world);
}

static void ask(game *self, const sc_shape *shape) {
    const sc_filter everything = {.layers = UINT64_MAX};
    sc_probe probe = {.shape = shape, .at = draw_place(self)};
    sc_query_place(&self->world, &probe, &everything);
    for (uint32_t i = 0; i < self->world.found.count; i++) mix(self, self->world.found.slots[i]);
    probe.path = draw_path(self, 100);
    sc_result result;
    if (!sc_query_first(&self->world, &probe, &everything, &result)) return;
    mix(self, result.serial);
    mix_hit(self, &result.hit);
}

static void play_frame(game *self, int frame) {
    for (int i = 0; i < ACTORS; i++) act(self, &self->actors[i]);
    CHECK(sc_world_advance(&self->world, 1.0 / 60) == SC_OK, "it failed");
    tell(self);
    ask(self, NULL);
    ask(self, self->shapes[frame % SHAPES]);
    if (frame % 8 != 0) return;
    actor *oldest = &self->actors[frame / 8 % ACTORS];
    sc_world_remove(&self->world, oldest->body);
    spawn(self, oldest);
    sc_vec crater = draw_vec(self, sc_v(0, 0), sc_v(150, 20));
    mix(self, (uint64_t)sc_mask_paint(self->hill, oldest->shape, crater, false));
}

static uint64_t play(const sc_kernels *kernels) {
    game self = {.memory.kernels = kernels, .seed = 1};
    build_world(&self.memory, &self.world);
    build_shapes(&self);
    add_body(&self, build_room(&self), sc_v(0, 0), true);
    add_body(&self, self.hill, sc_v(130.5, 200), true);
    for (int i = 0; i < ACTORS; i++) spawn(&self, &self.actors[i]);
    for (int frame = 1; frame <= FRAMES; frame++) play_frame(&self, frame);
    CHECK(self.begins > 500, "only %d meetings began", self.begins);
    sc_world_free(&self.world);
    heap_free(&self.memory);
    return self.hash;
}

/* With --print it checks nothing, and gives the hash for `make pins`. */
int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--print") == 0)
        return printf("%016" PRIx64 "\n", play(sc_kernels_choose("portable"))) < 0;
    static const char *const paths[] = {"portable", "sse2", "avx2", "neon"};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        const sc_kernels *kernels = sc_kernels_choose(paths[i]);
        if (!kernels) continue;
        char hash[17];
        snprintf(hash, sizeof hash, "%016" PRIx64, play(kernels));
        CHECK(strcmp(hash, C_SCENE_HASH) == 0,
              "with %s, C_SCENE_HASH in spec/determinism_pins.h would now be \"%s\"", paths[i],
              hash);
        printf("%s: %s\n", paths[i], hash);
    }
    return 0;
}
