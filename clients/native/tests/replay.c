// Replays the recorded session, compares the poses with Go's, and prints the time of a frame.
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "session.h"

enum { REPLAYS = 10, FIRST_TIMED_FRAME = 120 };

static frame_buffer buffer;
static double drawn[sizeof buffer / sizeof(double)];

static double *put_pose(double *at, motorpool_vec position, motorpool_quat rotation) {
    memcpy(at, &position, sizeof position);
    memcpy(at + 3, &rotation, sizeof rotation);
    return at + 7;
}

// Copies a frame's poses in the order of the recording, and returns their size in bytes.
static size_t draw(const motorpool_frame *frame) {
    double *at = drawn;
    const motorpool_drawn_vehicle *vehicles = motorpool_drawn_vehicle_items(frame, frame->vehicles);
    for (uint32_t i = 0; i < frame->vehicles.count; i++) {
        *at++ = (double)vehicles[i].vehicle;
        at = put_pose(at, vehicles[i].position, vehicles[i].rotation);
        const motorpool_wheel *wheels = motorpool_wheel_items(frame, vehicles[i].wheels);
        for (uint32_t j = 0; j < vehicles[i].wheels.count; j++) at = put_pose(at, wheels[j].hub.position, wheels[j].hub.rotation);
    }
    return (size_t)(at - drawn) * sizeof(double);
}

// Lowers each frame's least time, in nanoseconds.
static void replay(int64_t least[SESSION_FRAMES]) {
    const recorded_frame *frames = session_frames();
    motorpool_client_handle client = new_session_client();
    for (int i = 0; i < SESSION_FRAMES; i++) {
        int64_t start = nanoseconds();
        feed(client, &frames[i]);
        OK(tick(client, &frames[i].controls, &buffer));
        size_t size = draw(&buffer.frame);
        int64_t time = nanoseconds() - start;
        if (least[i] == 0 || time < least[i]) least[i] = time;
        CHECK(size == frames[i].drawn.size && memcmp(drawn, frames[i].drawn.data, size) == 0);
    }
    CHECK(buffer.frame.vehicles.count >= 100 && buffer.frame.prediction.checks > 0);
    OK(motorpool_free_client(client));
}

static void the_games_rounding_changes_no_pose_and_is_kept(void) {
    int64_t unused[SESSION_FRAMES] = {0};
    volatile double one = 1, ten = 10;
    const volatile double nearest = one / ten;
    fesetround(FE_TOWARDZERO);
    replay(unused);
    CHECK(one / ten < nearest);
    fesetround(FE_TONEAREST);
}

void test_replay(void) {
    the_games_rounding_changes_no_pose_and_is_kept();
    int64_t least[SESSION_FRAMES] = {0};
    for (int i = 0; i < REPLAYS; i++) replay(least);
    double mean = 0;
    for (int i = FIRST_TIMED_FRAME; i < SESSION_FRAMES; i++) mean += (double)least[i] / (SESSION_FRAMES - FIRST_TIMED_FRAME);
    printf("C: a frame takes %.0f us, %.2f times Go's\n", mean / 1000, mean / atof(setting("MOTORPOOL_GO_FRAME_NS")));
}
