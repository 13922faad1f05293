// Soft dots and streaks that face the eye: particles and stars.

uniform mat4 world_to_clip;
uniform vec4 pixel_size; // x: a pixel's width at a distance of one metre.

between vec2 offset;
flat between vec4 shade;

#ifdef VERTEX
in vec2 corner;
in vec3 center; // Relative to the eye.
in float radius;
in vec3 streak;
in vec4 color;

void main() {
    float range = length(center);
    vec3 sight = center / range;
    vec3 across = cross(sight, streak);
    if (dot(across, across) < 1e-10) across = cross(sight, abs(sight.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0));
    across = normalize(across);
    // A dot smaller than a pixel would flicker, so it grows dimmer instead.
    float shown = max(radius, range * pixel_size.x * 1.3);
    vec3 place = center + (cross(across, sight) * shown + streak / 2.0) * corner.x + across * shown * corner.y;
    offset = corner;
    shade = color / 255.0 * (radius / shown);
    gl_Position = world_to_clip * vec4(place, 1.0);
}
#endif

#ifdef FRAGMENT
out vec4 pixel;

void main() {
    float inside = max(1.0 - dot(offset, offset), 0.0);
    pixel = shade * inside * inside * (3.0 - 2.0 * inside);
}
#endif
