#include "obstacle.h"
#include "../geometry/seam.h"
#include "../geometry/tile_map.h"

bool sc_solid_part(const sc_body *body, sc_shape *view) {
    *view = *sc_body_shape(body);
    view->hidden_tiles = SC_HIDE_ONE_WAY;
    return !body->settings.is_one_way;
}

static bool one_way_part(const sc_obstacle *obstacle, sc_shape *view) {
    if (!obstacle->lands || !sc_has_one_way_part(obstacle->body)) return false;
    *view = *obstacle->body->shape;
    view->hidden_tiles = obstacle->body->settings.is_one_way ? SC_HIDE_NONE : SC_HIDE_TWO_WAY;
    return true;
}

static bool is_sunk(const sc_piece_pair *pair) {
    return sc_box_depth(sc_pair_bounds(pair)) > SC_SKIN && sc_convex_depth(pair) > SC_SKIN;
}

/* Whether the mover, shifted, is in the one-way thing that a piece belongs to: its tile, or else
   its whole shape. */
static bool is_in_one_way(const sc_search *search, const sc_part *b, sc_vec shift) {
    sc_piece piece = *b->piece;
    sc_shape tile = sc_shape_of_piece(&piece);
    return sc_deeper_than(search->a, b->shape ? b->shape : &tile,
                          sc_sub(sc_add(search->offset, b->at), shift), SC_SKIN);
}

static bool points_up(sc_vec normal) {
    return normal.y < -SC_ROUNDING;
}

/* Whether an upright face at the mover's feet is only a riser in a mask's slope. */
static bool is_riser(const sc_search *search, const sc_piece_pair *met, const sc_part *a,
                     const sc_part *b, sc_vec normal) {
    if (!b->shape || b->shape->kind != SC_MASK || normal.y != 0) return false;
    sc_vec point = sc_convex_point(met, normal), slope;
    return search->a->bounds.max.y - (point.y + a->at.y) <= 2 &&
           sc_mask_normal(b->shape->mask, sc_sub(point, sc_add(met->offset, b->shape->bounds.min)),
                          SC_SMOOTHING_RADIUS, &slope) &&
           slope.y < -0.6;
}

typedef struct block_search {
    sc_search search;
    sc_block *block;
    bool found, watches_for_sinking, walks;
} block_search;

static void keep_block(block_search *self, const sc_piece_pair *pair, const sc_part *a,
                       const sc_part *b, const sc_entry *entry) {
    sc_piece_pair met = {pair->a, pair->b, sc_along(pair->offset, self->search.path, -entry->t)};
    sc_vec normal = entry->normal;
    sc_box faces = sc_box_difference(pair->a->bounds, pair->b->bounds, sc_sub(b->at, a->at));
    sc_vec face = normal.x + normal.y < 0 ? faces.min : faces.max;
    *self->block =
        (sc_block){{entry->t, normal, sc_add(sc_convex_point(&met, normal), a->at), b->col, b->row},
                   (normal.x == 0 || normal.y == 0) && pair->a->count + pair->b->count > 4,
                   normal.x == 0 ? face.y : face.x,
                   true};
    self->search.until = entry->t;
    self->found = true;
}

static bool keep_solid_block(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                             const sc_part *b) {
    block_search *self = (block_search *)search;
    self->block->came_near = true;
    if (self->watches_for_sinking && is_sunk(pair)) return false;
    sc_entry entry;
    if (sc_convex_sweep(pair, search->path, &entry) && entry.t < self->block->hit.t)
        keep_block(self, pair, a, b, &entry);
    return true;
}

