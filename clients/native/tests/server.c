// What a client hears from `motorpool serve`. The example tests the driving.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "check.h"

static frame_buffer buffer;

static motorpool_client_handle join(const char *scheme) {
    char address[128];
    snprintf(address, sizeof address, "%s://%s", scheme, setting("MOTORPOOL_ADDRESS"));
    motorpool_client_handle client;
    OK(motorpool_new_client(&(motorpool_config){0}, NULL, &client));
    OK(motorpool_connect(client, address, NULL, NULL));
    CHECK_STATUS(INVALID, motorpool_connect(client, address, NULL, NULL));
    return client;
}

// Runs frames until one has an event of a kind. That frame stays in the buffer.
static motorpool_frame_event await_event(motorpool_client_handle client, motorpool_event_kind kind) {
    const int64_t deadline = nanoseconds() + INT64_C(30000000000);
    for (;; usleep(5000)) {
        CHECK(nanoseconds() < deadline);
        OK(tick(client, &(motorpool_controls){0}, &buffer));
        CHECK(buffer.frame.packets.count == 0);
        const motorpool_frame_event *events = motorpool_frame_event_items(&buffer.frame, buffer.frame.events);
        for (uint32_t i = 0; i < buffer.frame.events.count; i++) {
            if (events[i].kind == kind) return events[i];
        }
    }
}

static void a_kick_is_named(const char *scheme) {
    motorpool_client_handle client = join(scheme);
    await_event(client, MOTORPOOL_EVENT_WELCOMED);
    FILE *console = fopen(setting("MOTORPOOL_CONSOLE"), "ab");
    CHECK(console != NULL);
    fprintf(console, "kick %" PRIu64 "\n", buffer.frame.self);
    fclose(console);
    motorpool_frame_event event = await_event(client, MOTORPOOL_EVENT_DISCONNECTED);
    const motorpool_disconnected *ended = motorpool_as_disconnected(&buffer.frame, event);
    CHECK(strcmp(motorpool_text_chars(&buffer.frame, ended->code), "kicked") == 0);
    OK(tick(client, &(motorpool_controls){0}, &buffer));
    CHECK(buffer.frame.events.count == 0);
    OK(motorpool_free_client(client));
}

static void another_terrain_is_named(void) {
    motorpool_client_handle client = join("quic");
    motorpool_terrain_handle plane;
    OK(motorpool_new_plane(0, &(motorpool_surface){0}, &plane));
    OK(motorpool_set_terrain(client, plane));
    motorpool_frame_event event = await_event(client, MOTORPOOL_EVENT_TERRAIN_MISMATCH);
    const motorpool_terrain_mismatch *mismatch = motorpool_as_terrain_mismatch(&buffer.frame, event);
    CHECK(mismatch->server != 0 && mismatch->local != 0 && mismatch->server != mismatch->local);
    OK(motorpool_free_terrain(plane));
    OK(motorpool_free_client(client));
}

void test_server(void) {
    OK(motorpool_free_client(join("quic"))); // while it is connecting
    OK(motorpool_free_client(join("ws")));
    a_kick_is_named("quic");
    a_kick_is_named("ws");
    another_terrain_is_named();
}
