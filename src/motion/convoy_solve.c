/* The velocities of a convoy, from its contacts.

   A push spreads outward from the leader. A member takes the velocity nearest to its wish that
   keeps it out of what cannot yield, and out of the members that drive it. Where that heads into
   another member, it becomes the driver of their contact, and the other's turn comes. A rider that
   nothing pushes first tries to yield to everybody, so that carrying pushes nothing.

   A member that has no such velocity refuses its drivers: each of those contacts turns round, once,
   and so the lack of room spreads back toward the leader. One that has none left to refuse jams the
   convoy. Each step is exact, and there is no mass: this is no iteration toward an answer. */
#include "convoy.h"

/* A wedge that would squeeze a body out faster than this many times its own speed crushes it. */
enum { FASTEST_SQUEEZE = 16 };

void sc_convoy_queue(sc_convoy *convoy, uint32_t place) {
    sc_member *members = convoy->members.items;
    if (place == SC_NOBODY || place == SC_LEADER || members[place].is_queued) return;
    members[place].is_queued = true;
    members[place].next_queued = SC_NOBODY;
    *(convoy->first_queued == SC_NOBODY ? &convoy->first_queued
                                        : &members[convoy->last_queued].next_queued) = place;
    convoy->last_queued = place;
}

static double speed_slack(const sc_convoy *convoy) {
    return sc_min(convoy->speed * SC_SINE_TIE / 8, SC_FAR_ROUNDING);
}

/* A contact, as one of its members sees it. */
typedef struct contact_view {
    int side;
    uint32_t other;
    sc_vec normal;   /* toward this member */
    double approach; /* of the other, along it */
    bool is_driven;
} contact_view;

static contact_view view_contact(const sc_convoy *convoy, const sc_convoy_contact *contact,
                                 uint32_t place) {
    int side = sc_contact_side(contact, place);
    contact_view view = {.side = side,
                         .other = contact->members[!side],
                         .normal = side ? sc_neg(contact->normal) : contact->normal};
    view.is_driven = view.other == SC_LEADER || contact->driver == !side;
    if (view.other != SC_NOBODY)
        view.approach = sc_dot(view.normal, convoy->members.items[view.other].solved);
    return view;
}

/* Of two that come toward each other, neither has to give way: each only has to stop. */
static double least_speed(const sc_convoy_contact *contact, contact_view view) {
    return (view.is_driven ? view.approach : sc_min(view.approach, 0)) + contact->bias;
}

static sc_vec wish_of(const sc_convoy *convoy, const sc_member *member) {
    uint32_t model = member->keeps_pace ? SC_LEADER : member->floor;
    if (model == SC_NOBODY) return member->errand;
    return sc_add(convoy->members.items[model].solved, member->errand);
}

static bool find_velocity(sc_convoy *convoy, uint32_t place, bool is_polite, sc_vec *velocity) {
    double slack = speed_slack(convoy);
    convoy->half_planes.count = 0;
    SC_EACH_CONTACT(contact, convoy, place) {
        contact_view view = view_contact(convoy, contact, place);
        sc_half_plane plane = {view.normal, least_speed(contact, view)};
        convoy->work_done += 8;
        if (is_polite && view.is_driven && !contact->is_floor && plane.least > slack) return false;
        if (contact->driver == view.side) continue;
        if (view.is_driven || !contact->may_drive[view.side] ||
            (is_polite && contact->is_blocked[view.side]))
            (void)SC_CONVOY_APPEND(convoy, half_planes, plane);
    }
    return sc_nearest_in_half_planes(convoy->half_planes.items, convoy->half_planes.count,
                                     wish_of(convoy, &convoy->members.items[place]), slack,
                                     velocity) &&
           sc_length(*velocity) <= sc_min(FASTEST_SQUEEZE * convoy->speed, 4 * SC_MAX_COORDINATE);
}

static bool refuse_drivers(sc_convoy *convoy, uint32_t place) {
    bool refused = false;
    SC_EACH_CONTACT(contact, convoy, place) {
        contact_view view = view_contact(convoy, contact, place);
        if (!view.is_driven || view.other == SC_LEADER || contact->was_refused) continue;
        contact->driver = view.side;
        contact->was_refused = refused = true;
        sc_convoy_queue(convoy, view.other);
    }
    return refused;
}

static void trace_source(sc_convoy *convoy, uint32_t place) {
    sc_member *members = convoy->members.items, *member = &members[place];
    SC_EACH_CONTACT(contact, convoy, place) {
        contact_view view = view_contact(convoy, contact, place);
        if (!view.is_driven || least_speed(contact, view) <= speed_slack(convoy)) continue;
        if (view.other == SC_LEADER)
            member->source = place;
        else if (member->source == SC_NOBODY)
            member->source = members[view.other].source;
    }
}

