// Cars on Bullet's btRaycastVehicle, which has no drivetrain and no tyre slip curve.
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>

#include "scene.h"

// Nothing is freed: the process ends with the run.

constexpr float kEngineForce = 2500;  // N a driven wheel, about what the geared cars average

static btVector3 ToVec(Point p) { return btVector3(p[0], p[1], p[2]); }

static btCollisionShape *Ground(const Scene &scene) {
  // Wheel rays miss a very large box.
  if (scene.terrain == Terrain::Flat) return new btStaticPlaneShape(btVector3(0, 1, 0), 0);
  if (scene.terrain == Terrain::Hills) {
    // Bullet centres a field between its bounds, so they are symmetric.
    auto [low, high] = std::minmax_element(scene.heights.begin(), scene.heights.end());
    float bound = std::max(-*low, *high);
    auto field = new btHeightfieldTerrainShape(scene.side, scene.side, scene.heights.data(), -bound, bound, 1, false);
    field->setLocalScaling(btVector3(scene.cell, 1, scene.cell));
    field->buildAccelerator();
    return field;
  }
  auto vertices = new auto(scene.Vertices());
  auto triangles = new auto(scene.Triangles());
  auto mesh = new btTriangleIndexVertexArray(triangles->size(), triangles->front().data(), sizeof(triangles->front()),
                                             vertices->size(), vertices->front().data(), sizeof(Point));
  return new btBvhTriangleMeshShape(mesh, true);
}

static btRaycastVehicle *AddCar(btDiscreteDynamicsWorld &world, btCollisionShape *shape, btVehicleRaycaster *rays, Start s) {
  btVector3 inertia;
  shape->calculateLocalInertia(kMass, inertia);
  btRigidBody::btRigidBodyConstructionInfo chassis(kMass, nullptr, shape, inertia);
  chassis.m_startWorldTransform = btTransform(btQuaternion(btVector3(0, 1, 0), s.yaw), btVector3(s.x, s.y, s.z));
  auto body = new btRigidBody(chassis);
  body->setActivationState(DISABLE_DEACTIVATION);
  world.addRigidBody(body);

  btRaycastVehicle::btVehicleTuning tuning;
  tuning.m_suspensionStiffness = 22;  // 1.5 Hz over four wheels
  tuning.m_suspensionCompression = tuning.m_suspensionDamping = 2.4f;
  tuning.m_frictionSlip = 1.2f;
  tuning.m_maxSuspensionForce = 30000;
  auto car = new btRaycastVehicle(tuning, body, rays);
  car->setCoordinateSystem(0, 1, 2);
  for (Point mount : kMounts) {
    car->addWheel(ToVec(mount), btVector3(0, -1, 0), btVector3(-1, 0, 0), 0.5f, kWheelRadius, tuning, mount[2] > 0);
  }
  world.addAction(car);
  return car;
}

int main() {
  Scene scene;
  auto config = new btDefaultCollisionConfiguration;
  auto &world = *new btDiscreteDynamicsWorld(new btCollisionDispatcher(config), new btDbvtBroadphase,
                                             new btSequentialImpulseConstraintSolver, config);
  world.setGravity(btVector3(0, -9.81f, 0));
  world.setForceUpdateAllAabbs(false);
  world.addRigidBody(new btRigidBody(0, nullptr, Ground(scene)));

  // A plain box: lowering the centre of mass would take a slower compound shape.
  auto shape = new btBoxShape(ToVec(kHalfBox));
  auto rays = new btDefaultVehicleRaycaster(&world);
  std::vector<btRaycastVehicle *> cars;
  for (Start start : scene.starts) cars.push_back(AddCar(world, shape, rays, start));

  scene.Run(
      [&](int i, float right) {
        for (int wheel : {0, 1}) {
          cars[i]->applyEngineForce(kEngineForce, wheel);
          cars[i]->setSteeringValue(-right * kLock, wheel);
        }
      },
      [&] { world.stepSimulation(kStep, 0); },
      [&](int i) {
        btVector3 p = cars[i]->getRigidBody()->getCenterOfMassPosition();
        return Point{p.x(), p.y(), p.z()};
      });
}
