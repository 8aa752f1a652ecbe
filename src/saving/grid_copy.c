/* A grid's memory is cut into pages: 64 by 64 pixels, or 128 cells. A copy is a tree with the pages
   for leaves, whose nodes are counted and shared. A missing node stands for zeros.

   Each copy knows the edit count at which it last equalled the grid, and the grid remembers where
   its recent edits were. So a new copy starts as the latest one, and replaces only the edited pages
   and the paths to them. Restoring writes those same pages, and the ones in which the two trees
   part. A grid lists its copies without owning them, so the last state to go takes all with it. */
#include "grid_copy.h"
#include "../geometry/tile_map.h"
#include <string.h>

enum { PAGE_ROWS = 64, PAGE_CELLS = 128, PAGE_BYTES = 512, FAN_BITS = 6, FAN = 1 << FAN_BITS };

typedef struct tree_node {
    size_t users;
    union {
        struct tree_node *children[FAN];
        unsigned char bytes[PAGE_BYTES];
    };
} tree_node;

struct sc_grid_copy {
    size_t users;
    const sc_shape *grid;
    tree_node *root;
    int height; /* 0 when the root is a page */
    uint64_t edit_count;
    sc_grid_copy *later, *earlier;
};

/* What stands for a missing page. */
static const unsigned char blank[PAGE_BYTES] = {0};

typedef struct page_span {
    void *memory;
    size_t size;
    sc_area area; /* in a mask */
} page_span;

static int pages_in_strip(const sc_mask *mask) {
    return (mask->height + PAGE_ROWS - 1) / PAGE_ROWS;
}

static int page_count(const sc_shape *grid) {
    return grid->kind == SC_MASK
               ? grid->mask->strips * pages_in_strip(grid->mask)
               : (grid->map->cols * grid->map->rows + PAGE_CELLS - 1) / PAGE_CELLS;
}

static page_span span_of(const sc_shape *grid, int page) {
    if (grid->kind == SC_TILE_MAP) {
        int first = page * PAGE_CELLS, left = grid->map->cols * grid->map->rows - first;
        return (page_span){.memory = grid->map->ids + first,
                           .size = (size_t)sc_min_int(left, PAGE_CELLS) * sizeof(uint32_t)};
    }
    const sc_mask *mask = grid->mask;
    int strip = page / pages_in_strip(mask), y = page % pages_in_strip(mask) * PAGE_ROWS;
    sc_area area = sc_area_shared((sc_area){strip * 64, y, strip * 64 + 64, y + PAGE_ROWS},
                                  sc_mask_area(mask));
    return (page_span){sc_mask_strip(mask, strip) + y, (size_t)(area.y1 - y) * sizeof(uint64_t),
                       area};
}

/* Page (x, y) of this area is number x * `column` + y. */
static sc_area pages_of_edit(const sc_shape *grid, uint64_t edit) {
    if (grid->kind == SC_TILE_MAP) {
        int page = (int)(grid->map->edits[edit % grid->map->edits_kept] / PAGE_CELLS);
        return (sc_area){0, page, 1, page + 1};
    }
    sc_area area = grid->mask->edits[edit % grid->mask->edits_kept];
    return (sc_area){area.x0 / 64, area.y0 / PAGE_ROWS, (area.x1 + 63) / 64,
                     (area.y1 + PAGE_ROWS - 1) / PAGE_ROWS};
}

/* Whether the grid still lists its edits from that one on, even if each page that they cover is
   edited once more. Otherwise there are so many that looking at every page costs no more. */
static bool has_few_edits(const sc_shape *grid, uint64_t first) {
    uint64_t end = sc_edit_count_of(grid), needed = end - first;
    uint64_t kept = grid->kind == SC_MASK ? grid->mask->edits_kept : grid->map->edits_kept;
    for (uint64_t edit = first; edit < end && needed <= kept; edit++) {
        sc_area pages = pages_of_edit(grid, edit);
        needed += (uint64_t)(pages.x1 - pages.x0) * (uint64_t)(pages.y1 - pages.y0);
    }
    return needed <= kept;
}

typedef struct copying {
    sc_grid_copy *copy;
    const sc_allocator *allocator;
    size_t taken;
    bool has_failed;
} copying;

typedef void page_visitor(copying *self, int page);

/* Visits at least the pages in which the grid may differ from `base`, which may be NULL. */
static void visit_edited(copying *self, const sc_grid_copy *base, page_visitor *visit) {
    const sc_shape *grid = self->copy->grid;
    if (!base || !has_few_edits(grid, base->edit_count)) {
        for (int page = 0, count = page_count(grid); page < count; page++) visit(self, page);
        return;
    }
    int column = grid->kind == SC_MASK ? pages_in_strip(grid->mask) : 0;
    for (uint64_t edit = base->edit_count, end = sc_edit_count_of(grid); edit < end; edit++) {
        sc_area pages = pages_of_edit(grid, edit);
        for (int x = pages.x0; x < pages.x1; x++)
            for (int y = pages.y0; y < pages.y1; y++) visit(self, x * column + y);
    }
}

