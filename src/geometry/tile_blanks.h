/* Lets a search skip the bare parts of a tile map. The map is cut into at most 64 by 64 blocks, and
   bit x of blanks[y] says that no cell of that block has had an id since the map was filled. So
   putting back ids that the map once had needs no care, and a clear bit only costs time. */
#ifndef SC_TILE_BLANKS_H
#define SC_TILE_BLANKS_H

#include "shape.h"

/* For a new map, once its cells are filled in. Until then no block counts as blank. */
void sc_find_blanks(sc_tile_map *map);
/* Whoever gives a cell an id after that says so. */
void sc_mark_used(sc_tile_map *map, int col, int row);
/* Whether these cells, one or more, are known to have no id. */
bool sc_is_blank(const sc_tile_map *map, sc_area cells);

#endif
