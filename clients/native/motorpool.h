// Code generated from clients/internal/flat by go generate. DO NOT EDIT.

/**
 * The motorpool client: one player's view of a world, with interpolation and prediction. See docs/clients.md.
 *
 * Every call returns a status. After one that is not MOTORPOOL_STATUS_OK, motorpool_last_error says why.
 * The library keeps no pointer that it is given, but for a sweep's context. An array of no items may be NULL,
 * and a string that is NULL is empty.
 *
 * A result of variable size goes in your buffer, which must be aligned as malloc aligns it: first the
 * record, and then what its lists and texts hold. Read those with the functions that end in _items and _chars.
 */
#ifndef MOTORPOOL_H
#define MOTORPOOL_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(MOTORPOOL_BUILDING)
#define MOTORPOOL_API __declspec(dllexport)
#else
#define MOTORPOOL_API
#endif

#define MOTORPOOL_CHECK_SIZE(type, size) static_assert(sizeof(type) == (size), #type " is not laid out as in the library")

#ifdef __cplusplus
extern "C" {
#endif

/** Returns the address of an offset in a result. */
static inline const void *motorpool_result_at(const void *result, uint32_t offset) {
    return (const char *)result + offset;
}

/** UTF-8 in a result. */
typedef struct motorpool_text {
    uint32_t offset;
    /** In bytes, without the zero at its end. */
    uint32_t length;
} motorpool_text;

/** Returns a text as a C string, in the result that it came in. */
static inline const char *motorpool_text_chars(const void *result, motorpool_text text) {
    return (const char *)motorpool_result_at(result, text.offset);
}

/** Where a shot meets a person. */
typedef uint8_t motorpool_body_part;
enum {
    MOTORPOOL_BODY_PART_NONE = 0,
    MOTORPOOL_BODY_PART_HEAD = 1,
    MOTORPOOL_BODY_PART_TORSO = 2,
    MOTORPOOL_BODY_PART_LEGS = 3,
};

/** One of the two ways that a transport carries packets. */
typedef uint8_t motorpool_channel;
enum {
    /** every packet arrives, once and in order */
    MOTORPOOL_CHANNEL_RELIABLE = 0,
    /** a packet may be lost, repeated or reordered */
    MOTORPOOL_CHANNEL_UNRELIABLE = 1,
};

/**
 * Names one player's view of a world. 0 is none, and none is ever reused.
 * Any thread may use a client, but a call is refused as busy while another on the same client has not returned.
 */
typedef uint32_t motorpool_client_handle;

/** A set of doors, or of the windows in the first four. */
typedef uint8_t motorpool_doors;
#define MOTORPOOL_DOORS_FRONT_LEFT ((motorpool_doors)1U)
#define MOTORPOOL_DOORS_FRONT_RIGHT ((motorpool_doors)2U)
#define MOTORPOOL_DOORS_BACK_LEFT ((motorpool_doors)4U)
#define MOTORPOOL_DOORS_BACK_RIGHT ((motorpool_doors)8U)
#define MOTORPOOL_DOORS_TRUNK ((motorpool_doors)16U)
#define MOTORPOOL_DOORS_HOOD ((motorpool_doors)32U)
#define MOTORPOOL_DOORS_ALL_WINDOWS ((motorpool_doors)15U)
#define MOTORPOOL_DOORS_ALL_DOORS ((motorpool_doors)63U)

/** A way of moving. */
typedef uint8_t motorpool_drive_kind;
enum {
    MOTORPOOL_DRIVE_NONE = 0,
    MOTORPOOL_DRIVE_HELICOPTER = 1,
    MOTORPOOL_DRIVE_PLANE = 2,
    MOTORPOOL_DRIVE_ROCKET = 3,
    MOTORPOOL_DRIVE_HOVER = 4,
    MOTORPOOL_DRIVE_WHEELS = 5,
    MOTORPOOL_DRIVE_BOAT = 6,
};

/** A span of time, in nanoseconds. */
typedef int64_t motorpool_duration;

/** Says which record an event has. */
typedef uint32_t motorpool_event_kind;
enum {
    MOTORPOOL_EVENT_WELCOMED = 0,
    MOTORPOOL_EVENT_REFUSED = 1,
    MOTORPOOL_EVENT_UNMOUNT = 2,
    MOTORPOOL_EVENT_CUSTOM = 3,
    MOTORPOOL_EVENT_VEHICLE_CREATED = 4,
    MOTORPOOL_EVENT_VEHICLE_REMOVED = 5,
    MOTORPOOL_EVENT_VEHICLE_TRIM_CHANGED = 6,
    MOTORPOOL_EVENT_VEHICLE_ENGINE_CHANGED = 7,
    MOTORPOOL_EVENT_VEHICLE_DAMAGE_CHANGED = 8,
    MOTORPOOL_EVENT_VEHICLE_PROP_CHANGED = 9,
    MOTORPOOL_EVENT_VEHICLE_EXPLODED = 10,
    MOTORPOOL_EVENT_VEHICLE_SEATS_CHANGED = 11,
    MOTORPOOL_EVENT_VEHICLE_AUTHORITY_CHANGED = 12,
    MOTORPOOL_EVENT_VEHICLE_SIMULATION_CHANGED = 13,
    MOTORPOOL_EVENT_VEHICLE_TUNING_CHANGED = 14,
    MOTORPOOL_EVENT_VEHICLE_FUEL_CHANGED = 15,
    MOTORPOOL_EVENT_VEHICLE_APPEARANCE_CHANGED = 16,
    MOTORPOOL_EVENT_VEHICLE_GEAR_CHANGED = 17,
    MOTORPOOL_EVENT_VEHICLE_HORN_CHANGED = 18,
    MOTORPOOL_EVENT_VEHICLE_ATTACHED = 19,
    MOTORPOOL_EVENT_VEHICLE_DETACHED = 20,
    MOTORPOOL_EVENT_PLACED = 21,
    MOTORPOOL_EVENT_VIEWPOINT_CHANGED = 22,
    MOTORPOOL_EVENT_PLAYER_CREATED = 23,
    MOTORPOOL_EVENT_PLAYER_REMOVED = 24,
    MOTORPOOL_EVENT_PLAYER_PROP_CHANGED = 25,
    MOTORPOOL_EVENT_PLAYER_STATS_CHANGED = 26,
    MOTORPOOL_EVENT_PLAYER_PHASE_CHANGED = 27,
    MOTORPOOL_EVENT_PLAYER_FLAGS_CHANGED = 28,
    MOTORPOOL_EVENT_RESPAWNING = 29,
    MOTORPOOL_EVENT_DAMAGED = 30,
    MOTORPOOL_EVENT_HIT_CONFIRMED = 31,
    MOTORPOOL_EVENT_PLAYER_DAMAGED = 32,
    MOTORPOOL_EVENT_SHOT_TRACED = 33,
    MOTORPOOL_EVENT_TERRAIN_MISMATCH = 34,
    MOTORPOOL_EVENT_DISCONNECTED = 35,
};

/** Tells terrains apart. */
typedef uint64_t motorpool_fingerprint;

/** A time, in nanoseconds since its clock's origin. */
typedef int64_t motorpool_instant;

/** How a joint lets its vehicles move. */
typedef uint8_t motorpool_joint_kind;
enum {
    /** holds the anchors together */
    MOTORPOOL_JOINT_BALL = 0,
    /** also lets B turn only about Axis */
    MOTORPOOL_JOINT_HINGE = 1,
    /** also lets it not turn at all */
    MOTORPOOL_JOINT_FIXED = 2,
    /** holds the anchors within Length of each other */
    MOTORPOOL_JOINT_ROPE = 3,
};

/** A set of a player's switches. Bits that this version does not know are kept. */
typedef uint32_t motorpool_life_flags;
#define MOTORPOOL_LIFE_GHOSTED ((motorpool_life_flags)1U)
#define MOTORPOOL_LIFE_FROZEN ((motorpool_life_flags)2U)
#define MOTORPOOL_LIFE_INVISIBLE ((motorpool_life_flags)4U)
#define MOTORPOOL_LIFE_FALL_SHIELD ((motorpool_life_flags)8U)

/** Says who moves a vehicle. */
typedef uint8_t motorpool_mode;
enum {
    /** the lease holder's game */
    MOTORPOOL_MODE_CLIENT = 0,
    /** the world's physics, from the driver's input or the owner's */
    MOTORPOOL_MODE_SERVER = 1,
    /** the owner, through Editor.Supply */
    MOTORPOOL_MODE_HOST = 2,
};

/** A stage of a player's life. */
typedef uint8_t motorpool_phase;
enum {
    MOTORPOOL_PHASE_ALIVE = 0,
    /** until the host revives or respawns */
    MOTORPOOL_PHASE_DEAD = 1,
    /** until the client confirms, or the timeout */
    MOTORPOOL_PHASE_REVIVE_PENDING = 2,
    /** likewise */
    MOTORPOOL_PHASE_RESPAWN_PENDING = 3,
    /** alive and immune, for the grace time */
    MOTORPOOL_PHASE_RECOVERING = 4,
};

/** Names a player, with any of its 64 bits. 0 is nobody. */
typedef uint64_t motorpool_player_id;

/** Says why a seat, a lease, a player or a vehicle came or went. */
typedef uint8_t motorpool_reason;
enum {
    MOTORPOOL_REASON_NONE = 0,
    /** the player asked for the seat or the lease */
    MOTORPOOL_REASON_REQUEST = 1,
    /** the player got out */
    MOTORPOOL_REASON_EXIT = 2,
    /** the player took another seat */
    MOTORPOOL_REASON_SEAT_CHANGE = 3,
    /** the player died or respawned */
    MOTORPOOL_REASON_DEATH = 4,
    /** the player left the world */
    MOTORPOOL_REASON_DISCONNECT = 5,
    /** the host moved the player alone */
    MOTORPOOL_REASON_MOVED = 6,
    /** the lease ran out */
    MOTORPOOL_REASON_TIMEOUT = 7,
    /** the owner moved the vehicle */
    MOTORPOOL_REASON_TELEPORT = 8,
    /** the holder reported a jump */
    MOTORPOOL_REASON_IMPLAUSIBLE = 9,
    /** the vehicle became a wreck */
    MOTORPOOL_REASON_DESTROYED = 10,
    /** the owner removed the vehicle */
    MOTORPOOL_REASON_REMOVED = 11,
    /** the vehicle went with its owner */
    MOTORPOOL_REASON_OWNER_CLOSED = 12,
    /** the vehicle left a client's view */
    MOTORPOOL_REASON_STREAMED_OUT = 13,
    /** the owner seated or ejected the player, or gave or took the lease */
    MOTORPOOL_REASON_OWNER = 14,
    /** the player came back to a held seat */
    MOTORPOOL_REASON_RECONNECT = 15,
    /** the holder of an assigned lease went too far */
    MOTORPOOL_REASON_STRAYED = 16,
    /** the vehicle's time to live ran out */
    MOTORPOOL_REASON_EXPIRED = 17,
    /** the vehicle was empty and unseen for too long */
    MOTORPOOL_REASON_ABANDONED = 18,
    /** the owner changed the mode or the physics */
    MOTORPOOL_REASON_SIMULATION = 19,
    /** the vehicle was attached to another */
    MOTORPOOL_REASON_ATTACHED = 20,
    /** its joint was pulled beyond the breaking force */
    MOTORPOOL_REASON_BROKEN = 21,
};

/** A place in a vehicle, counted from 0. Only the first one drives. */
typedef uint8_t motorpool_seat;
#define MOTORPOOL_SEAT_DRIVER ((motorpool_seat)0U)
#define MOTORPOOL_SEAT_FRONT_PASSENGER ((motorpool_seat)1U)
#define MOTORPOOL_SEAT_REAR_LEFT ((motorpool_seat)2U)
#define MOTORPOOL_SEAT_REAR_RIGHT ((motorpool_seat)3U)

/** How a person's body is held. */
typedef uint8_t motorpool_stance;
enum {
    MOTORPOOL_STANCE_STANDING = 0,
    MOTORPOOL_STANCE_CROUCHING = 1,
    MOTORPOOL_STANCE_PRONE = 2,
    MOTORPOOL_STANCE_SEATED = 3,
};

/** Says how a call went. Whatever was refused has changed nothing. */
typedef int32_t motorpool_status;
enum {
    MOTORPOOL_STATUS_OK = 0,
    /** what a Find call looked for is not in view */
    MOTORPOOL_STATUS_ABSENT = 1,
    /** freed, never issued, or of another kind */
    MOTORPOOL_STATUS_STALE_HANDLE = 2,
    MOTORPOOL_STATUS_NULL_POINTER = 3,
    /** make it as large as the size says, and repeat the call */
    MOTORPOOL_STATUS_SHORT_BUFFER = 4,
    /** another call on the same handle has not returned */
    MOTORPOOL_STATUS_BUSY = 5,
    /** a fault of the library; free the client */
    MOTORPOOL_STATUS_INTERNAL = 6,
    /** a refusal that has no number in this version */
    MOTORPOOL_STATUS_UNKNOWN = 7,
    /** NaN or infinity */
    MOTORPOOL_STATUS_NOT_FINITE = 8,
    /** beyond the field's bounds */
    MOTORPOOL_STATUS_OUT_OF_RANGE = 9,
    /** not a unit quaternion */
    MOTORPOOL_STATUS_BAD_ROTATION = 10,
    /** in range, but meaningless or at odds with another field */
    MOTORPOOL_STATUS_INVALID = 11,
    /** no such seat, door, zone, pane or scope */
    MOTORPOOL_STATUS_UNKNOWN_NAME = 12,
    /** asked for from inside a veto or another callback */
    MOTORPOOL_STATUS_IN_CALLBACK = 13,
    /** the events must be drained first */
    MOTORPOOL_STATUS_EVENTS_FULL = 14,
    /** a configured count is used up */
    MOTORPOOL_STATUS_LIMIT_REACHED = 15,
    MOTORPOOL_STATUS_UNKNOWN_PLAYER = 16,
    MOTORPOOL_STATUS_UNKNOWN_VEHICLE = 17,
    MOTORPOOL_STATUS_ALREADY_JOINED = 18,
    MOTORPOOL_STATUS_DUPLICATE_KEY = 19,
    MOTORPOOL_STATUS_NOT_OWNER = 20,
    MOTORPOOL_STATUS_OWNER_CLOSED = 21,
    MOTORPOOL_STATUS_WRONG_BUCKET = 22,
    MOTORPOOL_STATUS_TOO_FAR = 23,
    MOTORPOOL_STATUS_DEAD = 24,
    /** by the host's callback */
    MOTORPOOL_STATUS_VETOED = 25,
    /** by the host's configuration */
    MOTORPOOL_STATUS_DISABLED = 26,
    MOTORPOOL_STATUS_NO_SUCH_SEAT = 27,
    MOTORPOOL_STATUS_SEAT_TAKEN = 28,
    MOTORPOOL_STATUS_LOCKED = 29,
    MOTORPOOL_STATUS_DESTROYED = 30,
    MOTORPOOL_STATUS_LOCKED_IN = 31,
    MOTORPOOL_STATUS_OCCUPIED = 32,
    MOTORPOOL_STATUS_NOT_SEATED = 33,
    /** only a player on foot can do this */
    MOTORPOOL_STATUS_SEATED = 34,
    MOTORPOOL_STATUS_OCCUPANCY_MISMATCH = 35,
    MOTORPOOL_STATUS_NOT_DRIVER = 36,
    MOTORPOOL_STATUS_NOT_HOLDER = 37,
    /** somebody else moves the vehicle */
    MOTORPOOL_STATUS_WRONG_MODE = 38,
    MOTORPOOL_STATUS_NOT_VIEWER = 39,
    /** sent before the sender's lease ended; networks cause this */
    MOTORPOOL_STATUS_STALE_EPOCH = 40,
    /** repeated or overtaken; networks cause this */
    MOTORPOOL_STATUS_STALE_TICK = 41,
    MOTORPOOL_STATUS_CLOCK_AHEAD = 42,
    MOTORPOOL_STATUS_TOO_FAST = 43,
    MOTORPOOL_STATUS_IMPLAUSIBLE_JUMP = 44,
    MOTORPOOL_STATUS_INVULNERABLE = 45,
    MOTORPOOL_STATUS_MALFORMED = 46,
    MOTORPOOL_STATUS_TOO_LARGE = 47,
    MOTORPOOL_STATUS_RATE_LIMITED = 48,
    MOTORPOOL_STATUS_VERSION_MISMATCH = 49,
    MOTORPOOL_STATUS_HELLO_REQUIRED = 50,
    MOTORPOOL_STATUS_TOO_SLOW = 51,
    /** the vehicle moves with the one that it hangs from */
    MOTORPOOL_STATUS_ATTACHED = 52,
    MOTORPOOL_STATUS_NOT_ATTACHED = 53,
    /** a vehicle would hang from itself */
    MOTORPOOL_STATUS_CYCLE = 54,
    /** a driver may not hitch or unhitch this one */
    MOTORPOOL_STATUS_NOT_HITCHABLE = 55,
    /** a member's pose is not one that its joint allows */
    MOTORPOOL_STATUS_HITCH_OPEN = 56,
    /** an amount below 0, such as a client's attempt at a refill */
    MOTORPOOL_STATUS_NEGATIVE = 57,
    MOTORPOOL_STATUS_NOT_DEAD = 58,
    /** no revive or respawn waits to be confirmed */
    MOTORPOOL_STATUS_NOT_PENDING = 59,
    /** a revive or respawn waits to be confirmed */
    MOTORPOOL_STATUS_TRANSITION_IN_PROGRESS = 60,
    /** meant for another life; networks cause this */
    MOTORPOOL_STATUS_STALE_LIFE = 61,
    /** repeated or overtaken; networks cause this */
    MOTORPOOL_STATUS_STALE_SEQUENCE = 62,
    /** sent before the host overwrote the pool; networks cause this */
    MOTORPOOL_STATUS_STALE_REVISION = 63,
    MOTORPOOL_STATUS_RECOVERING = 64,
    MOTORPOOL_STATUS_GOD_MODE = 65,
    MOTORPOOL_STATUS_FRIENDLY_FIRE = 66,
    MOTORPOOL_STATUS_FALL_SHIELD = 67,
    MOTORPOOL_STATUS_GUEST = 68,
    MOTORPOOL_STATUS_FROZEN = 69,
};

/** Names ground, walls or water, which clients and threads may share. 0 is none, and none is ever reused. */
typedef uint32_t motorpool_terrain_handle;

/** Has one bit for each flat tyre, in the order of the wheels. */
typedef uint64_t motorpool_tires;
#define MOTORPOOL_TIRES_ALL_TIRES ((motorpool_tires)18446744073709551615U)

/** Says which axis of the world points at the sky. */
typedef uint8_t motorpool_up;
enum {
    /** heading 0 faces +Z */
    MOTORPOOL_UP_Y_UP = 0,
    /** heading 0 faces +Y */
    MOTORPOOL_UP_Z_UP = 1,
};

/** A set of a vehicle's switches. */
typedef uint16_t motorpool_vehicle_flags;
#define MOTORPOOL_VEHICLE_ENGINE_ON ((motorpool_vehicle_flags)1U)
#define MOTORPOOL_VEHICLE_LOCKED ((motorpool_vehicle_flags)2U)
/** mirrors the damage state */
#define MOTORPOOL_VEHICLE_DESTROYED ((motorpool_vehicle_flags)4U)
/** likewise */
#define MOTORPOOL_VEHICLE_EXPLODED ((motorpool_vehicle_flags)8U)
#define MOTORPOOL_VEHICLE_INVULNERABLE ((motorpool_vehicle_flags)16U)
#define MOTORPOOL_VEHICLE_IMMORTAL ((motorpool_vehicle_flags)32U)
#define MOTORPOOL_VEHICLE_LIGHTS_ON ((motorpool_vehicle_flags)64U)
#define MOTORPOOL_VEHICLE_HIGH_BEAMS ((motorpool_vehicle_flags)128U)
#define MOTORPOOL_VEHICLE_SIREN_ON ((motorpool_vehicle_flags)256U)
/** parked, it stays where it is: nothing pushes it, and it needs no ground */
#define MOTORPOOL_VEHICLE_PINNED ((motorpool_vehicle_flags)512U)
/** Are the flags that a lease holder reports, and that the end of a lease clears. */
#define MOTORPOOL_VEHICLE_ELECTRICS ((motorpool_vehicle_flags)449U)
/** Holds every flag. */
#define MOTORPOOL_VEHICLE_ALL_FLAGS ((motorpool_vehicle_flags)1023U)

/** Names a vehicle. It is never reused, and is below 2^53. 0 is none. */
typedef uint64_t motorpool_vehicle_id;

/** A box of cells in a block world. Cell (0, 0, 0) reaches from the origin to one block's size along each axis. */
typedef struct motorpool_block_range {
    /** of its first cell */
    int32_t x;
    /** of its first cell */
    int32_t y;
    /** of its first cell */
    int32_t z;
    uint32_t count_x;
    uint32_t count_y;
    uint32_t count_z;
} motorpool_block_range;
MOTORPOOL_CHECK_SIZE(motorpool_block_range, 24);

/** A kind of ground, such as gravel or mud. All zero is dry tarmac. */
typedef struct motorpool_surface {
    uint16_t id;
    double grip;
    /** rolling drag beyond tarmac's, as a share of a wheel's load: mud has about 0.15. It is held to 0..1 */
    double drag;
} motorpool_surface;
MOTORPOOL_CHECK_SIZE(motorpool_surface, 24);

/** One kind of cell of a block world. All zero is air. */
typedef struct motorpool_block {
    /** the whole cell */
    bool solid;
    /** not loaded: a prediction that reaches it waits until it is */
    bool unknown;
    motorpool_surface surface;
    /** the share of its height that holds water, 0..1 */
    double water;
} motorpool_block;
MOTORPOOL_CHECK_SIZE(motorpool_block, 40);

/** A point or a direction. A vehicle's own frame is +Z forward, +Y up and +X left. */
typedef struct motorpool_vec {
    double x;
    double y;
    double z;
} motorpool_vec;
MOTORPOOL_CHECK_SIZE(motorpool_vec, 24);

/** The space between two corners, with faces along the axes. */
typedef struct motorpool_box {
    motorpool_vec min;
    motorpool_vec max;
} motorpool_box;
MOTORPOOL_CHECK_SIZE(motorpool_box, 48);

/** A solid part of one kind of cell, such as a slab or a step. */
typedef struct motorpool_block_part {
    /** the index in the palette */
    uint8_t block;
    /** in 0..1 along each axis */
    motorpool_box box;
} motorpool_block_part;
MOTORPOOL_CHECK_SIZE(motorpool_block_part, 56);

/** A ray, or a sphere or capsule whose centre moves along one. */
typedef struct motorpool_cast {
    motorpool_vec origin;
    /** of any length but 0 */
    motorpool_vec direction;
    /** m, at most 100 km */
    double reach;
    /** m, at most 10; 0 for a ray */
    double radius;
    /** m from a capsule's centre to the centre of one end; zero for a sphere */
    motorpool_vec half_axis;
} motorpool_cast;
MOTORPOOL_CHECK_SIZE(motorpool_cast, 88);

/** The first thing that a cast meets. */
typedef struct motorpool_hit {
    bool found;
    /** the cast stopped a little short of terrain that is not loaded */
    bool unknown;
    /** the terrain's */
    uint16_t surface;
    /** m */
    motorpool_vec point;
    /** out of what was hit */
    motorpool_vec normal;
    /** m that the cast went */
    double distance;
} motorpool_hit;
MOTORPOOL_CHECK_SIZE(motorpool_hit, 64);

/** A place on a model, in its own frame. */
typedef struct motorpool_model_hit {
    motorpool_vec point;
    motorpool_vec normal;
    /** m that the cast went */
    double distance;
    bool on_wheel;
    /** the index in Model.Wheels, if OnWheel */
    int64_t wheel;
} motorpool_model_hit;
MOTORPOOL_CHECK_SIZE(motorpool_model_hit, 72);

/** Sets up a client. A zero field takes its default. */
typedef struct motorpool_config {
    /** that remote vehicles are drawn in the past; default 75 ms */
    motorpool_duration min_delay;
    /** default 180 ms, and more for a vehicle that is sent less often */
    motorpool_duration max_delay;
    /** past the newest sample, before a vehicle holds; default 180 ms, and more likewise */
    motorpool_duration max_extrapolation;
    /** m, which turns speed into wheel phase; default 0.35 */
    double wheel_radius;
    /** that may wait for a frame before packets are refused; default 262,144 */
    uint32_t max_events;
    /** the time is what motorpool_set_time gives, and not the system's */
    bool manual_clock;
    /** frames leave out the wheels, for a game that places its own */
    bool no_wheels;
} motorpool_config;
MOTORPOOL_CHECK_SIZE(motorpool_config, 40);

/** Something that happened. Its kind says which record it has. */
typedef struct motorpool_frame_event {
    motorpool_event_kind kind;
    /** of its record, in bytes from the start of the buffer */
    uint32_t offset;
} motorpool_frame_event;
MOTORPOOL_CHECK_SIZE(motorpool_frame_event, 8);

/** Says that the server has accepted this client. */
typedef struct motorpool_welcomed {
    motorpool_player_id self;
} motorpool_welcomed;
MOTORPOOL_CHECK_SIZE(motorpool_welcomed, 8);

/** Says that the server turned down a request or a report. */
typedef struct motorpool_refused {
    /** such as "enter" or "shot" */
    motorpool_text request;
    motorpool_status status;
    /** the name of the status, also if this version has no number for it */
    motorpool_text code;
    /** or 0 */
    motorpool_vehicle_id vehicle;
} motorpool_refused;
MOTORPOOL_CHECK_SIZE(motorpool_refused, 32);

/** One seat of one vehicle. Vehicle 0 is no place. */
typedef struct motorpool_place {
    motorpool_vehicle_id vehicle;
    motorpool_seat seat;
} motorpool_place;
MOTORPOOL_CHECK_SIZE(motorpool_place, 16);

/** Tells the game to take the local player out of a seat that the server has not given. */
typedef struct motorpool_unmount {
    motorpool_place place;
    /** an unknown vehicle, or a mismatch of occupancy */
    motorpool_status status;
} motorpool_unmount;
MOTORPOOL_CHECK_SIZE(motorpool_unmount, 24);

/** A run of uint8_t in a result. */
typedef struct motorpool_byte_list {
    uint32_t offset;
    uint32_t count;
} motorpool_byte_list;

/** Returns the first item of a list, in the result that it came in. */
static inline const uint8_t *motorpool_byte_items(const void *result, motorpool_byte_list list) {
    return (const uint8_t *)motorpool_result_at(result, list.offset);
}

/** Carries a message of the host's own. */
typedef struct motorpool_custom {
    motorpool_byte_list data;
} motorpool_custom;
MOTORPOOL_CHECK_SIZE(motorpool_custom, 8);

/**
 * Says that the client's terrain has not been the server's for half a second or more, so its
 * predictions will be corrected. It is raised once, until either terrain changes.
 */
typedef struct motorpool_terrain_mismatch {
    motorpool_fingerprint server;
    motorpool_fingerprint local;
} motorpool_terrain_mismatch;
MOTORPOOL_CHECK_SIZE(motorpool_terrain_mismatch, 16);

/** Says that the client's own connection has ended, or could not be made. To play again, make a new client. */
typedef struct motorpool_disconnected {
    /** such as "kicked", "shutdown", "unauthorized", "timeout" or "unreachable" */
    motorpool_text code;
    /** for a log */
    motorpool_text message;
} motorpool_disconnected;
MOTORPOOL_CHECK_SIZE(motorpool_disconnected, 16);

/** What a driver is doing. All zero is a driver who touches nothing. */
typedef struct motorpool_driver_input {
    /** -1..1: ahead or astern; in the air, nose down or up */
    double accelerate;
    /** -1..1 */
    double right;
    /** -1..1: climb or descend; moves a plane's or rocket's throttle */
    double lift;
    /** 0..1: the brake pedal, on wheels; it never selects reverse */
    double brake;
    /** the handbrake, on wheels */
    bool jump;
    /** gear presses since the last step, up positive */
    int64_t shift;
    /** there is no driver */
    bool vacant;
} motorpool_driver_input;
MOTORPOOL_CHECK_SIZE(motorpool_driver_input, 56);

/** The controls of a vehicle in server or host mode. They hold until the next, but gear presses count once. */
typedef struct motorpool_steering {
    /** that the local player drives */
    motorpool_vehicle_id vehicle;
    motorpool_driver_input input;
    bool horn;
} motorpool_steering;
MOTORPOOL_CHECK_SIZE(motorpool_steering, 72);

/** A rotation, as a unit quaternion. */
typedef struct motorpool_quat {
    double x;
    double y;
    double z;
    double w;
} motorpool_quat;
MOTORPOOL_CHECK_SIZE(motorpool_quat, 32);

/** What animates a vehicle and plays its sound. */
typedef struct motorpool_drivetrain {
    /** -1 full left..1 full right */
    double steering;
    /** 0..1 */
    double throttle;
    /** 0..1 */
    double brake;
    double rpm;
    double max_rpm;
    /** m/s along the vehicle's forward axis, as the wheels turn */
    double speed;
    /** rad; any angle, and wrapped to 0..2π for viewers */
    double wheel_phase;
    /** on the suspension, times the vehicle's weight */
    double longitudinal_load;
    /** likewise */
    double lateral_load;
    /** 0 is neutral, and reverse is negative */
    int8_t gear;
    bool burnout;
    bool reversing;
    bool on_ground;
    bool horn;
} motorpool_drivetrain;
MOTORPOOL_CHECK_SIZE(motorpool_drivetrain, 80);

/** How a vehicle moves at one instant. */
typedef struct motorpool_motion {
    /** m */
    motorpool_vec position;
    motorpool_quat rotation;
    /** m/s, in the world's frame */
    motorpool_vec velocity;
    /** rad/s about each of the world's axes */
    motorpool_vec spin;
    motorpool_drivetrain drivetrain;
} motorpool_motion;
MOTORPOOL_CHECK_SIZE(motorpool_motion, 184);

/** The motion that the game has simulated for a vehicle whose lease it holds, as of now. */
typedef struct motorpool_driving {
    motorpool_vehicle_id vehicle;
    /** that it stands on, or 0; with one, the motion is in the carrier's frame */
    motorpool_vehicle_id carrier;
    motorpool_motion motion;
} motorpool_driving;
MOTORPOOL_CHECK_SIZE(motorpool_driving, 200);

/**
 * Where a person is, and how they move and aim. With a vehicle, the position,
 * the velocity and the heading are in its frame, where +Y is up and heading 0 faces +Z.
 */
typedef struct motorpool_person_pose {
    /** that the pose is relative to, as the person sits in it or stands on it; 0 for the world */
    motorpool_vehicle_id vehicle;
    /** m, of the feet; in a seat, the seat's point */
    motorpool_vec position;
    /** m/s */
    motorpool_vec velocity;
    /** rad counter-clockwise from above, from +Z, or from +Y where Z is up; read back in -π..π */
    double heading;
    /** rad that the aim is above the horizon, in -π/2..π/2 */
    double pitch;
    motorpool_stance stance;
    /** the game's own, such as an animation or a weapon */
    uint16_t bits;
} motorpool_person_pose;
MOTORPOOL_CHECK_SIZE(motorpool_person_pose, 80);

/** What the game did in one frame. Each part may be left zero. */
typedef struct motorpool_controls {
    motorpool_steering steering;
    motorpool_driving driving;
    bool has_pose;
    /** of the local player, as for motorpool_set_pose */
    motorpool_person_pose pose;
} motorpool_controls;
MOTORPOOL_CHECK_SIZE(motorpool_controls, 360);

/** Says how the prediction of the local driver's vehicle is going. */
typedef struct motorpool_prediction {
    motorpool_vehicle_id vehicle;
    /** how far it is ahead of the server's last word */
    motorpool_duration lead;
    /** how often it has been checked against the server */
    int64_t checks;
    /** m by which the last check moved it; that is blended away */
    double correction;
} motorpool_prediction;
MOTORPOOL_CHECK_SIZE(motorpool_prediction, 32);

/** What a driver's instruments show. Fields that its kind lacks are zero. */
typedef struct motorpool_dashboard {
    motorpool_drive_kind kind;
    /** m/s; over the ground for a helicopter, hover ship or boat */
    double speed;
    /** m/s: helicopter, plane, hover ship */
    double climb;
    /** of the engine, rotor or propeller: wheels, helicopter, plane, boat */
    double rpm;
    /** 0..1: plane, rocket, and a hover ship in a space */
    double throttle;
    /** 0..1: rocket, and any vehicle in a space */
    double fuel;
    /** wheels */
    int8_t gear;
    /** plane */
    bool stalled;
} motorpool_dashboard;
MOTORPOOL_CHECK_SIZE(motorpool_dashboard, 56);

/** A player's health or stamina at one moment. */
typedef struct motorpool_reading {
    /** points */
    double value;
    /** points */
    double max;
    /** 0..1 */
    double fraction;
    /** the switch */
    bool regen_enabled;
    /** points a second */
    double regen_rate;
    /** from a loss until regeneration resumes */
    motorpool_duration regen_delay;
    /** the value is rising now */
    bool regenerating;
} motorpool_reading;
MOTORPOOL_CHECK_SIZE(motorpool_reading, 56);

/** A position and a rotation. */
typedef struct motorpool_pose {
    /** m */
    motorpool_vec position;
    motorpool_quat rotation;
} motorpool_pose;
MOTORPOOL_CHECK_SIZE(motorpool_pose, 56);

/** One wheel to draw. */
typedef struct motorpool_wheel {
    /** in the vehicle's frame; the axle is its X */
    motorpool_pose hub;
    /** m */
    double radius;
} motorpool_wheel;
MOTORPOOL_CHECK_SIZE(motorpool_wheel, 64);

/** A run of motorpool_wheel in a result. */
typedef struct motorpool_wheel_list {
    uint32_t offset;
    uint32_t count;
} motorpool_wheel_list;

/** Returns the first item of a list, in the result that it came in. */
static inline const motorpool_wheel *motorpool_wheel_items(const void *result, motorpool_wheel_list list) {
    return (const motorpool_wheel *)motorpool_result_at(result, list.offset);
}

/** A vehicle as the game should show it in this frame. */
typedef struct motorpool_drawn_vehicle {
    motorpool_vehicle_id vehicle;
    /** m */
    motorpool_vec position;
    motorpool_quat rotation;
    /** m/s, in the world's frame */
    motorpool_vec velocity;
    /** rad/s about each of the world's axes */
    motorpool_vec spin;
    motorpool_drivetrain drivetrain;
    /** the moment that is shown, comparable with the server's time */
    motorpool_instant at;
    /** the parent or the carrier that it is drawn on, or 0 */
    motorpool_vehicle_id on;
    /** none without a model */
    motorpool_wheel_list wheels;
} motorpool_drawn_vehicle;
MOTORPOOL_CHECK_SIZE(motorpool_drawn_vehicle, 216);

/**
 * A person as the game should show them in this frame. The pose is in the world, so its vehicle is 0:
 * the local pose names the one that they sit in or stand on.
 */
typedef struct motorpool_drawn_person {
    motorpool_player_id player;
    /** that the pose is relative to, as the person sits in it or stands on it; 0 for the world */
    motorpool_vehicle_id vehicle;
    /** m, of the feet; in a seat, the seat's point */
    motorpool_vec position;
    /** m/s */
    motorpool_vec velocity;
    /** rad counter-clockwise from above, from +Z, or from +Y where Z is up; read back in -π..π */
    double heading;
    /** rad that the aim is above the horizon, in -π/2..π/2 */
    double pitch;
    motorpool_stance stance;
    /** the game's own, such as an animation or a weapon */
    uint16_t bits;
    /** of the body, which leans with a seat or a deck */
    motorpool_quat rotation;
    /** in the frame of the vehicle that they sit in or stand on; otherwise the same as Pose */
    motorpool_person_pose local;
    /** the moment that is shown, comparable with Replica.ServerTime; in a seat, the vehicle's */
    motorpool_instant at;
} motorpool_drawn_person;
MOTORPOOL_CHECK_SIZE(motorpool_drawn_person, 208);

/** Bytes for the server. The transport must deliver each one whole. */
typedef struct motorpool_packet {
    motorpool_channel channel;
    motorpool_byte_list data;
} motorpool_packet;
MOTORPOOL_CHECK_SIZE(motorpool_packet, 12);

/** A run of motorpool_frame_event in a result. */
typedef struct motorpool_frame_event_list {
    uint32_t offset;
    uint32_t count;
} motorpool_frame_event_list;

/** Returns the first item of a list, in the result that it came in. */
static inline const motorpool_frame_event *motorpool_frame_event_items(const void *result, motorpool_frame_event_list list) {
    return (const motorpool_frame_event *)motorpool_result_at(result, list.offset);
}

/** A run of motorpool_drawn_vehicle in a result. */
typedef struct motorpool_drawn_vehicle_list {
    uint32_t offset;
    uint32_t count;
} motorpool_drawn_vehicle_list;

/** Returns the first item of a list, in the result that it came in. */
static inline const motorpool_drawn_vehicle *motorpool_drawn_vehicle_items(const void *result, motorpool_drawn_vehicle_list list) {
    return (const motorpool_drawn_vehicle *)motorpool_result_at(result, list.offset);
}

/** A run of motorpool_drawn_person in a result. */
typedef struct motorpool_drawn_person_list {
    uint32_t offset;
    uint32_t count;
} motorpool_drawn_person_list;

/** Returns the first item of a list, in the result that it came in. */
static inline const motorpool_drawn_person *motorpool_drawn_person_items(const void *result, motorpool_drawn_person_list list) {
    return (const motorpool_drawn_person *)motorpool_result_at(result, list.offset);
}

/** A run of motorpool_packet in a result. */
typedef struct motorpool_packet_list {
    uint32_t offset;
    uint32_t count;
} motorpool_packet_list;

/** Returns the first item of a list, in the result that it came in. */
static inline const motorpool_packet *motorpool_packet_items(const void *result, motorpool_packet_list list) {
    return (const motorpool_packet *)motorpool_result_at(result, list.offset);
}

/** What happened since the last one, and what to draw now. Apply its events first. */
typedef struct motorpool_frame {
    /** 0 until the server has welcomed the client */
    motorpool_player_id self;
    /** the server's clock, behind by the link's least delay */
    motorpool_instant server_time;
    /** the local player's seat */
    motorpool_place place;
    /** of the first part of the controls that was refused; the rest of the frame went on */
    motorpool_status refusal;
    motorpool_text refusal_message;
    /** of vehicle 0 while there is none */
    motorpool_prediction prediction;
    bool has_dashboard;
    /** of the server-simulated vehicle that the local player drives */
    motorpool_dashboard dashboard;
    /** the local player's; zero on a server that keeps no stats */
    motorpool_reading health;
    /** the local player's; zero on a server that keeps no stats */
    motorpool_reading stamina;
    /** in order */
    motorpool_frame_event_list events;
    /** those that may have moved, a predicted one included; the others stay where they are */
    motorpool_drawn_vehicle_list vehicles;
    /** everyone in view but the local player */
    motorpool_drawn_person_list people;
    /** to send, unless the client has a connection of its own */
    motorpool_packet_list packets;
} motorpool_frame;
MOTORPOOL_CHECK_SIZE(motorpool_frame, 288);

/** Where an occupant sits, and stands after getting out. */
typedef struct motorpool_seat_points {
    /** m, in the grid frame */
    motorpool_vec position;
    /** m, in the grid frame */
    motorpool_vec exit;
} motorpool_seat_points;
MOTORPOOL_CHECK_SIZE(motorpool_seat_points, 48);

/** Where a wheel hangs, and its size. */
typedef struct motorpool_wheel_mount {
    /** m, in the grid frame */
    motorpool_vec mount;
    /** m */
    double reach;
    /** m */
    double radius;
    /** m, the radius to which the tyre's edge is rounded */
    double shoulder;
    /** rad that the wheel turns at full steering, for drawing it */
    double lock;
} motorpool_wheel_mount;
MOTORPOOL_CHECK_SIZE(motorpool_wheel_mount, 56);

/** A run of motorpool_box in a result. */
typedef struct motorpool_box_list {
    uint32_t offset;
    uint32_t count;
} motorpool_box_list;

/** Returns the first item of a list, in the result that it came in. */
static inline const motorpool_box *motorpool_box_items(const void *result, motorpool_box_list list) {
    return (const motorpool_box *)motorpool_result_at(result, list.offset);
}

/** A run of motorpool_seat_points in a result. */
typedef struct motorpool_seat_points_list {
    uint32_t offset;
    uint32_t count;
} motorpool_seat_points_list;

/** Returns the first item of a list, in the result that it came in. */
static inline const motorpool_seat_points *motorpool_seat_points_items(const void *result, motorpool_seat_points_list list) {
    return (const motorpool_seat_points *)motorpool_result_at(result, list.offset);
}

/** A run of motorpool_wheel_mount in a result. */
typedef struct motorpool_wheel_mount_list {
    uint32_t offset;
    uint32_t count;
} motorpool_wheel_mount_list;

/** Returns the first item of a list, in the result that it came in. */
static inline const motorpool_wheel_mount *motorpool_wheel_mount_items(const void *result, motorpool_wheel_mount_list list) {
    return (const motorpool_wheel_mount *)motorpool_result_at(result, list.offset);
}

/** The shape of a vehicle that has physics, in metres in its own frame. */
typedef struct motorpool_model {
    motorpool_drive_kind kind;
    /** kg */
    double mass;
    /** of mass */
    motorpool_vec center;
    /** around the hull */
    motorpool_box bounds;
    /** from the origin, around the hull and the wheels */
    double radius;
    /** of the origin, where it just touches level ground */
    double spawn_height;
    /** where it tows from, and where it is towed by */
    motorpool_vec hitch;
    /** where it tows from, and where it is towed by */
    motorpool_vec coupler;
    double max_rpm;
    motorpool_box_list hull;
    /** the driver's first */
    motorpool_seat_points_list seats;
    motorpool_wheel_mount_list wheels;
    /** all of its settings, as JSON */
    motorpool_text definition;
} motorpool_model;
MOTORPOOL_CHECK_SIZE(motorpool_model, 192);

/** Says that the server has put the local player somewhere on foot: at the spawn, after a teleport, or at a seat's exit. */
typedef struct motorpool_placed {
    motorpool_vec position;
    uint32_t sequence;
} motorpool_placed;
MOTORPOOL_CHECK_SIZE(motorpool_placed, 32);

/** Says where the server now streams the local player's surroundings from. */
typedef struct motorpool_viewpoint_changed {
    /** false, and the rest zero, for the player's own place */
    bool away;
    /** that it follows, or 0 */
    motorpool_vehicle_id vehicle;
    /** likewise */
    motorpool_player_id player;
    /** where it is now */
    motorpool_vec position;
} motorpool_viewpoint_changed;
MOTORPOOL_CHECK_SIZE(motorpool_viewpoint_changed, 48);

/** The most recent hit that the server credited. All zero is none. */
typedef struct motorpool_last_hit {
    motorpool_player_id attacker;
    /** points */
    double amount;
    motorpool_text kind;
    motorpool_text body_part;
} motorpool_last_hit;
MOTORPOOL_CHECK_SIZE(motorpool_last_hit, 32);

/** A player's pools at one moment. */
typedef struct motorpool_stats {
    motorpool_reading health;
    motorpool_reading stamina;
    /** points */
    double armour;
    bool god_mode;
    motorpool_last_hit last_hit;
    uint64_t revision;
    /** rises when the host overwrites stamina, and with each change of phase */
    uint64_t authority;
} motorpool_stats;
MOTORPOOL_CHECK_SIZE(motorpool_stats, 176);

/** Says how a life ended. Every field is optional. */
typedef struct motorpool_death {
    motorpool_player_id killer;
    motorpool_text cause;
    motorpool_text weapon;
    /** N·s, for the ragdoll */
    motorpool_vec impulse;
} motorpool_death;
MOTORPOOL_CHECK_SIZE(motorpool_death, 48);

/** Says whether and how a player is alive. */
typedef struct motorpool_life {
    motorpool_phase phase;
    /** also while a revive or respawn waits to be confirmed */
    bool is_dead;
    motorpool_life_flags flags;
    /** of this life, from 1 */
    uint32_t number;
    /** while the phase is dead */
    motorpool_death death;
    uint64_t revision;
} motorpool_life;
MOTORPOOL_CHECK_SIZE(motorpool_life, 72);

/** One key of the game's own state, and its value. */
typedef struct motorpool_prop {
    motorpool_text key;
    motorpool_byte_list value;
} motorpool_prop;
MOTORPOOL_CHECK_SIZE(motorpool_prop, 16);

/** A run of motorpool_prop in a result. */
typedef struct motorpool_prop_list {
    uint32_t offset;
    uint32_t count;
} motorpool_prop_list;

/** Returns the first item of a list, in the result that it came in. */
static inline const motorpool_prop *motorpool_prop_items(const void *result, motorpool_prop_list list) {
    return (const motorpool_prop *)motorpool_result_at(result, list.offset);
}

/** A player in view. The stats and the life are zero if the server keeps none. */
typedef struct motorpool_player {
    motorpool_player_id id;
    motorpool_stats stats;
    motorpool_life life;
    /** in order of key */
    motorpool_prop_list props;
} motorpool_player;
MOTORPOOL_CHECK_SIZE(motorpool_player, 264);

/** Says that a player streamed in. The local one does too. */
typedef struct motorpool_player_created {
    motorpool_player player;
} motorpool_player_created;
MOTORPOOL_CHECK_SIZE(motorpool_player_created, 264);

/** Says that a player streamed out, or left. */
typedef struct motorpool_player_removed {
    motorpool_player_id player;
    motorpool_reason reason;
} motorpool_player_removed;
MOTORPOOL_CHECK_SIZE(motorpool_player_removed, 16);

/** Says that one key of a player's own state was set or deleted. */
typedef struct motorpool_player_prop_changed {
    motorpool_player_id player;
    motorpool_text key;
    motorpool_byte_list value;
    bool deleted;
} motorpool_player_prop_changed;
MOTORPOOL_CHECK_SIZE(motorpool_player_prop_changed, 32);

/** Says that a player's pools changed, other than by regenerating. */
typedef struct motorpool_player_stats_changed {
    motorpool_player_id player;
    motorpool_stats stats;
} motorpool_player_stats_changed;
MOTORPOOL_CHECK_SIZE(motorpool_player_stats_changed, 184);

/** Says that a player is in another phase of life. */
typedef struct motorpool_player_phase_changed {
    motorpool_player_id player;
    motorpool_life life;
    motorpool_phase previous;
} motorpool_player_phase_changed;
MOTORPOOL_CHECK_SIZE(motorpool_player_phase_changed, 88);

/** Says that a player has other life flags. */
typedef struct motorpool_player_flags_changed {
    motorpool_player_id player;
    motorpool_life_flags flags;
    motorpool_life_flags previous;
} motorpool_player_flags_changed;
MOTORPOOL_CHECK_SIZE(motorpool_player_flags_changed, 16);

/** Says where the local player's next life starts. The game puts the player there, and calls motorpool_confirm. */
typedef struct motorpool_respawning {
    uint32_t life;
    motorpool_vec position;
    /** rad */
    double heading;
} motorpool_respawning;
MOTORPOOL_CHECK_SIZE(motorpool_respawning, 40);

/** Says that the local player was hit, for a damage indicator. */
typedef struct motorpool_damaged {
    /** or 0 */
    motorpool_player_id attacker;
    /** points */
    double amount;
    motorpool_vec direction;
    motorpool_text body_part;
    /** points, afterwards */
    double health;
    /** points, afterwards */
    double max_health;
} motorpool_damaged;
MOTORPOOL_CHECK_SIZE(motorpool_damaged, 64);

/** Says that the server credited a hit by the local player, for a hit marker. */
typedef struct motorpool_hit_confirmed {
    motorpool_player_id victim;
    /** points */
    double amount;
    motorpool_text body_part;
    bool lethal;
} motorpool_hit_confirmed;
MOTORPOOL_CHECK_SIZE(motorpool_hit_confirmed, 32);

/** Says that a player in view, the local one included, was hit. */
typedef struct motorpool_player_damaged {
    motorpool_player_id victim;
    /** or 0 */
    motorpool_player_id attacker;
    /** points */
    double amount;
    motorpool_text body_part;
    /** points, afterwards */
    double health;
    /** points, afterwards */
    double max_health;
} motorpool_player_damaged;
MOTORPOOL_CHECK_SIZE(motorpool_player_damaged, 48);

/** Says what the server found that a shot of the local player's hit. */
typedef struct motorpool_shot_traced {
    uint32_t sequence;
    /** or 0 */
    motorpool_vehicle_id vehicle;
    /** or 0 */
    motorpool_player_id player;
    /** of that player */
    motorpool_body_part body_part;
    bool terrain;
    /** zero if it hit nothing */
    motorpool_vec point;
} motorpool_shot_traced;
MOTORPOOL_CHECK_SIZE(motorpool_shot_traced, 56);

/** A run of motorpool_player_id in a result. */
typedef struct motorpool_player_id_list {
    uint32_t offset;
    uint32_t count;
} motorpool_player_id_list;

/** Returns the first item of a list, in the result that it came in. */
static inline const motorpool_player_id *motorpool_player_id_items(const void *result, motorpool_player_id_list list) {
    return (const motorpool_player_id *)motorpool_result_at(result, list.offset);
}

/** A result that names players. */
typedef struct motorpool_player_ids {
    motorpool_player_id_list players;
} motorpool_player_ids;
MOTORPOOL_CHECK_SIZE(motorpool_player_ids, 8);

/** Where a hitched member is in the world, at the time of its root's motion. */
typedef struct motorpool_member_pose {
    motorpool_vehicle_id vehicle;
    /** m */
    motorpool_vec position;
    motorpool_quat rotation;
} motorpool_member_pose;
MOTORPOOL_CHECK_SIZE(motorpool_member_pose, 64);

/** Says that one door, or its window, opened or closed. */
typedef struct motorpool_opening {
    motorpool_doors door;
    /** the door's window, not the door */
    bool window;
    bool open;
} motorpool_opening;
MOTORPOOL_CHECK_SIZE(motorpool_opening, 3);

/** All the damage of one vehicle. Start from the vehicle's own, as all zero has no health left. */
typedef struct motorpool_damage {
    /** 0..1 */
    double health;
    double body[30];
    uint32_t glass;
    uint32_t lights;
    motorpool_tires tires;
    bool destroyed;
    bool exploded;
} motorpool_damage;
MOTORPOOL_CHECK_SIZE(motorpool_damage, 272);

/** The line of a shot. */
typedef struct motorpool_shot_ray {
    /** m */
    motorpool_vec origin;
    /** of any length but 0 */
    motorpool_vec direction;
    /** m, at most 5,000 */
    double reach;
} motorpool_shot_ray;
MOTORPOOL_CHECK_SIZE(motorpool_shot_ray, 56);

/**
 * One that the local player has fired, and the first thing that it meets in what is drawn.
 * That is for effects which cannot wait for the server.
 */
typedef struct motorpool_shot {
    /** comes back in motorpool_shot_traced */
    uint32_t sequence;
    /** it met something */
    bool found;
    /** m, in the world */
    motorpool_vec point;
    /** in the world, out of what was hit */
    motorpool_vec normal;
    /** m */
    double distance;
    /** m, the point in the frame of the person or the vehicle */
    motorpool_vec local;
    motorpool_player_id player;
    motorpool_body_part body_part;
    /** of that player */
    uint32_t life;
    /** whose window the shot came through, to a seated person */
    motorpool_vehicle_id through;
    motorpool_vehicle_id vehicle;
    /** the index in the body of the vehicle's damage */
    uint32_t cell;
    bool on_wheel;
    /** the index among the model's wheels */
    uint32_t wheel;
    bool terrain;
    uint16_t surface;
} motorpool_shot;
MOTORPOOL_CHECK_SIZE(motorpool_shot, 136);

/** A static box along the world's axes. */
typedef struct motorpool_solid {
    motorpool_box box;
    double grip;
    motorpool_surface surface;
} motorpool_solid;
MOTORPOOL_CHECK_SIZE(motorpool_solid, 80);

/** Lays out a heightfield. Columns run along the world's X, and rows along its Z, or its Y in a Z-up world. */
typedef struct motorpool_height_grid {
    /** m, where the first sample is */
    double x;
    /** m, where the first sample is */
    double z;
    /** m between samples */
    double cell_size;
    /** samples each way, at least 2 */
    uint32_t columns;
    /** samples each way, at least 2 */
    uint32_t rows;
} motorpool_height_grid;
MOTORPOOL_CHECK_SIZE(motorpool_height_grid, 32);

/** Says how a file's numbers become metres. They must be the server's, and all zero is its default. */
typedef struct motorpool_terrain_options {
    /** the mesh has +Y up, as most modellers export it, and is turned so that this is +Z */
    bool y_up;
    /** the mesh has +Z up even if it looks like a wall that way, which is otherwise refused */
    bool z_up;
    /** m between a heightmap's pixels; default 1 */
    double cell;
    /** m of white above black; default 100 */
    double height;
    /** m, of a heightmap's centre, and of its black */
    double x;
    /** m, of a heightmap's centre, and of its black */
    double y;
    /** m, of a heightmap's centre, and of its black */
    double z;
    /** a heightmap's rows run the other way along Y */
    bool flip;
    /** in a RAW heightmap; by default it is square */
    int64_t columns;
    /** a RAW heightmap has the high byte first, which Unity calls Mac */
    bool big_endian;
    /** it has the low byte first even if it looks like noise that way, which is otherwise refused */
    bool little_endian;
} motorpool_terrain_options;
MOTORPOOL_CHECK_SIZE(motorpool_terrain_options, 72);

/** What a game that holds the lease must drive by. */
typedef struct motorpool_tuning {
    /** of the engine's torque, or of a craft's thrust */
    double torque_scale;
    /** of every tyre's friction */
    double grip_scale;
    double top_speed_scale;
    /** the engine is off, as with an empty tank */
    bool immobilized;
} motorpool_tuning;
MOTORPOOL_CHECK_SIZE(motorpool_tuning, 32);

/** A colour, in red, green and blue. */
typedef struct motorpool_paint {
    uint8_t r;
    uint8_t g;
    uint8_t b;
} motorpool_paint;
MOTORPOOL_CHECK_SIZE(motorpool_paint, 3);

/** Says which other vehicles one meets. Two pass through each other if either ignores the other's group. */
typedef struct motorpool_collision_filter {
    uint8_t group;
    uint32_t ignores;
} motorpool_collision_filter;
MOTORPOOL_CHECK_SIZE(motorpool_collision_filter, 8);

/** The part of a vehicle's state that can be switched and switched back. */
typedef struct motorpool_trim {
    motorpool_vehicle_flags flags;
    motorpool_paint primary;
    motorpool_paint secondary;
    /** that are open */
    motorpool_doors doors;
    /** that are open; not broken glass */
    motorpool_doors windows;
    uint64_t electrics_stamp;
    /** which other vehicles it meets */
    motorpool_collision_filter collision;
} motorpool_trim;
MOTORPOOL_CHECK_SIZE(motorpool_trim, 32);

/** Says how much of the owner's mending a vehicle has had. */
typedef struct motorpool_damage_stamp {
    /** how many repairs */
    uint64_t repairs;
    /** how much health plain writes have added, in steps of 1/10,000 */
    uint64_t healed;
} motorpool_damage_stamp;
MOTORPOOL_CHECK_SIZE(motorpool_damage_stamp, 16);

/** A player in a seat. */
typedef struct motorpool_occupant {
    motorpool_player_id player;
    motorpool_seat seat;
} motorpool_occupant;
MOTORPOOL_CHECK_SIZE(motorpool_occupant, 16);

/** A run of motorpool_occupant in a result. */
typedef struct motorpool_occupant_list {
    uint32_t offset;
    uint32_t count;
} motorpool_occupant_list;

/** Returns the first item of a list, in the result that it came in. */
static inline const motorpool_occupant *motorpool_occupant_items(const void *result, motorpool_occupant_list list) {
    return (const motorpool_occupant *)motorpool_result_at(result, list.offset);
}

/** A vehicle in view. Its motion is the newest that is known, and not what to draw. */
typedef struct motorpool_vehicle {
    motorpool_vehicle_id id;
    /** m */
    motorpool_vec position;
    motorpool_quat rotation;
    /** m/s, in the world's frame */
    motorpool_vec velocity;
    /** rad/s about each of the world's axes */
    motorpool_vec spin;
    motorpool_drivetrain drivetrain;
    /** of the lease, or 0 */
    motorpool_player_id holder;
    /** this client holds the lease */
    bool local;
    /** counts the changes of authority */
    uint64_t epoch;
    motorpool_mode mode;
    /** see motorpool_find_model */
    bool has_model;
    motorpool_tuning tuning;
    /** the share of the tank that is left, rounded up to a percent */
    double fuel;
    /** the game's name for the model */
    motorpool_text record;
    /** the game's name for the look */
    motorpool_text appearance;
    /** rises with every change but motion, fuel and authority */
    uint64_t revision;
    motorpool_trim trim;
    motorpool_damage damage;
    motorpool_damage_stamp damage_stamp;
    uint32_t seats;
    /** in seat order */
    motorpool_occupant_list occupants;
    /** in order of key */
    motorpool_prop_list props;
} motorpool_vehicle;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle, 632);

