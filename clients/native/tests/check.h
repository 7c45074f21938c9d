// Assertions that end the program, and the groups of tests.
#ifndef CHECK_H
#define CHECK_H

#include "motorpool.h"

#define CHECK(condition) check_that(condition, #condition, __FILE__, __LINE__)
#define CHECK_STATUS(wanted, call) check_status(MOTORPOOL_STATUS_##wanted, call, __FILE__, __LINE__)
#define OK(call) CHECK_STATUS(OK, call)

void check_that(bool holds, const char *condition, const char *file, int line);
void check_status(motorpool_status wanted, motorpool_status got, const char *file, int line);

/** Returns an environment variable that must be set. */
const char *setting(const char *name);
int64_t nanoseconds(void);

/** Room for any frame of these tests. */
typedef union frame_buffer {
    motorpool_frame frame;
    char bytes[1 << 18];
} frame_buffer;

motorpool_status tick(motorpool_client_handle client, const motorpool_controls *controls, frame_buffer *buffer);

void test_guards(void);
void test_signals(void);
void test_replay(void);
void test_server(void);

#endif
