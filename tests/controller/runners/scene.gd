# Plays job.json with player.gd among real bodies, and prints "> x y" for each physics frame.
extends SceneTree

const ACTIONS = {
	"left": "ui_left", "right": "ui_right", "up": "ui_up", "down": "ui_down", "jump": "ui_accept",
	"dash": "dash",
}

var job
var player
var frame = 0


func add_solid(body, box):
	var shape = CollisionShape2D.new()
	if box.has("points"):
		var points = PoolVector2Array()
		for point in box.points:
			points.append(Vector2(point[0], point[1]))
		shape.shape = ConvexPolygonShape2D.new()
		shape.shape.set_point_cloud(points)
	else:
		shape.shape = RectangleShape2D.new()
		shape.shape.extents = Vector2(box.width, box.height) / 2
		body.position = Vector2(box.x, box.y) + shape.shape.extents
	shape.one_way_collision = box.has("one_way")
	body.add_child(shape)
	root.add_child(body)


func _initialize():
	var file = File.new()
	file.open("res://job.json", File.READ)
	job = parse_json(file.get_as_text())
	Engine.iterations_per_second = job.fps
	InputMap.add_action("dash")
	for solid in job.solids:
		add_solid(StaticBody2D.new(), solid)
	player = load("res://player.gd").new()
	add_solid(player, job.body)


func _iteration(_delta):
	if frame >= job.keys.size():
		quit()
		return
	var feet = player.position + Vector2(0, job.body.height / 2)
	print("> %.6f %.6f" % [feet.x, feet.y])
	if job.has("ladder"):
		var box = job.ladder
		player.on_ladder = Rect2(box.x, box.y, box.width, box.height).has_point(feet)
	for key in ACTIONS:
		if key in job.keys[frame]:
			Input.action_press(ACTIONS[key])
		else:
			Input.action_release(ACTIONS[key])
	frame += 1