static bool keep_landing(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                         const sc_part *b) {
    block_search *self = (block_search *)search;
    self->block->came_near = true;
    sc_entry entry;
    if (!sc_convex_sweep(pair, search->path, &entry) || entry.t >= self->block->hit.t) return true;
    if (!points_up(entry.normal)) {
        /* At the foot of a ramp two faces are met at once, and the upper one counts. */
        sc_piece_pair met = {pair->a, pair->b, sc_along(pair->offset, search->path, -entry.t)};
        sc_cone cone = sc_convex_cone(&met);
        bool holds = points_up(cone.normals[0]) ||
                     (self->walks && is_riser(search, &met, a, b, cone.normals[0]));
        if (!holds || !sc_cone_blocks(&cone, search->path)) return true;
        entry.normal = cone.normals[0];
    }
    /* A step sideways shows whether this face is only an inner one, met at its very end. */
    sc_vec aside =
        sc_scale(sc_outward(entry.normal),
                 sc_cross(search->path, entry.normal) > 0 ? 4 * SC_EPSILON : -4 * SC_EPSILON);
    sc_vec there = sc_scale(search->path, entry.t);
    if (!is_in_one_way(search, b, sc_v(0, 0)) && !is_in_one_way(search, b, there) &&
        !(points_up(entry.normal) && is_in_one_way(search, b, sc_add(there, aside)) &&
          is_in_one_way(search, b, sc_along(sc_add(there, aside), entry.normal, 0.5))))
        keep_block(self, pair, a, b, &entry);
    return true;
}

static block_search block_search_for(const sc_obstacle *obstacle, const sc_shape *view, sc_vec path,
                                     sc_block *block) {
    return (block_search){
        {obstacle->mover, view, obstacle->offset, path, SC_EPSILON, keep_solid_block, 1},
        block,
        false,
        false,
        obstacle->walks};
}

static bool keep_if_earlier(sc_block *block, sc_hit hit) {
    if (hit.t >= block->hit.t) return false;
    *block = (sc_block){.hit = hit, .came_near = true};
    return true;
}

/* Inside a shape of many pieces, its inner faces must not count and its other walls must. So until
   the mover is out, it is swept from where the contact would put it. */
static bool sweep_from_inside(const sc_obstacle *obstacle, const sc_shape *view, sc_vec path,
                              sc_block *block) {
    sc_hit contact = sc_contact(obstacle->mover, view, obstacle->offset), hit;
    double depth = contact.t, length = sc_length(path);
    contact.t = 0;
    if (sc_heads_into(contact.normal, path)) return keep_if_earlier(block, contact);

    double out_at =
        sc_way_out(obstacle->mover, view, obstacle->offset, sc_unit(path), length) / length;
    sc_vec inside_path = sc_scale(path, sc_min(out_at, 1)), tangent = sc_outward(contact.normal);
    sc_vec outside_path = sc_along(sc_scale(tangent, sc_dot(tangent, inside_path)), contact.normal,
                                   sc_max(sc_dot(inside_path, contact.normal) - depth, 0));
    if (sc_sweep_from_clear(obstacle->mover, view,
                            sc_along(obstacle->offset, contact.normal, -depth), outside_path,
                            &hit) &&
        sc_heads_into(hit.normal, path)) {
        hit.point = sc_along(hit.point, outside_path, -hit.t);
        hit.t *= sc_min(out_at, 1);
        return keep_if_earlier(block, hit);
    }
    sc_vec rest = sc_sub(path, inside_path);
    if (!sc_sweep_from_clear(obstacle->mover, view, sc_sub(obstacle->offset, inside_path), rest,
                             &hit))
        return false;
    hit.point = sc_along(hit.point, rest, -hit.t);
    hit.t = out_at + hit.t * (1 - out_at);
    return keep_if_earlier(block, hit);
}

/* Two convex pieces know the rule for starting inside by themselves. */
static bool is_compound(const sc_shape *mover, const sc_shape *view) {
    return !sc_is_convex(mover) || !sc_is_convex(view);
}

static bool starts_in_seam(const sc_obstacle *obstacle, const sc_shape *view) {
    return (obstacle->mover->has_segments || view->has_segments) &&
           sc_lies_in_seam(obstacle->mover, view, obstacle->offset);
}

