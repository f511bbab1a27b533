// Simulates one body in Box2D or Chipmunk. Prints "> VERSION", then "> x y vy" for each frame.
// It fails if a setting is unknown.
//
//     native ENGINE FRAMES HORIZONTAL_SPEED NAME=VALUE...
#include <box2d/box2d.h>
#include <chipmunk/chipmunk.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

namespace {

std::map<std::string, double> settings;

// Moves a setting from `settings` into `target`. If the setting was not given, `target` keeps the
// engine's default.
template <typename Number> void take_setting(const char *name, Number &target) {
    if (auto setting = settings.extract(name))
        target = static_cast<Number>(setting.mapped());
}

// These macros use the name of a member or variable as the name of its setting, so the compiler
// checks that the engine has such a member.
#define TAKE_MEMBER(owner, member) take_setting(#member, (owner).member)
#define TAKE(variable) take_setting(#variable, variable)

double script_setting(const char *name, double fallback) {
    take_setting((std::string("script.") + name).c_str(), fallback);
    return fallback;
}

// The per-frame script of script.js, for engines whose y axis points up.
struct Script {
    double launch, gravity;
    double fall_gravity = script_setting("fall_gravity", gravity);
    double max_fall_speed = script_setting("max_fall_speed", INFINITY);
    double rising_above = script_setting("rising_above", 0);
    double hold_frames_left = script_setting("hold_frames", 0);
    double hang_speed = script_setting("hang_speed", 0);
    double hang_multiplier = script_setting("hang_multiplier", 1);
    double release_frame = script_setting("release_frame", -1);
    double cut_speed = script_setting("cut_speed", INFINITY);
    double cut_multiplier = script_setting("cut_multiplier", 1);
    double cut_gravity = script_setting("cut_gravity", gravity);
    double event_frame = script_setting("events.0.frame", -1);
    double event_velocity = script_setting("events.0.velocity", 0);
    bool event_presses = script_setting("events.0.press", 0) != 0;
    bool is_held = true;
    double rise_gravity = gravity;

    // Updates the vertical velocity `speed` for a frame, and returns the gravity to use in it.
    double update(int frame, double &speed) {
        if (frame == release_frame) {
            is_held = false;
            hold_frames_left = 0;
            if (speed > 0) {
                speed = std::min(speed * cut_multiplier, cut_speed);
                rise_gravity = cut_gravity;
            }
        }
        if (frame == event_frame) {
            rise_gravity = event_presses || speed <= 0 ? gravity : rise_gravity;
            speed = event_velocity;
            hold_frames_left = 0;
            is_held |= event_presses;
        }
        if (hold_frames_left-- > 0) {
            speed = launch;
            return 0;
        }
        speed = std::max(speed, -max_fall_speed);
        rise_gravity = speed > rising_above ? rise_gravity : gravity;
        return (speed > rising_above ? rise_gravity : fall_gravity) *
               (is_held && std::abs(speed) < hang_speed ? hang_multiplier : 1);
    }
};

void print_frame(double x, double y, double vy) {
    std::printf("> %.17g %.17g %.17g\n", x, y, vy);
}

void simulate_box2d(int frames, double horizontal_speed) {
    b2Vec2 gravity(0, 0);
    float timeStep = 0;
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.linearVelocity.x = static_cast<float>(horizontal_speed);
    TAKE(gravity.y);
    TAKE(timeStep);
    TAKE_MEMBER(definition, linearVelocity.x);
    TAKE_MEMBER(definition, linearVelocity.y);
    TAKE_MEMBER(definition, linearDamping);

    b2World world(gravity);
    b2Body *body = world.CreateBody(&definition);
    b2CircleShape shape;
    shape.m_radius = 0.5F;
    body->CreateFixture(&shape, 1);

    // The version comes from pkg-config, because b2_version says 2.4.0 in Box2D 2.4.1.
    std::puts("> " BOX2D_VERSION);
    Script script{definition.linearVelocity.y, gravity.y};
    for (int i = 0; i < frames; i++) {
        double vy = body->GetLinearVelocity().y;
        print_frame(body->GetPosition().x, body->GetPosition().y, vy);
        world.SetGravity({0, static_cast<float>(script.update(i, vy))});
        body->SetLinearVelocity({body->GetLinearVelocity().x, static_cast<float>(vy)});
        world.Step(timeStep, 8, 3);
    }
}

void simulate_chipmunk(int frames, double horizontal_speed) {
    cpSpace *space = cpSpaceNew();
    cpBody *body = cpSpaceAddBody(space, cpBodyNew(1, 1));
    cpVect gravity = cpSpaceGetGravity(space);
    cpVect velocity = cpv(horizontal_speed, 0);
    cpFloat damping = cpSpaceGetDamping(space);
    cpFloat dt = 0;
    TAKE(gravity.y);
    TAKE(velocity.x);
    TAKE(velocity.y);
    TAKE(damping);
    TAKE(dt);
    cpSpaceSetGravity(space, gravity);
    cpSpaceSetDamping(space, damping);
    cpBodySetVelocity(body, velocity);

    std::printf("> %s\n", cpVersionString);
    Script script{velocity.y, gravity.y};
    for (int i = 0; i < frames; i++) {
        velocity = cpBodyGetVelocity(body);
        print_frame(cpBodyGetPosition(body).x, cpBodyGetPosition(body).y, velocity.y);
        cpSpaceSetGravity(space, cpv(0, script.update(i, velocity.y)));
        cpBodySetVelocity(body, velocity);
        cpSpaceStep(space, dt);
    }
    cpSpaceFree(space);
    cpBodyFree(body);
}

} // namespace

int main(int count, char **arguments) {
    const std::map<std::string, void (*)(int, double)> engines = {{"box2d", simulate_box2d},
                                                                  {"chipmunk", simulate_chipmunk}};
    if (count < 4 || engines.count(arguments[1]) == 0) {
        std::fputs("usage: native box2d|chipmunk FRAMES HORIZONTAL_SPEED NAME=VALUE...\n", stderr);
        return EXIT_FAILURE;
    }
    for (int i = 4; i < count; i++) {
        std::string pair = arguments[i];
        size_t equals = pair.find('=');
        settings[pair.substr(0, equals)] = std::stod(pair.substr(equals + 1));
    }
    engines.at(arguments[1])(std::stoi(arguments[2]), std::stod(arguments[3]));
    for (const auto &setting : settings)
        std::fprintf(stderr, "unknown setting %s\n", setting.first.c_str());
    return settings.empty() ? EXIT_SUCCESS : EXIT_FAILURE;
}
