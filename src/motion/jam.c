#include "jam.h"
#include "pull.h"

/* A body that overlaps this many free ones is in a heap. */
enum { HEAP_OVERLAPS = 8 };
/* A load presses within 84 degrees of straight onto a face. */
#define LOAD_COSINE 0.1

typedef struct sc_jam_note {
    sc_body *body;
    sc_vec rebound;
    uint32_t member; /* its place in the group; SC_GROUND outside it */
    uint8_t jams;
    bool has_rebound, knows_heaped, is_heaped;
    /* Of a member: whether its contacts may not suffice, and whether it is near a body that the
       group does not account for. */
    bool is_doubtful, has_company;
} note;

/* A free body near a member, which the group may yet take in. */
typedef struct sc_bystander {
    sc_body *member, *other;
} bystander;

#define JAM_APPEND(body, array, item)                                                              \
    (SC_APPEND(&(body)->world->allocator, array, item) ||                                          \
     ((body)->world->mover->status = SC_NO_MEMORY, false))

/* NULL when it has none. */
static note *note_on(const sc_jam *jam, const sc_body *body) {
    return jam->notes.count && body->convoy_place ? &jam->notes.items[body->convoy_place - 1]
                                                  : NULL;
}

/* NULL when memory runs out. Other notes may move. */
static note *make_note(sc_jam *jam, sc_body *body) {
    if (!body->convoy_place && JAM_APPEND(body, jam->notes, (note){.body = body}))
        body->convoy_place = (uint32_t)jam->notes.count;
    return note_on(jam, body);
}

static uint32_t member_place(const sc_jam *jam, const sc_body *body) {
    const note *own = note_on(jam, body);
    return own ? own->member : SC_GROUND;
}

int sc_jam_count(const sc_jam *jam, const sc_body *body) {
    const note *own = note_on(jam, body);
    return own ? own->jams : 0;
}

void sc_jam_rebound(sc_jam *jam, sc_body *body) {
    note *own = note_on(jam, body);
    if (!own || !own->has_rebound) return;
    own->has_rebound = false;
    body->velocity = own->rebound;
}

static bool are_mutual(const sc_body *a, const sc_body *b) {
    return sc_bounces_off(a, b) && sc_bounces_off(b, a);
}

static void search_around(const sc_jam *jam, const sc_body *body, double reach) {
    sc_box box = sc_box_shift(body->shape->bounds, sc_trajectory_position(body, jam->now));
    sc_world_search(body->world, sc_box_grow(box, reach), sc_v(0, 0));
}

static bool is_heaped(sc_jam *jam, sc_body *body) {
    note *own = make_note(jam, body);
    if (!own || own->knows_heaped) return own && own->is_heaped;
    const sc_world *world = body->world;
    search_around(jam, body, 0);
    int overlaps = 0;
    for (uint32_t i = 0; i < world->found.count && overlaps < HEAP_OVERLAPS; i++) {
        const sc_body *other = world->records[world->found.slots[i]].body;
        overlaps += sc_can_meet(body, other) && are_mutual(body, other) &&
                    sc_overlaps(sc_body_shape(body), sc_body_shape(other),
                                sc_trajectory_offset(body, other, jam->now));
    }
    own->knows_heaped = true;
    own->is_heaped = overlaps == HEAP_OVERLAPS;
    jam->has_heaps |= own->is_heaped;
    return own->is_heaped;
}

bool sc_are_heaped(sc_jam *jam, sc_body *a, sc_body *b) {
    return is_heaped(jam, a) && is_heaped(jam, b);
}

static void take_in(sc_jam *jam, sc_body *body) {
    note *own = make_note(jam, body);
    if (!own || !JAM_APPEND(body, jam->bodies, body)) return;
    own->member = (uint32_t)jam->bodies.count;
    own->is_doubtful = own->has_company = false;
    jam->least_reach = sc_min(jam->least_reach, sc_jam_reach(body));
}

/* A body that flies off keeps its exact velocity, and one that flies in has its bounce in time. */
static bool belongs(const sc_jam *jam, const sc_jam_contact *contact) {
    if (sc_jam_count(jam, contact->other) == SC_MOST_JAMS) return false;
    double closing =
        -sc_dot(contact->hit.normal, sc_trajectory_heading(contact->mover, contact->other));
    return fabs(closing) * jam->end <= 2 * sc_pair_reach(contact->mover, contact->other) ||
           (closing > 0 && (contact->hit.t <= SC_EPSILON || contact->other->impacts > 0));
}

static void add_contacts(sc_jam *jam, sc_body *member, sc_body *const *others, size_t count) {
    if (!sc_add_contacts(&jam->contacts, member, others, count, jam->now))
        note_on(jam, member)->is_doubtful = true;
}