static bool sweep_solid(const sc_obstacle *obstacle, const sc_shape *view, sc_vec path,
                        sc_block *block) {
    sc_block before = *block;
    block_search self = block_search_for(obstacle, view, path, block);
    self.watches_for_sinking = is_compound(obstacle->mover, view);
    if (!sc_search_run(&self.search) || starts_in_seam(obstacle, view)) {
        *block = before;
        block->came_near = true;
        return sweep_from_inside(obstacle, view, path, block);
    }
    sc_hit seam = {.t = block->hit.t};
    if (!(obstacle->mover->has_segments || view->has_segments) ||
        !sc_runs_into_seam(obstacle->mover, view, obstacle->offset, path, &seam))
        return self.found;
    seam.point = sc_along(seam.point, path, -seam.t);
    return keep_if_earlier(block, seam);
}

bool sc_obstacle_sweep(const sc_obstacle *obstacle, sc_vec path, sc_block *block) {
    sc_shape view;
    bool found = sc_solid_part(obstacle->body, &view) && sweep_solid(obstacle, &view, path, block);
    if (!one_way_part(obstacle, &view)) return found;
    block_search self = block_search_for(obstacle, &view, path, block);
    self.search.visit = keep_landing;
    sc_search_run(&self.search);
    return found || self.found;
}

typedef struct touch_search {
    sc_search search;
    sc_world *world;
    uint32_t slot;
    bool one_way, watches_for_sinking, out_of_memory, walks;
} touch_search;

/* The last riser of a mask tile's slope may belong to the plain tile that it leads up to. */
static void join_mask_beside(const sc_search *search, sc_touch *touch) {
    const sc_tile_map *map = search->b->map;
    sc_box cell = sc_cell_bounds(map, touch->col - 1, touch->row - 1);
    double x = touch->point.x - search->offset.x;
    int col = touch->col - 1 + (cell.max.x - x <= 1) - (x - cell.min.x <= 1);
    if (col < 0 || col >= map->cols) return;
    const sc_tile *tile = sc_tile_map_find(map, sc_tile_map_row(map, touch->row - 1)[col]);
    if (!tile || !tile->shape || tile->shape->kind != SC_MASK) return;
    touch->mask = tile->shape;
    touch->mask_offset = sc_add(search->offset, sc_cell_bounds(map, col, touch->row - 1).min);
}

static bool add_touch(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                      const sc_part *b) {
    touch_search *self = (touch_search *)search;
    double depth = sc_convex_depth(pair);
    if (depth < -SC_EPSILON) return true;
    if (depth > SC_SKIN && (self->one_way || self->watches_for_sinking)) return self->one_way;
    sc_cone cone = sc_convex_cone(pair);
    bool holds = !self->one_way || points_up(cone.normals[0]) ||
                 (self->walks && is_riser(search, pair, a, b, cone.normals[0]));
    if (!holds || (self->one_way && is_in_one_way(search, b, sc_v(0, 0)))) return true;
    /* The corner of a one-way row that has another on top of it is no ledge. */
    if (self->one_way && sc_cone_is_corner(&cone) && !sc_cone_blocks(&cone, sc_v(0, 1)))
        return true;
    bool on_mask = b->shape && b->shape->kind == SC_MASK;
    sc_touch touch = {cone,
                      sc_add(sc_convex_point(pair, cone.normals[0]), a->at),
                      self->slot,
                      b->col,
                      b->row,
                      on_mask ? self->world->records[self->slot].body->shape : NULL,
                      sc_add(search->offset, b->at),
                      !sc_pair_is_boxes(pair) || fabs(depth) > SC_ROUNDING};
    if (on_mask && b->col) touch.mask = b->shape;
    if (!on_mask && b->col && search->b->map->tile_count) join_mask_beside(search, &touch);
    self->out_of_memory = !SC_APPEND(&self->world->allocator, self->world->touches, touch);
    return !self->out_of_memory;
}

