# Runs the generated scripts 0.gd, 1.gd and so on, each on the lines of its own file.
# ../bounce.test.js describes those lines.
extends SceneTree


func _initialize():
	var file = File.new()
	var index = 0
	while file.open("res://%d.txt" % index, File.READ) == OK:
		var script = load("res://%d.gd" % index)
		var has_depth = "Vector3" in script.source_code
		for line in file.get_as_text().split("\n", false):
			var n = []
			for word in line.split(" "):
				n.append(float(word))
			var start = Vector3(n[0], n[1], n[2]) if has_depth else Vector2(n[0], n[1])
			var target = Vector3(n[3], n[4], n[5]) if has_depth else Vector2(n[3], n[4])
			var result = script.bounce(start, target, n[6])
			var at = result.position
			print("> %.9f %.9f %.9f %d" % [at.x, at.y, at.z if has_depth else 0.0, int(result.is_done)])
		file.close()
		index += 1


func _iteration(_delta):
	quit()
