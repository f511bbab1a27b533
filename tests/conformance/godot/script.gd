# The per-frame script of ../script.js, for Godot, whose y axis points down.

var values
var launch
var gravity
var rise_gravity
var hold_frames_left
var is_held = true
var frame = 0


func _init(settings, first_velocity, first_gravity):
	values = settings
	launch = first_velocity
	gravity = first_gravity
	rise_gravity = gravity
	hold_frames_left = values.get("hold_frames", 0)


# Takes the vertical velocity at the start of a frame, and returns [velocity, gravity] for that
# frame.
func update(velocity):
	var speed = -velocity
	if frame == values.get("release_frame", -1):
		is_held = false
		hold_frames_left = 0
		if speed > 0:
			speed = min(speed * values.get("cut_multiplier", 1), values.get("cut_speed", INF))
			rise_gravity = values.get("cut_gravity", gravity)
	if frame == values.get("events.0.frame", -1):
		if speed <= 0:
			rise_gravity = gravity
		speed = -values["events.0.velocity"]
		hold_frames_left = 0
		if values.get("events.0.press", false):
			is_held = true
			rise_gravity = gravity
	frame += 1
	hold_frames_left -= 1
	if hold_frames_left >= 0:
		return [launch, 0.0]
	speed = max(speed, -values.get("max_fall_speed", INF))
	var is_rising = speed > values.get("rising_above", 0)
	if not is_rising:
		rise_gravity = gravity
	var frame_gravity = rise_gravity if is_rising else values.get("fall_gravity", gravity)
	if is_held and abs(speed) < values.get("hang_speed", 0):
		frame_gravity *= values.hang_multiplier
	return [-speed, frame_gravity]
