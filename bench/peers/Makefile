# Needs a C++17 compiler, pkg-config, micromamba and npm, and an x86-64 CPU with AVX2.

JOLT := $(CURDIR)/build/jolt-prefix
CXXFLAGS := -std=c++17 -O3 -DNDEBUG -Wall

# These must match the flags that the package was built with.
JOLT_FLAGS := -DJPH_SHARED_LIBRARY -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM \
	-mavx2 -mbmi -mpopcnt -mlzcnt -mf16c -mfpmath=sse -ffp-contract=off -pthread

.PHONY: all libbullet
all: build/jolt build/bullet build/node-prefix/bin/node node/node_modules/.package-lock.json

$(JOLT)/lib/libJolt.so:
	micromamba create -y -q -p $(JOLT) -c conda-forge jolt-physics=5.5.0

build/jolt: cpp/jolt.cpp cpp/jolt_layers.h cpp/scene.h | $(JOLT)/lib/libJolt.so
	$(CXX) $(CXXFLAGS) $(JOLT_FLAGS) -isystem $(JOLT)/include $< -o $@ -L$(JOLT)/lib -Wl,-rpath,$(JOLT)/lib -lJolt

libbullet:
	@pkg-config --exists bullet || apt-get install -y libbullet-dev || \
		{ echo "Install Bullet first: sudo apt-get install libbullet-dev"; exit 1; }

build/bullet: cpp/bullet.cpp cpp/scene.h | libbullet
	mkdir -p build
	$(CXX) $(CXXFLAGS) $< -o $@ $$(pkg-config --cflags --libs bullet)

# Colyseus's server needs Node.js 22.
build/node-prefix/bin/node:
	micromamba create -y -q -p $(CURDIR)/build/node-prefix -c conda-forge nodejs=22

node/node_modules/.package-lock.json: node/package-lock.json
	cd node && npm ci --no-audit --no-fund