/** Says that a vehicle streamed in. Apply its state without animation: an open door is just open. */
typedef struct motorpool_vehicle_created {
    motorpool_vehicle vehicle;
} motorpool_vehicle_created;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_created, 632);

/** Says that a vehicle streamed out, or is gone. */
typedef struct motorpool_vehicle_removed {
    motorpool_vehicle_id vehicle;
    motorpool_reason reason;
} motorpool_vehicle_removed;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_removed, 16);

/** A live change of flags, colours, doors or windows. */
typedef struct motorpool_vehicle_trim_changed {
    motorpool_vehicle_id vehicle;
    uint64_t revision;
    motorpool_vehicle_flags flags;
    motorpool_paint primary;
    motorpool_paint secondary;
    /** that are open */
    motorpool_doors doors;
    /** that are open; not broken glass */
    motorpool_doors windows;
    uint64_t electrics_stamp;
    /** which other vehicles it meets */
    motorpool_collision_filter collision;
} motorpool_vehicle_trim_changed;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_trim_changed, 48);

/** Follows a motorpool_vehicle_trim_changed that starts or stops the engine. */
typedef struct motorpool_vehicle_engine_changed {
    motorpool_vehicle_id vehicle;
    bool on;
} motorpool_vehicle_engine_changed;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_engine_changed, 16);

