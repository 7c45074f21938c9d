package replica

// EventName returns "welcomed".
func (Welcomed) EventName() string { return "welcomed" }

// EventName returns "vehicle_created".
func (Created) EventName() string { return "vehicle_created" }

// EventName returns "vehicle_removed".
func (Removed) EventName() string { return "vehicle_removed" }

// EventName returns "vehicle_trim_changed".
func (TrimChanged) EventName() string { return "vehicle_trim_changed" }

// EventName returns "vehicle_engine_changed".
func (EngineChanged) EventName() string { return "vehicle_engine_changed" }

// EventName returns "vehicle_damage_changed".
func (DamageChanged) EventName() string { return "vehicle_damage_changed" }

// EventName returns "vehicle_exploded".
func (Explosion) EventName() string { return "vehicle_exploded" }

// EventName returns "vehicle_seats_changed".
func (SeatsChanged) EventName() string { return "vehicle_seats_changed" }

// EventName returns "vehicle_authority_changed".
func (AuthorityChanged) EventName() string { return "vehicle_authority_changed" }

// EventName returns "vehicle_gear_changed".
func (GearChanged) EventName() string { return "vehicle_gear_changed" }

// EventName returns "vehicle_horn_changed".
func (HornChanged) EventName() string { return "vehicle_horn_changed" }

// EventName returns "refused".
func (Refused) EventName() string { return "refused" }

// EventName returns "unmount".
func (Unmount) EventName() string { return "unmount" }

// EventName returns "placed".
func (Placed) EventName() string { return "placed" }

// EventName returns "player_created".
func (PlayerCreated) EventName() string { return "player_created" }

// EventName returns "player_removed".
func (PlayerRemoved) EventName() string { return "player_removed" }

// EventName returns "custom".
func (Custom) EventName() string { return "custom" }

// EventName returns "player_stats_changed".
func (StatsChanged) EventName() string { return "player_stats_changed" }

// EventName returns "player_phase_changed".
func (PhaseChanged) EventName() string { return "player_phase_changed" }

// EventName returns "player_flags_changed".
func (LifeFlagsChanged) EventName() string { return "player_flags_changed" }

// EventName returns "respawning".
func (Respawning) EventName() string { return "respawning" }

// EventName returns "damaged".
func (Damaged) EventName() string { return "damaged" }

// EventName returns "hit_confirmed".
func (HitConfirmed) EventName() string { return "hit_confirmed" }

// EventName returns "player_damaged".
func (PlayerDamaged) EventName() string { return "player_damaged" }

// EventName returns "vehicle_prop_changed".
func (PropChanged) EventName() string { return "vehicle_prop_changed" }

// EventName returns "player_prop_changed".
func (PlayerPropChanged) EventName() string { return "player_prop_changed" }

// EventName returns "vehicle_simulation_changed".
func (SimulationChanged) EventName() string { return "vehicle_simulation_changed" }

// EventName returns "viewpoint_changed".
func (ViewpointChanged) EventName() string { return "viewpoint_changed" }

// EventName returns "terrain_mismatch".
func (TerrainMismatch) EventName() string { return "terrain_mismatch" }
