// All pairs of moving boxes, by Box2D's broad phase: box2d SCENE COUNT
// As in Box2D's own contact manager, a pair is kept for as long as its fattened boxes overlap.
#include "scenes.h"
#include <algorithm>
#include <box2d/b2_broad_phase.h>
#include <vector>

namespace {

// Box2D's margins are tuned for bodies of about a metre. A power of two keeps the floats exact.
constexpr float METRES_PER_PIXEL = 1.0f / 32;

b2Vec2 in_metres(int x, int y) {
    return {static_cast<float>(x) * METRES_PER_PIXEL, static_cast<float>(y) * METRES_PER_PIXEL};
}

b2AABB bounds_of(const scene_box &box) {
    return {in_metres(box.x, box.y), in_metres(box.x + box.w, box.y + box.h)};
}

bool overlap(const scene_box &a, const scene_box &b) {
    return (a.x < b.x + b.w) & (b.x < a.x + a.w) & (a.y < b.y + b.h) & (b.y < a.y + a.h);
}

class Game {
  public:
    explicit Game(scene made) : boxes(made.boxes), movers(made.movers) {
        for (int i = 0; i < made.count; i++)
            proxies.push_back(tree.CreateProxy(bounds_of(boxes[i]), &boxes[i]));
        partners.resize(static_cast<size_t>(movers));
    }

    // UpdatePairs calls this, for pairs that are known already too.
    void AddPair(void *first, void *second) {
        int a = static_cast<int>(static_cast<scene_box *>(first) - boxes);
        int b = static_cast<int>(static_cast<scene_box *>(second) - boxes);
        if (a > b) std::swap(a, b);
        if (a >= movers) return;
        std::vector<int> &known = partners[a];
        if (std::find(known.begin(), known.end(), b) != known.end()) return;
        known.push_back(b);
        pairs.push_back({a, b});
    }

    int64_t frame(int direction) {
        for (int i = 0; i < movers; i++) {
            scene_box &box = boxes[i];
            int dx = direction * box.vx, dy = direction * box.vy;
            box.x += dx;
            box.y += dy;
            tree.MoveProxy(proxies[i], bounds_of(box), in_metres(dx, dy));
        }
        tree.UpdatePairs(this);

        int64_t count = 0;
        for (size_t i = 0; i < pairs.size();) {
            Pair pair = pairs[i];
            bool overlaps = overlap(boxes[pair.a], boxes[pair.b]);
            count += overlaps;
            if (overlaps || tree.TestOverlap(proxies[pair.a], proxies[pair.b]))
                i++;
            else
                forget(i);
        }
        return count;
    }

  private:
    struct Pair {
        int a, b;
    };

    void forget(size_t index) {
        std::vector<int> &known = partners[pairs[index].a];
        *std::find(known.begin(), known.end(), pairs[index].b) = known.back();
        known.pop_back();
        pairs[index] = pairs.back();
        pairs.pop_back();
    }

    scene_box *boxes;
    int movers;
    b2BroadPhase tree;
    std::vector<int> proxies;
    std::vector<Pair> pairs;
    std::vector<std::vector<int>> partners; // of each mover, among the later boxes
};

int64_t frame(void *game, int direction) {
    return static_cast<Game *>(game)->frame(direction);
}

} // namespace

int main(int argc, char **argv) {
    scene made = scene_from_arguments(argc, argv);
    Game game(made);
    time_frames({frame, &game});
    free(made.boxes);
}
