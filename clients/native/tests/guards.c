// A game's mistakes give a status, and leave the client usable.
#include <pthread.h>
#include <string.h>

#include "check.h"
#include "session.h"

static const motorpool_controls idle;
static frame_buffer buffer;

static void stale_handles(void) {
    motorpool_client_handle freed = new_session_client();
    OK(motorpool_free_client(freed));
    motorpool_client_handle client = new_session_client();
    motorpool_terrain_handle sea;
    OK(motorpool_new_sea(0, &sea));
    const motorpool_client_handle stale[] = {0, freed, sea, UINT32_MAX};
    for (size_t i = 0; i < sizeof stale / sizeof *stale; i++) {
        CHECK_STATUS(STALE_HANDLE, tick(stale[i], &idle, &buffer));
        CHECK_STATUS(STALE_HANDLE, motorpool_free_client(stale[i]));
    }
    CHECK_STATUS(STALE_HANDLE, motorpool_free_terrain(client));
    OK(motorpool_free_terrain(sea));
    CHECK_STATUS(STALE_HANDLE, motorpool_set_terrain(client, sea));
    OK(motorpool_free_client(client));
}

static void null_pointers(void) {
    motorpool_client_handle client = new_session_client();
    uint32_t size;
    CHECK_STATUS(NULL_POINTER, motorpool_new_client(NULL, NULL, &client));
    CHECK_STATUS(NULL_POINTER, motorpool_new_client(&(motorpool_config){0}, NULL, NULL));
    CHECK_STATUS(NULL_POINTER, motorpool_receive(client, NULL, 1));
    CHECK_STATUS(NULL_POINTER, motorpool_tick(client, &idle, NULL, sizeof buffer, &size));
    CHECK_STATUS(NULL_POINTER, motorpool_tick(client, &idle, &buffer.frame, sizeof buffer, NULL));
    CHECK_STATUS(NULL_POINTER, tick(client, NULL, &buffer));
    CHECK(strstr(motorpool_last_error(), "controls is null") != NULL);
    CHECK_STATUS(INVALID, motorpool_connect(client, NULL, NULL, NULL));
    OK(motorpool_free_client(client));
}

static void a_short_buffer_is_untouched_and_loses_nothing(void) {
    motorpool_client_handle client = new_session_client();
    uint32_t size;
    CHECK_STATUS(SHORT_BUFFER, motorpool_tick(client, &idle, NULL, 0, &size));
    memset(&buffer, 'x', sizeof buffer);
    CHECK_STATUS(SHORT_BUFFER, motorpool_tick(client, &idle, &buffer.frame, size - 1, &size));
    for (uint32_t i = 0; i < size; i++) CHECK(buffer.bytes[i] == 'x');
    OK(motorpool_tick(client, &idle, &buffer.frame, size, &size));
    CHECK(buffer.frame.packets.count == 1); // the hello
    CHECK(buffer.bytes[size] == 'x');
    OK(motorpool_free_client(client));
}

static void cut_packets(void) {
    motorpool_client_handle client = new_session_client();
    int refused = 0;
    for (int i = 0; i < SESSION_FRAMES; i++) {
        const recorded_frame *frame = &session_frames()[i];
        for (uint32_t j = 0; j < frame->packet_count; j++) {
            motorpool_status status = motorpool_receive(client, frame->packets[j].data, frame->packets[j].size - 1);
            CHECK(status == MOTORPOOL_STATUS_OK || status == MOTORPOOL_STATUS_MALFORMED);
            refused += status == MOTORPOOL_STATUS_MALFORMED;
        }
        feed(client, frame);
        OK(tick(client, &frame->controls, &buffer));
    }
    CHECK(refused > 0 && buffer.frame.vehicles.count >= 100);
    OK(motorpool_free_client(client));
}

typedef struct intrusion {
    motorpool_client_handle client;
    int count;
} intrusion;

static void *intrude(void *context) {
    intrusion *second = context;
    CHECK(motorpool_last_error()[0] == '\0'); // each thread has its own
    CHECK_STATUS(BUSY, motorpool_replay(second->client));
    CHECK_STATUS(BUSY, motorpool_free_client(second->client));
    second->count++;
    return NULL;
}

// Runs in the middle of a call, so the calls that it starts are certain to overlap that one.
static void intruding_sweep(void *context, const motorpool_cast *cast, motorpool_hit *hit) {
    intrusion *second = context;
    CHECK(cast->reach > 0 && !hit->found);
    if (second->count > 0) return;
    CHECK_STATUS(BUSY, motorpool_replay(second->client));
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, intrude, second) == 0);
    pthread_join(thread, NULL);
}

static void a_second_thread(void) {
    intrusion second = {.client = new_session_client()};
    OK(motorpool_set_sweep(second.client, intruding_sweep, &second));
    for (int i = 0; i < SESSION_FRAMES; i++) {
        feed(second.client, &session_frames()[i]);
        OK(tick(second.client, &session_frames()[i].controls, &buffer));
    }
    CHECK(second.count == 1);
    OK(motorpool_free_client(second.client));
}

static void a_late_connection(void) {
    motorpool_client_handle client = new_session_client();
    OK(tick(client, &idle, &buffer));
    CHECK_STATUS(INVALID, motorpool_connect(client, NULL, NULL, NULL));
    CHECK(strstr(motorpool_last_error(), "before its first frame") != NULL);
    OK(motorpool_free_client(client));
}

static void a_bad_terrain_file(void) {
    const uint8_t text[] = "f 1 2 3\n";
    motorpool_terrain_handle terrain;
    CHECK_STATUS(INVALID, motorpool_parse_terrain("hill.obj", text, sizeof text - 1, &(motorpool_terrain_options){0}, &terrain));
    CHECK(strstr(motorpool_last_error(), "hill.obj") != NULL);
}

void test_guards(void) {
    stale_handles();
    null_pointers();
    a_short_buffer_is_untouched_and_loses_nothing();
    cut_packets();
    a_second_thread();
    a_late_connection();
    a_bad_terrain_file();
}
