#include "../geometry/tile_blanks.h"
#include "decode.h"

/* A shape's place and its size can each be at the coordinate limit. */
#define FARTHEST (2 * SC_MAX_COORDINATE + 1)

static bool is_near(sc_vec a, sc_vec b) {
    return fabs(a.x - b.x) <= SC_EPSILON && fabs(a.y - b.y) <= SC_EPSILON;
}

static sc_box read_box(sc_reader *reader, const char *what) {
    sc_box box;
    box.min = sc_read_vec(reader, FARTHEST, what);
    box.max = sc_read_vec(reader, FARTHEST, what);
    sc_expect(reader, box.min.x <= box.max.x && box.min.y <= box.max.y, what);
    return box;
}

/* It goes round once, and turns clockwise at every corner. Transforms round each point, and may
   then enlarge what they rounded, so a hull can be a little bent. Edges too short to have a
   direction are joined to the next, since many of them together can make a whole side. */
static bool is_convex(const sc_vec *hull, int count) {
    sc_vec size = sc_box_size(sc_points_bounds(hull, count)), travelled = {0, 0}, last = {0, 0};
    double slack = SC_EPSILON * (1 + size.x + size.y);
    sc_vec corner = hull[0];
    for (int i = 0; i < 2 * count; i++) {
        sc_vec next = hull[(i + 1) % count], step = sc_sub(next, hull[i % count]);
        if (i < count) travelled = sc_add(travelled, sc_v(fabs(step.x), fabs(step.y)));
        sc_vec edge = sc_sub(next, corner);
        if (sc_length(edge) <= slack) continue;
        if (sc_cross(last, edge) < -slack * (sc_length(last) + sc_length(edge))) return false;
        last = edge;
        corner = next;
    }
    return travelled.x <= 2 * size.x + count * slack && travelled.y <= 2 * size.y + count * slack;
}

static void read_hull(sc_decoded *decoded, sc_piece *piece) {
    sc_reader *reader = &decoded->reader;
    uint32_t most = sc_piece_is_sharp(piece) ? SC_MAX_POINTS : 2;
    uint32_t count = sc_read_count(reader, most, sizeof(sc_vec), "count of points");
    if (!sc_expect(reader, count > 0, "count of points") ||
        !sc_expect_memory(
            reader, SC_RESERVE(decoded->allocator, decoded->points, decoded->points.count + count)))
        return;
    sc_vec *hull = decoded->points.items + decoded->points.count;
    for (uint32_t i = 0; i < count; i++) hull[i] = sc_read_vec(reader, FARTHEST, "point");
    decoded->points.count += count;
    piece->count = (int)count;
    piece->points = hull;
    sc_piece_measure(piece);
    sc_expect(reader, is_convex(hull, piece->count), "piece, which is not convex");
    piece->points = NULL;
}

static sc_decoded_piece read_piece(sc_decoded *decoded) {
    sc_reader *reader = &decoded->reader;
    uint64_t form = sc_read_whole(reader, SC_STRETCHED_PIECE, "kind of piece");
    if (form == SC_BOX_PIECE)
        return (sc_decoded_piece){sc_piece_box(read_box(reader, "box")), true};
    sc_piece piece = {.stretched = form == SC_STRETCHED_PIECE};
    for (int i = 0; piece.stretched && i < 2; i++)
        piece.axes[i] = sc_read_vec(reader, FARTHEST, "radius");
    if (!piece.stretched) piece.radius = sc_read_number(reader, 0, FARTHEST, "radius");
    read_hull(decoded, &piece);
    return (sc_decoded_piece){piece, false};
}

static bool suits_kind(const sc_decoded_piece *decoded, sc_kind kind) {
    const sc_piece *piece = &decoded->piece;
    switch (kind) {
    case SC_RECT:
        return decoded->is_box;
    case SC_CIRCLE:
    case SC_ELLIPSE:
        return piece->count == 1;
    case SC_CAPSULE:
        return piece->count <= 2;
    case SC_SEGMENT:
    case SC_CHAIN:
        return sc_piece_is_segment(piece);
    case SC_POLYGON:
        return piece->count > 2;
    default:
        return true;
    }
}

