// Joins a server, and drives the car that it is given for 5 m. Usage: drive ADDRESS TERRAIN_FILE
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "motorpool.h"

static void fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

static void check(motorpool_status status) {
    if (status != MOTORPOOL_STATUS_OK) fail(motorpool_last_error());
}

static motorpool_terrain_handle load_terrain(const char *path) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) fail("cannot open the terrain file");
    fseek(file, 0, SEEK_END);
    uint32_t size = (uint32_t)ftell(file);
    rewind(file);
    uint8_t *data = malloc(size);
    if (data == NULL || fread(data, 1, size, file) != size) fail("cannot read the terrain file");
    fclose(file);

    motorpool_terrain_handle terrain;
    check(motorpool_parse_terrain(path, data, size, &(motorpool_terrain_options){0}, &terrain));
    free(data);
    return terrain;
}

// Runs one frame, in a buffer that grows when it must.
static const motorpool_frame *tick(motorpool_client_handle client, const motorpool_controls *controls) {
    static motorpool_frame *frame;
    static uint32_t capacity;
    uint32_t size;
    motorpool_status status = motorpool_tick(client, controls, frame, capacity, &size);
    if (status == MOTORPOOL_STATUS_SHORT_BUFFER) {
        free(frame);
        capacity = 2 * size;
        frame = malloc(capacity);
        status = motorpool_tick(client, controls, frame, capacity, &size);
    }
    check(status);
    return frame;
}

static void handle_events(const motorpool_frame *frame) {
    const motorpool_frame_event *events = motorpool_frame_event_items(frame, frame->events);
    for (uint32_t i = 0; i < frame->events.count; i++) {
        const motorpool_disconnected *ended = motorpool_as_disconnected(frame, events[i]);
        if (ended != NULL) fail(motorpool_text_chars(frame, ended->message));
        if (events[i].kind == MOTORPOOL_EVENT_TERRAIN_MISMATCH) fail("the terrain is not the server's");
    }
}

int main(int argc, char **argv) {
    if (argc != 3) fail("usage: drive ADDRESS TERRAIN_FILE");
    motorpool_terrain_handle terrain = load_terrain(argv[2]);
    motorpool_client_handle client;
    check(motorpool_new_client(&(motorpool_config){0}, NULL, &client));
    check(motorpool_set_terrain(client, terrain));
    check(motorpool_connect(client, argv[1], NULL, NULL));

    motorpool_controls controls = {.steering.input.accelerate = 1};
    for (double ahead = 0; ahead < 5; usleep(16000)) {
        const motorpool_frame *frame = tick(client, &controls);
        handle_events(frame);
        controls.steering.vehicle = frame->place.vehicle;
        const motorpool_drawn_vehicle *vehicles = motorpool_drawn_vehicle_items(frame, frame->vehicles);
        for (uint32_t i = 0; i < frame->vehicles.count; i++) {
            // A game moves its model to the vehicle's position and rotation here.
            if (vehicles[i].vehicle == frame->prediction.vehicle) ahead = vehicles[i].position.y;
        }
    }
    puts("drove 5 m");
    check(motorpool_free_client(client));
    check(motorpool_free_terrain(terrain));
}