bool sc_obstacle_touches(sc_world *world, const sc_obstacle *obstacle) {
    sc_shape view;
    touch_search self = {
        {obstacle->mover, &view, obstacle->offset, {0, 0}, SC_EPSILON, add_touch, 1},
        world,
        obstacle->body->slot,
        false,
        false,
        false,
        obstacle->walks};
    size_t before = world->touches.count;
    if (sc_solid_part(obstacle->body, &view)) {
        self.watches_for_sinking = is_compound(obstacle->mover, &view);
        if (!sc_search_run(&self.search) || starts_in_seam(obstacle, &view)) {
            if (self.out_of_memory) return false;
            sc_hit contact = sc_contact(obstacle->mover, &view, obstacle->offset);
            sc_touch wall = sc_touch_of_hit(&contact, self.slot);
            world->touches.count = before;
            if (!SC_APPEND(&world->allocator, world->touches, wall)) return false;
        }
    }
    self.one_way = true;
    return !one_way_part(obstacle, &view) || sc_search_run(&self.search);
}

/* Far from the origin, rounding tilts the pieces of one straight slope against each other. */
static bool are_alike(sc_vec a, sc_vec b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y) < 10 * SC_ROUNDING;
}

static sc_vec weld(const sc_cones *cones, sc_vec normal) {
    for (int i = 0; i < 2 * cones->count; i++) {
        sc_vec known = cones->cones[i / 2].normals[i % 2];
        if (are_alike(known, normal)) return known;
    }
    return normal;
}

/* A round mover just past a seam still touches the corner there, at a slight tilt. That corner is
   flat if another touch carries its face on. */
static bool is_flat_corner(const sc_cones *cones, const sc_cone *cone) {
    sc_vec face = cone->normals[1];
    if (!sc_cone_is_corner(cone) || sc_dot(cone->normals[0], face) < 0.99) return false;
    for (int i = 0; i < cones->count; i++) {
        const sc_vec *other = cones->cones[i].normals;
        if (sc_same(other[1], face) &&
            sc_cross(face, other[0]) * sc_cross(face, cone->normals[0]) <= 0)
            return true;
    }
    return false;
}

void sc_cones_of_touches(const sc_world *world, bool thin, sc_cones *cones) {
    sc_cones_clear(cones, thin);
    for (size_t i = 0; i < world->touches.count; i++) {
        sc_cone *cone = &world->touches.items[i].cone;
        if (are_alike(cone->normals[0], cone->normals[1])) cone->normals[0] = cone->normals[1];
        *cone = (sc_cone){{weld(cones, cone->normals[0]), weld(cones, cone->normals[1])}};
        sc_cones_add(cones, *cone);
    }
    if (cones->count < 2) return;
    bool flattened = false;
    for (size_t i = 0; i < world->touches.count; i++) {
        sc_cone *cone = &world->touches.items[i].cone;
        if (!is_flat_corner(cones, cone)) continue;
        *cone = sc_cone_of_face(cone->normals[1]);
        flattened = true;
    }
    if (!flattened) return;
    sc_cones_clear(cones, thin);
    for (size_t i = 0; i < world->touches.count; i++)
        sc_cones_add(cones, world->touches.items[i].cone);
}

bool sc_runs_into(const sc_shape *mover, const sc_shape *shape, sc_vec offset, sc_vec path,
                  sc_hit *hit) {
    if (sc_is_still(path)) return false;
    double length = sc_length(path), out_at = 0;
    if (sc_overlaps(mover, shape, offset)) {
        if (sc_overlaps(mover, shape, sc_sub(offset, path))) return false;
        *hit = sc_contact(mover, shape, offset);
        hit->t = 0;
        if (sc_heads_into(hit->normal, path)) return true;
        out_at = is_compound(mover, shape)
                     ? sc_way_out(mover, shape, offset, sc_unit(path), length) / length
                     : 1;
    }
    if (out_at >= 1 || !sc_sweep_from_clear(mover, shape, sc_along(offset, path, -out_at),
                                            sc_scale(path, 1 - out_at), hit))
        return false;
    hit->point = sc_along(hit->point, path, out_at);
    hit->t = out_at + hit->t * (1 - out_at);
    /* Ending against it is touching. */
    return (1 - hit->t) * length > SC_EPSILON;
}