static bool solve_member(sc_convoy *convoy, uint32_t place) {
    sc_member *member = &convoy->members.items[place];
    sc_vec velocity;
    trace_source(convoy, place);
    if (!(!member->insists && find_velocity(convoy, place, true, &velocity)) &&
        !find_velocity(convoy, place, false, &velocity) &&
        !(refuse_drivers(convoy, place) && find_velocity(convoy, place, false, &velocity)))
        return false;
    double slack = speed_slack(convoy);
    bool has_changed = sc_length(sc_sub(velocity, member->solved)) > slack / 8;
    if (has_changed) member->solved = velocity;
    SC_EACH_CONTACT(contact, convoy, place) {
        contact_view view = view_contact(convoy, contact, place);
        bool claims = contact->driver < 0 && contact->may_drive[view.side] &&
                      sc_dot(view.normal, velocity) < least_speed(contact, view) - 2 * slack;
        contact->is_solved = true;
        if (claims) contact->driver = view.side;
        if (claims || has_changed) sc_convoy_queue(convoy, view.other);
    }
    return true;
}

/* The member that has no velocity, or SC_NOBODY. Drivers that go round in a circle have none. */
static uint32_t solve_queued(sc_convoy *convoy) {
    size_t turns = 64 + 16 * (convoy->members.count + convoy->contacts.count);
    while (convoy->first_queued != SC_NOBODY) {
        uint32_t place = convoy->first_queued;
        convoy->first_queued = convoy->members.items[place].next_queued;
        convoy->members.items[place].is_queued = false;
        if (turns-- == 0 || !solve_member(convoy, place)) return place;
    }
    return SC_NOBODY;
}

static void restart_solver(sc_convoy *convoy, bool keeps_pace) {
    sc_convoy_prune(convoy);
    convoy->must_restart = false;
    convoy->first_queued = SC_NOBODY;
    convoy->work_done += 8 * (convoy->members.count + convoy->contacts.count);
    for (size_t i = 0; i < convoy->contacts.count; i++) {
        sc_convoy_contact *contact = &convoy->contacts.items[i];
        contact->driver = contact->is_floor ? 1 : -1;
        contact->was_refused = false;
    }
    for (uint32_t place = 1; place < convoy->members.count; place++) {
        sc_member *member = &convoy->members.items[place];
        member->keeps_pace = keeps_pace && member->source != SC_NOBODY;
        member->source = SC_NOBODY;
        member->solved = sc_v(0, 0);
        member->is_queued = false;
    }
    for (uint32_t place = 1; place < convoy->members.count; place++) {
        sc_member *member = &convoy->members.items[place];
        member->solved = wish_of(convoy, member);
        if (member->first_contact != SC_NOBODY) sc_convoy_queue(convoy, place);
    }
}

/* A rider that is held back while its floor sinks away is a rider no more. */
static bool unseat_riders_left_behind(sc_convoy *convoy) {
    for (size_t i = 0; i < convoy->contacts.count; i++) {
        sc_convoy_contact *contact = &convoy->contacts.items[i];
        if (!contact->is_floor || contact->is_dropped) continue;
        sc_member *rider = &convoy->members.items[contact->members[0]];
        sc_vec apart = sc_sub(rider->solved, convoy->members.items[contact->members[1]].solved);
        if (rider->insists || sc_dot(apart, contact->normal) <= contact->bias + SC_HAIR) continue;
        rider->floor = SC_NOBODY;
        contact->is_dropped = convoy->must_restart = true;
    }
    return convoy->must_restart;
}

void sc_convoy_solve(sc_convoy *convoy) {
    bool keeps_pace = false;
    uint32_t jammed = SC_LEADER;
    while (sc_convoy_can_go_on(convoy)) {
        if (convoy->must_restart) restart_solver(convoy, keeps_pace);
        uint32_t place = solve_queued(convoy);
        if (place == SC_NOBODY) {
            if (unseat_riders_left_behind(convoy)) continue;
            return;
        }
        if (sc_convoy_drop_outlasting(convoy)) continue;
        if (keeps_pace) break;
        uint32_t source = convoy->members.items[place].source;
        jammed = source == SC_NOBODY ? place : source;
        /* Bodies in a hollow of the leader push each other aside, but could all go along with it.
         */
        keeps_pace = convoy->must_restart = true;
    }
    convoy->jammed = jammed;
}
