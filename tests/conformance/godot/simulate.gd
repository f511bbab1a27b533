# Simulates the body that job.json describes, and prints "> x y vy" for each physics frame.
extends SceneTree

var job
var body
var feel
var frame = 0


func _initialize():
	var file = File.new()
	file.open("res://job.json", File.READ)
	job = parse_json(file.get_as_text())

	body = RigidBody2D.new() if job.rigid else load("res://player.gd").new()
	body.set_indexed(velocity_name() + ":x", job.horizontal_speed)
	var shape = CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	body.add_child(shape)
	for name in job.settings:
		if not apply_setting(name, job.settings[name]):
			printerr("unknown setting ", name)
			OS.exit_code = 1
	var gravity = ProjectSettings.get("physics/2d/default_gravity") if job.rigid else body.gravity
	feel = load("res://script.gd").new(job.feel, body.get(velocity_name()).y, gravity)
	if not job.rigid:
		body.feel = feel
	root.add_child(body)
	print("> %d.%d.%d" % [Engine.get_version_info().major, Engine.get_version_info().minor,
			Engine.get_version_info().patch])


func velocity_name():
	return "linear_velocity" if job.rigid else "velocity"


# Applies a setting to the body, and returns whether its name is known. A name with a slash is a
# project setting, which project.godot has already applied. Godot knows such a setting if it has a
# default to revert to.
func apply_setting(name, value):
	if "/" in name:
		return ProjectSettings.property_get_revert(name) != null
	var path = name.replace(".", ":")
	if body.get_indexed(path) == null:
		return false
	body.set_indexed(path, value)
	return true


# Godot calls this before the nodes' _physics_process and before the physics step of the same frame.
func _iteration(delta):
	if frame >= job.frames:
		quit()
		return
	var vy = body.get(velocity_name()).y
	if not job.rigid and frame > 0:
		vy += body.gravity * delta # This is the velocity that the next move will use.
	print("> %.12f %.12f %.12f" % [body.position.x, body.position.y, vy])
	if job.rigid and job.feel:
		var motion = feel.update(vy)
		body.linear_velocity.y = motion[0]
		body.gravity_scale = motion[1] / feel.gravity
	frame += 1
