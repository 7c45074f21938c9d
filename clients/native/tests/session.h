// The session that the Go replica recorded. clients/internal/session has its format.
#ifndef SESSION_H
#define SESSION_H

#include "motorpool.h"

enum { SESSION_FRAMES = 600, MOST_PACKETS = 64 };

typedef struct bytes {
    const uint8_t *data;
    uint32_t size;
} bytes;

typedef struct recorded_frame {
    motorpool_instant now;
    motorpool_controls controls;
    uint32_t packet_count;
    bytes packets[MOST_PACKETS];
    /** The doubles that Go drew. */
    bytes drawn;
} recorded_frame;

/** Returns the SESSION_FRAMES frames. */
const recorded_frame *session_frames(void);

/** Returns a client that is set up as the recorded one was. */
motorpool_client_handle new_session_client(void);

/** Gives a client the time and the packets of a frame. */
void feed(motorpool_client_handle client, const recorded_frame *frame);

#endif
