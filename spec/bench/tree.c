/* The broad phase in C, beside Box2D's tree: tree ours|box2d pairs|rect SCENE COUNT
   `pairs` moves the boxes and counts those that overlap. `rect` counts those in a square. */
#include "../../src/world/events.h"
#include "../../src/world/query.h"
#include "scenes.h"

enum { QUERIES = 2000, QUERY_SIDE = 100 };

typedef struct contestant {
    void *context;
    int64_t (*frame)(void *context, int direction);
    int64_t (*count_in)(void *context, const scene_box *area);
} contestant;

typedef struct game {
    scene scene;
    sc_world world;
    sc_body *bodies;
    sc_shape *shapes, square;
    char *storage;
} game;

static void *resize(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context, (void)old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

static int64_t frame(void *context, int direction) {
    game *self = context;
    for (int i = 0; i < self->scene.movers; i++) {
        scene_box *box = &self->scene.boxes[i];
        box->x += direction * box->vx;
        box->y += direction * box->vy;
        sc_body_set_position(&self->bodies[i], sc_v(box->x, box->y));
    }
    require(sc_list_pairs(&self->world) == SC_OK, "the pairs could not be listed");
    return (int64_t)self->world.pairs.count;
}

static int64_t count_in(void *context, const scene_box *area) {
    game *self = context;
    sc_probe probe = {.shape = &self->square, .at = sc_v(area->x, area->y)};
    sc_query_place(&self->world, &probe, &(sc_filter){.layers = UINT64_MAX});
    return self->world.found.count;
}

static contestant enter_ours(scene made) {
    static game self;
    const sc_kernels *kernels = sc_kernels_choose(getenv("SDLCOLLIDE_SIMD"));
    require(kernels != NULL, "SDLCOLLIDE_SIMD names no usable path");
    size_t count = (size_t)made.count, storage_size = sc_figure_storage_size(1, 2);
    self = (game){.scene = made,
                  .bodies = allocate(count, sizeof(sc_body)),
                  .shapes = allocate(count, sizeof(sc_shape)),
                  .storage = allocate(count + 1, storage_size)};
    sc_world_init(&self.world, (sc_allocator){resize, NULL}, kernels);
    sc_rect_init(&self.square, sc_v(0, 0), sc_v(QUERY_SIDE, QUERY_SIDE),
                 self.storage + count * storage_size);

    for (size_t i = 0; i < count; i++) {
        const scene_box *box = &made.boxes[i];
        sc_body *body = &self.bodies[i];
        sc_rect_init(&self.shapes[i], sc_v(0, 0), sc_v(box->w, box->h),
                     self.storage + i * storage_size);
        sc_body_init(body, &self.shapes[i], box);
        body->position = sc_v(box->x, box->y);
        body->settings.is_static = i >= (size_t)made.movers;
        require(sc_world_reserve(&self.world) == SC_OK, "the world is full");
        sc_world_add(&self.world, body);
    }
    return (contestant){&self, frame, count_in};
}

#ifdef BENCH_BOX2D
#include "tree_box2d.h"
#endif

typedef struct survey {
    contestant contestant;
    scene_box areas[QUERIES];
} survey;

static int64_t count_in_all(void *context) {
    const survey *self = context;
    int64_t total = 0;
    for (int i = 0; i < QUERIES; i++)
        total += self->contestant.count_in(self->contestant.context, &self->areas[i]);
    return total;
}

static void time_rects(contestant entered, int side) {
    static survey self;
    int64_t seed = 7, total = 0;
    self.contestant = entered;
    for (int i = 0; i < QUERIES; i++) {
        int x = draw(&seed, side);
        self.areas[i] = (scene_box){x, draw(&seed, side), QUERY_SIDE, QUERY_SIDE, 0, 0};
    }
    entered.count_in(entered.context, &self.areas[0]);
    double nanoseconds = time_passes(count_in_all, &self, &total);
    char checksum[24];
    snprintf(checksum, sizeof checksum, "%lld", (long long)total);
    report(nanoseconds / QUERIES, checksum);
}

int main(int argc, char **argv) {
    contestant (*enter)(scene made) = argc == 5 && !strcmp(argv[1], "ours") ? enter_ours : NULL;
#ifdef BENCH_BOX2D
    if (argc == 2 && !strcmp(argv[1], "box2d-version")) return print_box2d_version();
    if (argc == 5 && !strcmp(argv[1], "box2d")) enter = enter_box2d;
#endif
    require(enter && (!strcmp(argv[2], "pairs") || !strcmp(argv[2], "rect")),
            "arguments: ours|box2d pairs|rect SCENE COUNT");
    scene made = make_scene(argv[3], (int)strtol(argv[4], NULL, 10));
    contestant entered = enter(made);
    if (!strcmp(argv[2], "pairs"))
        time_frames((broad_phase){entered.frame, entered.context});
    else
        time_rects(entered, made.side);
    return 0;
}