static void read_figure(sc_decoded *decoded, sc_decoded_shape *shape) {
    enum { LEAST_PIECE_SIZE = 26 };
    sc_reader *reader = &decoded->reader;
    sc_shape *outline = &shape->outline;
    sc_figure *figure = &outline->figure;
    outline->bounds = read_box(reader, "shape's bounds");
    outline->size = sc_read_vec(reader, 2 * FARTHEST, "shape's size");
    shape->first = decoded->pieces.count;
    shape->first_point = decoded->points.count;
    shape->count = sc_read_count(reader, outline->kind < SC_POLYGON ? 1 : SC_MAX_GROUP_POINTS,
                                 LEAST_PIECE_SIZE, "count of pieces");
    sc_box bounds = shape->count ? sc_box_nowhere() : outline->bounds;
    for (; (size_t)figure->piece_count < shape->count && !reader->bad; figure->piece_count++) {
        sc_decoded_piece piece = read_piece(decoded);
        figure->point_count += piece.piece.count;
        bounds = sc_box_union(bounds, piece.piece.bounds);
        if (sc_expect(reader, suits_kind(&piece, outline->kind), "piece for its kind of shape") &&
            sc_expect(reader, figure->point_count <= SC_MAX_GROUP_POINTS, "count of points"))
            sc_expect_memory(reader, SC_APPEND(decoded->allocator, decoded->pieces, piece));
    }
    sc_expect(reader,
              is_near(bounds.min, outline->bounds.min) && is_near(bounds.max, outline->bounds.max),
              "shape's bounds");
    sc_expect(reader,
              outline->size.x >= 0 && outline->size.y >= 0 &&
                  is_near(outline->size, sc_box_size(outline->bounds)),
              "shape's size");
    shape->storage_size = sc_figure_storage_size(figure->piece_count, figure->point_count);
}

/* With no `rows` it only checks. */
static void read_strip(sc_reader *reader, int width, int height, int strip, uint64_t *rows) {
    uint64_t row = 0, columns = sc_bits_range(0, width - 64 * strip);
    for (int band = 0; band < sc_bands_in(height) && !reader->bad; band++) {
        uint64_t changes = sc_read_fixed(reader, 1, "mask's pixels");
        int top = band * SC_ROWS_IN_BAND;
        for (int y = top; y < sc_min_int(top + SC_ROWS_IN_BAND, height); y++, changes >>= 1) {
            if (changes & 1) {
                row = sc_read_fixed(reader, sc_bytes_in_strip(width, strip), "mask's pixels");
                sc_expect(reader, !(row & ~columns), "mask's pixels");
            }
            if (rows) rows[y] = row;
        }
        sc_expect(reader, !changes, "mask's pixels");
    }
}

static void read_mask(sc_reader *reader, sc_decoded_shape *shape) {
    const int64_t farthest = (int64_t)FARTHEST;
    int64_t x = sc_read_signed(reader, farthest, "mask's place");
    int64_t y = sc_read_signed(reader, farthest, "mask's place");
    int width = (int)sc_read_whole(reader, (uint64_t)(farthest - x), "mask's size");
    int height = (int)sc_read_whole(reader, (uint64_t)(farthest - y), "mask's size");
    sc_shape *outline = &shape->outline;
    outline->grain = (uint8_t)sc_read_whole(reader, SC_MAX_GRAIN, "mask's grain");
    sc_expect(reader, outline->grain > 0, "mask's grain");
    if (!sc_expect(reader, (int64_t)width * height <= SC_MAX_MASK_PIXELS, "mask's size")) return;
    outline->size = sc_v(width, height);
    outline->bounds = sc_box_shift((sc_box){{0, 0}, outline->size}, sc_v((double)x, (double)y));
    shape->storage_size = sc_mask_shape_storage_size(width, height);
    shape->contents = reader->next;
    for (int strip = 0; 64 * strip < width && !reader->bad; strip++)
        read_strip(reader, width, height, strip, NULL);
}

static void read_tiles(sc_decoded *decoded, sc_decoded_shape *shape) {
    sc_reader *reader = &decoded->reader;
    shape->first = decoded->tiles.count;
    shape->count = sc_read_count(reader, SC_MAX_TILE_CELLS, 3, "count of tiles");
    for (size_t i = 0; i < shape->count; i++) {
        sc_decoded_tile tile = {0};
        uint32_t last_id = i ? decoded->tiles.items[decoded->tiles.count - 1].tile.id : 0;
        tile.tile.id = (uint32_t)sc_read_whole(reader, UINT32_MAX, "tile's id");
        tile.shape = sc_read_index(reader, decoded->shapes.count + 1, "tile's shape") - 1;
        tile.tile.one_way = (uint8_t)sc_read_whole(reader, SC_RIGHT, "oneWay");
        if (!sc_expect(reader, tile.tile.id > last_id, "tile's id")) return;
        if (tile.shape != SC_NO_NUMBER) {
            const sc_shape *outline = &decoded->shapes.items[tile.shape].outline;
            sc_expect(reader,
                      outline->kind != SC_TILE_MAP && sc_fits_cell(outline, shape->tile_size),
                      "tile's shape");
        }
        if (!sc_expect_memory(reader, SC_APPEND(decoded->allocator, decoded->tiles, tile))) return;
    }
}

