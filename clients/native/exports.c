// Code generated from clients/internal/flat by go generate. DO NOT EDIT.

#define MOTORPOOL_BUILDING
#include "motorpool.h"

#include <string.h>

#include "_cgo_export.h"
#include "runtime.h"

static _Thread_local char last_error[MESSAGE_SIZE];

static uint32_t length_of(const char *text) { return text == NULL ? 0 : (uint32_t)strlen(text); }

const char *motorpool_last_error(void) { return last_error; }

const char *motorpool_status_name(motorpool_status status) {
    switch (status) {
    case MOTORPOOL_STATUS_OK: return "ok";
    case MOTORPOOL_STATUS_ABSENT: return "absent";
    case MOTORPOOL_STATUS_STALE_HANDLE: return "stale_handle";
    case MOTORPOOL_STATUS_NULL_POINTER: return "null_pointer";
    case MOTORPOOL_STATUS_SHORT_BUFFER: return "short_buffer";
    case MOTORPOOL_STATUS_BUSY: return "busy";
    case MOTORPOOL_STATUS_INTERNAL: return "internal";
    case MOTORPOOL_STATUS_UNKNOWN: return "unknown";
    case MOTORPOOL_STATUS_NOT_FINITE: return "not_finite";
    case MOTORPOOL_STATUS_OUT_OF_RANGE: return "out_of_range";
    case MOTORPOOL_STATUS_BAD_ROTATION: return "bad_rotation";
    case MOTORPOOL_STATUS_INVALID: return "invalid";
    case MOTORPOOL_STATUS_UNKNOWN_NAME: return "unknown_name";
    case MOTORPOOL_STATUS_IN_CALLBACK: return "in_callback";
    case MOTORPOOL_STATUS_EVENTS_FULL: return "events_full";
    case MOTORPOOL_STATUS_LIMIT_REACHED: return "limit_reached";
    case MOTORPOOL_STATUS_UNKNOWN_PLAYER: return "unknown_player";
    case MOTORPOOL_STATUS_UNKNOWN_VEHICLE: return "unknown_vehicle";
    case MOTORPOOL_STATUS_ALREADY_JOINED: return "already_joined";
    case MOTORPOOL_STATUS_DUPLICATE_KEY: return "duplicate_key";
    case MOTORPOOL_STATUS_NOT_OWNER: return "not_owner";
    case MOTORPOOL_STATUS_OWNER_CLOSED: return "owner_closed";
    case MOTORPOOL_STATUS_WRONG_BUCKET: return "wrong_bucket";
    case MOTORPOOL_STATUS_TOO_FAR: return "too_far";
    case MOTORPOOL_STATUS_DEAD: return "dead";
    case MOTORPOOL_STATUS_VETOED: return "vetoed";
    case MOTORPOOL_STATUS_DISABLED: return "disabled";
    case MOTORPOOL_STATUS_NO_SUCH_SEAT: return "no_such_seat";
    case MOTORPOOL_STATUS_SEAT_TAKEN: return "seat_taken";
    case MOTORPOOL_STATUS_LOCKED: return "locked";
    case MOTORPOOL_STATUS_DESTROYED: return "destroyed";
    case MOTORPOOL_STATUS_LOCKED_IN: return "locked_in";
    case MOTORPOOL_STATUS_OCCUPIED: return "occupied";
    case MOTORPOOL_STATUS_NOT_SEATED: return "not_seated";
    case MOTORPOOL_STATUS_SEATED: return "seated";
    case MOTORPOOL_STATUS_OCCUPANCY_MISMATCH: return "occupancy_mismatch";
    case MOTORPOOL_STATUS_NOT_DRIVER: return "not_driver";
    case MOTORPOOL_STATUS_NOT_HOLDER: return "not_holder";
    case MOTORPOOL_STATUS_WRONG_MODE: return "wrong_mode";
    case MOTORPOOL_STATUS_NOT_VIEWER: return "not_viewer";
    case MOTORPOOL_STATUS_STALE_EPOCH: return "stale_epoch";
    case MOTORPOOL_STATUS_STALE_TICK: return "stale_tick";
    case MOTORPOOL_STATUS_CLOCK_AHEAD: return "clock_ahead";
    case MOTORPOOL_STATUS_TOO_FAST: return "too_fast";
    case MOTORPOOL_STATUS_IMPLAUSIBLE_JUMP: return "implausible_jump";
    case MOTORPOOL_STATUS_INVULNERABLE: return "invulnerable";
    case MOTORPOOL_STATUS_MALFORMED: return "malformed";
    case MOTORPOOL_STATUS_TOO_LARGE: return "too_large";
    case MOTORPOOL_STATUS_RATE_LIMITED: return "rate_limited";
    case MOTORPOOL_STATUS_VERSION_MISMATCH: return "version_mismatch";
    case MOTORPOOL_STATUS_HELLO_REQUIRED: return "hello_required";
    case MOTORPOOL_STATUS_TOO_SLOW: return "too_slow";
    case MOTORPOOL_STATUS_ATTACHED: return "attached";
    case MOTORPOOL_STATUS_NOT_ATTACHED: return "not_attached";
    case MOTORPOOL_STATUS_CYCLE: return "cycle";
    case MOTORPOOL_STATUS_NOT_HITCHABLE: return "not_hitchable";
    case MOTORPOOL_STATUS_HITCH_OPEN: return "hitch_open";
    case MOTORPOOL_STATUS_NEGATIVE: return "negative";
    case MOTORPOOL_STATUS_NOT_DEAD: return "not_dead";
    case MOTORPOOL_STATUS_NOT_PENDING: return "not_pending";
    case MOTORPOOL_STATUS_TRANSITION_IN_PROGRESS: return "transition_in_progress";
    case MOTORPOOL_STATUS_STALE_LIFE: return "stale_life";
    case MOTORPOOL_STATUS_STALE_SEQUENCE: return "stale_sequence";
    case MOTORPOOL_STATUS_STALE_REVISION: return "stale_revision";
    case MOTORPOOL_STATUS_RECOVERING: return "recovering";
    case MOTORPOOL_STATUS_GOD_MODE: return "god_mode";
    case MOTORPOOL_STATUS_FRIENDLY_FIRE: return "friendly_fire";
    case MOTORPOOL_STATUS_FALL_SHIELD: return "fall_shield";
    case MOTORPOOL_STATUS_GUEST: return "guest";
    case MOTORPOOL_STATUS_FROZEN: return "frozen";
    default: return "unknown";
    }
}