static int branch_to(int page, int height) {
    return (page >> (FAN_BITS * (height - 1))) & (FAN - 1);
}

static const unsigned char *saved_page(const sc_grid_copy *copy, int page) {
    const tree_node *node = copy->root;
    for (int height = copy->height; node && height > 0; height--)
        node = node->children[branch_to(page, height)];
    return node ? node->bytes : blank;
}

static void release_node(tree_node *node, int height, const sc_allocator *allocator) {
    if (!node || --node->users > 0) return;
    for (int i = 0; height > 0 && i < FAN; i++)
        release_node(node->children[i], height - 1, allocator);
    allocator->resize(allocator->context, node, sizeof *node, 0);
}

/* Gives the node at `place` to this copy alone. */
static bool unshare(copying *self, tree_node **place, int height) {
    tree_node *shared = *place;
    if (shared && shared->users == 1) return true;
    tree_node *own = self->allocator->resize(self->allocator->context, NULL, 0, sizeof *own);
    if (!own) return false;
    self->taken += sizeof *own;
    *own = shared ? *shared : (tree_node){0};
    own->users = 1;
    for (int i = 0; height > 0 && i < FAN; i++)
        if (own->children[i]) own->children[i]->users++;
    if (shared) shared->users--;
    *place = own;
    return true;
}

static void save_page(copying *self, int page) {
    page_span span = span_of(self->copy->grid, page);
    if (self->has_failed || memcmp(span.memory, saved_page(self->copy, page), span.size) == 0)
        return;
    tree_node **place = &self->copy->root;
    for (int height = self->copy->height; unshare(self, place, height); height--) {
        if (height == 0) {
            memcpy((*place)->bytes, span.memory, span.size);
            return;
        }
        place = &(*place)->children[branch_to(page, height)];
    }
    self->has_failed = true;
}

static void unlist(sc_grid_copy *copy) {
    *(copy->later ? &copy->later->earlier : &sc_history_of(copy->grid)->latest_copy) =
        copy->earlier;
    if (copy->earlier) copy->earlier->later = copy->later;
}

/* It equals the grid now. */
static void list_as_latest(sc_grid_copy *copy) {
    sc_grid_history *history = sc_history_of(copy->grid);
    copy->edit_count = sc_edit_count_of(copy->grid);
    copy->later = NULL;
    copy->earlier = history->latest_copy;
    if (copy->earlier) copy->earlier->later = copy;
    history->latest_copy = copy;
}

bool sc_grid_copy_differs(const sc_grid_copy *copy) {
    return copy->edit_count != sc_edit_count_of(copy->grid);
}

sc_grid_copy *sc_grid_copy_take(const sc_shape *grid, const sc_allocator *allocator,
                                size_t *taken) {
    sc_grid_copy *base = sc_history_of(grid)->latest_copy;
    if (base && !sc_grid_copy_differs(base)) {
        base->users++;
        return base;
    }
    sc_grid_copy *copy = allocator->resize(allocator->context, NULL, 0, sizeof *copy);
    if (!copy) return NULL;
    *copy = (sc_grid_copy){.users = 1, .grid = grid, .root = base ? base->root : NULL};
    for (int last = page_count(grid) - 1; last > 0; last >>= FAN_BITS) copy->height++;
    if (copy->root) copy->root->users++;
    copying self = {copy, allocator, sizeof *copy, false};
    visit_edited(&self, base, save_page);
    list_as_latest(copy);
    *taken += self.taken;
    if (!self.has_failed) return copy;
    sc_grid_copy_release(copy, allocator);
    return NULL;
}

static void restore_page(copying *self, int page) {
    const sc_shape *grid = self->copy->grid;
    page_span span = span_of(grid, page);
    const unsigned char *saved = saved_page(self->copy, page);
    if (memcmp(span.memory, saved, span.size) == 0) return;
    memcpy(span.memory, saved, span.size);
    if (grid->kind == SC_MASK)
        sc_mask_edited(grid->mask, span.area);
    else
        sc_tile_map_edited(grid->map, page * PAGE_CELLS);
}

static void restore_differences(copying *self, const tree_node *a, const tree_node *b, int height,
                                int number) {
    if (a == b) return;
    if (height == 0) restore_page(self, number);
    for (int i = 0; height > 0 && i < FAN; i++)
        restore_differences(self, a ? a->children[i] : NULL, b ? b->children[i] : NULL, height - 1,
                            number * FAN + i);
}

void sc_grid_copy_restore(sc_grid_copy *copy) {
    if (!sc_grid_copy_differs(copy)) return;
    const sc_grid_copy *latest = sc_history_of(copy->grid)->latest_copy;
    copying self = {.copy = copy};
    visit_edited(&self, latest, restore_page);
    restore_differences(&self, latest->root, copy->root, copy->height, 0);
    unlist(copy);
    list_as_latest(copy);
}

void sc_grid_copy_release(sc_grid_copy *copy, const sc_allocator *allocator) {
    if (--copy->users > 0) return;
    unlist(copy);
    release_node(copy->root, copy->height, allocator);
    allocator->resize(allocator->context, copy, sizeof *copy, 0);
}
