/* Sequential impulses find how bodies push each other, but in bounded time only roughly, and the
   error would be an overlap. So their result is merely what each member wants:

     1. Sequential impulses, with friction, give the wanted velocities.
     2. All members take one velocity, as near as the immovables allow to that of a ground that
        grips them, or else to their mean. No two approach, so every constraint holds, and each
        later stage keeps that true.
     3. Each in turn takes the nearest to what it wants that its neighbours allow, and wakes those
        that it has made room for.
     4. All shift together, to get back the momentum that stage 3 lost.
     5. All slow down, if need be, until they have no more energy than a true solution could.
     6. If that stopped them, those without friction take turns again, each by its own weight.

   What the impulses leave undone therefore acts as friction, and a pile comes to a dead stop. */
#include "solver.h"

enum {
    FEWEST_SWEEPS = 32,
    MOST_SWEEPS = 256,
    SMALL_GROUP_WORK = 4096, /* constraints times sweeps */
    TURNS_EACH = 8,
    /* A narrowing wedge would shoot a body out at any speed. It crushes instead, when that takes
       a jolt of over this many times its own. */
    FASTEST_SQUEEZE = 8
};

/* Rough impulses would let a pile creep. So friction, up to 1, also keeps still a body that would
   get only this part of the speed that it came with. */
#define STICTION 0.25

typedef struct group {
    sc_solver *solver;
    sc_solver_body *members, *end; /* without the ground */
    double rounding, negligible;
    double drive; /* the greatest speed at which an immovable pushes */
} group;

#define EACH_MEMBER(member, self)                                                                  \
    for (sc_solver_body * (member) = (self)->members; (member) < (self)->end; (member)++)

static double taxicab(sc_vec v) {
    return fabs(v.x) + fabs(v.y);
}

static void exchange(sc_solver_body *a, sc_solver_body *b, double share, sc_vec change) {
    a->wanted = sc_along(a->wanted, change, share);
    b->wanted = sc_along(b->wanted, change, share - 1);
}

/* Returns the largest change. */
static double sweep(sc_solver *solver) {
    double largest = 0;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        sc_constraint *c = &solver->constraints.items[i];
        sc_solver_body *a = &solver->members.items[c->a], *b = &solver->members.items[c->b];
        sc_vec relative = sc_sub(a->wanted, b->wanted);
        double push = sc_max(c->least - sc_dot(c->normal, relative), -c->push);
        sc_vec change = sc_scale(c->normal, push);
        c->push += push;
        if (c->friction > 0) {
            sc_vec tangent = sc_outward(c->normal);
            double grip = c->friction * c->push,
                   drag = sc_clamp(sc_dot(tangent, sc_sub(c->ground, relative)), -grip - c->drag,
                                   grip - c->drag);
            c->drag += drag;
            change = sc_along(change, tangent, drag);
        }
        exchange(a, b, c->share, change);
        largest = sc_max(largest, taxicab(change));
    }
    return largest;
}

/* Returns whether they converged. */
static bool apply_impulses(const group *self) {
    size_t sweeps = SMALL_GROUP_WORK / (self->solver->constraints.count + 1);
    sweeps = sweeps < FEWEST_SWEEPS ? FEWEST_SWEEPS : sweeps > MOST_SWEEPS ? MOST_SWEEPS : sweeps;
    while (sweeps-- > 0)
        if (sweep(self->solver) <= self->negligible + self->rounding) return true;
    return false;
}

/* Moves a velocity toward `wanted`, within the planes. Only a moving immovable can have shut it
   out of one. If there is then no room, it just gets no farther out, and the result is false. */
static bool approach(const group *self, size_t count, sc_vec wanted, sc_vec *velocity) {
    sc_half_plane *planes = self->solver->planes.items;
    sc_vec nearest;
    bool found = sc_nearest_in_half_planes(planes, count, wanted, self->rounding, &nearest);
    bool has_room = self->drive == 0 || (found && sc_length(sc_sub(nearest, wanted)) <=
                                                      sc_length(sc_sub(*velocity, wanted)) +
                                                          FASTEST_SQUEEZE * self->drive);
    if (!has_room) {
        for (size_t i = 0; i < count; i++)
            planes[i].least = sc_min(planes[i].least, sc_dot(planes[i].normal, *velocity));
        found = sc_nearest_in_half_planes(planes, count, wanted, self->rounding, &nearest);
    }
    if (found) *velocity = nearest;
    return has_room;
}

/* What they would all have to add, to have the momentum that they want. */
static sc_vec mean_lack(const group *self) {
    sc_vec lack = {0, 0};
    EACH_MEMBER(member, self)
    lack = sc_along(lack, sc_sub(member->wanted, member->velocity), member->mass);
    return lack;
}