/** Gives the damage that the game must now show, which may be less than it has. */
typedef struct motorpool_vehicle_damage_changed {
    motorpool_vehicle_id vehicle;
    uint64_t revision;
    motorpool_damage damage;
    motorpool_damage_stamp stamp;
    /** Says that the server's state did not change: it turned down what the game observed. */
    bool reverted;
} motorpool_vehicle_damage_changed;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_damage_changed, 312);

/** Says that one key of a vehicle's own state was set or deleted. */
typedef struct motorpool_vehicle_prop_changed {
    motorpool_vehicle_id vehicle;
    motorpool_text key;
    motorpool_byte_list value;
    bool deleted;
} motorpool_vehicle_prop_changed;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_prop_changed, 32);

/** Says that a vehicle in view blew up. */
typedef struct motorpool_vehicle_exploded {
    motorpool_vehicle_id vehicle;
} motorpool_vehicle_exploded;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_exploded, 8);

/** Gives a vehicle's new occupants. */
typedef struct motorpool_vehicle_seats_changed {
    motorpool_vehicle_id vehicle;
    uint64_t revision;
    motorpool_occupant_list occupants;
} motorpool_vehicle_seats_changed;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_seats_changed, 24);

/**
 * Says that a new epoch began. A game that was simulating the vehicle, and lost
 * the lease, puts it at the pose before it drives again.
 */
