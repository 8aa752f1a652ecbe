#include "tree.h"
#include "../geometry/trig.h"

bool sc_body_reserve_ties(sc_body *body) {
    if (body->ties) return true;
    const sc_allocator *allocator = &body->world->allocator;
    body->ties = allocator->resize(allocator->context, NULL, 0, sizeof *body->ties);
    if (body->ties) *body->ties = (sc_ties){0};
    return body->ties;
}

void sc_body_release_ties(sc_world *world, sc_body *body) {
    if (!body->ties) return;
    world->allocator.resize(world->allocator.context, body->ties, sizeof *body->ties, 0);
    body->ties = NULL;
}

sc_body *sc_next_in_tree(const sc_body *top, const sc_body *body) {
    if (sc_has_children(body)) return body->ties->first_child;
    for (; body != top && sc_body_parent(body); body = body->ties->parent)
        if (body->ties->next_sibling) return body->ties->next_sibling;
    return NULL;
}

sc_transform sc_child_transform(const sc_transform *parent, double angle) {
    bool is_mirrored = (parent->scale.x < 0) != (parent->scale.y < 0);
    double sum = is_mirrored ? parent->angle - angle : parent->angle + angle;
    return (sc_transform){.turn = sc_direction(sum), .scale = parent->scale, .angle = sum};
}

static void place_offset(sc_ties *ties) {
    const sc_transform *t = sc_body_transform(ties->parent);
    sc_vec from_origin = sc_sub(ties->offset, t->origin);
    ties->from_parent =
        sc_turned(sc_v(from_origin.x * t->scale.x, from_origin.y * t->scale.y), t->turn);
}

static void follow_parent(sc_body *child) {
    sc_vec at = sc_add(child->ties->parent->position, child->ties->from_parent);
    child->position = sc_v(sc_clamp(at.x, -SC_MAX_COORDINATE, SC_MAX_COORDINATE),
                           sc_clamp(at.y, -SC_MAX_COORDINATE, SC_MAX_COORDINATE));
    sc_world_set_box(child->world, child->slot,
                     sc_box_shift(child->shape->bounds, child->position));
}

void sc_children_follow(sc_body *parent) {
    SC_EACH_IN_TREE(body, parent) {
        if (body != parent) follow_parent(body);
    }
}

void sc_tree_transform(sc_body *top, const sc_transform *transform) {
    SC_EACH_IN_TREE(body, top) {
        sc_ties *ties = body->ties;
        sc_transform own = body == top
                               ? *transform
                               : sc_child_transform(sc_body_transform(ties->parent), ties->angle);
        sc_body_place(body, ties->room, sc_body_source(body), &own);
        if (!ties->parent) continue;
        place_offset(ties);
        follow_parent(body);
    }
}

static void link_to_parent(sc_body *child) {
    sc_ties *ties = child->ties, *above = ties->parent->ties;
    ties->previous_sibling = NULL;
    ties->next_sibling = above->first_child;
    if (ties->next_sibling) ties->next_sibling->ties->previous_sibling = child;
    above->first_child = child;
}

/* A body alone has no root. */
static void set_root(sc_body *body) {
    sc_ties *ties = body->ties;
    ties->root = ties->parent ? ties->parent->ties->root : ties->first_child ? body : NULL;
    ties->depth = ties->parent ? ties->parent->ties->depth + 1 : 0;
}

static void set_roots(sc_body *top, sc_body *parent) {
    set_root(parent);
    sc_body_changed(parent);
    SC_EACH_IN_TREE(body, top) {
        set_root(body);
        sc_body_changed(body);
    }
}

void sc_body_detach(sc_body *child) {
    sc_body *parent = sc_body_parent(child);
    if (!parent) return;
    sc_ties *ties = child->ties;
    sc_body *next = ties->next_sibling, *previous = ties->previous_sibling;
    *(previous ? &previous->ties->next_sibling : &parent->ties->first_child) = next;
    if (next) next->ties->previous_sibling = previous;
    ties->parent = ties->next_sibling = ties->previous_sibling = NULL;
    ties->offset = ties->from_parent = sc_v(0, 0);
    ties->angle = 0;
    set_roots(child, parent);
}

sc_attach_fault sc_attach_check(sc_body *child, const sc_body *parent) {
    if (sc_body_parent(child) == parent) return SC_ATTACH_OK;
    if (child == parent) return SC_ATTACH_CYCLE;
    uint32_t height = 0;
    SC_EACH_IN_TREE(body, child) {
        if (body == parent) return SC_ATTACH_CYCLE;
        if (body != child && body->ties->depth - child->ties->depth > height)
            height = body->ties->depth - child->ties->depth;
    }
    uint32_t depth = parent->ties ? parent->ties->depth : 0;
    return depth + 1 + height > SC_MAX_CHAIN ? SC_ATTACH_TOO_DEEP : SC_ATTACH_OK;
}

void sc_body_attach(sc_body *child, sc_body *parent, sc_vec offset, double angle) {
    sc_ties *ties = child->ties;
    if (ties->parent != parent) {
        sc_body_detach(child);
        sc_body_forget_supports(child);
        ties->parent = parent;
        link_to_parent(child);
        set_roots(child, parent);
    }
    ties->offset = offset;
    ties->angle = angle;
    sc_transform transform = sc_child_transform(sc_body_transform(parent), angle);
    sc_tree_transform(child, &transform);
}

static sc_body *tied_body(const sc_world *world, uint32_t slot) {
    sc_body *body = world->records[slot].body;
    return body && body->world && body->ties ? body : NULL;
}

/* The children in a cycle are below no root, and so are never reached. */
static bool link_trees(sc_world *world, bool keeps_parents) {
    size_t unreached = 0;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        sc_body *body = tied_body(world, slot);
        if (!body) continue;
        body->ties->first_child = body->ties->next_sibling = body->ties->previous_sibling = NULL;
        if (!keeps_parents) body->ties->parent = NULL;
        unreached += body->ties->parent != NULL;
    }
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        sc_body *body = tied_body(world, slot);
        if (body && body->ties->parent) link_to_parent(body);
    }
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        sc_body *top = tied_body(world, slot);
        if (!top || top->ties->parent) continue;
        SC_EACH_IN_TREE(body, top) {
            set_root(body);
            if (body == top) continue;
            place_offset(body->ties);
            unreached -= body->ties->depth <= SC_MAX_CHAIN;
        }
    }
    return unreached == 0;
}

bool sc_world_relink_trees(sc_world *world) {
    if (link_trees(world, true)) return true;
    link_trees(world, false);
    return false;
}
