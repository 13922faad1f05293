// Instances of a mesh: PLAIN, TEXTURED, or flattened into a SHADOW.
// Light is worked out for each vertex, since a software rasteriser pays for every instruction in every pixel.

uniform mat4 world_to_clip; // Of positions relative to the eye, which keeps them precise.
uniform vec4 eye;
uniform vec4 to_sun;
uniform vec4 sunlight;
uniform vec4 ambient;
uniform vec4 fog_color;
uniform vec4 fog; // x: 1 / (far - near); y: near * x.
uniform vec4 shadow_color;
uniform vec4 shadow; // xz: how far a shadow moves for each metre of height; y: the height that it lies at.
uniform vec4 blending; // x: 1 if the pass blends; y: the alpha under which a texel is discarded.

// Its length is the distance for the fog. The distance itself would not interpolate across a large triangle.
interpolated vec3 fog_ray;
#ifndef SHADOW
interpolated vec4 vertex_color;
#endif
#ifdef TEXTURED
interpolated vec2 tex_coord;
#endif

#ifdef VERTEX
in vec3 point;
in vec3 normal;
in vec2 uv;
in vec4 point_color;
in vec4 rotation;
in vec3 position;
in vec3 scale;
in vec4 color;
in vec4 surface; // x: glow; y: fog.
in vec4 cell; // Column, row, columns, rows.

vec3 rotate(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

void main() {
    vec3 from_eye = position - eye.xyz + rotate(point * scale);
#ifdef SHADOW
    float height = from_eye.y + eye.y - shadow.y;
    // What is underground casts nothing.
    gl_ClipDistance[0] = height;
    from_eye += vec3(shadow.x, -1.0, shadow.z) * height;
    fog_ray = from_eye * fog.x;
#else
    // This is the normal divided by the scale, in a form that survives a scale of zero.
    vec3 scaled_normal = normal * abs(scale.yzx * scale.zxy) * (step(0.0, scale) * 2.0 - 1.0);
    vec3 world_normal = rotate(scaled_normal) * inversesqrt(max(dot(scaled_normal, scaled_normal), 1e-30));
    vec3 light = ambient.rgb * (0.9 + 0.2 * world_normal.y) + sunlight.rgb * max(dot(world_normal, to_sun.xyz), 0.0);
    vertex_color = point_color * color / 65025.0;
    vertex_color.rgb *= mix(light, vec3(1.0), surface.x / 255.0);
    fog_ray = from_eye * fog.x * surface.y;
#endif
#ifdef TEXTURED
    tex_coord = (cell.xy + uv) / cell.zw;
#endif
    gl_Position = world_to_clip * vec4(from_eye, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D image;
out vec4 pixel;

void main() {
    float fog_amount = clamp(length(fog_ray) - fog.y, 0.0, 1.0);
#if defined(SHADOW)
    // The ground is already fogged, and only what is left of its own colour should darken.
    pixel = vec4(mix(shadow_color.rgb, fog_color.rgb, fog_amount), shadow_color.a * (1.0 - fog_amount * fog_amount));
#elif defined(TEXTURED)
    vec4 sampled = texture(image, tex_coord);
    if (sampled.a < blending.y) discard;
    vec3 lit = vertex_color.rgb * sampled.rgb / sampled.a;
    pixel = vec4(mix(lit, fog_color.rgb, fog_amount), mix(1.0, vertex_color.a * sampled.a, blending.x));
#else
    pixel = vec4(mix(vertex_color.rgb, fog_color.rgb, fog_amount), vertex_color.a);
#endif
}
#endif