typedef struct motorpool_vehicle_authority_changed {
    motorpool_vehicle_id vehicle;
    /** or 0 */
    motorpool_player_id holder;
    /** the holder is this client, whose game now calls motorpool_drive */
    bool local;
    uint64_t epoch;
    motorpool_reason reason;
    /** the vehicle was teleported */
    bool snap;
    motorpool_pose pose;
    /** m/s; not zero if the vehicle was taken over in motion */
    motorpool_vec velocity;
    /** rad/s */
    motorpool_vec spin;
} motorpool_vehicle_authority_changed;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_authority_changed, 144);

/** Says that a vehicle has another mode or another model. A motorpool_vehicle_authority_changed follows. */
typedef struct motorpool_vehicle_simulation_changed {
    motorpool_vehicle_id vehicle;
    motorpool_mode mode;
    /** see motorpool_find_model */
    bool has_model;
    uint32_t seats;
} motorpool_vehicle_simulation_changed;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_simulation_changed, 16);

/** Gives a vehicle's new scales and immobiliser. */
typedef struct motorpool_vehicle_tuning_changed {
    motorpool_vehicle_id vehicle;
    motorpool_tuning tuning;
} motorpool_vehicle_tuning_changed;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_tuning_changed, 40);

/** Gives the share of a tank that is left, rounded up to a percent. At 0 the engine is off. */
typedef struct motorpool_vehicle_fuel_changed {
    motorpool_vehicle_id vehicle;
    double fuel;
} motorpool_vehicle_fuel_changed;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_fuel_changed, 16);

