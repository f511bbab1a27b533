// Uses the installed library from C++, with handles in smart pointers and a world that threads
// share. It prints what each thread finds.
#include <arcd.h>

#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

template <typename T> using Handle = std::unique_ptr<T, void (*)(T *)>;

template <typename T> Handle<T> own(T *handle, void (*destroy)(T *), const arcd_error &error) {
    if (!handle)
        throw std::runtime_error(error.message);
    return Handle<T>(handle, destroy);
}

// Returns the x at which a jump of this height lands.
static double landing(const arcd_world *world, double height) {
    arcd_error error;
    auto def = arcd_default_jump_def();
    def.height = height;
    def.gravity = 8;
    def.horizontal_speed = 3;
    def.body = {1, 2};
    def.world = world;
    auto jump = own(arcd_solve_jump(&def, &error), arcd_destroy_trajectory, error);
    return arcd_get_trajectory_info(jump.get())->end.position.x;
}

int main() {
    std::vector<arcd_shape> solids(1);
    solids[0].rect = {-50, 0, 100, 1};
    auto def = arcd_default_world_def();
    def.y_axis = ARCD_Y_DOWN;
    def.solids = solids.data();
    def.solid_count = solids.size();
    arcd_error error;
    auto world = own(arcd_create_world(&def, &error), arcd_destroy_world, error);

    const double heights[] = {1, 4, 9, -1};
    std::string findings[4];
    std::vector<std::thread> threads;
    for (int i = 0; i < 4; i++) {
        threads.emplace_back([&, i] {
            try {
                findings[i] = std::to_string(landing(world.get(), heights[i]));
            } catch (const std::runtime_error &refusal) {
                findings[i] = refusal.what();
            }
        });
    }
    for (auto &thread : threads)
        thread.join();
    for (auto &finding : findings)
        std::cout << finding << '\n';
}
