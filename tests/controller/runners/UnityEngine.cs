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
        public bool TryGetComponent<T>(out T component) { component = default(T); return false; }
    }
    public class MonoBehaviour : Component { }
    public sealed class RequireComponent : Attribute { public RequireComponent(Type type) { } }
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public static Vector2 zero { get; }
        public static Vector2 down { get; }
        public static Vector2 up { get; }
        public static Vector2 right { get; }
        public static Vector2 operator *(Vector2 a, float d) => a;
        public static Vector2 operator +(Vector2 a, Vector2 b) => a;
        public static Vector2 operator /(Vector2 a, float d) => a;
        public static implicit operator Vector2(Vector3 v) => zero;
    }
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator *(Vector3 a, float d) => a;
        public static Vector3 operator +(Vector3 a, Vector3 b) => a;
        public static Vector3 zero { get; }
        public static Vector3 one { get; }
        public static Vector3 up { get; }
        public static Vector3 down { get; }
        public static Vector3 right { get; }
    }
    public struct Quaternion { public static Quaternion identity { get; } }
    public struct Bounds
    {
        public Vector3 center { get; set; }
        public Vector3 max { get; set; }
        public Vector3 size { get; set; }
    }
    public static class Mathf
    {
        public const float Deg2Rad = 0.017453292f;
        public static float Abs(float f) => 0;
        public static float Clamp(float value, float min, float max) => 0;
        public static float Cos(float f) => 0;
        public static float Tan(float f) => 0;
    }
    public static class Time
    {
        public static float deltaTime { get; }
        public static float fixedDeltaTime { get; set; }
    }
#if !ENABLE_INPUT_SYSTEM
    public enum KeyCode { LeftShift }
    public static class Input
    {
        public static float GetAxisRaw(string axisName) => 0;
        public static bool GetButton(string buttonName) => false;
        public static bool GetKey(KeyCode key) => false;
    }
#endif

    [Flags] public enum CollisionFlags { None = 0, Sides = 1, Above = 2, Below = 4 }
    public class Collider : Component { public Bounds bounds { get; } }
    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }
    public struct RaycastHit
    {
        public Collider collider { get; }
        public float distance { get; set; }
        public Vector3 normal { get; set; }
    }
    public static class Physics
    {
        public const int DefaultRaycastLayers = ~4;
        public static RaycastHit[] BoxCastAll(Vector3 center, Vector3 halfExtents,
            Vector3 direction, Quaternion orientation, float maxDistance, int layerMask,
            QueryTriggerInteraction queryTriggerInteraction) => null;
        public static Collider[] OverlapBox(Vector3 center, Vector3 halfExtents,
            Quaternion orientation, int layerMask) => null;
        public static void IgnoreCollision(Collider collider1, Collider collider2, bool ignore) { }
    }
    public class CharacterController : Collider
    {
        public float height { get; set; }
        public float radius { get; set; }
        public float skinWidth { get; set; }
        public float minMoveDistance { get; set; }
        public float slopeLimit { get; set; }
        public CollisionFlags Move(Vector3 motion) => 0;
    }

    public enum CollisionDetectionMode2D { Discrete, Continuous }
    public struct LayerMask
    {
        public int value { get; set; }
        public static implicit operator LayerMask(int mask) => new LayerMask();
        public static implicit operator int(LayerMask mask) => 0;
    }
    public struct ContactFilter2D
    {
        public bool useNormalAngle, useOutsideNormalAngle;
        public void SetLayerMask(LayerMask layerMask) { }
        public void SetNormalAngle(float minNormalAngle, float maxNormalAngle) { }
    }
    public struct ColliderDistance2D { public float distance { get; set; } }
    public class Collider2D : Component
    {
        public Bounds bounds { get; }
        public bool usedByEffector { get; set; }
        public ColliderDistance2D Distance(Collider2D collider) => new ColliderDistance2D();
    }
    public class PlatformEffector2D : Component { public bool useOneWay { get; set; } }
    public struct RaycastHit2D
    {
        public float distance { get; set; }
        public Vector2 normal { get; set; }
        public Rigidbody2D rigidbody { get; }
        public Collider2D collider { get; }
    }
    public static class Physics2D
    {
        public static float defaultContactOffset { get; set; }
        public static int GetLayerCollisionMask(int layer) => 0;
        public static void IgnoreCollision(Collider2D collider1, Collider2D collider2,
            bool ignore) { }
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
        public ButtonControl leftShiftKey { get; }
        public ButtonControl rightArrowKey { get; }
        public ButtonControl spaceKey { get; }
        public ButtonControl upArrowKey { get; }
    }
    public class Gamepad
    {
        public static Gamepad current { get; }
        public ButtonControl buttonSouth { get; }
        public ButtonControl buttonWest { get; }
        public StickControl leftStick { get; }
    }
}
#endif
