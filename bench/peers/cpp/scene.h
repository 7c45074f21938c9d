// The scene that bench/internal/cars writes to a peer, and the timed loop.
#pragma once

#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

using Point = std::array<float, 3>;

enum class Terrain { Flat, Hills, Mesh };

struct Start {
  float x, y, z, yaw, sway, phase;
};

constexpr float kStep = 1.0f / 60;
constexpr float kMass = 1500;
constexpr float kLock = M_PI / 6;
constexpr float kWheelRadius = 0.3f;
constexpr Point kHalfBox = {0.9f, 0.2f, 2};
constexpr float kBoxAboveCenter = 0.2f;
// The front pair comes first, left before right.
constexpr Point kMounts[] = {{0.9f, -0.18f, 1.4f}, {-0.9f, -0.18f, 1.4f}, {0.9f, -0.18f, -1.4f}, {-0.9f, -0.18f, -1.4f}};

template <class T>
std::vector<T> Read(size_t count) {
  std::vector<T> values(count);
  if (std::fread(values.data(), sizeof(T), count, stdin) != count) {
    std::fputs("the scene is cut short\n", stderr);
    std::exit(1);
  }
  return values;
}

struct Scene {
  Terrain terrain;
  int warmup, steps;
  int side;    // height samples along each axis
  float cell;  // m between samples
  std::vector<Start> starts;
  std::vector<float> heights;  // x varies fastest; centred on the origin

  Scene() {
    auto header = Read<float>(6);
    terrain = Terrain(int(header[0]));
    warmup = header[1], steps = header[2], side = header[3], cell = header[4];
    starts = Read<Start>(header[5]);
    heights = Read<float>(side * side);
  }

  float Corner() const { return -cell * (side - 1) / 2; }

  std::vector<Point> Vertices() const {
    std::vector<Point> vertices;
    for (int i = 0; i < side * side; i++) vertices.push_back({Corner() + i % side * cell, heights[i], Corner() + i / side * cell});
    return vertices;
  }

  std::vector<std::array<int, 3>> Triangles() const {
    std::vector<std::array<int, 3>> triangles;
    for (int z = 0; z < side - 1; z++) {
      for (int i = z * side; i < (z + 1) * side - 1; i++) {
        triangles.push_back({i, i + side, i + side + 1});
        triangles.push_back({i, i + side + 1, i + 1});
      }
    }
    return triangles;
  }

  // Run times steer(car, right) for every car and then step(), and prints the time and where the cars ended.
  template <class Steer, class Step, class Position>
  void Run(Steer steer, Step step, Position position) const {
    std::chrono::steady_clock::time_point began;
    for (int n = 0; n < warmup + steps; n++) {
      if (n == warmup) began = std::chrono::steady_clock::now();
      for (size_t i = 0; i < starts.size(); i++) steer(i, starts[i].sway * std::sin(0.5f * n * kStep + starts[i].phase));
      step();
    }
    std::chrono::nanoseconds elapsed = std::chrono::steady_clock::now() - began;
    std::printf("{\"elapsed\":%lld,\"positions\":[", (long long)elapsed.count());
    for (size_t i = 0; i < starts.size(); i++) {
      Point p = position(i);
      std::printf("%s{\"x\":%g,\"y\":%g,\"z\":%g}", i ? "," : "", p[0], p[1], p[2]);
    }
    std::puts("]}");
  }
};
