#include "session.h"

#include <stdio.h>
#include <stdlib.h>

#include "check.h"

static void read_exactly(FILE *file, void *into, size_t size) { CHECK(fread(into, 1, size, file) == size); }

#define READ(file, variable) read_exactly(file, &(variable), sizeof(variable))

static bytes read_run(FILE *file, uint32_t item_size) {
    uint32_t count;
    READ(file, count);
    uint32_t size = count * item_size;
    uint8_t *data = malloc(size + 1);
    read_exactly(file, data, size);
    return (bytes){data, size};
}

static void read_frame(FILE *file, recorded_frame *frame) {
    READ(file, frame->now);
    READ(file, frame->controls.steering.vehicle);
    READ(file, frame->controls.steering.input.accelerate);
    READ(file, frame->controls.steering.input.right);
    READ(file, frame->packet_count);
    CHECK(frame->packet_count <= MOST_PACKETS);
    for (uint32_t i = 0; i < frame->packet_count; i++) frame->packets[i] = read_run(file, 1);
    frame->drawn = read_run(file, sizeof(double));
}

const recorded_frame *session_frames(void) {
    static recorded_frame frames[SESSION_FRAMES];
    static bool loaded;
    if (loaded) return frames;
    FILE *file = fopen(setting("MOTORPOOL_SESSION"), "rb");
    CHECK(file != NULL);
    for (int i = 0; i < SESSION_FRAMES; i++) read_frame(file, &frames[i]);
    CHECK(fgetc(file) == EOF);
    fclose(file);
    loaded = true;
    return frames;
}

motorpool_client_handle new_session_client(void) {
    motorpool_client_handle client;
    motorpool_terrain_handle ground;
    OK(motorpool_new_client(&(motorpool_config){.manual_clock = true}, NULL, &client));
    OK(motorpool_new_plane(0, &(motorpool_surface){0}, &ground));
    OK(motorpool_set_terrain(client, ground));
    OK(motorpool_free_terrain(ground));
    return client;
}

void feed(motorpool_client_handle client, const recorded_frame *frame) {
    OK(motorpool_set_time(client, frame->now));
    for (uint32_t i = 0; i < frame->packet_count; i++) OK(motorpool_receive(client, frame->packets[i].data, frame->packets[i].size));
}
