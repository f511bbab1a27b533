# A kinematic character. On each frame it adds gravity, jumps if it has not yet, and then moves.
extends KinematicBody2D

var gravity = 0.0
var velocity = Vector2()
var has_jumped = false
var feel
onready var jump_velocity = velocity.y


func _physics_process(delta):
	velocity.y += gravity * delta
	if not has_jumped:
		has_jumped = true
		velocity.y = jump_velocity
	var motion = feel.update(velocity.y)
	velocity.y = motion[0]
	gravity = motion[1]
	velocity = move_and_slide(velocity, Vector2.UP)
