/* Box2D's side of tree.c, at 32 pixels a metre and with its own margin.

   Static boxes have a tree of their own. A mover's entry is its box with a margin. When the box
   leaves it, the entry is renewed and looks for partners; then the tree is rebuilt where it
   changed. Partners are kept while their entries overlap, and tested exactly in each frame. */
#include <box2d/collision.h>

#define METRES_PER_PIXEL (1.0F / 32)
#define MARGIN 0.05F

typedef struct forest {
    scene scene;
    b2DynamicTree trees[2]; /* moving, static */
    struct entry {
        b2AABB bounds;
        int proxy;
        bool is_renewed;
    } * entries;
    struct partners {
        int a, b;
    } * pairs;
    size_t pair_count, pair_capacity;
    int seeker;
    const scene_box *area;
    int64_t found;
} forest;

static b2AABB in_metres(const scene_box *box, float margin) {
    return (b2AABB){
        {(float)box->x * METRES_PER_PIXEL - margin, (float)box->y * METRES_PER_PIXEL - margin},
        {(float)(box->x + box->w) * METRES_PER_PIXEL + margin,
         (float)(box->y + box->h) * METRES_PER_PIXEL + margin}};
}

static bool overlap(const scene_box *a, const scene_box *b) {
    return (a->x < b->x + b->w) & (b->x < a->x + a->w) & (a->y < b->y + b->h) &
           (b->y < a->y + a->h);
}

static bool add_partner(int proxy, uint64_t index, void *context) {
    (void)proxy;
    forest *self = context;
    if (self->entries[index].is_renewed && (int)index <= self->seeker) return true;
    if (self->pair_count == self->pair_capacity) {
        self->pair_capacity = 2 * self->pair_capacity + 64;
        self->pairs = realloc(self->pairs, self->pair_capacity * sizeof *self->pairs);
        require(self->pairs != NULL, "out of memory");
    }
    self->pairs[self->pair_count++] = (struct partners){self->seeker, (int)index};
    return true;
}

static int64_t box2d_frame(void *context, int direction) {
    forest *self = context;
    struct entry *entries = self->entries;
    scene_box *boxes = self->scene.boxes;
    for (int i = 0; i < self->scene.movers; i++) {
        boxes[i].x += direction * boxes[i].vx;
        boxes[i].y += direction * boxes[i].vy;
        if (b2AABB_Contains(entries[i].bounds, in_metres(&boxes[i], 0))) continue;
        entries[i] = (struct entry){in_metres(&boxes[i], MARGIN), entries[i].proxy, true};
        b2DynamicTree_EnlargeProxy(&self->trees[0], entries[i].proxy, entries[i].bounds);
    }
    b2DynamicTree_Rebuild(&self->trees[0], false);

    size_t kept = 0;
    for (size_t i = 0; i < self->pair_count; i++) {
        struct partners pair = self->pairs[i];
        if (!entries[pair.a].is_renewed && !entries[pair.b].is_renewed) self->pairs[kept++] = pair;
    }
    self->pair_count = kept;
    int trees = self->scene.movers < self->scene.count ? 2 : 1;
    for (self->seeker = 0; self->seeker < self->scene.movers; self->seeker++)
        for (int i = 0; i < trees && entries[self->seeker].is_renewed; i++)
            b2DynamicTree_QueryAll(&self->trees[i], entries[self->seeker].bounds, add_partner,
                                   self);
    for (int i = 0; i < self->scene.movers; i++) entries[i].is_renewed = false;

    int64_t count = 0;
    for (size_t i = 0; i < self->pair_count; i++)
        count += overlap(&boxes[self->pairs[i].a], &boxes[self->pairs[i].b]);
    return count;
}

static bool count_one(int proxy, uint64_t index, void *context) {
    (void)proxy;
    forest *self = context;
    self->found += overlap(self->area, &self->scene.boxes[index]);
    return true;
}

static int64_t box2d_count_in(void *context, const scene_box *area) {
    forest *self = context;
    self->area = area;
    self->found = 0;
    for (int i = 0; i < (self->scene.movers < self->scene.count ? 2 : 1); i++)
        b2DynamicTree_QueryAll(&self->trees[i], in_metres(area, 0), count_one, self);
    return self->found;
}

static contestant enter_box2d(scene made) {
    static forest self;
    self = (forest){.scene = made, .entries = allocate((size_t)made.count, sizeof *self.entries)};
    for (int i = 0; i < 2; i++) self.trees[i] = b2DynamicTree_Create(made.count);
    for (int i = 0; i < made.count; i++) {
        bool moves = i < made.movers;
        b2AABB bounds = in_metres(&made.boxes[i], moves ? MARGIN : 0);
        int proxy = b2DynamicTree_CreateProxy(&self.trees[!moves], bounds, 1, (uint64_t)i);
        self.entries[i] = (struct entry){bounds, proxy, moves};
    }
    for (int i = 0; i < 2; i++) b2DynamicTree_Rebuild(&self.trees[i], true);
    return (contestant){&self, box2d_frame, box2d_count_in};
}

static int print_box2d_version(void) {
    b2Version version = b2GetVersion();
    printf("%d.%d.%d\n", version.major, version.minor, version.revision);
    return 0;
}
