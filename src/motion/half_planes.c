#include "half_planes.h"

/* Seidel's method: when the best point so far is outside the next half-plane, the new best is on
   that one's edge, between the bounds that the earlier ones set. */
bool sc_nearest_in_half_planes(const sc_half_plane *planes, size_t count, sc_vec wish, double slack,
                               sc_vec *nearest) {
    *nearest = wish;
    for (size_t i = 0; i < count; i++) {
        sc_vec normal = planes[i].normal, tangent = sc_outward(normal);
        if (sc_dot(normal, *nearest) >= planes[i].least - slack) continue;
        sc_vec base = sc_along(sc_scale(normal, planes[i].least), tangent, sc_dot(tangent, wish));
        sc_range allowed = {-HUGE_VAL, HUGE_VAL};
        double wanted = 0;
        for (size_t j = 0; j < i; j++) {
            double rate = sc_dot(planes[j].normal, tangent),
                   lack = planes[j].least - sc_dot(planes[j].normal, base);
            if (fabs(rate) < SC_TINY) {
                if (lack > slack) return false;
                continue;
            }
            if (rate > 0) allowed.from = sc_max(allowed.from, (lack - slack) / rate);
            if (rate < 0) allowed.to = sc_min(allowed.to, (lack - slack) / rate);
            if (lack > slack && fabs(lack / rate) > fabs(wanted)) wanted = lack / rate;
        }
        if (allowed.from > allowed.to) return false;
        *nearest = sc_along(base, tangent, sc_clamp(wanted, allowed.from, allowed.to));
    }
    return true;
}
