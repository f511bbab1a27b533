// Throws a box among polygons in Box2D, without friction or rotation. At each of the first three
// bounces it prints "x y" for the middle of the box's bottom edge. It reads these numbers from
// stdin:
//
//     GRAVITY RESTITUTION WIDTH HEIGHT X Y VX VY, and for each polygon COUNT X Y X Y...
#include <box2d/box2d.h>

#include <cstdio>
#include <iostream>
#include <vector>

namespace {

constexpr float TIME_STEP = 1.0F / 2000;
constexpr int BOUNCES = 3;
constexpr int MAX_STEPS = 100000;

template <typename Value> Value read() {
    Value value{};
    std::cin >> value;
    return value;
}

b2Vec2 read_point() {
    return {read<float>(), read<float>()};
}

void add_fixture(b2Body *body, const b2PolygonShape &shape, float restitution) {
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.friction = 0;
    fixture.restitution = restitution;
    fixture.restitutionThreshold = 0.1F;
    body->CreateFixture(&fixture);
}

} // namespace

int main() {
    b2World world(b2Vec2(0, -read<float>()));
    auto restitution = read<float>();
    b2Vec2 size = read_point();
    b2BodyDef definition;
    b2Body *ground = world.CreateBody(&definition);
    definition.type = b2_dynamicBody;
    definition.fixedRotation = true;
    definition.position = read_point();
    definition.linearVelocity = read_point();
    b2Body *body = world.CreateBody(&definition);
    b2PolygonShape shape;
    shape.SetAsBox(size.x / 2, size.y / 2, b2Vec2(0, size.y / 2), 0);
    add_fixture(body, shape, restitution);
    for (int count; std::cin >> count;) {
        std::vector<b2Vec2> points(count);
        for (b2Vec2 &point : points)
            point = read_point();
        shape.Set(points.data(), count);
        add_fixture(ground, shape, restitution);
    }

    for (int step = 0, bounces = 0; step < MAX_STEPS && bounces < BOUNCES; step++) {
        b2Vec2 position = body->GetPosition();
        b2Vec2 free_fall_velocity = body->GetLinearVelocity() + TIME_STEP * world.GetGravity();
        world.Step(TIME_STEP, 8, 3);
        // A velocity that gravity alone does not explain means that the body has bounced.
        if ((body->GetLinearVelocity() - free_fall_velocity).Length() > 0.1F) {
            std::printf("%.9g %.9g\n", position.x, position.y);
            bounces++;
        }
    }
}