static void meet_free_body(sc_jam *jam, sc_body *member, sc_body *other) {
    size_t first = jam->contacts.list.count;
    add_contacts(jam, member, &other, 1);
    bool joins = false, overlaps = false;
    for (size_t i = first; i < jam->contacts.list.count; i++) {
        joins = joins || belongs(jam, &jam->contacts.list.items[i]);
        overlaps |= jam->contacts.list.items[i].hit.t < -SC_EPSILON;
    }
    if ((overlaps || jam->has_heaps) && sc_are_heaped(jam, member, other)) {
        jam->contacts.list.count = first;
        note_on(jam, member)->is_doubtful = true;
    } else if (member_place(jam, other) == SC_GROUND) {
        if (joins)
            take_in(jam, other);
        else
            (void)JAM_APPEND(member, jam->bystanders, ((bystander){member, other}));
    }
}

/* A pair of members is met by the one that joined first. */
static void gather(sc_jam *jam, sc_body *member) {
    sc_world *world = member->world;
    search_around(jam, member, sc_jam_reach(member));
    size_t count = world->found.count, immovables = 0;
    if (!SC_RESERVE(&world->allocator, jam->neighbours, count)) {
        world->mover->status = SC_NO_MEMORY;
        return;
    }
    sc_body **neighbours = jam->neighbours.items;
    for (size_t i = 0; i < count; i++) neighbours[i] = world->records[world->found.slots[i]].body;
    uint32_t own_place = member_place(jam, member);
    bool has_company = false;
    for (size_t i = 0; i < count; i++) {
        sc_body *other = neighbours[i];
        if (!sc_can_meet(member, other)) continue;
        if (!sc_is_blocked_by(member, other)) {
            has_company |= sc_pair_is_wanted(member, other) || sc_bounces_off(other, member);
        } else if (!sc_bounces_off(other, member)) {
            has_company |= sc_is_free(other) || !sc_is_zero(sc_trajectory_velocity(other));
            neighbours[immovables++] = other;
        } else {
            uint32_t place = member_place(jam, other);
            if (place == SC_GROUND || place > own_place) meet_free_body(jam, member, other);
        }
    }
    if (immovables > 0) add_contacts(jam, member, neighbours, immovables);
    note_on(jam, member)->has_company = has_company;
}

void sc_jam_begin(sc_jam *jam, sc_body *body) {
    jam->contacts.list.count = jam->bystanders.count = 0;
    jam->least_reach = HUGE_VAL;
    take_in(jam, body);
    if (jam->bodies.count > 0) gather(jam, body);
}

/* One body that is tapped looks like one that is pulled, for a step. A load that is pulled too
   tells them apart at once. */
bool sc_jam_is_pinned(const sc_jam *jam, sc_vec normal, sc_vec landed) {
    for (size_t i = 0; i < jam->contacts.list.count; i++) {
        const sc_jam_contact *contact = &jam->contacts.list.items[i];
        const sc_body *body = contact->mover, *other = contact->other;
        double gap = sc_max(contact->hit.t, 0),
               closing = sc_dot(contact->hit.normal, sc_sub(sc_trajectory_velocity(other), landed));
        if (closing * jam->end <= gap + SC_ROUNDING) continue;
        bool is_load = member_place(jam, other) != SC_GROUND && sc_is_pulled_onto(other, normal) &&
                       sc_dot(contact->hit.normal, normal) < -LOAD_COSINE;
        bool leans = sc_steady_pull(body, normal, jam->end) > 0 &&
                     sc_is_gentle(body, closing, gap <= SC_EPSILON, jam->end);
        if (is_load || leans) return true;
    }
    return false;
}

/* How long the new velocities must last. */
static double horizon(const sc_jam *jam) {
    return sc_max(jam->end - jam->now, sc_max(jam->end * SC_FRACTION_ROUNDING, SC_TINY));
}

static sc_constraint constraint_of(const sc_jam *jam, const sc_jam_contact *contact) {
    const sc_tuning *own = contact->mover->tuning, *others = contact->other->tuning;
    sc_vec normal = contact->hit.normal;
    sc_constraint c = {.a = member_place(jam, contact->mover),
                       .normal = normal,
                       .least = -sc_max(contact->hit.t, 0) / horizon(jam),
                       .share = 1,
                       .friction = sc_max(own->friction, others->friction)};
    c.is_elastic = sc_min(own->restitution, others->restitution) == 1 && c.friction == 0;
    if (sc_bounces_off(contact->other, contact->mover)) {
        c.b = member_place(jam, contact->other);
        c.share = 1 / (1 + own->mass / others->mass);
        return c;
    }
    sc_vec ground = sc_trajectory_velocity(contact->other);
    c.least += sc_dot(normal, ground);
    c.ground = ground;
    c.is_elastic &= !sc_heads_into(normal, sc_neg(ground));
    return c;
}

