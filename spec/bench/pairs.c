/* All pairs of moving boxes, by the world's C interface: pairs SCENE COUNT */
#include "../../src/world/events.h"
#include "scenes.h"

typedef struct game {
    scene scene;
    sc_world world;
    sc_body *bodies;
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

int main(int argc, char **argv) {
    const sc_kernels *kernels = sc_kernels_choose(getenv("SDLCOLLIDE_SIMD"));
    require(kernels != NULL, "SDLCOLLIDE_SIMD names no usable path");
    game self = {.scene = scene_from_arguments(argc, argv)};
    size_t count = (size_t)self.scene.count, storage_size = sc_figure_storage_size(1, 2);
    sc_shape *shapes = allocate(count, sizeof *shapes);
    char *storage = allocate(count, storage_size);
    self.bodies = allocate(count, sizeof *self.bodies);
    sc_world_init(&self.world, (sc_allocator){resize, NULL}, kernels);

    for (int i = 0; i < self.scene.count; i++) {
        const scene_box *box = &self.scene.boxes[i];
        sc_body *body = &self.bodies[i];
        sc_rect_init(&shapes[i], sc_v(0, 0), sc_v(box->w, box->h),
                     storage + (size_t)i * storage_size);
        sc_body_init(body, &shapes[i], box);
        body->position = sc_v(box->x, box->y);
        body->settings.is_static = i >= self.scene.movers;
        require(sc_world_reserve(&self.world) == SC_OK, "the world is full");
        sc_world_add(&self.world, body);
    }
    time_frames((broad_phase){frame, &self});

    sc_world_free(&self.world);
    free(self.bodies);
    free(storage);
    free(shapes);
    free(self.scene.boxes);
    return 0;
}