/** Gives the game's name for a vehicle's new look. */
typedef struct motorpool_vehicle_appearance_changed {
    motorpool_vehicle_id vehicle;
    motorpool_text appearance;
} motorpool_vehicle_appearance_changed;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_appearance_changed, 16);

/** Says that a remote vehicle shifted, at the moment that is drawn. */
typedef struct motorpool_vehicle_gear_changed {
    motorpool_vehicle_id vehicle;
    int8_t from;
    int8_t to;
} motorpool_vehicle_gear_changed;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_gear_changed, 16);

/** Says that a remote vehicle's horn started or stopped. */
typedef struct motorpool_vehicle_horn_changed {
    motorpool_vehicle_id vehicle;
    bool on;
} motorpool_vehicle_horn_changed;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_horn_changed, 16);

/** Says how a vehicle hangs from another. A kind ignores the fields that are not its own. */
typedef struct motorpool_attachment {
    motorpool_vehicle_id parent;
    /** a fixed joint fastens it as cargo, and the others hitch it */
    motorpool_joint_kind kind;
    /** m, where the joint is in the parent's frame */
    motorpool_vec hitch;
    /** m, where it is in the member's */
    motorpool_vec coupler;
    /** of the member in the parent's frame, at rest; all zero lines them up */
    motorpool_quat rotation;
    /** a hinge's, in the parent's frame; zero is +Y */
    motorpool_vec axis;
    /** a hinge turns only between its angles */
    bool limited;
    /** rad about the axis */
    double min_angle;
    /** rad about the axis */
    double max_angle;
    /** m, a rope's */
    double length;
    /** N; 0 never breaks */
    double break_force;
    /** the two vehicles do not collide */
    bool pass_through;
} motorpool_attachment;
MOTORPOOL_CHECK_SIZE(motorpool_attachment, 168);