/* Adds one velocity to all, as near to `*shift` as the immovables allow, unless it is under
   `least`. False when one of those is left without room. */
static bool shift_together(const group *self, sc_vec *shift, double least) {
    sc_solver *solver = self->solver;
    size_t count = 0;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const sc_constraint *c = &solver->constraints.items[i];
        if (c->b != SC_GROUND) continue;
        double speed = sc_dot(c->normal, solver->members.items[c->a].velocity);
        solver->planes.items[count++] = (sc_half_plane){c->normal, c->least - speed};
    }
    sc_vec wanted = *shift;
    *shift = sc_v(0, 0);
    bool has_room = approach(self, count, wanted, shift);
    if (taxicab(*shift) <= least) *shift = sc_v(0, 0);
    EACH_MEMBER(member, self) member->velocity = sc_add(member->velocity, *shift);
    return has_room;
}

/* The immovable's constraint that grips best, or NULL. */
static const sc_constraint *find_grip(const sc_solver *solver) {
    const sc_constraint *best = NULL;
    double strongest = 0;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const sc_constraint *c = &solver->constraints.items[i];
        if (c->b != SC_GROUND || c->friction * c->push <= strongest) continue;
        strongest = c->friction * c->push;
        best = c;
    }
    return best;
}

/* Returns the mean. */
static double set_stiction(const group *self, sc_vec ground) {
    sc_solver_body *members = self->solver->members.items;
    for (size_t i = 0; i < self->solver->constraints.count; i++) {
        const sc_constraint *c = &self->solver->constraints.items[i];
        double part = c->push > 0 ? STICTION * sc_min(c->friction, 1) : 0;
        members[c->a].stiction = sc_max(members[c->a].stiction, part);
        members[c->b].stiction = sc_max(members[c->b].stiction, part);
    }
    double mean = 0;
    EACH_MEMBER(member, self) {
        member->stiction *= sc_length(sc_sub(member->given, ground));
        mean += member->mass * member->stiction;
    }
    return mean;
}

static void list_sides(sc_solver *solver) {
    sc_solver_body *members = solver->members.items;
    const sc_constraint *constraints = solver->constraints.items;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        members[constraints[i].a].side_count++;
        members[constraints[i].b].side_count++;
    }
    uint32_t first = 0;
    for (size_t i = 0; i < solver->members.count; i++) {
        members[i].first_side = first;
        first += members[i].side_count;
        members[i].side_count = 0;
    }
    for (uint32_t i = 0; i < solver->constraints.count; i++) {
        sc_solver_body *a = &members[constraints[i].a], *b = &members[constraints[i].b];
        solver->sides.items[a->first_side + a->side_count++] = i;
        solver->sides.items[b->first_side + b->side_count++] = i;
    }
}

/* Returns whether its velocity changed. */
static bool take_turn(const group *self, uint32_t place) {
    sc_solver *solver = self->solver;
    sc_solver_body *members = solver->members.items, *member = &members[place];
    for (uint32_t i = 0; i < member->side_count; i++) {
        const sc_constraint *c =
            &solver->constraints.items[solver->sides.items[member->first_side + i]];
        sc_vec normal = c->a == place ? c->normal : sc_neg(c->normal),
               others = members[c->a == place ? c->b : c->a].velocity;
        solver->planes.items[i] = (sc_half_plane){normal, c->least + sc_dot(normal, others)};
    }
    sc_vec velocity = member->velocity;
    approach(self, member->side_count, member->wanted, &velocity);
    if (taxicab(sc_sub(velocity, member->velocity)) <= self->negligible + member->stiction)
        return false;
    member->velocity = velocity;
    member->stiction = 0;
    return true;
}

/* The queue is linked through the members, and starts at the ground. */
static void take_turns(const group *self) {
    sc_solver *solver = self->solver;
    sc_solver_body *members = solver->members.items;
    uint32_t last = (uint32_t)solver->members.count - 1;
    for (uint32_t i = 0; i <= last; i++) {
        members[i].is_waiting = true;
        members[i].next_waiting = i + 1;
    }
    uint32_t place = SC_GROUND;
    for (size_t turns = TURNS_EACH * (size_t)last; turns > 0 && place != last; turns--) {
        place = members[place].next_waiting;
        sc_solver_body *member = &members[place];
        member->is_waiting = false;
        if (!take_turn(self, place)) continue;
        for (uint32_t i = 0; i < member->side_count; i++) {
            const sc_constraint *c =
                &solver->constraints.items[solver->sides.items[member->first_side + i]];
            uint32_t other = c->a == place ? c->b : c->a;
            if (members[other].is_waiting ||
                sc_same(members[other].velocity, members[other].wanted))
                continue;
            members[other].is_waiting = true;
            members[last].next_waiting = other;
            last = other;
        }
    }
}

