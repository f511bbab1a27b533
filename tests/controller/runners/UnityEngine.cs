// Stubs for the members of Unity's scripting API that the engine adapters use, so that the adapters
// can be compiled without Unity. Nothing here does anything.
using System;

namespace UnityEngine
{
    public sealed class GameObject { public int layer { get; set; } }
    public class Component
    {
        public GameObject gameObject { get; }
        public T GetComponent<T>() => default(T);
    }
    public class MonoBehaviour : Component { }
    public sealed class RequireComponent : Attribute { public RequireComponent(Type type) { } }
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public static Vector2 zero { get; }
        public static Vector2 down { get; }
        public static Vector2 operator +(Vector2 a, Vector2 b) => a;
        public static Vector2 operator /(Vector2 a, float d) => a;
        public static implicit operator Vector2(Vector3 v) => zero;
    }
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator *(Vector3 a, float d) => a;
    }
    public struct Bounds
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; }
    }
    public static class Mathf
    {
        public const float Deg2Rad = 0.017453292f;
        public static float Abs(float f) => 0;
        public static float Clamp(float value, float min, float max) => 0;
        public static float Tan(float f) => 0;
    }
    public static class Time
    {
        public static float deltaTime { get; }
        public static float fixedDeltaTime { get; set; }
    }
#if !ENABLE_INPUT_SYSTEM
    public static class Input
    {
        public static float GetAxisRaw(string axisName) => 0;
        public static bool GetButton(string buttonName) => false;
    }
#endif

    [Flags] public enum CollisionFlags { None = 0, Sides = 1, Above = 2, Below = 4 }
    public class CharacterController : Component
    {
        public float skinWidth { get; set; }
        public float minMoveDistance { get; set; }
        public float slopeLimit { get; set; }
        public CollisionFlags Move(Vector3 motion) => 0;
    }

    public enum CollisionDetectionMode2D { Discrete, Continuous }
    public struct LayerMask { public static implicit operator LayerMask(int mask) => new LayerMask(); }
    public struct ContactFilter2D
    {
        public bool useOutsideNormalAngle;
        public void SetLayerMask(LayerMask layerMask) { }
        public void SetNormalAngle(float minNormalAngle, float maxNormalAngle) { }
    }
    public class Collider2D : Component { public Bounds bounds { get; } }
    public struct RaycastHit2D
    {
        public float distance { get; set; }
        public Vector2 normal { get; set; }
        public Rigidbody2D rigidbody { get; }
    }
    public static class Physics2D
    {
        public static float defaultContactOffset { get; set; }
        public static int GetLayerCollisionMask(int layer) => 0;
        public static int BoxCast(Vector2 origin, Vector2 size, float angle, Vector2 direction,
            ContactFilter2D contactFilter, RaycastHit2D[] results, float distance) => 0;
    }
    public sealed class PhysicsMaterial2D
    {
        public float bounciness { get; set; }
        public float friction { get; set; }
    }
    public sealed class Rigidbody2D : Component
    {
        public CollisionDetectionMode2D collisionDetectionMode { get; set; }
        public bool freezeRotation { get; set; }
        public float gravityScale { get; set; }
        public PhysicsMaterial2D sharedMaterial { get; set; }
#if UNITY_6000_0_OR_NEWER
        public float linearDamping { get; set; }
        public Vector2 linearVelocity { get; set; }
#else
        public float drag { get; set; }
        public Vector2 velocity { get; set; }
#endif
        public bool IsTouching(ContactFilter2D contactFilter) => false;
    }
}

#if ENABLE_INPUT_SYSTEM
namespace UnityEngine.InputSystem
{
    public class ButtonControl
    {
        public bool isPressed { get; }
        public float ReadValue() => 0;
    }
    public class StickControl { public Vector2 ReadValue() => Vector2.zero; }
    public class Keyboard
    {
        public static Keyboard current { get; }
        public ButtonControl downArrowKey { get; }
        public ButtonControl leftArrowKey { get; }
        public ButtonControl rightArrowKey { get; }
        public ButtonControl spaceKey { get; }
        public ButtonControl upArrowKey { get; }
    }
    public class Gamepad
    {
        public static Gamepad current { get; }
        public ButtonControl buttonSouth { get; }
        public StickControl leftStick { get; }
    }
}
#endif