/** Says that a vehicle hangs from another, in place of any attachment to the same one. Both are in view. */
typedef struct motorpool_vehicle_attached {
    motorpool_vehicle_id vehicle;
    motorpool_attachment attachment;
    /** the vehicle has just streamed in, so show no animation */
    bool initial;
} motorpool_vehicle_attached;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_attached, 184);

/** Says that a vehicle which stays in view no longer hangs from its parent. */
typedef struct motorpool_vehicle_detached {
    motorpool_vehicle_id vehicle;
    motorpool_vehicle_id parent;
    /** vehicles.ReasonBroken if the joint broke */
    motorpool_reason reason;
} motorpool_vehicle_detached;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_detached, 24);

/** A run of motorpool_vehicle_id in a result. */
typedef struct motorpool_vehicle_id_list {
    uint32_t offset;
    uint32_t count;
} motorpool_vehicle_id_list;

/** Returns the first item of a list, in the result that it came in. */
static inline const motorpool_vehicle_id *motorpool_vehicle_id_items(const void *result, motorpool_vehicle_id_list list) {
    return (const motorpool_vehicle_id *)motorpool_result_at(result, list.offset);
}

/** A result that names vehicles. */
typedef struct motorpool_vehicle_ids {
    motorpool_vehicle_id_list vehicles;
} motorpool_vehicle_ids;
MOTORPOOL_CHECK_SIZE(motorpool_vehicle_ids, 8);

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_welcomed *motorpool_as_welcomed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_WELCOMED ? (const motorpool_welcomed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_refused *motorpool_as_refused(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_REFUSED ? (const motorpool_refused *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_unmount *motorpool_as_unmount(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_UNMOUNT ? (const motorpool_unmount *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_custom *motorpool_as_custom(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_CUSTOM ? (const motorpool_custom *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_vehicle_created *motorpool_as_vehicle_created(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VEHICLE_CREATED ? (const motorpool_vehicle_created *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_vehicle_removed *motorpool_as_vehicle_removed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VEHICLE_REMOVED ? (const motorpool_vehicle_removed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_vehicle_trim_changed *motorpool_as_vehicle_trim_changed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VEHICLE_TRIM_CHANGED ? (const motorpool_vehicle_trim_changed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_vehicle_engine_changed *motorpool_as_vehicle_engine_changed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VEHICLE_ENGINE_CHANGED ? (const motorpool_vehicle_engine_changed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_vehicle_damage_changed *motorpool_as_vehicle_damage_changed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VEHICLE_DAMAGE_CHANGED ? (const motorpool_vehicle_damage_changed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_vehicle_prop_changed *motorpool_as_vehicle_prop_changed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VEHICLE_PROP_CHANGED ? (const motorpool_vehicle_prop_changed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_vehicle_exploded *motorpool_as_vehicle_exploded(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VEHICLE_EXPLODED ? (const motorpool_vehicle_exploded *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_vehicle_seats_changed *motorpool_as_vehicle_seats_changed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VEHICLE_SEATS_CHANGED ? (const motorpool_vehicle_seats_changed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_vehicle_authority_changed *motorpool_as_vehicle_authority_changed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VEHICLE_AUTHORITY_CHANGED ? (const motorpool_vehicle_authority_changed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_vehicle_simulation_changed *motorpool_as_vehicle_simulation_changed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VEHICLE_SIMULATION_CHANGED ? (const motorpool_vehicle_simulation_changed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_vehicle_tuning_changed *motorpool_as_vehicle_tuning_changed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VEHICLE_TUNING_CHANGED ? (const motorpool_vehicle_tuning_changed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_vehicle_fuel_changed *motorpool_as_vehicle_fuel_changed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VEHICLE_FUEL_CHANGED ? (const motorpool_vehicle_fuel_changed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_vehicle_appearance_changed *motorpool_as_vehicle_appearance_changed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VEHICLE_APPEARANCE_CHANGED ? (const motorpool_vehicle_appearance_changed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_vehicle_gear_changed *motorpool_as_vehicle_gear_changed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VEHICLE_GEAR_CHANGED ? (const motorpool_vehicle_gear_changed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_vehicle_horn_changed *motorpool_as_vehicle_horn_changed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VEHICLE_HORN_CHANGED ? (const motorpool_vehicle_horn_changed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_vehicle_attached *motorpool_as_vehicle_attached(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VEHICLE_ATTACHED ? (const motorpool_vehicle_attached *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_vehicle_detached *motorpool_as_vehicle_detached(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VEHICLE_DETACHED ? (const motorpool_vehicle_detached *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_placed *motorpool_as_placed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_PLACED ? (const motorpool_placed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_viewpoint_changed *motorpool_as_viewpoint_changed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_VIEWPOINT_CHANGED ? (const motorpool_viewpoint_changed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_player_created *motorpool_as_player_created(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_PLAYER_CREATED ? (const motorpool_player_created *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_player_removed *motorpool_as_player_removed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_PLAYER_REMOVED ? (const motorpool_player_removed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_player_prop_changed *motorpool_as_player_prop_changed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_PLAYER_PROP_CHANGED ? (const motorpool_player_prop_changed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_player_stats_changed *motorpool_as_player_stats_changed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_PLAYER_STATS_CHANGED ? (const motorpool_player_stats_changed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_player_phase_changed *motorpool_as_player_phase_changed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_PLAYER_PHASE_CHANGED ? (const motorpool_player_phase_changed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_player_flags_changed *motorpool_as_player_flags_changed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_PLAYER_FLAGS_CHANGED ? (const motorpool_player_flags_changed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_respawning *motorpool_as_respawning(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_RESPAWNING ? (const motorpool_respawning *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_damaged *motorpool_as_damaged(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_DAMAGED ? (const motorpool_damaged *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_hit_confirmed *motorpool_as_hit_confirmed(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_HIT_CONFIRMED ? (const motorpool_hit_confirmed *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_player_damaged *motorpool_as_player_damaged(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_PLAYER_DAMAGED ? (const motorpool_player_damaged *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_shot_traced *motorpool_as_shot_traced(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_SHOT_TRACED ? (const motorpool_shot_traced *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_terrain_mismatch *motorpool_as_terrain_mismatch(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_TERRAIN_MISMATCH ? (const motorpool_terrain_mismatch *)motorpool_result_at(frame, event.offset) : NULL;
}

/** Returns an event's record, or NULL if the event is of another kind. */
static inline const motorpool_disconnected *motorpool_as_disconnected(const motorpool_frame *frame, motorpool_frame_event event) {
    return event.kind == MOTORPOOL_EVENT_DISCONNECTED ? (const motorpool_disconnected *)motorpool_result_at(frame, event.offset) : NULL;
}

/** The game's own test of a cast against its static world. It is given a hit that is all zero, and fills it in if the cast meets something. */
typedef void (*motorpool_sweep)(void *context, const motorpool_cast *cast, motorpool_hit *hit);

/** Returns the message of the calling thread's last call that did not succeed. It lasts until the next such call. */
MOTORPOOL_API const char *motorpool_last_error(void);

/** Returns the name of a status, such as "not_holder". */
MOTORPOOL_API const char *motorpool_status_name(motorpool_status status);

/**
 * Makes a block world with air around it, whose blocks are a size in metres wide. Each cell holds an
 * index into a palette of up to 256 kinds, and starts at 0.
 */
MOTORPOOL_API motorpool_status motorpool_new_block_grid(double size, const motorpool_block_range *extent, const motorpool_block *palette, uint32_t palette_count, const motorpool_block_part *parts, uint32_t parts_count, motorpool_terrain_handle *terrain);

/**
 * Gives cells of a block world their indexes into its palette. They run along X first, then Z, then Y.
 * A frame that runs on another thread meanwhile may see some of the cells changed, and not others.
 */
MOTORPOOL_API motorpool_status motorpool_set_blocks(motorpool_terrain_handle terrain, const motorpool_block_range *cells, const uint8_t *indexes, uint32_t indexes_count);

/**
 * Gives a client the game's own sweep test, for a game that has no terrain to give. It keeps nearby vehicles out
 * of walls and the ground, and stops shots. It is called during motorpool_tick and motorpool_shoot, on their thread. With none, the terrain is used.
 */
MOTORPOOL_API motorpool_status motorpool_set_sweep(motorpool_client_handle client, motorpool_sweep sweep, void *context);

/** Gives what a cast meets in a terrain, whose world has this axis up. */
MOTORPOOL_API motorpool_status motorpool_cast_at_terrain(motorpool_terrain_handle terrain, motorpool_up up, const motorpool_cast *cast, motorpool_hit *hit);

/** Gives where a cast in a vehicle's own frame first meets its hull or a wheel, if it has a model. */
MOTORPOOL_API motorpool_status motorpool_find_model_hit(motorpool_client_handle client, motorpool_vehicle_id vehicle, const motorpool_cast *cast, motorpool_model_hit *model_hit);

/** Makes an empty terrain, for a game that loads its world piece by piece with motorpool_set_chunk. */
MOTORPOOL_API motorpool_status motorpool_new_chunks(motorpool_terrain_handle *terrain);

/**
 * Puts a part in a terrain from motorpool_new_chunks, under a key of the game's choosing, or with part 0 takes it out.
 * Prediction goes on meanwhile. The part must have no chunks of its own.
 */
MOTORPOOL_API motorpool_status motorpool_set_chunk(motorpool_terrain_handle terrain, uint32_t key, motorpool_terrain_handle part);

/**
 * Makes a client, whose first frame has its hello to send. The stand-in is empty, or the JSON
 * of the definition that the server has set as the shape of vehicles without a model.
 */
MOTORPOOL_API motorpool_status motorpool_new_client(const motorpool_config *config, const char *stand_in, motorpool_client_handle *client);

/** Ends a client, and closes its connection if it has one. */
MOTORPOOL_API motorpool_status motorpool_free_client(motorpool_client_handle client);

/** Gives the time to a client with a manual clock, which starts at 0 and never goes back. */
MOTORPOOL_API motorpool_status motorpool_set_time(motorpool_client_handle client, motorpool_instant now);

/**
 * Takes one packet from the server, from either channel, and keeps none of its bytes. A packet that it
 * refuses has changed nothing. If the events are full, run a frame and give it the same packet again.
 */
MOTORPOOL_API motorpool_status motorpool_receive(motorpool_client_handle client, const uint8_t *packet, uint32_t packet_count);

/** Raises the events of streaming in again, for everything in view. It is for a game that has reloaded its world. */
MOTORPOOL_API motorpool_status motorpool_replay(motorpool_client_handle client);

/**
 * Starts to connect a new client to a server at quic://HOST:PORT, wss://HOST or ws://HOST, and does not wait.
 * Its frames then carry the packets. A later frame has motorpool_welcomed or, within 10 s, motorpool_disconnected.
 * The token is empty for a server that asks for none. The certificates are empty to trust the system's, or else PEM text.
 * motorpool_free_client then waits for the server to hear of the end, half a second at most.
 */
MOTORPOOL_API motorpool_status motorpool_connect(motorpool_client_handle client, const char *address, const char *token, const char *certificates);

/**
 * Runs one frame: it applies the controls, advances what is drawn, and gives the events, poses and packets.
 * If the buffer is short, the frame is kept. The next call then only gives that frame, and ignores its controls.
 * `frame` is a buffer of `capacity` bytes, and `size` takes how many the result needs.
 */
MOTORPOOL_API motorpool_status motorpool_tick(motorpool_client_handle client, const motorpool_controls *controls, motorpool_frame *frame, uint32_t capacity, uint32_t *size);

/**
 * Gives the events and packets of a frame, without advancing anything and so without poses.
 * It is for a game that is not drawing, such as a page in a hidden tab. A short buffer is as for motorpool_tick.
 * `frame` is a buffer of `capacity` bytes, and `size` takes how many the result needs.
 */
MOTORPOOL_API motorpool_status motorpool_poll(motorpool_client_handle client, motorpool_frame *frame, uint32_t capacity, uint32_t *size);

/**
 * Gives the model of a vehicle in view, if it has one.
 * `found` is a buffer of `capacity` bytes, and `size` takes how many the result needs.
 */
MOTORPOOL_API motorpool_status motorpool_find_model(motorpool_client_handle client, motorpool_vehicle_id vehicle, motorpool_model *found, uint32_t capacity, uint32_t *size);

/**
 * Gives a player in view, as of now.
 * `found` is a buffer of `capacity` bytes, and `size` takes how many the result needs.
 */
MOTORPOOL_API motorpool_status motorpool_find_player(motorpool_client_handle client, motorpool_player_id player, motorpool_player *found, uint32_t capacity, uint32_t *size);

/** Gives how to show a player as of the last frame, also the local one, if the server sends poses. */
MOTORPOOL_API motorpool_status motorpool_find_drawn_person(motorpool_client_handle client, motorpool_player_id player, motorpool_drawn_person *drawn_person);

/**
 * Gives the players in view, the local one among them, in order of id.
 * `list` is a buffer of `capacity` bytes, and `size` takes how many the result needs.
 */
MOTORPOOL_API motorpool_status motorpool_list_players(motorpool_client_handle client, motorpool_player_ids *list, uint32_t capacity, uint32_t *size);

/** Asks for a seat. The answer is a motorpool_vehicle_seats_changed or a motorpool_refused. A driver is then given the lease, if there is one. */
MOTORPOOL_API motorpool_status motorpool_enter(motorpool_client_handle client, motorpool_vehicle_id vehicle, motorpool_seat seat);

/** Leaves a vehicle. A driver's last pose goes with it. */
MOTORPOOL_API motorpool_status motorpool_exit(motorpool_client_handle client, motorpool_vehicle_id vehicle);

/**
 * Says where the game really has the local player; vehicle 0 is on foot.
 * If the server does not agree within 2 s, the client raises motorpool_unmount.
 */
MOTORPOOL_API motorpool_status motorpool_set_mounted(motorpool_client_handle client, const motorpool_place *place);

/** Succeeds if the server has a remote player in exactly this seat, so that the game may show them there. */
MOTORPOOL_API motorpool_status motorpool_check_occupant(motorpool_client_handle client, motorpool_player_id player, const motorpool_place *place);

/** Gives the controls of a vehicle apart from a frame. motorpool_controls does the same. */
MOTORPOOL_API motorpool_status motorpool_steer(motorpool_client_handle client, const motorpool_steering *steering);

/**
 * Gives a leased vehicle's motion before a frame, for what motorpool_controls has no room for: a second vehicle, or the
 * poses of hitched members. A member that has none trails behind. Call it after a motorpool_vehicle_authority_changed that is local.
 */
MOTORPOOL_API motorpool_status motorpool_drive(motorpool_client_handle client, const motorpool_driving *driving, const motorpool_member_pose *members, uint32_t members_count);

/** Asks to hitch a vehicle to the assembly that the local player drives. The answer is a motorpool_vehicle_attached or a motorpool_refused. */
MOTORPOOL_API motorpool_status motorpool_hitch(motorpool_client_handle client, motorpool_vehicle_id vehicle);

/** Asks to let go of a member of the assembly that the local player drives. The answer is a motorpool_vehicle_detached or a motorpool_refused. */
MOTORPOOL_API motorpool_status motorpool_unhitch(motorpool_client_handle client, motorpool_vehicle_id vehicle);

/** Says that the game's physics has broken the joint of a member, under a root whose lease this client holds. */
MOTORPOOL_API motorpool_status motorpool_report_break(motorpool_client_handle client, motorpool_vehicle_id vehicle);

/** Says which of the engine, lights and siren are on in a vehicle that this client drives. Only news is sent. */
MOTORPOOL_API motorpool_status motorpool_report_electrics(motorpool_client_handle client, motorpool_vehicle_id vehicle, motorpool_vehicle_flags on);

/** Says that the local player opened or closed a door or a window. */
MOTORPOOL_API motorpool_status motorpool_report_opening(motorpool_client_handle client, motorpool_vehicle_id vehicle, const motorpool_opening *opening);

/**
 * Says what damage the game has on a vehicle, in absolute values. Whatever exceeds the server's is
 * reported. If the server turns it down, a motorpool_vehicle_damage_changed that is reverted tells the game to go back.
 */
MOTORPOOL_API motorpool_status motorpool_observe_damage(motorpool_client_handle client, motorpool_vehicle_id vehicle, const motorpool_damage *observed);

/**
 * Gives the local player's pose, for a server that accepts it. On a moving vehicle, give it in that vehicle's
 * frame. In a seat, give the seat's vehicle and the seated stance: then only the heading, the pitch and the bits count.
 */
MOTORPOOL_API motorpool_status motorpool_set_pose(motorpool_client_handle client, const motorpool_person_pose *pose);

/** Gives only the local player's position on foot, in metres. It is sent ten times a second. */
MOTORPOOL_API motorpool_status motorpool_walk(motorpool_client_handle client, const motorpool_vec *position);

/** Takes points of the local player's stamina, which shows at once. */
MOTORPOOL_API motorpool_status motorpool_spend(motorpool_client_handle client, double amount);

/** Says that the local player hit the ground at a downward speed in m/s. The server decides what that costs. */
MOTORPOOL_API motorpool_status motorpool_report_landing(motorpool_client_handle client, double speed);

/** Says that the game has carried out the revive or respawn that it was last told of. */
MOTORPOOL_API motorpool_status motorpool_confirm(motorpool_client_handle client);

/** Copies a message of the game's own into the stream to the server. */
MOTORPOOL_API motorpool_status motorpool_send(motorpool_client_handle client, motorpool_channel channel, const uint8_t *data, uint32_t data_count);

/**
 * Fires along a ray through the world as the last frame drew it, and the next one sends it.
 * The server traces the shot itself, and answers with motorpool_shot_traced or motorpool_refused.
 */
MOTORPOOL_API motorpool_status motorpool_shoot(motorpool_client_handle client, const motorpool_shot_ray *ray, const char *weapon, motorpool_shot *shot);

/**
 * Gives a client the terrain of the local player's bucket, to predict on, and to keep nearby
 * vehicles out of. It must be the server's. With 0, nothing is predicted.
 */
MOTORPOOL_API motorpool_status motorpool_set_terrain(motorpool_client_handle client, motorpool_terrain_handle terrain);

/** Ends a handle. Clients and other terrains that use the terrain keep it. */
MOTORPOOL_API motorpool_status motorpool_free_terrain(motorpool_terrain_handle terrain);

/** Makes level ground without end, at a height in metres. */
MOTORPOOL_API motorpool_status motorpool_new_plane(double height, const motorpool_surface *surface, motorpool_terrain_handle *terrain);

/** Makes water without end or bottom, up to a level in metres. Ground that rises above it is dry. */
MOTORPOOL_API motorpool_status motorpool_new_sea(double level, motorpool_terrain_handle *terrain);

/** Makes a box full of water. */
MOTORPOOL_API motorpool_status motorpool_new_pool(const motorpool_box *box, motorpool_terrain_handle *terrain);

/** Makes terrain of any number of static boxes. */
MOTORPOOL_API motorpool_status motorpool_new_boxes(const motorpool_solid *solids, uint32_t solids_count, motorpool_terrain_handle *terrain);

/**
 * Makes ground that is solid below, from heights in metres, row by row. The cell that starts at each sample
 * has the surface that its index picks. Without indexes all have the first surface, and without surfaces all are tarmac.
 */
MOTORPOOL_API motorpool_status motorpool_new_heightfield(const motorpool_height_grid *grid, const float *heights, uint32_t heights_count, const motorpool_surface *surfaces, uint32_t surfaces_count, const uint16_t *surface_indexes, uint32_t surface_indexes_count, motorpool_terrain_handle *terrain);

/**
 * Makes terrain of triangles that are solid from both sides. Each three coordinates are a vertex in metres, and each
 * three corners are the indexes of a triangle's vertices. Each triangle has a surface as a heightfield's cell does.
 */
MOTORPOOL_API motorpool_status motorpool_new_mesh(const double *coordinates, uint32_t coordinates_count, const uint32_t *corners, uint32_t corners_count, const motorpool_surface *surfaces, uint32_t surfaces_count, const uint16_t *surface_indexes, uint32_t surface_indexes_count, motorpool_terrain_handle *terrain);

/** Makes the terrain that has all of the parts. */
MOTORPOOL_API motorpool_status motorpool_new_union(const motorpool_terrain_handle *parts, uint32_t parts_count, motorpool_terrain_handle *terrain);

/**
 * Makes terrain from the bytes of a file, exactly as `motorpool serve` does, for a world that has Z up.
 * The file's name gives the format: it ends in .obj, .png, .raw, .r16 or .r8.
 */
MOTORPOOL_API motorpool_status motorpool_parse_terrain(const char *name, const uint8_t *data, uint32_t data_count, const motorpool_terrain_options *options, motorpool_terrain_handle *terrain);

/**
 * Gives a vehicle in view. A game removes any vehicle of its own that is absent.
 * `found` is a buffer of `capacity` bytes, and `size` takes how many the result needs.
 */
MOTORPOOL_API motorpool_status motorpool_find_vehicle(motorpool_client_handle client, motorpool_vehicle_id vehicle, motorpool_vehicle *found, uint32_t capacity, uint32_t *size);

/**
 * Gives how to show a vehicle as of the last frame, also one that is parked or that this client drives.
 * `found` is a buffer of `capacity` bytes, and `size` takes how many the result needs.
 */
MOTORPOOL_API motorpool_status motorpool_find_drawn_vehicle(motorpool_client_handle client, motorpool_vehicle_id vehicle, motorpool_drawn_vehicle *found, uint32_t capacity, uint32_t *size);

/** Gives what a vehicle hangs from, if it is a member of an assembly. */
MOTORPOOL_API motorpool_status motorpool_find_attachment(motorpool_client_handle client, motorpool_vehicle_id vehicle, motorpool_attachment *attachment);

/**
 * Gives the vehicles in view, in order of id.
 * `list` is a buffer of `capacity` bytes, and `size` takes how many the result needs.
 */
MOTORPOOL_API motorpool_status motorpool_list_vehicles(motorpool_client_handle client, motorpool_vehicle_ids *list, uint32_t capacity, uint32_t *size);

/**
 * Gives the vehicles of a vehicle's assembly: the root first, and parents before their members.
 * A lone vehicle is an assembly of one, and one that is out of view has none.
 * `list` is a buffer of `capacity` bytes, and `size` takes how many the result needs.
 */
MOTORPOOL_API motorpool_status motorpool_list_assembly(motorpool_client_handle client, motorpool_vehicle_id vehicle, motorpool_vehicle_ids *list, uint32_t capacity, uint32_t *size);

#ifdef __cplusplus
}
#endif

#endif