/* With no `ids` it only checks. */
static void read_cells(sc_reader *reader, const sc_decoded_shape *shape, uint32_t *ids) {
    for (int cell = 0; cell < shape->cols * shape->rows && !reader->bad; cell++) {
        uint32_t id = (uint32_t)sc_read_whole(reader, UINT32_MAX, "tile map's cell");
        if (ids) ids[cell] = id;
    }
}

static void read_tile_map(sc_decoded *decoded, sc_decoded_shape *shape) {
    sc_reader *reader = &decoded->reader;
    shape->cols = (int)sc_read_whole(reader, SC_MAX_TILE_CELLS, "tile map's size");
    shape->rows = (int)sc_read_whole(reader, SC_MAX_TILE_CELLS, "tile map's size");
    shape->tile_size.x = sc_read_number(reader, 0, SC_MAX_COORDINATE, "tile's size");
    shape->tile_size.y = sc_read_number(reader, 0, SC_MAX_COORDINATE, "tile's size");
    sc_vec size = sc_v(shape->cols * shape->tile_size.x, shape->rows * shape->tile_size.y);
    if (!sc_expect(reader,
                   (int64_t)shape->cols * shape->rows <= SC_MAX_TILE_CELLS && sc_in_range(size),
                   "tile map's size"))
        return;
    shape->storage_size = sc_tile_map_storage_size(shape->cols, shape->rows);
    read_tiles(decoded, shape);
    shape->contents = reader->next;
    read_cells(reader, shape, NULL);
}

void sc_read_shapes(sc_decoded *decoded) {
    enum { LEAST_SHAPE_SIZE = 6, MOST_SHAPES = 1 << 30 };
    sc_reader *reader = &decoded->reader;
    uint32_t count = sc_read_count(reader, MOST_SHAPES, LEAST_SHAPE_SIZE, "count of shapes");
    while (decoded->shapes.count < count && !reader->bad) {
        sc_decoded_shape shape = {0};
        shape.outline.kind = (sc_kind)sc_read_whole(reader, SC_TILE_MAP, "kind of shape");
        if (shape.outline.kind == SC_MASK)
            read_mask(reader, &shape);
        else if (shape.outline.kind == SC_TILE_MAP)
            read_tile_map(decoded, &shape);
        else
            read_figure(decoded, &shape);
        if (!reader->bad)
            sc_expect_memory(reader, SC_APPEND(decoded->allocator, decoded->shapes, shape));
    }
}

/* The pieces keep their order, since ties between them go by it. */
static void build_figure(const sc_decoded *decoded, const sc_decoded_shape *from, sc_shape *shape,
                         void *storage) {
    sc_figure_begin(shape, from->outline.kind, (int)from->count, storage);
    for (size_t i = 0, point = from->first_point; i < from->count; i++) {
        sc_decoded_piece next = decoded->pieces.items[from->first + i];
        if (!next.is_box) {
            next.piece.points = decoded->points.items + point;
            point += (size_t)next.piece.count;
        }
        sc_figure_add(shape, &next.piece);
    }
    sc_figure_measure(shape);
    shape->bounds = from->outline.bounds;
    shape->size = from->outline.size;
}

void sc_build_shape(const sc_decoded *decoded, size_t number, sc_shape *shape, void *storage,
                    const sc_kernels *kernels) {
    const sc_decoded_shape *from = &decoded->shapes.items[number];
    sc_reader reader = {.next = from->contents, .end = decoded->reader.end};
    if (from->outline.kind == SC_TILE_MAP) {
        sc_tile_map_init(shape, from->cols, from->rows, from->tile_size, storage);
        read_cells(&reader, from, shape->map->ids);
        sc_find_blanks(shape->map);
    } else if (from->outline.kind == SC_MASK) {
        sc_box box = from->outline.bounds;
        sc_area area = {(int)box.min.x, (int)box.min.y, (int)box.max.x, (int)box.max.y};
        sc_mask_shape_init(shape, area, storage, kernels);
        shape->grain = from->outline.grain;
        sc_mask *mask = shape->mask;
        for (int strip = 0; strip < mask->strips; strip++)
            read_strip(&reader, mask->width, mask->height, strip, sc_mask_strip(mask, strip));
        sc_mask_edited(mask, sc_mask_area(mask));
    } else {
        build_figure(decoded, from, shape, storage);
    }
}