/* Drops the contacts with bystanders, so that those left are in step with the constraints. */
static bool solve(sc_jam *jam, const sc_allocator *allocator) {
    sc_solver *solver = &jam->solver;
    if (!SC_RESERVE(allocator, solver->members, jam->bodies.count + 1) ||
        !SC_RESERVE(allocator, solver->constraints, jam->contacts.list.count))
        return false;
    solver->members.count = jam->bodies.count + 1;
    solver->members.items[SC_GROUND] = (sc_solver_body){0};
    for (size_t i = 0; i < jam->bodies.count; i++) {
        const sc_body *body = jam->bodies.items[i];
        const note *own = note_on(jam, body);
        solver->members.items[i + 1] = (sc_solver_body){
            .mass = body->tuning->mass, .given = own->has_rebound ? own->rebound : body->velocity};
    }
    size_t kept = 0;
    for (size_t i = 0; i < jam->contacts.list.count; i++) {
        const sc_jam_contact *contact = &jam->contacts.list.items[i];
        if (sc_bounces_off(contact->other, contact->mover) &&
            member_place(jam, contact->other) == SC_GROUND)
            continue;
        solver->constraints.items[kept] = constraint_of(jam, contact);
        jam->contacts.list.items[kept++] = *contact;
    }
    solver->constraints.count = jam->contacts.list.count = kept;
    return sc_solve(solver, allocator, SC_ROUNDING / sc_max(jam->end, 1));
}

bool sc_jam_settle(sc_jam *jam, sc_body *other, sc_hit impact) {
    if (jam->bodies.count == 0) return false;
    sc_body *first = jam->bodies.items[0];
    sc_mover *mover = first->world->mover;
    /* Some stops, such as a seam, leave no trace at the place itself. */
    impact.t = 0;
    if (other && !sc_pair_is_plain(first, other))
        (void)JAM_APPEND(first, jam->contacts.list,
                         ((sc_jam_contact){first, other, impact, false}));
    for (size_t i = 1; i < jam->bodies.count && mover->status == SC_OK; i++)
        gather(jam, jam->bodies.items[i]);
    if (mover->status == SC_OK && !solve(jam, &first->world->allocator))
        mover->status = SC_NO_MEMORY;
    if (mover->status != SC_OK) return false;

    for (size_t i = 0; i < jam->bystanders.count; i++) {
        const bystander *near = &jam->bystanders.items[i];
        if (member_place(jam, near->other) == SC_GROUND)
            note_on(jam, near->member)->has_company = true;
    }
    for (size_t i = 0; i < jam->bodies.count; i++) {
        sc_body *body = jam->bodies.items[i];
        const sc_solver_body *member = &jam->solver.members.items[i + 1];
        note *own = note_on(jam, body);
        sc_trajectory_carry(body, jam->now);
        body->velocity = sc_within_range(member->velocity);
        own->rebound = sc_within_range(member->rebound);
        own->has_rebound = jam->solver.is_elastic;
        own->jams++;
    }
    return true;
}

bool sc_jam_is_open(const sc_jam *jam, const sc_body *member) {
    const note *own = note_on(jam, member);
    return own->is_doubtful || own->has_company ||
           2 * sc_length(member->velocity) * (jam->end - jam->now) > jam->least_reach;
}

bool sc_jam_leaves_open(const sc_jam *jam, const sc_body *member, const sc_body *other) {
    uint32_t place = member_place(jam, other);
    bool is_member = place != SC_GROUND;
    if (is_member && place < member_place(jam, member) && sc_jam_is_open(jam, other)) return false;
    if (!sc_is_blocked_by(member, other) || sc_bounces_off(other, member) != is_member ||
        note_on(jam, member)->is_doubtful || (is_member && note_on(jam, other)->is_doubtful))
        return true;
    return sc_length(sc_trajectory_heading(member, other)) * (jam->end - jam->now) >
           sc_pair_reach(member, other);
}

void sc_jam_disband(sc_jam *jam) {
    for (size_t i = 0; i < jam->bodies.count; i++)
        note_on(jam, jam->bodies.items[i])->member = SC_GROUND;
    jam->bodies.count = 0;
}

void sc_jam_finish(sc_jam *jam) {
    for (size_t i = 0; i < jam->notes.count; i++) jam->notes.items[i].body->convoy_place = 0;
    jam->notes.count = 0;
    jam->has_heaps = false;
}

void sc_jam_release(sc_jam *jam, const sc_allocator *allocator) {
    SC_RELEASE(allocator, jam->notes);
    SC_RELEASE(allocator, jam->bodies);
    SC_RELEASE(allocator, jam->bystanders);
    SC_RELEASE(allocator, jam->neighbours);
    sc_contacts_release(&jam->contacts, allocator);
    sc_solver_release(&jam->solver, allocator);
}
