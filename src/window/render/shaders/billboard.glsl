// Particles and stars, which face the eye: each is a soft DOT or streak, or is TEXTURED.

uniform mat4 world_to_clip;
uniform vec4 pixel_size; // x: a pixel's width at a distance of one metre.

interpolated vec2 offset; // From its centre or, if it is textured, in its image.
flat interpolated vec4 vertex_color;

#ifdef VERTEX
in vec2 corner;
in vec3 center; // Relative to the eye.
in float radius;
in vec3 streak;
in vec4 color;
in vec4 cell; // xy: its corner; zw: its size.

void main() {
    float range = length(center);
    vec3 view_direction = center / range;
    vec3 across = cross(view_direction, streak);
    if (dot(across, across) < 1e-10) {
        // With no streak in view, any direction across the line of sight will do.
        vec3 axis = abs(view_direction.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0);
        across = cross(view_direction, axis);
    }
    across = normalize(across);
    // A dot smaller than a pixel would flicker, so it grows dimmer instead.
    float drawn_radius = max(radius, range * pixel_size.x * 1.3);
    vec3 half_length = cross(across, view_direction) * drawn_radius + streak / 2.0;
    vec3 from_eye = center + half_length * corner.x + across * drawn_radius * corner.y;
#ifdef TEXTURED
    offset = cell.xy + cell.zw * vec2(1.0 + corner.y, 1.0 - corner.x) / 2.0;
#else
    offset = corner;
#endif
    vertex_color = color / 255.0 * (radius / drawn_radius);
    gl_Position = world_to_clip * vec4(from_eye, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D image;
out vec4 pixel;

void main() {
#ifdef TEXTURED
    pixel = vertex_color * texture(image, offset);
#else
    float inside = max(1.0 - dot(offset, offset), 0.0);
    pixel = vertex_color * inside * inside * (3.0 - 2.0 * inside);
#endif
}
#endif