motorpool_status motorpool_new_block_grid(double size, const motorpool_block_range *extent, const motorpool_block *palette, uint32_t palette_count, const motorpool_block_part *parts, uint32_t parts_count, motorpool_terrain_handle *terrain) {
    float_mode game_mode = enter_go();
    motorpool_status status = goNewBlockGrid(size, (void *)extent, (void *)palette, palette_count, (void *)parts, parts_count, terrain, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_set_blocks(motorpool_terrain_handle terrain, const motorpool_block_range *cells, const uint8_t *indexes, uint32_t indexes_count) {
    float_mode game_mode = enter_go();
    motorpool_status status = goSetBlocks(terrain, (void *)cells, (void *)indexes, indexes_count, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_set_sweep(motorpool_client_handle client, motorpool_sweep sweep, void *context) {
    float_mode game_mode = enter_go();
    motorpool_status status = goSetSweep(client, (void *)sweep, context, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_cast_at_terrain(motorpool_terrain_handle terrain, motorpool_up up, const motorpool_cast *cast, motorpool_hit *hit) {
    float_mode game_mode = enter_go();
    motorpool_status status = goCastAtTerrain(terrain, up, (void *)cast, hit, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_find_model_hit(motorpool_client_handle client, motorpool_vehicle_id vehicle, const motorpool_cast *cast, motorpool_model_hit *model_hit) {
    float_mode game_mode = enter_go();
    motorpool_status status = goFindModelHit(client, vehicle, (void *)cast, model_hit, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_new_chunks(motorpool_terrain_handle *terrain) {
    float_mode game_mode = enter_go();
    motorpool_status status = goNewChunks(terrain, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_set_chunk(motorpool_terrain_handle terrain, uint32_t key, motorpool_terrain_handle part) {
    float_mode game_mode = enter_go();
    motorpool_status status = goSetChunk(terrain, key, part, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_new_client(const motorpool_config *config, const char *stand_in, motorpool_client_handle *client) {
    float_mode game_mode = enter_go();
    motorpool_status status = goNewClient((void *)config, (void *)stand_in, length_of(stand_in), client, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_free_client(motorpool_client_handle client) {
    float_mode game_mode = enter_go();
    motorpool_status status = goFreeClient(client, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_set_time(motorpool_client_handle client, motorpool_instant now) {
    float_mode game_mode = enter_go();
    motorpool_status status = goSetTime(client, now, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_receive(motorpool_client_handle client, const uint8_t *packet, uint32_t packet_count) {
    float_mode game_mode = enter_go();
    motorpool_status status = goReceive(client, (void *)packet, packet_count, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_replay(motorpool_client_handle client) {
    float_mode game_mode = enter_go();
    motorpool_status status = goReplay(client, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_connect(motorpool_client_handle client, const char *address, const char *token, const char *certificates) {
    float_mode game_mode = enter_go();
    motorpool_status status = goConnect(client, (void *)address, length_of(address), (void *)token, length_of(token), (void *)certificates, length_of(certificates), last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_tick(motorpool_client_handle client, const motorpool_controls *controls, motorpool_frame *frame, uint32_t capacity, uint32_t *size) {
    float_mode game_mode = enter_go();
    motorpool_status status = goTick(client, (void *)controls, frame, capacity, size, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_poll(motorpool_client_handle client, motorpool_frame *frame, uint32_t capacity, uint32_t *size) {
    float_mode game_mode = enter_go();
    motorpool_status status = goPoll(client, frame, capacity, size, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_find_model(motorpool_client_handle client, motorpool_vehicle_id vehicle, motorpool_model *found, uint32_t capacity, uint32_t *size) {
    float_mode game_mode = enter_go();
    motorpool_status status = goFindModel(client, vehicle, found, capacity, size, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_find_player(motorpool_client_handle client, motorpool_player_id player, motorpool_player *found, uint32_t capacity, uint32_t *size) {
    float_mode game_mode = enter_go();
    motorpool_status status = goFindPlayer(client, player, found, capacity, size, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_find_drawn_person(motorpool_client_handle client, motorpool_player_id player, motorpool_drawn_person *drawn_person) {
    float_mode game_mode = enter_go();
    motorpool_status status = goFindDrawnPerson(client, player, drawn_person, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_list_players(motorpool_client_handle client, motorpool_player_ids *list, uint32_t capacity, uint32_t *size) {
    float_mode game_mode = enter_go();
    motorpool_status status = goListPlayers(client, list, capacity, size, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_enter(motorpool_client_handle client, motorpool_vehicle_id vehicle, motorpool_seat seat) {
    float_mode game_mode = enter_go();
    motorpool_status status = goEnter(client, vehicle, seat, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_exit(motorpool_client_handle client, motorpool_vehicle_id vehicle) {
    float_mode game_mode = enter_go();
    motorpool_status status = goExit(client, vehicle, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_set_mounted(motorpool_client_handle client, const motorpool_place *place) {
    float_mode game_mode = enter_go();
    motorpool_status status = goSetMounted(client, (void *)place, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_check_occupant(motorpool_client_handle client, motorpool_player_id player, const motorpool_place *place) {
    float_mode game_mode = enter_go();
    motorpool_status status = goCheckOccupant(client, player, (void *)place, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_steer(motorpool_client_handle client, const motorpool_steering *steering) {
    float_mode game_mode = enter_go();
    motorpool_status status = goSteer(client, (void *)steering, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_drive(motorpool_client_handle client, const motorpool_driving *driving, const motorpool_member_pose *members, uint32_t members_count) {
    float_mode game_mode = enter_go();
    motorpool_status status = goDrive(client, (void *)driving, (void *)members, members_count, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_hitch(motorpool_client_handle client, motorpool_vehicle_id vehicle) {
    float_mode game_mode = enter_go();
    motorpool_status status = goHitch(client, vehicle, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_unhitch(motorpool_client_handle client, motorpool_vehicle_id vehicle) {
    float_mode game_mode = enter_go();
    motorpool_status status = goUnhitch(client, vehicle, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_report_break(motorpool_client_handle client, motorpool_vehicle_id vehicle) {
    float_mode game_mode = enter_go();
    motorpool_status status = goReportBreak(client, vehicle, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_report_electrics(motorpool_client_handle client, motorpool_vehicle_id vehicle, motorpool_vehicle_flags on) {
    float_mode game_mode = enter_go();
    motorpool_status status = goReportElectrics(client, vehicle, on, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_report_opening(motorpool_client_handle client, motorpool_vehicle_id vehicle, const motorpool_opening *opening) {
    float_mode game_mode = enter_go();
    motorpool_status status = goReportOpening(client, vehicle, (void *)opening, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_observe_damage(motorpool_client_handle client, motorpool_vehicle_id vehicle, const motorpool_damage *observed) {
    float_mode game_mode = enter_go();
    motorpool_status status = goObserveDamage(client, vehicle, (void *)observed, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_set_pose(motorpool_client_handle client, const motorpool_person_pose *pose) {
    float_mode game_mode = enter_go();
    motorpool_status status = goSetPose(client, (void *)pose, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_walk(motorpool_client_handle client, const motorpool_vec *position) {
    float_mode game_mode = enter_go();
    motorpool_status status = goWalk(client, (void *)position, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_spend(motorpool_client_handle client, double amount) {
    float_mode game_mode = enter_go();
    motorpool_status status = goSpend(client, amount, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_report_landing(motorpool_client_handle client, double speed) {
    float_mode game_mode = enter_go();
    motorpool_status status = goReportLanding(client, speed, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_confirm(motorpool_client_handle client) {
    float_mode game_mode = enter_go();
    motorpool_status status = goConfirm(client, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_send(motorpool_client_handle client, motorpool_channel channel, const uint8_t *data, uint32_t data_count) {
    float_mode game_mode = enter_go();
    motorpool_status status = goSend(client, channel, (void *)data, data_count, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_shoot(motorpool_client_handle client, const motorpool_shot_ray *ray, const char *weapon, motorpool_shot *shot) {
    float_mode game_mode = enter_go();
    motorpool_status status = goShoot(client, (void *)ray, (void *)weapon, length_of(weapon), shot, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_set_terrain(motorpool_client_handle client, motorpool_terrain_handle terrain) {
    float_mode game_mode = enter_go();
    motorpool_status status = goSetTerrain(client, terrain, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_free_terrain(motorpool_terrain_handle terrain) {
    float_mode game_mode = enter_go();
    motorpool_status status = goFreeTerrain(terrain, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_new_plane(double height, const motorpool_surface *surface, motorpool_terrain_handle *terrain) {
    float_mode game_mode = enter_go();
    motorpool_status status = goNewPlane(height, (void *)surface, terrain, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_new_sea(double level, motorpool_terrain_handle *terrain) {
    float_mode game_mode = enter_go();
    motorpool_status status = goNewSea(level, terrain, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_new_pool(const motorpool_box *box, motorpool_terrain_handle *terrain) {
    float_mode game_mode = enter_go();
    motorpool_status status = goNewPool((void *)box, terrain, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_new_boxes(const motorpool_solid *solids, uint32_t solids_count, motorpool_terrain_handle *terrain) {
    float_mode game_mode = enter_go();
    motorpool_status status = goNewBoxes((void *)solids, solids_count, terrain, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_new_heightfield(const motorpool_height_grid *grid, const float *heights, uint32_t heights_count, const motorpool_surface *surfaces, uint32_t surfaces_count, const uint16_t *surface_indexes, uint32_t surface_indexes_count, motorpool_terrain_handle *terrain) {
    float_mode game_mode = enter_go();
    motorpool_status status = goNewHeightfield((void *)grid, (void *)heights, heights_count, (void *)surfaces, surfaces_count, (void *)surface_indexes, surface_indexes_count, terrain, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_new_mesh(const double *coordinates, uint32_t coordinates_count, const uint32_t *corners, uint32_t corners_count, const motorpool_surface *surfaces, uint32_t surfaces_count, const uint16_t *surface_indexes, uint32_t surface_indexes_count, motorpool_terrain_handle *terrain) {
    float_mode game_mode = enter_go();
    motorpool_status status = goNewMesh((void *)coordinates, coordinates_count, (void *)corners, corners_count, (void *)surfaces, surfaces_count, (void *)surface_indexes, surface_indexes_count, terrain, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_new_union(const motorpool_terrain_handle *parts, uint32_t parts_count, motorpool_terrain_handle *terrain) {
    float_mode game_mode = enter_go();
    motorpool_status status = goNewUnion((void *)parts, parts_count, terrain, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_parse_terrain(const char *name, const uint8_t *data, uint32_t data_count, const motorpool_terrain_options *options, motorpool_terrain_handle *terrain) {
    float_mode game_mode = enter_go();
    motorpool_status status = goParseTerrain((void *)name, length_of(name), (void *)data, data_count, (void *)options, terrain, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_find_vehicle(motorpool_client_handle client, motorpool_vehicle_id vehicle, motorpool_vehicle *found, uint32_t capacity, uint32_t *size) {
    float_mode game_mode = enter_go();
    motorpool_status status = goFindVehicle(client, vehicle, found, capacity, size, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_find_drawn_vehicle(motorpool_client_handle client, motorpool_vehicle_id vehicle, motorpool_drawn_vehicle *found, uint32_t capacity, uint32_t *size) {
    float_mode game_mode = enter_go();
    motorpool_status status = goFindDrawnVehicle(client, vehicle, found, capacity, size, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_find_attachment(motorpool_client_handle client, motorpool_vehicle_id vehicle, motorpool_attachment *attachment) {
    float_mode game_mode = enter_go();
    motorpool_status status = goFindAttachment(client, vehicle, attachment, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_list_vehicles(motorpool_client_handle client, motorpool_vehicle_ids *list, uint32_t capacity, uint32_t *size) {
    float_mode game_mode = enter_go();
    motorpool_status status = goListVehicles(client, list, capacity, size, last_error);
    leave_go(game_mode);
    return status;
}

motorpool_status motorpool_list_assembly(motorpool_client_handle client, motorpool_vehicle_id vehicle, motorpool_vehicle_ids *list, uint32_t capacity, uint32_t *size) {
    float_mode game_mode = enter_go();
    motorpool_status status = goListAssembly(client, vehicle, list, capacity, size, last_error);
    leave_go(game_mode);
    return status;
}
