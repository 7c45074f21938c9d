// Tests the installed library. See ../test for its environment.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "check.h"

void check_that(bool holds, const char *condition, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    exit(EXIT_FAILURE);
}

void check_status(motorpool_status wanted, motorpool_status got, const char *file, int line) {
    if (got == wanted) return;
    fprintf(stderr, "%s:%d: got %s, and not %s (%s)\n", file, line, motorpool_status_name(got), motorpool_status_name(wanted),
            motorpool_last_error());
    exit(EXIT_FAILURE);
}

const char *setting(const char *name) {
    const char *value = getenv(name);
    check_that(value != NULL, name, __FILE__, __LINE__);
    return value;
}

int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

motorpool_status tick(motorpool_client_handle client, const motorpool_controls *controls, frame_buffer *buffer) {
    uint32_t size;
    return motorpool_tick(client, controls, &buffer->frame, sizeof *buffer, &size);
}

int main(void) {
    test_guards();
    test_signals();
    test_replay();
    test_server();
    puts("C: ok");
}
