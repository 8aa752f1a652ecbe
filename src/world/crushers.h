/* The bodies that shoved a body when it had no room. Each counts while the two overlap. */
#ifndef SC_CRUSHERS_H
#define SC_CRUSHERS_H

#include "world.h"

/* The latest that still counts, or NULL. */
sc_body *sc_body_crusher(const sc_body *body);
bool sc_names_crusher(const sc_body *body, const sc_body *crusher);
/* Forgets those that no longer count, and puts `latest` first unless it is NULL. It has ties. */
void sc_update_crushers(sc_body *body, const sc_body *latest);

#endif