/* Seen from a velocity that all could share, a true solution w of given velocities v has
   w.w <= w.v, weighted by mass. Under a steady force, this makes every step lose energy.
   Friction with an immovable of another velocity voids the rule. Returns whether it stopped them.
 */
static bool limit_energy(const group *self, sc_vec shared) {
    for (size_t i = 0; i < self->solver->constraints.count; i++) {
        const sc_constraint *c = &self->solver->constraints.items[i];
        if (c->b == SC_GROUND && c->drag != 0 && !sc_same(c->ground, shared)) return false;
    }
    double own = 0, given = 0;
    EACH_MEMBER(member, self) {
        sc_vec velocity = sc_sub(member->velocity, shared);
        own += member->mass * sc_dot(velocity, velocity);
        given += member->mass * sc_dot(velocity, sc_sub(member->given, shared));
    }
    if (own <= given || own == 0) return false;
    double scale = sc_max(given, 0) / own;
    EACH_MEMBER(member, self) member->velocity = sc_between(shared, member->velocity, scale);
    return scale == 0;
}

/* The error deep in a pile must not freeze a loose ball on top of it. */
static void let_loose_ones_slide(const group *self, sc_vec shared) {
    sc_solver *solver = self->solver;
    sc_solver_body *members = solver->members.items;
    EACH_MEMBER(member, self) member->wanted = member->given;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const sc_constraint *c = &solver->constraints.items[i];
        if (c->friction == 0) continue;
        members[c->a].wanted = members[c->a].velocity;
        members[c->b].wanted = members[c->b].velocity;
    }
    take_turns(self);
    limit_energy(self, shared);
}

/* Mirrors the given velocities, as one vector, along the change that the group made to them. That
   keeps their energy exactly. */
static void find_rebounds(const group *self) {
    double change = 0, against = 0, energy = 0;
    EACH_MEMBER(member, self) {
        sc_vec turn = sc_sub(member->velocity, member->given);
        change += member->mass * sc_dot(turn, turn);
        against -= member->mass * sc_dot(turn, member->given);
        energy += member->mass * sc_dot(member->given, member->given);
    }
    /* A change that is mostly rounding has no direction. */
    double scale = change > SC_FRACTION_ROUNDING * energy ? 2 * against / change : 0;
    EACH_MEMBER(member, self) member->rebound = sc_between(member->given, member->velocity, scale);
}

/* Masses become parts of the whole. */
static group begin_group(sc_solver *solver, double negligible) {
    sc_solver_body *members = solver->members.items;
    group self = {solver, members + 1, members + solver->members.count, 0, negligible, 0};
    double mass = 0, fastest = 0;
    for (size_t i = 0; i < solver->constraints.count; i++)
        self.drive = sc_max(self.drive, solver->constraints.items[i].least);
    EACH_MEMBER(member, &self) {
        mass += member->mass;
        fastest = sc_max(fastest, taxicab(member->given));
    }
    EACH_MEMBER(member, &self) {
        member->mass /= mass;
        member->wanted = member->given;
    }
    self.rounding = 8 * SC_FRACTION_STEP * (fastest + self.drive);
    return self;
}

bool sc_solve(sc_solver *solver, const sc_allocator *allocator, double negligible) {
    if (!SC_RESERVE(allocator, solver->sides, 2 * solver->constraints.count) ||
        !SC_RESERVE(allocator, solver->planes, solver->constraints.count))
        return false;
    group self = begin_group(solver, negligible);
    list_sides(solver);
    bool is_exact = apply_impulses(&self);

    const sc_constraint *grip = find_grip(solver);
    sc_vec shared = grip ? grip->ground : mean_lack(&self);
    bool has_room = shift_together(&self, &shared, negligible);
    double stiction = grip && has_room && !is_exact ? set_stiction(&self, grip->ground) : 0;
    take_turns(&self);
    sc_vec shift = mean_lack(&self);
    shift_together(&self, &shift, negligible + stiction);
    bool is_walled = !grip && self.drive == 0 && solver->members.items[SC_GROUND].side_count > 0;
    if (is_walled) shared = sc_v(0, 0);
    if (has_room && limit_energy(&self, shared)) let_loose_ones_slide(&self, shared);

    solver->is_elastic = true;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const sc_constraint *c = &solver->constraints.items[i];
        solver->is_elastic &= c->is_elastic || c->push == 0;
    }
    if (solver->is_elastic) find_rebounds(&self);
    return true;
}

void sc_solver_release(sc_solver *solver, const sc_allocator *allocator) {
    SC_RELEASE(allocator, solver->members);
    SC_RELEASE(allocator, solver->constraints);
    SC_RELEASE(allocator, solver->sides);
    SC_RELEASE(allocator, solver->planes);
}
