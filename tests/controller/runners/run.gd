# Runs script.txt, which is in the format that ../languages.js describes.
extends SceneTree


func _initialize():
	var file = File.new()
	file.open("res://script.txt", File.READ)
	var hero
	for line in file.get_as_text().split("\n", false):
		var n = line.split(" ")
		if n[0] == "0":
			hero = load("res://%s.gd" % n[1]).new()
		elif n[0] == "1":
			hero.launch(float(n[1]))
		else:
			# Godot ignores a property that the controller does not have.
			hero.set("dash", n[9] == "1")
			hero.set("on_one_way", n[10] == "1")
			hero.set("wall_top", float(n[11]))
			hero.set("one_way_top", float(n[12]))
			var velocity = hero.step(float(n[1]), float(n[2]), n[3] == "1", n[4] == "1", n[5] == "1",
					int(n[6]), float(n[7]), n[8] == "1")
			print("> %.9f %.9f %d %d %d" % [velocity.x, velocity.y, int(hero.just_jumped),
					int(hero.just_landed), 1 if hero.get("just_dropped") else 0])


func _iteration(_delta):
	quit()
